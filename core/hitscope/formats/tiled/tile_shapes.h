#pragma once

#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/geometry/overlap.h>
#include <hitscope/scene/scene.h>

/// What a tileset says of one tile besides its picture.
namespace hitscope::tiled {

/// One object of a tile's collision group, in texels from the top-left of the tile's image. Unset
/// for a point, and for what cannot be tested.
using TileObject = std::optional<Hitbox>;

/// In the file's order. `tileHeight` places the shapes of a tileset with an isometric grid.
std::vector<TileObject> readTileObjects(const JsonField& tileset, const JsonField& tile, int id,
                                        int tileHeight, ShapeCollector& shapes);

/// From a tileset's object coordinates to those texels.
Affine gridToTile(const JsonField& tileset, int tileHeight);

/// The class of an object or a tile, which most versions of Tiled save as its type.
QString readObjectClass(const JsonField& object);
/// Whether a property or the class of the tile says that it stops only what falls.
bool isOneWayTile(const JsonField& tile);
/// Whether a custom property of this name says that a shape is one-way, or a sensor.
bool meansOneWay(const QString& name);
bool meansSensor(const QString& name);
/// The custom properties that hold a shape's layer and mask, as bit masks.
constexpr const char* layerProperty = "collision_layer";
constexpr const char* maskProperty = "collision_mask";
/// `inherited`, with what the class and the properties of a map's object or layer say.
CollisionFilter readCollisionFilter(const JsonField& owner, CollisionFilter inherited);
/// Nothing for a value that says neither yes nor no.
std::optional<bool> parseTruth(const JsonField& value);
/// The first custom property whose name `wanted` takes and which says yes or no.
std::optional<bool> findBoolProperty(const JsonField& list, bool (*wanted)(const QString& name));

} // namespace hitscope::tiled
