#pragma once

#include <hitscope/collision/collider.h>
#include <hitscope/collision/swept/texel_mask.h>
#include <hitscope/raster/placement.h>

namespace hitscope {

/// A linear function of time: start + rate · time.
struct Ramp {
    double start = 0;
    double rate = 0;
    /// Only crossings of the integers from `least` to `most` matter.
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
};

/// A sprite that keeps its rotation, scale and frame and moves in a straight line. At every time it
/// has the pixels that a Raster would give it there. Time is in ticks.
class Body {
public:
    Body() = default;
    /// `texelMask` and `geometry` must outlive it. With a null `geometry`, the game tests its box.
    Body(const TexelMask& texelMask, const Pose& pose, Vec2 velocity, Engine engine,
         const ColliderGeometry* geometry = nullptr);

    /// A copy with another start and velocity.
    Body moving(Vec2 start, Vec2 velocity) const;
    /// Whether it differs from `other` at most in its path.
    bool hasSameAppearance(const Body& other) const;

    const TexelMask& texelMask() const { return *texelMask_; }
    Vec2 start() const { return start_; }
    Vec2 velocity() const { return velocity_; }
    Vec2 positionAt(double time) const { return start_ + velocity_ * time; }
    Box boxAt(double time) const;
    /// The bounding box of all its boxes between the two times.
    Box sweptBox(double from, double to) const;
    /// The same, enlarged to hold its hitboxes too.
    Box sweptBoxWithHitboxes(double from, double to) const;
    const ColliderGeometry& geometry() const;
    /// Where the engine puts it to test it against `other`.
    Collider colliderAgainst(const Body& other, double time) const;

    /// Whether each texel covers whole pixels, so that any move only shifts its mask.
    bool isRigid() const;
    const TexelMask::RigidPose& rigidPose() const {
        return texelMask_->rigidPose(placement_.turn(), placement_.scale());
    }
    /// Whether the engine rounds its position, with no tie-break to keep two changes apart.
    bool isRounded() const { return placement_.rounding() != Placement::Rounding::None; }
    /// Turned and smoothed, its pixels change all the time as it moves.
    bool changesGradually() const {
        return placement_.sampler() == Placement::Sampler::Smooth && !placement_.isSquare();
    }
    /// Its box where the engine puts it to test it against `other`.
    Box boxAgainst(const Body& other, double time) const;
    /// That box moves only when the box of `other` does, or when one of these crosses an integer.
    std::array<Ramp, 2> rampsAgainst(const Body& other) const;
    /// Its box's left and top change only when these pass a whole number.
    std::array<Ramp, 2> boxRamps() const;
    /// The pixel changes only when these pass a whole number. Smoothed, they count sixteenths of a
    /// texel.
    std::array<Ramp, 2> texelRamps(Point pixel) const;

    /// These two need `texelMask().prepare()` to have been called.
    bool solidAt(Point pixel, double time) const;
    /// False only when no pixel of `area` is solid at any time from one to the other, even if each
    /// texel strays from its path by `margin` pixels.
    bool mayCover(const Box& area, double from, double to, double margin = 0) const;

private:
    bool isTestedByOffsetTo(const Body& other) const {
        return placement_.truncatesPairOffset() && other.placement_.truncatesPairOffset();
    }
    Affine shapesToWorld(double time) const;
    Vec2 cornerAt(double time) const { return positionAt(time) + placement_.corner(); }

    const TexelMask* texelMask_ = nullptr;
    Vec2 start_;
    Vec2 velocity_;
    Placement placement_;
    const QImage* reducedImage_ = nullptr;
    /// Null for a plain box.
    const ColliderGeometry* geometry_ = nullptr;
    /// From the frame to the world, for a position of (0, 0).
    Affine shapeTransform_;
};

} // namespace hitscope
