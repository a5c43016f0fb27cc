#include "tool_box.h"

#include "canvas/canvas.h"
#include "document/scene_properties.h"
#include "document/shape_edits.h"
#include "tools/brush_tool.h"
#include "tools/hitbox_tool.h"
#include "tools/point_tools.h"
#include "tools/select_tool.h"
#include "tools/shape_tool.h"
#include "tools/wall_tools.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/maps/modules.h>

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QToolBar>

namespace hitscope::gui {

ToolBox::ToolBox(QWidget* window, Workspace& workspace, Canvas& canvas)
    : window_(window), workspace_(workspace), canvas_(canvas), group_(new QActionGroup(this)) {}

QAction* ToolBox::addTool(QMenu* menu, QToolBar* bar, ToolContext context, const ActionSpec& spec,
                          std::unique_ptr<Tool> tool) {
    QAction* action = makeAction(window_, spec, [this, activeTool = tool.get(), hint = spec.hint] {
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
        updateToolVisibility();
        emit hintChanged(hint);
    });
    const bool hasWidth = spec.id == "wallTool" || dynamic_cast<BrushTool*>(tool.get()) != nullptr;
    tools_.push_back(std::move(tool));
    action->setCheckable(true);
    group_->addAction(action);
    menu->addAction(action);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize(bar->iconSize());
    button->setFocusPolicy(Qt::NoFocus);
    entries_.push_back({action,
                        bar->addWidget(named(button, spec.id + "Button", action->iconText())),
                        context, hasWidth});
    return action;
}

void ToolBox::addObstacleTools(QMenu* menu, QToolBar* bar) {
    const auto add = [&](const ActionSpec& spec, std::unique_ptr<Tool> tool) {
        addTool(menu, bar, ToolContext::OnSight, spec, std::move(tool));
    };
    using BrushMode = BrushTool::Mode;
    add({"wallTool",
         "&Wall",
         "wall",
         {{"W"}},
         "Drag a wall, or click from corner to corner and double-click the last. Shift keeps it "
         "straight; Ctrl stops snapping."},
        std::make_unique<WallTool>(workspace_));
    add({"doorTool",
         "D&oor",
         "door-closed",
         {{"Shift+D"}},
         "Click a wall to put a door in it, or drag across a doorway."},
        std::make_unique<DoorTool>(workspace_));
    add({"rectangleTool",
         "&Rectangle",
         "rectangle",
         {{"R"}},
         "Drag to draw an obstacle. Shift makes it a square."},
        std::make_unique<ShapeTool>(workspace_, ShapeKind::Rectangle));
    add({"ellipseTool",
         "Ellip&se",
         "ellipse",
         {{"C"}},
         "Drag to draw an obstacle. Shift makes it a circle."},
        std::make_unique<ShapeTool>(workspace_, ShapeKind::Ellipse));
    add({"brushTool",
         "&Brush",
         "brush",
         {{"B"}},
         "Paint an obstacle, or add to the selected drawing."},
        std::make_unique<BrushTool>(workspace_, BrushMode::Obstacle));
    add({"eraserTool",
         "&Eraser",
         "eraser",
         {{"E"}},
         "Rub out unlocked obstacles. Of an image file, only the mask changes."},
        std::make_unique<BrushTool>(workspace_, BrushMode::Eraser));
}

void ToolBox::fill(QMenu* menu, QToolBar* bar) {
    ToolContext context = ToolContext::Always;
    const auto add = [&](const ActionSpec& spec, std::unique_ptr<Tool> tool) {
        return addTool(menu, bar, context, spec, std::move(tool));
    };
    const auto startGroup = [&](ToolContext next) {
        menu->addSeparator();
        context = next;
    };
    using BrushMode = BrushTool::Mode;
    add({"selectTool",
         "&Select",
         "select",
         {{"V"}},
         "Drag to move; Shift adds. The wheel zooms, and the right or middle button pans."},
        std::make_unique<SelectTool>(workspace_));
    add({"pickTool",
         "P&ick Pixel",
         "pick",
         {{"I"}},
         "Click a pixel to see why it is or is not solid. The arrow keys move the loupe."},
        std::make_unique<PickTool>(workspace_));
    QAction* hitboxes = add({"hitboxTool",
                             "&Hitboxes",
                             "hitbox",
                             {{"H"}},
                             "Draw, edit and fit the selected sprite's shapes. Drag a dot on a "
                             "polygon's edge to add a vertex."},
                            std::make_unique<HitboxTool>(workspace_));
    startGroup(ToolContext::OnSight);
    add({"pieceTool",
         "Sight &Piece",
         "piece",
         {{"P"}},
         "Click to place a piece that sees and is seen."},
        std::make_unique<PieceTool>(workspace_));
    add({"lineTool",
         "Sight &Line",
         "line",
         {{"L"}},
         "Drag from one piece or sprite to another to add a sight line, or to remove it."},
        std::make_unique<LineTool>(workspace_));
    menu->addSeparator();
    addObstacleTools(menu, bar);
    startGroup(ToolContext::OnMap);
    QAction* wand = add({"obstacleTool",
                         "Obstacles from Pic&tures",
                         "wand",
                         {{"U"}},
                         "Choose what is solid in the panel, or click the colours of the walls."},
                        std::make_unique<WandTool>(workspace_));
    add({"rulerTool",
         "R&uler",
         "ruler",
         {{"T"}},
         "Drag to measure. It snaps to walls and the grid; Ctrl stops that."},
        std::make_unique<RulerTool>(workspace_));
    startGroup(ToolContext::OnSprite);
    add({"originTool",
         "Set &Origin",
         "origin",
         {{"O"}},
         "Click where the selected sprite's origin should be."},
        std::make_unique<OriginTool>(workspace_));
    add({"maskTool",
         "Paint &Mask",
         "mask-add",
         {{"M"}},
         "Make a sprite's pixels solid. Its art stays as it is."},
        std::make_unique<BrushTool>(workspace_, BrushMode::MaskSolid));
    add({"unmaskTool",
         "Clear Mas&k",
         "mask-remove",
         {{"Shift+M"}},
         "Make a sprite's pixels clear. Its art stays as it is."},
        std::make_unique<BrushTool>(workspace_, BrushMode::MaskClear));
    add({"colourKeyTool",
         "Colour Ke&y",
         "colour-key",
         {{"K"}},
         "Click the colour that should be transparent in a sprite."},
        std::make_unique<ColourKeyTool>(workspace_));
    menu->addSeparator();
    bar->addSeparator();
    addOptions(menu, bar);
    connectToolSwitching(hitboxes, wand);
}

void ToolBox::connectToolSwitching(QAction* hitboxes, QAction* wand) {
    QAction* select = group_->actions().front();
    select->trigger();
    connect(&workspace_.document, &Document::replaced, select, &QAction::trigger);
    connect(&workspace_, &Workspace::viewChanged, this,
            [this, select, hitboxes, wand](const ViewOptions& before) {
                const QString study = workspace_.view().study;
                if (before.study == study)
                    return;
                if (study == hitboxEditor) {
                    if (!hitboxes->isChecked())
                        hitboxes->trigger();
                } else if (study == obstacleEditor) {
                    if (!wand->isChecked())
                        wand->trigger();
                } else if (hitboxes->isChecked() || wand->isChecked()) {
                    select->trigger();
                }
            });
    connect(&canvas_, &Canvas::escaped, select, &QAction::trigger);
    connect(&workspace_.selection, &Selection::changed, this, &ToolBox::updateToolVisibility);
    connect(&workspace_.document, &Document::edited, this, &ToolBox::updateToolVisibility);
    connect(&workspace_, &Workspace::viewChanged, this, &ToolBox::updateToolVisibility);
}

void ToolBox::updateToolVisibility() {
    const PreparedScene& shown = workspace_.document.shown();
    const std::vector<ObjectRef> objects = workspace_.selection.objectsIn(shown);
    const Scene& scene = shown.scene();
    const bool onMap = hasBoard(scene);
    // On a map the tool bar has no room for the tools of a sprite's art, and little use.
    const bool onSprite = std::ranges::any_of(objects, [&](ObjectRef object) {
        return object.isSprite && !(onMap && (scene.sprites[object.index].map.isModule ||
                                              scene.sprites[object.index].blocksSight));
    });
    const bool onSight = objects.empty() || workspace_.selection.isLine() ||
                         std::ranges::any_of(objects, [&](ObjectRef object) {
                             return !object.isSprite || scene.sprites[object.index].blocksSight ||
                                    scene.sprites[object.index].map.isModule;
                         });
    const auto applies = [&](ToolContext context) {
        if (context == ToolContext::OnSprite)
            return onSprite;
        if (context == ToolContext::OnSight)
            return onSight;
        if (context == ToolContext::OnMap)
            return onSight && onMap;
        return true;
    };
    for (const Entry& entry : entries_) {
        entry.barAction->setVisible(entry.action->isChecked() || applies(entry.context));
        if (entry.action->isChecked())
            width_->setVisible(entry.hasWidth);
    }
    grid_->setVisible(workspace_.view().snap == Snap::Grid);
}

void ToolBox::addOptions(QMenu* menu, QToolBar* bar) {
    auto* width = new NumberField("strokeWidth", "Width of walls and brushes", {1, 256});
    auto* snap = named(new QComboBox, "snap", "Snapping");
    snap->addItems({"Move by whole pixels", "Snap to pixels", "Snap to grid", "Move freely"});
    auto* grid = new NumberField("gridSize", "Grid size", {2, 1024, 2});
    const auto addToBar = [bar](std::initializer_list<QWidget*> widgets) {
        auto* group = new QWidget;
        group->setLayout(row(widgets));
        group->layout()->setContentsMargins(4, 0, 2, 0);
        group->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        return bar->addWidget(group);
    };
    addToBar({snap});
    grid_ = addToBar({plainLabel("Grid"), grid});
    width_ = addToBar({plainLabel("Width"), width});

    const auto show = [this, width, snap, grid] {
        const ViewOptions& view = workspace_.view();
        width->setValue(view.strokeWidth);
        snap->setCurrentIndex(static_cast<int>(view.snap));
        grid->setValue(workspace_.document.scene().board.square.value_or(view.gridSize));
    };
    show();
    connect(&workspace_, &Workspace::viewChanged, this, show);
    connect(width, &NumberField::edited, this, [this, width] {
        workspace_.changeView([&](ViewOptions& view) { view.strokeWidth = width->wholeValue(); });
    });
    connect(&workspace_.document, &Document::edited, this, show);
    connect(grid, &NumberField::edited, this,
            [this](double size) { setGridSize(workspace_, size); });
    connect(snap, &QComboBox::activated, this, [this](int index) {
        workspace_.changeView([&](ViewOptions& view) { view.snap = static_cast<Snap>(index); });
    });
    menu->addAction(
        makeAction(window_, {"wider", "Wi&der", {}, {{"]"}}}, [width] { width->stepBy(1); }));
    menu->addAction(makeAction(window_, {"narrower", "&Narrower", {}, {{"["}}},
                               [width] { width->stepBy(-1); }));
    menu->addAction(
        makeAction(window_, {"toggleGrid", "Toggle Snap to &Grid", {}, {{"G"}}}, [this] {
            workspace_.changeView([](ViewOptions& view) {
                view.snap = view.snap == Snap::Grid ? Snap::Steps : Snap::Grid;
            });
        }));
}

} // namespace hitscope::gui
