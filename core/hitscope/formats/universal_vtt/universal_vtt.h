#pragma once

#include <hitscope/formats/format.h>
#include <hitscope/formats/level/level.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/walls.h>

#include <array>

namespace hitscope {
extern const Format universalVttFormat;
}

namespace hitscope::vtt {

extern const MapWriter mapWriter;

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
QString choosePortalLayer(const JsonField& portal);
bool isNamedByDungeondraft(const QString& path);

/// Whether Hitscope reads the portal as a closed door.
bool isClosedDoor(const JsonField& portal);

/// In the world's pixels.
struct Light {
    Vec2 position{};
    double range = 0;
    double intensity = 1;
    QRgb colour = 0xffffffff;
    bool castsShadows = true;
};

struct Lighting {
    std::vector<Light> lights{};
    QRgb ambient = 0xffffffff;
    /// Whether the picture already shows the lights and the ambient colour.
    bool isBaked = true;
};

Lighting readLighting(const Level& level);

/// A picture whose top-left is the world's `corner`, and whose sides are whole squares.
struct GridPicture {
    QByteArray png{};
    Vec2 size{};
    Vec2 corner{};
    double square = 1;
};

QByteArray newMap(const GridPicture& picture, const std::vector<WallLine>& walls);
/// A copy of the map that the scene was imported from, with these walls, and perhaps another
/// picture. What the scene has not edited stays as it is.
QByteArray withWalls(const Level& level, const Scene& scene, const std::vector<WallLine>& walls,
                     const QString& copy, const std::optional<GridPicture>& picture = {});

} // namespace hitscope::vtt
