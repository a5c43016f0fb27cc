#include "timeline.h"

#include "widgets/number_field.h"
#include "widgets/playback_bar.h"
#include "widgets/theme.h"

#include <hitscope/paint/marks.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

constexpr int trackHeight = 12;
/// Half a slider handle, so that a mark stands right above its place on the slider.
constexpr int stripInset = 7;

} // namespace

Timeline::Timeline(const QString& id, std::vector<Track> tracks)
    : tracks_(std::move(tracks)), playback_(new PlaybackBar(id, "tick")),
      tickField_(new NumberField(id + "Tick", "Tick", {0, 0, 3})),
      strip_(
          named(new PaintBox([this](QPainter& painter, QSize size) { paintStrip(painter, size); },
                             {100, trackHeight * static_cast<int>(tracks_.size()) + 2}),
                id + "Strip", "Events by tick")) {
    strip_->onPress = [this](QPointF position) {
        const double fraction = (position.x() - stripInset) / (strip_->width() - 2 * stripInset);
        seek(std::round(firstTick_ + fraction * (double(lastTick_) - firstTick_)));
    };
    auto* labels =
        new PaintBox([this](QPainter& painter, QSize size) { paintLabels(painter, size); },
                     {100, strip_->minimumHeight()});
    QStringList names;
    for (const Track& track : tracks_)
        names << track.name;
    playback_->addRowAbove(named(labels, id + "Lanes", names.join(", ")), strip_);
    tickField_->setMinimumWidth(84);
    setLayout(row({playback_, plainLabel("Tick"), tickField_}));
    connect(playback_, &PlaybackBar::moved, this, &Timeline::seek);
    connect(tickField_, &NumberField::edited, this, &Timeline::seek);
}

void Timeline::setContents(int firstTick, int lastTick,
                           std::function<void(const Marker&)> listMarks) {
    firstTick_ = firstTick;
    lastTick_ = lastTick;
    listMarks_ = std::move(listMarks);
    markedColumns_.clear();
    playback_->setRange(firstTick_, lastTick_);
    tickField_->setLimits(firstTick_, lastTick_);
    strip_->update();
    if (time_ < firstTick_ || time_ > lastTick_)
        seek(time_);
}

void Timeline::seek(double time) {
    time_ = std::clamp<double>(time, firstTick_, lastTick_);
    playback_->setPosition(static_cast<int>(std::floor(time_)));
    tickField_->setValue(time_);
    strip_->update();
    emit moved(time_);
}

double Timeline::tickToX(double tick) const {
    const double fraction =
        std::clamp((tick - firstTick_) / std::max(double(lastTick_) - firstTick_, 1.0), 0.0, 1.0);
    return stripInset + fraction * (strip_->width() - 2 * stripInset - 1);
}

void Timeline::paintLabels(QPainter& painter, QSize size) const {
    QFont small = font();
    small.setPixelSize(trackHeight - 1);
    painter.setFont(small);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    int top = 1;
    for (const Track& track : tracks_) {
        painter.drawText(QRect(0, top, size.width() - 4, trackHeight),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, track.name);
        top += trackHeight;
    }
}

void Timeline::paintStrip(QPainter& painter, QSize size) {
    if (markedColumns_.empty() || std::ssize(markedColumns_[0]) != size.width()) {
        markedColumns_.assign(tracks_.size(), std::vector<bool>(size.width()));
        if (listMarks_)
            listMarks_([this](int track, double from, double to) {
                std::fill(markedColumns_[track].begin() + static_cast<int>(tickToX(from)) - 1,
                          markedColumns_[track].begin() + static_cast<int>(tickToX(to)) + 2, true);
            });
    }
    painter.fillRect(QRect(QPoint(), size), QColor(darkBackdrop));
    for (int track = 0; track < std::ssize(tracks_); ++track) {
        const int top = 1 + track * trackHeight;
        if (track % 2 == 1)
            painter.fillRect(0, top, size.width(), trackHeight, QColor(darkBackdrop).lighter(135));
        for (int x = 0; x < size.width(); ++x)
            if (markedColumns_[track][x])
                painter.fillRect(x, top + 2, 1, trackHeight - 4,
                                 toColour(severityToVerdict(tracks_[track].severity)));
    }
    painter.fillRect(static_cast<int>(tickToX(time_)), 0, 1, size.height(), Qt::white);
}

} // namespace hitscope::gui
