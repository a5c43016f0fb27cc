#include <hitscope/formats/tiled/geometry.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>

namespace hitscope::tiled {

Geometry::Geometry(const JsonField& map)
    : orientation_(static_cast<Orientation>(
          map["orientation"] ? map["orientation"].choice(
                                   {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"})
                             : 0)),
      cells_{0, 0, map["width"].integer(0, limits::coordinate),
             map["height"].integer(0, limits::coordinate)},
      tile_{map["tilewidth"].integer(1, limits::side), map["tileheight"].integer(1, limits::side)},
      staggersColumns_(map["staggeraxis"].textOr("y") == "x"),
      shiftsEven_(map["staggerindex"].textOr("odd") == "even") {
    const QString order = map["renderorder"].textOr({});
    direction_ = {order.startsWith("left") ? -1 : 1, order.endsWith("up") ? -1 : 1};
    if (orientation_ == Orientation::Hexagonal) {
        const int sideLength = map["hexsidelength"].integerOr(0, -limits::side, limits::side);
        side_ = staggersColumns_ ? Point{sideLength, 0} : Point{0, sideLength};
    }
    if (orientation_ == Orientation::Oblique)
        skew_ = {map["skewx"].integerOr(0, -limits::side, limits::side),
                 map["skewy"].integerOr(0, -limits::side, limits::side)};
    const Point slope{(tile_.x - side_.x) / 2, (tile_.y - side_.y) / 2};
    advance_ = slope + side_;
    roundedTile_ = advance_ + slope;
    checkRange(cells_, map["width"]);
}

void Geometry::checkRange(const Box& cells, const JsonField& field) const {
    const std::int64_t columns = std::max(std::abs(cells.x), std::abs(cells.right()));
    const std::int64_t rows = std::max(std::abs(cells.y), std::abs(cells.bottom()));
    const std::int64_t across = isIsometric() ? (columns + rows + cells_.height) / 2 : columns;
    const std::int64_t down = isIsometric() ? (columns + rows) / 2 : rows;
    if (std::max(across * (tile_.x + std::abs(side_.x)) + down * std::abs(skew_.x),
                 down * (tile_.y + std::abs(side_.y)) + across * std::abs(skew_.y)) >
        limits::coordinate)
        field.fail("the map reaches past the limit of ±" + grouped(limits::coordinate) +
                   " px on coordinates");
}

Box Geometry::computePixelBounds(const Box& cells) const {
    if (isIsometric()) {
        const int span = cells.width + cells.height;
        return {(cells.x - cells.bottom()) * tile_.x / 2 + cells_.height * tile_.x / 2,
                (cells.x + cells.y) * tile_.y / 2, span * tile_.x / 2, span * tile_.y / 2};
    }
    if (!isStaggered()) {
        const auto [left, right] = std::minmax({cells.y * skew_.x, cells.bottom() * skew_.x});
        const auto [top, bottom] = std::minmax({cells.x * skew_.y, cells.right() * skew_.y});
        return {cells.x * tile_.x + left, cells.y * tile_.y + top,
                cells.width * tile_.x + right - left, cells.height * tile_.y + bottom - top};
    }
    const Point step =
        staggersColumns_ ? Point{advance_.x, roundedTile_.y} : Point{roundedTile_.x, advance_.y};
    Point extra;
    if (staggersColumns_)
        extra = {advance_.x - side_.x, cells.width > 1 ? advance_.y : 0};
    else
        extra = {cells.height > 1 ? advance_.x : 0, advance_.y - side_.y};
    return {cells.x * step.x, cells.y * step.y, cells.width * step.x + extra.x,
            cells.height * step.y + extra.y};
}

Point Geometry::computeTileAnchor(Point cell) const {
    if (isIsometric())
        return pixelAt({(cell.x - cell.y) * tile_.x / 2.0 + 0.5,
                        (cell.x + cell.y) * tile_.y / 2.0 + 0.5}) +
               Point{cells_.height * tile_.x / 2 - tile_.x / 2, tile_.y};
    if (!isStaggered())
        return {cell.x * tile_.x + (cell.y + 1) * skew_.x,
                (cell.y + 1) * tile_.y + cell.x * skew_.y};
    if (staggersColumns_)
        return {cell.x * advance_.x,
                (cell.y + 1) * roundedTile_.y + (isShifted(cell.x) ? advance_.y : 0)};
    return {cell.x * roundedTile_.x + (isShifted(cell.y) ? advance_.x : 0),
            cell.y * advance_.y + roundedTile_.y};
}

Ring Geometry::cellOutline() const {
    if (!isIsometric() && !isStaggered()) {
        const Vec2 across = toVec({tile_.x, skew_.y});
        const Vec2 up = toVec({-skew_.x, -tile_.y});
        return {{}, up, up + across, across};
    }
    // A diamond is a hexagon whose straight sides have no length.
    const Vec2 size = toVec(isIsometric() ? tile_ : roundedTile_);
    const Vec2 slope = (size - toVec(side_)) * 0.5;
    return {{0, -slope.y},
            {0, slope.y - size.y},
            {slope.x, -size.y},
            {size.x - slope.x, -size.y},
            {size.x, slope.y - size.y},
            {size.x, -slope.y},
            {size.x - slope.x, 0},
            {slope.x, 0}};
}

void Geometry::sort(std::vector<TilePlacement>& cells) const {
    const auto order = [&](const TilePlacement& cell) {
        const auto [x, y] = cell.at;
        if (isIsometric())
            return std::pair(x + y, x);
        if (!isStaggered())
            return std::pair(y * direction_.y, x * direction_.x);
        return std::pair(2 * y + (staggersColumns_ && isShifted(x) ? 1 : 0), x);
    };
    if (!std::ranges::is_sorted(cells, {}, order))
        std::ranges::sort(cells, {}, order);
}

Vec2 Geometry::project(Vec2 objectPoint) const {
    if (!isIsometric())
        return objectPoint +
               Vec2{objectPoint.y * skew_.x / tile_.y, objectPoint.x * skew_.y / tile_.x};
    const int left = cells_.height * tile_.x / 2;
    return {(objectPoint.x - objectPoint.y) / tile_.y * tile_.x / 2 + left,
            (objectPoint.x + objectPoint.y) / 2};
}

Vec2 Geometry::unproject(Vec2 pixelPoint) const {
    // Inverts the affine map `project` by Cramer's rule.
    const Vec2 zero = project({});
    const Vec2 across = project({1, 0}) - zero;
    const Vec2 down = project({0, 1}) - zero;
    return Vec2{cross(pixelPoint - zero, down), cross(across, pixelPoint - zero)} *
           (1 / cross(across, down));
}

} // namespace hitscope::tiled
