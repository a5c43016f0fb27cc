#pragma once

#include "document/workspace.h"

#include <QDeadlineTimer>
#include <QRegion>

namespace hitscope::gui {

/// The art, grid, boxes and pairs as one kept picture. Thousands of sprites are too slow to paint for each mouse move,
/// so only the parts that differ from the last time are painted again.
class StillLayer {
public:
    struct Contents {
        PreparedScene scene{};
        Answers answers{};
        /// The answers are for an earlier scene, and have been for long enough to mislead.
        bool stale = false;
        ViewOptions options{};
        Viewport view{};
    };

    void show(const Contents& contents);
    const Contents& contents() const { return contents_; }
    /// Brings the picture up to date first, as far as time allows.
    const QImage& picture(double pixelRatio);
    bool complete() const { return artDirty_.isEmpty() && pairsDirty_.isEmpty(); }

private:
    void touch(QRegion& dirty, const Box& area) const;
    void touchSprites(QRegion& dirty, const PreparedScene& before, const PreparedScene& after) const;
    bool paintArt(QPainter& painter, const QRect& part, QDeadlineTimer deadline) const;
    void paintGrid(QPainter& painter, const QRect& part, int spacing, QColor colour) const;

    Contents contents_;
    /// The art is kept apart too, since a slider changes every pair and no art.
    QImage art_;
    QImage picture_;
    QRegion artDirty_;
    QRegion pairsDirty_;
    /// The last painting ran out of time.
    bool catchingUp_ = false;
};

/// How strongly answers that are out of date are painted.
constexpr double staleOpacity = 0.3;

} // namespace hitscope::gui
