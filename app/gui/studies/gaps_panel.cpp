#include "gaps_panel.h"

#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/maps/mending.h>
#include <hitscope/scene/edits.h>
#include <hitscope/studies/gaps/leak_findings.h>
#include <hitscope/studies/gaps/leak_overlays.h>

#include <QCheckBox>
#include <QLineEdit>
#include <QTreeView>

namespace hitscope::gui {
namespace {

constexpr const char* notMended =
    "The map changed while it was mended, so nothing was added. Use Mend All again.";

} // namespace

GapsPanel::GapsPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study), thin_(named(new QCheckBox("Thin walls"), "thinWalls",
                                                "Mark the walls that the step can jump")),
      mend_(textButton("seal", "Seal", [this] { mend(); })),
      door_(textButton("addDoor", "Add Door", [this] { putDoor(); })),
      mendAll_(textButton("sealAll", "Mend All", [this] { mendAll(); })),
      dismiss_(textButton("dismissLeak", "Dismiss", [this] { dismiss(); })),
      witness_(textButton("addWitness", "Add Witness", [this] { addWitness(); })),
      about_(named(paragraph(), "leakText", {})),
      note_(named(new QLineEdit, "leakNote", "Your note on this leak")),
      roomWords_(named(paragraph(), "roomText", {})), chosen_(new QWidget), send_(new QWidget) {
    thin_->setChecked(true);
    // If a press ended the typing of a note, the new search would disable the button before its
    // release.
    for (QPushButton* button : {mend_, door_, mendAll_, dismiss_, witness_})
        button->setFocusPolicy(Qt::TabFocus);
    mendAll_->setToolTip(
        "Joins every loose end and seals every gap that is listed. Doorways stay open.");
    door_->setToolTip("Puts a closed door in this doorway");
    dismiss_->setToolTip(
        "For an opening that is meant. It is saved with the scene, and no check fails on it.");
    witness_->setToolTip("Places two pieces that see each other through this leak");
    note_->setPlaceholderText("A note for the report");
    about_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    addControls({mendAll_, thin_});
    QVBoxLayout* actions = column({about_, note_});
    actions->setSpacing(4);
    actions->insertLayout(0, row({door_, mend_, dismiss_, witness_}));
    chosen_->setLayout(actions);
    addView(chosen_, 0);
    send_->setLayout(row({linkButton("sendMap", "Send the map back…",
                                     [this] { emit workspace_.mapExportRequested(); }),
                          nullptr}));
    addFoot(roomWords_);
    addFoot(send_);

    connect(thin_, &QCheckBox::toggled, &workspace, &Workspace::layersChanged);
    connect(&lane_, &JobLane::busyChanged, this,
            [this](bool busy) { isMendingAll_ = isMendingAll_ && busy; });
    connect(note_, &QLineEdit::editingFinished, this, &GapsPanel::keepNote);
    connect(&workspace, &Workspace::floorClicked, this, [this](Vec2 world) {
        roomAt_ = isOpen() ? std::optional(pixelAt(world)) : std::nullopt;
        roomOf_.reset();
        showResult();
    });
}

bool GapsPanel::serves(const StudyRequest& before, const StudyRequest& now) const {
    return before.scene.scene().leakNotes == now.scene.scene().leakNotes &&
           StudyPanel::serves(before, now);
}

void GapsPanel::openChanged() {
    showsNext_ = false;
    roomAt_.reset();
    roomOf_.reset();
    room_.reset();
}

const Leak* GapsPanel::chosenLeak() const {
    const auto row = static_cast<std::size_t>(table_->currentIndex().row());
    return isFresh() && row < found().openingCount() ? &found().opening(row) : nullptr;
}

void GapsPanel::showResult() {
    const Leak* leak = chosenLeak();
    const bool hasResult = result() != nullptr;
    mend_->setEnabled(leak != nullptr);
    door_->setEnabled(leak != nullptr);
    dismiss_->setEnabled(leak != nullptr);
    // The walls' thickness closes a narrower loose end to the pixels, so no line here would show
    // it.
    witness_->setEnabled(
        leak != nullptr &&
        (leak->gap || leak->width() > found().lines[leak->end->line].thickness + 2));
    mendAll_->setEnabled(isFresh() && !found().leaks.empty());
    thin_->setVisible(document_.scene().settings.sight == SightTest::Stepped);
    for (QWidget* part : {chosen_, static_cast<QWidget*>(table_)})
        part->setVisible(hasResult && found().openingCount() > 0);
    send_->setVisible(hasResult);
    roomWords_->setVisible(hasResult);
    if (!isFresh())
        return;
    workspace_.leakOptions = asked()->options;
    bar()->findChild<NumberField*>("reach")->setValue(std::round(found().reach));
    if (leak != nullptr) {
        const Finding finding =
            findingOfOpening(result()->scene, found(), table_->currentIndex().row());
        const bool isDismissed =
            leak->note >= 0 && result()->scene.scene().leakNotes[leak->note].dismissed;
        // A doorway needs no witness, and the panel has room for only three buttons.
        door_->setVisible(leak->isDoorway);
        witness_->setVisible(!leak->isDoorway);
        if (leak->isDoorway)
            mend_->setText("Add Wall");
        else
            mend_->setText(leak->end ? "Join" : "Seal");
        dismiss_->setText(isDismissed ? "Restore" : "Dismiss");
        about_->setText(finding.sentence);
        // The next click must not act on a leak that is out of sight.
        if (finding.fault != nullptr && asked()->scene.scene() == document_.scene() &&
            std::exchange(showsNext_, false))
            emit workspace_.revealRequested(finding.place, false);
        if (!note_->isModified()) {
            noted_ = *leak;
            note_->setText(finding.notes.value(0));
        }
    }
    findRoom();
}

void GapsPanel::findRoom() {
    if (!roomAt_)
        roomWords_->setText("Click in a room to see whether it is closed.");
    if (!roomAt_ || roomOf_ == details<GapsDetails>()->study)
        return;
    roomOf_ = details<GapsDetails>()->study;
    room_.reset();
    rooms_.submit([study = roomOf_, at = *roomAt_](
                      const Progress& progress) { return roomAt(*study, at, progress); },
                  [this, study = roomOf_](const Room& room) {
                      if (study != roomOf_)
                          return;
                      room_ = room;
                      roomWords_->setText(roomSentence(*study, room));
                      emit workspace_.layersChanged();
                  });
}

void GapsPanel::keepNote() {
    if (!noted_ || !note_->isModified())
        return;
    note_->setModified(false);
    editNote("Note a Leak", Leak(*noted_),
             [text = note_->text()](LeakNote& note) { note.text = text; });
}

Leak GapsPanel::takeChosen() {
    Leak leak = *chosenLeak();
    keepNote();
    table_->setFocus();
    return leak;
}

void GapsPanel::dismiss() {
    editNote(dismiss_->text() + " Leak", takeChosen(),
             [](LeakNote& note) { note.dismissed = !note.dismissed; });
    showsNext_ = true;
}

void GapsPanel::mend() {
    const Leak leak = takeChosen();
    QStringList added;
    const auto add = [&](Scene& scene) {
        added = addMends(scene, {mendingSprite(result()->scene, found(), leak)});
    };
    if (document_.edit(mend_->text(), add))
        emit workspace_.noticed("Added " + added.front() + '.');
    showsNext_ = true;
}

void GapsPanel::putDoor() {
    const Leak doorway = takeChosen();
    QString added;
    if (document_.edit("Add Door",
                       [&](Scene& scene) { added = addDoorAcross(scene, found(), doorway); }))
        emit workspace_.noticed("Added " + added + '.');
}

void GapsPanel::start(const StudyRequest& asked) {
    if (std::exchange(isMendingAll_, false)) {
        emit workspace_.noticed(notMended);
        advise({});
        lane_.cancel();
    }
    StudyPanel::start(asked);
}

void GapsPanel::mendAll() {
    isMendingAll_ = true;
    lane_.submit(
        [scene = studied(), options = leakOptionsOf(asked()->options)](const Progress& progress) {
            const Scene whole = mended(scene, options, progress);
            return std::vector(std::next(whole.sprites.begin(), scene.scene().sprites.size()),
                               whole.sprites.end());
        },
        [this, before = *asked()](const std::vector<Sprite>& mends) {
            isMendingAll_ = false;
            if (!serves(before, requestFor(studied())))
                return emit workspace_.noticed(notMended);
            // Any sooner, the note would have started a search in this job's place.
            keepNote();
            if (document_.edit("Mend All", [&](Scene& scene) { addMends(scene, mends); }))
                emit workspace_.noticed("Added " + counted(std::ssize(mends), "mend") + '.');
        });
}

void GapsPanel::editNote(const QString& label, const Leak& leak,
                         const std::function<void(LeakNote&)>& change) {
    document_.edit(label, [&](Scene& scene) {
        change(noteOn(scene, leak));
        std::erase_if(scene.leakNotes,
                      [](const LeakNote& note) { return !note.dismissed && note.text.isEmpty(); });
    });
}

void GapsPanel::addWitness() {
    const Leak leak = takeChosen();
    const Vec2 way = leak.end ? leak.end->to - leak.end->at : Vec2{1, 0};
    const Vec2 aside = Vec2{way.y, -way.x} * (24 / way.length());
    const SightLine line =
        leak.gap ? leak.gap->witness
                 : SightLine{pixelAt(leak.middle() + aside), pixelAt(leak.middle() - aside)};
    QStringList ends;
    const bool added = document_.edit("Add Witness Line", [&](Scene& scene) {
        IdSource ids(scene);
        ends = QStringList{ids.take("witness"), ids.take("witness")};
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
    if (room_ && roomOf_ == details<GapsDetails>()->study)
        paintRoom(painter, view, found(), *room_);
    StudyPanel::paintOverCanvas(painter, view);
}

} // namespace hitscope::gui
