#pragma once

#include <hitscope/motion/stencil.h>

namespace hitscope {

/// A number that changes steadily with time.
struct Ramp {
    double start = 0;
    double rate = 0;
};

/// A sprite that keeps its rotation, scale and frame and moves in a straight line. At every time it has the pixels
/// that a Raster would give it there. Time is in ticks.
class Body {
public:
    Body() = default;
    /// The stencil must outlive it.
    Body(const Stencil& stencil, const Pose& pose, Vec2 velocity, Engine engine);

    /// The same on another path.
    Body moving(Vec2 start, Vec2 velocity) const;
    /// Whether it differs from `other` at most in its path.
    bool looksLike(const Body& other) const;

    const Stencil& stencil() const { return *stencil_; }
    Vec2 start() const { return start_; }
    Vec2 velocity() const { return velocity_; }
    Vec2 positionAt(double time) const { return start_ + velocity_ * time; }
    Box boxAt(double time) const;
    /// Round all its boxes from one time to the other.
    Box sweptBox(double from, double to) const;

    /// Whether each texel covers whole pixels, so that any move only shifts its mask.
    bool isRigid() const { return rigid_; }
    const Stencil::Form& form() const { return stencil_->form(turn_, scale_); }
    /// Whether the engine cuts its position toward zero, with no tie-break to keep two changes apart.
    bool truncates() const { return truncates_; }
    /// Its box's left and top change only when these pass a whole number.
    std::array<Ramp, 2> boxRamps() const;
    /// The texel under the pixel changes only when these pass a whole number.
    std::array<Ramp, 2> texelRamps(Point pixel) const;

    /// These two need a prepared stencil.
    bool solidAt(Point pixel, double time) const;
    /// False only when no pixel of `area` is solid at any time from one to the other.
    bool mayCover(const Box& area, double from, double to) const;

private:
    Vec2 toTexels(Vec2 worldMove) const;

    const Stencil* stencil_ = nullptr;
    Vec2 start_;
    Vec2 velocity_;
    Vec2 turn_;
    Vec2 scale_;
    Vec2 origin_;
    /// The corners of its box, from its position.
    Vec2 low_;
    Vec2 high_;
    bool rigid_ = false;
    bool truncates_ = false;
};

} // namespace hitscope
