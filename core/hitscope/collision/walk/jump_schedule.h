#pragma once

#include <hitscope/scene/scene.h>

namespace hitscope {

/// How far a body can move sideways in each row of pixels that it rises or falls through, at 60
/// ticks a second. Every figure is rounded up, so that no real jump goes further.
class JumpSchedule {
public:
    /// The movement has a jump. Throws InputError when that is past the limit.
    explicit JumpSchedule(const Movement& movement);

    /// In rows.
    int height() const { return height_; }
    /// The same without rounding.
    double exactHeight() const { return exactHeight_; }
    /// In the row that is this far above the take-off, or below the highest point.
    int sidewaysRising(int row) const;
    int sidewaysFalling(int row) const;
    /// In what is left of the tick in which it hits a ceiling or steps off a ledge.
    int sidewaysBeforeFall() const;

private:
    int sidewaysUntilHeight(int height) const;
    int sidewaysUntilDepth(int depth) const;

    /// In pixels and ticks.
    double run_;
    double gravity_;
    double exactHeight_;
    int height_ = 0;
};

} // namespace hitscope
