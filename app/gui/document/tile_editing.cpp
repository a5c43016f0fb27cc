#include "document/tile_editing.h"

#include "document/placing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/maps/obstacle_names.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>

namespace hitscope::gui {
namespace {

std::pair<FileArt, std::shared_ptr<const Art>> findTileSet(const Document& document,
                                                           const Sprite& layer) {
    const auto* source = std::get_if<LayerArt>(&layer.art);
    const auto level = source != nullptr
                           ? document.library()->levelIfRead(source->file.path, source->level)
                           : nullptr;
    if (!level)
        return {};
    return {{.file = source->file, .node = source->layer}, level->nodeArt.value(source->layer)};
}

/// Puts the copy's shapes on those of its layer's tile at `place`, or else its centre there.
Pose findTilePose(const Scene& scene, const FileArt& tile, const Sprite& copy, Vec2 place) {
    Pose pose{toVec(pixelAt(place) - copy.loaded.picture->box().centre())};
    const Box shapes = computeShapeBounds(*copy.shapes(), {});
    for (const Sprite& layer : scene.sprites) {
        if (shapes.empty() || !isGodotTileLayer(layer) ||
            std::get<LayerArt>(layer.art).layer != tile.node)
            continue;
        const TileShapes& tiles = *layer.loaded.picture->tileShapes();
        const Point texel = pixelAt(layer.pose.toFrame(place));
        tiles.anyTileInRuns(Box::spanning(texel, texel), [&](const TilePlacement& placement) {
            pose = layer.pose;
            pose.position =
                layer.pose.toWorld(toVec(tiles.box(placement).centre() - shapes.centre()));
            pose.origin = {};
            return true;
        });
    }
    return pose;
}

} // namespace

bool isGodotTileLayer(const Sprite& sprite) {
    return isLevelLayer(sprite) && std::get<LayerArt>(sprite.art).file.path.endsWith(".tscn") &&
           sprite.loaded.picture && sprite.loaded.picture->tileShapes() != nullptr;
}

std::optional<FileArt> findTileArtAt(const Document& document, Point pixel) {
    const PreparedScene& scene = document.prepared();
    for (int index = scene.rasters().size() - 1; index >= 0; --index) {
        const Sprite& sprite = scene.scene().sprites[index];
        if (!isGodotTileLayer(sprite) || sprite.display.hidden)
            continue;
        auto [source, art] = findTileSet(document, sprite);
        if (const std::optional<PlacedTile> tile =
                art ? findTileAt(scene, index, pixel) : std::nullopt) {
            // Its name is "tile" and its frame.
            source.frame = tile->name.section(' ', 1);
            return source;
        }
    }
    return std::nullopt;
}

std::optional<FileArt> findFirstTileArt(const Document& document, const Sprite& layer) {
    auto [source, art] = findTileSet(document, layer);
    if (!art)
        return std::nullopt;
    const std::vector<HitboxFrame>& frames = art->shapes->frames;
    const auto shaped = std::ranges::find_if(
        frames, [](const HitboxFrame& frame) { return !frame.shapes.empty(); });
    source.frame = (shaped != frames.end() ? *shaped : frames.front()).name;
    return source;
}

void editTileShapes(Workspace& workspace, const FileArt& tile, Vec2 centre) {
    Document& document = workspace.document;
    QString id;
    const bool isShown = document.edit("Edit Tile Shapes", [&](Scene& scene) {
        Sprite shown = loadSpriteForFrame(*document.library(), tile, {});
        const auto earlier = std::ranges::find_if(scene.sprites, [&](const Sprite& sprite) {
            return sprite.loaded.art == shown.loaded.art;
        });
        shown.pose = findTilePose(scene, tile, shown, centre);
        if (earlier == scene.sprites.end()) {
            shown.id = "Tile of " + tile.node.section('/', -1);
            shown.collides = false;
            id = insertObjects(scene, document, {.sprites = {shown}}, {}).front();
            return;
        }
        Sprite& sprite =
            scene.sprites.edit(static_cast<int>(std::distance(scene.sprites.begin(), earlier)));
        id = sprite.id;
        setFrame(sprite, *document.library(), shown.loaded.frame);
        sprite.pose = shown.pose;
    });
    if (id.isEmpty() && !isShown)
        return;
    workspace.selection.select({id});
    emit workspace.panelRequested(hitboxEditor);
    emit workspace.revealRequested(
        document.prepared().rasters()[document.prepared().spriteIndex(id)].box(), true);
    emit workspace.noticed(
        "Export the shapes to apply them to the level, and then delete this copy of the tile.");
}

} // namespace hitscope::gui
