#pragma once

#include <hitscope/analysis/art_fault.h>

namespace hitscope {

struct AuditSettings {
    int threshold = 1;
    int stride = 5;
    /// The game tests only every `stride`-th pixel, so a thin part is more than a note.
    bool gameSamples = false;
    /// Names and absolute paths of what is left out, in which `*` stands for anything.
    QStringList exclusions{};

    friend bool operator==(const AuditSettings&, const AuditSettings&) = default;
};

/// A fault, and where to find it again. It holds no pixels.
struct ArtFinding {
    /// The file to fix, spelled from the path that was given.
    QString file{};
    /// Empty for a fault of the whole file. In an LDtk project, the level.
    QString frame{};
    ArtFault fault{};
    /// The frame; its path is empty when there is none to show.
    FileArt art{};
    /// The `.hitboxes` file, when the shapes are not the art's own.
    QString shapes{};
    /// For jitter, the previous frame, and its offset when the two pivots are aligned. For a spill,
    /// the next cell.
    FileArt neighbour{};
    Point neighbourAt{};
    /// Identifies the frame's pixels by image and position, so that two files which use the same
    /// pixels do not both list the fault.
    QString pixels{};
    /// The file that holds those pixels.
    QString image{};
    /// The other Godot scenes that show this frame. An accepted entry for it may name any of them.
    QStringList otherScenes{};
    /// Alike for the findings that one edit fixes, which a report lists as one. It may be empty.
    QString cause{};
    /// The file is read as a level, and the fault's place is in the world.
    bool isInLevel = false;
    /// In a sheet whose cells the audit found by itself, the frame's top-left.
    std::optional<Point> inDetectedSheet{};
    /// In a report, the further findings that have its cause.
    std::vector<ArtFinding> others{};

    /// "hero.png", or "hero.json, frame run_3".
    QString title() const;
    /// Whether it has a frame or a level to show.
    bool canBeShown() const { return isInLevel || !art.file.path.isEmpty(); }
    /// The rule that found a fault in a level; empty for any other.
    QString check() const;
    /// With those of `others`.
    std::int64_t countPlaces() const;
    /// The fault's sentence, and then how its sheet was cut and how many more places there are.
    QString describe() const;
};

} // namespace hitscope
