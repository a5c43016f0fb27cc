#include <hitscope/collision/swept/path.h>

namespace hitscope {
namespace {

double findMaxAxisSpeed(const Body& a, const Body& b) {
    return std::max({std::abs(a.velocity().x), std::abs(a.velocity().y), std::abs(b.velocity().x),
                     std::abs(b.velocity().y), 1e-300});
}

/// The times, in order, at which a ramp passes its whole numbers.
class IntegerCrossings {
public:
    IntegerCrossings(const Ramp& ramp, double after) : ramp_(ramp) {
        if (ramp.rate == 0)
            return;
        const double now = ramp.start + ramp.rate * after;
        integer_ = ramp.rate > 0 ? std::max(std::floor(now), ramp.least)
                                 : std::min(std::ceil(now), ramp.most);
        findNext();
    }

    double nextAfter(double time) {
        while (next_ <= time) {
            integer_ += ramp_.rate > 0 ? 1 : -1;
            findNext();
        }
        return next_;
    }

private:
    void findNext() {
        next_ = integer_ >= ramp_.least && integer_ <= ramp_.most
                    ? (integer_ - ramp_.start) / ramp_.rate
                    : HUGE_VAL;
    }

    Ramp ramp_;
    double integer_ = 0;
    double next_ = HUGE_VAL;
};

/// The first time interval in which `condition(time)` is true. It can change only at the crossings.
/// With `testsCrossings`, its value at a crossing may differ from the values on both sides.
template <typename Condition>
std::optional<Span> findFirstInterval(std::array<IntegerCrossings, 4> crossings, Span within,
                                      bool testsCrossings, const Condition& condition) {
    for (double from = within.from;;) {
        double to = within.to;
        for (IntegerCrossings& axis : crossings)
            to = std::min(to, axis.nextAfter(from));
        if (condition((from + to) / 2))
            return Span{from, to};
        if (testsCrossings && condition(from))
            return Span{from, from};
        if (from >= within.to)
            return std::nullopt;
        from = to;
    }
}

/// The same for a condition that may also change between crossings, which are then close together.
/// The start is refined by bisection.
template <typename Condition>
std::optional<Span> findFirstGradualInterval(const std::array<IntegerCrossings, 4>& crossings,
                                             Span within, const Condition& condition) {
    if (condition(within.from))
        return findFirstInterval(crossings, within, false, [](double) { return true; });
    double before = within.from;
    double after = within.to;
    std::optional<Span> found = findFirstInterval(crossings, within, false, [&](double time) {
        const bool isTrue = condition(time);
        if (isTrue)
            after = time;
        else
            before = time;
        return isTrue;
    });
    if (!found && !condition(within.to))
        return std::nullopt;
    for (int round = 0; round < 30; ++round) {
        const double middle = (before + after) / 2;
        if (condition(middle))
            after = middle;
        else
            before = middle;
    }
    return Span{after, found ? found->to : within.to};
}

bool rigidPosesOverlap(const TexelMask::RigidPose& a, const TexelMask::RigidPose& b, Point offset) {
    return a.mask && b.mask ? overlaps(*a.mask, *b.mask, offset)
                            : touches(a.raster, b.raster.moved(offset));
}

Point offsetAt(const Body& a, const Body& b, double time) {
    return b.boxAgainst(a, time).topLeft() - a.boxAt(time).topLeft();
}

/// Rigid bodies are two fixed masks, so each whole-pixel step of either needs one test.
std::optional<Span> findFirstRigidContact(const Body& a, const Body& b, Span within,
                                          const Progress& progress) {
    const TexelMask::RigidPose& poseA = a.rigidPose();
    const TexelMask::RigidPose& poseB = b.rigidPose();
    const auto [ax, ay] = a.boxRamps();
    const auto [bx, by] = b.rampsAgainst(a);
    std::optional<Point> lastClearOffset;
    return findFirstInterval(
        {{{ax, within.from}, {ay, within.from}, {bx, within.from}, {by, within.from}}}, within,
        a.isRounded() || b.isRounded(), [&](double time) {
            progress.check();
            const Point offset = offsetAt(a, b, time);
            if (offset != lastClearOffset && rigidPosesOverlap(poseA, poseB, offset))
                return true;
            lastClearOffset = offset;
            return false;
        });
}

/// A turned or stretched sprite changes shape with every fraction of a pixel that it moves. So this
/// halves space and time, drops the parts that either body cannot cover, and follows each remaining
/// pixel from texel to texel.
class PixelSearch {
public:
    PixelSearch(const Body& a, const Body& b, const Progress& progress)
        : a_(a), b_(b), progress_(progress), speed_(findMaxAxisSpeed(a, b)) {
        a.texelMask().prepare();
        b.texelMask().prepare();
    }

    std::optional<Span> findFirstContactInterval(Span within) {
        search(sharedBox(within), within);
        return best_;
    }

    /// If they touch at the start of `within`, an interval from there in which they keep touching.
    /// It follows up to 8 overlapping pixels and takes the one that overlaps longest, which is far
    /// quicker than a search.
    std::optional<Span> findOngoingContact(Span within) const {
        std::optional<Span> longest;
        int tried = 0;
        scan(sharedBox({within.from, within.from}), within.from, [&](Point pixel) {
            const double until =
                findPixelInterval(pixel, within, false).value_or(Span{within.to, within.to}).from;
            if (!longest || until > longest->to)
                longest = {within.from, until};
            ++tried;
            return tried < 8;
        });
        return longest;
    }

    /// Visits the pixels of `area` that are solid in both, until `visit` returns false.
    template <typename Visit>
    bool scan(const Box& area, double time, const Visit& visit) const {
        if (area.empty() || !mayTouch(area, {time, time}))
            return true;
        if (area.area() > 12) {
            progress_.check();
            const auto [one, other] = splitInHalves(area);
            return scan(one, time, visit) && scan(other, time, visit);
        }
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                if (solidInBoth({x, y}, time) && !visit(Point{x, y}))
                    return false;
        return true;
    }

private:
    Box sharedBox(Span span) const {
        return intersection(a_.sweptBox(span.from, span.to), b_.sweptBox(span.from, span.to));
    }
    bool mayTouch(const Box& area, Span span) const {
        return a_.mayCover(area, span.from, span.to) && b_.mayCover(area, span.from, span.to);
    }
    bool solidInBoth(Point pixel, double time) const {
        return a_.solidAt(pixel, time) && b_.solidAt(pixel, time);
    }

    void search(const Box& area, Span span) {
        if (area.empty() || (best_ && best_->from <= span.from) || !mayTouch(area, span))
            return;
        progress_.check();
        const double travel = speed_ * (span.to - span.from);
        if (travel > 2 * std::max(area.width, area.height)) {
            const double middle = (span.from + span.to) / 2;
            for (const Span part : {Span{span.from, middle}, Span{middle, span.to}})
                search(travel > 16 ? intersection(area, sharedBox(part)) : area, part);
        } else if (area.area() > 1) {
            for (const Box& part : splitInHalves(area))
                search(part, span);
        } else if (const auto found = findPixelInterval(area.topLeft(), span, true);
                   found && (!best_ || found->from < best_->from)) {
            best_ = found;
        }
    }

    /// The first interval in which the pixel is solid in both, or with `solid` false, is not.
    std::optional<Span> findPixelInterval(Point pixel, Span span, bool solid) const {
        const auto [ax, ay] = a_.texelRamps(pixel);
        const auto [bx, by] = b_.texelRamps(pixel);
        const std::array<IntegerCrossings, 4> crossings{
            {{ax, span.from}, {ay, span.from}, {bx, span.from}, {by, span.from}}};
        const auto condition = [&](double time) { return solidInBoth(pixel, time) == solid; };
        return a_.changesGradually() || b_.changesGradually()
                   ? findFirstGradualInterval(crossings, span, condition)
                   : findFirstInterval(crossings, span, a_.isRounded() || b_.isRounded(),
                                       condition);
    }

    const Body& a_;
    const Body& b_;
    const Progress& progress_;
    double speed_;
    std::optional<Span> best_;
};

PairResult testRigidPoses(const Body& a, const Body& b, double time, int stride,
                          const Progress& progress) {
    return testPair(a.rigidPose().raster.moved(a.boxAt(time).topLeft()),
                    b.rigidPose().raster.moved(b.boxAgainst(a, time).topLeft()), stride, progress);
}

} // namespace

std::array<Box, 2> splitInHalves(const Box& area) {
    if (area.width >= area.height)
        return {{{area.x, area.y, area.width / 2, area.height},
                 Box::fromEdges(area.x + area.width / 2, area.y, area.right(), area.bottom())}};
    return {{{area.x, area.y, area.width, area.height / 2},
             Box::fromEdges(area.x, area.y + area.height / 2, area.right(), area.bottom())}};
}

Box sharedBoxAt(const Body& a, const Body& b, double time) {
    return intersection(a.boxAt(time), b.boxAgainst(a, time));
}

Verdict verdictAt(const Body& a, const Body& b, double time, int stride, const Progress& progress) {
    const Box c = sharedBoxAt(a, b, time);
    if (c.empty())
        return Verdict::Clear;
    if (a.isRigid() && b.isRigid()) {
        if (!rigidPosesOverlap(a.rigidPose(), b.rigidPose(), offsetAt(a, b, time)))
            return Verdict::Clear;
        return testRigidPoses(a, b, time, stride, progress).verdict();
    }
    Verdict verdict = Verdict::Clear;
    PixelSearch(a, b, progress).scan(c, time, [&](Point pixel) {
        verdict = indexInOverlapBox(c, pixel) % stride == 0 ? Verdict::Found : Verdict::Missed;
        return verdict != Verdict::Found;
    });
    return verdict;
}

Overlap overlapAt(const Body& a, const Body& b, double time, const Progress& progress) {
    if (a.isRigid() && b.isRigid()) {
        const PairResult result = testRigidPoses(a, b, time, 1, progress);
        return {result.area, result.first.value_or(Point())};
    }
    Overlap overlap;
    PixelSearch(a, b, progress)
        .scan(intersection(a.boxAt(time), b.boxAt(time)), time, [&](Point pixel) {
            if (overlap.area == 0 || readsBefore(pixel, overlap.first))
                overlap.first = pixel;
            ++overlap.area;
            return true;
        });
    return overlap;
}

std::optional<Span> findProximityInterval(const Body& a, const Body& b, Span within) {
    // A slab test of the two moving boxes, with a margin: rounding can move a side by a pixel at
    // either time, or by two where truncation crosses zero.
    const Box boxA = a.sweptBoxWithHitboxes(0, 0).grown(4);
    const Box boxB = b.sweptBoxWithHitboxes(0, 0);
    const Vec2 relativeVelocity = b.velocity() - a.velocity();
    const auto clipToSlab = [&](double least, double most, double rate) {
        if (rate == 0)
            return least <= 0 && most >= 0;
        within = {std::max(within.from, std::min(least / rate, most / rate)),
                  std::min(within.to, std::max(least / rate, most / rate))};
        return within.from <= within.to;
    };
    const bool close =
        clipToSlab(boxA.x - boxB.right(), boxA.right() - boxB.x, relativeVelocity.x) &&
        clipToSlab(boxA.y - boxB.bottom(), boxA.bottom() - boxB.y, relativeVelocity.y);
    return close ? std::optional(within) : std::nullopt;
}

std::optional<Span> findFirstContactInterval(const Body& a, const Body& b, Span within,
                                             const Progress& progress) {
    const std::optional<Span> close = findProximityInterval(a, b, within);
    if (!close)
        return std::nullopt;
    return a.isRigid() && b.isRigid()
               ? findFirstRigidContact(a, b, *close, progress)
               : PixelSearch(a, b, progress).findFirstContactInterval(*close);
}

double pickTimeInContact(const Body& a, const Body& b, Span touch) {
    return std::min((touch.from + touch.to) / 2,
                    touch.from + 1e-5 / std::max(findMaxAxisSpeed(a, b), 1.0));
}

std::vector<Span> findContactIntervals(const Body& a, const Body& b, Span within, std::size_t most,
                                       const Progress& progress) {
    std::vector<Span> runs;
    const double timeEpsilon = 1e-8 / findMaxAxisSpeed(a, b);
    while (within.from <= within.to) {
        std::optional<Span> touch;
        if (!a.isRigid() || !b.isRigid())
            touch = PixelSearch(a, b, progress).findOngoingContact(within);
        if (!touch)
            touch = findFirstContactInterval(a, b, within, progress);
        const bool extendsLastRun = touch && !runs.empty() && touch->from <= within.from;
        if (!touch || (!extendsLastRun && runs.size() == most))
            break;
        if (!extendsLastRun)
            runs.push_back(*touch);
        runs.back().to = touch->to;
        within.from = std::max(touch->to + timeEpsilon, std::nextafter(touch->to, HUGE_VAL));
    }
    return runs;
}

} // namespace hitscope
