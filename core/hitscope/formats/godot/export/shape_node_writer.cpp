#include <hitscope/formats/godot/export/shape_node_writer.h>

#include <hitscope/formats/godot/export/node_fit.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>

namespace hitscope::godot {
namespace {

/// The type and the properties of the resource for a line or a half-plane.
std::pair<QByteArray, QByteArray> writeOpenShape(const HitShape& shape, const Syntax& syntax) {
    if (shape.kind() == HitShapeKind::HalfPlane) {
        const Vec2 normal = shape.point(1) * (1 / shape.point(1).length());
        const QByteArray distance =
            (syntax.godot == 3 ? "d = " : "distance = ") + numberText(dot(normal, shape.point(0)));
        return {syntax.godot == 3 ? "LineShape2D" : "WorldBoundaryShape2D",
                "normal = " + syntax.vector(normal) + '\n' + distance + '\n'};
    }
    Ring ends;
    for (const Ring& segment : shape.cores())
        ends.insert(ends.end(), segment.begin(), segment.end());
    if (ends.size() == 2)
        return {"SegmentShape2D",
                "a = " + syntax.vector(ends[0]) + "\nb = " + syntax.vector(ends[1]) + '\n'};
    return {"ConcavePolygonShape2D", "segments = " + syntax.points(ends) + '\n'};
}

} // namespace

bool needsPolygonNode(const HitShape& shape) {
    const bool isClosedLine = shape.kind() == HitShapeKind::Line && shape.numbers().size() >= 8 &&
                              shape.point(0) == shape.ring(0).back();
    return shape.kind() == HitShapeKind::Polygon || shape.kind() == HitShapeKind::Ellipse ||
           isClosedLine;
}

Vec2 computeBoundsCentre(const HitShape& shape) {
    return shape.isRegion() ? (shape.low() + shape.high()) * 0.5 : Vec2();
}

double computeCapsuleHeight(const HitShape& capsule, int version) {
    return (capsule.point(1) - capsule.point(0)).length() +
           (version == 3 ? 0 : 2 * capsule.numbers().back());
}

double computeCapsuleRotation(const HitShape& shape) {
    const Vec2 along =
        shape.kind() == HitShapeKind::Capsule ? shape.point(1) - shape.point(0) : Vec2{0, 1};
    return computeRotationFromDown(along);
}

std::pair<QByteArray, QByteArray> writeShapeResource(const HitShape& shape, const Syntax& syntax) {
    if (!shape.isRegion())
        return writeOpenShape(shape, syntax);
    if (shape.kind() == HitShapeKind::Rect)
        return {"RectangleShape2D",
                (syntax.godot == 3 ? "extents = " + syntax.vector(shape.point(1) * 0.5)
                                   : "size = " + syntax.vector(shape.point(1))) +
                    '\n'};
    if (needsPolygonNode(shape))
        return {"ConvexPolygonShape2D",
                "points = " + syntax.points(toPolygonRing(shape, 0.05)) + '\n'};
    const QByteArray radius = "radius = " + numberText(shape.numbers().back()) + '\n';
    if (shape.kind() == HitShapeKind::Circle)
        return {"CircleShape2D", radius};
    return {"CapsuleShape2D",
            radius + "height = " + numberText(computeCapsuleHeight(shape, syntax.godot)) + '\n'};
}

QByteArray ShapeNodeWriter::keepOrReplaceResource(const HitShape& shape, const Value& oldResource) {
    const Syntax& syntax = editor_.syntax;
    const NodeTree& tree = editor_.tree();
    const auto written = writeShapeResource(shape, syntax);
    if (oldResource.file == &tree.file()) {
        const std::vector<HitShape> old =
            readShapeResource(tree.resource(oldResource), tree.version());
        if (old.size() == 1 && writeShapeResource(old.front(), syntax) == written)
            return syntax.value(oldResource);
    }
    return editor_.resources().replaceResource(oldResource, written.first, written.second);
}

NodeText ShapeNodeWriter::writeFreeNode(const Hitbox& hitbox, const Value& oldResource) {
    if (!hitbox.oneWay)
        return writeShapeNode(hitbox.shape, oldResource);
    const double angle = computeRotationFromDown(*hitbox.oneWay);
    HitShape local = transformed(hitbox.shape, turning(angle).inverse());
    if (std::abs(computeCapsuleRotation(local)) > 1e-8) {
        shapes_.note("a one-way capsule that lies across its direction becomes a polygon");
        local = HitShape(toPolygonRing(local, 0.05));
    }
    NodeText text = writeShapeNode(local, oldResource, turning(angle));
    if (std::abs(angle) > 1e-8)
        text.lines += "rotation = " + numberText(angle) + '\n';
    text.lines += "one_way_collision = true\n";
    return text;
}

NodeText ShapeNodeWriter::writeShapeNode(const HitShape& shape, const Value& oldResource,
                                         const Affine& toParent) {
    const Syntax& syntax = editor_.syntax;
    if (needsPolygonNode(shape)) {
        if (shape.kind() == HitShapeKind::Ellipse)
            shapes_.note("Godot has no ellipses, so they become polygons, within 0.05 px");
        editor_.resources().release(oldResource);
        const QByteArray mode = shape.kind() == HitShapeKind::Line ? "build_mode = 1\n" : "";
        return {polygonNode,
                mode + "polygon = " + syntax.points(toPolygonRing(shape, 0.05)) + '\n'};
    }
    NodeText node;
    if (const Vec2 middle = toParent(computeBoundsCentre(shape)); middle.length() > 1e-7)
        node.lines = "position = " + syntax.vector(middle) + '\n';
    if (std::abs(computeCapsuleRotation(shape)) > 1e-8)
        node.lines += "rotation = " + numberText(computeCapsuleRotation(shape)) + '\n';
    node.shapeReference = keepOrReplaceResource(shape, oldResource);
    node.lines += "shape = " + node.shapeReference + '\n';
    return node;
}

} // namespace hitscope::godot
