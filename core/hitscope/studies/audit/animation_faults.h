#pragma once

#include <hitscope/analysis/art_fault.h>

#include <bitset>

/// Faults that show only when a frame is compared with its neighbours.
namespace hitscope {

/// A summary of a frame, so that an animation's pixels need not all be in memory at once.
struct FrameMeasures {
    Point size{};
    /// The pivot, where the file gives one. Frames are laid over each other by it.
    std::optional<Point> anchor{};
    /// The bounds, area and centroid of the visible pixels, without specks.
    Box bounds{};
    std::int64_t area = 0;
    Vec2 middle{};
    /// The area of the largest connected piece of those.
    std::int64_t largestPiece = 0;
    /// By HitboxRole. Unset for a frame whose shapes were never looked for.
    std::optional<std::bitset<3>> roles{};

    bool isInPieces() const { return largestPiece * 5 < area * 4; }
};

/// The visible pixels without specks, as `measureFrame` takes them.
Bitmap extractBodyMask(const QImage& frame);
FrameMeasures measureFrame(const Bitmap& body, std::optional<Vec2> pivot);
std::bitset<3> collectHitboxRoles(const Hitboxes& shapes);

struct FrameFault {
    /// Within the animation.
    std::size_t frame = 0;
    ArtFault fault{};
};

/// `loadBody` is called only for the few suspected frames and their neighbours.
std::vector<FrameFault> findJitterFaults(const std::vector<FrameMeasures>& frames,
                                         const std::function<Bitmap(std::size_t)>& loadBody);
std::vector<FrameFault> findMissingShapeFaults(const std::vector<FrameMeasures>& frames);

} // namespace hitscope
