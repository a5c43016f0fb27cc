#pragma once

#include <hitscope/studies/cover/cover_table.h>
#include <hitscope/studies/study.h>

namespace hitscope {

/// The details of its result are a CoverTable.
constexpr StudyId coverStudyId{"cover"};
Study coverStudy();

/// By the exact answer. A point has either no cover or total cover.
Cover findCover(const LineResult& result);
/// "47%", or for a point "yes" or "no".
QString describeCoverCell(const LineResult& result);
QRgb toColour(Cover cover);

} // namespace hitscope
