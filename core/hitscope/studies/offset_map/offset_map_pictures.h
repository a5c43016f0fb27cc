#pragma once

#include <hitscope/studies/offset_map/offset_map_details.h>

#include <QImage>

namespace hitscope {

/// For reports: the map, its worst cases, and any charts.
std::vector<QImage> offsetMapPictures(const OffsetMapDetails& details);

} // namespace hitscope
