#pragma once

#include <hitscope/formats/godot/character_nodes.h>
#include <hitscope/formats/godot/level/tile_map.h>
#include <hitscope/formats/godot/sprite.h>

namespace hitscope::godot {

/// How a node is drawn, with what it has from the nodes above it.
struct NodeLook {
    bool isVisible = true;
    /// It is part of the game's interface, which is drawn over the level and does not move with it.
    bool isInterface = false;
    QRgb tint = 0xffffffff;
    int canvasLayer = 0;
    int z = 0;
    /// Its place in the drawing order among nodes of the same layer and z.
    int order = 0;

    /// Larger for what is drawn later.
    std::int64_t depth(int extraZ = 0) const;
};

/// A level's nodes, sorted into what becomes a sprite of Hitscope's.
class LevelNodes {
public:
    /// Instances the tiles that are scenes too.
    LevelNodes(Project& project, const TextResource& file);

    NodeTree tree;
    SpriteReader sprites;
    TileMapReader tileMaps;
    std::vector<TileMapLayer> tileLayers;
    /// Each physics body with its areas, and each area outside one. The anchor is that node.
    std::vector<CharacterNodes> objects;
    /// For each node, the anchor of the object that it lies in, or -1.
    std::vector<int> anchors;
    std::vector<NodeLook> looks;

    /// Whether it has tiles, or is no body itself and holds several things.
    bool isLevel() const;

private:
    void readTileMaps();
    void assignLooks();
    int assignOrder(int node, int next);
    void collectObjects();
    void borrowSprite(CharacterNodes& object, const std::vector<int>& looseSprites,
                      const std::vector<bool>& hasTiles) const;
};

/// Whether the body is part of the level: static, animatable or frozen.
bool isFixedBody(const Node& node);

} // namespace hitscope::godot
