#pragma once

#include <hitscope/formats/level/level.h>
#include <hitscope/raster/prepared_scene.h>
#include <hitscope/scene/walls.h>

namespace hitscope {
class ArtLibrary;
}

/// How a scene's walls differ from those of the Tiled map that it was imported from. All points are
/// in the world's pixels.
namespace hitscope::tiled {

struct Outline {
    enum class Kind { Rectangle, Ellipse, Tile, Polygon, Polyline };

    Kind kind = Kind::Polygon;
    /// The corners of a polygon or polyline; of the others, only the point that Tiled places them
    /// by.
    std::vector<Vec2> points{};
    Vec2 size{};
    double rotation = 0;
    /// Only for a polyline.
    double thickness = wallThickness;
};

/// The new and the old collision filter of an object or a layer.
struct FilterChange {
    CollisionFilter now{};
    CollisionFilter before{};
};

/// An object that the map lacks.
struct NewObject {
    QString name{};
    Outline outline{};
    LayerRole role{};
    Door door = Door::None;
    CollisionFilter filter{};
};

struct ObjectChange {
    bool isRemoved = false;
    /// At most one of `move` and `outline` is set.
    Vec2 move{};
    std::optional<Outline> outline{};
    /// A role that its layer does not have.
    std::optional<LayerRole> role{};
    std::optional<FilterChange> filter{};
};

struct LayerChange {
    Vec2 move{};
    std::optional<LayerRole> role{};
    std::optional<FilterChange> filter{};
    /// By their places in the layer's list.
    std::map<int, ObjectChange> objects{};
};

struct MapChanges {
    /// By `LevelLayer::index`.
    std::map<int, LayerChange> layers{};
    std::vector<NewObject> added{};
    /// What the map keeps although the scene has changed it.
    QStringList notes{};
};

/// The scene must be up to date with `level`. Throws InputError for a change to a wall that a map
/// cannot hold.
MapChanges findMapChanges(const PreparedScene& scene, const Level& level, ArtLibrary& library);

} // namespace hitscope::tiled
