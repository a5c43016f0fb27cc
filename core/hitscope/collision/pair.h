#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/raster/raster.h>

namespace hitscope {

/// `Found` is "hit" for a pair and "blocked" for a line: both the game and the exact test find it.
/// `Missed`: only the exact one does. `Phantom`: only the game does, which sampling never gives.
/// `Detected`: only a sensor meets the other. `Filtered`: layers or a one-way shape let them
/// overlap. Neither is a fault.
enum class Verdict { Clear, Found, Missed, Phantom, Detected, Filtered };

constexpr Verdict classifyVerdict(bool game, bool exact) {
    if (exact)
        return game ? Verdict::Found : Verdict::Missed;
    return game ? Verdict::Phantom : Verdict::Clear;
}

/// The game's result and the exact result for two sprites.
struct PairResult {
    /// The overlap box (C): the intersection of their boxes. When it is empty they are no pair,
    /// unless their hitboxes meet.
    Box c{};
    /// How many pixels are solid in both, and the first of them in reading order.
    std::int64_t area = 0;
    std::optional<Point> first{};
    /// The first sample that is solid in both, and how many samples the game reads.
    std::optional<Point> hit{};
    std::int64_t reads = 0;
    /// The game's answer, when it does not sample.
    std::optional<bool> unsampled{};
    /// Whether sensors alone give that answer, or the game lets them overlap.
    bool isDetected = false;
    bool isFiltered = false;
    /// For a game that tests hitboxes: the bounding box of their overlap, and for a false hit the
    /// distance between the solid pixels.
    Box met{};
    std::optional<double> gap{};
    /// The bounding box of the overlaps of shapes that do not decide the answer.
    Box otherOverlaps{};

    /// Empty when they are no pair.
    Box place() const { return enclosing(enclosing(c, met), otherOverlaps); }
    bool game() const { return unsampled.value_or(hit.has_value()); }
    Verdict verdict() const {
        if (isDetected || isFiltered)
            return isDetected ? Verdict::Detected : Verdict::Filtered;
        return classifyVerdict(game(), first.has_value());
    }

    friend bool operator==(const PairResult&, const PairResult&) = default;
};

/// For a game that samples.
PairResult testPair(const Raster& a, const Raster& b, int stride, const Progress& progress = {});
/// For a game with these settings.
PairResult testPairWithSettings(const Raster& a, const Raster& b, const Settings& settings,
                                const Progress& progress = {});
/// The exact answer alone, which stops at the first contact.
bool touches(const Raster& a, const Raster& b);
/// The pixels of `area` that are solid in both.
Bitmap overlapBits(const Raster& a, const Raster& b, const Box& area);

/// A pixel's index in the overlap box `c`, in reading order.
constexpr std::int64_t indexInOverlapBox(const Box& c, Point pixel) {
    return std::int64_t{pixel.y - c.y} * c.width + (pixel.x - c.x);
}
/// Where the sampled test takes sample `index`, counted from 0.
constexpr Point pairSample(const Box& c, int stride, std::int64_t index) {
    return {c.x + static_cast<int>(index * stride % c.width),
            c.y + static_cast<int>(index * stride / c.width)};
}
/// How many samples it takes when none hits.
constexpr std::int64_t pairSampleCount(const Box& c, int stride) {
    return (c.area() + stride - 1) / stride;
}

} // namespace hitscope
