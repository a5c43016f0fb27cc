#pragma once

#include <hitscope/collision/pair.h>
#include <hitscope/collision/swept/body.h>
#include <hitscope/geometry/overlap.h>

/// When and where two moving bodies touch, by the same rules as sprites that stand still.
namespace hitscope {

/// Across its longer side.
std::array<Box, 2> splitInHalves(const Box& area);

/// Their overlap box (C) at that time.
Box sharedBoxAt(const Body& a, const Body& b, double time);
/// The verdict of `testPair` on the two at that time.
Verdict verdictAt(const Body& a, const Body& b, double time, int stride,
                  const Progress& progress = {});

struct Overlap {
    std::int64_t area = 0;
    /// The first pixel in reading order, when there is any.
    Point first{};
};

Overlap overlapAt(const Body& a, const Body& b, double time, const Progress& progress = {});

/// The part of `within` outside which their boxes and shapes surely do not meet. `within` may be
/// endless.
std::optional<Span> findProximityInterval(const Body& a, const Body& b, Span within);

/// The earliest interval of `within` throughout which they touch. They may go on touching after it.
std::optional<Span> findFirstContactInterval(const Body& a, const Body& b, Span within,
                                             const Progress& progress = {});

/// A time just after the start of such an interval, far enough inside that rounding cannot undo the
/// contact.
double pickTimeInContact(const Body& a, const Body& b, Span touch);

/// Every interval of `within` in which they touch, merged and sorted; at most `most` of them.
std::vector<Span> findContactIntervals(const Body& a, const Body& b, Span within, std::size_t most,
                                       const Progress& progress = {});

/// The longest step such that it, and every shorter one, lands in one of `runs` wherever the steps
/// begin. That is at least the longest run, and more when the steps cannot fit the gaps. The runs
/// are in order.
double longestSafeStep(const std::vector<Span>& runs);

} // namespace hitscope
