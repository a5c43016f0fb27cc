#include <hitscope/studies/study_overlays.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr QRgb clearMove = 0xff2b303c;
/// Much darker than the colour of a miss, so that the two differ in brightness as well as hue.
constexpr QRgb hitMove = 0xff14735a;
/// Between those two in brightness.
constexpr QRgb phantomMove = 0xff5b68d6;
constexpr QRgb unseenShade = 0xaa04050a;

Chart strideChart(Chart chart, const MissMap& map, double StrideMisses::*value, double factor,
                  std::int64_t tolerance) {
    chart.xName = "stride";
    chart.recommended = map.cheapestWithin(tolerance).stride;
    for (const StrideMisses& stride : map.strides)
        chart.bars.push_back({stride.stride, stride.*value * factor});
    return chart;
}

/// Misses are a thin rim, and phantoms a field that would glare as bright.
QColor wrongMoveColour(bool byBoxes) {
    return colourOf(Mark::Miss).darker(byBoxes ? 220 : 100);
}

} // namespace

Chart missRateChart(const MissMap& map, const StrideMisses& shown, std::int64_t tolerance) {
    return strideChart({.title = "Miss rate",
                        .unit = "%",
                        .colour = colourOf(Mark::Miss),
                        .highlighted = shown.stride},
                       map, &StrideMisses::missRate, 100, tolerance);
}

Chart meanReadsChart(const MissMap& map, const StrideMisses& shown, std::int64_t tolerance) {
    return strideChart(
        {.title = "Mean reads", .colour = colourOf(Mark::Sample), .highlighted = shown.stride}, map,
        &StrideMisses::meanReads, 1, tolerance);
}

void paintMissMap(QPainter& painter, const Viewport& view, const MissMap& map,
                  const Bitmap& wrongMoves, const std::optional<MissCase>& worst, bool byBoxes) {
    painter.fillRect(view.toView(map.moves) & QRectF(view.rect()), QColor(clearMove));
    paintBits(painter, view, map.touchingMoves, map.moves.topLeft(), hitMove);
    paintBits(painter, view, wrongMoves, map.moves.topLeft(), wrongMoveColour(byBoxes));
    if (worst)
        MarkPainter(painter, view, view.rect()).stamp(Mark::Miss, worst->move);
}

std::vector<LegendEntry> missMapLegend(bool byBoxes) {
    return {{clearMove, "No contact"},
            {hitMove, "The game sees the hit"},
            {wrongMoveColour(byBoxes), byBoxes ? "The game invents a hit" : "The game misses it"},
            {{}, "The worst", Mark::Miss}};
}

void paintHitboxMap(QPainter& painter, const Viewport& view, const HitboxMap& map) {
    painter.fillRect(view.toView(map.moves) & QRectF(view.rect()), QColor(clearMove));
    paintBits(painter, view, map.hitMoves, map.moves.topLeft(), hitMove);
    paintBits(painter, view, map.phantom.moves, map.moves.topLeft(), phantomMove);
    paintBits(painter, view, map.missed.moves, map.moves.topLeft(), wrongMoveColour(false));
    for (const WrongMoves* wrong : {&map.missed, &map.phantom})
        if (wrong->worst)
            MarkPainter(painter, view, view.rect())
                .paintCursor(wrong->worst->move, colourOf(Mark::C));
}

std::vector<LegendEntry> hitboxMapLegend(bool isLimited) {
    return {{clearMove, isLimited ? "No contact, or left out" : "No contact"},
            {hitMove, "The game sees the hit"},
            {wrongMoveColour(false), "It misses one"},
            {phantomMove, "It invents one"},
            {colourOf(Mark::C), "The worst of each"}};
}

Chart leakChart(const VisibilityStudy& study, std::optional<int> safeStep) {
    Chart chart{.title = "Leak",
                .xName = "step",
                .unit = " px",
                .colour = colourOf(Mark::Miss),
                .highlighted = study.step,
                .recommended = safeStep};
    for (const StepLeak& at : study.chart)
        chart.bars.push_back({at.step, static_cast<double>(at.leaked)});
    return chart;
}

void paintVisibility(QPainter& painter, const Viewport& view, const VisibilityStudy& study) {
    const std::vector<LegendEntry> legend = visibilityLegend();
    paintBits(painter, view, study.field.visible, study.field.area.topLeft(), legend[0].colour);
    paintBits(painter, view, study.leaked, study.field.area.topLeft(), legend[1].colour);
}

std::vector<LegendEntry> visibilityLegend() {
    return {{faded(colourOf(Mark::Sample), 85), "Seen"},
            {faded(colourOf(Mark::Miss), 190), "The game sees it through a wall"}};
}

void paintWatch(QPainter& painter, const Viewport& view, const Watch& watch) {
    paintBits(painter, view, watch.unseen, watch.area.topLeft(), QColor::fromRgba(unseenShade));
    for (const VisibleField& field : watch.fields)
        paintBits(painter, view, field.visible, field.area.topLeft(),
                  faded(pieceColour(field.viewer.index), 95));
}

std::vector<LegendEntry> watchLegend(const PreparedScene& scene, const Watch& watch) {
    constexpr std::size_t mostNamed = 12;
    std::vector<LegendEntry> legend;
    for (const VisibleField& field :
         std::span(watch.fields).first(std::min(watch.fields.size(), mostNamed)))
        legend.push_back({pieceColour(field.viewer.index), scene.idOf(field.viewer)});
    legend.push_back({QColor(58, 60, 66), "Seen by none"});
    return legend;
}

void paintDisputes(QPainter& painter, const Viewport& view, const EngineComparison& comparison) {
    const Point at = comparison.area.topLeft();
    paintBits(painter, view, comparison.disputedSolid, at, faded(colourOf(Mark::Sample), 90));
    paintBits(painter, view, comparison.agreed, at,
              faded(colourOf(Mark::Overlap).darker(130), 170));
    paintBits(painter, view, comparison.disputed, at, faded(colourOf(Mark::Miss), 150));
}

std::vector<LegendEntry> disputeLegend() {
    return {{colourOf(Mark::Overlap).darker(130), "Overlap in every engine"},
            {colourOf(Mark::Miss), "Overlap in some"},
            {faded(colourOf(Mark::Sample), 90), "Solid in some"}};
}

} // namespace hitscope
