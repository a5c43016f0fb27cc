#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

/// A map's art at a few cells to a grid square, without its fine lines. It has a transparent
/// margin.
struct FloorImage {
    static constexpr int cellsPerSquare = 16;
    static constexpr int margin = cellsPerSquare;

    Box map{};
    /// In world pixels. A scene with no grid gets a square of a usual size for its map.
    double square = 0;
    double cellSide = 0;
    bool hasGrid = false;
    QImage cells{};

    /// These two convert between the world and the image's coordinates.
    Vec2 toWorld(Vec2 point) const {
        return toVec(map.topLeft()) + (point - Vec2{margin, margin}) * cellSide;
    }
    Vec2 toCells(Vec2 world) const {
        return (world - toVec(map.topLeft())) * (1 / cellSide) + Vec2{margin, margin};
    }
};

/// Whether a floor can be traced in it: a module, a level's layer or another backdrop.
bool isMapArt(const Sprite& sprite);
/// Throws InputError when the scene has no such art, and past the limit on a side.
FloorImage makeFloorImage(const PreparedScene& scene, const Progress& progress = {});

} // namespace hitscope
