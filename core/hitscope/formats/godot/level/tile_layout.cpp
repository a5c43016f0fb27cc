#include <hitscope/formats/godot/level/tile_layout.h>

namespace hitscope::godot {
namespace {

enum Godot4TileShape { Square, Isometric, HalfOffsetSquare, Hexagon };
enum Godot3Mode { Orthogonal, Diamond, Custom };

Vec2 swapAxes(Vec2 v) {
    return {v.y, v.x};
}

Vec2 floorBoth(Vec2 v) {
    return {std::floor(v.x), std::floor(v.y)};
}

double oddness(int number) {
    return number & 1;
}

/// In cells, before the rows or columns are pushed together.
Vec2 applyLayout(int layout, bool isOffsetVertical, Point cell) {
    const auto [x, y] = toVec(cell);
    const std::array<Vec2, 6> horizontal{{{x + oddness(cell.y) / 2, y},
                                          {x + oddness(cell.y + 1) / 2, y},
                                          {x + y / 2, y},
                                          {x / 2, x + 2 * y},
                                          {(x + y) / 2, y - x},
                                          {(x - y) / 2, x + y}}};
    const std::array<Vec2, 6> vertical{{{x, y + oddness(cell.x) / 2},
                                        {x, y + oddness(cell.x + 1) / 2},
                                        {2 * x + y, y / 2},
                                        {x, y + x / 2},
                                        {x + y, (y - x) / 2},
                                        {x - y, (x + y) / 2}}};
    return (isOffsetVertical ? vertical : horizontal)[layout];
}

Vec2 readCellSize(const Value& value, double fallback) {
    const Vec2 size = value.vectorOr({fallback, fallback});
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::side)
        value.fail("a cell's side must be within the limit of 1 to 16,384 px");
    return size;
}

} // namespace

Affine toFlipTransform(Flips flips) {
    const Affine mirror{{flips.horizontal ? -1.0 : 1.0, 0}, {0, flips.vertical ? -1.0 : 1.0}};
    return flips.diagonal ? mirror * Affine{{0, 1}, {1, 0}} : mirror;
}

TileLayout::TileLayout(const Node& tileMap, const TileSet& tileSet) : version_(tileSet.version) {
    if (version_ == 4) {
        const Section& settings = *tileSet.section;
        size_ = readCellSize(settings["tile_size"], 16);
        shape_ = settings["tile_shape"].integerOr(Square, Square, Hexagon);
        layout_ = settings["tile_layout"].integerOr(0, 0, 5);
        isOffsetVertical_ = settings["tile_offset_axis"].numberOr(0) != 0;
        return;
    }
    size_ = readCellSize(tileMap["cell_size"], 64);
    const int mode = tileMap["mode"].integerOr(Orthogonal, Orthogonal, Custom);
    axes_ = {{size_.x, 0}, {0, size_.y}};
    if (mode == Diamond) {
        axes_ = {size_ * 0.5, Vec2{-size_.x, size_.y} * 0.5, {-size_.x / 2, 0}};
    } else if (mode == Custom) {
        const Value& custom = tileMap["cell_custom_transform"];
        const std::vector<double> all =
            custom ? custom.requireNumbers(6) : std::vector<double>{64, 0, 0, 64};
        axes_ = {{all[0], all[1]},
                 {all[2], all[3]},
                 {std::min({0.0, all[0], all[2]}), std::min({0.0, all[1], all[3]})}};
    }
    halfOffset_ = tileMap["cell_half_offset"].integerOr(2, 0, 4);
    quadrant_ = tileMap["cell_y_sort"].flagOr(false)
                    ? 1
                    : tileMap["cell_quadrant_size"].integerOr(16, 1, limits::coordinate);
    originShift_ = std::array{Vec2(), floorBoth(size_ * 0.5),
                              Vec2{0, size_.y}}[tileMap["cell_tile_origin"].integerOr(0, 0, 2)];
    centresTextures_ = tileMap["centered_textures"].flagOr(false);
    shiftsByOrigin_ = tileMap["compatibility_mode"].flagOr(false) && !centresTextures_;
}

Vec2 TileLayout::locateInGodot3(Point cell) const {
    const std::array<Vec2, 5> shifts{{{oddness(cell.y) / 2, 0},
                                      {0, oddness(cell.x) / 2},
                                      {},
                                      {-oddness(cell.y) / 2, 0},
                                      {0, -oddness(cell.x) / 2}}};
    return axes_(toVec(cell) + shifts[halfOffset_]);
}

Vec2 TileLayout::locate(Point cell) const {
    if (version_ == 3) {
        // The engine rounds a cell's offset from the corner of its quadrant.
        const auto startOf = [&](int index) {
            return static_cast<int>(floorDivide(index, quadrant_)) * quadrant_;
        };
        const Vec2 corner = locateInGodot3({startOf(cell.x), startOf(cell.y)}) + originShift_;
        return corner + floorBoth(locateInGodot3(cell) - corner);
    }
    Vec2 cells = toVec(cell);
    if (shape_ != Square) {
        cells = applyLayout(layout_, isOffsetVertical_, cell);
        const double overlap = std::array{1.0, 0.5, 1.0, 0.75}[shape_];
        (isOffsetVertical_ ? cells.x : cells.y) *= overlap;
    }
    return {(cells.x + 0.5) * size_.x, (cells.y + 0.5) * size_.y};
}

Affine TileLayout::placeShapes(const Tile& tile, Flips flips) const {
    Affine transform = toFlipTransform(flips);
    if (version_ == 4)
        return transform;
    // The mirror is the tile's own size, and not the cell's.
    const Vec2 size = flips.diagonal ? swapAxes(tile.texture.size()) : tile.texture.size();
    transform.shift = {flips.horizontal ? size.x : 0, flips.vertical ? size.y : 0};
    if (centresTextures_)
        transform.shift = transform.shift + floorBoth(size_ * 0.5) - floorBoth(size * 0.5);
    if (shiftsByOrigin_)
        transform.shift = transform.shift + originShift_;
    return transform;
}

std::pair<Vec2, Flips> TileLayout::placePicture(const Tile& tile, Flips flips) const {
    const Flips own = tile.pictureFlips;
    const Flips both{flips.diagonal != own.diagonal, flips.horizontal != own.horizontal,
                     flips.vertical != own.vertical};
    const Vec2 size = both.diagonal ? swapAxes(tile.texture.size()) : tile.texture.size();
    if (version_ == 4)
        return {tile.pictureOffset - size * 0.5, both};
    Vec2 corner = toFlipTransform(flips)(tile.pictureOffset);
    if (centresTextures_)
        corner = corner + (size_ - size) * 0.5;
    return {shiftsByOrigin_ ? corner + originShift_ : corner, both};
}

Ring TileLayout::cellOutline() const {
    if (version_ == 3) {
        const Vec2 start = axes_.shift * -1;
        return {start, start + axes_.x, start + axes_.x + axes_.y, start + axes_.y};
    }
    Ring corners{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    if (shape_ == Isometric)
        corners = {{0, -0.5}, {0.5, 0}, {0, 0.5}, {-0.5, 0}};
    else if (shape_ == Hexagon)
        corners = {{0, -0.5}, {0.5, -0.25}, {0.5, 0.25}, {0, 0.5}, {-0.5, 0.25}, {-0.5, -0.25}};
    for (Vec2& corner : corners) {
        const Vec2 turned = isOffsetVertical_ ? swapAxes(corner) : corner;
        corner = {turned.x * size_.x, turned.y * size_.y};
    }
    return corners;
}

std::optional<double> TileLayout::squareSide() const {
    const bool isGrid = version_ == 4 ? shape_ == Square : axes_.x.y == 0 && halfOffset_ == 2;
    return isGrid && size_.x == size_.y ? std::optional(size_.x) : std::nullopt;
}

} // namespace hitscope::godot
