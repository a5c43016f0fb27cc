#include <hitscope/motion/body.h>

namespace hitscope {
namespace {

// The tie-break of docs/rules.md.
constexpr double hair = 1e-7;

Point truncated(Vec2 v) {
    return {static_cast<int>(v.x), static_cast<int>(v.y)};
}

} // namespace

Body::Body(const Stencil& stencil, const Pose& pose, Vec2 velocity, Engine engine)
    : stencil_(&stencil), start_(pose.position), velocity_(velocity), turn_(pose.turn()), scale_(pose.scale),
      origin_(pose.origin), low_{HUGE_VAL, HUGE_VAL}, high_{-HUGE_VAL, -HUGE_VAL} {
    for (const int x : {0, stencil.frame().width})
        for (const int y : {0, stencil.frame().height}) {
            const Vec2 scaled{(x - origin_.x) * scale_.x, (y - origin_.y) * scale_.y};
            const Vec2 corner{scaled.x * turn_.x - scaled.y * turn_.y, scaled.x * turn_.y + scaled.y * turn_.x};
            low_ = {std::min(low_.x, corner.x), std::min(low_.y, corner.y)};
            high_ = {std::max(high_.x, corner.x), std::max(high_.y, corner.y)};
        }
    rigid_ = (turn_.x == 0 || turn_.y == 0) && scale_ == Vec2{std::trunc(scale_.x), std::trunc(scale_.y)};
    truncates_ = factsOf(engine).truncates && turn_ == Vec2{1, 0} && scale_ == Vec2{1, 1};
}

Body Body::moving(Vec2 start, Vec2 velocity) const {
    Body other = *this;
    other.start_ = start;
    other.velocity_ = velocity;
    return other;
}

bool Body::looksLike(const Body& other) const {
    return stencil_ == other.stencil_ && turn_ == other.turn_ && scale_ == other.scale_ && origin_ == other.origin_;
}

Box Body::boxAt(double time) const {
    const Vec2 position = positionAt(time);
    if (truncates_)
        return stencil_->frame().moved(truncated(position - origin_));
    const Point anchor = pixelAt(position);
    const Vec2 fraction = position - toVec(anchor);
    const Point low = pixelAt(low_ + fraction + Vec2{0.5, 0.5} + Vec2{hair, hair});
    const Point high = pixelAt(high_ + fraction + Vec2{0.5, 0.5} + Vec2{hair, hair});
    return Box::fromEdges(low.x, low.y, high.x, high.y).moved(anchor);
}

Box Body::sweptBox(double from, double to) const {
    // Not `enclosing`: a sprite thinner than a pixel has an empty box at some times and not at those between.
    const Box first = boxAt(from);
    const Box last = boxAt(to);
    return Box::fromEdges(std::min(first.x, last.x), std::min(first.y, last.y), std::max(first.right(), last.right()),
                          std::max(first.bottom(), last.bottom()));
}

std::array<Ramp, 2> Body::boxRamps() const {
    const double rounding = truncates_ ? 0 : 0.5 + hair;
    return {{{start_.x + low_.x + rounding, velocity_.x}, {start_.y + low_.y + rounding, velocity_.y}}};
}

Vec2 Body::toTexels(Vec2 worldMove) const {
    return {(worldMove.x * turn_.x + worldMove.y * turn_.y) / scale_.x,
            (worldMove.y * turn_.x - worldMove.x * turn_.y) / scale_.y};
}

std::array<Ramp, 2> Body::texelRamps(Point pixel) const {
    const double centre = truncates_ ? 0 : 0.5 - hair;
    const Vec2 at = toTexels(toVec(pixel) - start_ + Vec2{centre, centre}) + origin_;
    const Vec2 rate = toTexels(velocity_);
    return {{{at.x, -rate.x}, {at.y, -rate.y}}};
}

bool Body::solidAt(Point pixel, double time) const {
    const Vec2 position = positionAt(time);
    const Point anchor = pixelAt(position);
    const Vec2 at = truncates_
                        ? toVec(pixel - truncated(position - origin_))
                        : toTexels(centreOf(pixel - anchor) - Vec2{hair, hair} - (position - toVec(anchor))) + origin_;
    const Box& frame = stencil_->frame();
    return at.x >= 0 && at.x < frame.width && at.y >= 0 && at.y < frame.height && stencil_->solid(truncated(at));
}

bool Body::mayCover(const Box& area, double from, double to) const {
    // The pixel centres of the area, as the body sees them over that time, lie within `reach` of `middle`.
    const double slack = (truncates_ ? 0.5 : 0) + 10 * hair;
    const Vec2 half{(area.width - 1) * 0.5 + slack, (area.height - 1) * 0.5 + slack};
    const Vec2 middle =
        toTexels(Vec2{area.x + area.width * 0.5, area.y + area.height * 0.5} - positionAt((from + to) / 2)) + origin_;
    const Vec2 drift = toTexels(velocity_ * ((to - from) / 2));
    const Vec2 turn{std::abs(turn_.x), std::abs(turn_.y)};
    const Vec2 reach{(half.x * turn.x + half.y * turn.y) / std::abs(scale_.x) + std::abs(drift.x),
                     (half.y * turn.x + half.x * turn.y) / std::abs(scale_.y) + std::abs(drift.y)};
    const Vec2 low = middle - reach;
    const Vec2 high = middle + reach;
    const Box& frame = stencil_->frame();
    if (!(high.x >= 0 && high.y >= 0 && low.x < frame.width && low.y < frame.height))
        return false;
    const Point first = truncated({std::max(low.x, 0.0), std::max(low.y, 0.0)});
    const Point last = truncated({std::min(high.x, frame.width - 1.0), std::min(high.y, frame.height - 1.0)});
    return stencil_->mayHold(Box::spanning(first, last));
}

} // namespace hitscope
