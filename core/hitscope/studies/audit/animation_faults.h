#pragma once

#include <hitscope/analysis/art_fault.h>

#include <bitset>

/// What only shows when a frame is held against its neighbours.
namespace hitscope {

/// The little that is kept of a frame, so that no animation's pixels need be in memory at once.
struct FrameMeasures {
    Point size{};
    /// The pivot, where the file gives one. Frames are laid over each other by it.
    std::optional<Point> anchor{};
    /// Of the pixels that can be seen, without specks.
    Box bounds{};
    std::int64_t area = 0;
    Vec2 middle{};
    /// By HitboxRole. Unset for a frame whose shapes were never looked for.
    std::optional<std::bitset<3>> roles{};
};

/// The pixels that `measuresOf` measures.
Bitmap bodyBits(const QImage& frame);
FrameMeasures measuresOf(const Bitmap& body, std::optional<Vec2> pivot);
std::bitset<3> rolesAmong(const Hitboxes& shapes);

struct FrameFault {
    /// Within the animation.
    std::size_t frame = 0;
    ArtFault fault{};
};

/// `bodyOf` is asked only for the few frames that are in doubt, and their neighbours.
std::vector<FrameFault> jitterFaults(const std::vector<FrameMeasures>& frames,
                                     const std::function<Bitmap(std::size_t)>& bodyOf);
std::vector<FrameFault> missingShapeFaults(const std::vector<FrameMeasures>& frames);

} // namespace hitscope
