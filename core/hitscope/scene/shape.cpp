#include <hitscope/scene/shape.h>

#include <hitscope/geometry/polygon_fill.h>
#include <hitscope/scene/hitbox.h>

#include <mutex>

namespace hitscope {
namespace {

/// A wall has a shape for each segment, so that a test passes over most of them by their boxes.
Hitboxes makeWallShapes(const Shape& wall, bool asCentreLine) {
    Hitboxes segments;
    for (std::size_t index = wall.points.size() > 1 ? 1 : 0; index < wall.points.size(); ++index) {
        const Vec2 from = wall.points[index == 0 ? 0 : index - 1];
        const Vec2 to = wall.points[index];
        if (!asCentreLine)
            segments.push_back(
                {HitShape(HitShapeKind::Capsule, {from.x, from.y, to.x, to.y, wall.thickness / 2}),
                 "wall"});
        else if (from != to)
            segments.push_back({HitShape::line({from, to}), "line"});
    }
    return segments;
}

std::optional<Hitboxes> makeDrawnShapes(const Shape& shape, bool asCentreLine) {
    const std::vector<double> frame{0, 0, 1.0 * shape.width, 1.0 * shape.height};
    try {
        if (shape.kind == ShapeKind::Wall)
            return makeWallShapes(shape, asCentreLine);
        const bool isEllipse = shape.kind == ShapeKind::Ellipse;
        if (shape.kind == ShapeKind::Polygon) {
            const HitShape polygon(shape.points);
            return Hitboxes{{polygon, "polygon"}};
        }
        const HitShape filled(isEllipse ? HitShapeKind::Ellipse : HitShapeKind::Rect, frame);
        return Hitboxes{{filled, isEllipse ? "ellipse" : "box"}};
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
}

class ShapePicture final : public Picture {
public:
    explicit ShapePicture(const Shape& shape) : Picture(shape.width, shape.height), shape_(shape) {}

    QImage read(const Box& part) const override {
        QImage image = blankImage(part.width, part.height);
        if (shape_.kind == ShapeKind::Wall) {
            for (std::size_t index = shape_.points.size() > 1 ? 1 : 0; index < shape_.points.size();
                 ++index)
                drawSegment(image, part, shape_.points[index == 0 ? 0 : index - 1],
                            shape_.points[index]);
            return image;
        }
        const auto fillSpan = [&](int y, int from, int to) {
            QRgb* row = editTexelRow(image, y);
            std::fill(row + from, row + to, shape_.colour);
        };
        if (shape_.kind == ShapeKind::Polygon) {
            forEachPolygonSpan(shape_.points, part, fillSpan);
            return image;
        }
        const double middle = shape_.width / 2.0;
        for (int y = 0; y < part.height; ++y) {
            const double half = halfWidthAt(part.y + y + pixelSampleOffset);
            fillSpan(y, firstSampledColumn(middle - half, part),
                     firstSampledColumn(middle + half, part));
        }
        return image;
    }

    bool mayShow(const Box& part) const override {
        if (shape_.kind != ShapeKind::Wall)
            return true;
        const Vec2 middle{part.x + part.width / 2.0, part.y + part.height / 2.0};
        const double reach = std::hypot(part.width, part.height) / 2 + shape_.thickness / 2 + 1;
        for (std::size_t index = 0; index < shape_.points.size(); ++index)
            if (distanceToSegment(middle, shape_.points[index == 0 ? 0 : index - 1],
                                  shape_.points[index]) <= reach)
                return true;
        return false;
    }

    const Hitboxes* drawnShapes(bool asCentreLine) const override {
        LazyShapes& lazy = asCentreLine ? centreLine_ : filled_;
        std::call_once(lazy.made, [&] { lazy.shapes = makeDrawnShapes(shape_, asCentreLine); });
        return lazy.shapes ? &*lazy.shapes : nullptr;
    }

private:
    struct LazyShapes {
        std::once_flag made;
        std::optional<Hitboxes> shapes;
    };

    /// Of a rectangle or an ellipse, on the scanline `y`.
    double halfWidthAt(double y) const {
        const double widest = shape_.width / 2.0;
        if (shape_.kind == ShapeKind::Rectangle)
            return widest;
        const double v = 2 * y / shape_.height - 1;
        return widest * std::sqrt(std::max(0.0, 1 - v * v));
    }

    void drawSegment(QImage& image, const Box& part, Vec2 a, Vec2 b) const {
        const double radius = shape_.thickness / 2;
        const int top = static_cast<int>(std::max<double>(part.y, std::min(a.y, b.y) - radius - 1));
        const int bottom =
            static_cast<int>(std::min<double>(part.bottom(), std::max(a.y, b.y) + radius + 1));
        const auto xAt = [&](double y, double xIfHorizontal) {
            if (a.y == b.y)
                return xIfHorizontal;
            return a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0);
        };
        for (int y = top; y < bottom; ++y) {
            const double centreY = y + pixelSampleOffset;
            const double above = xAt(centreY - radius, a.x);
            const double below = xAt(centreY + radius, b.x);
            const int end = firstSampledColumn(std::max(above, below) + radius + 1, part);
            for (int x = firstSampledColumn(std::min(above, below) - radius - 1, part); x < end;
                 ++x)
                if (squaredDistanceToSegment({part.x + x + pixelSampleOffset, centreY}, a, b) <=
                    radius * radius)
                    editTexelRow(image, y - part.y)[x] = shape_.colour;
        }
    }

    Shape shape_;
    mutable LazyShapes filled_;
    mutable LazyShapes centreLine_;
};

} // namespace

PositionedShape makeShapeFromPoints(ShapeKind kind, const std::vector<Vec2>& worldPoints,
                                    double thickness) {
    const double reach = kind == ShapeKind::Wall ? thickness / 2 : 0;
    Box frame;
    for (const Vec2 p : worldPoints) {
        const Point low = pixelAt(p - Vec2{reach, reach});
        const Point high = -pixelAt(p * -1 - Vec2{reach, reach});
        frame = enclosing(frame,
                          {low.x, low.y, std::max(high.x - low.x, 1), std::max(high.y - low.y, 1)});
    }
    PositionedShape result{{kind, frame.width, frame.height, {}, thickness},
                           toVec(frame.topLeft())};
    for (const Vec2 p : worldPoints)
        result.shape.points.push_back(p - result.position);
    return result;
}

PicturePtr shapePicture(const Shape& shape) {
    return std::make_shared<ShapePicture>(shape);
}

} // namespace hitscope
