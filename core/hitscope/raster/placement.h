#pragma once

#include <hitscope/raster/blend.h>
#include <hitscope/scene/scene.h>

#include <array>

namespace hitscope {

/// Pixels are sampled this far before their centres, and box edges are rounded with the same
/// offset, so that a centre exactly on an edge always falls on the same side.
constexpr double tieBreak = 1e-7;

/// How one engine turns a frame, with one rotation, scale and origin, into pixels wherever it
/// stands. Sprites at rest and in motion both go by this. Its pixels count from the anchor, a whole
/// pixel of the world that the position gives.
class Placement {
public:
    /// What the engine does to a position first. With any but `None`, the pixels are the same
    /// wherever the sprite is.
    enum class Rounding { None, Down, TowardZero, HalfAway, HalfEven };
    enum class Sampler { Nearest, Smooth, Pygame };

    struct SplitPosition {
        Point anchor{};
        /// Zero when the position is rounded.
        Vec2 fraction{};
    };

    Placement() = default;
    /// The pose's position plays no part.
    Placement(const Pose& pose, const Box& frame, Engine engine);

    Rounding rounding() const { return rounding_; }
    Sampler sampler() const { return sampler_; }
    /// From the position to the point that is rounded.
    Vec2 reference() const { return reference_; }
    Vec2 turn() const { return turn_; }
    Vec2 scale() const { return scale_; }
    Vec2 origin() const { return origin_; }
    /// From the position to the top-left of the placed corners.
    Vec2 corner() const { return low_; }
    /// Not turned, or by quarters only.
    bool isSquare() const { return turn_.x == 0 || turn_.y == 0; }
    /// Whether the engine tests two such sprites by their offset, truncated toward zero.
    bool truncatesPairOffset() const { return rounding_ == Rounding::Down; }

    SplitPosition splitPosition(Vec2 position) const;
    Box box(Vec2 fraction) const;
    /// The point of the frame that the pixel shows, which may lie outside it. It is monotonic along
    /// rows and columns.
    Vec2 texelUnder(Point pixel, Vec2 fraction) const {
        if (sampler_ == Sampler::Pygame)
            return surfaceTexel(pixel);
        const Vec2 at = toTexels({pixel.x + 0.5 - tieOffset_.x - (fraction.x - reference_.x),
                                  pixel.y + 0.5 - tieOffset_.y - (fraction.y - reference_.y)}) +
                        origin_;
        if (accumulatesSteps_ && std::abs(at.x - std::round(at.x)) < 1e-4)
            return {accumulateTexelX(pixel.x), at.y};
        return at;
    }
    /// The bounding box of all the texels that the pixels of `area` can show; within the frame.
    Box texelsUnder(const Box& area, Vec2 fraction) const;
    /// For `Sampler::Smooth`, which blends the texels of a reduced copy when the frame is drawn
    /// small.
    BilinearSample blendAt(Point pixel, Vec2 fraction) const;
    Point blendedSize() const { return blendedSize_; }
    bool isReduced() const { return blendedSize_ != size_; }
    /// How far from a pixel's own texel, in texels of the frame, others can show in it.
    double blur() const;
    /// A move in the world as one in the frame.
    Vec2 toTexels(Vec2 move) const {
        return {(move.x * turn_.x + move.y * turn_.y) / scale_.x,
                (move.y * turn_.x - move.x * turn_.y) / scale_.y};
    }

    friend bool operator==(const Placement&, const Placement&) = default;

private:
    /// The image that pygame's transforms give, and the 16.16 point of the scaled one that each of
    /// its pixels copies.
    struct Surface {
        Box box{};
        Point scaled{};
        std::array<std::int64_t, 2> first{};
        std::array<std::int64_t, 2> perColumn{};
        std::array<std::int64_t, 2> perRow{};

        friend bool operator==(const Surface&, const Surface&) = default;
    };

    void makeSurface(double rotation);
    Vec2 surfaceTexel(Point pixel) const;
    double accumulateTexelX(int column) const;
    double computeEdgeCoverage(Point pixel, Vec2 fraction) const;
    Vec2 transformCorner(Point corner) const;

    Point size_;
    Point blendedSize_;
    Vec2 turn_;
    Vec2 scale_;
    Vec2 origin_;
    Vec2 low_;
    Vec2 high_;
    Vec2 reference_;
    /// How far before its centre a pixel is sampled.
    Vec2 tieOffset_{tieBreak, tieBreak};
    /// GameMaker goes along a row by adding 1 / scale, so that the rounding of those sums settles
    /// its ties.
    bool accumulatesSteps_ = false;
    Rounding rounding_ = Rounding::None;
    Sampler sampler_ = Sampler::Nearest;
    Surface surface_;
};

/// Truncates the offset between two top-left corners toward zero, as Flixel does.
inline Point truncateOffset(Vec2 offset) {
    // Fractions that are equal in decimals may not be so in doubles.
    const auto truncate = [](double v) { return static_cast<int>(v + std::copysign(1e-9, v)); };
    return {truncate(offset.x), truncate(offset.y)};
}

/// How far apart two sprites' boxes can be, and this engine still find that they meet.
constexpr int pairReach(Engine engine) {
    return engine == Engine::Flixel ? 1 : 0;
}

} // namespace hitscope
