#pragma once

#include <hitscope/formats/level/level.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/walls.h>

#include <array>

namespace hitscope::vtt {

/// A list of walls in the file, the layer that it becomes, and what each is called.
struct WallList {
    const char* key;
    const char* layer;
    const char* noun;
};
constexpr std::array<WallList, 2> wallLists{
    {{"line_of_sight", "walls", "wall"}, {"objects_line_of_sight", "objects", "object"}}};
constexpr const char* doorLayer = "doors";
constexpr const char* windowLayer = "windows";

/// An open portal is a window to Dungeondraft, and an open door to the other programs.
QString layerOf(const JsonField& portal);
bool isNamedByDungeondraft(const QString& path);

/// A map with this picture, whose top-left is the world's `corner`. Its sides are whole squares.
QByteArray newMap(const QImage& picture, Vec2 corner, double square, const std::vector<WallLine>& walls);
/// A copy of the map that the scene was imported from, with these walls. What the scene has not edited stays as it is.
QByteArray withWalls(const Level& level, const Scene& scene, const std::vector<WallLine>& walls, const QString& copy);

} // namespace hitscope::vtt
