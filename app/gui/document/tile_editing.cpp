#include "document/tile_editing.h"

#include "document/placing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/maps/obstacle_names.h>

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
        const Box& frame = shown.loaded.picture->box();
        shown.pose.position = toVec(pixelAt(centre) - frame.centre());
        if (earlier == scene.sprites.end()) {
            shown.id = "TileSet of " + tile.node;
            shown.collides = false;
            id = insertObjects(scene, document, {.sprites = {shown}}, {}).front();
            return;
        }
        Sprite& sprite =
            scene.sprites.edit(static_cast<int>(std::distance(scene.sprites.begin(), earlier)));
        id = sprite.id;
        sprite.pose.position = shown.pose.position;
        setFrame(sprite, *document.library(), shown.loaded.frame);
    });
    if (id.isEmpty() && !isShown)
        return;
    workspace.selection.select({id});
    emit workspace.panelRequested(hitboxEditor);
    emit workspace.revealRequested(
        document.prepared().rasters()[document.prepared().spriteIndex(id)].box(), true);
    emit workspace.noticed("Export the shapes to apply them to the level.");
}

} // namespace hitscope::gui
