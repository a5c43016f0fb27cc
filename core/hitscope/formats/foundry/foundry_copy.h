#pragma once

#include <hitscope/formats/level/level.h>

namespace hitscope {
struct WallLine;
}

namespace hitscope::foundry {

/// The file that the scene was imported from, with these as its walls. A wall that was not edited
/// keeps its record, and an edited one all that the edit did not change.
QByteArray writeSceneCopy(const Level& level, const Scene& scene, std::vector<WallLine> walls);

} // namespace hitscope::foundry
