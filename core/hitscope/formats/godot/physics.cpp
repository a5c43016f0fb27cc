#include <hitscope/formats/godot/physics.h>

#include <hitscope/geometry/rings.h>

#include <QFileInfo>

namespace hitscope::godot {
namespace {

Ring readPointArray(const Value& array) {
    Ring points;
    for (std::size_t index = 0; index + 1 < array.numbers.size(); index += 2)
        points.push_back({array.numbers[index], array.numbers[index + 1]});
    if (array &&
        (array.numbers.size() % 2 != 0 || array.kind != Value::Kind::Call || !array.items.empty()))
        array.fail("this must be an array of points, with two numbers for each");
    return points;
}

ShapeOrReason joinSegments(const Ring& ends) {
    Ring chain;
    for (std::size_t index = 0; index + 1 < ends.size(); index += 2) {
        if (chain.empty())
            chain.push_back(ends[index]);
        if (chain.back() != ends[index])
            return QString("its segments are not one chain");
        chain.push_back(ends[index + 1]);
    }
    return HitShape::line(chain);
}

HitShape readPolygonNode(const Node& node) {
    constexpr int onlyEdges = 1;
    Ring points = readPointArray(node["polygon"]);
    if (node["build_mode"].numberOr(0) != onlyEdges || points.empty())
        return HitShape(points);
    points.push_back(points.front());
    return HitShape::line(points);
}

HitShape readBoundary(const Resource& shape) {
    const Vec2 normal = shape["normal"].vectorOr({0, -1});
    const double distance = shape["distance"].numberOr(shape["d"].numberOr(0));
    const Vec2 point = normal * (distance / dot(normal, normal));
    return {HitShapeKind::HalfPlane, {point.x + 0.0, point.y + 0.0, normal.x, normal.y}};
}

std::uint32_t readLayerBits(const Value& value) {
    if (!value)
        return 1;
    // Godot 3 writes layer 32 as a sign.
    if (value.kind != Value::Kind::Number || !(value.number >= -0x1p31 && value.number < 0x1p32))
        value.fail("this must be a bit mask of 32 layers");
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value.number));
}

} // namespace

ShapeOrReason readLocalShape(NodeTree& tree, const Node& node, ReadContext& reading) {
    if (node.type == "CollisionPolygon2D")
        return readPolygonNode(node);
    const Resource shape =
        tree.resource(node[node.type == "LightOccluder2D" ? "occluder" : "shape"]);
    if (shape.section == nullptr && shape.path.isEmpty())
        return QString("it has no shape");
    if (shape.section == nullptr) {
        reading.noteUnreadShapes(
            {Severity::Error, shape.path, {}, "this shape's file is missing or not text"});
        return QString("its shape's file is missing or not text");
    }
    const double radius = shape["radius"].numberOr(10);
    if (shape.type == "RectangleShape2D") {
        const Vec2 size = shape["size"].vectorOr(shape["extents"].vectorOr({10, 10}) * 2);
        return HitShape{HitShapeKind::Rect, {-size.x / 2, -size.y / 2, size.x, size.y}};
    }
    if (shape.type == "CircleShape2D")
        return HitShape{HitShapeKind::Circle, {0, 0, radius}};
    if (shape.type == "CapsuleShape2D") {
        const double half = tree.file().godot == 3
                                ? shape["height"].numberOr(20) / 2
                                : std::max(shape["height"].numberOr(30) / 2 - radius, 0.0);
        return HitShape{HitShapeKind::Capsule, {0, 0 - half, 0, half, radius}};
    }
    if (shape.type == "ConvexPolygonShape2D" || shape.type == "OccluderPolygon2D")
        return HitShape(readPointArray(shape["points"] ? shape["points"] : shape["polygon"]));
    if (shape.type == "SegmentShape2D")
        return HitShape::line({shape["a"].vectorOr({}), shape["b"].vectorOr({0, 10})});
    if (shape.type == "ConcavePolygonShape2D")
        return joinSegments(readPointArray(shape["segments"]));
    if (shape.type == "WorldBoundaryShape2D" || shape.type == "LineShape2D")
        return readBoundary(shape);
    return QString("a " + shape.type.left(100) + " has no area");
}

CollisionLayers readOwnerLayers(const Node& owner, HitboxRole role) {
    CollisionLayers layers{readLayerBits(owner["collision_layer"]),
                           readLayerBits(owner["collision_mask"])};
    if (owner.type == "Area2D") {
        layers.isMonitoring = owner["monitoring"].flagOr(true);
        layers.isMonitorable = owner["monitorable"].flagOr(true);
    } else if (owner.type == "StaticBody2D") {
        layers.bodyType = BodyType::Static;
    } else if (owner.type == "AnimatableBody2D") {
        layers.bodyType = BodyType::Animatable;
    } else if (role != HitboxRole::Body) {
        layers.bodyType = BodyType::Moving;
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

LayerNames readLayerNames(const QString& scenePath, ReadContext& reading) {
    const QString folder = findProjectFolder(QFileInfo(scenePath).absolutePath());
    if (folder.isEmpty())
        return {};
    static const QRegularExpression entry(
        R"re((*ANYCRLF)^2d_physics/layer_(\d{1,2})\s*=\s*"((?:[^"\\\n]|\\.){1,200})")re",
        QRegularExpression::MultilineOption);
    static const QRegularExpression escape(R"(\\(.))");
    LayerNames names;
    try {
        const QString text = QString::fromUtf8(reading.bytes(folder + "/project.godot"));
        for (const QRegularExpressionMatch& match : entry.globalMatch(text))
            names.insert(match.captured(1).toInt(), match.captured(2).replace(escape, "\\1"));
    } catch (const InputError& error) {
        reading.warn(error.problem().file, error.problem().cause + ", so the layers have no names");
    }
    return names;
}

} // namespace hitscope::godot
