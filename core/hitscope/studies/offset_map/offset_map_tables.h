#pragma once

#include <hitscope/studies/offset_map/offset_map_details.h>

/// An offset map's numbers, for the console's table and for JSON.
namespace hitscope {

class JsonDocumentWriter;

/// The strides for a game that samples, and the reach of each attack for one that tests hitboxes.
std::vector<QStringList> offsetMapTable(const OffsetMapDetails& details);
void addOffsetMapJson(JsonDocumentWriter& document, const OffsetMapDetails& details);

} // namespace hitscope
