#include <hitscope/studies/offset_map/offset_map_overlay.h>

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

QColor phantomMoveColour(PairTest test) {
    // A box's phantom hits are a wide field, which would glare in the colour of a miss.
    return test == PairTest::Boxes ? toColour(Mark::Miss).darker(220) : QColor(phantomMove);
}

void paintWrongMoves(QPainter& painter, const Viewport& view, const OffsetMap& map,
                     const WrongMoves& wrong, const QColor& colour) {
    if (wrong.count > 0)
        paintBits(painter, view, wrong.moves, map.moves.topLeft(), colour);
}

void paintWorstMoves(QPainter& painter, const Viewport& view, const OffsetMapDetails& details) {
    for (const WrongMoves* wrong : {&details.map->missed, &details.map->phantom}) {
        if (!wrong->worst)
            continue;
        MarkPainter marks(painter, view, view.rect());
        if (details.test() == PairTest::Hitboxes)
            marks.paintCursor(wrong->worst->move, toColour(Mark::C));
        else
            marks.stamp(Mark::Miss, wrong->worst->move);
    }
}

Chart strideChart(Chart chart, const OffsetMapDetails& details, double StrideMisses::*value,
                  double factor) {
    if (details.test() != PairTest::Sampled)
        return {};
    chart.xName = "stride";
    chart.highlighted = details.stride;
    chart.recommended = details.bestStride().stride;
    for (const StrideMisses& stride : details.scan->strides)
        chart.bars.push_back({stride.stride, stride.*value * factor});
    return chart;
}

} // namespace

void paintOffsetMap(QPainter& painter, const Viewport& view, const OffsetMapDetails& details) {
    const OffsetMap& map = *details.map;
    painter.fillRect(view.toView(map.moves) & QRectF(view.rect()), QColor(clearMove));
    paintBits(painter, view, map.hitMoves, map.moves.topLeft(), hitMove);
    paintWrongMoves(painter, view, map, map.phantom, phantomMoveColour(details.test()));
    paintWrongMoves(painter, view, map, map.missed, toColour(Mark::Miss));
    paintWorstMoves(painter, view, details);
}

void paintOffsetMapFaults(QPainter& painter, const Viewport& view,
                          const OffsetMapDetails& details) {
    // What hitboxes miss is a wide field, under which the art must still show.
    const QColor colour = details.test() == PairTest::Hitboxes ? faded(toColour(Mark::Miss), 150)
                                                               : toColour(Mark::Miss);
    paintWrongMoves(painter, view, *details.map, details.map->missed, colour);
    paintWorstMoves(painter, view, details);
}

std::vector<LegendEntry> offsetMapLegend(const OffsetMapDetails& details) {
    const bool isLimited = !details.focus.shape.isEmpty() || details.focus.side;
    std::vector<LegendEntry> legend{
        {clearMove, isLimited ? "No contact, or filtered" : "No contact"},
        {hitMove, "Correct hit"}};
    const QColor missed = toColour(Mark::Miss);
    const QColor phantom = phantomMoveColour(details.test());
    const LegendEntry worst{{}, "The worst", Mark::Miss};
    switch (details.test()) {
    case PairTest::Sampled:
        legend.insert(legend.end(), {{missed, "Missed hit"}, worst});
        break;
    case PairTest::Boxes:
        legend.insert(legend.end(), {{phantom, "False hit"}, worst});
        break;
    case PairTest::Hitboxes:
        legend.insert(
            legend.end(),
            {{missed, "Missed hit"}, {phantom, "False hit"}, {toColour(Mark::C), "Worst of each"}});
        break;
    }
    return legend;
}

Chart missRateChart(const OffsetMapDetails& details) {
    return strideChart({.title = "Miss rate", .unit = "%", .colour = toColour(Mark::Miss)}, details,
                       &StrideMisses::missRate, 100);
}

Chart meanReadsChart(const OffsetMapDetails& details) {
    return strideChart({.title = "Mean reads", .colour = toColour(Mark::Sample)}, details,
                       &StrideMisses::meanReads, 1);
}

} // namespace hitscope
