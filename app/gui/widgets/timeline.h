#pragma once

#include "widgets/parts.h"

#include <hitscope/analysis/finding.h>

namespace hitscope::gui {

class NumberField;
class PlaybackBar;

/// Plays, steps and scrubs ticks, under a strip that marks what happens on them.
class Timeline : public QWidget {
    Q_OBJECT

public:
    /// One row of the strip.
    struct Track {
        QString name;
        /// Decides the colour of the track's marks.
        Severity severity;
    };
    /// Marks the ticks `from` to `to` on a track.
    using Marker = std::function<void(int track, double from, double to)>;

    Timeline(const QString& id, std::vector<Track> tracks);

    /// `listMarks` is called whenever the strip must be drawn anew, so it must hold its own data.
    void setContents(int firstTick, int lastTick, std::function<void(const Marker&)> listMarks);
    /// It may lie between two ticks.
    double time() const { return time_; }
    int lastTick() const { return lastTick_; }
    /// Emits `moved`.
    void seek(double time);
    PlaybackBar& playback() { return *playback_; }

signals:
    void moved(double time);

private:
    double tickToX(double tick) const;
    void paintLabels(QPainter& painter, QSize size) const;
    void paintStrip(QPainter& painter, QSize size);

    std::vector<Track> tracks_;
    std::function<void(const Marker&)> listMarks_;
    int firstTick_ = 0;
    int lastTick_ = 0;
    double time_ = 0;
    /// For each track, which pixel columns are marked. Cached, since there may be millions of
    /// events.
    std::vector<std::vector<bool>> markedColumns_;
    PlaybackBar* playback_;
    NumberField* tickField_;
    PaintBox* strip_;
};

} // namespace hitscope::gui
