#pragma once

#include <hitscope/collision/pair.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

/// The end of a sight line, where that has a size.
struct SightTarget {
    Box area{};
    /// A piece's diameter. A sprite is its solid pixels.
    double size = 0;
    /// That of the eye.
    ViewCone view{};

    friend bool operator==(const SightTarget&, const SightTarget&) = default;
};

/// A sight line in world pixels. A sprite that is one of its ends does not block it.
struct SightLine {
    Point from{};
    Point to{};
    /// Indices of sprites, or -1.
    int fromSprite = -1;
    int toSprite = -1;
    /// By the range and cone of the piece that it starts from.
    OutOfView outOfView = OutOfView::No;
    std::optional<SightTarget> target{};

    /// The line's bounding box.
    Box crop() const { return Box::spanning(from, to); }
    /// The same with all of the target.
    Box bounds() const { return target ? enclosing(crop(), target->area) : crop(); }
    /// The length n in steps: the longer of |dx| and |dy|.
    int span() const { return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)); }
    bool isBlockedBy(int sprite) const { return sprite != fromSprite && sprite != toSprite; }
    SightLine reversed() const { return {to, from, toSprite, fromSprite}; }
    /// The pixel `i` of n along the line. The sampled test reads i = 0, step, 2·step, …
    Point at(std::int64_t i) const;
    /// How many samples the sampled test takes when none hits.
    int sampleCount(int step) const { return span() / step + 1; }
    /// Whether the line may pass through or beside a pixel of `box`. Never wrongly false.
    bool mayTouchBox(const Box& box) const;

    friend bool operator==(const SightLine&, const SightLine&) = default;
};

/// A piece's view cone. A sprite sees in all directions.
ViewCone findViewCone(const PreparedScene& scene, ObjectRef eye);
SightLine lineBetween(const PreparedScene& scene, ObjectRef from, ObjectRef to);

/// How many pixels of a target the exact line reaches.
struct VisibleShare {
    int seen = 0;
    int total = 1;

    double visible() const { return static_cast<double>(seen) / total; }
    Cover cover() const;

    friend bool operator==(const VisibleShare&, const VisibleShare&) = default;
};

/// The game's result and the exact result for a sight line.
struct LineResult {
    /// Whether the line's bounding box meets the box of any sprite that could block it.
    bool boxTest = false;
    std::optional<Point> first{};
    /// The index of the sprite that `first` belongs to (the earliest, if several), or -1.
    int blocker = -1;
    std::optional<Point> hit{};
    int reads = 0;
    /// The game tests the exact line, and not its samples.
    bool unsampled = false;
    /// Copied from the line. A line that is out of view is blocked in both results.
    OutOfView outOfView = OutOfView::No;
    /// For a target with a size.
    std::optional<VisibleShare> share{};
    /// Both results go by `share`, and not by the line between the centres.
    bool goesByShare = false;

    /// Whether the line is truly blocked, and whether the game finds it so.
    bool exact() const {
        return goesByShare ? share->seen == 0 : first || outOfView != OutOfView::No;
    }
    bool game() const { return unsampled ? exact() : hit || outOfView != OutOfView::No; }
    /// `first`, unless the target is seen all the same.
    std::optional<Point> findDecidingObstacle() const { return exact() ? first : std::nullopt; }
    Verdict verdict() const { return classifyVerdict(game(), exact()); }

    friend bool operator==(const LineResult&, const LineResult&) = default;
};

/// With the scene's test, step and corner rule, and with the visible share of a target.
LineResult testLine(const PreparedScene& scene, const SightLine& line);
/// Only between the centres.
LineResult testLine(const PreparedScene& scene, const SightLine& line, int step, Corners corners);

/// The obstacle layer over `area`, without the sprites that `line` ends on, and without terrain
/// walls.
Bitmap obstacleBits(const PreparedScene& scene, const Box& area, const SightLine& line = {},
                    const Progress& progress = {});
/// The same without one-way walls either: the pixels that block every line.
Bitmap opaqueObstacleBits(const PreparedScene& scene, const Box& area, const SightLine& line,
                          const Progress& progress = {});
/// Whether any obstacle has the pixel.
bool isObstacleAt(const PreparedScene& scene, Point pixel, const SightLine& line = {});

} // namespace hitscope
