#pragma once

#include <hitscope/formats/godot/level/tile_set.h>
#include <hitscope/formats/godot/node_tree.h>

namespace hitscope::godot {

/// Where a tile map puts its tiles, in its own coordinates.
class TileLayout {
public:
    TileLayout(const Node& tileMap, const TileSet& tileSet);

    /// A cell's centre in Godot 4, and its top-left in Godot 3.
    Vec2 locate(Point cell) const;
    /// From a tile's coordinates to those that count from `locate`.
    Affine placeShapes(const Tile& tile, Flips flips) const;
    /// The top-left of its picture, counted likewise, and how that is flipped.
    std::pair<Vec2, Flips> placePicture(const Tile& tile, Flips flips) const;
    Ring cellOutline() const;
    /// Nothing unless the cells are square.
    std::optional<double> squareSide() const;

private:
    Vec2 locateInGodot3(Point cell) const;

    int version_;
    Vec2 size_;
    // Godot 4.
    int shape_ = 0;
    int layout_ = 0;
    bool isOffsetVertical_ = false;
    // Godot 3.
    Affine axes_;
    int halfOffset_ = 2;
    int quadrant_ = 16;
    Vec2 originShift_;
    bool centresTextures_ = false;
    bool shiftsByOrigin_ = false;
};

/// First swaps x and y, then mirrors x, then mirrors y.
Affine toFlipTransform(Flips flips);

} // namespace hitscope::godot
