#pragma once

#include <hitscope/collision/pair.h>

namespace hitscope {

namespace limits {
constexpr std::int64_t missMapMoves = 1 << 26;
/// These two are summed over all pairs of frames.
constexpr std::int64_t missMapTests = 1 << 28;
constexpr std::int64_t missMapPixelPairs = std::int64_t{1} << 42;
} // namespace limits

/// One frame of each sprite, with B moved from where it stands.
struct MissCase {
    Point move{};
    int frameA = 0;
    int frameB = 0;

    friend bool operator==(const MissCase&, const MissCase&) = default;
};

struct WrongMoves {
    Bitmap moves{};
    /// Over several frames, each pair of frames at each move counts once.
    std::int64_t count = 0;
    /// The largest overlap that is missed, or the widest gap of a phantom hit, and the first case
    /// with it.
    double size = 0;
    std::optional<MissCase> worst{};

    friend bool operator==(const WrongMoves&, const WrongMoves&) = default;
};

/// The game's answer against the exact one, at every whole-pixel move of B at which the two could
/// meet. A bitmap covers `moves`, or is empty when the game's test cannot be wrong in that way.
struct OffsetMap {
    Box moves{};
    /// A move here that is also among the wrong ones counts as wrong.
    Bitmap hitMoves{};
    std::int64_t hits = 0;
    WrongMoves missed{};
    WrongMoves phantom{};

    friend bool operator==(const OffsetMap&, const OffsetMap&) = default;
};

/// The moves of `b` at which it meets `a`: their Minkowski difference.
Box findMeetingMoves(const Box& a, const Box& b);
/// The moves at which the boxes or shapes of any two frames can meet. Throws InputError past a
/// limit, or when a sprite has no pixels.
Box computeMoveBounds(const std::vector<Raster>& framesOfA, const std::vector<Raster>& framesOfB);

/// The position that moves the sprite's pixels by `move`. Where an engine truncates, crossing zero
/// takes a pixel more.
Vec2 positionAfterMove(const Sprite& sprite, const Settings& settings, Point move);

} // namespace hitscope
