#include "sweep_panel.h"

#include "widgets/parts.h"
#include "widgets/playback_bar.h"
#include "widgets/timeline.h"

#include <hitscope/base/phrases.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

#include <QCheckBox>
#include <QPainter>

namespace hitscope::gui {

namespace {

/// Columns of the study's table.
constexpr int contactColumn = 2;
constexpr int gameColumn = 4;

/// Ghosts are faint copies of a sprite at other ticks. These limit their number on each side of the
/// current tick, and in the whole scene.
constexpr int ghostTicks = 30;
constexpr int mostGhosts = 1500;

} // namespace

SweepPanel::SweepPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study),
      ghosts_(named(new QCheckBox("Ghosts"), "ghosts", "Show the other ticks")),
      timeline_(new Timeline("sweep", {{"Caught", Severity::Note},
                                       {"Missed", Severity::Warning},
                                       {"Tunnelled", Severity::Warning},
                                       {"False hit", Severity::Warning},
                                       {"Detected, filtered", Severity::None}})) {
    ghosts_->setChecked(true);
    timeline_->playback().setPlaybackRate(120);
    timeline_->setContentsMargins(6, 2, 6, 2);
    addAboveList(timeline_);
    addControls({ghosts_});

    connect(&document_, &Document::changed, this, [this] {
        if (timeline_->time() != 0 && !document_.hasOverride(Document::SceneOverride::Sweep))
            timeline_->seek(0);
    });
    // Another study may be examining this tick, so go back to tick 0 only when none is open.
    connect(&workspace, &Workspace::viewChanged, this, [this] {
        if (workspace_.view().study.isEmpty() && timeline_->time() != 0)
            timeline_->seek(0);
    });
    connect(ghosts_, &QCheckBox::toggled, &workspace, &Workspace::layersChanged);
    connect(timeline_, &Timeline::moved, this, &SweepPanel::showTime);
}

void SweepPanel::openChanged() {
    workspace_.changeView([this](ViewOptions& view) { view.offerVelocity = isOpen(); });
}

std::optional<StudyRequest> SweepPanel::request() const {
    if (document_.hasOverride(Document::SceneOverride::Trace) ||
        !hasMovingSprite(document_.scene()))
        return std::nullopt;
    return requestFor(sceneToStudy());
}

QString SweepPanel::advice() const {
    return document_.hasOverride(Document::SceneOverride::Trace)
               ? "Close the recording to sweep the scene."
               : StudyPanel::advice();
}

void SweepPanel::showResult() {
    const Sweep sweep = result() != nullptr ? *details<Sweep>() : Sweep();
    timeline_->setContents(0, sweep.ticks, [events = sweep.events](const Timeline::Marker& mark) {
        for (const SweepEvent& event : events) {
            const double from = event.kind() == SweepKind::Phantom ? event.game->tick : event.time;
            mark(static_cast<int>(std::min(event.kind(), SweepKind::Detected)), from, event.time);
        }
    });
}

void SweepPanel::showTime(double time) {
    const auto label = [time](QPainter& painter, const Viewport& view) {
        MarkPainter(painter, view, view.rect())
            .paintLabel({view.size.width() / 2.0, 8}, "Sweep at tick " + decimal(time));
    };
    workspace_.setLayer("sweep tick", time == 0 ? nullptr : Workspace::Layer(label));
    workspace_.changeView(
        [time](ViewOptions& view) { view.betweenTicks = time != std::floor(time); });
    Document::SceneTransform moveToTick;
    if (time != 0)
        moveToTick = [time](const Scene& scene) { return sceneAtTick(scene, time); };
    workspace_.document.setOverride(Document::SceneOverride::Sweep, std::move(moveToTick));
}

void SweepPanel::activateRow(int row, int column) {
    const SweepEvent event = details<Sweep>()->events[row];
    const std::optional<Detection>& sighting = column == gameColumn ? event.game : event.exact;
    timeline_->playback().setPlaying(false);
    const Finding finding = result()->findings.at(row);
    timeline_->seek(sighting && column != contactColumn ? sighting->tick : event.time);
    workspace_.showMoment(finding);
}

void SweepPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    const Sweep& sweep = *details<Sweep>();
    ArtPainter art(painter, view, view.rect(), workspace_.view().look);
    const auto now = static_cast<int>(timeline_->time());
    int ghostsLeft = ghosts_->isChecked() ? mostGhosts : 0;
    painter.setOpacity(0.26);
    for (const Sprite& sprite : document_.scene().sprites) {
        if (sprite.velocity == Vec2{} || sprite.display.hidden)
            continue;
        // A slow sprite's ghosts would pile up into a smear, so it shows only some of its ticks.
        const auto tickInterval =
            static_cast<int>(std::min(std::ceil(8 / sprite.velocity.length()), 1000.0));
        const int firstTick = std::max(now / tickInterval - ghostTicks, 0) * tickInterval;
        const int lastTick = std::min(now + ghostTicks * tickInterval, sweep.ticks);
        for (int tick = firstTick; ghostsLeft > 0 && tick <= lastTick; tick += tickInterval) {
            --ghostsLeft;
            Sprite ghost = sprite;
            ghost.pose.position = sprite.pose.position + sprite.velocity * tick;
            if (tick != timeline_->time() && sprite.loaded.picture &&
                describeBrokenLimit(ghost).isEmpty())
                art.paintRaster(
                    Raster(ghost, document_.scene().settings, document_.prepared().cache())
                        .showing(sprite.loaded.picture));
        }
    }
    painter.setOpacity(1);
    for (const Sprite& sprite : document_.shown().scene().sprites)
        paintVelocity(painter, view, sprite);
    MarkPainter marks(painter, view, view.rect());
    for (const SweepEvent& event : sweep.events)
        marks.stamp(event.kind() == SweepKind::Caught ? Mark::Hit : Mark::Miss, event.pixel, true);
}

} // namespace hitscope::gui
