#pragma once

#include <hitscope/paint/sheet.h>
#include <hitscope/sight/visibility_study.h>

namespace hitscope {

QStringList sentences(const PreparedScene& scene, const VisibilityStudy& study);
QByteArray studyJson(const PreparedScene& scene, const VisibilityStudy& study);
StudySection studySection(const PreparedScene& scene, const VisibilityStudy& study);

Chart leakChart(const VisibilityStudy& study);
/// Both are see-through, to lie over the art.
void paintVisibleField(QPainter& painter, const Viewport& view, const VisibleField& field);
void paintLeak(QPainter& painter, const Viewport& view, const VisibilityStudy& study);
std::vector<LegendEntry> visibilityLegend();

/// The line to the study's example of a leak, which it must have.
SightLine exampleLine(const VisibilityStudy& study);

} // namespace hitscope
