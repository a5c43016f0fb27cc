#include <hitscope/collision/swept/path.h>

namespace hitscope {
namespace {

double fastest(const Body& a, const Body& b) {
    return std::max({std::abs(a.velocity().x), std::abs(a.velocity().y), std::abs(b.velocity().x),
                     std::abs(b.velocity().y), 1e-300});
}

/// The times, in order, at which a ramp passes its whole numbers.
class Crossings {
public:
    Crossings(const Ramp& ramp, double after) : ramp_(ramp) {
        if (ramp.rate == 0)
            return;
        const double now = ramp.start + ramp.rate * after;
        whole_ = ramp.rate > 0 ? std::max(std::floor(now), ramp.least)
                               : std::min(std::ceil(now), ramp.most);
        findNext();
    }

    double nextAfter(double time) {
        while (next_ <= time) {
            whole_ += ramp_.rate > 0 ? 1 : -1;
            findNext();
        }
        return next_;
    }

private:
    void findNext() {
        next_ = whole_ >= ramp_.least && whole_ <= ramp_.most ? (whole_ - ramp_.start) / ramp_.rate
                                                              : HUGE_VAL;
    }

    Ramp ramp_;
    double whole_ = 0;
    double next_ = HUGE_VAL;
};

/// The first stretch in which `holds(time)`, whose answer changes only at the crossings. With
/// `instants`, the answer at a crossing may differ from those on both sides of it.
template <typename Holds>
std::optional<Span> firstStretch(std::array<Crossings, 4> crossings, Span within, bool instants,
                                 const Holds& holds) {
    for (double from = within.from;;) {
        double to = within.to;
        for (Crossings& axis : crossings)
            to = std::min(to, axis.nextAfter(from));
        if (holds((from + to) / 2))
            return Span{from, to};
        if (instants && holds(from))
            return Span{from, from};
        if (from >= within.to)
            return std::nullopt;
        from = to;
    }
}

/// The same for an answer that may also change between crossings, which are then close together.
template <typename Holds>
std::optional<Span> firstGradualStretch(const std::array<Crossings, 4>& crossings, Span within,
                                        const Holds& holds) {
    if (holds(within.from))
        return firstStretch(crossings, within, false, [](double) { return true; });
    double before = within.from;
    double after = within.to;
    std::optional<Span> found = firstStretch(crossings, within, false, [&](double time) {
        const bool now = holds(time);
        (now ? after : before) = time;
        return now;
    });
    if (!found && !holds(within.to))
        return std::nullopt;
    for (int round = 0; round < 30; ++round)
        (holds((before + after) / 2) ? after : before) = (before + after) / 2;
    return Span{after, found ? found->to : within.to};
}

bool formsTouch(const Stencil::Form& a, const Stencil::Form& b, Point offset) {
    return a.mask && b.mask ? overlaps(*a.mask, *b.mask, offset)
                            : touches(a.raster, b.raster.moved(offset));
}

Point offsetAt(const Body& a, const Body& b, double time) {
    return b.boxAgainst(a, time).topLeft() - a.boxAt(time).topLeft();
}

/// Rigid bodies are two fixed masks, so each whole-pixel step of either needs one test.
std::optional<Span> firstRigidTouch(const Body& a, const Body& b, Span within,
                                    const Progress& progress) {
    const Stencil::Form& formA = a.form();
    const Stencil::Form& formB = b.form();
    const auto [ax, ay] = a.boxRamps();
    const auto [bx, by] = b.rampsAgainst(a);
    std::optional<Point> clearAt;
    return firstStretch(
        {{{ax, within.from}, {ay, within.from}, {bx, within.from}, {by, within.from}}}, within,
        a.isRounded() || b.isRounded(), [&](double time) {
            progress.check();
            const Point offset = offsetAt(a, b, time);
            if (offset != clearAt && formsTouch(formA, formB, offset))
                return true;
            clearAt = offset;
            return false;
        });
}

std::array<Box, 2> halved(const Box& area) {
    if (area.width >= area.height)
        return {{{area.x, area.y, area.width / 2, area.height},
                 Box::fromEdges(area.x + area.width / 2, area.y, area.right(), area.bottom())}};
    return {{{area.x, area.y, area.width, area.height / 2},
             Box::fromEdges(area.x, area.y + area.height / 2, area.right(), area.bottom())}};
}

/// A turned or stretched sprite changes shape with every fraction of a pixel that it moves. So this
/// halves space and time, drops the parts that either body cannot cover, and follows each remaining
/// pixel from texel to texel.
class PixelSearch {
public:
    PixelSearch(const Body& a, const Body& b, const Progress& progress)
        : a_(a), b_(b), progress_(progress), speed_(fastest(a, b)) {
        a.stencil().prepare();
        b.stencil().prepare();
    }

    std::optional<Span> firstTouch(Span within) {
        search(sharedBox(within), within);
        return best_;
    }

    /// If they touch at the start of `within`, a stretch from there in which they go on doing so.
    /// This is far quicker than a search, and the pixel that lasts longest of a few takes it
    /// further.
    std::optional<Span> lastingTouch(Span within) const {
        std::optional<Span> longest;
        int tried = 0;
        scan(sharedBox({within.from, within.from}), within.from, [&](Point pixel) {
            const double until =
                follow(pixel, within, false).value_or(Span{within.to, within.to}).from;
            if (!longest || until > longest->to)
                longest = {within.from, until};
            return ++tried < 8;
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
            const auto [one, other] = halved(area);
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
            for (const Box& part : halved(area))
                search(part, span);
        } else if (const auto found = follow(area.topLeft(), span, true);
                   found && (!best_ || found->from < best_->from)) {
            best_ = found;
        }
    }

    /// The first stretch in which the pixel is solid in both, or with `solid` false, is not.
    std::optional<Span> follow(Point pixel, Span span, bool solid) const {
        const auto [ax, ay] = a_.texelRamps(pixel);
        const auto [bx, by] = b_.texelRamps(pixel);
        const std::array<Crossings, 4> crossings{
            {{ax, span.from}, {ay, span.from}, {bx, span.from}, {by, span.from}}};
        const auto holds = [&](double time) { return solidInBoth(pixel, time) == solid; };
        return a_.changesGradually() || b_.changesGradually()
                   ? firstGradualStretch(crossings, span, holds)
                   : firstStretch(crossings, span, a_.isRounded() || b_.isRounded(), holds);
    }

    const Body& a_;
    const Body& b_;
    const Progress& progress_;
    double speed_;
    std::optional<Span> best_;
};

PairResult testForms(const Body& a, const Body& b, double time, int stride,
                     const Progress& progress) {
    return testPair(a.form().raster.moved(a.boxAt(time).topLeft()),
                    b.form().raster.moved(b.boxAgainst(a, time).topLeft()), stride, progress);
}

} // namespace

Box sharedBoxAt(const Body& a, const Body& b, double time) {
    return intersection(a.boxAt(time), b.boxAgainst(a, time));
}

Verdict verdictAt(const Body& a, const Body& b, double time, int stride, const Progress& progress) {
    const Box c = sharedBoxAt(a, b, time);
    if (c.empty())
        return Verdict::Clear;
    if (a.isRigid() && b.isRigid())
        return formsTouch(a.form(), b.form(), offsetAt(a, b, time))
                   ? testForms(a, b, time, stride, progress).verdict()
                   : Verdict::Clear;
    Verdict verdict = Verdict::Clear;
    PixelSearch(a, b, progress).scan(c, time, [&](Point pixel) {
        verdict = numberInC(c, pixel) % stride == 0 ? Verdict::Found : Verdict::Missed;
        return verdict != Verdict::Found;
    });
    return verdict;
}

Overlap overlapAt(const Body& a, const Body& b, double time, const Progress& progress) {
    if (a.isRigid() && b.isRigid()) {
        const PairResult result = testForms(a, b, time, 1, progress);
        return {result.area, result.first.value_or(Point())};
    }
    Overlap overlap;
    PixelSearch(a, b, progress)
        .scan(intersection(a.boxAt(time), b.boxAt(time)), time, [&](Point pixel) {
            if (overlap.area++ == 0 || readsBefore(pixel, overlap.first))
                overlap.first = pixel;
            return true;
        });
    return overlap;
}

std::optional<Span> timeNear(const Body& a, const Body& b, Span within) {
    // Rounding moves a side by up to a pixel now and again later, or by two where truncation
    // changes its sign.
    const Box boxA = a.sweptReach(0, 0).grown(4);
    const Box boxB = b.sweptReach(0, 0);
    const Vec2 closing = b.velocity() - a.velocity();
    const auto narrow = [&](double least, double most, double rate) {
        if (rate == 0)
            return least <= 0 && most >= 0;
        within = {std::max(within.from, std::min(least / rate, most / rate)),
                  std::min(within.to, std::max(least / rate, most / rate))};
        return within.from <= within.to;
    };
    const bool close = narrow(boxA.x - boxB.right(), boxA.right() - boxB.x, closing.x) &&
                       narrow(boxA.y - boxB.bottom(), boxA.bottom() - boxB.y, closing.y);
    return close ? std::optional(within) : std::nullopt;
}

std::optional<Span> firstTouch(const Body& a, const Body& b, Span within,
                               const Progress& progress) {
    const std::optional<Span> close = timeNear(a, b, within);
    if (!close)
        return std::nullopt;
    return a.isRigid() && b.isRigid() ? firstRigidTouch(a, b, *close, progress)
                                      : PixelSearch(a, b, progress).firstTouch(*close);
}

double justInside(const Body& a, const Body& b, Span touch) {
    return std::min((touch.from + touch.to) / 2, touch.from + 1e-5 / std::max(fastest(a, b), 1.0));
}

std::vector<Span> allTouches(const Body& a, const Body& b, Span within, std::size_t most,
                             const Progress& progress) {
    std::vector<Span> runs;
    const double moment = 1e-8 / fastest(a, b);
    while (within.from <= within.to) {
        std::optional<Span> touch;
        if (!a.isRigid() || !b.isRigid())
            touch = PixelSearch(a, b, progress).lastingTouch(within);
        if (!touch)
            touch = firstTouch(a, b, within, progress);
        const bool goesOn = touch && !runs.empty() && touch->from <= within.from;
        if (!touch || (!goesOn && runs.size() == most))
            break;
        if (!goesOn)
            runs.push_back(*touch);
        runs.back().to = touch->to;
        within.from = std::max(touch->to + moment, std::nextafter(touch->to, HUGE_VAL));
    }
    return runs;
}

} // namespace hitscope
