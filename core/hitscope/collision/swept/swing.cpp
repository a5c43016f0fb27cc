#include <hitscope/collision/swept/swing.h>

#include <hitscope/collision/swept/path.h>
#include <hitscope/raster/shape_placing.h>

#include <numbers>

namespace hitscope {
namespace {

constexpr double pixelsPerSwingStep = 0.125;

double findShorterArc(const Pose& from, const Pose& to) {
    return std::remainder(to.rotation - from.rotation, 360.0);
}

/// An engine's rounding can add a pixel at either of two poses.
Box growByStray(const Box& box, double pixels) {
    return box.grown(static_cast<int>(std::ceil(pixels)) + 2);
}

/// Whether halving the area leads to a part of a few pixels for which `mayHold` is true.
template <typename MayHold>
bool anySmallPart(const Box& area, const MayHold& mayHold) {
    if (!mayHold(area))
        return false;
    if (area.area() <= 2)
        return true;
    const auto [one, other] = splitInHalves(area);
    return anySmallPart(one, mayHold) || anySmallPart(other, mayHold);
}

/// Walks the steps in order of time, and halves the range to skip those that surely do not touch.
class PassingContactSearch {
public:
    PassingContactSearch(const Swing& a, const Swing& b, bool byShapes,
                         const std::function<bool(double)>& touches, const Progress& progress)
        : a_(a), b_(b), byShapes_(byShapes), touches_(touches), progress_(progress) {
        const double travel = (b.offset() - a.offset()).length() + a.arcLength() + b.arcLength();
        steps_ = std::max<std::int64_t>(
            static_cast<std::int64_t>(std::ceil(travel / pixelsPerSwingStep)), 2);
    }

    std::optional<double> run() {
        if (!visit(0, steps_))
            return std::nullopt;
        double apart = toTime(firstTouching_ - 1);
        double touching = toTime(firstTouching_);
        for (int round = 0; round < 4; ++round) {
            const double middle = (apart + touching) / 2;
            if (touches_(middle))
                touching = middle;
            else
                apart = middle;
        }
        return touching;
    }

private:
    double toTime(std::int64_t step) const {
        return static_cast<double>(step) / static_cast<double>(steps_);
    }

    /// Both ends are included. Returns whether a contact has begun and ended.
    bool visit(std::int64_t first, std::int64_t last) {
        progress_.check();
        if (first == last)
            return noteStep(first, touches_(toTime(first)));
        const double from = toTime(first);
        const double to = toTime(last);
        const bool mayTouch = byShapes_
                                  ? a_.boundsBetween(from, to).meets(b_.boundsBetween(from, to))
                                  : a_.mayTouchBetween(b_, from, to);
        if (!mayTouch)
            return noteStep(first, false);
        const std::int64_t middle = first + (last - first) / 2;
        return visit(first, middle) || visit(middle + 1, last);
    }

    bool noteStep(std::int64_t step, bool isTouching) {
        if (isTouching && wasApart_ && firstTouching_ < 0) {
            firstTouching_ = step;
            if (!touches_(1))
                return true;
        }
        wasApart_ = !isTouching;
        return !isTouching && firstTouching_ >= 0;
    }

    const Swing& a_;
    const Swing& b_;
    bool byShapes_;
    const std::function<bool(double)>& touches_;
    const Progress& progress_;
    std::int64_t steps_ = 0;
    std::int64_t firstTouching_ = -1;
    bool wasApart_ = false;
};

} // namespace

bool isSwing(const Pose& from, const Pose& to) {
    if (from.rotation == to.rotation && from.scale == to.scale)
        return false;
    const bool flips = from.scale.x * to.scale.x < 0 || from.scale.y * to.scale.y < 0;
    const double arc = std::abs(findShorterArc(from, to));
    return !flips && arc < 90 && (arc > 0 || from.scale != to.scale);
}

Pose interpolatePose(const Pose& from, const Pose& to, double time) {
    Pose pose = from;
    pose.position = from.position + (to.position - from.position) * time;
    if (isSwing(from, to)) {
        pose.rotation += findShorterArc(from, to) * time;
        pose.scale = from.scale + (to.scale - from.scale) * time;
    }
    return pose;
}

Swing::Swing(const Body& frame, const Pose& from, const Pose& to, Engine engine)
    : texelMask_(&frame.texelMask()), geometry_(&frame.geometry()), from_(from), to_(to),
      engine_(engine) {
    if (!isSwing(from, to))
        return;
    const Box all = enclosing(texelMask_->frame(), geometry_->bounds({}));
    const Vec2 reach{
        std::max(std::abs(all.x - from.origin.x), std::abs(all.right() - from.origin.x)),
        std::max(std::abs(all.y - from.origin.y), std::abs(all.bottom() - from.origin.y))};
    const auto scaleReach = [&](Vec2 scale) {
        return Vec2{reach.x * scale.x, reach.y * scale.y}.length();
    };
    const double radius = std::max(scaleReach(from.scale), scaleReach(to.scale));
    const double radians = std::abs(findShorterArc(from, to)) * std::numbers::pi / 180;
    arcLength_ = radius * radians + scaleReach(to.scale - from.scale);
}

Body Swing::bodyAt(double time) const {
    return {*texelMask_, interpolatePose(from_, to_, time), {}, engine_, geometry_};
}

Body Swing::movingBodyAt(double time) const {
    return {*texelMask_, interpolatePose(from_, to_, time), offset(), engine_, geometry_};
}

Box Swing::boundsBetween(double from, double to) const {
    const double half = (to - from) / 2;
    return growByStray(movingBodyAt(from + half).sweptBoxWithHitboxes(-half, half),
                       arcLength_ * half);
}

bool Swing::mayTouchBetween(const Swing& other, double from, double to) const {
    const double half = (to - from) / 2;
    const Body own = movingBodyAt(from + half);
    const Body others = other.movingBodyAt(from + half);
    const double ownStray = arcLength_ * half;
    // Flixel shifts one sprite of a pair by up to a pixel.
    const double othersStray = other.arcLength_ * half + pairReach(engine_);
    const Box shared = intersection(growByStray(own.sweptBox(-half, half), ownStray),
                                    growByStray(others.sweptBox(-half, half), othersStray));
    if (shared.empty())
        return false;
    texelMask_->prepare();
    other.texelMask_->prepare();
    return anySmallPart(shared, [&](const Box& area) {
        return own.mayCover(area, -half, half, ownStray) &&
               others.mayCover(area, -half, half, othersStray);
    });
}

std::optional<double> findPassingContact(const Swing& a, const Swing& b, bool byShapes,
                                         const std::function<bool(double)>& touches,
                                         const Progress& progress) {
    return PassingContactSearch(a, b, byShapes, touches, progress).run();
}

} // namespace hitscope
