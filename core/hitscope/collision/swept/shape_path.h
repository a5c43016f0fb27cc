#pragma once

#include <hitscope/collision/shape_contact.h>
#include <hitscope/collision/swept/body.h>

/// When and where the shapes of two moving bodies meet.
namespace hitscope {

/// `findShapeContactTimes` for the two. `within` may be endless.
ByRelation<std::vector<Span>> findShapeContactIntervals(const Body& a, const Body& b, Span within);
/// A time near the start of such an interval, at which they share a little area.
double pickTimeInShapeContact(const Body& a, const Body& b, Span run);
/// The collider of `b` at that time, against that of `a` at time 0. A sprite's box moves in whole
/// pixels, but the intervals are for continuous motion, so this moves it continuously.
Collider glideCollider(const Body& a, const Body& b, double time);
/// What the game would answer at that time. `pixelsTouch` is whether they do anywhere on the way.
ShapeAnswer decideShapeAnswerAt(const Body& a, const Body& b, double time, bool pixelsTouch);
/// The same for the two where they start.
ShapeAnswer compareShapes(const Body& a, const Body& b, Travel travel, bool pixelsTouch);
constexpr bool isHit(ShapeAnswer answer) {
    return answer == ShapeAnswer::Meet || answer == ShapeAnswer::Detected;
}
/// The middle of where shapes with this relation overlap at such a time.
Point findShapeContactPoint(const Body& a, const Body& b, double time, ShapeRelation relation);
/// How far `b` has moved against `a` by that time; nothing when they keep their distance.
Travel travelUntil(const Body& a, const Body& b, double time);

} // namespace hitscope
