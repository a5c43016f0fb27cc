#pragma once

#include <hitscope/raster/prepared_scene.h>

/// Names the obstacle at a pixel as the map's editor knows it.
namespace hitscope {

/// The index of the frontmost obstacle that is solid there, or -1.
int findObstacleAt(const PreparedScene& scene, Point pixel);
/// Nothing when `sprite` is -1, or has no tile there.
std::optional<PlacedTile> findTileAt(const PreparedScene& scene, int sprite, Point pixel);
/// Its name in the map's editor, or else the sprite's id.
QString tileLayerName(const Sprite& sprite);
/// "cell (3, 4) of Walls, …"
QString describeTile(const Sprite& layer, const PlacedTile& tile);
/// What to open in the map's editor to change a pixel of a wall: its layer, cell and tile, or else
/// its sprite.
QString describeObstacleAt(const PreparedScene& scene, Point pixel);

} // namespace hitscope
