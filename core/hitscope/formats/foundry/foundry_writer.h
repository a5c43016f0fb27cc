#pragma once

#include <hitscope/formats/universal_vtt/universal_vtt.h>

namespace hitscope::foundry {

/// Foundry takes no smaller grid.
constexpr int minGridSquare = 20;

/// A scene for Foundry VTT's Import Data, as large as `map` and with no padding. Without a square
/// it has no grid.
QByteArray sceneWithWalls(const QString& name, const Box& map, std::optional<double> square,
                          const std::vector<WallLine>& walls, const vtt::Lighting& lighting);

} // namespace hitscope::foundry
