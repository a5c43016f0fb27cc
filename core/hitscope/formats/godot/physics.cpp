#include <hitscope/formats/godot/physics.h>

#include <hitscope/geometry/rings.h>

namespace hitscope::godot {
namespace {

/// A shape resource, with what an animation has set through the node that holds it.
struct ShapeProperties {
    const Resource& resource;
    const SceneState* state = nullptr;
    int node = -1;

    const Value& value(const char* key) const {
        const Value& set = state != nullptr
                               ? state->animated(node, QLatin1String("shape:" + QByteArray(key)))
                               : nullValue();
        return set ? set : resource[key];
    }
    double number(const char* key, double fallback) const { return value(key).numberOr(fallback); }
    Vec2 vector(const char* key, Vec2 fallback) const {
        const Vec2 saved = resource[key].vectorOr(fallback);
        return state != nullptr
                   ? state->vector(node, QByteArray("shape:" + QByteArray(key)).constData(), saved)
                   : saved;
    }
};

/// Segments that follow each other make one line.
std::vector<HitShape> joinSegments(const Ring& ends) {
    std::vector<Ring> chains;
    for (std::size_t index = 0; index + 1 < ends.size(); index += 2) {
        if (ends[index] == ends[index + 1])
            continue;
        if (chains.empty() || chains.back().back() != ends[index] ||
            std::ssize(chains.back()) == limits::hitboxPoints)
            chains.push_back({ends[index]});
        chains.back().push_back(ends[index + 1]);
    }
    std::vector<HitShape> lines;
    std::ranges::transform(chains, std::back_inserter(lines), HitShape::line);
    return lines;
}

std::vector<HitShape> makeChain(const Ring& points) {
    Ring ends;
    for (std::size_t index = 1; index < points.size(); ++index)
        ends.insert(ends.end(), {points[index - 1], points[index]});
    return joinSegments(ends);
}

HitShape readCapsule(const ShapeProperties& shape, int version) {
    double radius = shape.number("radius", 10);
    double half = shape.number("height", 20) / 2;
    if (version == 4) {
        // The height includes the caps, and one that is too small shrinks them.
        const double height = shape.number("height", std::max(30.0, 2 * radius));
        radius = std::min(radius, height / 2);
        half = height / 2 - radius;
    }
    return {HitShapeKind::Capsule, {0, 0 - half, 0, half, radius}};
}

HitShape readBoundary(const ShapeProperties& shape) {
    const Vec2 normal = shape.vector("normal", {0, -1});
    const double distance = shape.number("distance", shape.number("d", 0));
    const Vec2 point = normal * (distance / dot(normal, normal));
    return {HitShapeKind::HalfPlane, {point.x + 0.0, point.y + 0.0, normal.x, normal.y}};
}

std::vector<HitShape> readShapeProperties(const ShapeProperties& shape, int version) {
    const QString& type = shape.resource.type;
    if (type == "RectangleShape2D") {
        const Vec2 size = shape.vector("size", shape.vector("extents", {10, 10}) * 2);
        if (size.x == 0 || size.y == 0)
            return {};
        const Vec2 sides{std::abs(size.x), std::abs(size.y)};
        return {{HitShapeKind::Rect, {-sides.x / 2, -sides.y / 2, sides.x, sides.y}}};
    }
    const bool isRound = type == "CircleShape2D" || type == "CapsuleShape2D";
    if (isRound && shape.number("radius", 10) == 0)
        return {};
    if (type == "CircleShape2D")
        return {{HitShapeKind::Circle, {0, 0, shape.number("radius", 10)}}};
    if (type == "CapsuleShape2D")
        return {readCapsule(shape, version)};
    if (type == "ConvexPolygonShape2D")
        return makeFilledPolygon(shape.value("points").points());
    if (type == "OccluderPolygon2D") {
        const Ring points = shape.value("polygon").points();
        return shape.value("closed").flagOr(true) ? makeFilledPolygon(points) : makeChain(points);
    }
    if (type == "SegmentShape2D")
        return joinSegments({shape.vector("a", {}), shape.vector("b", {0, 10})});
    if (type == "SeparationRayShape2D" || type == "RayShape2D")
        return joinSegments({{}, {0, shape.number("length", 20)}});
    if (type == "ConcavePolygonShape2D")
        return joinSegments(shape.value("segments").points());
    if (type == "WorldBoundaryShape2D" || type == "LineShape2D")
        return {readBoundary(shape)};
    if (shape.resource.section != nullptr)
        throw std::invalid_argument(("a " + type.left(100) + " is not a shape").toStdString());
    return {};
}

} // namespace

std::vector<HitShape> makeFilledPolygon(const Ring& points) {
    if (points.empty())
        return {};
    return {HitShape(points)};
}

std::vector<HitShape> readShapeResource(const Resource& shape, int version) {
    return readShapeProperties({shape}, version);
}

std::vector<HitShape> readOccluderShapes(const Resource& occluder) {
    try {
        return readShapeProperties({occluder}, 4);
    } catch (const std::invalid_argument&) {
        // One that crosses itself still has its outline.
        Ring outline = occluder["polygon"].points();
        const auto isNear = [](Vec2 point) { return point.length() < limits::hitboxCoordinate; };
        if (outline.empty() || !std::ranges::all_of(outline, isNear))
            return {};
        outline.push_back(outline.front());
        return makeChain(outline);
    }
}

Resource findShapeResource(const SceneState& state, int node) {
    return state.tree().resource(
        state.value(node, state.tree()[node].is("LightOccluder2D") ? "occluder" : "shape"));
}

std::vector<HitShape> readNodeShapes(const SceneState& state, int node) {
    if (!state.tree()[node].is("CollisionPolygon2D"))
        return readShapeProperties({findShapeResource(state, node), &state, node},
                                   state.tree().version());
    return readPolygonShapes(state.value(node, "polygon"), state.value(node, "build_mode"));
}

std::vector<HitShape> readPolygonShapes(const Value& polygon, const Value& buildMode) {
    constexpr int onlyEdges = 1;
    Ring points = polygon.points();
    if (buildMode.numberOr(0) != onlyEdges || points.empty())
        return makeFilledPolygon(points);
    points.push_back(points.front());
    return makeChain(points);
}

std::uint32_t readLayerBits(const Value& value) {
    if (!value)
        return 1;
    // Godot 3 writes layer 32 as a sign.
    if (value.kind != Value::Kind::Number || !(value.number >= -0x1p31 && value.number < 0x1p32))
        value.fail("this must be a bit mask of 32 layers");
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value.number));
}

BodyType findBodyType(const Node& body) {
    constexpr int staticInGodot3 = 1;
    constexpr int kinematicInGodot3 = 3;
    const bool isRigid = body.is("RigidBody2D");
    const bool isFrozen = isRigid && body["freeze"].flagOr(false);
    const double mode = isRigid ? body["mode"].number : 0;
    const bool isSynced =
        body.is("KinematicBody2D") && body["motion/sync_to_physics"].flagOr(false);
    if (body.is("AnimatableBody2D") || isSynced || mode == kinematicInGodot3 ||
        (isFrozen && body["freeze_mode"].numberOr(0) == 1))
        return BodyType::Animatable;
    return body.is("StaticBody2D") || isFrozen || mode == staticInGodot3 ? BodyType::Static
                                                                         : BodyType::Moving;
}

bool isRemovedFromPhysics(const NodeTree& tree, int owner) {
    constexpr int disabled = 4;
    if (tree.version() == 3 || tree[owner]["disable_mode"].numberOr(0) != 0)
        return false;
    // A process mode of 0 is that of the parent.
    for (int node = owner; node >= 0; node = tree[node].parent)
        if (const double mode = tree[node]["process_mode"].number; mode != 0)
            return mode == disabled;
    return false;
}

CollisionLayers readOwnerLayers(const SceneState& state, int owner, HitboxRole role) {
    CollisionLayers layers{readLayerBits(state.value(owner, "collision_layer")),
                           readLayerBits(state.value(owner, "collision_mask"))};
    if (state.tree()[owner].isArea()) {
        layers.isMonitoring = state.value(owner, "monitoring").flagOr(true);
        layers.isMonitorable = state.value(owner, "monitorable").flagOr(true);
    } else if (const BodyType type = findBodyType(state.tree()[owner]);
               type != BodyType::Moving || role != HitboxRole::Body) {
        layers.bodyType = type;
    }
    return layers;
}

QStringList listLayerProperties() {
    return {"collision_layer", "collision_mask", "monitoring", "monitorable"};
}

QByteArray writeLayerLines(const CollisionLayers& layers, bool isArea) {
    QByteArray lines;
    if (layers.layer != 1)
        lines += "collision_layer = " + QByteArray::number(layers.layer) + '\n';
    if (layers.mask != 1)
        lines += "collision_mask = " + QByteArray::number(layers.mask) + '\n';
    if (isArea && !layers.isMonitoring)
        lines += "monitoring = false\n";
    if (isArea && !layers.isMonitorable)
        lines += "monitorable = false\n";
    return lines;
}

} // namespace hitscope::godot
