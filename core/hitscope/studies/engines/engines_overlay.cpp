#include <hitscope/studies/engines/engines_overlay.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

namespace hitscope {

void paintDisputes(QPainter& painter, const Viewport& view, const EngineComparison& comparison) {
    const Point at = comparison.area.topLeft();
    paintBits(painter, view, comparison.disputedSolid, at, faded(toColour(Mark::Sample), 90));
    paintBits(painter, view, comparison.agreed, at,
              faded(toColour(Mark::Overlap).darker(130), 170));
    paintBits(painter, view, comparison.disputed, at, faded(toColour(Mark::Miss), 150));
}

std::vector<LegendEntry> disputeLegend() {
    return {{toColour(Mark::Overlap).darker(130), "Overlap in every engine"},
            {toColour(Mark::Miss), "Overlap in some"},
            {faded(toColour(Mark::Sample), 90), "Solid in some"}};
}

} // namespace hitscope
