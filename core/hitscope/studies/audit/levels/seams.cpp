// The walk's snags are measured for one body, between surfaces that are exactly parallel. This
// compares the corners that two tiles have on their common border, so it needs no body, and finds
// the steps between slopes and between polygons that were drawn by hand too.
#include <hitscope/studies/audit/levels/collider_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/phrases.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/studies/walk/snags.h>

namespace hitscope {
namespace {

/// A step between two adjoining tiles, measured from where the first is placed.
struct TileStep {
    /// On the lower surface, at the border.
    Vec2 foot{};
    Vec2 normal{};
    /// From the higher tile toward the lower one.
    Vec2 downhill{};
    double height = 0;
    /// A body rides over a step on a slope, and two kinds of thing may differ by whole pixels.
    bool mayBeHarmless = false;
};

/// One end of the range along a border that a tile's shapes span.
struct BorderEnd {
    double place = 0;
    /// The surface that begins there is nearly square to the border.
    bool isFlat = false;
};

/// The corner near the border that lies farthest toward `outward`.
std::optional<BorderEnd> findBorderEnd(const Hitboxes& shapes, Vec2 shift, Vec2 across,
                                       double border, Vec2 outward) {
    constexpr double maxFlatSlope = 0.25;
    std::optional<BorderEnd> end;
    for (const Hitbox& hitbox : shapes) {
        const HitShapeKind kind = hitbox.shape.kind();
        if (hitbox.role != HitboxRole::Body ||
            (kind != HitShapeKind::Rect && kind != HitShapeKind::Polygon))
            continue;
        const Ring ring = hitbox.shape.ring(0);
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const Vec2 corner = ring[index] + shift;
            if (std::abs(dot(corner, across) - border) > maxSnagHeight ||
                (end && dot(corner, outward) <= end->place))
                continue;
            const auto isFlatToward = [&](std::size_t other) {
                const Vec2 edge = ring[other % ring.size()] - ring[index];
                return std::abs(dot(edge, outward)) < maxFlatSlope * std::abs(dot(edge, across));
            };
            end = {dot(corner, outward),
                   isFlatToward(index + 1) || isFlatToward(index + ring.size() - 1)};
        }
    }
    return end;
}

class SeamFinder {
public:
    using Cell = AuditedTileLayer::Cell;

    SeamFinder(const LevelContents& level, const AuditedTileLayer& layer)
        : level_(level), layer_(layer) {}

    void addFaults(std::vector<LevelFault>& faults, const Progress& progress) {
        for (const Cell& cell : layer_.cells) {
            if (!layer_.tileIn(cell).hasOwnCollider)
                continue;
            progress.check();
            for (const Point step : {Point{1, 0}, Point{0, 1}})
                if (const Cell* next = layer_.find(cell.tile->cell + step))
                    checkBorder(cell, *next, step);
        }
        while (!seamsByPair_.empty()) {
            progress.check();
            faults.push_back(takeTileSeams(findWorstTile()));
        }
    }

private:
    struct Seam {
        std::array<const Cell*, 2> cells;
        Vec2 at;
        double height;
        bool mayBeHarmless;
    };

    std::vector<TileStep> measureSteps(const Cell& cell, const Cell& next, Point step) const {
        constexpr double leastHeight = 0.1;
        const Box box = layer_.cellBox(cell).moved(-layer_.outlines->position(*cell.tile));
        const Point shift = next.tile->at - cell.tile->at;
        // Only square grids have borders along the axes.
        if (shift != Point{step.x * box.width, step.y * box.height})
            return {};
        const Vec2 across = toVec(step);
        const Vec2 along{across.y, across.x};
        const double border = dot(toVec({box.right(), box.bottom()}), across);
        const bool areUnlike =
            layer_.tileIn(cell).look.similarityTo(layer_.tileIn(next).look) < 0.5;
        std::vector<TileStep> steps;
        for (const Vec2 outward : {along * -1, along}) {
            const auto own =
                findBorderEnd(layer_.shapes->shapes(*cell.tile), {}, across, border, outward);
            const auto other = findBorderEnd(layer_.shapes->shapes(*next.tile), toVec(shift),
                                             across, border, outward);
            if (!own || !other)
                continue;
            const double height = snapped(std::abs(own->place - other->place), 1e3);
            if (height < leastHeight || height > maxSnagHeight)
                continue;
            const bool isWhole = height == std::round(height);
            steps.push_back({across * border + outward * std::min(own->place, other->place),
                             outward, across * (own->place > other->place ? 1 : -1), height,
                             !own->isFlat || !other->isFlat || (isWhole && areUnlike)});
        }
        return steps;
    }

    /// Whether there is room to slide over the step.
    bool isExposed(const Cell& cell, const TileStep& step, Vec2 foot) const {
        constexpr double clearance = 3;
        const Vec2 over = foot + step.normal * (step.height + clearance + 1);
        const Vec2 reach{clearance, clearance};
        if (level_.findSolidIn(over - reach * 0.5, over + reach * 0.5, layer_.toWorld) != nullptr)
            return false;
        // Nothing slides along the outside of the map, but for its top.
        const Vec2 nextMiddle =
            toVec(layer_.cellBox(cell).centre()) + step.normal * longerSide(layer_.cellBox(cell));
        if (step.normal.y >= 0 &&
            !level_.level().bounds.contains(pixelAt(layer_.toWorld(nextMiddle))))
            return false;
        // The inside of a wall is often left without colliders.
        const Cell* beyond = layer_.find(cell.tile->cell + pixelAt(step.normal));
        return beyond == nullptr || layer_.cellBox(cell).contains(pixelAt(over - step.downhill)) ||
               layer_.tileIn(*beyond).look.similarityTo(layer_.tileIn(cell).look) < 0.5;
    }

    void checkBorder(const Cell& cell, const Cell& next, Point step) {
        const auto [known, isNew] =
            steps_.try_emplace({cell.tile->imageIndex, next.tile->imageIndex, step.x});
        if (isNew)
            known->second = measureSteps(cell, next, step);
        for (const TileStep& found : known->second) {
            const Vec2 foot = found.foot + toVec(layer_.outlines->position(*cell.tile));
            if (isExposed(cell, found, foot))
                seamsByPair_[{layer_.nameTile(cell), layer_.nameTile(next)}].push_back(
                    {{&cell, &next}, layer_.toWorld(foot), found.height, found.mayBeHarmless});
        }
    }

    /// The one that is out of line with the most others, and of those the rarest.
    QString findWorstTile() const {
        std::map<QString, std::pair<QSet<QString>, std::int64_t>> partners;
        for (const auto& [names, seams] : seamsByPair_)
            for (const int side : {0, 1}) {
                auto& [others, uses] = partners[names[side]];
                others << names[1 - side];
                uses = layer_.tileIn(*seams.front().cells[side]).uses;
            }
        return std::ranges::max_element(partners, {},
                                        [](const auto& entry) {
                                            return std::pair(entry.second.first.size(),
                                                             -entry.second.second);
                                        })
            ->first;
    }

    LevelFault takeTileSeams(const QString& name) {
        // Each with the named tile's cell first.
        std::vector<Seam> taken;
        for (const auto& [names, seams] : seamsByPair_)
            if (names[0] == name || names[1] == name)
                for (const Seam& seam : seams) {
                    taken.push_back(seam);
                    if (names[0] != name)
                        std::ranges::reverse(taken.back().cells);
                }
        std::erase_if(seamsByPair_,
                      [&](const auto& entry) { return std::ranges::count(entry.first, name) > 0; });
        const Seam& first = *std::ranges::min_element(taken, {}, [](const Seam& seam) {
            return std::tuple(seam.mayBeHarmless, seam.cells[0], seam.cells[1]);
        });
        const Cell& cell = *first.cells[0];
        const QString nextName = layer_.nameTile(*first.cells[1]);
        LevelFault fault{
            .check = "seam",
            .severity = first.mayBeHarmless ? Severity::Note : Severity::Warning,
            .layer = layer_.key,
            .subject = name,
            .at = Box::spanning(pixelAt(first.at), pixelAt(first.at)).grown(1),
            .sentence = QString("In cell %1 of %2, the shape of %3 is %4 px out of line with that "
                                "of %5, so a body that slides along them can catch.")
                            .arg(pointText(cell.tile->cell), inQuotes(layer_.key), name,
                                 decimal(first.height),
                                 nextName == name ? "the same tile beside it" : nextName),
            .suggestedFix = "Snap the corners of the tiles' shapes to whole pixels that agree.",
            .figures = {{"height", first.height}},
            .sharedCause = nameTileset(name) + '\n' + name};
        std::set<const Cell*> others;
        for (const Seam& seam : taken)
            others.insert(seam.cells[0]);
        others.erase(&cell);
        fault.cells = {cell.tile->cell};
        for (const Cell* other : others)
            fault.cells.push_back(other->tile->cell);
        return fault;
    }

    /// A Godot tile set goes by its first image, and an editor's is in the tile's name.
    QString nameTileset(const QString& tile) const {
        const std::shared_ptr<const Art> art = level_.level().nodeArt.value(layer_.key);
        return art ? art->frames.front().imageFile : tile.section(" of ", 1);
    }

    const LevelContents& level_;
    const AuditedTileLayer& layer_;
    /// By the two tiles, and whether they lie side by side.
    std::map<std::tuple<std::uint32_t, std::uint32_t, int>, std::vector<TileStep>> steps_;
    /// By the names of their two tiles.
    std::map<std::array<QString, 2>, std::vector<Seam>> seamsByPair_;
};

} // namespace

std::vector<LevelFault> findSeams(const LevelContents& level, const Progress& progress) {
    std::vector<LevelFault> faults;
    for (const AuditedTileLayer& layer : level.tileLayers())
        if (layer.shapes != nullptr)
            SeamFinder(level, layer).addFaults(faults, progress);
    return faults;
}

} // namespace hitscope
