#pragma once

#include <hitscope/collision/pair.h>
#include <hitscope/collision/reach.h>
#include <hitscope/geometry/coverage.h>

#include <array>

/// What hitboxes do, in plain English.
namespace hitscope {

/// What a user may not expect of the sprite's shapes under these settings; empty when there is
/// nothing.
QString shapesNote(const Sprite& sprite, const Settings& settings);

/// "123.5 px² (4.2%)", as a share of the solid area.
QString areaPhrase(double area, const Coverage& coverage);
/// "40 px to the right"
QString reachPhrase(double pixels, Side toward);
/// "hero should reach 40 px to the right on frames 13 to 15"
QString reachPinPhrase(const QString& id, const ReachPin& pin);
/// That, and what is so now if the pin fails.
QString reachPinSentence(const Sprite& sprite, const ReachPin& pin);

} // namespace hitscope
