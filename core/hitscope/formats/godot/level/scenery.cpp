#include <hitscope/formats/godot/level/scenery.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>

#include <QPainter>

namespace hitscope::godot {
namespace {

class TintedPicture final : public Picture {
public:
    TintedPicture(PicturePtr plain, QRgb tint)
        : Picture(plain->box().width, plain->box().height), plain_(std::move(plain)), tint_(tint) {}

    QImage read(const Box& part) const override {
        QImage image = plain_->read(part);
        for (int y = 0; y < part.height; ++y)
            for (QRgb& texel : std::span(editTexelRow(image, y), part.width))
                texel = tinted(texel, tint_);
        return image;
    }

private:
    PicturePtr plain_;
    QRgb tint_;
};

QPolygonF toPolygon(const Ring& points) {
    QPolygonF polygon;
    for (const Vec2 point : points)
        polygon << QPointF(point.x, point.y);
    return polygon;
}

Scenery paintScenery(const Box& box, const Affine& toScene, std::function<void(QPainter&)> paint) {
    if (box.empty())
        return {};
    return {makePaintedPicture(box, std::move(paint)),
            toScene * Affine{.shift = toVec(box.topLeft())}};
}

Box computeBounds(const Ring& points) {
    if (points.empty())
        return {};
    const auto [low, high] = computeMinMaxCorners(points);
    return pixelsBetween(low, high);
}

Scenery readPolygon(const Node& node, const QImage& texture) {
    Ring points = node["polygon"].points();
    points.resize(points.size() -
                  std::min<std::size_t>(points.size(), node["internal_vertex_count"].integerOr(
                                                           0, 0, limits::coordinate)));
    QBrush brush(QColor::fromRgba(readColour(node["color"])));
    if (!texture.isNull()) {
        const Vec2 scale = node["texture_scale"].vectorOr({1, 1});
        const Vec2 offset = node["texture_offset"].vectorOr({});
        brush = QBrush(texture);
        brush.setTransform((QTransform::fromTranslate(offset.x, offset.y) *
                            QTransform::fromScale(scale.x, scale.y))
                               .inverted());
    }
    return paintScenery(computeBounds(points),
                        node.toScene * Affine{.shift = node["offset"].vectorOr({})},
                        [brush, polygon = toPolygon(points)](QPainter& painter) {
                            painter.setPen(Qt::NoPen);
                            painter.setBrush(brush);
                            painter.drawPolygon(polygon);
                        });
}

Scenery readLine(const Node& node) {
    const Ring points = node["points"].points();
    const QPen pen(QColor::fromRgba(readColour(node["default_color"])),
                   std::clamp<double>(node["width"].numberOr(10), 0, limits::side), Qt::SolidLine,
                   Qt::FlatCap);
    if (points.size() < 2)
        return {};
    return paintScenery(computeBounds(points).grown(qCeil(pen.widthF())), node.toScene,
                        [pen, line = toPolygon(points)](QPainter& painter) {
                            painter.setPen(pen);
                            painter.drawPolyline(line);
                        });
}

Scenery readRectangle(const NodeTree& tree, int index, const QImage& texture) {
    const Node& node = tree[index];
    const Box box = pixelsBetween({}, computeControlRect(tree, index).second);
    if (node.is("ColorRect"))
        return paintScenery(box, node.toScene,
                            [box, colour = QColor::fromRgba(readColour(node["color"]))](
                                QPainter& painter) { painter.fillRect(toRect(box), colour); });
    const bool isTiled = node["stretch_mode"].numberOr(0) == (tree.version() == 3 ? 2 : 1);
    return paintScenery(texture.isNull() ? Box() : box, node.toScene, [=](QPainter& painter) {
        if (isTiled)
            painter.fillRect(toRect(box), QBrush(texture));
        else
            painter.drawImage(toRect(box), texture);
    });
}

Scenery readPlainScenery(LevelNodes& level, int index) {
    const Node& node = level.tree[index];
    const auto warnOfMissing = [&](const std::optional<Problem>& failure) {
        // A texture of another kind, such as a gradient, has a line in the scene, and is passed
        // over.
        if (failure && failure->place.isEmpty())
            level.tree.project().reading().warn(failure->file, failure->cause, failure->place);
    };
    if (isSprite(node)) {
        const SceneState saved(level.tree);
        const SpriteFrame frame =
            level.sprites.read(saved, index, level.sprites.findShownCell(saved, index));
        warnOfMissing(frame.failure);
        return {frame.art.picture, frame.toScene};
    }
    if (node.is("Line2D"))
        return readLine(node);
    if (!node.is("Polygon2D") && !node.is("ColorRect") && !node.is("TextureRect") &&
        !node.is("NinePatchRect"))
        return {};
    const Texture texture = level.sprites.textures().read(node["texture"]);
    warnOfMissing(texture.failure);
    return node.is("Polygon2D") ? readPolygon(node, texture.toImage())
                                : readRectangle(level.tree, index, texture.toImage());
}

} // namespace

Scenery readScenery(LevelNodes& level, int node) {
    const Node& own = level.tree[node];
    // Glows and lights are blended in other ways, and a shader paints a plain rectangle as it
    // likes.
    const Resource material = level.tree.resource(own["material"]);
    const bool isDrawnOtherwise = material["blend_mode"].number != 0 ||
                                  material["light_mode"].number == 2 ||
                                  (own.is("ColorRect") && own["material"]);
    if (level.looks[node].isInterface || isDrawnOtherwise)
        return {};
    Scenery scenery = readPlainScenery(level, node);
    if (const QRgb tint = level.looks[node].tint | ~RGB_MASK; scenery.picture && tint != 0xffffffff)
        scenery.picture = std::make_shared<TintedPicture>(scenery.picture, tint);
    return scenery;
}

} // namespace hitscope::godot
