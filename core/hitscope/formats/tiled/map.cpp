#include <hitscope/base/phrases.h>
#include <hitscope/formats/tiled/map.h>
#include <hitscope/formats/tiled/map_writer.h>
#include <hitscope/formats/tiled/tileset_writer.h>

namespace hitscope::tiled {
namespace {

/// A layer, with all that its groups pass down to it.
struct FlatLayer {
    JsonField field;
    LayerInfo info{};
    Vec2 offset{};
    QRgb tint = 0xffffffff;
    std::vector<TilePlacement> cells{};
};

/// Custom properties that say what a layer is for.
std::optional<LayerRole> readStatedRole(const JsonField& properties) {
    const std::optional<bool> collides = findBoolProperty(properties, meansSolid);
    const std::optional<bool> blocksSight = findBoolProperty(properties, meansBlocksSight);
    if (!collides && !blocksSight)
        return std::nullopt;
    return LayerRole{.collides = collides.value_or(false),
                     .blocksSight = blocksSight.value_or(collides.value_or(false))};
}

class MapReader {
public:
    MapReader(const JsonField& root, ReadContext& reading)
        : root_(root), map_{Geometry(root),
                            {root.file(), {}, reading},
                            TilesetCache(reading),
                            {root.file(), reading}} {
        map_.tilesets = map_.sources.tilesets(root["tilesets"].items());
    }

    Level read() {
        flatten({root_});
        const Progress& progress = map_.builder.reading().progress();
        const auto count = static_cast<double>(layers_.size());
        int done = 0;
        for (FlatLayer& layer : layers_) {
            progress.report(done / count / 2);
            ++done;
            if (layer.info.kind == LayerKind::Tiles)
                layer.cells = readCells(layer.field, map_);
        }
        const Box cells = root_["infinite"].flagOr(false) ? findUsedCells() : map_.geometry.cells();
        frame_ = map_.geometry.computePixelBounds(cells);
        bounds_ = frame_;
        for (const FlatLayer& layer : layers_)
            for (const Point move : {pixelAt(layer.offset), -pixelAt(layer.offset * -1)})
                bounds_ = enclosing(bounds_, frame_.moved(move));
        for (FlatLayer& layer : layers_) {
            progress.report(done / count / 2);
            ++done;
            layer.info.cells = layer.cells.size();
            layer.info.filled = static_cast<double>(layer.cells.size()) /
                                std::max(static_cast<double>(cells.area()), 1.0);
            addLayer(layer);
        }
        map_.builder.setGridSquareIfUnset(
            std::max(map_.geometry.tileSize().x, map_.geometry.tileSize().y));
        return map_.builder.finish(bounds_);
    }

private:
    void flatten(const FlatLayer& group) {
        for (const JsonField& field : group.field["layers"].items()) {
            const QString name = field["name"].textOr({});
            const QString type = field["type"].text();
            // Tiled ignores a tint that does not start with '#'.
            const QRgb tint = field["tintcolor"].textOr({}).startsWith('#')
                                  ? readHexColour(field["tintcolor"]).value_or(0xffffffff)
                                  : 0xffffffff;
            const std::optional<LayerRole> role = readStatedRole(field["properties"]);
            const CollisionFilter filter = readCollisionFilter(field, group.info.filter);
            // Not within the braces, where g++ 12 would free the heading twice if this throws.
            const Vec2 offset{readLength(field["offsetx"]), readLength(field["offsety"])};
            FlatLayer layer{field,
                            {.group = group.info.group,
                             .name = name,
                             .visible = group.info.visible && field["visible"].flagOr(true),
                             .opacity = group.info.opacity * readLength(field["opacity"], 1) *
                                        qAlpha(tint) / 255,
                             .role = role ? role : group.info.role,
                             .editorId = readEditorId(field["id"]),
                             .filter = filter},
                            group.offset + offset,
                            tinted(group.tint, tint)};
            if (std::max(std::abs(layer.offset.x), std::abs(layer.offset.y)) > limits::coordinate)
                field.fail("its offset is past the limit of ±" + grouped(limits::coordinate) +
                           " on coordinates");
            warnOfUnused(field, name);
            const qsizetype kind =
                QStringList{"tilelayer", "imagelayer", "objectgroup"}.indexOf(type);
            if (type == "group") {
                layer.info.group +=
                    (layer.info.group.isEmpty() ? "" : "/") + name.left(limits::nameLength);
                flatten(layer);
            } else if (kind < 0) {
                map_.builder.warn("the layer " + inQuotes(name) + " is of the unknown kind " +
                                  inQuotes(type));
            } else {
                layer.info.kind =
                    std::array{LayerKind::Tiles, LayerKind::Image, LayerKind::Objects}[kind];
                checkCount(root_.file(), std::ssize(layers_) + 1, limits::layers, "layer");
                layers_.push_back(std::move(layer));
            }
        }
    }

    void warnOfUnused(const JsonField& layer, const QString& name) {
        if (layer["parallaxx"].numberOr(1) != 1 || layer["parallaxy"].numberOr(1) != 1)
            map_.builder.warn("the parallax of " + inQuotes(name) + " is not applied");
        if (layer["mode"].textOr("normal") != "normal")
            map_.builder.warn("the blend mode of " + inQuotes(name) + " is drawn as normal");
    }

    /// Tiled grows an infinite map in blocks of 16 cells.
    Box findUsedCells() const {
        Box used;
        for (const FlatLayer& layer : layers_)
            for (const TilePlacement& cell : layer.cells)
                used = enclosing(used, {cell.at.x & ~15, cell.at.y & ~15, 16, 16});
        return used.empty() ? Box{0, 0, 1, 1} : used;
    }

    void addLayer(FlatLayer& layer) {
        map_.builder.beginLayer(layer.info);
        if (layer.info.kind == LayerKind::Tiles) {
            TileLayer tiles = buildTileLayer(std::move(layer.cells), map_);
            tiles.tint = layer.tint;
            map_.builder.addTiles(std::move(tiles), frame_, {layer.offset});
        } else if (layer.info.kind == LayerKind::Image) {
            addImageLayer(layer);
        } else {
            if (layer.tint != 0xffffffff)
                map_.builder.warn("the tint of the objects in " + inQuotes(layer.info.name) +
                                  " is not applied");
            addObjects(layer.field, layer.offset, map_);
        }
    }

    void addImageLayer(const FlatLayer& layer) {
        const JsonField& field = layer.field;
        if (const auto imageProblem = findImageProblem(field, map_.builder.reading()))
            return map_.builder.warnOfUnread(imageProblem->cause + ", so the layer " +
                                             inQuotes(layer.info.name) + " is left out");
        const QImage image = readReferencedImage(field, map_.builder.reading());
        if (image.isNull())
            return;
        // Before Tiled 0.15 an image layer had a position in place of an offset.
        const Vec2 offset = layer.offset + Vec2{readLength(field["x"]), readLength(field["y"])};
        const Box map = bounds_.moved(-pixelAt(offset));
        const bool across = field["repeatx"].flagOr(false);
        const bool down = field["repeaty"].flagOr(false);
        map_.builder.addRepeated(image,
                                 {across ? map.x : 0, down ? map.y : 0,
                                  across ? map.width : image.width(),
                                  down ? map.height : image.height()},
                                 offset, layer.tint);
    }

    JsonField root_;
    Map map_;
    std::vector<FlatLayer> layers_;
    /// The map's own pixels, and those with room for every layer's offset.
    Box frame_;
    Box bounds_;
};

} // namespace

bool meansBlocksSight(const QString& name) {
    return QStringList{"blockssight", "opaque"}.contains(name.toLower().remove('_'));
}

} // namespace hitscope::tiled

namespace hitscope {

static Level readTiledMap(const QByteArray& bytes, const QString& path, const QString& /*level*/,
                          ReadContext& reading) {
    const JsonFile file = tiled::parseDocument(bytes, path, reading);
    return tiled::MapReader(JsonField(file), reading).read();
}

extern const Format tiledMapFormat{
    .title = "a Tiled map",
    .kinds = {FileKind::Level},
    .sniff =
        [](const FileSample& file) {
            return file.xmlRoot == "map" ||
                   (file.has("layers") &&
                    file.has("orientation", "tilesets", "infinite", "tilewidth"));
        },
    .suffixes = "tmx tmj",
    .readLevel = readTiledMap,
    .mapWriters = {&tiled::mapCopyWriter}};

extern const Format tiledTilesetFormat{
    .title = "a Tiled tileset",
    .kinds = {FileKind::Art},
    .sniff =
        [](const FileSample& file) {
            return file.xmlRoot == "tileset" || file.has("tilewidth", "tilecount", "imagewidth");
        },
    .suffixes = "tsx tsj",
    .readArt = tiled::readTilesetArt,
    .holds = ArtContent::Tiles,
    .shapeWriters = {&tiled::tilesetWriter}};

} // namespace hitscope
