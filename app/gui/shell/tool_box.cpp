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

QAction* ToolBox::addTool(QMenu* menu, QToolBar* bar, Bears bears, const ActionSpec& spec,
                          std::unique_ptr<Tool> tool) {
    QAction* action = makeAction(window_, spec, [this, inHand = tool.get(), hint = spec.hint] {
        canvas_.setTool(inHand);
        // An editor is open for as long as its tool is in hand.
        if (dynamic_cast<HitboxTool*>(inHand) != nullptr)
            emit workspace_.panelRequested(hitboxEditor);
        else if (dynamic_cast<WandTool*>(inHand) != nullptr)
            emit workspace_.panelRequested(obstacleEditor);
        else if (isEditingShapes(workspace_) || workspace_.view().study == obstacleEditor)
            workspace_.openStudy({});
        if (inHand != tools_.front().get())
            emit canvasWanted();
        canvas_.setFocus();
        showWhatBears();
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
                        bears, hasWidth});
    return action;
}

void ToolBox::fill(QMenu* menu, QToolBar* bar) {
    Bears bears = Bears::Always;
    const auto add = [&](const ActionSpec& spec, std::unique_ptr<Tool> tool) {
        return addTool(menu, bar, bears, spec, std::move(tool));
    };
    const auto separate = [&](Bears next) {
        menu->addSeparator();
        bears = next;
    };
    Workspace& shared = workspace_;
    using Ink = BrushTool::Ink;
    add({"selectTool",
         "&Select",
         "select",
         {{"V"}},
         "Drag to move; Shift adds. The wheel zooms, and the right or middle button pans."},
        std::make_unique<SelectTool>(shared));
    add({"pickTool",
         "P&ick Pixel",
         "pick",
         {{"I"}},
         "Click a pixel to see why it is or is not solid. The arrow keys move the loupe."},
        std::make_unique<PickTool>(shared));
    QAction* hitboxes = add({"hitboxTool",
                             "&Hitboxes",
                             "hitbox",
                             {{"H"}},
                             "Draw, edit and fit the selected sprite's shapes. Drag a dot on a "
                             "polygon's edge to add a vertex."},
                            std::make_unique<HitboxTool>(shared));
    separate(Bears::OnSight);
    add({"pieceTool",
         "Sight &Piece",
         "piece",
         {{"P"}},
         "Click to place a piece that sees and is seen."},
        std::make_unique<PieceTool>(shared));
    add({"lineTool",
         "Sight &Line",
         "line",
         {{"L"}},
         "Drag from one piece or sprite to another to add a sight line, or to remove it."},
        std::make_unique<LineTool>(shared));
    separate(Bears::OnSight);
    add({"wallTool",
         "&Wall",
         "wall",
         {{"W"}},
         "Drag a wall, or click from corner to corner and double-click the last. Shift keeps it "
         "straight; Ctrl stops "
         "snapping."},
        std::make_unique<WallTool>(shared));
    add({"doorTool",
         "D&oor",
         "door-closed",
         {{"Shift+D"}},
         "Click a wall to put a door in it, or drag across a doorway."},
        std::make_unique<DoorTool>(shared));
    add({"rectangleTool",
         "&Rectangle",
         "rectangle",
         {{"R"}},
         "Drag to draw an obstacle. Shift makes it a square."},
        std::make_unique<ShapeTool>(shared, ShapeKind::Rectangle));
    add({"ellipseTool",
         "Ellip&se",
         "ellipse",
         {{"C"}},
         "Drag to draw an obstacle. Shift makes it a circle."},
        std::make_unique<ShapeTool>(shared, ShapeKind::Ellipse));
    add({"brushTool",
         "&Brush",
         "brush",
         {{"B"}},
         "Paint an obstacle, or add to the selected drawing."},
        std::make_unique<BrushTool>(shared, Ink::Obstacle));
    add({"eraserTool",
         "&Eraser",
         "eraser",
         {{"E"}},
         "Rub out unlocked obstacles. Of an image file, only the mask changes."},
        std::make_unique<BrushTool>(shared, Ink::Eraser));
    separate(Bears::OnMap);
    QAction* wand = add({"obstacleTool",
                         "Obstacles from Pic&tures",
                         "wand",
                         {{"U"}},
                         "Choose what is solid in the panel, or click the colours of the walls."},
                        std::make_unique<WandTool>(shared));
    add({"rulerTool",
         "R&uler",
         "ruler",
         {{"T"}},
         "Drag to measure. It snaps to walls and the grid; Ctrl stops that."},
        std::make_unique<RulerTool>(shared));
    separate(Bears::OnSprite);
    add({"originTool",
         "Set &Origin",
         "origin",
         {{"O"}},
         "Click where the selected sprite's origin should be."},
        std::make_unique<OriginTool>(shared));
    add({"maskTool",
         "Paint &Mask",
         "mask-add",
         {{"M"}},
         "Make a sprite's pixels solid. Its art stays as it is."},
        std::make_unique<BrushTool>(shared, Ink::MaskSolid));
    add({"unmaskTool",
         "Clear Mas&k",
         "mask-remove",
         {{"Shift+M"}},
         "Make a sprite's pixels clear. Its art stays as it is."},
        std::make_unique<BrushTool>(shared, Ink::MaskClear));
    add({"colourKeyTool",
         "Colour Ke&y",
         "colour-key",
         {{"K"}},
         "Click the colour that should be transparent in a sprite."},
        std::make_unique<ColourKeyTool>(shared));
    menu->addSeparator();
    bar->addSeparator();
    addOptions(menu, bar);

    QAction* select = group_->actions().front();
    select->trigger();
    connect(&workspace_.document, &Document::replaced, select, &QAction::trigger);
    connect(&workspace_, &Workspace::viewChanged, this,
            [this, select, hitboxes, wand](const ViewOptions& before) {
                const QString study = workspace_.view().study;
                QAction* wanted = study == hitboxEditor     ? hitboxes
                                  : study == obstacleEditor ? wand
                                                            : nullptr;
                if (before.study != study &&
                    (wanted != nullptr ? !wanted->isChecked()
                                       : hitboxes->isChecked() || wand->isChecked()))
                    (wanted != nullptr ? wanted : select)->trigger();
            });
    connect(&canvas_, &Canvas::escaped, select, &QAction::trigger);
    connect(&workspace_.selection, &Selection::changed, this, &ToolBox::showWhatBears);
    connect(&workspace_.document, &Document::edited, this, &ToolBox::showWhatBears);
    connect(&workspace_, &Workspace::viewChanged, this, &ToolBox::showWhatBears);
}

void ToolBox::showWhatBears() {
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
    for (const Entry& entry : entries_) {
        entry.place->setVisible(entry.action->isChecked() || entry.bears == Bears::Always ||
                                (entry.bears == Bears::OnSprite
                                     ? onSprite
                                     : onSight && (onMap || entry.bears == Bears::OnSight)));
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
    const auto place = [bar](std::initializer_list<QWidget*> widgets) {
        auto* group = new QWidget;
        group->setLayout(row(widgets));
        group->layout()->setContentsMargins(4, 0, 2, 0);
        group->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        return bar->addWidget(group);
    };
    place({snap});
    grid_ = place({plainLabel("Grid"), grid});
    width_ = place({plainLabel("Width"), width});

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
