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
    /// The file to mend, spelled from the path that was given.
    QString file{};
    /// Empty for a fault of the whole file.
    QString frame{};
    ArtFault fault{};
    /// The frame; its path is empty when there is none to show.
    FileArt art{};
    /// The `.hitboxes` file, when the shapes are not the art's own.
    QString shapes{};
    /// The frame before, against which it jitters, and where their pivots put that.
    FileArt neighbour{};
    Point neighbourAt{};
    /// Its frame's place on a page, so that two files which cut the same pixels from it do not both
    /// list the fault.
    QString pixels{};

    /// "hero.png", or "hero.json, frame run_3".
    QString title() const;
};

} // namespace hitscope
