#pragma once

#include <hitscope/report/findings.h>

namespace hitscope {

/// "47%". It is 0% or 100% only when that is exact.
QString describeVisibleShare(const VisibleShare& share);
/// "half cover"
QString describeCover(Cover cover);
/// What follows the sentence about the line between the centres. Empty when that says it all.
QString coverSentence(const QString& target, const LineResult& result);
/// In place of that sentence, for a game that sees a target by any of its pixels.
QString anyPixelSentence(const QString& viewer, const QString& target, const VisibleShare& share);
/// "ogre should have half cover from archer"
QString coverPinPhrase(const Expectation& pin);
QString failedCoverPinSentence(const PreparedScene& scene, const Expectation& pin);

} // namespace hitscope
