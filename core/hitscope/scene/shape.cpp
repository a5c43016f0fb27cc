#include <hitscope/scene/shape.h>

namespace hitscope {
namespace {

// Centres are taken a hair up and left, as for sprites, so that a wall of thickness n is n texels
// thick.
constexpr double texelCentre = 0.5 - 1e-7;

class ShapePicture final : public Picture {
public:
    explicit ShapePicture(const Shape& shape) : Picture(shape.width, shape.height), shape_(shape) {}

    QImage read(const Box& part) const override {
        QImage image = blankImage(part.width, part.height);
        if (shape_.kind == ShapeKind::Wall) {
            for (std::size_t index = 0; index < shape_.points.size(); ++index)
                drawSegment(image, part, shape_.points[index == 0 ? 0 : index - 1],
                            shape_.points[index]);
            return image;
        }
        for (int y = 0; y < part.height; ++y) {
            const std::vector<double> edges = crossings(part.y + y + texelCentre);
            for (std::size_t index = 0; index + 1 < edges.size(); index += 2)
                std::fill(editTexelRow(image, y) + column(edges[index], part),
                          editTexelRow(image, y) + column(edges[index + 1], part), shape_.colour);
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

private:
    /// The first column of `part` whose centre is at or right of `x`.
    static int column(double x, const Box& part) {
        return static_cast<int>(
            std::clamp<double>(std::ceil(x - texelCentre) - part.x, 0, part.width));
    }

    /// Where the outline crosses the level `y`, from the left.
    std::vector<double> crossings(double y) const {
        const double width = shape_.width;
        if (shape_.kind == ShapeKind::Rectangle)
            return {0, width};
        if (shape_.kind == ShapeKind::Ellipse) {
            const double v = 2 * y / shape_.height - 1;
            const double half = width / 2 * std::sqrt(std::max(0.0, 1 - v * v));
            return {width / 2 - half, width / 2 + half};
        }
        std::vector<double> edges;
        for (std::size_t index = 0; index < shape_.points.size(); ++index) {
            const Vec2 a = shape_.points[index];
            const Vec2 b = shape_.points[(index + 1) % shape_.points.size()];
            if ((a.y <= y) != (b.y <= y))
                edges.push_back(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
        }
        std::ranges::sort(edges);
        return edges;
    }

    void drawSegment(QImage& image, const Box& part, Vec2 a, Vec2 b) const {
        const double radius = shape_.thickness / 2;
        const int top = static_cast<int>(std::max<double>(part.y, std::min(a.y, b.y) - radius - 1));
        const int bottom =
            static_cast<int>(std::min<double>(part.bottom(), std::max(a.y, b.y) + radius + 1));
        const auto xAt = [&](double y, double level) {
            return a.y == b.y ? level
                              : a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0);
        };
        for (int y = top; y < bottom; ++y) {
            const double centreY = y + texelCentre;
            const double above = xAt(centreY - radius, a.x);
            const double below = xAt(centreY + radius, b.x);
            const int end = column(std::max(above, below) + radius + 1, part);
            for (int x = column(std::min(above, below) - radius - 1, part); x < end; ++x)
                if (distanceToSegment({part.x + x + texelCentre, centreY}, a, b) <= radius)
                    editTexelRow(image, y - part.y)[x] = shape_.colour;
        }
    }

    Shape shape_;
};

} // namespace

PositionedShape shapeThrough(ShapeKind kind, const std::vector<Vec2>& worldPoints,
                             double thickness) {
    const double reach = kind == ShapeKind::Wall ? thickness / 2 : 0;
    Box frame;
    for (const Vec2 p : worldPoints) {
        const Point low = pixelAt(p - Vec2{reach, reach});
        const Point high = -pixelAt(p * -1 - Vec2{reach, reach});
        frame = enclosing(frame,
                          {low.x, low.y, std::max(high.x - low.x, 1), std::max(high.y - low.y, 1)});
    }
    PositionedShape made{{kind, frame.width, frame.height, {}, thickness}, toVec(frame.topLeft())};
    for (const Vec2 p : worldPoints)
        made.shape.points.push_back(p - made.position);
    return made;
}

PicturePtr shapePicture(const Shape& shape) {
    return std::make_shared<ShapePicture>(shape);
}

} // namespace hitscope
