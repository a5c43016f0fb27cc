#include <hitscope/formats/tiled/map_changes.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/scene/edits.h>

#include <set>

namespace hitscope::tiled {
namespace {

/// Polygons with no holes that cover just the solid pixels.
std::vector<Ring> traceHoleFreePolygons(const Bitmap& solid, Point at) {
    // Cut the bitmap into horizontal bands at the top of each hole, so that no band has a hole.
    std::set<int> cuts{0, solid.height()};
    for (const Ring& ring : tracePixelOutlines(solid))
        if (signedArea(ring) < 0)
            cuts.insert(static_cast<int>(computeMinMaxCorners(ring).first.y));
    std::vector<Ring> polygons;
    for (int top = 0; const int bottom : cuts) {
        for (Ring ring :
             tracePixelOutlines(cropped(solid, Box::fromEdges(0, top, solid.width(), bottom)))) {
            for (Vec2& corner : ring)
                corner = corner + toVec(at + Point{0, top});
            polygons.push_back(std::move(ring));
        }
        top = bottom;
    }
    return polygons;
}

LayerRole currentRole(const Sprite& sprite) {
    return {.collides = sprite.isCollider(), .blocksSight = sprite.isObstacle()};
}

/// Whether the sprite no longer fits the role of its layer, which `original` has. Sight does not
/// count for a sensor, which blocks none on any layer.
bool needsOtherRole(const Sprite& sprite, const Sprite& original) {
    return sprite.isCollider() != original.isCollider() ||
           (!sprite.physics.filter.isSensor && sprite.isObstacle() != original.isObstacle());
}

bool isSolid(const LayerRole& role) {
    return role.collides || role.blocksSight;
}

bool differIn(const Sprite& one, const Sprite& other, StampPart part) {
    return extractDigest(computeImportStamp(one), part) !=
           extractDigest(computeImportStamp(other), part);
}

/// Whether the two differ in more than their positions.
bool isReshaped(const Sprite& sprite, const Sprite& original) {
    const Shape* wall = asWallShape(sprite);
    const Shape* originalWall = asWallShape(original);
    return differIn(sprite, original, StampPart::Art) ||
           differIn(sprite, original, StampPart::Turn) ||
           (wall != nullptr && originalWall != nullptr &&
            wall->thickness != originalWall->thickness);
}

bool isPainted(const Sprite& sprite) {
    return sprite.hasOwnMask() || sprite.solid.obstacles;
}

Outline makeShapeOutline(const Sprite& sprite) {
    const auto& shape = std::get<Shape>(sprite.art);
    const Pose& pose = sprite.pose;
    if (shape.kind == ShapeKind::Wall || shape.kind == ShapeKind::Polygon) {
        Outline outline{shape.kind == ShapeKind::Wall ? Outline::Kind::Polyline
                                                      : Outline::Kind::Polygon};
        for (const Vec2 point : shape.points)
            outline.points.push_back(roundToNineDecimals(pose.toWorld(point)));
        outline.thickness = shape.thickness * std::sqrt(std::abs(pose.scale.x * pose.scale.y));
        return outline;
    }
    // Tiled has no flipped boxes, so it gets the corner that the flips have put at the top-left.
    const Vec2 corner{pose.scale.x < 0 ? 1.0 * shape.width : 0,
                      pose.scale.y < 0 ? 1.0 * shape.height : 0};
    return {.kind = shape.kind == ShapeKind::Ellipse ? Outline::Kind::Ellipse
                                                     : Outline::Kind::Rectangle,
            .points = {pose.toWorld(corner)},
            .size = {std::abs(shape.width * pose.scale.x), std::abs(shape.height * pose.scale.y)},
            .rotation = pose.rotation};
}

class ChangeFinder {
public:
    ChangeFinder(const PreparedScene& scene, ArtLibrary& library)
        : prepared_(scene), scene_(scene.scene()), library_(library) {
        for (int index = 0; index < scene_.sprites.size(); ++index)
            if (const LevelSource& source = scene_.sprites[index].source; !source.empty())
                spriteOfSource_.try_emplace({source.layer, source.object}, index);
    }

    MapChanges find(const Level& level) {
        stateChosenRoles(level);
        for (const LevelLayer& layer : level.layers)
            if (scene_.import->layers.value(layer.key).role.imported)
                compareLayer(layer);
        for (int index = 0; index < scene_.sprites.size(); ++index)
            if (!inMap_.contains(index) && isPartOfMap(scene_.sprites[index]))
                addObjects(index);
        if (!skippedIds_.isEmpty()) {
            const qsizetype others = skippedIds_.size() - 1;
            changes_.notes << "only walls are exported, so the map keeps " +
                                  inQuotes(skippedIds_.front()) +
                                  (others > 0 ? " and " + counted(others, "other") : QString()) +
                                  " unchanged";
        }
        return std::move(changes_);
    }

private:
    /// -1 when the scene has deleted it.
    int findSprite(const Sprite& original) const {
        const auto found = spriteOfSource_.find({original.source.layer, original.source.object});
        return found == spriteOfSource_.end() ? -1 : found->second;
    }

    /// A role that the user gave a layer on import is written as its properties.
    void stateChosenRoles(const Level& level) {
        // An area that was split off a layer comes before it, with the same index.
        std::map<int, const LevelLayer*> layersOfFile;
        for (const LevelLayer& layer : level.layers)
            layersOfFile[layer.index] = &layer;
        for (const auto& [index, layer] : layersOfFile) {
            const LayerRole chosen = scene_.import->layers.value(layer->key).role;
            if (chosen.imported && (chosen.collides != layer->guess.collides ||
                                    chosen.blocksSight != layer->guess.blocksSight))
                changes_.layers[index].role =
                    LayerRole{.collides = chosen.collides, .blocksSight = chosen.blocksSight};
        }
    }

    void compareLayer(const LevelLayer& layer) {
        const auto changed = changes_.layers.find(layer.index);
        const bool isStated = changed != changes_.layers.end() && changed->second.role;
        // The role that the copy gives what is on the layer.
        const LayerRole role = isStated ? *changed->second.role : layer.guess;
        // A wall that is too long for one sprite has been cut into several.
        std::map<int, std::vector<Sprite>> partsOfObject;
        for (Sprite original : layer.sprites) {
            original.collides = role.collides;
            original.blocksSight = role.blocksSight;
            if (layer.kind == LayerKind::Objects)
                partsOfObject[layer.objectIndices.value(original.source.object)].push_back(
                    original);
            else
                compareWholeLayer(layer, original);
        }
        for (const auto& [object, parts] : partsOfObject) {
            const std::optional<ObjectChange> change =
                parts.size() == 1 ? compareObject(parts[0]) : compareParts(parts);
            if (change)
                changes_.layers[layer.index].objects[object] = *change;
        }
    }

    void compareWholeLayer(const LevelLayer& layer, const Sprite& original) {
        const int index = findSprite(original);
        if (!isSolid(currentRole(original)))
            return keepBackdrop(original, index);
        if (index < 0) {
            changes_.layers[layer.index].role = LayerRole();
            changes_.notes << "the layer " + inQuotes(layer.key) +
                                  " keeps its art, and is marked as not solid";
            return;
        }
        const Sprite& sprite = scene_.sprites[index];
        inMap_.insert(index);
        if (isReshaped(sprite, original))
            refuse(sprite, "it has been turned, scaled or given other art");
        addPaint(index);
        if (sprite.pose.position != original.pose.position)
            changes_.layers[layer.index].move = sprite.pose.position - original.pose.position;
        if (needsOtherRole(sprite, original))
            changes_.layers[layer.index].role = currentRole(sprite);
        if (sprite.physics.filter != original.physics.filter)
            changes_.layers[layer.index].filter = {sprite.physics.filter, original.physics.filter};
    }

    /// Pieces and characters are dragged about to try things out, which must not move them in the
    /// game.
    void keepBackdrop(const Sprite& original, int index) {
        if (index < 0 || extractGeometryDigest(computeImportStamp(scene_.sprites[index])) !=
                             extractGeometryDigest(computeImportStamp(original)))
            skippedIds_ << original.id;
    }

    std::optional<ObjectChange> compareObject(const Sprite& original) {
        const int index = findSprite(original);
        const bool becomesWall = index >= 0 && isPartOfMap(scene_.sprites[index]) &&
                                 std::holds_alternative<Shape>(original.art);
        if (!isPartOfMap(original) && !becomesWall) {
            keepBackdrop(original, index);
            return std::nullopt;
        }
        if (index < 0)
            return ObjectChange{.isRemoved = true};
        const Sprite& sprite = scene_.sprites[index];
        const bool wasShape = std::holds_alternative<Shape>(original.art);
        // The shape is removed here, and `addObjects` later adds polygons that trace its pixels.
        if (wasShape && (isPainted(sprite) || !std::holds_alternative<Shape>(sprite.art)))
            return ObjectChange{.isRemoved = true};

        inMap_.insert(index);
        addPaint(index);
        ObjectChange change;
        if (isReshaped(sprite, original))
            change.outline =
                wasShape ? makeShapeOutline(sprite) : makeTileOutline(sprite, original);
        else
            change.move = sprite.pose.position - original.pose.position;
        if (needsOtherRole(sprite, original))
            change.role = currentRole(sprite);
        // With a new role it moves to another layer, and no longer has its old layer's filter.
        if (change.role || sprite.physics.filter != original.physics.filter)
            change.filter = {sprite.physics.filter, original.physics.filter};
        const bool isChanged = change.outline || change.move != Vec2() || change.filter;
        return isChanged ? std::optional(change) : std::nullopt;
    }

    std::optional<ObjectChange> compareParts(const std::vector<Sprite>& parts) {
        const auto isUnchanged = [&](const Sprite& original) {
            const int index = findSprite(original);
            if (index < 0)
                return false;
            const Sprite& sprite = scene_.sprites[index];
            return !isPainted(sprite) && !isReshaped(sprite, original) &&
                   sprite.pose.position == original.pose.position &&
                   !needsOtherRole(sprite, original) &&
                   sprite.physics.filter == original.physics.filter;
        };
        if (!isPartOfMap(parts.front()))
            return std::nullopt;
        if (!std::ranges::all_of(parts, isUnchanged))
            return ObjectChange{.isRemoved = true};
        for (const Sprite& original : parts)
            inMap_.insert(findSprite(original));
        return std::nullopt;
    }

    static Outline makeTileOutline(const Sprite& sprite, const Sprite& original) {
        const Vec2 stretch{sprite.pose.scale.x / original.pose.scale.x,
                           sprite.pose.scale.y / original.pose.scale.y};
        if (differIn(sprite, original, StampPart::Art) || stretch.x < 0 || stretch.y < 0)
            refuse(sprite, "it has been flipped or given other art");
        const Box tile = original.loaded.picture->box();
        return {.kind = Outline::Kind::Tile,
                .points = {sprite.pose.toWorld(original.pose.origin)},
                .size = {std::abs(tile.width * sprite.pose.scale.x),
                         std::abs(tile.height * sprite.pose.scale.y)},
                .rotation = sprite.pose.rotation};
    }

    [[noreturn]] static void refuse(const Sprite& sprite, const QString& change) {
        throw InputError(
            {}, "sprite " + inQuotes(sprite.id),
            change +
                ", which a copy of the map cannot hold; undo that, and make the change in Tiled");
    }

    Bitmap solidPixels(int index) const {
        const Box box = prepared_.rasters()[index].box();
        if (std::max(box.width, box.height) > limits::side)
            refuse(scene_.sprites[index],
                   "its changes span more than " + grouped(limits::side) + " px");
        return prepared_.rasters()[index].bits(box);
    }

    /// For tiles that stay in the map: what has been painted on them.
    void addPaint(int index) {
        const Sprite& sprite = scene_.sprites[index];
        if (!isPainted(sprite))
            return;
        Sprite unpainted = sprite;
        unpainted.ownMask.source = {};
        unpainted.ownMask.frames.clear();
        unpainted.solid.obstacles.reset();
        const Raster& raster = prepared_.rasters()[index];
        Bitmap added = solidPixels(index);
        const Bitmap before = raster.showing(library_.load(unpainted).collision).bits(raster.box());
        Bitmap erased = before;
        subtractBitmap(erased, added);
        if (erased.count() > 0)
            refuse(sprite, "solid pixels have been erased from it");
        subtractBitmap(added, before);
        addPolygons(index, added);
    }

    void addObjects(int index) {
        const Sprite& sprite = scene_.sprites[index];
        const Shape* wall = asWallShape(sprite);
        if (wall != nullptr && wall->points.size() > 1 && !sprite.hasOwnMask())
            changes_.added.push_back({sprite.id, makeShapeOutline(sprite), currentRole(sprite),
                                      sprite.map.door, sprite.physics.filter});
        else
            addPolygons(index, solidPixels(index));
    }

    void addPolygons(int index, const Bitmap& solid) {
        const Sprite& sprite = scene_.sprites[index];
        for (Ring& polygon :
             traceHoleFreePolygons(solid, prepared_.rasters()[index].box().topLeft()))
            changes_.added.push_back({sprite.id,
                                      {.points = std::move(polygon)},
                                      currentRole(sprite),
                                      sprite.map.door,
                                      sprite.physics.filter});
    }

    const PreparedScene& prepared_;
    const Scene& scene_;
    ArtLibrary& library_;
    std::map<std::pair<QString, QString>, int> spriteOfSource_;
    /// The sprites that the map's own layers and objects stand for.
    std::set<int> inMap_;
    QStringList skippedIds_;
    MapChanges changes_;
};

} // namespace

MapChanges findMapChanges(const PreparedScene& scene, const Level& level, ArtLibrary& library) {
    return ChangeFinder(scene, library).find(level);
}

} // namespace hitscope::tiled
