#include "sweep_panel.h"

#include "tools/handles.h"
#include "widgets/job_bar.h"
#include "widgets/list_model.h"
#include "widgets/number_field.h"
#include "widgets/theme.h"
#include "widgets/timeline.h"
#include "widgets/transport.h"

#include <hitscope/analysis/sweep_findings.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/phrases.h>

#include <QCheckBox>
#include <QPainter>
#include <QTreeView>

namespace hitscope::gui {
namespace {

enum SweepColumn { SweepResult, SweepPair, SweepContact, SweepExact, SweepSampled, SweepSpeed };

/// A sprite has this many ghosts each way, and the scene no more than this many in all.
constexpr int ghostTicks = 30;
constexpr int mostGhosts = 1500;

bool moves(const Sprite& sprite) {
    return sprite.velocity != Vec2{};
}

QString sightingText(const std::optional<Sighting>& sighting) {
    return sighting ? QString("tick %1, %2 px deep").arg(grouped(sighting->tick), decimal(sighting->depth, 1))
                    : "never";
}

} // namespace

SweepPanel::SweepPanel(Workspace& workspace)
    : workspace_(workspace), ticks_(new NumberField("ticks", "Ticks", {1, mostSweepTicks})),
      ghosts_(named(new QCheckBox("Ghosts"), "ghosts", "Show the other ticks")),
      timeline_(new Timeline(
          "sweep",
          {{"caught", colourOf(Mark::Hit)}, {"missed", colourOf(Mark::Miss)}, {"tunnelled", colourOf(Mark::Overlap)}})),
      words_(named(paragraph(), "sweepText", {})),
      model_(new ListModel(this, {"Result", "Pair", "First contact", "Exact test", "Sampled test", "Safe speed"},
                           [this](int row, int column, int role) { return cell(row, column, role); })),
      table_(named(new QTreeView, "sweepEvents", "Pairs that touch")) {
    ticks_->setValue(60);
    ghosts_->setChecked(true);
    timeline_->transport().setPace(120);
    makeTable(table_);
    table_->setModel(model_);
    for (int column = 0; const int width : {92, 130, 160, 136, 136, 90})
        table_->setColumnWidth(column++, width);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 0);
    layout->setSpacing(3);
    layout->addLayout(row({timeline_, plainLabel("of"), ticks_, ghosts_, new JobBar("sweepJob", lane_)}));
    layout->addWidget(words_);
    layout->addWidget(table_, 1);

    Document& document = workspace.document;
    workspace.layers.emplace_back([this](QPainter& painter, const Viewport& view) { paintGhosts(painter, view); });
    connect(&document, &Document::changed, this, &SweepPanel::follow);
    connect(&document, &Document::replaced, this, [this] {
        lane_.cancel();
        inputs_.reset();
        receive(nullptr);
    });
    connect(ticks_, &NumberField::edited, this, &SweepPanel::follow);
    connect(ghosts_, &QCheckBox::toggled, &workspace, &Workspace::layersChanged);
    connect(timeline_, &Timeline::moved, this, &SweepPanel::showTime);
    connect(&lane_, &JobLane::failed, this, [this](const Problem& problem) {
        receive(nullptr);
        words_->setText("The sweep was refused: " + problem.text() + '.');
    });
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(table_, signal, this, [this](const QModelIndex& index) { goTo(index.row(), index.column()); });
}

void SweepPanel::showEvent(QShowEvent* /*event*/) {
    workspace_.changeView([](ViewOptions& view) { view.offerVelocity = true; });
    follow();
}

void SweepPanel::hideEvent(QHideEvent* /*event*/) {
    workspace_.changeView([](ViewOptions& view) { view.offerVelocity = false; });
}

void SweepPanel::follow() {
    const Document& document = workspace_.document;
    if (timeline_->time() != 0 && !document.hasLens(Document::Lens::Sweep))
        timeline_->seek(0);
    if (!isVisible())
        return;
    const bool replaying = document.hasLens(Document::Lens::Trace);
    if (replaying || std::ranges::none_of(document.scene().sprites, moves)) {
        lane_.cancel();
        inputs_.reset();
        receive(nullptr);
        words_->setText(
            replaying
                ? "Close the trace to sweep the scene."
                : "Nothing moves yet. Select a sprite and drag its yellow arrow, or type its velocity in Properties.");
    } else if (const std::pair inputs(document.scene(), ticks_->wholeValue());
               std::exchange(inputs_, inputs) != inputs) {
        lane_.submit(
            [scene = document.prepared(), ticks = inputs.second](const Progress& progress) {
                return std::make_shared<const Sweep>(sweep(scene, ticks, progress));
            },
            [this](std::shared_ptr<const Sweep> found) { receive(std::move(found)); });
    }
}

void SweepPanel::receive(std::shared_ptr<const Sweep> found) {
    model_->refresh([&] {
        sweep_ = std::move(found);
        return sweep_ ? static_cast<int>(sweep_->events.size()) : 0;
    });
    words_->setText(sweep_ ? summarySentence(*sweep_) : QString());
    timeline_->setContents(0, sweep_ ? sweep_->ticks : 0, [kept = sweep_](const Timeline::Marker& mark) {
        for (const SweepEvent& event : kept ? kept->events : std::vector<SweepEvent>())
            mark(static_cast<int>(event.kind()), event.time, event.time);
    });
}

QVariant SweepPanel::cell(int row, int column, int role) const {
    const SweepEvent& event = sweep_->events[row];
    const Verdict verdict = event.kind() == SweepKind::Caught ? Verdict::Found : Verdict::Missed;
    if (column == SweepResult && (role == Qt::DecorationRole || role == Qt::ForegroundRole))
        return role == Qt::DecorationRole ? QVariant(verdictIcon(verdict)) : QVariant(verdictInk(verdict));
    if (role == Qt::ToolTipRole)
        return sentence(*sweep_, event) + ' ' + speedSentence(event);
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{kindWord(event.kind()),
                       sweep_->scene.idOf({true, event.a}) + ", " + sweep_->scene.idOf({true, event.b}),
                       "tick " + decimal(event.time) + " at " + pointText(event.pixel),
                       sightingText(event.exact),
                       sightingText(event.sampled),
                       event.safeSpeed ? decimal(std::floor(*event.safeSpeed * 10) / 10, 1) + " px a tick"
                                       : QString()}[column];
}

void SweepPanel::showTime(double time) {
    workspace_.changeView([time](ViewOptions& view) { view.betweenTicks = time != std::floor(time); });
    workspace_.document.setLens(
        Document::Lens::Sweep,
        time == 0 ? Document::Derivation() : [time](const Scene& scene) { return sceneAtTick(scene, time); });
}

void SweepPanel::goTo(int row, int column) {
    const std::shared_ptr<const Sweep> kept = sweep_;
    const SweepEvent& event = kept->events[row];
    const std::optional<Sighting>& sighting = column == SweepSampled ? event.sampled : event.exact;
    timeline_->transport().setPlaying(false);
    workspace_.selection.select({kept->scene.idOf({true, event.a}), kept->scene.idOf({true, event.b})});
    timeline_->seek(sighting && column != SweepContact ? sighting->tick : event.time);
    emit workspace_.revealRequested(Box::spanning(event.pixel, event.pixel).grown(12), false);
}

void SweepPanel::paintGhosts(QPainter& painter, const Viewport& view) const {
    const Document& document = workspace_.document;
    if (document.hasLens(Document::Lens::Sweep))
        MarkPainter(painter, view, view.rect())
            .paintLabel({view.size.width() / 2.0, 8}, "Sweep at tick " + decimal(timeline_->time()));
    if (!isVisible() || !sweep_ || document.hasLens(Document::Lens::Trace))
        return;
    ArtPainter art(painter, view, view.rect(), workspace_.view().look);
    const auto now = static_cast<int>(timeline_->time());
    int left = ghosts_->isChecked() ? mostGhosts : 0;
    painter.setOpacity(0.26);
    for (const Sprite& sprite : document.scene().sprites) {
        if (!moves(sprite) || sprite.hidden)
            continue;
        // A slow sprite's ghosts would pile up into a smear, so it shows only some of its ticks.
        const auto every = static_cast<int>(std::min(std::ceil(8 / sprite.velocity.length()), 1000.0));
        for (int tick = std::max(now / every - ghostTicks, 0) * every;
             left > 0 && tick <= std::min(now + ghostTicks * every, sweep_->ticks); tick += every, --left) {
            Sprite ghost = sprite;
            ghost.pose.position = sprite.pose.position + sprite.velocity * tick;
            if (tick != timeline_->time() && sprite.loaded.picture && limitBroken(ghost).isEmpty())
                art.paintRaster(Raster(ghost, document.scene().settings, document.prepared().cache())
                                    .showing(sprite.loaded.picture));
        }
    }
    painter.setOpacity(1);
    for (const Sprite& sprite : document.shown().scene().sprites)
        paintVelocity(painter, view, sprite);
    MarkPainter marks(painter, view, view.rect());
    for (const SweepEvent& event : sweep_->events)
        marks.stamp(event.kind() == SweepKind::Caught ? Mark::Obstacle : Mark::Miss, event.pixel);
}

} // namespace hitscope::gui
