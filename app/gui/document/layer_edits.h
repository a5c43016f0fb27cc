#pragma once

#include "document/workspace.h"

#include <hitscope/collision/layered_parts.h>

namespace hitscope::gui {

struct SpritePart {
    QString sprite{};
    LayeredPart part{};
};

/// Takes the layers that there are, if any, and gives the new ones.
using LayerChange = std::function<std::optional<CollisionLayers>(std::optional<CollisionLayers>)>;

/// Changes the layers of each part, as one undo step. Those of tiles stay as they are.
bool editLayers(Document& document, const std::vector<SpritePart>& parts,
                const LayerChange& change);

/// The same for the chosen shape, and for the shapes of its name on other frames.
void editLayersOfChosenShape(Workspace& workspace, const LayerChange& change);

} // namespace hitscope::gui
