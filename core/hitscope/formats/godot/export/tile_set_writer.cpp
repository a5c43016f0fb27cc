#include <hitscope/formats/godot/export/tile_set_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/godot/export/node_fit.h>
#include <hitscope/formats/godot/export/shape_node_writer.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope::godot {
namespace {

struct EditedTile {
    TileId id;
    const Tile* tile;
    /// In the tile's coordinates.
    Hitboxes shapes;
};

bool isSameTileShape(const Hitbox& wanted, const Hitbox& old) {
    const bool hasOtherLayers =
        wanted.layers && old.layers &&
        (wanted.layers->layer != old.layers->layer || wanted.layers->mask != old.layers->mask);
    return isAlike(wanted.shape, old.shape) && haveSameOneWay(wanted, old) && !hasOtherLayers;
}

const TextResource& findFile(const Section& section) {
    return *section.properties.front().value.file;
}

/// Replaces some of a tile's properties, or else adds the lines after its last.
void writeTileLines(ResourceEditor& editor, const Tile& tile,
                    const std::function<bool(const QString&)>& isReplaced,
                    const QByteArray& lines) {
    const auto isOwn = [&](const QString& key) {
        return key.startsWith(tile.keyPrefix) || key == tile.keyPrefix.chopped(1);
    };
    if (editor.replaceProperties(
            *tile.section,
            [&](const QString& key) {
                return isOwn(key) && isReplaced(key.mid(tile.keyPrefix.size()));
            },
            lines))
        return;
    const std::vector<Property>& properties = tile.section->properties;
    const auto last =
        std::ranges::find_if(properties.rbegin(), properties.rend(), isOwn, &Property::key);
    if (last == properties.rend() || last == properties.rbegin())
        editor.appendLines(*tile.section, lines);
    else
        editor.replace({last->span.end, last->span.end}, lines);
}

class Godot4TileWriter {
public:
    Godot4TileWriter(const TileSet& tileSet, NewShapes& shapes, EditedFiles& files)
        : tileSet_(tileSet), shapes_(shapes), files_(files) {}

    void write(const EditedTile& edited) {
        const Tile& tile = *edited.tile;
        ResourceEditor& editor = files_.of(findFile(*tile.section));
        std::map<int, QByteArrayList> polygonsByLayer;
        for (const Hitbox& hitbox : edited.shapes) {
            if (!hitbox.shape.isRegion()) {
                shapes_.note("a tile of Godot 4 has only polygons, so its lines are left out");
                continue;
            }
            const auto old = findNearestOldShape(tile.shapes, hitbox.shape,
                                                 [](const Hitbox& other) { return &other.shape; });
            const TileShapeSlot* slot =
                old != tile.shapes.end() ? &tile.shapeSlots[old - tile.shapes.begin()] : nullptr;
            const int layer = choosePhysicsLayer(hitbox, slot);
            QByteArrayList& polygons = polygonsByLayer[layer];
            const QByteArray key =
                toKeyPrefix(tile, {layer, static_cast<int>(polygons.size())}).toUtf8();
            QByteArray lines =
                key + "points = " + editor.syntax.points(toPolygonRing(hitbox.shape, 0.05)) + '\n';
            if (hitbox.oneWay)
                lines += key + "one_way = true\n";
            if (const Value& margin =
                    slot != nullptr ? (*tile.section)[toKeyPrefix(tile, *slot) + "one_way_margin"]
                                    : nullValue())
                lines += key + "one_way_margin = " + editor.syntax.value(margin) + '\n';
            polygons << lines;
        }
        QByteArray lines;
        for (const auto& [layer, polygons] : polygonsByLayer)
            lines += polygons.join();
        writeTileLines(
            editor, tile,
            [](const QString& key) {
                return key.startsWith("physics_layer_") && key.contains("/polygon");
            },
            lines);
    }

private:
    static QString toKeyPrefix(const Tile& tile, TileShapeSlot slot) {
        return tile.keyPrefix +
               QString::asprintf("physics_layer_%d/polygon_%d/", slot.physicsLayer, slot.index);
    }

    /// Layers belong to the TileSet's physics layers, so a shape with others gets a new one.
    int choosePhysicsLayer(const Hitbox& hitbox, const TileShapeSlot* old) {
        const auto fits = [&](const CollisionLayers& layers) {
            return !hitbox.layers ||
                   (hitbox.layers->layer == layers.layer && hitbox.layers->mask == layers.mask);
        };
        if (old != nullptr && fits(physicsLayers_.at(old->physicsLayer)))
            return old->physicsLayer;
        for (const auto& [index, layers] : physicsLayers_)
            if (fits(layers))
                return index;
        const int index = physicsLayers_.empty() ? 0 : physicsLayers_.rbegin()->first + 1;
        const CollisionLayers layers = hitbox.layers.value_or(CollisionLayers{1, 1});
        physicsLayers_[index] = layers;
        const QByteArray key = "physics_layer_" + QByteArray::number(index) + "/collision_";
        // Godot drops the polygons of a layer that it learns of after the sources.
        const auto sources =
            std::ranges::find_if(tileSet_.section->properties, [](const Property& property) {
                return property.key.startsWith("sources/");
            });
        files_.of(findFile(*tileSet_.section))
            .replace({sources->span.begin, sources->span.begin},
                     key + "layer = " + QByteArray::number(layers.layer) + '\n' +
                         (layers.mask == 1
                              ? QByteArray()
                              : key + "mask = " + QByteArray::number(layers.mask) + '\n'));
        shapes_.note("the TileSet gets a new physics layer");
        return index;
    }

    const TileSet& tileSet_;
    NewShapes& shapes_;
    EditedFiles& files_;
    std::map<int, CollisionLayers> physicsLayers_ = tileSet_.physicsLayers;
};

QByteArray writeGodot3Shape(ResourceEditor& editor, Point subtile, const Hitbox& hitbox,
                            const Value& old) {
    const Syntax& syntax = editor.syntax;
    // Its own y axis is the way that a one-way shape stops.
    Affine toTile = hitbox.oneWay ? turning(computeRotationFromDown(*hitbox.oneWay)) : Affine();
    HitShape shape = transformed(hitbox.shape, toTile.inverse());
    if (shape.kind() == HitShapeKind::Circle)
        toTile.shift = toTile(shape.point(0));
    else if (shape.isRegion())
        // The TileSet editor shows only polygons.
        shape = HitShape(toPolygonRing(shape, 0.05));
    const auto [type, properties] = writeShapeResource(shape, syntax);
    return "{\n\"autotile_coord\": " + syntax.vector(toVec(subtile)) +
           ",\n\"one_way\": " + (hitbox.oneWay ? "true" : "false") +
           ",\n\"one_way_margin\": " + Syntax::real(old["one_way_margin"].numberOr(1)) +
           ",\n\"shape\": " + editor.addResource(type, properties) + ",\n\"shape_transform\": " +
           syntax.numbers("Transform2D", {toTile.x.x, toTile.x.y, toTile.y.x, toTile.y.y,
                                          toTile.shift.x, toTile.shift.y}) +
           "\n}";
}

/// All subtiles of one id share a list of shapes.
void writeGodot3Tile(std::span<const EditedTile> subtiles, EditedFiles& files) {
    const Tile& first = *subtiles.front().tile;
    ResourceEditor& editor = files.of(findFile(*first.section));
    const Value& list = (*first.section)[first.keyPrefix + "shapes"];
    std::map<int, QByteArrayList> items;
    for (int index = 0; index < std::ssize(list.items); ++index)
        items[index] = {editor.retain(list.items[index])};
    for (const auto& [id, tile, shapes] : subtiles) {
        for (const TileShapeSlot& slot : tile->shapeSlots)
            if (items.erase(slot.index) > 0)
                editor.release(list.items[slot.index]);
        for (const Hitbox& hitbox : shapes) {
            const auto old = findNearestOldShape(tile->shapes, hitbox.shape,
                                                 [](const Hitbox& other) { return &other.shape; });
            const int index = old != tile->shapes.end() && list
                                  ? tile->shapeSlots[old - tile->shapes.begin()].index
                                  : INT_MAX;
            const Value& item = index < std::ssize(list.items) ? list.items[index] : nullValue();
            const bool isKept =
                item && isSameTileShape(hitbox, *old) &&
                std::ranges::count(tile->shapeSlots, index, &TileShapeSlot::index) == 1;
            items[index] << (isKept
                                 ? editor.retain(item)
                                 : writeGodot3Shape(
                                       editor, {std::max(id.atlas.x, 0), std::max(id.atlas.y, 0)},
                                       hitbox, item));
        }
    }
    QByteArrayList all;
    for (const auto& [index, texts] : items)
        all << texts;
    editor.release(list);
    editor.release((*first.section)[first.keyPrefix + "shape"]);
    // The list overrides these, and they would keep the old shape in the file.
    const QStringList replaced{"shape",         "shape_offset",         "shape_transform",
                               "shape_one_way", "shape_one_way_margin", "shapes"};
    writeTileLines(
        editor, first, [&](const QString& key) { return replaced.contains(key); },
        first.keyPrefix.toUtf8() + "shapes = " + editor.syntax.list(all) + '\n');
}

std::vector<EditedTile> listEditedTiles(const TileSet& tileSet, Project& project,
                                        NewShapes& shapes) {
    const QString& path = findFile(*tileSet.section).path;
    Art art = buildTileSetArt(tileSet, path, project);
    nameFrames(art, path, project.reading());
    const std::vector<const Hitboxes*> wanted = shapes.matchToFrames(art, path);
    std::vector<EditedTile> edited;
    std::size_t frame = 0;
    for (const auto& [id, tile] : tileSet.tiles) {
        if (tile.scene != nullptr)
            continue;
        const Hitboxes* own = wanted[frame];
        const Hitboxes& existing = art.shapes->frames[frame].shapes;
        ++frame;
        if (own == nullptr)
            continue;
        Hitboxes inTile;
        for (const Hitbox& hitbox :
             shapes.splitPolygonsWithHoles(shapes.keepWhatFormat1Lacks(*own, existing), "Godot")) {
            if (hitbox.role == HitboxRole::Body && hitbox.shape.kind() != HitShapeKind::HalfPlane)
                inTile.push_back(transformed(hitbox, tileSet.toTexels(tile).inverse()));
            else
                shapes.note("a tile cannot hold sensors or half-planes, so they are left out");
        }
        if (std::ranges::equal(inTile, tile.shapes, isSameTileShape))
            continue;
        if (!tile.leftOutReason.isEmpty() && tileSet.version == 4)
            shapes.note("the tile " + inQuotes(tile.name) +
                        " loses a shape that could not be read");
        edited.push_back({id, &tile, std::move(inTile)});
    }
    return edited;
}

} // namespace

void writeTileShapes(const TileSet& tileSet, Project& project, NewShapes& shapes,
                     EditedFiles& files) {
    if (tileSet.tiles.empty())
        throw InputError({}, {}, "the TileSet has no tiles");
    const std::vector<EditedTile> edited = listEditedTiles(tileSet, project, shapes);
    if (tileSet.version == 4) {
        Godot4TileWriter writer(tileSet, shapes, files);
        for (const EditedTile& tile : edited)
            writer.write(tile);
        return;
    }
    for (auto first = edited.begin(), end = first; first != edited.end(); first = end) {
        end = std::find_if(first, edited.end(), [&](const EditedTile& other) {
            return other.id.source != first->id.source;
        });
        writeGodot3Tile({first, end}, files);
    }
}

} // namespace hitscope::godot
