#include <hitscope/formats/godot/scene_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/godot/frame_player.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/formats/godot/shape_plan.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

namespace hitscope::godot {
namespace {

constexpr const char* polygonNode = "CollisionPolygon2D";

bool needsPolygonNode(const HitShape& shape) {
    const bool isClosedLine = shape.kind() == HitShapeKind::Line && shape.numbers().size() >= 8 &&
                              shape.point(0) == shape.ring(0).back();
    return shape.kind() == HitShapeKind::Polygon || shape.kind() == HitShapeKind::Ellipse ||
           isClosedLine;
}

/// Whether a node can keep its own y axis, which is the way that a one-way collision stops.
bool pointsAlong(const Affine& toRoot, const Hitbox& hitbox) {
    return haveSameOneWay(hitbox, {.shape = hitbox.shape, .oneWay = toRoot.y});
}

/// The shapes that Godot's nodes can hold.
Hitboxes adaptToGodot(const Hitboxes& wanted, NewShapes& shapes) {
    Hitboxes adapted;
    for (const Hitbox& hitbox : wanted) {
        if (!hitbox.shape.holes().empty())
            shapes.note("Godot has no holes, so such a polygon becomes its convex parts");
        for (const HitShape& part : removeHolesBySplitting(hitbox.shape))
            adapted.emplace_back(hitbox).shape = part;
    }
    return adapted;
}

QStringList listShapeProperties() {
    return {"position",  "rotation", "rotation_degrees", "scale", "skew",
            "transform", "shape",    "polygon"};
}

Vec2 computeBoundsCentre(const HitShape& shape) {
    return shape.isRegion() ? (shape.low() + shape.high()) * 0.5 : Vec2();
}

double computeCapsuleRotation(const HitShape& shape) {
    const Vec2 along =
        shape.kind() == HitShapeKind::Capsule ? shape.point(1) - shape.point(0) : Vec2{0, 1};
    return std::atan2(0 - along.x, along.y);
}

struct NodeText {
    QByteArray type = "CollisionShape2D";
    QByteArray lines{};
};

/// A body or an area.
struct CollisionOwner {
    QString path{};
    Affine toRoot{};
};

class SceneShapeWriter {
public:
    SceneShapeWriter(const ShapedScene& scene, NewShapes& shapes)
        : scene_(scene), nodes_(scene.tree.nodes()), shapes_(shapes), editor_(scene.tree) {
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
        const bool changesLayers = writeOwnerLayers(plan);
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
                                     : addShape(shape, findOrAddOwner(shape.hitbox));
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
    /// Layers belong to a shape's body or area. Returns whether any has changed.
    bool writeOwnerLayers(const std::vector<PlannedShape>& plan) {
        for (const PlannedShape& shape : plan)
            if (shape.existing != nullptr && isOnAnyFrame(shape.isOn))
                keptOwners_.insert(std::max(nodes_[shape.existing->node].parent, 0));
        std::map<int, std::vector<QByteArray>> wanted;
        for (const PlannedShape& shape : plan)
            if (shape.existing != nullptr && shape.existing->hitbox.layers && shape.hitbox.layers &&
                isOnAnyFrame(shape.isOn)) {
                const int owner = std::max(nodes_[shape.existing->node].parent, 0);
                wanted[owner].push_back(
                    writeLayerLines(*shape.hitbox.layers, nodes_[owner].type == "Area2D"));
            }
        for (const auto& [owner, lines] : wanted) {
            const QByteArray old = currentLayerLines(owner);
            const auto changed =
                std::ranges::find_if(lines, [&](const QByteArray& one) { return one != old; });
            if (changed == lines.end())
                continue;
            if (std::ranges::count(lines, *changed) != std::ssize(lines))
                shapes_.note("the shapes of " + inQuotes(nodes_[owner].name) +
                             " share its layers, so all of them change");
            setOwnerLayers(owner, *changed);
        }
        return !changedLayers_.empty();
    }

    void setOwnerLayers(int owner, const QByteArray& lines) {
        QByteArray text = lines;
        // A default must be spelled out where it overrides another scene's value.
        if (nodes_[owner].isInstanced)
            for (const QString& key : listLayerProperties())
                if (nodes_[owner][key] && !text.contains(key.toLatin1()))
                    text += key.toLatin1() + (key.startsWith("collision") ? " = 1\n" : " = true\n");
        editor_.changeNode(owner, listLayerProperties(), text);
        changedLayers_[owner] = lines;
    }

    QByteArray currentLayerLines(int owner) const {
        const Node& node = nodes_[owner];
        const auto changed = changedLayers_.find(owner);
        return changed != changedLayers_.end()
                   ? changed->second
                   : writeLayerLines(readOwnerLayers(node, HitboxRole::Body),
                                     node.type == "Area2D");
    }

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

    /// The type and the properties of the resource for a line or a half-plane.
    std::pair<QByteArray, QByteArray> writeOpenShape(const HitShape& shape) const {
        const Syntax& syntax = editor_.syntax;
        if (shape.kind() == HitShapeKind::HalfPlane) {
            const Vec2 normal = shape.point(1) * (1 / shape.point(1).length());
            const QByteArray distance = (syntax.godot == 3 ? "d = " : "distance = ") +
                                        numberText(dot(normal, shape.point(0)));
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

    /// For a node that is free to move and turn. `hitbox` is in its parent's coordinates.
    NodeText writeFreeNode(const Hitbox& hitbox, const Value& oldResource) {
        if (!hitbox.oneWay)
            return writeShapeNode(hitbox.shape, oldResource);
        const double angle = std::atan2(0 - hitbox.oneWay->x, hitbox.oneWay->y);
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

    /// `toParent` is the transform that the node keeps, if it keeps one.
    NodeText writeShapeNode(const HitShape& shape, const Value& oldResource,
                            const Affine& toParent = {}) {
        const Syntax& syntax = editor_.syntax;
        if (needsPolygonNode(shape)) {
            if (shape.kind() == HitShapeKind::Ellipse)
                shapes_.note("Godot has no ellipses, so they become polygons, within 0.05 px");
            editor_.release(oldResource);
            const QByteArray mode = shape.kind() == HitShapeKind::Line ? "build_mode = 1\n" : "";
            return {polygonNode,
                    mode + "polygon = " + syntax.points(toPolygonRing(shape, 0.05)) + '\n'};
        }
        NodeText node;
        if (const Vec2 middle = toParent(computeBoundsCentre(shape)); middle.length() > 1e-7)
            node.lines = "position = " + syntax.vector(middle) + '\n';
        const double radius = shape.numbers().back();
        QByteArray type = "CircleShape2D";
        QByteArray size = "radius = " + numberText(radius) + '\n';
        if (shape.kind() == HitShapeKind::Rect) {
            type = "RectangleShape2D";
            if (syntax.godot == 3)
                size = "extents = " + syntax.vector(shape.point(1) * 0.5) + '\n';
            else
                size = "size = " + syntax.vector(shape.point(1)) + '\n';
        } else if (!shape.isRegion()) {
            std::tie(type, size) = writeOpenShape(shape);
        } else if (shape.kind() == HitShapeKind::Capsule) {
            const Vec2 along = shape.point(1) - shape.point(0);
            type = "CapsuleShape2D";
            size +=
                "height = " + numberText(along.length() + (syntax.godot == 3 ? 0 : 2 * radius)) +
                '\n';
            if (std::abs(computeCapsuleRotation(shape)) > 1e-8)
                node.lines += "rotation = " + numberText(computeCapsuleRotation(shape)) + '\n';
        }
        node.lines += "shape = " + editor_.replaceResource(oldResource, type, size) + '\n';
        return node;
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
                    ? writeShapeNode(local, node["shape"], parent.toRoot.inverse() * node.toRoot)
                    : writeFreeNode(transformed(shape.hitbox, parent.toRoot.inverse()),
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

    /// Whether a new shape can go into this body or area. All of a sprite's body shapes share one.
    bool canOwn(int owner, const Hitbox& hitbox) const {
        if (owner < 0 || !nodes_[owner].isBody())
            return false;
        const bool isArea = nodes_[owner].type == "Area2D";
        if (hitbox.role == HitboxRole::Sensor && !isArea)
            return false;
        return !isArea || !hitbox.layers ||
               currentLayerLines(owner) == writeLayerLines(*hitbox.layers, true);
    }

    std::optional<int> findOwner(const Hitbox& hitbox, const QString& name) const {
        std::vector<int> candidates;
        for (const ShapeNode& shape : scene_.shapes)
            if (shape.hitbox.role == hitbox.role)
                candidates.push_back(nodes_[shape.node].parent);
        for (int above = std::max(scene_.sprite.node, 0);
             hitbox.role == HitboxRole::Body && above >= 0; above = nodes_[above].parent)
            candidates.push_back(above);
        candidates.push_back(scene_.tree.find(0, name));
        const auto found =
            std::ranges::find_if(candidates, [&](int owner) { return canOwn(owner, hitbox); });
        return found != candidates.end() ? std::optional(*found) : findAreaLeftEmpty(hitbox);
    }

    /// The area of the shape that this one replaces, if it keeps no other. The game's signals are
    /// connected to it.
    std::optional<int> findAreaLeftEmpty(const Hitbox& hitbox) const {
        for (const ShapeNode& shape : scene_.shapes) {
            const int owner = std::max(nodes_[shape.node].parent, 0);
            const bool isNamedForRole = roleWords().contains(nodes_[owner].name.toLower());
            const bool isReplaced = shape.hitbox.role == hitbox.role ||
                                    (shape.hitbox.name == hitbox.name && !isNamedForRole);
            if (isReplaced && hitbox.role != HitboxRole::Body && nodes_[owner].type == "Area2D" &&
                !keptOwners_.contains(owner))
                return owner;
        }
        return std::nullopt;
    }

    CollisionOwner findOrAddOwner(const Hitbox& hitbox) {
        const HitboxRole role = hitbox.role;
        const bool isBody = role == HitboxRole::Body;
        const QByteArray layerLines =
            hitbox.layers ? writeLayerLines(*hitbox.layers, !isBody) : QByteArray();
        const std::pair key(role, layerLines);
        if (owners_.contains(key))
            return owners_[key];
        const QString name = QStringList{"Body", "Hit", "Hurt", "Sensor"}[static_cast<int>(role)];
        if (const std::optional<int> owner = findOwner(hitbox, name)) {
            const bool isArea = nodes_[*owner].type == "Area2D";
            if (hitbox.layers &&
                currentLayerLines(*owner) != writeLayerLines(*hitbox.layers, isArea))
                giveOwnerLayers(*owner, writeLayerLines(*hitbox.layers, isArea));
            if (isBody && isArea)
                shapes_.note(inQuotes(nodes_[*owner].name) +
                             " is an area, so a body shape in it only detects");
            keptOwners_.insert(*owner);
            owners_[key] = {nodes_[*owner].path, nodes_[*owner].toRoot};
            return owners_[key];
        }
        const bool isAttackOrTarget = role == HitboxRole::Hit || role == HitboxRole::Hurt;
        if (isAttackOrTarget && !hitbox.layers &&
            owners_.contains({role == HitboxRole::Hit ? HitboxRole::Hurt : HitboxRole::Hit, {}}))
            shapes_.note(
                "its hit shapes also meet its own hurt shapes; in area_entered, pass over an area "
                "whose owner is this scene, or give the areas their collision layers");
        if (isBody)
            shapes_.note("the sprite has no body, so it gets a StaticBody2D, which other bodies "
                         "will run into");
        const auto writeLayers = [&](const QString&) { return QByteArray(layerLines); };
        owners_[key] = {editor_.addNode(name, isBody ? "StaticBody2D" : "Area2D", ".", writeLayers),
                        {}};
        return owners_[key];
    }

    void giveOwnerLayers(int owner, const QByteArray& lines) {
        if (keptOwners_.contains(owner))
            shapes_.note("the shapes of " + inQuotes(nodes_[owner].name) +
                         " share its layers, so the other layers of a new one are not written");
        else
            setOwnerLayers(owner, lines);
    }

    QString addShape(const PlannedShape& shape, const CollisionOwner& owner) {
        const Hitbox& hitbox = shape.hitbox;
        const NodeText text =
            writeFreeNode(transformed(hitbox, owner.toRoot.inverse()), nullValue());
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
    /// By role and by the lines of their layers.
    std::map<std::pair<HitboxRole, QByteArray>, CollisionOwner> owners_;
    std::map<int, QByteArray> changedLayers_;
    /// Those that keep a shape.
    std::set<int> keptOwners_;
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
        plan.setFrameShapes(
            frame, adaptToGodot(
                       shapes.completed(*frameShapes, art.shapes->frames[artFrames[frame]].shapes),
                       shapes));
        if (shapes.isOneFrame) {
            plan.useOnEveryFrame(frame);
            break;
        }
    }
    return SceneShapeWriter(scene, shapes).write(plan.finish());
}

} // namespace hitscope::godot
