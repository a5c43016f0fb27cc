#include <hitscope/formats/godot/scene_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/godot/collision_owners.h>
#include <hitscope/formats/godot/frame_player.h>
#include <hitscope/formats/godot/shape_node_writer.h>
#include <hitscope/formats/godot/shape_plan.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

namespace hitscope::godot {
namespace {

/// Whether a node can keep its own y axis, which is the way that a one-way collision stops.
bool pointsAlong(const Affine& toRoot, const Hitbox& hitbox) {
    return haveSameOneWay(hitbox, {.shape = hitbox.shape, .oneWay = toRoot.y});
}

QStringList listShapeProperties() {
    return {"position",  "rotation", "rotation_degrees", "scale", "skew",
            "transform", "shape",    "polygon"};
}

class SceneShapeWriter {
public:
    SceneShapeWriter(const ShapedScene& scene, NewShapes& shapes)
        : scene_(scene), nodes_(scene.tree.nodes()), shapes_(shapes), editor_(scene.tree),
          owners_(scene, editor_, shapes), nodeWriter_(editor_, shapes) {
        for (const ShapeNode& shape : scene.shapes)
            shapeNames_ << nodes_[shape.node].name;
    }

    QByteArray write(const std::vector<PlannedShape>& plan) {
        const int player = scene_.tree.find(0, exportedPlayerName);
        const bool changesSwitching = std::ranges::any_of(plan, [](const PlannedShape& shape) {
            if (!isOnAnyFrame(shape.isOn))
                return false;
            if (shape.existing != nullptr)
                return shape.isOn != shape.existing->isOn;
            return isOffOnAnyFrame(shape.isOn);
        });
        const bool isUnchanged = std::ranges::all_of(plan, [](const PlannedShape& shape) {
            return !shape.isChanged && isOnAnyFrame(shape.isOn);
        });
        const bool changesLayers = owners_.writeLayers(plan);
        if (isUnchanged && !changesSwitching)
            return changesLayers ? editor_.text() : scene_.tree.file().text;
        const QByteArray playerSettings =
            player >= 0 ? collectUserLines(player, {"anims/", "libraries"}) : QByteArray();
        if (player >= 0)
            editor_.removeNode(player);
        for (const PlannedShape& shape : plan)
            if (!isOnAnyFrame(shape.isOn))
                removeShape(shape.existing->node);
        std::vector<SwitchedShape> switched;
        for (const PlannedShape& shape : plan) {
            const bool writesDisabled = changesSwitching || player >= 0;
            if (!isOnAnyFrame(shape.isOn))
                continue;
            const QString path = shape.existing != nullptr
                                     ? updateShape(shape, writesDisabled)
                                     : addShape(shape, owners_.findOrAdd(shape.hitbox));
            if (writesDisabled && isOffOnAnyFrame(shape.isOn))
                switched.push_back({path, shape.isOn});
        }
        for (const char* name : {"Hit", "Hurt", "Sensor"})
            if (const int area = scene_.tree.find(0, name); area >= 0 && isEmptiedArea(area))
                editor_.removeNode(area);
        if (shapes_.clears && !playerSettings.isEmpty())
            editor_.addNode(exportedPlayerName, "AnimationPlayer", ".",
                            [&](const QString&) { return QByteArray(playerSettings); });
        if (!switched.empty()) {
            addFramePlayer(editor_, scene_, switched, playerSettings);
            shapes_.note(QString("the frames have different shapes, which the AnimationPlayer "
                                 "\"%1\" switches; play that in place of the sprite's own "
                                 "animation, or export one frame's shapes for all")
                             .arg(exportedPlayerName));
        }
        return editor_.text();
    }

private:
    QByteArray writeDisabledLine(const PlannedShape& shape) const {
        return shape.isOn[scene_.sprite.shown] ? "" : "disabled = true\n";
    }

    /// The node's property lines, except those whose key starts with one of `exportedKeys`.
    QByteArray collectUserLines(int node, const QStringList& exportedKeys) const {
        QByteArray lines;
        for (const auto& [key, value, span] : nodes_[node].sections.back()->properties)
            if (!nodes_[node].isInstanced &&
                std::ranges::none_of(exportedKeys, [&key = key](const QString& start) {
                    return key.startsWith(start);
                }))
                lines +=
                    scene_.tree.file().text.mid(span.begin, span.end - span.begin).trimmed() + '\n';
        return lines.replace("\r\n", "\n");
    }

    bool isEmptiedArea(int area) const {
        const Node& node = nodes_[area];
        return node.type == "Area2D" && !node.isInstanced &&
               node.sections.back()->properties.empty() &&
               !node.sections.back()->attribute("groups") && editor_.isLeaf(area) &&
               std::ranges::any_of(scene_.shapes, [&](const ShapeNode& shape) {
                   return nodes_[shape.node].parent == area;
               });
    }

    void removeShape(int node) {
        // A cleared scene is compared with another export, so it keeps the user's own properties.
        if (const QStringList exportedKeys =
                listShapeProperties() +
                QStringList{"disabled", "__meta__", "metadata/" + QString(exportedMetadataKey)};
            shapes_.clears && !collectUserLines(node, exportedKeys).isEmpty()) {
            editor_.release(nodes_[node]["shape"]);
            return editor_.changeNode(node, exportedKeys, {}, "Node2D");
        }
        const bool canRemove = editor_.isLeaf(node) && !nodes_[node].isInstanced;
        if (canRemove)
            editor_.removeNode(node);
        else
            editor_.changeNode(node, {"disabled"}, "disabled = true\n");
        if (scene_.tree.find(0, exportedPlayerName) < 0)
            shapes_.note("the shape " + inQuotes(nodes_[node].path) +
                         (canRemove ? " is gone" : " is disabled") +
                         "; mend any script or animation that names it");
    }

    QString updateShape(const PlannedShape& shape, bool writesDisabled) {
        const Node& node = nodes_[shape.existing->node];
        if (shape.isChanged) {
            const Node& parent = nodes_[std::max(node.parent, 0)];
            // The node's transform also places its children and sets the direction of a one-way
            // collision.
            const bool hasChildren =
                std::ranges::count(nodes_, shape.existing->node, &Node::parent) > 0;
            const bool wasOneWay = shape.existing->hitbox.oneWay.has_value();
            const bool keepsDirection = pointsAlong(node.toRoot, shape.hitbox);
            const bool keepsTransform = hasChildren || (wasOneWay && keepsDirection);
            if (hasChildren && shape.hitbox.oneWay && !keepsDirection)
                shapes_.note(
                    inQuotes(node.path) +
                    " has children, so it does not turn, and is one-way along its own y axis");
            HitShape local =
                transformed(shape.hitbox.shape, (keepsTransform ? node : parent).toRoot.inverse());
            if (keepsTransform && local.isRegion() && !needsPolygonNode(local) &&
                (std::abs(computeCapsuleRotation(local)) > 1e-8 ||
                 ((hasChildren || node["transform"]) &&
                  computeBoundsCentre(local).length() > 1e-6))) {
                shapes_.note(inQuotes(node.path) +
                             " becomes a polygon, so that its node need not move or turn");
                local = HitShape(toPolygonRing(local, 0.05));
            }
            // Only the scene that makes a node can change its type.
            if (node.isInstanced && needsPolygonNode(local) != (node.type == polygonNode)) {
                removeShape(shape.existing->node);
                return addShape(shape, {parent.path, parent.toRoot});
            }
            NodeText text =
                keepsTransform
                    ? nodeWriter_.writeShapeNode(local, node["shape"],
                                                 parent.toRoot.inverse() * node.toRoot)
                    : nodeWriter_.writeFreeNode(transformed(shape.hitbox, parent.toRoot.inverse()),
                                                node["shape"]);
            QStringList keys;
            if (!keepsTransform)
                keys = listShapeProperties();
            else if (needsPolygonNode(local))
                keys = QStringList{"shape", "polygon"};
            else
                keys = QStringList{"position", "shape", "polygon"};
            keys << "build_mode";
            if (text.type != node.type)
                keys << "debug_color";
            const bool isOneWay = shape.hitbox.oneWay.has_value();
            if (wasOneWay != isOneWay || (isOneWay && !keepsTransform))
                keys << "one_way_collision";
            if (keepsTransform && isOneWay && !wasOneWay)
                text.lines += "one_way_collision = true\n";
            if (node.isInstanced && wasOneWay && !isOneWay)
                text.lines += "one_way_collision = false\n";
            editor_.changeNode(shape.existing->node, keys, text.lines, text.type);
        }
        if (writesDisabled && node["disabled"].flagOr(false) == shape.isOn[scene_.sprite.shown])
            editor_.changeNode(shape.existing->node, {"disabled"}, writeDisabledLine(shape));
        return node.path;
    }

    QString addShape(const PlannedShape& shape, const CollisionOwner& owner) {
        const Hitbox& hitbox = shape.hitbox;
        const NodeText text =
            nodeWriter_.writeFreeNode(transformed(hitbox, owner.toRoot.inverse()), nullValue());
        const QString ownerName = owner.path == "." ? nodes_.front().name : owner.path;
        const QString wanted = hitbox.name.startsWith(owner.path + '/') ? QString() : hitbox.name;
        return editor_.addNode(
            sanitiseNodeName(wanted, text.type), text.type, owner.path, [&](const QString& name) {
                Json metadataFields = Json::object();
                if (name != hitbox.name || shapeNames_.contains(name))
                    metadataFields["name"] = hitbox.name;
                shapeNames_ << name;
                if (hitbox.role != HitboxRole::Body || suggestsRole(ownerName + ' ' + name))
                    metadataFields["role"] = roleWords()[static_cast<int>(hitbox.role)];
                if (!hitbox.data.isEmpty())
                    metadataFields["data"] = *parseJson(hitbox.data, {}).root;
                QByteArray json;
                appendJson(json, metadataFields);
                QByteArray metadata;
                if (editor_.syntax.godot == 3)
                    metadata = "__meta__ = {\n" + quoteText(exportedMetadataKey) + ": " +
                               quoteText(json) + "\n}\n";
                else
                    metadata = "metadata/" + QByteArray(exportedMetadataKey) + " = " +
                               quoteText(json) + '\n';
                return text.lines + writeDisabledLine(shape) +
                       (metadataFields.empty() ? QByteArray() : metadata);
            });
    }

    const ShapedScene& scene_;
    const std::vector<Node>& nodes_;
    NewShapes& shapes_;
    SceneEditor editor_;
    CollisionOwners owners_;
    ShapeNodeWriter nodeWriter_;
    QSet<QString> shapeNames_;
};

} // namespace

QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    ReadContext reading;
    reading.onlyShapes = true;
    const ShapedScene scene(text, path, reading);
    std::vector<int> artFrames;
    Art art = buildSceneArt(scene, reading, artFrames);
    nameFrames(art, path, reading);
    const std::vector<const Hitboxes*> wanted = shapes.matchToFrames(art, path);
    ShapePlan plan(scene);
    for (int frame = 0; frame < std::ssize(artFrames); ++frame) {
        const Hitboxes* frameShapes = wanted[artFrames[frame]];
        if (frameShapes == nullptr) {
            plan.keepFrameShapes(frame);
            continue;
        }
        if (!frameShapes->empty() && scene.sprite.frames[frame].lacksSize)
            throw InputError(path, {},
                             "the image of its sprite is missing, and the shapes are measured from "
                             "the centre of that");
        const Hitboxes& existing = art.shapes->frames[artFrames[frame]].shapes;
        const Hitboxes kept = shapes.keepWhatFormat1Lacks(*frameShapes, existing);
        plan.setFrameShapes(frame, shapes.splitPolygonsWithHoles(kept, "Godot"));
        if (shapes.isOneFrame) {
            plan.useOnEveryFrame(frame);
            break;
        }
    }
    return SceneShapeWriter(scene, shapes).write(plan.finish());
}

} // namespace hitscope::godot
