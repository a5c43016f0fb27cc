#include "replay_panel.h"

#include "dialogs/file_prompts.h"
#include "widgets/job_bar.h"
#include "widgets/list_model.h"
#include "widgets/number_field.h"
#include "widgets/playback_bar.h"
#include "widgets/theme.h"
#include "widgets/timeline.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/studies/replay/replay_findings.h>

#include <QCheckBox>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QTreeView>

namespace hitscope::gui {
namespace {

/// The filter's first entries; the tracks follow.
enum ReplayFilter { Summary, AllEvents, Faults, FirstTrack };
enum ReplayTrack { ContactTrack, MissTrack, TunnelTrack, SightTrack, DisagreementTrack };

ReplayTrack trackForEvent(EventKind kind) {
    if (kind == EventKind::Missed || kind == EventKind::SightMissed || kind == EventKind::Phantom)
        return MissTrack;
    if (isDisagreement(kind))
        return DisagreementTrack;
    if (isAboutSight(kind))
        return SightTrack;
    return kind == EventKind::Tunnelled ? TunnelTrack : ContactTrack;
}

bool isFault(EventKind kind) {
    return trackForEvent(kind) != ContactTrack && trackForEvent(kind) != SightTrack;
}

/// In the order of ReplayTrack.
std::vector<Timeline::Track> replayTracks() {
    return {{"Contacts", Severity::Note},
            {"Missed, false hits", Severity::Warning},
            {"Tunnelling", Severity::Warning},
            {"Sight changes", Severity::None},
            {"Disagreements", Severity::Warning}};
}

} // namespace

ReplayPanel::ReplayPanel(Workspace& workspace)
    : workspace_(workspace), starters_(new QWidget),
      stopButton_(textButton("stopRecording", "Stop Recording", [this] { recording_.stop(); })),
      fileControls_(new QWidget), controls_(new QWidget),
      filter_(named(new QComboBox, "eventFilter", "Events to list")),
      following_(named(new QCheckBox("Follow"), "follow", "Follow the file as it grows")),
      timeline_(new Timeline("replay", replayTracks())),
      textLabel_(named(paragraph(), "replayText", {})),
      model_(
          new ListModel(this, {"Event", "Details"},
                        [this](int row, int column, int role) { return cell(row, column, role); })),
      table_(named(new QTreeView, "replayEvents", "Events")) {
    filter_->addItems({"Summary", "All events", "Problems"});
    for (const Timeline::Track& track : replayTracks())
        filter_->addItem(verdictIcon(severityToVerdict(track.severity)), track.name);
    following_->setChecked(true);
    following_->setToolTip(
        "Read what the game adds to the file. On the last tick, the canvas keeps up with it.");
    timeline_->playback().setPlaybackRate(33, 2);
    makeTable(table_);
    table_->setModel(model_);
    table_->setColumnWidth(0, 130);
    table_->setMinimumHeight(132);
    const auto saveTick = [this] {
        // Rounded down: a sweep from the tick before a tunnelling reproduces it.
        if (const double tick = std::floor(timeline_->time()); replay_)
            emit saveRequested(replay_->sceneAt(tick), "-tick-" + decimal(tick));
    };
    auto* tolerance = new NumberField("replayTolerance", "Tolerance in pixels", {0, 1000, 1, 1});
    auto* tolerates = named(new QCheckBox("Allow gaps up to"), "tolerates", "Allow small gaps");
    tolerates->setToolTip("A hit across a gap of at most this many pixels is not a false hit.");
    tolerance->setValue(1);
    const auto setTolerance = [this, tolerance, tolerates] {
        options_.tolerance =
            tolerates->isChecked() ? std::optional(tolerance->value()) : std::nullopt;
        analyse();
    };
    connect(tolerates, &QCheckBox::toggled, this, setTolerance);
    connect(tolerance, &NumberField::edited, this, [tolerates, setTolerance] {
        tolerates->setChecked(true);
        setTolerance();
    });
    fileControls_->setLayout(row({textButton("closeTrace", "Close", [this] { closeTrace(); }),
                                  following_, tolerates, tolerance, plainLabel("px")}));
    controls_->setLayout(row(
        {stopButton_, fileControls_, nullptr, filter_,
         iconButton("previousEvent", "previous", "Previous event (Shift+N)", [this] { jump(-1); }),
         iconButton("nextEvent", "next", "Next event (N)", [this] { jump(1); }),
         textButton("saveTick", "Save Tick as Scene…", saveTick)}));
    auto* bar = new JobBar("replayJob", lane_);
    QPushButton* openButton = textButton("openTrace", "Open Recording…", [this] {
        const QString filter =
            QString("Recordings (%1 %2)")
                .arg(makeFilePatterns(FileKind::Trace), makeFilePatterns(FileKind::GameLog));
        const QString path = askFilesToOpen(this, "Open Recording", filter).value(0);
        if (!path.isEmpty())
            open(path);
    });
    starters_->setLayout(
        row({textButton("recordAGame", "Record a Game…", [this] { emit recordRequested(); }),
             openButton}));
    QHBoxLayout* top = row({starters_, bar});
    top->addWidget(controls_, 1000);
    top->addStretch(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 0);
    layout->setSpacing(3);
    layout->addLayout(top);
    layout->addWidget(timeline_);
    layout->addWidget(textLabel_);
    layout->addWidget(table_, 1000);
    layout->addStretch(1);

    connect(&workspace.document, &Document::replaced, this, [this] {
        if (!isTakingSettings_)
            closeTrace();
    });
    connect(&workspace.document, &Document::edited, this, &ReplayPanel::analyse);
    connect(&poll_, &QTimer::timeout, this, [this] {
        if (following_->isChecked() && !lane_.busy())
            analyse();
    });
    connect(bar, &JobBar::cancelled, following_, [this] { following_->setChecked(false); });
    connect(&lane_, &JobLane::failed, this, [this](const Problem& problem) {
        following_->setChecked(false);
        if (!replay_)
            closeTrace();
        emit workspace_.problemFound(problem);
    });
    connect(&recording_, &LiveRecording::replayed, this, &ReplayPanel::showLiveReplay);
    connect(&recording_, &LiveRecording::finished, this, &ReplayPanel::openRecording);
    connect(&recording_, &LiveRecording::failed, this, [this](const Problem& problem) {
        closeTrace();
        emit workspace_.problemFound(problem);
    });
    connect(filter_, &QComboBox::currentIndexChanged, this, &ReplayPanel::listEvents);
    connect(timeline_, &Timeline::moved, this, &ReplayPanel::showTime);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(table_, signal, this, [this](const QModelIndex& index) { goTo(index.row()); });
    closeTrace();
}

void ReplayPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    const PreparedScene& shown = workspace_.document.shown();
    for (const int sprite : workspace_.selection.spritesIn(shown))
        paintVelocity(painter, view, shown.scene().sprites[sprite]);
    MarkPainter(painter, view, view.rect())
        .paintLabel({view.size.width() / 2.0, 8}, "Tick " + decimal(timeline_->time()));
}

void ReplayPanel::showControls() {
    starters_->hide();
    stopButton_->setVisible(recording_.isRunning());
    fileControls_->setVisible(!recording_.isRunning());
    controls_->show();
    emit workspace_.panelRequested("replay");
}

void ReplayPanel::record(const RecordRequest& request) {
    closeTrace();
    recording_.start(request);
    textLabel_->setText("Waiting for the game's first objects…");
    showControls();
}

void ReplayPanel::showLiveReplay(std::shared_ptr<const Replay> replay,
                                 std::vector<FaultGroup> summaryEntries) {
    const Scene& recorded = replay->scene().scene();
    const Scene& open = workspace_.document.scene();
    const bool hasNewSettings = !replay_ || recorded.settings != replay_->scene().settings();
    if (hasNewSettings && open.sprites.empty() && open.pieces.empty()) {
        const QScopedValueRollback taking(isTakingSettings_, true);
        workspace_.document.replace(
            {.scene = {.settings = recorded.settings}, .title = "Recording"});
        showControls();
    }
    receive(std::move(replay), std::move(summaryEntries));
}

void ReplayPanel::openRecording(const RecordingSummary& summary) {
    closeTrace();
    // Opening a scene clears the list of problems, so these wait for it.
    const auto report = [this, summary] {
        if (workspace_.document.path() != summary.scenes.front().path)
            return;
        Problems notes = summary.problems;
        if (summary.scenes.size() > 1)
            for (const QString& line : describeRecording(summary).mid(1))
                notes.push_back({Severity::Note, QFileInfo(summary.trace).path(), {}, line});
        for (const Problem& note : notes)
            emit workspace_.problemFound(note);
        emit workspace_.noticed(describeRecording(summary).front());
    };
    connect(&workspace_.document, &Document::replaced, this, report,
            Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    emit workspace_.openRequested({summary.scenes.front().path, summary.trace});
}

void ReplayPanel::open(const QString& path) {
    if (classifyFile(path) == FileKind::GameLog)
        return record({{path}, {suggestRecordingFolder(path)}});
    closeTrace();
    file_ = std::make_shared<TraceFile>(path);
    workspace_.traceFile = path;
    following_->setChecked(true);
    textLabel_->setText("Reading the recording…");
    showControls();
    poll_.start(300);
    analyse();
}

void ReplayPanel::closeTrace() {
    recording_.abandon();
    lane_.cancel();
    poll_.stop();
    file_.reset();
    workspace_.traceFile.clear();
    workspace_.setLayer("trace", nullptr);
    workspace_.changeView([](ViewOptions& view) { view.betweenTicks = false; });
    model_->refresh([this] {
        replay_.reset();
        summaryEntries_.clear();
        rows_.clear();
        return 0;
    });
    for (QWidget* part : std::initializer_list<QWidget*>{controls_, timeline_, table_})
        part->hide();
    starters_->show();
    textLabel_->setText(
        "Record a pygame, Godot or HTML canvas game to test every tick of it. Any other game can "
        "print a line for each object and tick, as CSV or JSON Lines, with tick, id, x and y. The "
        "ids name this scene's sprites and pieces.");
    workspace_.document.setOverride(Document::SceneOverride::Trace, nullptr);
}

void ReplayPanel::analyse() {
    if (file_)
        lane_.submit(
            [file = file_, options = options_, scene = workspace_.document.scene(),
             library = workspace_.document.library(), known = replay_](const Progress& progress) {
                auto replay = file->update(scene, *library, options, progress);
                return std::pair(replay, replay == known ? std::optional<std::vector<FaultGroup>>()
                                                         : groupReplayFaults(*replay, progress));
            },
            [this](auto found) {
                if (found.second)
                    receive(std::move(found.first), std::move(*found.second));
            });
}

void ReplayPanel::receive(std::shared_ptr<const Replay> replay,
                          std::vector<FaultGroup> summaryEntries) {
    if (replay == replay_)
        return;
    const bool isFirst = !replay_;
    const bool wasAtLastTick = !isFirst && timeline_->time() == timeline_->lastTick();
    replay_ = std::move(replay);
    summaryEntries_ = std::move(summaryEntries);
    if (isFirst)
        filter_->setCurrentIndex(summaryEntries_.empty() && !recording_.isRunning() ? AllEvents
                                                                                    : Summary);
    workspace_.setLayer("trace", [this](QPainter& painter, const Viewport& view) {
        paintOverCanvas(painter, view);
    });
    listEvents();
    timeline_->show();
    table_->show();
    textLabel_->setText(describeReplayOverview(*replay_).join(' '));
    // A growing file has a half-written last line most of the time, so warnings are passed on only
    // at first.
    for (const Problem& warning : isFirst ? replay_->warnings() : Problems())
        emit workspace_.problemFound(warning);
    timeline_->setContents(
        static_cast<int>(replay_->firstTick()), static_cast<int>(replay_->lastTick()),
        [kept = replay_](const Timeline::Marker& mark) {
            for (const ReplayEvent& event : kept->events())
                if (event.kind != EventKind::ContactEnd)
                    mark(trackForEvent(event.kind), event.time(),
                         std::max(event.time(), static_cast<double>(event.lastTick)));
        });
    if (isFirst && !recording_.isRunning())
        timeline_->seek(static_cast<double>(replay_->firstTick()));
    else if (isFirst || wasAtLastTick)
        timeline_->seek(timeline_->lastTick());
    else
        timeline_->seek(timeline_->time());
    if (isFirst)
        emit workspace_.revealRequested(workspace_.document.shown().bounds(), false);
}

void ReplayPanel::listEvents() {
    model_->refresh([this] {
        rows_.clear();
        const int filter = filter_->currentIndex();
        const auto passesFilter = [filter](EventKind kind) {
            if (filter == AllEvents)
                return true;
            if (filter == Faults)
                return isFault(kind);
            return trackForEvent(kind) == filter - FirstTrack;
        };
        if (filter == Summary) {
            std::ranges::transform(summaryEntries_, std::back_inserter(rows_),
                                   &FaultGroup::worstEvent);
        } else if (replay_) {
            for (int index = 0; index < replay_->events().size(); ++index)
                if (passesFilter(replay_->events()[index].kind))
                    rows_.push_back(index);
        }
        return static_cast<int>(rows_.size());
    });
}

QVariant ReplayPanel::cell(int row, int column, int role) const {
    const Finding finding = filter_->currentIndex() == Summary
                                ? summaryEntries_[row].finding
                                : makeFinding(*replay_, replay_->events()[rows_[row]]);
    if (role == Qt::DisplayRole)
        return column == 0 ? verdictLabel(finding.verdict) : finding.sentence;
    return column == 0 ? severityItemData(finding.severity, role) : QVariant();
}

void ReplayPanel::showTime(double time) {
    workspace_.changeView(
        [time](ViewOptions& view) { view.betweenTicks = time != std::floor(time); });
    if (!replay_)
        return;
    workspace_.document.setOverride(Document::SceneOverride::Sweep, nullptr);
    // The sliders act on this tick at once, while the whole trace is analysed again behind it.
    workspace_.document.setOverride(
        Document::SceneOverride::Trace,
        [tick = replay_->sceneAt(time), isLive = recording_.isRunning()](const Scene& saved) {
            Scene scene = tick;
            scene.settings = saved.settings;
            if (isLive)
                return scene;
            scene.untestedGroups = saved.untestedGroups;
            scene.testedGroups = saved.testedGroups;
            return scene;
        });
}

void ReplayPanel::goTo(int row) {
    const ReplayEvent event = replay_->events()[rows_[row]];
    timeline_->playback().setPlaying(false);
    table_->setCurrentIndex(model_->index(row, 0));
    const Finding finding = makeFinding(*replay_, event);
    timeline_->seek(filter_->currentIndex() == Summary ? summaryEntries_[row].worstTime
                                                       : event.time());
    workspace_.showMoment(finding);
}

void ReplayPanel::jump(int direction) {
    if (replay_ && filter_->currentIndex() == Summary)
        filter_->setCurrentIndex(Faults);
    if (rows_.empty())
        return;
    const auto eventTick = [this](int index) {
        return static_cast<double>(replay_->events()[index].tick);
    };
    const int current = table_->currentIndex().row();
    const double now = std::floor(timeline_->time());
    const auto firstRowFromNow =
        static_cast<int>(std::ranges::lower_bound(rows_, now, {}, eventTick) - rows_.begin());
    int row = direction > 0 ? firstRowFromNow : firstRowFromNow - 1;
    if (current >= 0 && eventTick(rows_[current]) == now)
        row = current + direction;
    if (row >= 0 && row < std::ssize(rows_))
        goTo(row);
}

} // namespace hitscope::gui
