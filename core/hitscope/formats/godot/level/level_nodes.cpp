#include <hitscope/formats/godot/level/level_nodes.h>

#include <hitscope/formats/godot/level/tile_layout.h>
#include <hitscope/formats/godot/physics.h>

namespace hitscope::godot {
namespace {

constexpr int mostZ = 4096;

QRgb multiplyColours(QRgb a, QRgb b) {
    return (tinted(a, b) & RGB_MASK) | static_cast<QRgb>(multiplyChannels(qAlpha(a), qAlpha(b)))
                                           << 24;
}

NodeLook inheritLook(const Node& node, const NodeLook& parent) {
    NodeLook look = parent;
    if (node.kind == NodeKind::Plain) {
        look = {.isInterface = parent.isInterface, .canvasLayer = parent.canvasLayer};
        const bool isParallax = node.is("ParallaxBackground");
        if (isParallax || node.is("CanvasLayer")) {
            look.canvasLayer = node["layer"].integerOr(isParallax ? -100 : 1, -limits::coordinate,
                                                       limits::coordinate);
            look.isInterface = !isParallax && !node["follow_viewport_enabled"].flagOr(
                                                  node["follow_viewport_enable"].flagOr(false));
            look.isVisible = node["visible"].flagOr(true);
        } else if (node.type.endsWith("Viewport")) {
            look = {};
        }
        return look;
    }
    look.isVisible = parent.isVisible && node["visible"].flagOr(true);
    look.tint = multiplyColours(parent.tint, readColour(node["modulate"]));
    const int z = node["z_index"].integerOr(0, -limits::coordinate, limits::coordinate);
    look.z = std::clamp((node["z_as_relative"].flagOr(true) ? parent.z : 0) + z, -mostZ, mostZ);
    return look;
}

} // namespace

std::int64_t NodeLook::depth(int extraZ) const {
    const std::int64_t layer = std::clamp(canvasLayer, -1000, 1000);
    return (layer * 4 * mostZ + std::clamp(z + extraZ, -mostZ, mostZ)) * 2 * limits::sceneNodes +
           order;
}

bool isFixedBody(const Node& node) {
    return node.isPhysicsBody() && findBodyType(node) != BodyType::Moving;
}

LevelNodes::LevelNodes(Project& project, const TextResource& file)
    : tree(project, file, RootPosition::AsSaved), sprites(project), tileMaps(sprites.textures()) {
    readTileMaps();
    assignLooks();
    collectObjects();
}

bool LevelNodes::isLevel() const {
    if (!tileLayers.empty())
        return true;
    if (tree[0].isCollisionObject() && !isFixedBody(tree[0]))
        return false;
    int withArt = 0;
    int bodiesWithoutArt = 0;
    for (const CharacterNodes& object : objects) {
        if (object.mainSprite >= 0)
            ++withArt;
        else if (tree[object.anchor].isPhysicsBody())
            ++bodiesWithoutArt;
    }
    // A prop such as a door has its sprite beside one or two bodies.
    return withArt + bodiesWithoutArt > (withArt > 0 ? 1 : 2);
}

void LevelNodes::readTileMaps() {
    // Tiles that are scenes add nodes, which may be tile maps too.
    for (int node = 0; node < tree.size(); ++node) {
        if (!tree[node].isTileMap())
            continue;
        for (TileMapLayer& layer : tileMaps.readLayers(tree, node)) {
            checkCount(tree.file().path, std::ssize(tileLayers) + 1, limits::layers, "layer");
            if (layer.tileSet != nullptr && layer.isEnabled) {
                const TileLayout layout(tree[node], *layer.tileSet);
                for (const TileCell& cell : layer.cells)
                    if (const Tile* tile = layer.tileSet->find(cell.tile);
                        tile != nullptr && tile->scene != nullptr)
                        tree.addSceneTile(node, *tile->scene, cell.cell,
                                          Affine{.shift = layout.locate(cell.cell)} *
                                              toFlipTransform(cell.flips));
            }
            tileLayers.push_back(std::move(layer));
        }
    }
}

void LevelNodes::assignLooks() {
    for (const Node& node : tree.nodes())
        looks.push_back(inheritLook(node, node.parent < 0 ? NodeLook() : looks[node.parent]));
    for (int node = 0; node < tree.size(); ++node)
        looks[node].tint =
            multiplyColours(looks[node].tint, readColour(tree[node]["self_modulate"]));
    assignOrder(0, 0);
}

int LevelNodes::assignOrder(int node, int next) {
    std::vector<int> children = tree[node].children;
    if (tree[node].is("YSort") || tree[node]["y_sort_enabled"].flagOr(false) ||
        tree[node]["cell_y_sort"].flagOr(false))
        std::ranges::stable_sort(children, {},
                                 [&](int child) { return tree[child].toScene.shift.y; });
    const auto inFront = std::ranges::stable_partition(
        children, [&](int child) { return tree[child]["show_behind_parent"].flagOr(false); });
    for (auto behind = children.begin(); behind != inFront.begin(); ++behind)
        next = assignOrder(*behind, next);
    looks[node].order = next;
    ++next;
    for (const int child : inFront)
        next = assignOrder(child, next);
    return next;
}

void LevelNodes::collectObjects() {
    const auto isArt = [&](int node) { return isSprite(tree[node]) && !looks[node].isInterface; };
    std::vector<bool> hasArt(tree.size());
    std::vector<bool> hasTiles(tree.size());
    for (int node = tree.size() - 1; node > 0; --node) {
        const int parent = tree[node].parent;
        hasArt[parent] = hasArt[parent] || hasArt[node] || isArt(node);
        hasTiles[parent] = hasTiles[parent] || hasTiles[node] || tree[node].isTileMap();
    }

    QHash<int, std::size_t> objectOfAnchor;
    std::vector<int> looseSprites(tree.size());
    for (int node = 0; node < tree.size(); ++node) {
        const Node& own = tree[node];
        const int inherited = own.parent < 0 ? -1 : anchors[own.parent];
        // An area inside another is part of it, unless it has art of its own, as a coin in a room.
        const bool isOwnArea =
            own.isArea() && (inherited < 0 || (tree[inherited].isArea() && hasArt[node]));
        anchors.push_back(own.isPhysicsBody() || isOwnArea ? node : inherited);
        if (anchors[node] == node) {
            objectOfAnchor.insert(node, objects.size());
            objects.push_back({node, node});
        } else if (anchors[node] < 0) {
            for (int above = node; above >= 0 && isArt(node); above = tree[above].parent)
                ++looseSprites[above];
        } else if (CharacterNodes& object = objects[objectOfAnchor[anchors[node]]]; own.isShape()) {
            if (tree[own.parent].isCollisionObject())
                object.shapes.push_back(node);
        } else if (own.is("AnimationPlayer")) {
            object.players.push_back(node);
        } else if (isArt(node)) {
            object.sprites.push_back(node);
        }
    }
    checkCount(tree.file().path, std::ssize(objects), limits::sprites, "object");

    for (CharacterNodes& object : objects) {
        if (object.sprites.empty())
            borrowSprite(object, looseSprites, hasTiles);
        object.mainSprite = chooseMainSprite(tree, object.top, object.sprites, object.shapes);
        // No one of a wall's many sprites stands for all its shapes.
        const bool isComposite = isFixedBody(tree[object.anchor]) && object.sprites.size() > 1 &&
                                 std::ranges::count(object.shapes, object.anchor, [&](int shape) {
                                     return tree[shape].parent;
                                 }) > 1;
        if (object.mainSprite >= 0 &&
            (isComposite || isHidden(SceneState(tree), object.mainSprite, object.top + 1))) {
            object.mainSprite = -1;
            object.sprites.clear();
        }
    }
}

/// Gives a body or area without art that of its parent, or of the small scene that it is part of.
void LevelNodes::borrowSprite(CharacterNodes& object, const std::vector<int>& looseSprites,
                              const std::vector<bool>& hasTiles) const {
    constexpr int mostSpritesOfOneThing = 4;
    int top = tree[object.anchor].parent;
    while (top >= 0 && tree[top].scene == nullptr && !isSprite(tree[top]))
        top = tree[top].parent;
    if (top <= 0 || anchors[top] >= 0 || hasTiles[top] || looseSprites[top] == 0 ||
        looseSprites[top] > mostSpritesOfOneThing)
        return;
    object.top = top;
    const std::vector<int> below = tree.listSubtree(top);
    tree.project().spendAnimatedValues(tree.file().path, std::ssize(below));
    for (const int node : below) {
        if (anchors[node] >= 0)
            continue;
        if (isSprite(tree[node]) && !looks[node].isInterface)
            object.sprites.push_back(node);
        else if (tree[node].is("AnimationPlayer"))
            object.players.push_back(node);
    }
}

} // namespace hitscope::godot
