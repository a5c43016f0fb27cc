#include <hitscope/formats/godot/level/tile_set.h>

#include <hitscope/base/phrases.h>

#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope::godot {

void Tile::addShapes(TileShapeSlot slot, const std::optional<CollisionLayers>& layers,
                     bool isOneWay, const std::function<std::vector<HitShape>()>& read) {
    try {
        for (const HitShape& shape : read()) {
            if (shape.kind() == HitShapeKind::HalfPlane)
                throw std::invalid_argument("a tile cannot have a half-plane");
            shapes.push_back({.shape = shape,
                              .layers = layers,
                              .oneWay = isOneWay ? std::optional(Vec2{0, 1}) : std::nullopt});
            shapeSlots.push_back(slot);
        }
    } catch (const std::invalid_argument& error) {
        leftOutReason = QString::fromUtf8(error.what());
    }
}

const Tile* TileSet::find(TileId id) const {
    auto found = tiles.find(id);
    // A single tile of Godot 3 may have any subtile.
    if (found == tiles.end() && version == 3)
        found = tiles.find({id.source, {-1, -1}});
    return found != tiles.end() ? &found->second : nullptr;
}

Affine TileSet::toTexels(const Tile& tile) const {
    const Vec2 size = tile.texture.size();
    const Vec2 drawn = tile.pictureFlips.diagonal ? Vec2{size.y, size.x} : size;
    return {.shift = version == 3 ? Vec2() : drawn * 0.5 - tile.pictureOffset};
}

TileSet readTileSet(const Resource& resource, Project& project, TextureReader& textures) {
    // Godot 3's keys begin with a tile's id.
    const bool isGodot3 =
        std::ranges::any_of(resource.section->properties, [](const Property& property) {
            return !property.key.isEmpty() && property.key.front().isDigit();
        });
    return isGodot3 ? readGodot3TileSet(*resource.section, project, textures)
                    : readGodot4TileSet(*resource.section, project, textures);
}

std::optional<TileSet> readTileSetFile(const TextResource& file, Project& project,
                                       TextureReader& textures) {
    if (file.sections.front().attribute("type").word() != "TileSet" ||
        file.sections.back().tag != "resource")
        return std::nullopt;
    return readTileSet({"TileSet", &file.sections.back()}, project, textures);
}

Art buildTileSetArt(const TileSet& tileSet, const QString& path, Project& project) {
    Art art{.engine = tileSet.version == 3 ? Engine::Godot3 : Engine::Godot};
    FrameFactory pages(project.reading());
    ShapeCollector collector(path, project.reading());
    for (const auto& [id, tile] : tileSet.tiles) {
        if (tile.scene != nullptr)
            continue;
        Region region = tile.texture.region;
        if (tile.pictureFlips != Flips())
            region = makeUntrimmedRegion(region.stored, tile.pictureFlips);
        Frame& frame = art.frames.emplace_back(pages.frame(tile.name, tile.texture.page, region));
        if (!frame.picture)
            frame.picture =
                imagePicture(blankImage(std::max(region.width, 1), std::max(region.height, 1)));
        Hitboxes shapes;
        for (const Hitbox& hitbox : tile.shapes)
            collector.shape(
                "a shape of the tile " + inQuotes(tile.name), [] { return QString(); },
                [&, &tile = tile] {
                    return shapes.emplace_back(transformed(hitbox, tileSet.toTexels(tile))).shape;
                });
        collector.addFrame(std::move(shapes), tile.name);
    }
    if (art.frames.empty())
        throw InputError(path, {}, "its TileSet has no tiles with an image");
    const auto sheet = collector.sheet();
    sheet->layerNames = project.layerNames();
    sheet->neverUsesBox = true;
    art.shapes = sheet;
    return art;
}

} // namespace hitscope::godot
