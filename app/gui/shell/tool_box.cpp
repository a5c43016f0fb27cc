#include "tool_box.h"

#include "canvas/canvas.h"
#include "document/shape_edits.h"
#include "shell/tool_options.h"
#include "tools/brush_tool.h"
#include "tools/hitbox_tool.h"
#include "tools/point_tools.h"
#include "tools/select_tool.h"
#include "tools/shape_tool.h"
#include "tools/wall_tools.h"
#include "widgets/parts.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>

namespace hitscope::gui {
namespace {

using BrushMode = BrushTool::Mode;

/// Their ids without "Tool", in groups.
QList<QStringList> listWorkspaceTools(WorkspaceKind kind) {
    switch (kind) {
    case WorkspaceKind::Sprites:
        return {{"select", "pick"},
                {"hitbox", "origin", "mask", "unmask", "colourKey"},
                {"piece", "line"},
                {"wall", "rectangle", "ellipse", "brush", "eraser"}};
    case WorkspaceKind::Level:
        return {{"select", "pick"},
                {"hitbox", "origin"},
                {"piece", "line", "ruler"},
                {"wall", "door", "rectangle", "ellipse"}};
    case WorkspaceKind::Map:
        return {{"select", "pick"},
                {"wall", "door", "obstacle"},
                {"piece", "line", "ruler"},
                {"rectangle", "ellipse", "brush", "eraser"}};
    case WorkspaceKind::Replay:
        return {{"select", "pick"}, {"hitbox", "ruler"}};
    case WorkspaceKind::Audit:
        break;
    }
    return {};
}

} // namespace

ToolBox::ToolBox(QWidget* window, Workspace& workspace, Canvas& canvas)
    : window_(window), workspace_(workspace), canvas_(canvas), group_(new QActionGroup(this)) {}

void ToolBox::addTool(const ActionSpec& spec, std::unique_ptr<Tool> tool, int ViewOptions::*width) {
    QAction* action =
        makeAction(window_, spec, [this, activeTool = tool.get(), hint = spec.hint, width] {
            canvas_.setTool(activeTool);
            // An editor is open for as long as its tool is active.
            if (dynamic_cast<HitboxTool*>(activeTool) != nullptr)
                emit workspace_.panelRequested(hitboxEditor);
            else if (dynamic_cast<WandTool*>(activeTool) != nullptr)
                emit workspace_.panelRequested(obstacleEditor);
            else if (isEditingShapes(workspace_) || workspace_.view().study == obstacleEditor)
                workspace_.openStudy({});
            if (activeTool != tools_.front().get())
                emit canvasWanted();
            canvas_.setFocus();
            options_->editWidth(width);
            emit hintChanged(hint);
        });
    tools_.push_back(std::move(tool));
    action->setCheckable(true);
    menu_->addAction(group_->addAction(action));
    actions_[spec.id] = action;
}

void ToolBox::addSpriteTools() {
    addTool({"hitboxTool",
             "Edit &Hitboxes",
             "hitbox",
             {{"H"}},
             "Draw, edit and fit the selected sprite's shapes. Drag a dot on a polygon's edge to "
             "add a vertex."},
            std::make_unique<HitboxTool>(workspace_));
    addTool({"originTool",
             "Set &Origin",
             "origin",
             {{"O"}},
             "Click where the selected sprite's origin should be."},
            std::make_unique<OriginTool>(workspace_));
    addTool({"maskTool",
             "Paint &Mask",
             "mask-add",
             {{"M"}},
             "Make a sprite's pixels solid. Its art does not change."},
            std::make_unique<BrushTool>(workspace_, BrushMode::MaskSolid),
            &ViewOptions::brushWidth);
    addTool({"unmaskTool",
             "Erase Mas&k",
             "mask-remove",
             {{"Shift+M"}},
             "Make a sprite's pixels non-solid. Its art does not change."},
            std::make_unique<BrushTool>(workspace_, BrushMode::MaskClear),
            &ViewOptions::brushWidth);
    addTool({"colourKeyTool",
             "Colour Ke&y",
             "colour-key",
             {{"K"}},
             "Click the colour that should be transparent in a sprite."},
            std::make_unique<ColourKeyTool>(workspace_));
}

void ToolBox::addSightTools() {
    addTool({"pieceTool",
             "Add &Piece",
             "piece",
             {{"P"}},
             "Click to place a piece. Sight is tested between pieces."},
            std::make_unique<PieceTool>(workspace_));
    addTool({"lineTool",
             "Sight &Line",
             "line",
             {{"L"}},
             "Drag from one piece or sprite to another to add or remove a sight line."},
            std::make_unique<LineTool>(workspace_));
    addTool({"rulerTool",
             "R&uler",
             "ruler",
             {{"T"}},
             "Drag to measure. Hold Ctrl to turn off snapping."},
            std::make_unique<RulerTool>(workspace_));
}

void ToolBox::addObstacleTools() {
    addTool({"wallTool",
             "&Wall",
             "wall",
             {{"W"}},
             "Drag a wall, or click each corner and press Enter. Shift keeps it straight; Ctrl "
             "turns off snapping."},
            std::make_unique<WallTool>(workspace_), &ViewOptions::wallWidth);
    addTool({"doorTool",
             "Doo&r",
             "door-closed",
             {{"Shift+D"}},
             "Click a wall to add a door, or drag across a doorway."},
            std::make_unique<DoorTool>(workspace_), &ViewOptions::wallWidth);
    addTool({"rectangleTool",
             "Re&ctangle",
             "rectangle",
             {{"R"}},
             "Drag to draw an obstacle. Shift makes it a square."},
            std::make_unique<ShapeTool>(workspace_, ShapeKind::Rectangle));
    addTool({"ellipseTool",
             "Ellips&e",
             "ellipse",
             {{"C"}},
             "Drag to draw an obstacle. Shift makes it a circle."},
            std::make_unique<ShapeTool>(workspace_, ShapeKind::Ellipse));
    addTool(
        {"brushTool", "&Brush", "brush", {{"B"}}, "Paint an obstacle, or add to the selected one."},
        std::make_unique<BrushTool>(workspace_, BrushMode::Obstacle), &ViewOptions::brushWidth);
    addTool({"eraserTool",
             "Er&aser",
             "eraser",
             {{"E"}},
             "Erase unlocked obstacles. For an image file, only its mask changes."},
            std::make_unique<BrushTool>(workspace_, BrushMode::Eraser), &ViewOptions::brushWidth);
    addTool(
        {"obstacleTool",
         "Obs&tacles from Image",
         "wand",
         {{"U"}},
         "Choose a method in the right panel, then click the floor or the colours of the walls."},
        std::make_unique<WandTool>(workspace_));
}

void ToolBox::fill(QMenu* menu, QToolBar* tools, QToolBar* options) {
    menu_ = menu;
    bar_ = tools;
    options_ = new ToolOptions(workspace_);
    options->addWidget(options_);
    addTool({"selectTool",
             "&Select",
             "select",
             {{"V"}},
             "Drag to move; Shift adds to the selection. The wheel zooms; the right or middle "
             "button pans."},
            std::make_unique<SelectTool>(workspace_));
    addTool(
        {"pickTool",
         "&Inspect Pixel",
         "pick",
         {{"I"}},
         "Click a pixel to see why it is or is not solid. The arrow keys move to the next pixel."},
        std::make_unique<PickTool>(workspace_));
    menu->addSeparator();
    addSpriteTools();
    menu->addSeparator();
    addSightTools();
    menu->addSeparator();
    addObstacleTools();
    menu->addSeparator();
    options_->addActionsTo(menu, window_);
    fillToolBar();
    connectToolSwitching();
}

void ToolBox::fillToolBar() {
    for (QAction* action : bar_->actions())
        if (action->isSeparator())
            delete action;
    bar_->clear();
    for (const QStringList& group : listWorkspaceTools(workspace_.view().kind)) {
        if (!bar_->actions().isEmpty())
            bar_->addSeparator();
        for (const QString& id : group) {
            QAction* action = actions_.at(id + "Tool");
            bar_->addAction(action);
            named(bar_->widgetForAction(action), id + "ToolButton", action->iconText());
        }
    }
    bar_->setVisible(!bar_->actions().isEmpty());
}

void ToolBox::connectToolSwitching() {
    QAction* select = actions_.at("selectTool");
    QAction* hitboxes = actions_.at("hitboxTool");
    QAction* wand = actions_.at("obstacleTool");
    select->trigger();
    connect(&workspace_.document, &Document::replaced, select, &QAction::trigger);
    connect(&canvas_, &Canvas::escaped, select, &QAction::trigger);
    connect(&workspace_, &Workspace::viewChanged, this,
            [this, select, hitboxes, wand](const ViewOptions& before) {
                if (before.kind != workspace_.view().kind)
                    fillToolBar();
                const QString study = workspace_.view().study;
                if (before.study == study)
                    return;
                if (study == hitboxEditor) {
                    if (!hitboxes->isChecked())
                        hitboxes->trigger();
                } else if (study == obstacleEditor) {
                    if (!wand->isChecked())
                        wand->trigger();
                } else if (hitboxes->isChecked() || wand->isChecked() ||
                           (!study.isEmpty() && study != before.studyUnderEditor)) {
                    // A study takes clicks through the Select tool.
                    select->trigger();
                }
            });
}

} // namespace hitscope::gui
