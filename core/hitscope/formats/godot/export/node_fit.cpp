#include <hitscope/formats/godot/export/node_fit.h>

#include <hitscope/formats/godot/export/shape_node_writer.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/hitbox_edits.h>

#include <numbers>

namespace hitscope::godot {
namespace {

constexpr double fitTolerance = 1e-3;

/// A polygon that is an upright rectangle, as that.
HitShape recogniseRectangle(const HitShape& shape) {
    if (shape.kind() != HitShapeKind::Polygon || shape.numbers().size() != 8)
        return shape;
    const Vec2 size = shape.high() - shape.low();
    const bool fillsBox =
        size.x * size.y - std::abs(signedArea(shape.ring(0))) < fitTolerance * (size.x + size.y);
    return fillsBox ? HitShape(HitShapeKind::Rect, {shape.low().x, shape.low().y, size.x, size.y})
                    : shape;
}

/// The turn nearest to `current` at which a capsule or a rectangle is upright.
double findUprightRotation(const HitShape& shape, double current) {
    const bool isCapsule = shape.kind() == HitShapeKind::Capsule;
    const Ring ring = isCapsule ? Ring() : shape.ring(1);
    const double angle = isCapsule ? computeCapsuleRotation(shape)
                                   : std::atan2(ring[1].y - ring[0].y, ring[1].x - ring[0].x);
    return current + std::remainder(angle - current, std::numbers::pi / (isCapsule ? 1 : 2));
}

std::optional<NodeForm> fitCentredShape(NodeForm node, const HitShape& shape, double rotation) {
    const Affine axes = turning(rotation) * node.stretch;
    const HitShape local = recogniseRectangle(transformed(shape, axes.inverse()));
    const bool isSlanted = local.kind() == HitShapeKind::Capsule &&
                           std::abs(local.point(1).x - local.point(0).x) > fitTolerance;
    if (needsPolygonNode(local) || isSlanted)
        return std::nullopt;
    const Vec2 centre = computeBoundsCentre(local);
    node.position = snapped(axes(centre), 1e5);
    node.rotation = rotation;
    node.shape = local.moved(centre * -1);
    if (local.kind() == HitShapeKind::Capsule) {
        const double half = std::abs(local.point(1).y - local.point(0).y) / 2;
        node.shape =
            HitShape(HitShapeKind::Capsule, {0, 0 - half, 0, half, local.numbers().back()});
    }
    return node;
}

/// A shape that has only moved keeps its points, and its node moves.
NodeForm fitPoints(NodeForm node, const HitShape& shape) {
    const Affine axes = turning(node.rotation) * node.stretch;
    const HitShape local = transformed(shape, (Affine{.shift = node.position} * axes).inverse());
    const Vec2 shift =
        node.shape && node.shape->isListOfPoints() ? local.low() - node.shape->low() : Vec2();
    if (node.shape && node.shape->isListOfPoints() && isAlike(node.shape->moved(shift), local))
        node.position = snapped(node.position + axes(shift), 1e5);
    else
        node.shape = local.isRegion() ? HitShape(toPolygonRing(local, 0.05)) : local;
    return node;
}

std::optional<NodeForm> fitShape(const NodeForm& node, const HitShape& shape) {
    if (node.isPolygonNode) {
        const bool isOwnKind = needsPolygonNode(shape) && shape.isRegion() != node.isHollow;
        return isOwnKind ? std::optional(fitPoints(node, shape)) : std::nullopt;
    }
    if (!shape.isRegion())
        return fitPoints(node, shape);
    if (auto fitted = fitCentredShape(node, shape, node.rotation))
        return fitted;
    if (auto turned = node.isOneWay
                          ? std::nullopt
                          : fitCentredShape(node, shape, findUprightRotation(shape, node.rotation)))
        return turned;
    const bool isConvex = shape.kind() != HitShapeKind::Polygon || shape.cores().size() == 1;
    const bool heldPolygon = node.shape && node.shape->kind() == HitShapeKind::Polygon;
    return isConvex && heldPolygon ? std::optional(fitPoints(node, shape)) : std::nullopt;
}

} // namespace

bool PropertyValue::isAlike(const PropertyValue& other) const {
    if (kind == Kind::Shape)
        return shape && other.shape ? hitscope::isAlike(*shape, *other.shape)
                                    : shape.has_value() == other.shape.has_value();
    const double tolerance = kind == Kind::Number ? 2e-5 : fitTolerance;
    return std::ranges::equal(numbers, other.numbers,
                              [&](double a, double b) { return std::abs(a - b) < tolerance; });
}

NodeForm readNodeForm(const SceneState& state, int node) {
    const Affine toParent = state.toParent(node);
    NodeForm form{.position = toParent.shift,
                  .rotation = state.rotation(node),
                  .isPolygonNode = state.tree()[node].is(polygonNode),
                  .isHollow = state.value(node, "build_mode").numberOr(0) != 0,
                  .isOneWay = state.value(node, "one_way_collision").flagOr(false) &&
                              !state.tree()[std::max(state.tree()[node].parent, 0)].isArea()};
    form.stretch = turning(form.rotation).inverse() * Affine{toParent.x, toParent.y};
    try {
        if (const std::vector<HitShape> parts = readNodeShapes(state, node); !parts.empty())
            form.shape = parts.front();
    } catch (const std::invalid_argument&) {
        // An invalid shape is as good as none to one that replaces it.
        form.shape.reset();
    }
    return form;
}

NodeForm makeFreeForm(const Hitbox& hitbox) {
    const double rotation = hitbox.oneWay ? computeRotationFromDown(*hitbox.oneWay)
                                          : computeCapsuleRotation(hitbox.shape);
    NodeForm form{.rotation = rotation, .isOneWay = hitbox.oneWay.has_value()};
    const HitShape local = transformed(hitbox.shape, turning(rotation).inverse());
    if (!needsPolygonNode(local) && local.isRegion())
        if (const std::optional<NodeForm> fitted = fitCentredShape(form, hitbox.shape, rotation))
            return *fitted;
    form.isPolygonNode = local.isRegion() || needsPolygonNode(local);
    form.isHollow = !local.isRegion();
    return fitPoints(form, hitbox.shape);
}

std::optional<NodeForm> fitNode(const NodeForm& node, const Hitbox& hitbox) {
    const Affine axes = turning(node.rotation) * node.stretch;
    const Hitbox asNode{.shape = hitbox.shape,
                        .oneWay = node.isOneWay ? std::optional(axes.y) : std::nullopt};
    if (!haveSameOneWay(hitbox, asNode) || std::abs(cross(axes.x, axes.y)) < 1e-8)
        return std::nullopt;
    return fitShape(node, hitbox.shape);
}

std::map<QString, PropertyValue> listPropertyValues(const NodeForm& node, int version,
                                                    bool byDimensions) {
    using Kind = PropertyValue::Kind;
    std::map<QString, PropertyValue> values{
        {"position", {Kind::Vector, {node.position.x, node.position.y}}},
        {"rotation", PropertyValue::number(node.rotation)}};
    const HitShapeKind kind = node.shape ? node.shape->kind() : HitShapeKind::Polygon;
    if (node.isPolygonNode) {
        PropertyValue& polygon = values["polygon"];
        polygon.kind = Kind::Points;
        for (const Vec2 point : node.shape ? toPolygonRing(*node.shape, 0.05) : Ring())
            polygon.numbers.insert(polygon.numbers.end(), {point.x, point.y});
    } else if (byDimensions && kind == HitShapeKind::Rect) {
        const Vec2 size = node.shape->point(1) * (version == 3 ? 0.5 : 1);
        values[version == 3 ? "shape:extents" : "shape:size"] = {Kind::Vector, {size.x, size.y}};
    } else if (byDimensions && (kind == HitShapeKind::Circle || kind == HitShapeKind::Capsule)) {
        values["shape:radius"] = PropertyValue::number(node.shape->numbers().back());
        if (kind == HitShapeKind::Capsule)
            values["shape:height"] =
                PropertyValue::number(computeCapsuleHeight(*node.shape, version));
    } else {
        values["shape"] = {Kind::Shape, {}, node.shape};
    }
    return values;
}

} // namespace hitscope::godot
