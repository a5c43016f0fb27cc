#include "shell/workspace_switch.h"

#include "widgets/drawer.h"
#include "widgets/parts.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QToolBar>

namespace hitscope::gui {

WorkspaceSwitch::WorkspaceSwitch(QMainWindow* window, Workspace& workspace, Drawer& drawer)
    : window_(window), workspace_(workspace), drawer_(drawer) {}

void WorkspaceSwitch::fill(QMenu* menu, QToolBar* bar) {
    // In the order of WorkspaceKind.
    const std::array<ActionSpec, 5> specs{
        {{"workspace:sprites",
          "&Sprites",
          {},
          {{"Ctrl+F1"}},
          "Pixel collision, masks and hitboxes"},
         {"workspace:level", "&Level", {}, {{"Ctrl+F2"}}, "Bodies, tiles and collision layers"},
         {"workspace:map", "&Map", {}, {{"Ctrl+F3"}}, "Walls, doors and line of sight"},
         {"workspace:replay",
          "&Replay",
          {},
          {{"Ctrl+F4"}, {"Ctrl+Shift+R"}},
          "A recording of your game, on a timeline"},
         {"workspace:audit",
          "&Audit",
          {},
          {{"Ctrl+F5"}, {"Ctrl+Shift+F"}},
          "Problems in a folder of art"}}};
    auto* group = new QActionGroup(this);
    for (const ActionSpec& spec : specs) {
        const auto kind = static_cast<WorkspaceKind>(actions_.size());
        QAction* action = makeAction(window_, spec, [this, kind] {
            workspace_.setKind(kind);
            if (kind == WorkspaceKind::Replay)
                drawer_.open("replay");
        });
        action->setCheckable(true);
        actions_.push_back(group->addAction(action));
        menu->addAction(action);
        bar->addAction(action);
        bar->widgetForAction(action)->setStyleSheet(
            "QToolButton { border: none; border-radius: 4px; padding: 4px 7px; margin: 1px 0; }"
            "QToolButton:hover { background: palette(mid); }"
            "QToolButton:checked { background: palette(highlight); color: "
            "palette(highlighted-text); }");
    }
    actions_.front()->setChecked(true);
}

void WorkspaceSwitch::start() {
    connect(&workspace_, &Workspace::viewChanged, this, &WorkspaceSwitch::handleViewChange);
    connect(&workspace_.document, &Document::replaced, this, [this] {
        const std::optional<LevelImport>& level = workspace_.document.scene().import;
        hasProject_ = hasProject_ && (!level || level->file.path.endsWith(".tscn"));
        showTabs();
    });
    showTabs();
}

void WorkspaceSwitch::handleViewChange(const ViewOptions& before) {
    const WorkspaceKind kind = workspace_.view().kind;
    if (kind == before.kind)
        return;
    actions_[static_cast<std::size_t>(kind)]->setChecked(true);
    if (before.kind == WorkspaceKind::Audit)
        window_->restoreState(dockLayout_);
    if (kind == WorkspaceKind::Audit) {
        dockLayout_ = window_->saveState();
        for (QDockWidget* dock : window_->findChildren<QDockWidget*>())
            dock->hide();
    }
    showTabs();
}

void WorkspaceSwitch::offerProject() {
    hasProject_ = true;
    showTabs();
}

void WorkspaceSwitch::showTabs() {
    const WorkspaceKind kind = workspace_.view().kind;
    const bool hasScene = kind != WorkspaceKind::Audit;
    const bool hasFrames = hasScene && kind != WorkspaceKind::Map;
    for (const auto& [id, isOffered] : {std::pair("findings", hasScene),
                                        {"frames", hasFrames},
                                        {"project", kind == WorkspaceKind::Level && hasProject_},
                                        {"replay", kind == WorkspaceKind::Replay}}) {
        drawer_.setTabAlwaysShown(id, isOffered);
        if (!isOffered && drawer_.current() == id)
            drawer_.open({});
    }
    if (!hasScene)
        drawer_.open({});
}

} // namespace hitscope::gui
