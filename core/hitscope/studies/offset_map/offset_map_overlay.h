#pragma once

#include <hitscope/paint/sheet.h>
#include <hitscope/studies/offset_map/offset_map_details.h>

namespace hitscope {

/// The view's world is that of moves: the pixel (0, 0) is where B stands.
void paintOffsetMap(QPainter& painter, const Viewport& view, const OffsetMapDetails& details);
/// What of the map must show through art that is painted over it.
void paintOffsetMapFaults(QPainter& painter, const Viewport& view, const OffsetMapDetails& details);
std::vector<LegendEntry> offsetMapLegend(const OffsetMapDetails& details);

/// By stride. Both are empty unless the game samples pixels.
Chart missRateChart(const OffsetMapDetails& details);
Chart meanReadsChart(const OffsetMapDetails& details);

} // namespace hitscope
