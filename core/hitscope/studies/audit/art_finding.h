#pragma once

#include <hitscope/analysis/art_fault.h>

namespace hitscope {

struct AuditSettings {
    int threshold = 1;
    int stride = 5;

    friend bool operator==(const AuditSettings&, const AuditSettings&) = default;
};

/// A fault, and where to find it again. It holds no pixels.
struct ArtFinding {
    /// The file to fix, spelled from the path that was given.
    QString file{};
    /// Empty for a fault of the whole file.
    QString frame{};
    ArtFault fault{};
    /// The frame; its path is empty when there is none to show.
    FileArt art{};
    /// The `.hitboxes` file, when the shapes are not the art's own.
    QString shapes{};
    /// For jitter: the previous frame, and its offset when the two pivots are aligned.
    FileArt neighbour{};
    Point neighbourAt{};
    /// Identifies the frame's pixels by image and position, so that two files which use the same
    /// pixels do not both list the fault.
    QString pixels{};

    /// "hero.png", or "hero.json, frame run_3".
    QString title() const;
};

} // namespace hitscope
