#pragma once

#include <hitscope/formats/foundry/foundry_wall.h>
#include <hitscope/formats/universal_vtt/universal_vtt.h>

namespace hitscope::foundry {

/// Foundry takes no smaller grid.
constexpr int minGridSquare = 20;

using WallSegment = std::pair<Point, Point>;

/// The segments of each wall, on whole pixels. Where rounding would open a T-junction, the wall
/// that is met is split, unless both walls are among the first `keptCount`.
std::vector<std::vector<WallSegment>> roundWalls(const std::vector<WallLine>& walls,
                                                 std::size_t keptCount = 0);
/// A wall that stands for no sprite has its state from its kind.
WallState findWallState(const Scene& scene, const WallLine& wall);
Json makeWallJson(const WallSegment& segment, const WallState& state, bool isLegacy = false);

struct NewScene {
    QString name{};
    Box map{};
    /// Without it, the scene has no grid.
    std::optional<double> square{};
    /// The name of its picture's file; empty when it has none.
    QString background{};
    vtt::Lighting lighting{};
};

/// For Foundry VTT's Import Data, as large as the map and with no padding.
QByteArray writeNewScene(const NewScene& header, const Scene& scene,
                         const std::vector<WallLine>& walls);

} // namespace hitscope::foundry
