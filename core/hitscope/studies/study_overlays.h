#pragma once

#include <hitscope/paint/sheet.h>
#include <hitscope/studies/engines/engine_comparison.h>
#include <hitscope/studies/offset_map/hitbox_map.h>
#include <hitscope/studies/offset_map/miss_map.h>
#include <hitscope/studies/visibility/visibility_field.h>

/// What the studies paint over the art, on the canvas and in reports alike, with their legends and
/// charts.
namespace hitscope {

/// `shown` is one of the map's strides, and `tolerance` the largest overlap that may be missed, in
/// pixels.
Chart missRateChart(const MissMap& map, const StrideMisses& shown, std::int64_t tolerance);
Chart meanReadsChart(const MissMap& map, const StrideMisses& shown, std::int64_t tolerance);
/// The view's world is that of moves: the pixel (0, 0) is where B stands. The worst miss has a
/// cross.
void paintMissMap(QPainter& painter, const Viewport& view, const MissMap& map,
                  const Bitmap& wrongMoves, const std::optional<MissCase>& worst, bool byBoxes);
std::vector<LegendEntry> missMapLegend(bool byBoxes);

/// The same for a game that tests hitboxes, with a ring round the worst of each kind.
void paintHitboxMap(QPainter& painter, const Viewport& view, const HitboxMap& map);
std::vector<LegendEntry> hitboxMapLegend(bool isLimited);

Chart leakChart(const VisibilityStudy& study, std::optional<int> safeStep);
void paintVisibility(QPainter& painter, const Viewport& view, const VisibilityStudy& study);
std::vector<LegendEntry> visibilityLegend();

/// What each of several eyes sees, in a colour of its own, and what none does, dark.
void paintWatch(QPainter& painter, const Viewport& view, const Watch& watch);
std::vector<LegendEntry> watchLegend(const PreparedScene& scene, const Watch& watch);

/// The pixels on which the engines agree and disagree.
void paintDisputes(QPainter& painter, const Viewport& view, const EngineComparison& comparison);
std::vector<LegendEntry> disputeLegend();

} // namespace hitscope
