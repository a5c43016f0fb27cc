#pragma once

#include "widgets/parts.h"

#include <hitscope/analysis/finding.h>

namespace hitscope::gui {

class NumberField;
class Transport;

/// Plays, steps and scrubs ticks, under a strip that marks what happens on them.
class Timeline : public QWidget {
    Q_OBJECT

public:
    /// One row of the strip.
    struct Track {
        QString name;
        /// Of its findings, which gives it their colour.
        Severity severity;
    };
    /// Marks the ticks `from` to `to` on a track.
    using Marker = std::function<void(int track, double from, double to)>;

    Timeline(const QString& id, std::vector<Track> tracks);

    /// `listMarks` is called whenever the strip must be drawn anew, so it must hold its own data.
    void setContents(int firstTick, int lastTick, std::function<void(const Marker&)> listMarks);
    /// It may lie between two ticks.
    double time() const { return time_; }
    int lastTick() const { return last_; }
    /// Emits `moved`.
    void seek(double time);
    Transport& transport() { return *transport_; }

signals:
    void moved(double time);

private:
    double xOf(double tick) const;
    void paintLabels(QPainter& painter, QSize size) const;
    void paintStrip(QPainter& painter, QSize size);

    std::vector<Track> tracks_;
    std::function<void(const Marker&)> listMarks_;
    int first_ = 0;
    int last_ = 0;
    double time_ = 0;
    /// For each track, which columns are marked. Millions of events are too many to go through for
    /// each frame.
    std::vector<std::vector<bool>> columns_;
    Transport* transport_;
    NumberField* tick_;
    PaintBox* strip_;
};

} // namespace hitscope::gui
