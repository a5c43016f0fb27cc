#include "shell/tool_options.h"

#include "document/scene_properties.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <QComboBox>
#include <QMenu>

namespace hitscope::gui {

ToolOptions::ToolOptions(Workspace& workspace)
    : workspace_(workspace), snap_(named(new QComboBox, "snap", "Snapping")),
      grid_(new NumberField("gridSize", "Grid size", {2, 1024, 2})),
      width_(new NumberField("strokeWidth", "Width of the wall or brush", {1, 256})) {
    // In the order of Snap.
    snap_->addItems({"Move by whole pixels", "Snap to pixels", "Snap to half pixels",
                     "Snap to grid", "No snapping"});
    setLayout(row({snap_, quiet(plainLabel("Grid")), grid_, quiet(plainLabel("Width")), width_}));
    layout()->setContentsMargins(4, 0, 2, 0);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    refresh();
    connect(&workspace, &Workspace::viewChanged, this, &ToolOptions::refresh);
    connect(&workspace.document, &Document::edited, this, &ToolOptions::refresh);
    connect(width_, &NumberField::edited, this, [this] {
        workspace_.changeView(
            [&](ViewOptions& view) { view.*editedWidth_ = width_->wholeValue(); });
    });
    connect(grid_, &NumberField::edited, this,
            [this](double size) { setGridSize(workspace_, size); });
    connect(snap_, &QComboBox::activated, this, [this](int index) {
        workspace_.changeView([&](ViewOptions& view) { view.snap = static_cast<Snap>(index); });
    });
}

void ToolOptions::addActionsTo(QMenu* menu, QWidget* window) {
    menu->addAction(makeAction(window, {"wider", "I&ncrease Width", {}, {{"]"}}},
                               [this] { width_->stepBy(1); }));
    menu->addAction(makeAction(window, {"narrower", "&Decrease Width", {}, {{"["}}},
                               [this] { width_->stepBy(-1); }));
    menu->addAction(makeAction(window, {"toggleGrid", "Toggle Snap to &Grid", {}, {{"G"}}}, [this] {
        workspace_.changeView([](ViewOptions& view) {
            view.snap = view.snap == Snap::Grid ? Snap::Steps : Snap::Grid;
        });
    }));
}

void ToolOptions::editWidth(int ViewOptions::*width) {
    width_->setEnabled(width != nullptr);
    if (width != nullptr)
        editedWidth_ = width;
    refresh();
}

void ToolOptions::refresh() {
    const ViewOptions& view = workspace_.view();
    setEnabled(view.kind != WorkspaceKind::Audit);
    width_->setValue(view.*editedWidth_);
    snap_->setCurrentIndex(static_cast<int>(view.snap));
    grid_->setValue(workspace_.document.scene().board.square.value_or(view.gridSize));
    grid_->setEnabled(view.snap == Snap::Grid || view.kind == WorkspaceKind::Map);
}

} // namespace hitscope::gui
