#pragma once

#include <hitscope/formats/godot/level/tile_set.h>
#include <hitscope/formats/godot/node_tree.h>

/// The cells of TileMap and TileMapLayer nodes.
namespace hitscope::godot {

struct TileCell {
    Point cell{};
    TileId tile{};
    Flips flips{};
};

/// A TileMapLayer, a TileMap of Godot 3, or one layer of a TileMap of Godot 4.
struct TileMapLayer {
    int node = -1;
    /// Set when the node has several layers.
    QString name{};
    /// Null when the node has none, or it cannot be read.
    const TileSet* tileSet = nullptr;
    std::vector<TileCell> cells{};
    bool isEnabled = true;
    bool collides = true;
    int z = 0;
    QRgb tint = 0xffffffff;
    /// Why its cells cannot be shown.
    QString unreadReason{};
};

/// Reads each TileSet once.
class TileMapReader {
public:
    explicit TileMapReader(TextureReader& textures) : textures_(textures) {}

    /// Null when the node has none that is text.
    const TileSet* findTileSet(const NodeTree& tree, int node);
    /// Those that have cells.
    std::vector<TileMapLayer> readLayers(const NodeTree& tree, int node);

private:
    TextureReader& textures_;
    std::map<const Section*, TileSet> tileSets_;
    std::int64_t cellCount_ = 0;
};

} // namespace hitscope::godot
