#include "document/workspace_kind.h"

#include <hitscope/maps/modules.h>
#include <hitscope/scene/walls.h>

namespace hitscope::gui {

WorkspaceKind chooseWorkspaceKind(const Scene& scene) {
    const auto hasTiles = [](const Sprite& sprite) {
        return isLevelLayer(sprite) && sprite.loaded.picture &&
               sprite.loaded.picture->tileShapes() != nullptr;
    };
    const auto isWallLine = [](const Sprite& sprite) { return asWallShape(sprite) != nullptr; };
    if (std::ranges::any_of(scene.sprites, hasTiles))
        return WorkspaceKind::Level;
    if (scene.import && !std::ranges::any_of(scene.sprites, isWallLine))
        return WorkspaceKind::Level;
    return scene.import || hasBoard(scene) ? WorkspaceKind::Map : WorkspaceKind::Sprites;
}

} // namespace hitscope::gui
