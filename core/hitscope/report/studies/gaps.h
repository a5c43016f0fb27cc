#pragma once

#include <hitscope/paint/sheet.h>
#include <hitscope/sight/gaps.h>

namespace hitscope {

/// "2 px gap", "Diagonal crack", "12 diagonal cracks"
QString gapName(const Gap& gap);
/// One finding: what and where it is, what it exposes, and its witness.
QString sentence(const Gap& gap);

/// The summary, without the findings.
QStringList sentences(const GapStudy& study);
QByteArray studyJson(const PreparedScene& scene, const GapStudy& study);
StudySection studySection(const PreparedScene& scene, const GapStudy& study);

void paintThinWalls(QPainter& painter, const Viewport& view, const GapStudy& study);
/// Each gap's opening, witness and cross, and the rank of the first few.
void paintGaps(QPainter& painter, const Viewport& view, const GapStudy& study);
std::vector<LegendEntry> gapLegend(const GapStudy& study);

} // namespace hitscope
