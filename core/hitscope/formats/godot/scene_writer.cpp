#include <hitscope/formats/godot/scene_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/godot/frame_player.h>
#include <hitscope/formats/godot/shape_plan.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

namespace hitscope::godot {
namespace {

constexpr const char* polygonNode = "CollisionPolygon2D";

/// Whether it takes a polygon node.
bool isOutline(const HitShape& shape) {
    return shape.kind() == HitShapeKind::Polygon || shape.kind() == HitShapeKind::Ellipse;
}

QStringList keysOfShape() {
    return {"position",  "rotation", "rotation_degrees", "scale", "skew",
            "transform", "shape",    "polygon"};
}

Vec2 middleOf(const HitShape& shape) {
    return (shape.low() + shape.high()) * 0.5;
}

double turnOf(const HitShape& shape) {
    const Vec2 along =
        shape.kind() == HitShapeKind::Capsule ? shape.point(1) - shape.point(0) : Vec2{0, 1};
    return std::atan2(0 - along.x, along.y);
}

struct NodeText {
    QByteArray type = "CollisionShape2D";
    QByteArray lines{};
};

/// A body or an area.
struct Owner {
    QString path{};
    Affine toRoot{};
};

class ShapeWriter {
public:
    ShapeWriter(const ShapedScene& scene, NewShapes& shapes)
        : scene_(scene), nodes_(scene.tree.nodes()), shapes_(shapes), editor_(scene.tree) {
        for (const ShapeNode& shape : scene.shapes)
            shapeNames_ << nodes_[shape.node].name;
    }

    QByteArray write(const std::vector<PlannedShape>& plan) {
        const int player = scene_.tree.find(0, ownPlayer);
        const bool switchesAnew = std::ranges::any_of(plan, [](const PlannedShape& shape) {
            return isEver(shape.isOn) && (shape.old != nullptr ? shape.isOn != shape.old->isOn
                                                               : isEver(shape.isOn, false));
        });
        const bool isSame = std::ranges::all_of(
            plan, [](const PlannedShape& shape) { return !shape.isChanged && isEver(shape.isOn); });
        if (isSame && !switchesAnew)
            return scene_.tree.file().text;
        const QByteArray playerSettings =
            player >= 0 ? usersLines(player, {"anims/", "libraries"}) : QByteArray();
        if (player >= 0)
            editor_.removeNode(player);
        for (const PlannedShape& shape : plan)
            if (!isEver(shape.isOn))
                remove(shape.old->node);
        std::vector<SwitchedShape> switched;
        for (const PlannedShape& shape : plan) {
            const bool setsSwitch = switchesAnew || player >= 0;
            if (!isEver(shape.isOn))
                continue;
            const QString path = shape.old != nullptr ? change(shape, setsSwitch)
                                                      : add(shape, ownerFor(shape.hitbox.role));
            if (setsSwitch && isEver(shape.isOn, false))
                switched.push_back({path, shape.isOn});
        }
        for (const char* name : {"Hit", "Hurt"})
            if (const int area = scene_.tree.find(0, name); area >= 0 && isEmptiedArea(area))
                editor_.removeNode(area);
        if (shapes_.clears && !playerSettings.isEmpty())
            editor_.addNode(ownPlayer, "AnimationPlayer", ".",
                            [&](const QString&) { return QByteArray(playerSettings); });
        if (!switched.empty()) {
            addFramePlayer(editor_, scene_, switched, playerSettings);
            shapes_.note(
                QString("the frames have different shapes, which the AnimationPlayer \"%1\" "
                        "switches; play that in "
                        "place of the sprite's own animation, or export one frame's shapes for all")
                    .arg(ownPlayer));
        }
        return editor_.text();
    }

private:
    QByteArray switchLine(const PlannedShape& shape) const {
        return shape.isOn[scene_.sprite.shown] ? "" : "disabled = true\n";
    }

    /// A node's lines, other than those that begin so.
    QByteArray usersLines(int node, const QStringList& ours) const {
        QByteArray lines;
        for (const auto& [key, value, span] : nodes_[node].sections.back()->properties)
            if (!nodes_[node].isInstanced &&
                std::ranges::none_of(
                    ours, [&key = key](const QString& start) { return key.startsWith(start); }))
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

    void remove(int node) {
        // What is compared with another export keeps what the user has set.
        if (const QStringList ours =
                keysOfShape() +
                QStringList{"disabled", "__meta__", "metadata/" + QString(ownMetadata)};
            shapes_.clears && !usersLines(node, ours).isEmpty()) {
            editor_.release(nodes_[node]["shape"]);
            return editor_.changeNode(node, ours, {}, "Node2D");
        }
        const bool goes = editor_.isLeaf(node) && !nodes_[node].isInstanced;
        if (goes)
            editor_.removeNode(node);
        else
            editor_.changeNode(node, {"disabled"}, "disabled = true\n");
        if (scene_.tree.find(0, ownPlayer) < 0)
            shapes_.note("the shape " + inQuotes(nodes_[node].path) +
                         (goes ? " is gone" : " is disabled") +
                         "; mend any script or animation that names it");
    }

    /// `toParent` is the transform that the node keeps, if it keeps one.
    NodeText textOf(const HitShape& shape, const Value& oldResource, const Affine& toParent = {}) {
        const Spelling& spell = editor_.spell;
        if (isOutline(shape)) {
            if (shape.kind() == HitShapeKind::Ellipse)
                shapes_.note("Godot has no ellipses, so they become polygons, within 0.05 px");
            editor_.release(oldResource);
            return {polygonNode, "polygon = " + spell.points(plainRing(shape, 0.05)) + '\n'};
        }
        NodeText node;
        if (const Vec2 middle = toParent(middleOf(shape)); middle.length() > 1e-7)
            node.lines = "position = " + spell.vector(middle) + '\n';
        const double radius = shape.numbers().back();
        QByteArray type = "CircleShape2D";
        QByteArray size = "radius = " + numberText(radius) + '\n';
        if (shape.kind() == HitShapeKind::Rect) {
            type = "RectangleShape2D";
            size = (spell.godot == 3 ? "extents = " + spell.vector(shape.point(1) * 0.5)
                                     : "size = " + spell.vector(shape.point(1))) +
                   '\n';
        } else if (shape.kind() == HitShapeKind::Capsule) {
            const Vec2 along = shape.point(1) - shape.point(0);
            type = "CapsuleShape2D";
            size += "height = " + numberText(along.length() + (spell.godot == 3 ? 0 : 2 * radius)) +
                    '\n';
            if (std::abs(turnOf(shape)) > 1e-8)
                node.lines += "rotation = " + numberText(turnOf(shape)) + '\n';
        }
        node.lines += "shape = " + editor_.replaceResource(oldResource, type, size) + '\n';
        return node;
    }

    QString change(const PlannedShape& shape, bool setsSwitch) {
        const Node& node = nodes_[shape.old->node];
        if (shape.isChanged) {
            const Node& parent = nodes_[std::max(node.parent, 0)];
            // Its children lie by its transform, and a one-way shape faces by it.
            const bool hasChildren = std::ranges::count(nodes_, shape.old->node, &Node::parent) > 0;
            const bool keepsTransform = hasChildren || node["one_way_collision"].flagOr(false);
            HitShape local =
                transformed(shape.hitbox.shape, (keepsTransform ? node : parent).toRoot.inverse());
            if (keepsTransform && !isOutline(local) &&
                (std::abs(turnOf(local)) > 1e-8 ||
                 ((hasChildren || node["transform"]) && middleOf(local).length() > 1e-6))) {
                shapes_.note(inQuotes(node.path) +
                             " becomes a polygon, so that its node need not move or turn");
                local = HitShape(plainRing(local, 0.05));
            }
            // Only the scene that makes a node can change its type.
            if (node.isInstanced && isOutline(local) != (node.type == polygonNode)) {
                remove(shape.old->node);
                return add(shape, {parent.path, parent.toRoot});
            }
            const NodeText text =
                textOf(local, node["shape"],
                       keepsTransform ? parent.toRoot.inverse() * node.toRoot : Affine());
            QStringList keys = !keepsTransform    ? keysOfShape()
                               : isOutline(local) ? QStringList{"shape", "polygon"}
                                                  : QStringList{"position", "shape", "polygon"};
            if (text.type != node.type)
                keys << "build_mode"
                     << "debug_color";
            editor_.changeNode(shape.old->node, keys, text.lines, text.type);
        }
        if (setsSwitch && node["disabled"].flagOr(false) == shape.isOn[scene_.sprite.shown])
            editor_.changeNode(shape.old->node, {"disabled"}, switchLine(shape));
        return node.path;
    }

    Owner ownerFor(HitboxRole role) {
        if (owners_.contains(role))
            return owners_[role];
        const QString name = QStringList{"Body", "Hit", "Hurt"}[static_cast<int>(role)];
        std::vector<int> candidates;
        for (const ShapeNode& shape : scene_.shapes)
            if (shape.hitbox.role == role)
                candidates.push_back(nodes_[shape.node].parent);
        for (int above = std::max(scene_.sprite.node, 0); role == HitboxRole::Body && above >= 0;
             above = nodes_[above].parent)
            candidates.push_back(above);
        candidates.push_back(scene_.tree.find(0, name));
        for (const int owner : candidates)
            if (owner >= 0 && nodes_[owner].isBody())
                return owners_[role] = {nodes_[owner].path, nodes_[owner].toRoot};
        if (role != HitboxRole::Body &&
            owners_.contains(role == HitboxRole::Hit ? HitboxRole::Hurt : HitboxRole::Hit))
            shapes_.note("its hit shapes also meet its own hurt shapes; in area_entered, pass over "
                         "an area whose owner "
                         "is this scene, or give the areas their collision layers");
        if (role == HitboxRole::Body)
            shapes_.note("the sprite has no body, so it gets a StaticBody2D, which other bodies "
                         "will run into");
        return owners_[role] = {
                   editor_.addNode(name, role == HitboxRole::Body ? "StaticBody2D" : "Area2D", "."),
                   {}};
    }

    QString add(const PlannedShape& shape, const Owner& owner) {
        const Hitbox& hitbox = shape.hitbox;
        const NodeText text =
            textOf(transformed(hitbox.shape, owner.toRoot.inverse()), nullValue());
        const QString ownerName = owner.path == "." ? nodes_.front().name : owner.path;
        const QString wanted = hitbox.name.startsWith(owner.path + '/') ? QString() : hitbox.name;
        return editor_.addNode(
            nodeName(wanted, text.type), text.type, owner.path, [&](const QString& name) {
                Json facts = Json::object();
                if (name != hitbox.name || shapeNames_.contains(name))
                    facts["name"] = hitbox.name;
                shapeNames_ << name;
                if (hitbox.role != HitboxRole::Body || suggestsRole(ownerName + ' ' + name))
                    facts["role"] = roleWords()[static_cast<int>(hitbox.role)];
                if (!hitbox.data.isEmpty())
                    facts["data"] = *parseJson(hitbox.data, {}).root;
                QByteArray json;
                appendJson(json, facts);
                const QByteArray metadata =
                    editor_.spell.godot == 3
                        ? "__meta__ = {\n" + quotedText(ownMetadata) + ": " + quotedText(json) +
                              "\n}\n"
                        : "metadata/" + QByteArray(ownMetadata) + " = " + quotedText(json) + '\n';
                return text.lines + switchLine(shape) + (facts.empty() ? QByteArray() : metadata);
            });
    }

    const ShapedScene& scene_;
    const std::vector<Node>& nodes_;
    NewShapes& shapes_;
    SceneEditor editor_;
    std::map<HitboxRole, Owner> owners_;
    QSet<QString> shapeNames_;
};

} // namespace

QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    Reading reading;
    reading.onlyShapes = true;
    const ShapedScene scene(text, path, reading);
    std::vector<int> artFrames;
    Art art = artOfScene(scene, reading, artFrames);
    nameFrames(art, path, reading);
    const std::vector<const Hitboxes*> wanted = shapes.onFramesOf(art, path);
    ShapePlan plan(scene);
    for (int frame = 0; frame < std::ssize(artFrames); ++frame) {
        const Hitboxes* own = wanted[artFrames[frame]];
        if (own == nullptr) {
            plan.keep(frame);
            continue;
        }
        if (!own->empty() && scene.sprite.frames[frame].lacksSize)
            throw InputError(path, {},
                             "the image of its sprite is missing, and the shapes are measured from "
                             "the centre of that");
        plan.put(frame, *own);
        if (shapes.isOneFrame) {
            plan.useOnEveryFrame(frame);
            break;
        }
    }
    return ShapeWriter(scene, shapes).write(plan.finish());
}

} // namespace hitscope::godot
