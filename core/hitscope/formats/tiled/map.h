#pragma once

#include <hitscope/formats/tiled/geometry.h>
#include <hitscope/formats/tiled/tileset.h>

namespace hitscope::tiled {

/// The custom property for a polyline's thickness in pixels, where that is not the default.
constexpr const char* thicknessProperty = "wallThickness";

/// Whether a layer's property of this name says that it blocks sight.
bool meansBlocksSight(const QString& name);

/// A tile as one gid shows it.
struct MapTile {
    TileImage tileImage;
    TileSolid solid{};
    std::optional<Problem> missingArt{};
    QString name{};
    /// Why `solid` lacks its collision shapes.
    std::optional<Problem> unreadShapes{};
};

/// What a map's layers are read with.
struct Map {
    Geometry geometry;
    LevelBuilder builder;
    TilesetCache sources;
    ShapeCollector shapes;
    TilesetCache::Tilesets tilesets{};
    /// By gid, so that each flipped, turned or fitted tile is made once.
    QHash<std::uint32_t, std::optional<MapTile>> tiles{};
};

/// The cells of a tile layer that are not empty, in any encoding. Each has its gid in `imageIndex`.
std::vector<TilePlacement> readCells(const JsonField& layer, Map& map);
/// Turns the result of `readCells` into tiles at their pixels.
TileLayer buildTileLayer(std::vector<TilePlacement> cells, Map& map);

/// Adds the layer's objects, back to front, to the layer that the builder has begun.
void addObjects(const JsonField& layer, Vec2 offset, Map& map);

} // namespace hitscope::tiled
