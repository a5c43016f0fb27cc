#include <hitscope/studies/audit/levels/collider_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/shape_rules.h>
#include <hitscope/formats/name_words.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/raster/shape_placing.h>

namespace hitscope {
namespace {

/// The art that could stand for a collider. Skies, floors and characters cannot.
class WallArt {
public:
    explicit WallArt(const LevelContents& level) : level_(level) {
        for (const AuditedTileLayer& layer : level.tileLayers())
            layers_.insert(layer.sprite, &layer);
        std::vector<BoxIndex::Item> items;
        for (int index = 0; index < level.scene().rasters().size(); ++index)
            if (isWallArt(index))
                items.push_back({level.scene().rasters()[index].box(), index});
        index_ = BoxIndex(std::move(items));
    }

    Box bounds() const { return index_.bounds(); }

    /// With `orFloor`, any tile will do.
    bool showsIn(const Box& area, bool orFloor = false) const {
        bool shows = false;
        index_.search([&](const Box& box) { return !shows && box.meets(area); },
                      [&](const BoxIndex::Item& item) {
                          const AuditedTileLayer* layer = layers_.value(item.id);
                          shows = layer != nullptr ? showsTileIn(*layer, area, orFloor)
                                                   : drawsIn(level_.scene(), item.id, area);
                      });
        return shows;
    }

private:
    bool isWallArt(int index) const {
        const Sprite& sprite = level_.sprite(index);
        if (const AuditedTileLayer* layer = layers_.value(index))
            return layer->isArt;
        if (sprite.display.hidden || std::holds_alternative<Shape>(sprite.art))
            return false;
        if (const godot::ObjectLook* look = level_.findLook(sprite))
            return look->hasSprite;
        // A picture of the whole map is a backdrop, unless the level has no tiles to stand on it.
        const bool isLarge =
            level_.scene().rasters()[index].box().area() * 2 > level_.level().bounds.area();
        return !isLarge || layers_.isEmpty();
    }

    bool showsTileIn(const AuditedTileLayer& layer, const Box& area, bool orFloor) const {
        bool hasTile = false;
        const auto isWallTile = [&](const TilePlacement& placement) {
            const AuditedTileLayer::Tile& tile = layer.tiles[placement.imageIndex];
            const bool isFloor = tile.uses >= 8 && ratio(tile.solidUses, tile.uses) < 0.25;
            hasTile = hasTile || tile.look.coverage() > 0;
            return tile.look.coverage() > 0 && (orFloor || !isFloor);
        };
        if (layer.outlines->anyTileIn(transformBox(area, layer.toWorld.inverse()), isWallTile))
            return true;
        // A tall tile reaches out of its cell.
        return !hasTile &&
               level_.sprite(layer.sprite)
                   .loaded.picture->mayShow(transformBox(area, layer.toWorld.inverse())) &&
               drawsIn(level_.scene(), layer.sprite, area);
    }

    const LevelContents& level_;
    QHash<int, const AuditedTileLayer*> layers_;
    BoxIndex index_;
};

bool isNamedAsInvisible(const QString& name) {
    static const QRegularExpression words = makeWordPattern(
        "invisible|hidden|secret|bound\\w*|borders?|limits?|barriers?|edges?|block(er|ade)s?|"
        "guards?|stop\\w*|cameras?");
    return splitNameIntoWords(name).contains(words);
}

class InvisibleColliderFinder {
public:
    explicit InvisibleColliderFinder(const LevelContents& level) : level_(level), art_(level) {}

    std::vector<LevelFault> run(const Progress& progress) {
        if (art_.bounds().empty())
            return {};
        for (const AuditedTileLayer& layer : level_.tileLayers())
            if (layer.isWall)
                checkCells(layer, progress);
        for (const LevelSolid& solid : level_.solids())
            if (solid.isWall && !isLevelLayer(level_.sprite(solid.sprite))) {
                progress.check();
                checkObject(solid);
            }
        // Where much is invisible, the game draws it in some way that the file does not show.
        const bool isMostlyDrawn = ratio(drawn_, colliders_) >= 0.7;
        std::vector<LevelFault> faults;
        for (auto& [key, fault] : faults_) {
            if (!isMostlyDrawn)
                fault.severity = Severity::Note;
            faults.push_back(std::move(fault));
        }
        return faults;
    }

private:
    /// Invisible walls round a level are common, and so are long ones within it.
    bool isLikelyMeant(const Box& place, const QString& name) const {
        const Box art = art_.bounds();
        const bool isOnBorder =
            place.x <= art.x || place.right() >= art.right() || place.bottom() > art.bottom();
        return isOnBorder || longerSide(place) * 2 > longerSide(art) || isNamedAsInvisible(name);
    }

    LevelFault& addPlace(const QString& layer, const QString& subject, const Box& place,
                         bool isMeant, const QString& what) {
        const auto [entry, isNew] = faults_.try_emplace({layer, subject, isMeant});
        LevelFault& fault = entry->second;
        if (isNew)
            fault = {.check = "invisible",
                     .severity = isMeant ? Severity::Note : Severity::Warning,
                     .layer = layer,
                     .subject = subject,
                     .at = place,
                     .places = 0,
                     .sentence = what + " is solid, and nothing is drawn there.",
                     .suggestedFix = "Remove the collider, or draw what it stands for."};
        ++fault.places;
        return fault;
    }

    static int countSolidNeighbours(const AuditedTileLayer& layer,
                                    const AuditedTileLayer::Cell& cell) {
        int count = 0;
        for (const Point step :
             {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}})
            if (const AuditedTileLayer::Cell* next = layer.find(cell.tile->cell + step))
                count += next->isSolid ? 1 : 0;
        return count;
    }

    void checkCells(const AuditedTileLayer& layer, const Progress& progress) {
        std::vector<const AuditedTileLayer::Cell*> unseen;
        for (const AuditedTileLayer::Cell& cell : layer.cells) {
            const AuditedTileLayer::Tile& tile = layer.tileIn(cell);
            if (!tile.hasOwnCollider)
                continue;
            progress.check();
            const Box box = layer.shapes != nullptr
                                ? transformBox(layer.shapes->box(*cell.tile), layer.toWorld)
                                : layer.worldBox(cell);
            const bool showsItself = layer.isArt && tile.look.coverage() > 0;
            ++colliders_;
            // Where only a wall's outline is solid, its tiles pass for floor. That is seldom alone.
            const Box middle = box.grown(-std::min(box.width, box.height) / 4);
            if (showsItself || art_.showsIn(middle, countSolidNeighbours(layer, cell) >= 2))
                ++drawn_;
            else if (unseen.empty() || unseen.back()->tile->cell != cell.tile->cell)
                unseen.push_back(&cell);
        }
        RunRegions groups(true);
        for (std::size_t index = 0; index < unseen.size();) {
            const Point first = unseen[index]->tile->cell;
            if (index == 0 || unseen[index - 1]->tile->cell.y != first.y)
                groups.addRows(first.y, 1);
            int length = 0;
            for (; index < unseen.size() && unseen[index]->tile->cell == first + Point{length, 0};
                 ++index)
                ++length;
            groups.addRun(first.x, first.x + length);
        }
        groups.finish();
        constexpr int maxStrayCells = 4;
        // An editor's hidden layer of real tiles is more often a draft than the level's collision.
        const bool mayBeDraft = !level_.level().engine && layer.shapes != nullptr &&
                                level_.sprite(layer.sprite).display.hidden &&
                                !layer.key.contains("colli", Qt::CaseInsensitive);
        for (const AuditedTileLayer::Cell* cell : unseen) {
            const Point at = cell->tile->cell;
            const Box place = layer.worldBox(*cell);
            const bool isMeant = mayBeDraft || level_.hasScript(layer.key) ||
                                 groups.regions()[groups.at(at)].area > maxStrayCells ||
                                 isLikelyMeant(place, layer.key);
            addPlace(layer.key, layer.isArt ? layer.nameTile(*cell) : "a cell", place, isMeant,
                     QString("Cell %1 of %2").arg(pointText(at), inQuotes(layer.key)))
                .cells.push_back(at);
        }
    }

    void checkObject(const LevelSolid& solid) {
        const Sprite& sprite = level_.sprite(solid.sprite);
        const godot::ObjectLook* look = level_.findLook(sprite);
        const bool showsItself = look != nullptr ? look->hasSprite || look->mayDrawItself
                                                 : !std::holds_alternative<Shape>(sprite.art);
        for (const PlacedHitbox& part :
             solid.collider.listPartsIn(solid.collider.bounds().grown(1))) {
            if (!isBlockingShape(part) || part.placed.shape.kind() == HitShapeKind::HalfPlane)
                continue;
            const Box place = part.placed.box();
            ++colliders_;
            // A chain of shapes is an outline, as along a shore, that is drawn with floor tiles.
            const auto isOtherObject = [&](const LevelSolid* other) {
                return other != &solid && !isLevelLayer(level_.sprite(other->sprite));
            };
            const Box middle = place.grown(-std::min(place.width, place.height) / 4);
            if (showsItself ||
                art_.showsIn(middle, std::ranges::any_of(level_.listSolidsIn(place.grown(2)),
                                                         isOtherObject)))
                ++drawn_;
            else
                addPlace(sprite.source.layer, look != nullptr ? sprite.id : "an object", place,
                         !part.placed.shape.isRegion() ||
                             isLikelyMeant(place, sprite.source.layer + ' ' + sprite.id),
                         inQuotes(sprite.id) + " at " + pointText(place.topLeft()));
        }
    }

    const LevelContents& level_;
    WallArt art_;
    /// By layer, subject, and whether it is likely to be meant.
    std::map<std::tuple<QString, QString, bool>, LevelFault> faults_;
    std::int64_t colliders_ = 0;
    std::int64_t drawn_ = 0;
};

} // namespace

std::vector<LevelFault> findInvisibleColliders(const LevelContents& level,
                                               const Progress& progress) {
    return level.isComplete() ? InvisibleColliderFinder(level).run(progress)
                              : std::vector<LevelFault>();
}

} // namespace hitscope
