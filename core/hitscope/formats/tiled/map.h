#pragma once

#include <hitscope/formats/tiled/geometry.h>
#include <hitscope/formats/tiled/tileset.h>

namespace hitscope::tiled {

/// Of a polyline, in pixels, where it is not the usual.
constexpr const char* thicknessProperty = "wallThickness";

/// Whether a layer's property of this name says that it blocks sight.
bool meansBlocksSight(const QString& name);

/// A tile as one gid shows it.
struct MapTile {
    Stamp stamp;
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
    Sources sources;
    OwnShapes shapes;
    Sources::Tilesets tilesets{};
    /// By gid, so that each flipped, turned or fitted tile is made once.
    QHash<std::uint32_t, std::optional<MapTile>> tiles{};
};

/// The cells of a tile layer that are not empty, in any encoding. Each has its gid in place of a
/// stamp.
std::vector<PlacedStamp> readCells(const JsonField& layer, Map& map);
/// Turns the result of `readCells` into tiles at their pixels.
TileLayer tilesOf(std::vector<PlacedStamp> cells, Map& map);

/// Adds the layer's objects, back to front, to the layer that the builder has begun.
void addObjects(const JsonField& layer, Vec2 offset, Map& map);

} // namespace hitscope::tiled
