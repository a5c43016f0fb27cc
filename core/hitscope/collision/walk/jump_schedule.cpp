#include <hitscope/collision/walk/jump_schedule.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

constexpr double ticksPerSecond = 60;

int roundUpDistance(double distance) {
    return static_cast<int>(std::min(std::ceil(distance - 1e-9), 1e9));
}

} // namespace

JumpSchedule::JumpSchedule(const Movement& movement)
    : run_(movement.run / ticksPerSecond),
      gravity_(movement.gravity / (ticksPerSecond * ticksPerSecond)) {
    // The first tick moves at the whole speed, so the ticks lie on the parabola of a jump that is
    // faster by half a tick of gravity.
    const double speed = *movement.jump / ticksPerSecond + gravity_ / 2;
    exactHeight_ = speed * speed / (2 * gravity_);
    if (exactHeight_ > limits::jumpHeight)
        throw InputError({}, {},
                         "the jump is " + decimal(exactHeight_, 0) + " px high, and the limit is " +
                             grouped(limits::jumpHeight));
    height_ = roundUpDistance(exactHeight_);
}

int JumpSchedule::sidewaysUntilHeight(int height) const {
    const auto ticksToTop = [&](double rest) { return std::sqrt(2 * rest / gravity_); };
    return roundUpDistance(
        run_ * (ticksToTop(exactHeight_) - ticksToTop(std::max(exactHeight_ - height, 0.0))));
}

int JumpSchedule::sidewaysUntilDepth(int depth) const {
    return roundUpDistance(run_ * std::sqrt(2 * depth / gravity_));
}

int JumpSchedule::sidewaysRising(int row) const {
    return sidewaysUntilHeight(row + 1) - sidewaysUntilHeight(row);
}

int JumpSchedule::sidewaysFalling(int row) const {
    return sidewaysUntilDepth(row + 1) - sidewaysUntilDepth(row);
}

int JumpSchedule::sidewaysBeforeFall() const {
    return roundUpDistance(run_ / 2);
}

} // namespace hitscope
