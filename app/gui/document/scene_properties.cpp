#include "document/scene_properties.h"

#include <hitscope/maps/modules.h>

namespace hitscope::gui {

void setReportNotes(Document& document, const QString& notes) {
    document.commit("Set Notes", [&](Scene& scene) { scene.reportNotes = notes; });
}

void setGridSize(Workspace& workspace, double size) {
    Document& document = workspace.document;
    if (hasBoard(document.scene()))
        document.edit(
            "Set Grid", [&](Scene& scene) { scene.board.square = size; },
            document.continueGesture("grid"));
    else
        workspace.changeView([&](ViewOptions& view) { view.gridSize = static_cast<int>(size); });
}

} // namespace hitscope::gui
