#include "gaps_panel.h"

#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/maps/leak_fixes.h>
#include <hitscope/scene/edits.h>
#include <hitscope/studies/gaps/leak_findings.h>
#include <hitscope/studies/gaps/leak_overlays.h>

#include <QCheckBox>
#include <QLineEdit>
#include <QTreeView>

namespace hitscope::gui {
namespace {

constexpr const char* mapChangedNotice =
    "The map changed during the fix, so nothing was added. Click Fix All again.";

} // namespace

GapsPanel::GapsPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study), thin_(named(new QCheckBox("Thin walls"), "thinWalls",
                                                "Highlight walls that the step can skip")),
      fix_(textButton("seal", "Seal", [this] { fixLeak(); })),
      door_(textButton("addDoor", "Add Door", [this] { addDoorToDoorway(); })),
      fixAll_(textButton("sealAll", "Fix All", [this] { fixAllLeaks(); })),
      dismiss_(textButton("dismissLeak", "Dismiss", [this] { dismiss(); })),
      testLine_(textButton("addWitness", "Add Test Line", [this] { addTestLine(); })),
      leakLabel_(named(paragraph(), "leakText", {})),
      note_(named(new QLineEdit, "leakNote", "Your note on this leak")),
      roomLabel_(named(paragraph(), "roomText", {})), leakActions_(new QWidget),
      exportRow_(new QWidget) {
    thin_->setChecked(true);
    // If a press ended the typing of a note, the new search would disable the button before its
    // release.
    for (QPushButton* button : {fix_, door_, fixAll_, dismiss_, testLine_})
        button->setFocusPolicy(Qt::TabFocus);
    fixAll_->setToolTip(
        "Joins every loose end and seals every gap that is listed. Doorways stay open.");
    door_->setToolTip("Puts a closed door in this doorway");
    dismiss_->setToolTip(
        "Marks an opening as intended. It is saved with the scene, and fails no check.");
    testLine_->setToolTip("Places two pieces that see each other through this leak");
    note_->setPlaceholderText("A note for the report");
    leakLabel_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    addControls({fixAll_, thin_});
    QVBoxLayout* actions = column({});
    actions->setSpacing(4);
    actions->addLayout(row({door_, fix_, dismiss_, testLine_}));
    actions->addWidget(leakLabel_);
    actions->addWidget(note_);
    leakActions_->setLayout(actions);
    addView(leakActions_, 0);
    exportRow_->setLayout(
        row({linkButton("sendMap", "Export Map…", [this] { emit workspace_.mapExportRequested(); }),
             nullptr}));
    addFooter(roomLabel_);
    addFooter(exportRow_);

    connect(thin_, &QCheckBox::toggled, &workspace, &Workspace::layersChanged);
    connect(&lane_, &JobLane::busyChanged, this,
            [this](bool busy) { isFixingAll_ = isFixingAll_ && busy; });
    connect(note_, &QLineEdit::editingFinished, this, &GapsPanel::saveNote);
    connect(&workspace, &Workspace::canvasClicked, this, [this](Vec2 world, bool isFloor) {
        if (!isFloor)
            return;
        roomPoint_ = isOpen() ? std::optional(pixelAt(world)) : std::nullopt;
        roomStudy_.reset();
        showResult();
    });
}

bool GapsPanel::canReuseResult(const StudyRequest& before, const StudyRequest& now) const {
    return before.scene.scene().leakNotes == now.scene.scene().leakNotes &&
           StudyPanel::canReuseResult(before, now);
}

void GapsPanel::openChanged() {
    revealsNextLeak_ = false;
    roomPoint_.reset();
    roomStudy_.reset();
    room_.reset();
}

const Leak* GapsPanel::chosenLeak() const {
    const auto row = static_cast<std::size_t>(table_->currentIndex().row());
    return isFresh() && row < found().openingCount() ? &found().opening(row) : nullptr;
}

void GapsPanel::showResult() {
    const Leak* leak = chosenLeak();
    const bool hasResult = result() != nullptr;
    fix_->setEnabled(leak != nullptr);
    door_->setEnabled(leak != nullptr);
    dismiss_->setEnabled(leak != nullptr);
    // A loose end narrower than the wall's thickness is closed in pixels, so no sight line passes
    // through it.
    testLine_->setEnabled(
        leak != nullptr &&
        (leak->gap || leak->width() > found().lines[leak->end->line].thickness + 2));
    fixAll_->setEnabled(isFresh() && !found().leaks.empty());
    thin_->setVisible(document_.scene().settings.sight == SightTest::Stepped);
    for (QWidget* part : {leakActions_, static_cast<QWidget*>(table_)})
        part->setVisible(hasResult && found().openingCount() > 0);
    exportRow_->setVisible(hasResult);
    roomLabel_->setVisible(hasResult);
    if (!isFresh())
        return;
    workspace_.leakOptions = lastRequest()->options;
    bar()->findChild<NumberField*>("reach")->setValue(std::round(found().reach));
    if (leak != nullptr) {
        const Finding finding =
            makeOpeningFinding(result()->scene, found(), table_->currentIndex().row());
        const bool isDismissed =
            leak->note >= 0 && result()->scene.scene().leakNotes[leak->note].dismissed;
        // A doorway needs no test line, and the panel has room for only three buttons.
        door_->setVisible(leak->isDoorway);
        testLine_->setVisible(!leak->isDoorway);
        if (leak->isDoorway)
            fix_->setText("Add Wall");
        else
            fix_->setText(leak->end ? "Join" : "Seal");
        dismiss_->setText(isDismissed ? "Restore" : "Dismiss");
        leakLabel_->setText(finding.sentence);
        // Scroll to the next leak, so that the next click does not act on one that is off screen.
        if (finding.fault != nullptr && lastRequest()->scene.scene() == document_.scene() &&
            revealsNextLeak_) {
            revealsNextLeak_ = false;
            emit workspace_.revealRequested(finding.place, false);
        }
        if (!note_->isModified()) {
            notedLeak_ = *leak;
            note_->setText(finding.notes.value(0));
        }
    }
    findRoom();
}

void GapsPanel::findRoom() {
    if (!roomPoint_)
        roomLabel_->setText("Click in a room to see whether it is closed.");
    if (!roomPoint_ || roomStudy_ == details<GapsDetails>()->study)
        return;
    roomStudy_ = details<GapsDetails>()->study;
    room_.reset();
    roomLane_.submit([study = roomStudy_, at = *roomPoint_](
                         const Progress& progress) { return findRoomAt(*study, at, progress); },
                     [this, study = roomStudy_](const Room& room) {
                         if (study != roomStudy_)
                             return;
                         room_ = room;
                         roomLabel_->setText(roomSentence(*study, room));
                         emit workspace_.layersChanged();
                     });
}

void GapsPanel::saveNote() {
    if (!notedLeak_ || !note_->isModified())
        return;
    note_->setModified(false);
    editNote("Set Leak Note", Leak(*notedLeak_),
             [text = note_->text()](LeakNote& note) { note.text = text; });
}

Leak GapsPanel::beginLeakAction() {
    Leak leak = *chosenLeak();
    saveNote();
    table_->setFocus();
    return leak;
}

void GapsPanel::dismiss() {
    editNote(dismiss_->text() + " Leak", beginLeakAction(),
             [](LeakNote& note) { note.dismissed = !note.dismissed; });
    revealsNextLeak_ = true;
}

void GapsPanel::fixLeak() {
    const Leak leak = beginLeakAction();
    QStringList added;
    const auto add = [&](Scene& scene) {
        added = addLeakFixes(scene, {makeLeakFixSprite(result()->scene, found(), leak)});
    };
    if (document_.edit(fix_->text(), add))
        emit workspace_.noticed("Added " + added.front() + '.');
    revealsNextLeak_ = true;
}

void GapsPanel::addDoorToDoorway() {
    const Leak doorway = beginLeakAction();
    QString added;
    if (document_.edit("Add Door",
                       [&](Scene& scene) { added = addDoorAcross(scene, found(), doorway); }))
        emit workspace_.noticed("Added " + added + '.');
}

void GapsPanel::start(const StudyRequest& asked) {
    if (std::exchange(isFixingAll_, false)) {
        emit workspace_.noticed(mapChangedNotice);
        showMessage({});
        lane_.cancel();
    }
    StudyPanel::start(asked);
}

void GapsPanel::fixAllLeaks() {
    isFixingAll_ = true;
    lane_.submit(
        [scene = sceneToStudy(),
         options = readLeakOptions(lastRequest()->options)](const Progress& progress) {
            const Scene whole = hitscope::fixAllLeaks(scene, options, progress);
            return std::vector(std::next(whole.sprites.begin(), scene.scene().sprites.size()),
                               whole.sprites.end());
        },
        [this, before = *lastRequest()](const std::vector<Sprite>& fixes) {
            isFixingAll_ = false;
            if (!canReuseResult(before, requestFor(sceneToStudy())))
                return emit workspace_.noticed(mapChangedNotice);
            // Saved only now, because the edit starts a new search, which would have replaced this
            // job.
            saveNote();
            if (document_.edit("Fix All", [&](Scene& scene) { addLeakFixes(scene, fixes); }))
                emit workspace_.noticed("Added " + counted(std::ssize(fixes), "fix", "fixes") +
                                        '.');
        });
}

void GapsPanel::editNote(const QString& label, const Leak& leak,
                         const std::function<void(LeakNote&)>& change) {
    document_.edit(label, [&](Scene& scene) {
        change(findOrAddLeakNote(scene, leak));
        std::erase_if(scene.leakNotes,
                      [](const LeakNote& note) { return !note.dismissed && note.text.isEmpty(); });
    });
}

void GapsPanel::addTestLine() {
    const Leak leak = beginLeakAction();
    const Vec2 direction = leak.end ? leak.end->to - leak.end->at : Vec2{1, 0};
    const Vec2 aside = Vec2{direction.y, -direction.x} * (24 / direction.length());
    const SightLine line =
        leak.gap ? leak.gap->witness
                 : SightLine{pixelAt(leak.middle() + aside), pixelAt(leak.middle() - aside)};
    QStringList ends;
    const bool added = document_.edit("Add Test Line", [&](Scene& scene) {
        UniqueIdGenerator ids(scene);
        ends = QStringList{ids.take("eye"), ids.take("target")};
        addLine(scene, {ends[0], ends[1]});
        scene.pieces.push_back({ends[0], toVec(line.from)});
        scene.pieces.push_back({ends[1], toVec(line.to)});
    });
    if (added)
        workspace_.selection.selectLine(ends[0], ends[1]);
    emit workspace_.revealRequested(line.crop().grown(8), true);
}

void GapsPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    if (thin_->isChecked())
        paintThinWalls(painter, view, found().pixels);
    if (room_ && roomStudy_ == details<GapsDetails>()->study)
        paintRoom(painter, view, found(), *room_);
    StudyPanel::paintOverCanvas(painter, view);
}

} // namespace hitscope::gui
