#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/studies/offset_map/offset_map_details.h>

/// An offset map in words.
namespace hitscope {

QStringList offsetMapSentences(const OffsetMapDetails& details);
std::vector<Figure> offsetMapFigures(const OffsetMapDetails& details);
/// The misses and the phantom hits, where they are past the tolerance.
FindingList offsetMapFaults(const OffsetMapDetails& details);

} // namespace hitscope
