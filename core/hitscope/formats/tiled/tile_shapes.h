#pragma once

#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/geometry/overlap.h>

/// What a tileset says of one tile besides its picture.
namespace hitscope::tiled {

/// One object of a tile's collision group, in texels from the top-left of the tile's image.
struct TileObject {
    /// Unset for what has no area.
    std::optional<Hitbox> hitbox{};
    /// The points of an open polyline.
    Ring path{};
};

/// In the file's order. `tileHeight` places the shapes of a tileset with an isometric grid.
std::vector<TileObject> readTileObjects(const JsonField& tileset, const JsonField& tile, int id,
                                        int tileHeight, ShapeCollector& shapes);

/// From a tileset's object coordinates to those texels.
Affine gridToTile(const JsonField& tileset, int tileHeight);

/// The first custom property whose name `wanted` takes and which says yes or no.
std::optional<bool> findBoolProperty(const JsonField& list, bool (*wanted)(const QString& name));

} // namespace hitscope::tiled
