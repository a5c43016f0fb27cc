#include <hitscope/formats/godot/export/static_shape_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/export/node_fit.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

namespace hitscope::godot {

StaticShapeWriter::StaticShapeWriter(const ShapedScene& scene, SceneEditor& editor,
                                     NewShapes& shapes)
    : scene_(scene), editor_(editor), shapes_(shapes), nodeWriter_(editor, shapes) {
    for (const ShapeNode& shape : scene.shapes)
        nodeNames_ << scene.tree[shape.node].name;
}

QStringList StaticShapeWriter::listGeometryProperties() {
    return {"position",  "rotation", "rotation_degrees", "scale", "skew",
            "transform", "shape",    "polygon"};
}

bool StaticShapeWriter::update(int index, const Hitbox& hitbox) {
    const Node& node = scene_.tree[index];
    const SceneState saved(scene_.tree);
    const Affine toParent = saved.toParent(index);
    // The node's transform also places its children and sets the direction of a one-way collision.
    const bool hasChildren = !node.children.empty();
    const bool wasOneWay = readNodeForm(saved, index).isOneWay;
    const bool isOneWay = hitbox.oneWay.has_value();
    const bool keepsDirection =
        haveSameOneWay(hitbox, {.shape = hitbox.shape, .oneWay = toParent.y});
    const bool keepsTransform = hasChildren || (wasOneWay && keepsDirection);
    if (hasChildren && isOneWay && !keepsDirection)
        shapes_.note(inQuotes(node.path) +
                     " has children, so it does not turn, and is one-way along its own y axis");
    HitShape local = keepsTransform ? transformed(hitbox.shape, toParent.inverse()) : hitbox.shape;
    if (keepsTransform && local.isRegion() && !needsPolygonNode(local) &&
        (std::abs(computeCapsuleRotation(local)) > 1e-8 ||
         ((hasChildren || node["transform"]) && computeBoundsCentre(local).length() > 1e-6))) {
        shapes_.note(inQuotes(node.path) +
                     " becomes a polygon, so that its node need not move or turn");
        local = HitShape(toPolygonRing(local, 0.05));
    }
    // Only the scene that makes a node can change its type.
    if (node.isInstanced && needsPolygonNode(local) != node.is(polygonNode))
        return false;

    NodeText text = keepsTransform ? nodeWriter_.writeShapeNode(local, node["shape"], toParent)
                                   : nodeWriter_.writeFreeNode(hitbox, node["shape"]);
    QStringList keys = keepsTransform ? QStringList{"shape", "polygon"} : listGeometryProperties();
    if (keepsTransform && !needsPolygonNode(local))
        keys << "position";
    keys << "build_mode";
    if (text.type != node.type)
        keys << "debug_color";
    if (wasOneWay != isOneWay || (isOneWay && !keepsTransform))
        keys << "one_way_collision";
    if (keepsTransform && isOneWay && !wasOneWay)
        text.lines += "one_way_collision = true\n";
    editor_.changeNode(index, keys, text.lines, text.type);
    return true;
}

QByteArray StaticShapeWriter::writeMetadata(const QString& parent, const QString& name,
                                            const Hitbox& hitbox) {
    Json fields = Json::object();
    if (name != hitbox.name || nodeNames_.contains(name))
        fields["name"] = hitbox.name;
    nodeNames_ << name;
    const QString ownerName = parent == "." ? scene_.tree[0].name : parent;
    if (hitbox.role != HitboxRole::Body || suggestsRole(ownerName + ' ' + name))
        fields["role"] = roleWords()[static_cast<int>(hitbox.role)];
    if (!hitbox.data.isEmpty())
        fields["data"] = *parseJson(hitbox.data, {}).root;
    if (fields.empty())
        return {};
    QByteArray json;
    appendJson(json, fields);
    if (editor_.syntax.godot == 3)
        return "__meta__ = {\n" + quoteText(exportedMetadataKey) + ": " + quoteText(json) + "\n}\n";
    return "metadata/" + QByteArray(exportedMetadataKey) + " = " + quoteText(json) + '\n';
}

void StaticShapeWriter::writeRole(int index, const Hitbox& hitbox) {
    const Node& node = scene_.tree[index];
    if (const Value& old = node["__meta__"]; old && !old[exportedMetadataKey])
        return shapes_.note(inQuotes(node.path) +
                            " has other metadata, so its new role is not written");
    editor_.changeNode(
        index, {"__meta__", "metadata/" + QString(exportedMetadataKey)},
        writeMetadata(scene_.tree[std::max(node.parent, 0)].path, node.name, hitbox));
}

std::pair<QString, QByteArray> StaticShapeWriter::add(const QString& parent, const Hitbox& hitbox,
                                                      bool isDisabled) {
    const NodeText text = nodeWriter_.writeFreeNode(hitbox, nullValue());
    const QString wanted = hitbox.name.startsWith(parent + '/') ? QString() : hitbox.name;
    const QString path = editor_.addNode(
        sanitiseNodeName(wanted, text.type), text.type, parent, [&](const QString& name) {
            return QByteArray(text.lines + (isDisabled ? "disabled = true\n" : "") +
                              writeMetadata(parent, name, hitbox));
        });
    return {path, text.shapeReference};
}

} // namespace hitscope::godot
