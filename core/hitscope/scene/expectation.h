#pragma once

#include <hitscope/geometry/vec2.h>
#include <hitscope/scene/hitbox.h>

namespace hitscope {

enum class Question { Touch, Sight };

enum class Side { Right, Left, Up, Down };

constexpr Vec2 toUnitVector(Side side) {
    switch (side) {
    case Side::Right:
        return {1, 0};
    case Side::Left:
        return {-1, 0};
    case Side::Up:
        return {0, -1};
    case Side::Down:
        break;
    }
    return {0, 1};
}

/// How far a sprite's `hit` shapes reach from its origin on each of some frames, to half a pixel.
struct ReachPin {
    double pixels = 0;
    /// None stands for the frame shown.
    QStringList frames{};
    Side toward = Side::Right;

    friend bool operator==(const ReachPin&, const ReachPin&) = default;
};

/// How much of a target with a size is hidden.
enum class Cover { None, Half, ThreeQuarters, Total };

/// What a pin asks of the walk study: whether the body reaches a target, escapes, or falls.
enum class WalkPin { Reaches, Escapes, Falls };

/// A pinned verdict: whether two sprites touch, or whether one end sees the other.
struct Expectation {
    Question question = Question::Touch;
    QString a{};
    QString b{};
    bool answer = true;
    UnknownKeys unknown{};
    /// Judged by the game's answer, and not the exact one.
    bool byGame = false;
    /// When set, this is what is pinned, and both `a` and `b` are the sprite.
    std::optional<ReachPin> reach{};
    /// When set, `a` is the body, and `b` its target or else the body again.
    std::optional<WalkPin> walk{};
    /// When set, what is pinned is the cover that `b` has from `a`.
    std::optional<Cover> cover{};

    friend bool operator==(const Expectation&, const Expectation&) = default;
};

} // namespace hitscope
