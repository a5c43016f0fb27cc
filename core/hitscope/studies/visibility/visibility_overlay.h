#pragma once

#include <hitscope/paint/sheet.h>
#include <hitscope/studies/visibility/visibility_field.h>

namespace hitscope {

Chart leakChart(const VisibilityStudy& study, std::optional<int> safeStep);
void paintVisibility(QPainter& painter, const Viewport& view, const VisibilityStudy& study);
std::vector<LegendEntry> visibilityLegend();

/// What each of several eyes sees, in a colour of its own, and what none does, dark.
void paintSightCoverage(QPainter& painter, const Viewport& view, const SightCoverage& coverage);
std::vector<LegendEntry> coverageLegend(const PreparedScene& scene, const SightCoverage& coverage);

} // namespace hitscope
