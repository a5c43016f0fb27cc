#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/collision/swept/body.h>

/// Sprites that turn or change scale as they move, from time 0 to time 1.
namespace hitscope {

/// Whether the rotation or scale changes, and gradually. A flip, or a turn of 90° or more, is a
/// jump from one pose to the other.
bool isSwing(const Pose& from, const Pose& to);
/// Linear in position, and for a swing in scale and along the shorter arc. The origin is `from`'s.
Pose interpolatePose(const Pose& from, const Pose& to, double time);

/// One frame of a sprite between two poses.
class Swing {
public:
    /// `frame` gives the pixels and shapes, which must outlive it.
    Swing(const Body& frame, const Pose& from, const Pose& to, Engine engine);

    Body bodyAt(double time) const;
    Vec2 offset() const { return to_.position - from_.position; }
    /// No point travels further than this on account of the turn and the change of scale.
    double arcLength() const { return arcLength_; }
    /// Holds its pixels and shapes at every time from one to the other.
    Box boundsBetween(double from, double to) const;
    /// False only when its pixels and those of `other` touch at no time from one to the other.
    bool mayTouchBetween(const Swing& other, double from, double to) const;

private:
    /// It has the pose of that time, and moves on from there without turning.
    Body movingBodyAt(double time) const;

    const TexelMask* texelMask_;
    const ColliderGeometry* geometry_;
    Pose from_;
    Pose to_;
    Engine engine_;
    double arcLength_ = 0;
};

/// A time just after the start of the first contact that both begins and ends between 0 and 1.
/// `touches` is asked at steps over which no point of one moves more than an eighth of a pixel
/// against the other, except where their bounds are apart or, unless `byShapes`, their pixels are.
std::optional<double> findPassingContact(const Swing& a, const Swing& b, bool byShapes,
                                         const std::function<bool(double time)>& touches,
                                         const Progress& progress = {});

} // namespace hitscope
