#pragma once

#include <hitscope/collision/engine_comparison.h>
#include <hitscope/paint/sheet.h>

namespace hitscope {

/// "hit, 12 px", "missed, 1 px", "clear", or "apart" when the boxes do not meet.
QString answerPhrase(const EngineAnswer& answer);

/// The summary, without each engine's answer.
QStringList sentences(const PreparedScene& scene, const EngineComparison& comparison);
QByteArray studyJson(const PreparedScene& scene, const EngineComparison& comparison);
StudySection studySection(const PreparedScene& scene, const EngineComparison& comparison);

/// The pixels on which the engines agree and disagree, to lie over the art.
void paintDisputes(QPainter& painter, const Viewport& view, const EngineComparison& comparison);
std::vector<LegendEntry> disputeLegend();

} // namespace hitscope
