#pragma once

#include <hitscope/collision/swept/body.h>

/// When and where the hitboxes of two moving bodies meet.
namespace hitscope {

/// `meetingPlace` at that time.
Box shapesPlaceAt(const Body& a, const Body& b, double time);
/// The whole stretches in which they meet, in order, of those that reach into `within`.
std::vector<Span> shapeRuns(const Body& a, const Body& b, Span within);
/// A time near the start of such a stretch, at which they have a little area in common.
double justInsideRun(const Body& a, const Body& b, Span run);
/// The middle of where they meet at such a time.
Point firstPlaceOfShapes(const Body& a, const Body& b, double time);

} // namespace hitscope
