#include <hitscope/formats/godot/shaped_scene.h>

#include <QFileInfo>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/formats/godot/timeline.h>
#include <hitscope/formats/name_words.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

namespace hitscope::godot {
namespace {

/// Applies the name, role and data in the node's metadata. Returns whether it has a name.
bool applyMetadata(ShapeNode& shape, const Node& node, const QString& path) {
    const Value& own = node["__meta__"] ? node["__meta__"][exportedMetadataKey]
                                        : node[QString("metadata/") + exportedMetadataKey];
    if (own.kind != Value::Kind::Text)
        return false;
    try {
        const JsonFile file = parseJson(own.text.toUtf8(), path);
        const JsonField metadataFields(file);
        shape.name = metadataFields["name"].textOr(shape.name);
        if (metadataFields["role"])
            shape.role = static_cast<HitboxRole>(metadataFields["role"].choice(roleWords()));
        if (metadataFields["data"])
            appendJson(shape.data, metadataFields["data"].value());
        return bool(metadataFields["name"]);
    } catch (const InputError& error) {
        own.fail(QString("the metadata \"%1\" is broken: ").arg(exportedMetadataKey) +
                 error.problem().cause);
    }
}

/// Whether it is an area such as "SwordArea", whose name has no word for a role.
bool isNamedAsWeapon(const Node& node) {
    static const QRegularExpression weapons =
        makeWordPattern("swords?|weapons?|melee|slash|blades?|punch|kick");
    const QString words = splitNameIntoWords(node.name);
    return node.isArea() && words.contains(weapons) && !words.contains("pick") &&
           !suggestsRole(node.name);
}

double computeAreaScale(const Affine& transform) {
    return std::abs(cross(transform.x, transform.y));
}

/// The main sprite, unless an animation shows another in its place.
int findVisibleSprite(const SceneState& state, const CharacterNodes& character) {
    if (character.mainSprite < 0 || !isHidden(state, character.mainSprite, character.top))
        return character.mainSprite;
    const auto other = std::ranges::find_if(character.sprites, [&](int sprite) {
        return !isHidden(state, sprite, character.top) && !isEffect(state.tree()[sprite]);
    });
    return other != character.sprites.end() ? *other : character.mainSprite;
}

} // namespace

ShapedScene::ShapedScene(const NodeTree& sceneTree, CharacterNodes characterNodes,
                         SpriteReader& sprites)
    : tree(sceneTree), nodes(std::move(characterNodes)) {
    collectShapes();
    readAnimations();
    addCells(sprites);
    for (int animation = 0; animation < std::ssize(animations); ++animation)
        if (!animations[animation].isReset() && !followedTracks_[animation].empty())
            addMoments(animation, sprites);

    for (ShapeNode& shape : shapes)
        shape.isOff = true;
    for (const Moment& moment : std::span(moments).subspan(cellCount - 1))
        for (const PlacedShapeNode& placed : *moment.shapes)
            shapes[placed.shape].isOff = false;
    offShapes = placeShapes(SceneState(tree), [](const ShapeNode& shape) { return shape.isOff; });
    for (PlacedShapeNode& placed : offShapes)
        placed.hitbox.isOff = true;
}

void ShapedScene::collectShapes() {
    QStringList titles;
    for (const int index : nodes.shapes) {
        const int owner = std::max(tree[index].parent, 0);
        // A body's name is that of the character, and says nothing of a role.
        const bool isOwnBody = owner == nodes.top && !tree[owner].isArea();
        const bool isWeapon = owner != nodes.top && isNamedAsWeapon(tree[owner]);
        titles << (isWeapon ? "attack " : "") + (isOwnBody ? QString() : tree[owner].name) + ' ' +
                      tree[index].name;
    }
    const std::vector<HitboxRole> roles = inferRoles(titles);
    QMultiHash<QString, std::size_t> namedByNode;
    for (std::size_t at = 0; at < nodes.shapes.size(); ++at) {
        const Node& node = tree[nodes.shapes[at]];
        ShapeNode shape{nodes.shapes[at], node.name};
        const int owner = findOwner(shape);
        if (owner < 0 && node.isShape() && node.parent >= 0 && !tree[node.parent].type.isEmpty()) {
            leftOut.add(shape.node, LeftOutShapes::Cause::Invalid,
                        "its parent is not a body or an area, so Godot does not test it");
            continue;
        }
        shape.role = settleRole(roles[at], owner >= 0 && tree[owner].isArea());
        if (!applyMetadata(shape, node, tree.file().path))
            namedByNode.insert(node.name, shapes.size());
        shapes.push_back(shape);
    }
    // Most scenes keep Godot's default node names, so shapes that share a name are named by path.
    for (const QString& name : namedByNode.uniqueKeys())
        if (const QList<std::size_t> sameName = namedByNode.values(name); sameName.size() > 1)
            for (const std::size_t index : sameName)
                shapes[index].name =
                    tree.pathBetween(nodes.top, shapes[index].node).right(limits::nameLength);
}

void ShapedScene::readAnimations() {
    for (const int player : nodes.players)
        std::ranges::move(readPlayerAnimations(tree, player, unreadAnimations),
                          std::back_inserter(animations));
    if (animations.empty())
        return;
    const TrackClassifier classifier(tree, nodes);
    QSet<int> switchedAreas;
    for (const PlayerAnimation& animation : animations) {
        std::vector<const Track*>& followed = followedTracks_.emplace_back();
        for (const Track& track : animation.tracks) {
            if (classifier.classify(track) == TrackEffect::None)
                continue;
            followed.push_back(&track);
            if (track.property == "monitoring" && !animation.isReset())
                switchedAreas << track.node;
        }
    }
    // A hurtbox that does not monitor is still found by attacks.
    for (ShapeNode& shape : shapes)
        shape.followsMonitoring =
            shape.role != HitboxRole::Hurt && switchedAreas.contains(findOwner(shape));
}

void ShapedScene::addCells(SpriteReader& sprites) {
    const SceneState saved(tree);
    const auto savedShapes = std::make_shared<PlacedShapeNodes>(
        placeShapes(saved, [&](const ShapeNode& shape) { return isOn(saved, shape); }));
    if (nodes.mainSprite < 0) {
        const SpriteFrame none{.art = {tree[nodes.anchor].name},
                               .fullName = tree[nodes.anchor].name,
                               .toScene = tree[nodes.anchor].toScene};
        moments.push_back({.sprite = none, .shapes = savedShapes});
    } else {
        const SpriteCell shown = sprites.findShownCell(saved, nodes.mainSprite);
        std::vector<SpriteCell> cells = sprites.listCells(saved, nodes.mainSprite);
        if (cells.empty())
            cells.push_back(shown);
        tree.project().spendAnimatedValues(tree.file().path,
                                           std::ssize(cells) * (1 + std::ssize(*savedShapes)));
        for (const SpriteCell& cell : cells) {
            if (cell == shown)
                savedMoment = static_cast<int>(moments.size());
            moments.push_back(
                {.sprite = sprites.read(saved, nodes.mainSprite, cell), .shapes = savedShapes});
        }
        shownSprites.insert(nodes.mainSprite);
    }
    cellCount = static_cast<int>(moments.size());
}

void ShapedScene::addMoments(int animation, SpriteReader& sprites) {
    const SceneState atStart = stateAt(animation, 0);
    const int sprite = findVisibleSprite(atStart, nodes);
    const std::vector<AnimationStep> steps = listAnimationSteps(
        animations[animation], TrackClassifier(tree, nodes), atStart, sprite, sprites);
    tree.project().spendAnimatedValues(
        tree.file().path,
        (1 + std::ssize(steps)) * (std::ssize(followedTracks_[animation]) + std::ssize(shapes)));
    for (const AnimationStep& step : steps) {
        tree.project().reading().progress().check();
        const SceneState state = stateAt(animation, step.time);
        const SpriteFrame frame =
            sprite < 0
                ? moments.front().sprite
                : sprites.read(state, sprite,
                               step.cell ? *step.cell : sprites.findShownCell(state, sprite));
        // A sprite that has shrunk to nothing has no texels to measure the shapes in.
        if (computeAreaScale(frame.toScene) <
            1e-3 * computeAreaScale(moments[savedMoment].sprite.toScene))
            continue;
        checkCount(tree.file().path, std::ssize(moments) + 1, 2 * std::int64_t{limits::frames},
                   QStringLiteral("frame"));
        moments.push_back(
            {animation, step.time, step.setsPicture, frame,
             std::make_shared<PlacedShapeNodes>(
                 placeShapes(state, [&](const ShapeNode& shape) { return isOn(state, shape); }))});
        shownSprites.insert(sprite);
    }
}

SceneState ShapedScene::stateAt(int animation, double time) const {
    SceneState state(tree);
    if (animation < 0)
        return state;
    for (const Track* track : followedTracks_[animation])
        if (Value value = evaluateTrack(*track, animations[animation], time, tree.version());
            value.file != nullptr)
            state.set(track->node, track->property, std::move(value));
    return state;
}

int ShapedScene::findOwner(const ShapeNode& shape) const {
    const Node& node = tree[shape.node];
    return node.isShape() && node.parent >= 0 && tree[node.parent].isCollisionObject() ? node.parent
                                                                                       : -1;
}

bool ShapedScene::isOn(const SceneState& state, const ShapeNode& shape) const {
    if (state.value(shape.node, "disabled").flagOr(false))
        return false;
    const int owner = findOwner(shape);
    if (owner >= 0 && isRemovedFromPhysics(tree, owner))
        return false;
    return !shape.followsMonitoring || state.value(owner, "monitoring").flagOr(true);
}

PlacedShapeNodes ShapedScene::place(const SceneState& state, int shape) const {
    const ShapeNode& own = shapes[shape];
    const int owner = findOwner(own);
    PlacedShapeNodes parts;
    for (const HitShape& part : readNodeShapes(state, own.node)) {
        Hitbox hitbox{part, own.name, own.role, own.data};
        if (owner >= 0)
            hitbox.layers = readOwnerLayers(state, owner, own.role);
        if (hitbox.layers && own.followsMonitoring)
            hitbox.layers->isMonitoring = true;
        if (state.value(own.node, "one_way_collision").flagOr(false) &&
            !(owner >= 0 && tree[owner].isArea()))
            hitbox.oneWay = Vec2{0, 1};
        parts.push_back({shape, std::move(hitbox), state.toScene(own.node)});
    }
    return parts;
}

PlacedShapeNodes ShapedScene::placeShapes(const SceneState& state,
                                          const std::function<bool(const ShapeNode&)>& isWanted) {
    PlacedShapeNodes all;
    for (int index = 0; index < std::ssize(shapes); ++index) {
        const int node = shapes[index].node;
        if (!isWanted(shapes[index]))
            continue;
        if (const Resource resource = findShapeResource(state, node); resource.isUnread())
            leftOut.add(node, LeftOutShapes::Cause::Unread,
                        "the file " + inQuotes(QFileInfo(resource.path).fileName()) +
                            " is missing or not text");
        try {
            std::ranges::move(place(state, index), std::back_inserter(all));
        } catch (const std::invalid_argument& error) {
            leftOut.add(node, LeftOutShapes::Cause::Invalid, QString::fromUtf8(error.what()));
        }
    }
    tree.project().spendAnimatedValues(tree.file().path, std::ssize(all));
    return all;
}

} // namespace hitscope::godot
