#pragma once

#include <hitscope/formats/level/tile_layer.h>
#include <hitscope/geometry/hit_shape.h>
#include <hitscope/io/json_field.h>

namespace hitscope::tiled {

/// Where a map's cells and objects land in its picture, for each of the five orientations.
class Geometry {
public:
    explicit Geometry(const JsonField& map);

    bool isIsometric() const { return orientation_ == Orientation::Isometric; }
    /// Whether a rectangle on the map's axes is drawn as a parallelogram.
    bool isSkewed() const { return isIsometric() || skew_ != Point(); }
    /// Whether a tile's diagonal flip stands for a rotation.
    bool turnsTiles() const { return orientation_ == Orientation::Hexagonal; }
    Point tileSize() const { return tile_; }
    /// The cells that the map states; an infinite map has others.
    Box cells() const { return cells_; }

    /// Throws InputError, at `field`, when the cells would lie past the limit on coordinates.
    void checkRange(const Box& cells, const JsonField& field) const;
    Box computePixelBounds(const Box& cells) const;
    /// Where the bottom-left of the cell's tile goes.
    Point computeTileAnchor(Point cell) const;
    /// A cell's corners, relative to `computeTileAnchor`.
    Ring cellOutline() const;
    /// Puts cells in the order in which Tiled draws them.
    void sort(std::vector<TilePlacement>& cells) const;
    /// An isometric or oblique map measures objects along its own axes.
    Vec2 project(Vec2 objectPoint) const;
    Vec2 unproject(Vec2 pixelPoint) const;

private:
    enum class Orientation { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

    bool isShifted(int index) const { return ((index & 1) != 0) != shiftsEven_; }
    bool isStaggered() const { return orientation_ == Orientation::Staggered || turnsTiles(); }

    Orientation orientation_;
    Box cells_;
    Point tile_;
    /// The direction in which cells are drawn: 1 or -1 on each axis.
    Point direction_{1, 1};
    bool staggersColumns_ = false;
    bool shiftsEven_ = false;
    /// A hexagon's straight side on the staggered axis, and 0 on the other.
    Point side_;
    /// The tile size, rounded so that a cell's two slanted parts span the same whole number of
    /// pixels.
    Point roundedTile_;
    /// The distance from one staggered column or row to the next.
    Point advance_;
    /// How far each row of an oblique map moves right, and each column down.
    Point skew_;
};

} // namespace hitscope::tiled
