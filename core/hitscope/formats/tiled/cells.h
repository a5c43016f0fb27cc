#pragma once

#include <hitscope/formats/tiled/geometry.h>
#include <hitscope/formats/tiled/tileset.h>

namespace hitscope::tiled {

/// The cells of a tile layer that are not empty, in any encoding. Each has its gid in place of a stamp.
std::vector<Placement> readCells(const JsonField& layer, const Geometry& geometry, LevelBuilder& builder);

/// Makes each flipped, turned or fitted tile of a map once.
class Stamps {
public:
    Stamps(const Geometry& geometry, const Sources::Tilesets& tilesets, LevelBuilder& builder)
        : geometry_(geometry), tilesets_(tilesets), builder_(builder) {}

    /// Turns the result of `readCells` into tiles at their pixels.
    TileLayer layerOf(std::vector<Placement> cells);

private:
    std::optional<Stamp> make(Gid gid);
    void fitToGrid(Stamp& stamp, const Tileset& tileset);
    void turn(Stamp& stamp, int degrees);

    const Geometry& geometry_;
    const Sources::Tilesets& tilesets_;
    LevelBuilder& builder_;
    QHash<std::uint32_t, std::optional<Stamp>> made_;
};

} // namespace hitscope::tiled
