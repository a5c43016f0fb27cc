#pragma once

#include <hitscope/geometry/vec2.h>
#include <hitscope/scene/picture.h>

#include <vector>

namespace hitscope {

enum class ShapeKind { Rectangle, Ellipse, Wall, Polygon };

/// Drawn art: hard-edged and saved as a few numbers. Its frame runs from (0, 0) to (width, height).
struct Shape {
    ShapeKind kind = ShapeKind::Rectangle;
    int width = 0;
    int height = 0;
    /// A wall's path or a polygon's corners, within the frame.
    std::vector<Vec2> points{};
    /// A wall holds the texels whose centres lie within half of this from its path.
    double thickness = 1;
    QRgb colour = 0xff7d8799;

    friend bool operator==(const Shape&, const Shape&) = default;
};

struct PositionedShape {
    Shape shape{};
    Vec2 position{};
};

/// A wall or polygon through `worldPoints`, with the whole-pixel position that puts it there.
PositionedShape makeShapeFromPoints(ShapeKind kind, const std::vector<Vec2>& worldPoints,
                                    double thickness = 1);

PicturePtr shapePicture(const Shape& shape);

} // namespace hitscope
