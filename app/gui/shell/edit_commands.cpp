#include "edit_commands.h"

#include "canvas/canvas.h"
#include "dialogs/groups_dialog.h"
#include "dialogs/layer_matrix_dialog.h"
#include "document/selection_edits.h"
#include "tools/point_tools.h"

#include <QMenu>

namespace hitscope::gui {

EditCommands::EditCommands(QWidget* window, Workspace& workspace, Canvas& canvas)
    : window_(window), workspace_(workspace), document_(workspace.document),
      selection_(workspace.selection), canvas_(canvas), clipboard_(workspace, window) {
    connect(&selection_, &Selection::changed, this, &EditCommands::enableActions);
    connect(&document_, &Document::changed, this, &EditCommands::enableActions);
    connect(&workspace.analysis, &Analysis::answered, this, &EditCommands::enableActions);
    connect(&workspace, &Workspace::viewChanged, this, &EditCommands::enableActions);
}

void EditCommands::add(QMenu* menu, const ActionSpec& spec, Needs needs,
                       std::function<void()> run) {
    QAction* action = makeAction(window_, spec, std::move(run));
    menu->addAction(action);
    actions_.emplace_back(action, needs);
    enableActions();
}

void EditCommands::enableActions() {
    const std::vector<ObjectRef> objects = selection_.objectsIn(document_.shown());
    // In the order of Needs.
    const std::array<bool, 6> met{true,
                                  !objects.empty(),
                                  objects.size() == 1,
                                  objects.size() == 2,
                                  std::ranges::any_of(objects, &ObjectRef::isSprite),
                                  !workspace_.analysis.answers().subject().isEmpty()};
    for (const auto& [action, needs] : actions_)
        action->setEnabled(showsScene() && met[static_cast<std::size_t>(needs)]);
}

void EditCommands::fillEditMenu(QMenu* menu) {
    History& history = document_.history();
    QAction* undo = makeAction(window_, {"undo", "&Undo", "undo", {{"Ctrl+Z"}}},
                               [&history] { history.undo(); });
    QAction* redo = makeAction(window_, {"redo", "&Redo", "redo", {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}},
                               [&history] { history.redo(); });
    const auto showHistory = [this, &history, undo, redo] {
        undo->setEnabled(showsScene() && history.canUndo());
        redo->setEnabled(showsScene() && history.canRedo());
        undo->setText(("&Undo " + history.undoText()).trimmed());
        redo->setText(("&Redo " + history.redoText()).trimmed());
    };
    showHistory();
    connect(&history, &History::changed, this, showHistory);
    connect(&workspace_, &Workspace::viewChanged, this, showHistory);
    menu->addActions({undo, redo});
    menu->addSeparator();
    add(menu, {"cut", "Cu&t", {}, {{"Ctrl+X"}}}, Needs::Objects, [this] { clipboard_.cut(); });
    add(menu, {"copy", "&Copy", {}, {{"Ctrl+C"}}}, Needs::Objects, [this] { clipboard_.copy(); });
    add(menu, {"paste", "&Paste", {}, {{"Ctrl+V"}}, "Objects, an image or files"}, Needs::Nothing,
        [this] { clipboard_.pasteClipboard(canvas_.pointerOrMiddle()); });
    add(menu, {"duplicate", "D&uplicate", {}, {{"Ctrl+D"}}}, Needs::Objects,
        [this] { duplicateSelection(workspace_); });
    add(menu, {"delete", "&Delete", {}, {{"Del"}, {"Backspace"}}}, Needs::Objects,
        [this] { deleteSelection(workspace_); });
    add(menu, {"rename", "Re&name", {}, {{"F2"}}}, Needs::OneObject,
        [this] { emit renameRequested(); });
    menu->addSeparator();
    add(menu, {"selectAll", "Select &All", {}, {{"Ctrl+A"}}}, Needs::Nothing,
        [this] { selectAllObjects(workspace_); });
    add(menu, {"selectNone", "Select N&one", {}, {{"Ctrl+Shift+A"}}}, Needs::Objects,
        [this] { selection_.select({}); });
    add(menu, {"find", "&Find in Scene", {}, {{"Ctrl+F"}}}, Needs::Nothing,
        [this] { emit searchRequested(); });
    menu->addSeparator();
    add(menu,
        {"toggleLine",
         "Add or Remove Sight &Line",
         "line",
         {{"Ctrl+L"}},
         "Between the two selected objects"},
        Needs::TwoObjects, [this] {
            const std::vector<ObjectRef> ends = selection_.objectsIn(document_.shown());
            toggleLine(workspace_, QString(document_.shown().objectId(ends[0])),
                       QString(document_.shown().objectId(ends[1])));
        });
    add(menu,
        {"pin",
         "Pin &Verdict",
         "pin",
         {{"Ctrl+P"}},
         "Saves it as a regression test: the game's result for boxes or hitboxes, otherwise the "
         "exact result"},
        Needs::Subject, [this] { togglePin(); });
    add(menu,
        {"pinCover",
         "Pin Co&ver",
         {},
         {},
         "hitscope-cli check fails if the target's cover changes"},
        Needs::Subject, [this] { toggleCoverPin(workspace_); });
    add(menu,
        {"pinExact",
         "Pin E&xact Result",
         {},
         {},
         "hitscope-cli check fails if the exact result changes"},
        Needs::Subject, [this] { togglePin(PinKind::Exact); });
    add(menu,
        {"pinGame",
         "Pin Expected &Game Result",
         {},
         {{"Ctrl+Alt+P"}},
         "hitscope-cli check fails unless the game gives the current exact result"},
        Needs::Subject, [this] { togglePin(PinKind::GameIsRight); });
}

void EditCommands::fillSpriteMenu(QMenu* menu) {
    add(menu, {"toggleBlocksSight", "Toggle Blocks &Sight", "wall", {{"Ctrl+B"}}}, Needs::Sprites,
        [this] { toggleBlocksSight(workspace_); });
    add(menu, {"toggleCollides", "Toggle &Collides", {}, {{"Ctrl+Shift+B"}}}, Needs::Sprites,
        [this] { toggleCollides(workspace_); });
    add(menu, {"toggleLocked", "Loc&k or Unlock", "lock", {{"Ctrl+Shift+K"}}}, Needs::Sprites,
        [this] { toggleLocked(workspace_); });
    add(menu, {"toggleHidden", "&Hide or Show", "eye", {{"Ctrl+H"}}}, Needs::Sprites,
        [this] { toggleHidden(workspace_); });
    add(menu, {"toggleDoor", "Open or Close &Door", {}, {{"D"}}, "Any other object becomes a door"},
        Needs::Sprites, [this] { toggleDoors(workspace_); });
    menu->addSeparator();
    add(menu, {"flipHorizontally", "&Flip Horizontally", "flip-horizontal", {{"X"}}},
        Needs::Sprites, [this] { flipSelection(workspace_, Flip::LeftToRight); });
    add(menu, {"flipVertically", "Flip &Vertically", "flip-vertical", {{"Y"}}}, Needs::Sprites,
        [this] { flipSelection(workspace_, Flip::TopToBottom); });
    add(menu, {"turnRight", "Rotate &Right", {}, {{"Z"}}}, Needs::Sprites,
        [this] { turnSelection(workspace_, 90); });
    add(menu, {"turnLeft", "Rotate &Left", {}, {{"Shift+Z"}}}, Needs::Sprites,
        [this] { turnSelection(workspace_, -90); });
    add(menu, {"centreOrigin", "Centre Ori&gin", "origin"}, Needs::Sprites,
        [this] { centreOrigins(workspace_); });
    QMenu* order = menu->addMenu("&Order");
    const auto addRestack = [&](const ActionSpec& spec, Restack where) {
        add(order, spec, Needs::Sprites, [this, where] { restackSelection(workspace_, where); });
    };
    addRestack({"toFront", "Bring to &Front", {}, {{"Ctrl+Shift+Up"}}}, Restack::Front);
    addRestack({"forward", "Bring F&orward", {}, {{"Ctrl+]"}}}, Restack::Forward);
    addRestack({"backward", "Send B&ackward", {}, {{"Ctrl+["}}}, Restack::Backward);
    addRestack({"toBack", "Send to &Back", {}, {{"Ctrl+Shift+Down"}}}, Restack::Back);
    add(menu, {"collisionGroups", "Collision Grou&ps…", {}, {{"Ctrl+G"}}}, Needs::Nothing,
        [this] { editCollisionGroups(window_, document_); });
    add(menu, {"collisionLayers", "Collision L&ayers…", {}, {}, "Who detects or blocks whom"},
        Needs::Nothing, [this] { editLayerMatrix(window_, document_); });
}

void EditCommands::togglePin(PinKind kind) {
    if (const std::optional<Scene> tick = toggleVerdictPin(workspace_, kind))
        emit tickPinned(*tick);
}

} // namespace hitscope::gui
