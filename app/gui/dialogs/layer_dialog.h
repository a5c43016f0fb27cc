#pragma once

#include <hitscope/scene/scene.h>

class QWidget;

namespace hitscope::gui {

struct ArtAndMask {
    FileArt art;
    ArtSource mask;
};

/// Asks which layer and slice of its file a sprite shows, and which layer is its mask. `whole` is
/// that file's art.
std::optional<ArtAndMask> askForLayers(QWidget* parent, const Sprite& sprite, const Art& whole);

} // namespace hitscope::gui
