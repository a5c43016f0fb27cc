#pragma once

#include "document/workspace.h"

#include <hitscope/collision/shape_groups.h>

namespace hitscope::gui {

struct SpriteShapeGroup {
    QString sprite{};
    ShapeGroup group{};
};

/// Takes the layers that there are, if any, and gives the new ones.
using LayerChange = std::function<std::optional<CollisionLayers>(std::optional<CollisionLayers>)>;

/// Changes the layers of each group, as one undo step. Those of tiles stay as they are.
bool editLayers(Document& document, const std::vector<SpriteShapeGroup>& groups,
                const LayerChange& change);

/// The same for the chosen shape, and for the shapes of its name on other frames.
void editLayersOfChosenShape(Workspace& workspace, const LayerChange& change);

} // namespace hitscope::gui
