#include <hitscope/formats/godot/shaped_scene.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/formats/godot/scene_writer.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

#include <QRegularExpression>

namespace hitscope::godot {
namespace {

std::vector<int> findNodesByType(const NodeTree& tree, const QStringList& types) {
    std::vector<int> found;
    for (int index = 0; index < std::ssize(tree.nodes()); ++index)
        if (types.contains(tree.nodes()[index].type))
            found.push_back(index);
    return found;
}

/// Drops the shape nodes that belong to another sprite, as happens in a level's scene.
void dropShapesOfOtherSprites(std::vector<int>& shapeNodes, const NodeTree& tree, int sprite,
                              ReadContext& reading) {
    const std::vector<Node>& nodes = tree.nodes();
    std::vector<bool> containsOtherSprite(nodes.size());
    for (int index = 0; index < std::ssize(nodes); ++index)
        if (index != sprite && isSprite(nodes[index]) && !isEffect(nodes[index]))
            for (int above = index; above > 0 && !tree.isAncestorOrSelf(above, sprite) &&
                                    !tree.isAncestorOrSelf(sprite, above);
                 above = nodes[above].parent)
                containsOtherSprite[above] = true;
    const auto belongsToOtherSprite = [&](int shape) {
        const int owner = nodes[shape].parent;
        // A sprite under a hitbox node is a weapon or an effect of the same character.
        return owner > 0 && containsOtherSprite[owner] && !suggestsRole(nodes[owner].name);
    };
    const auto first = std::ranges::find_if(shapeNodes, belongsToOtherSprite);
    if (first != shapeNodes.end())
        reading.warn(tree.file().path,
                     "the shapes of other sprites, such as " + inQuotes(nodes[*first].path) +
                         ", are left out",
                     tree.describeLocation(*first));
    std::erase_if(shapeNodes, belongsToOtherSprite);
}

/// Applies the name, role and data in the node's metadata. Returns whether it has a name.
bool applyMetadata(Hitbox& hitbox, const Node& node, const QString& path) {
    const Value& own = node["__meta__"] ? node["__meta__"][exportedMetadataKey]
                                        : node[QString("metadata/") + exportedMetadataKey];
    if (own.kind != Value::Kind::Text)
        return false;
    try {
        const JsonFile file = parseJson(own.text.toUtf8(), path);
        const JsonField metadataFields(file);
        hitbox.name = metadataFields["name"].textOr(hitbox.name);
        if (metadataFields["role"])
            hitbox.role = static_cast<HitboxRole>(metadataFields["role"].choice(roleWords()));
        if (metadataFields["data"])
            appendJson(hitbox.data, metadataFields["data"].value());
        return bool(metadataFields["name"]);
    } catch (const InputError& error) {
        own.fail(QString("the metadata \"%1\" is broken: ").arg(exportedMetadataKey) +
                 error.problem().cause);
    }
}

} // namespace

ShapedScene::ShapedScene(const QByteArray& bytes, const QString& path, ReadContext& reading)
    : tree(bytes, path, reading) {
    std::vector<int> found = findNodesByType(tree, {"CollisionShape2D", "CollisionPolygon2D"});
    const std::vector<int> occluders = findNodesByType(tree, {"LightOccluder2D"});
    if (!occluders.empty())
        reading.warn(
            path,
            found.empty()
                ? "it has no collision shapes, so its light occluders are shown in their place"
                : "its light occluders are left out, since they do not collide",
            tree.describeLocation(occluders.front()));
    if (found.empty())
        found = occluders;
    sprite = readMainSprite(tree, found, reading);
    if (sprite.node >= 0)
        dropShapesOfOtherSprites(found, tree, sprite.node, reading);
    checkCount(path, std::ssize(found) * std::ssize(sprite.frames), limits::jsonValues,
               "frame's shape");

    const std::vector<Node>& nodes = tree.nodes();
    QStringList titles;
    for (const int index : found) {
        const Node& owner = nodes[std::max(nodes[index].parent, 0)];
        const bool isRootBody = owner.parent < 0 && owner.type != "Area2D";
        const QString ownerName = isRootBody ? QString() : owner.name;
        titles << ownerName + ' ' + nodes[index].name;
    }
    const std::vector<HitboxRole> roles = inferRoles(titles);
    ShapeCollector collector(path, reading);
    QMultiHash<QString, std::size_t> namedByNode;
    for (std::size_t at = 0; at < found.size(); ++at) {
        const Node& node = nodes[found[at]];
        const auto shape = collector.shape(
            inQuotes(node.path), [&] { return tree.describeLocation(found[at]); },
            [&] {
                if (const Node& owner = nodes[std::max(node.parent, 0)];
                    node.parent >= 0 && !owner.isBody() && !owner.type.isEmpty() &&
                    node.type != "LightOccluder2D")
                    throw std::invalid_argument(
                        "its parent is no body or area, so Godot does not test it");
                return readLocalShape(tree, node, reading);
            });
        if (!shape)
            continue;
        if (shape->kind() == HitShapeKind::Polygon && shape->convexParts(0).size() > 1 &&
            tree.resource(node["shape"]).type == "ConvexPolygonShape2D")
            reading.warnOfInvalidShape(path,
                                       "the ConvexPolygonShape2D of " + inQuotes(node.path) +
                                           " is not convex, so Godot does not test it as drawn",
                                       tree.describeLocation(found[at]));
        const Node& owner = nodes[std::max(node.parent, 0)];
        const bool hasOwner = owner.isBody() && node.type != "LightOccluder2D";
        shapes.push_back(
            {found[at],
             {*shape, node.name, settleRole(roles[at], hasOwner && owner.type == "Area2D")},
             std::vector(sprite.frames.size(), !node["disabled"].flagOr(false))});
        if (!applyMetadata(shapes.back().hitbox, node, path))
            namedByNode.insert(node.name, shapes.size() - 1);
        Hitbox& hitbox = shapes.back().hitbox;
        if (hasOwner)
            hitbox.layers = readOwnerLayers(owner, hitbox.role);
        if (node["one_way_collision"].flagOr(false) && owner.type != "Area2D")
            hitbox.oneWay = Vec2{0, 1};
    }
    // Most scenes keep Godot's default node names, so shapes that share a name are named by path.
    for (const QString& name : namedByNode.uniqueKeys())
        if (const QList<std::size_t> sameName = namedByNode.values(name); sameName.size() > 1)
            for (const std::size_t index : sameName)
                shapes[index].hitbox.name =
                    nodes[shapes[index].node].path.right(limits::nameLength);
    applyAnimationTracks(*this, reading);
    for (const ShapeNode& shape : shapes)
        if (std::ranges::count(shape.isOn, true) == 0)
            reading.warn(path, inQuotes(nodes[shape.node].path) + " is left out: it is disabled",
                         tree.describeLocation(shape.node));
}

Art buildSceneArt(const ShapedScene& scene, ReadContext& reading, std::vector<int>& artFrames) {
    const QString& path = scene.tree.file().path;
    Art art;
    ShapeCollector collector(path, reading);
    std::vector<Hitboxes> shapesOfFrames;
    QMultiHash<QString, int> byTexture;
    for (int frame = 0; frame < std::ssize(scene.sprite.frames); ++frame) {
        const SpriteFrame& own = scene.sprite.frames[frame];
        Hitboxes all;
        for (const ShapeNode& shape : scene.shapes) {
            if (!shape.isOn[frame])
                continue;
            const auto describePlace = [&] { return scene.tree.describeLocation(shape.node); };
            const auto addToFrame = [&] {
                return all.emplace_back(transformed(shape.hitbox, scene.toFrame(shape, frame)))
                    .shape;
            };
            collector.shape(inQuotes(scene.tree.nodes()[shape.node].path), describePlace,
                            addToFrame);
        }
        // Sprite frames with the same texture and the same shapes become one frame of the art.
        const auto [first, last] = byTexture.equal_range(own.textureKey);
        const auto duplicate =
            std::find_if(first, last, [&](int index) { return shapesOfFrames[index] == all; });
        artFrames.push_back(duplicate != last ? *duplicate : static_cast<int>(art.frames.size()));
        if (duplicate == last) {
            byTexture.insert(own.textureKey, artFrames.back());
            Frame& added = art.frames.emplace_back(own.art);
            if (const Vec2 pivot = snapped(own.toRoot.inverse()({}), 1e4);
                pivot.length() < limits::coordinate)
                added.pivot = pivot;
            if (!added.picture && !reading.onlyShapes)
                added.picture = imagePicture(blankImage(1, 1));
            shapesOfFrames.push_back(std::move(all));
            collector.addFrame(shapesOfFrames.back());
        }
        if (own.index == 0 && !own.animation.isEmpty())
            art.animations.push_back({own.animation});
        if (!own.animation.isEmpty())
            art.animations.back().frames.push_back(artFrames.back());
    }
    if (art.animations.empty())
        art.animations = scene.played;
    art.frameByName.insert({}, artFrames[scene.sprite.shown]);
    const auto sheet = collector.sheet();
    sheet->layerNames = readLayerNames(path, reading);
    sheet->neverUsesBox = true;
    art.shapes = sheet;
    art.engine = scene.tree.file().godot == 3 ? Engine::Godot3 : Engine::Godot;
    return art;
}

} // namespace hitscope::godot

namespace hitscope {

static Art readGodotScene(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    const godot::ShapedScene scene(bytes, path, reading);
    if (!reading.onlyShapes && std::ranges::none_of(scene.sprite.frames, [](const auto& one) {
            return bool(one.art.picture);
        }))
        throw InputError(path, {},
                         "it has no sprite that shows an image; open the art, and use this as its "
                         "hitboxes file");
    std::vector<int> artFrames;
    return godot::buildSceneArt(scene, reading, artFrames);
}

extern const Format godotFormat{.title = "a Godot scene",
                                .kinds = {FileKind::Art},
                                .sniff =
                                    [](const FileSample& file) {
                                        static const QRegularExpression start(
                                            R"(^(;.*\n\s*){0,100}+\[gd_(scene|resource)\b)");
                                        return file.head.contains(start);
                                    },
                                .suffixes = "tscn",
                                .readArt = readGodotScene,
                                .holds = ArtContent::Shapes,
                                .shapeWriters = {&godot::godot3Writer, &godot::godot4Writer}};

} // namespace hitscope
