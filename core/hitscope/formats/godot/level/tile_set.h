#pragma once

#include <hitscope/formats/godot/texture.h>
#include <hitscope/geometry/overlap.h>
#include <set>

namespace hitscope::godot {

/// Godot 3 has only a source, which it calls the tile's id, and the subtile's coordinates.
struct TileId {
    int source = 0;
    Point atlas{};
    int alternative = 0;

    friend auto operator<=>(const TileId& a, const TileId& b) {
        return std::tie(a.source, a.atlas.y, a.atlas.x, a.alternative) <=>
               std::tie(b.source, b.atlas.y, b.atlas.x, b.alternative);
    }
    friend bool operator==(const TileId&, const TileId&) = default;
};

/// Where a tile's shape is written.
struct TileShapeSlot {
    /// Of Godot 4; 0 in Godot 3.
    int physicsLayer = 0;
    /// K in "polygon_K", or the index in Godot 3's list of shapes.
    int index = 0;

    friend auto operator<=>(const TileShapeSlot&, const TileShapeSlot&) = default;
};

/// Its coordinates count from the cell's centre in Godot 4, and from its own top-left in Godot 3.
struct Tile {
    QString name{};
    /// With the tile's own region.
    Texture texture{};
    /// Those of an alternative tile, which change only its picture.
    Flips pictureFlips{};
    /// Godot 3's `tex_offset`, or the opposite of Godot 4's `texture_origin`.
    Vec2 pictureOffset{};
    QRgb tint = 0xffffffff;
    int z = 0;
    /// In Godot 3 they have no layers, which belong to the tile map.
    Hitboxes shapes{};
    /// One for each shape.
    std::vector<TileShapeSlot> shapeSlots{};
    std::vector<HitShape> occluders{};
    /// Why one of its shapes is left out, and whether the engine has that shape.
    QString leftOutReason{};
    bool hasUnreadShape = false;
    /// For a tile that is a scene.
    const Value* scene = nullptr;
    /// The resource that has its properties, and what their keys begin with.
    const Section* section = nullptr;
    QString keyPrefix{};

    /// Adds what `read` gives, or notes why it cannot.
    void addShapes(TileShapeSlot slot, const std::optional<CollisionLayers>& layers, bool isOneWay,
                   const std::function<std::vector<HitShape>()>& read);
};

struct TileSet {
    int version = 4;
    const Section* section = nullptr;
    std::map<TileId, Tile> tiles{};
    /// Of Godot 4, by their indices.
    std::map<int, CollisionLayers> physicsLayers{};
    /// The ids of the sources that are missing or binary.
    std::set<int> unreadSources{};

    const Tile* find(TileId id) const;
    /// From the tile's coordinates to the texels of its picture.
    Affine toTexels(const Tile& tile) const;
};

/// `resource` must have been read. Its keys tell which Godot it is for.
TileSet readTileSet(const Resource& resource, Project& project, TextureReader& textures);
/// Nothing unless the file is a TileSet.
std::optional<TileSet> readTileSetFile(const TextResource& file, Project& project,
                                       TextureReader& textures);
TileSet readGodot3TileSet(const Section& section, Project& project, TextureReader& textures);
TileSet readGodot4TileSet(const Section& section, Project& project, TextureReader& textures);

/// A frame for each tile but those that are scenes, in their order. Throws InputError when there
/// is none.
Art buildTileSetArt(const TileSet& tileSet, const QString& path, Project& project);

} // namespace hitscope::godot
