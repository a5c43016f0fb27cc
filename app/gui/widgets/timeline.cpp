#include "timeline.h"

#include "widgets/number_field.h"
#include "widgets/theme.h"
#include "widgets/transport.h"

#include <hitscope/paint/marks.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

constexpr int trackHeight = 12;
/// Half a slider handle, so that a mark stands right above its place on the slider.
constexpr int stripInset = 7;

} // namespace

Timeline::Timeline(const QString& id, std::vector<Track> tracks)
    : tracks_(std::move(tracks)), transport_(new Transport(id, "tick")),
      tick_(new NumberField(id + "Tick", "Tick", {0, 0, 3})),
      strip_(
          named(new PaintBox([this](QPainter& painter, QSize size) { paintStrip(painter, size); },
                             {100, trackHeight * static_cast<int>(tracks_.size()) + 2}),
                id + "Strip", "Events by tick")) {
    strip_->onPress = [this](QPointF position) {
        seek(std::round(first_ + (position.x() - stripInset) / (strip_->width() - 2 * stripInset) *
                                     (double(last_) - first_)));
    };
    auto* labels =
        new PaintBox([this](QPainter& painter, QSize size) { paintLabels(painter, size); },
                     {100, strip_->minimumHeight()});
    QStringList names;
    for (const Track& track : tracks_)
        names << track.name;
    transport_->putAbove(named(labels, id + "Lanes", names.join(", ")), strip_);
    tick_->setMinimumWidth(84);
    setLayout(row({transport_, plainLabel("Tick"), tick_}));
    connect(transport_, &Transport::moved, this, &Timeline::seek);
    connect(tick_, &NumberField::edited, this, &Timeline::seek);
}

void Timeline::setContents(int firstTick, int lastTick,
                           std::function<void(const Marker&)> listMarks) {
    first_ = firstTick;
    last_ = lastTick;
    listMarks_ = std::move(listMarks);
    columns_.clear();
    transport_->setRange(first_, last_);
    tick_->setLimits(first_, last_);
    strip_->update();
    if (time_ < first_ || time_ > last_)
        seek(time_);
}

void Timeline::seek(double time) {
    time_ = std::clamp<double>(time, first_, last_);
    transport_->setPosition(static_cast<int>(std::floor(time_)));
    tick_->setValue(time_);
    strip_->update();
    emit moved(time_);
}

double Timeline::xOf(double tick) const {
    const double share =
        std::clamp((tick - first_) / std::max(double(last_) - first_, 1.0), 0.0, 1.0);
    return stripInset + share * (strip_->width() - 2 * stripInset - 1);
}

void Timeline::paintLabels(QPainter& painter, QSize size) const {
    QFont small = font();
    small.setPixelSize(trackHeight - 1);
    painter.setFont(small);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (int top = 1; const Track& track : tracks_)
        painter.drawText(
            QRect(0, std::exchange(top, top + trackHeight), size.width() - 4, trackHeight),
            Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, track.name);
}

void Timeline::paintStrip(QPainter& painter, QSize size) {
    if (columns_.empty() || std::ssize(columns_[0]) != size.width()) {
        columns_.assign(tracks_.size(), std::vector<bool>(size.width()));
        if (listMarks_)
            listMarks_([this](int track, double from, double to) {
                std::fill(columns_[track].begin() + static_cast<int>(xOf(from)) - 1,
                          columns_[track].begin() + static_cast<int>(xOf(to)) + 2, true);
            });
    }
    painter.fillRect(QRect(QPoint(), size), QColor(darkBackdrop));
    for (int track = 0; track < std::ssize(tracks_); ++track) {
        const int top = 1 + track * trackHeight;
        if (track % 2 == 1)
            painter.fillRect(0, top, size.width(), trackHeight, QColor(darkBackdrop).lighter(135));
        for (int x = 0; x < size.width(); ++x)
            if (columns_[track][x])
                painter.fillRect(x, top + 2, 1, trackHeight - 4,
                                 colourOf(lookOf(tracks_[track].severity)));
    }
    painter.fillRect(static_cast<int>(xOf(time_)), 0, 1, size.height(), Qt::white);
}

} // namespace hitscope::gui
