#pragma once

#include <hitscope/paint/sheet.h>
#include <hitscope/studies/engines/engine_comparison.h>

namespace hitscope {

/// The pixels on which the engines agree and disagree.
void paintDisputes(QPainter& painter, const Viewport& view, const EngineComparison& comparison);
std::vector<LegendEntry> disputeLegend();

} // namespace hitscope
