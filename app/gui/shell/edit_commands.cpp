#include "edit_commands.h"

#include "canvas/canvas.h"
#include "dialogs/groups_dialog.h"
#include "document/clipboard.h"
#include "document/placing.h"
#include "document/shape_edits.h"
#include "tools/point_tools.h"

#include <hitscope/analysis/sentences.h>
#include <hitscope/scene/edits.h>

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace hitscope::gui {

EditCommands::EditCommands(QWidget* window, Workspace& workspace, Canvas& canvas)
    : window_(window), workspace_(workspace), document_(workspace.document),
      selection_(workspace.selection), canvas_(canvas) {
    connect(&pasting_, &JobLane::failed, &workspace, &Workspace::problemFound);
    connect(&document_, &Document::replaced, &pasting_, &JobLane::cancel);
    connect(&selection_, &Selection::changed, this, &EditCommands::enableActions);
    connect(&document_, &Document::changed, this, &EditCommands::enableActions);
    connect(&workspace.analysis, &Analysis::answered, this, &EditCommands::enableActions);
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
        action->setEnabled(met[static_cast<std::size_t>(needs)]);
}

void EditCommands::fillEditMenu(QMenu* menu) {
    History& history = document_.history();
    QAction* undo = makeAction(window_, {"undo", "&Undo", "undo", {{"Ctrl+Z"}}},
                               [&history] { history.undo(); });
    QAction* redo = makeAction(window_, {"redo", "&Redo", "redo", {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}},
                               [&history] { history.redo(); });
    const auto showHistory = [&history, undo, redo] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(("&Undo " + history.undoText()).trimmed());
        redo->setText(("&Redo " + history.redoText()).trimmed());
    };
    showHistory();
    connect(&history, &History::changed, this, showHistory);
    menu->addActions({undo, redo});
    menu->addSeparator();
    add(menu, {"cut", "Cu&t", {}, {{"Ctrl+X"}}}, Needs::Objects, [this] { cut(); });
    add(menu, {"copy", "&Copy", {}, {{"Ctrl+C"}}}, Needs::Objects, [this] { copy(); });
    add(menu, {"paste", "&Paste", {}, {{"Ctrl+V"}}, "Objects, an image or files"}, Needs::Nothing,
        [this] { pasteClipboard(); });
    add(menu, {"duplicate", "D&uplicate", {}, {{"Ctrl+D"}}}, Needs::Objects,
        [this] { duplicate(); });
    add(menu, {"delete", "&Delete", {}, {{"Del"}, {"Backspace"}}}, Needs::Objects,
        [this] { remove(); });
    add(menu, {"rename", "Re&name", {}, {{"F2"}}}, Needs::OneObject,
        [this] { emit renameRequested(); });
    menu->addSeparator();
    add(menu, {"selectAll", "Select &All", {}, {{"Ctrl+A"}}}, Needs::Nothing,
        [this] { selectAll(); });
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
            toggleLine(workspace_, QString(document_.shown().idOf(ends[0])),
                       QString(document_.shown().idOf(ends[1])));
        });
    add(menu,
        {"pin",
         "Pin This &Verdict",
         "pin",
         {{"Ctrl+P"}},
         "Pins the game's answer where it tests boxes or hitboxes, and otherwise the exact one"},
        Needs::Subject, [this] { togglePin(); });
    add(menu,
        {"pinExact",
         "Pin the E&xact Answer",
         {},
         {},
         "hitscope-cli check then fails when the exact answer changes"},
        Needs::Subject, [this] { togglePin(Pin::Exact); });
    add(menu,
        {"pinGame",
         "Pin That the &Game Is Right",
         {},
         {{"Ctrl+Alt+P"}},
         "hitscope-cli check then fails while the game does not give today's exact answer"},
        Needs::Subject, [this] { togglePin(Pin::GameIsRight); });
}

void EditCommands::fillSpriteMenu(QMenu* menu) {
    add(menu, {"toggleBlocksSight", "Toggle Blocks &Sight", "wall", {{"Ctrl+B"}}}, Needs::Sprites,
        [this] {
            toggleFlag("Set Blocks Sight", [](Sprite& sprite) { return &sprite.blocksSight; });
        });
    add(menu, {"toggleCollides", "Toggle &Collides", {}, {{"Ctrl+Shift+B"}}}, Needs::Sprites,
        [this] { toggleFlag("Set Collides", [](Sprite& sprite) { return &sprite.collides; }); });
    add(menu, {"toggleLocked", "Loc&k or Unlock", "lock", {{"Ctrl+Shift+K"}}}, Needs::Sprites,
        [this] {
            toggleFlag("Lock or Unlock", [](Sprite& sprite) { return &sprite.display.locked; });
        });
    add(menu, {"toggleHidden", "&Hide or Show", "eye", {{"Ctrl+H"}}}, Needs::Sprites, [this] {
        toggleFlag("Hide or Show", [](Sprite& sprite) { return &sprite.display.hidden; });
    });
    add(menu,
        {"toggleDoor",
         "Open or Close &Door",
         {},
         {{"D"}},
         "A sprite that is no door yet becomes one"},
        Needs::Sprites, [this] {
            workspace_.editSprites("Open or Close Door", [](Sprite& sprite) {
                sprite.map.door = sprite.map.door == Door::Open ? Door::Closed : Door::Open;
            });
        });
    menu->addSeparator();
    add(menu, {"flipHorizontally", "&Flip Left to Right", "flip-horizontal", {{"X"}}},
        Needs::Sprites, [this] {
            transform("Flip",
                      [](const Pose& pose, Vec2 middle) { return flipped(pose, true, middle); });
        });
    add(menu, {"flipVertically", "Flip &Top to Bottom", "flip-vertical", {{"Y"}}}, Needs::Sprites,
        [this] {
            transform("Flip",
                      [](const Pose& pose, Vec2 middle) { return flipped(pose, false, middle); });
        });
    for (const int degrees : {90, -90})
        add(menu,
            {degrees > 0 ? "turnRight" : "turnLeft",
             degrees > 0 ? "Turn &Right" : "Turn &Left",
             {},
             {{degrees > 0 ? "Z" : "Shift+Z"}}},
            Needs::Sprites, [this, degrees] {
                transform("Turn", [&](const Pose& pose, Vec2 middle) {
                    return turned(pose, degrees, toVec(pixelAt(middle)));
                });
            });
    add(menu, {"centreOrigin", "Centre the Ori&gin", "origin"}, Needs::Sprites, [this] {
        workspace_.editSprites("Set Origin", [](Sprite& sprite) {
            if (const PicturePtr& picture = sprite.loaded.picture)
                sprite.pose = withOrigin(sprite.pose,
                                         {picture->box().width / 2.0, picture->box().height / 2.0});
        });
    });
    QMenu* order = menu->addMenu("&Order");
    const std::array<ActionSpec, 4> moves{{{"toFront", "Bring to &Front", {}, {{"Ctrl+Shift+Up"}}},
                                           {"forward", "Bring F&orward", {}, {{"Ctrl+]"}}},
                                           {"backward", "Send B&ackward", {}, {{"Ctrl+["}}},
                                           {"toBack", "Send to &Back", {}, {{"Ctrl+Shift+Down"}}}}};
    for (std::size_t index = 0; index < moves.size(); ++index)
        add(order, moves[index], Needs::Sprites, [this, index] {
            document_.edit("Change Order", [&](Scene& scene) {
                restack(scene, selection_.idSet(), static_cast<Restack>(index));
            });
        });
    add(menu, {"collisionGroups", "Collision Grou&ps…", {}, {{"Ctrl+G"}}}, Needs::Nothing,
        [this] { editCollisionGroups(window_, document_); });
}

void EditCommands::cut() {
    copy();
    const Scene links{.lines = document_.scene().lines,
                      .expectations = document_.scene().expectations};
    if (document_.edit("Cut", [&](Scene& scene) { removeObjects(scene, selection_.idSet()); }))
        cut_ = {QGuiApplication::clipboard()->mimeData(), selection_.idSet(), links};
}

void EditCommands::copy() {
    cut_ = {};
    QGuiApplication::clipboard()->setMimeData(
        mimeOf(extract(document_.shown().scene(), selection_.idSet())));
}

void EditCommands::paste(const QString& label, const QMimeData& data, Vec2 at) {
    if (pasting_.hasWaiting())
        return emit workspace_.noticed("Still pasting. Try again in a moment.");
    pasting_.submit(
        [read = readerOf(data), library = document_.library()](const Progress& progress) {
            return read(*library, progress);
        },
        [this, label, at, cut = &data == cut_.data ? cut_ : Cut()](const Scene& part) {
            place(workspace_, label, part, at, [&](Scene& scene, const QStringList& added) {
                restoreLinks(scene, cut.links, QSet(added.begin(), added.end()) & cut.ids);
            });
        });
}

void EditCommands::pasteClipboard() {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data != nullptr && !filesOf(*data).isEmpty())
        emit workspace_.openRequested(filesOf(*data));
    else if (data != nullptr && holdsObjects(*data))
        paste("Paste", *data, canvas_.pointerOrMiddle());
    else
        emit workspace_.noticed("The clipboard holds no objects, image or files.");
}

void EditCommands::duplicate() {
    if (chosenShape(workspace_) != nullptr)
        return duplicateChosenShape(workspace_);
    QStringList added;
    if (document_.edit("Duplicate", [&](Scene& scene) {
            added = insert(scene, extract(scene, selection_.idSet()), {8, 8});
        }))
        selection_.select(added);
}

void EditCommands::remove() {
    if (isEditingShapes(workspace_))
        return removeChosenShape(workspace_);
    if (selection_.isLine())
        document_.edit("Remove Sight Line", [&](Scene& scene) {
            removeLine(scene, selection_.ids()[0], selection_.ids()[1]);
        });
    else
        document_.edit("Delete", [&](Scene& scene) { removeObjects(scene, selection_.idSet()); });
    if (selection_.isLine())
        selection_.select({});
}

void EditCommands::selectAll() {
    QStringList ids;
    for (const Sprite& sprite : document_.shown().scene().sprites)
        if (!sprite.display.locked)
            ids << sprite.id;
    for (const Piece& piece : document_.shown().scene().pieces)
        ids << piece.id;
    selection_.select(ids);
}

void EditCommands::toggleFlag(const QString& label, bool* (*flag)(Sprite&)) {
    const auto isSet = [&](int index) {
        Sprite sprite = document_.shown().scene().sprites[index];
        return *flag(sprite);
    };
    const bool on = !std::ranges::all_of(selection_.spritesIn(document_.shown()), isSet);
    workspace_.editSprites(label, [&](Sprite& sprite) { *flag(sprite) = on; });
}

void EditCommands::transform(const QString& label,
                             const std::function<Pose(const Pose&, Vec2)>& change) {
    Box all;
    for (const int index : selection_.spritesIn(document_.prepared()))
        if (!document_.scene().sprites[index].display.locked)
            all = enclosing(all, document_.prepared().rasters()[index].box());
    workspace_.editSprites(label, [&](Sprite& sprite) {
        if (!sprite.display.locked)
            sprite.pose = change(sprite.pose, {all.x + all.width / 2.0, all.y + all.height / 2.0});
    });
}

void EditCommands::togglePin(Pin kind) {
    const Answers& answers = workspace_.analysis.answers();
    // A preview is not what is saved, so it is not what is pinned.
    document_.setLens(Document::Lens::Preview, nullptr);
    const PreparedScene& shown = document_.shown();
    const QStringList subject = answers.subject();
    const auto one = shown.find(subject.value(0));
    const auto other = shown.find(subject.value(1));
    if (!one || !other || (answers.pair && !(one->isSprite && other->isSprite)))
        return;
    // The answer is worked out here, so that a pin never records one that was out of date.
    Expectation pin{answers.question(), subject[0], subject[1]};
    pin.byGame = kind == Pin::GameIsRight;
    if (!answers.pair) {
        pin.answer = !lineOf(shown, *one, *other).result.exact();
    } else if (kind == Pin::Shown && shown.settings().test != PairTest::Sampled) {
        const SharedList<Sprite>& sprites = shown.scene().sprites;
        pin.byGame = true;
        pin.answer = shown.scene().testsPair(sprites[one->index], sprites[other->index]) &&
                     pairOf(shown, one->index, other->index).result.game();
    } else {
        pin.answer = touches(shown.rasters()[one->index], shown.rasters()[other->index]);
    }
    const QString doubt = answers.doubt();
    const auto isSameKind = [&](const Expectation& old) {
        return kind == Pin::Shown ||
               (old.byGame == pin.byGame && (!pin.byGame || old.answer == pin.answer));
    };
    if (doubt.isEmpty() &&
        (document_.hasLens(Document::Lens::Trace) || document_.hasLens(Document::Lens::Sweep))) {
        Scene tick = shown.scene();
        tick.expectations = {pin};
        emit tickPinned(tick);
    } else if (const int old = findExpectation(document_.scene(), pin.question, pin.a, pin.b);
               old >= 0 && isSameKind(document_.scene().expectations[old])) {
        const Expectation unpinned = document_.scene().expectations[old];
        document_.edit("Unpin Verdict", [&](Scene& scene) {
            scene.expectations.removeIf([&](const Expectation& each) { return each == unpinned; });
        });
    } else if (!doubt.isEmpty()) {
        emit workspace_.noticed("There is no verdict to pin: " + doubt + '.');
    } else if (document_.edit("Pin Verdict", [&](Scene& scene) {
                   if (old >= 0)
                       scene.expectations.edit(old) = pin;
                   else
                       scene.expectations.push_back(pin);
               })) {
        const QString expected = sentence(pin, {.holds = true});
        emit workspace_.noticed(
            pin.byGame ? "Pinned the game's answer: " + expected
                       : "Pinned the exact answer: " + expected +
                             " To hold the game's test to it instead, press Ctrl+Alt+P.");
    }
}

} // namespace hitscope::gui
