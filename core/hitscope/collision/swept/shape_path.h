#pragma once

#include <hitscope/collision/swept/body.h>

/// When and where the hitboxes of two moving bodies meet.
namespace hitscope {

/// `computeHitboxOverlapBox` at that time.
Box computeHitboxOverlapAt(const Body& a, const Body& b, double time);
/// The intervals in which they meet that overlap `within`, sorted and not clipped to it.
std::vector<Span> findHitboxContactIntervals(const Body& a, const Body& b, Span within);
/// A time near the start of such an interval, at which they share a little area.
double pickTimeInHitboxContact(const Body& a, const Body& b, Span run);
/// The middle of where they meet at such a time.
Point findHitboxContactPoint(const Body& a, const Body& b, double time);

} // namespace hitscope
