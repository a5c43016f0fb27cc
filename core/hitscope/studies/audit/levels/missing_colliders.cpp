#include <hitscope/studies/audit/levels/collider_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/phrases.h>
#include <hitscope/raster/shape_placing.h>

namespace hitscope {
namespace {

class MissingColliderFinder {
public:
    using Cell = AuditedTileLayer::Cell;

    MissingColliderFinder(const LevelContents& level, const AuditedTileLayer& layer)
        : level_(level), layer_(layer), hasSeparateColliders_(std::ranges::none_of(
                                            level.tileLayers(), [](const AuditedTileLayer& one) {
                                                return one.isArt && one.isWall;
                                            })) {}

    void addFaults(std::vector<LevelFault>& faults, const Progress& progress) {
        for (const Cell& cell : layer_.cells) {
            if (!cell.isSolid)
                continue;
            progress.check();
            for (const Point step : {Point{1, 0}, Point{0, 1}})
                checkRun(cell, step);
            for (const Point step : {Point{1, 0}, Point{-1, 0}})
                checkEndOfFloor(cell, step);
        }
        std::map<QString, std::vector<const Cell*>> byTile;
        for (const auto& [cell, isSure] : suspects_)
            byTile[layer_.nameTile(*cell)].push_back(cell);
        for (const auto& [name, cells] : byTile)
            faults.push_back(makeFault(name, cells));
    }

private:
    static constexpr double leastSimilarity = 0.6;
    static constexpr double twinSimilarity = 0.95;

    double compare(const Cell& one, const Cell& other) const {
        return layer_.tileIn(one).look.similarityTo(layer_.tileIn(other).look);
    }

    /// Where colliders are laid apart from the art, a tile's other places tell what it is.
    bool isUsuallySolid(const Cell& cell) const {
        const AuditedTileLayer::Tile& tile = layer_.tileIn(cell);
        const std::int64_t exceptions = tile.uses - tile.solidUses;
        return hasSeparateColliders_ && exceptions <= 3 &&
               tile.solidUses >= 7 * std::max<std::int64_t>(exceptions, 1);
    }

    /// How much the tile seems to be of the same wall as a solid one, from 0 to 1.
    double measureKinship(const Cell& cell, const Cell& wall) const {
        // A tile that is mostly clear is trim, unless the wall is made of just such tiles.
        if (layer_.tileIn(cell).look.coverage() < 0.25 && compare(cell, wall) < twinSimilarity)
            return 0;
        if (isUsuallySolid(cell) && isUsuallySolid(wall))
            return 1;
        const bool isByTile = layer_.shapes != nullptr && layer_.tileIn(wall).hasOwnCollider;
        if (!isByTile)
            return 0;
        const bool isShade = layer_.tileIn(cell).look.isShadeOf(layer_.tileIn(wall).look);
        return std::max(compare(cell, wall), isShade ? leastSimilarity : 0);
    }

    /// Stairs, arches and doorways are of a wall's colours too, and match it less closely.
    bool isCloseMatch(const Cell& cell, const Cell& wall) const {
        return measureKinship(cell, wall) >= 0.85 ||
               layer_.tileIn(cell).look.isShadeOf(layer_.tileIn(wall).look);
    }

    /// Whether a body could be in the next cell. The unseen inside of a wall often has no collider.
    bool isOpenToward(const Cell& cell, Point step, double kinship) const {
        // A floor may share the palette of its walls, which matters less when the tile is a twin.
        const bool isTwin = kinship >= twinSimilarity && !isUsuallySolid(cell);
        const double mostAlike = isTwin ? 0.85 : std::min(kinship - 0.2, 0.6);
        if (const Cell* next = layer_.find(cell.tile->cell + step))
            return !next->isSolid && compare(cell, *next) < mostAlike;
        return !level_.isSolidInCell(findNextBox(cell, step), layer_.toWorld);
    }

    Box findNextBox(const Cell& cell, Point step) const {
        const Box box = layer_.cellBox(cell);
        return box.moved({step.x * box.width, step.y * box.height});
    }

    /// On either side of a wall that runs along `along`. Nothing comes from below or beside the
    /// map.
    bool isExposed(const Cell& cell, Point along, double kinship) const {
        const auto isExposedToward = [&](Point side) {
            const Point next = transformBox(findNextBox(cell, side), layer_.toWorld).centre();
            const Cell* behind = layer_.find(cell.tile->cell - side);
            const bool isReachable =
                level_.level().bounds.contains(next) || side.y < 0 || behind == nullptr;
            return isReachable && isOpenToward(cell, side, kinship);
        };
        return isExposedToward({along.y, along.x}) || isExposedToward({-along.y, -along.x});
    }

    bool isOneWay(const Cell& cell) const {
        const auto letsThrough = [](const Hitbox& hitbox) { return hitbox.oneWay.has_value(); };
        return layer_.shapes != nullptr &&
               std::ranges::any_of(layer_.shapes->shapes(*cell.tile), letsThrough);
    }

    /// The tiles without a collider that follow a solid one, up to the next solid one.
    void checkRun(const Cell& start, Point step) {
        // Posts and ladders stand under one-way platforms, and are made of the same wood.
        if (step.y != 0 && isOneWay(start))
            return;
        std::vector<const Cell*> run;
        const Cell* end = layer_.find(start.tile->cell + step);
        for (; end != nullptr && !end->isSolid; end = layer_.find(end->tile->cell + step))
            run.push_back(end);
        const auto standsInWall = [&](const Cell* cell) {
            const double toStart = measureKinship(*cell, start);
            const double toEnd = measureKinship(*cell, *end);
            const double kinship = std::max(toStart, toEnd);
            return kinship >= leastSimilarity && std::min(toStart, toEnd) >= leastSimilarity / 2 &&
                   isExposed(*cell, step, kinship);
        };
        if (end == nullptr || !std::ranges::all_of(run, standsInWall))
            return;
        for (const Cell* cell : run)
            suspects_[cell] |= isCloseMatch(*cell, start) && isCloseMatch(*cell, *end);
    }

    /// The last tile of a floor has a neighbour on one side only, so it must match that closely.
    void checkEndOfFloor(const Cell& floor, Point step) {
        constexpr Point up{0, -1};
        const Cell* end = layer_.find(floor.tile->cell + step);
        if (end == nullptr || end->isSolid || layer_.tileIn(*end).look.coverage() < 0.7)
            return;
        const double kinship = measureKinship(*end, floor);
        if (kinship >= 0.8 && isOpenToward(*end, step, kinship) &&
            isOpenToward(*end, up, kinship) && isOpenToward(floor, up, kinship))
            suspects_[end] |= !isUsuallySolid(*end) && kinship >= twinSimilarity;
    }

    LevelFault makeFault(const QString& name, const std::vector<const Cell*>& cells) const {
        const Cell& first = *cells.front();
        const AuditedTileLayer::Tile& tile = layer_.tileIn(first);
        const bool isSure =
            std::ranges::any_of(cells, [&](const Cell* cell) { return suspects_.at(cell); });
        LevelFault fault{.check = "missing",
                         .severity = isSure ? Severity::Warning : Severity::Note,
                         .layer = layer_.key,
                         .subject = name,
                         .at = layer_.worldBox(first)};
        for (const Cell* cell : cells)
            fault.cells.push_back(cell->tile->cell);
        const QString where = QString("In cell %1 of %2, %3")
                                  .arg(pointText(first.tile->cell), inQuotes(layer_.key), name);
        if (isUsuallySolid(first)) {
            fault.sentence =
                where + QString(" has no collider, though it is solid in %1 of its %2.")
                            .arg(grouped(tile.solidUses), counted(tile.uses, "place"));
            fault.suggestedFix = "Extend the level's collision over this cell.";
            return fault;
        }
        fault.sentence = where + " looks like the solid tiles beside it, and has no collider.";
        fault.suggestedFix = "Make the tile solid in its tileset, or paint a solid tile here.";
        fault.sharedCause = name + QString::number(tile.look.digest());
        return fault;
    }

    const LevelContents& level_;
    const AuditedTileLayer& layer_;
    /// No art is solid by itself, so this layer is not just what lies behind the walls.
    bool hasSeparateColliders_;
    /// In reading order, as the layer's cells are, with whether each matches its wall closely.
    std::map<const Cell*, bool> suspects_;
};

} // namespace

std::vector<LevelFault> findMissingColliders(const LevelContents& level, const Progress& progress) {
    std::vector<LevelFault> faults;
    for (const AuditedTileLayer& layer : level.tileLayers())
        if (layer.isArt && (layer.shapes != nullptr || level.isComplete()))
            MissingColliderFinder(level, layer).addFaults(faults, progress);
    return faults;
}

} // namespace hitscope
