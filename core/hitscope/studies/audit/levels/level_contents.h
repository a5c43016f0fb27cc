#pragma once

#include <hitscope/collision/collider.h>
#include <hitscope/formats/godot/project_survey.h>
#include <hitscope/formats/level/level.h>
#include <hitscope/raster/prepared_scene.h>
#include <hitscope/raster/tile_shapes.h>
#include <hitscope/studies/audit/levels/tile_look.h>

/// A level, indexed for the questions that its audit asks.
namespace hitscope {

/// A part of the level that stops bodies.
struct LevelSolid {
    int sprite = 0;
    Collider collider;
    /// The file or the layer's name says that it is a wall or a floor. Others are only guessed to
    /// collide, and may be hazards or markers.
    bool isWall = false;
};

/// A tile layer, with what is known of each of its cells and of each different tile.
struct AuditedTileLayer {
    struct Cell {
        const TilePlacement* tile = nullptr;
        /// By its own tile, or by anything else of the level.
        bool isSolid = false;
    };
    struct Tile {
        TileLook look{};
        std::int64_t uses = 0;
        std::int64_t solidUses = 0;
        bool hasOwnCollider = false;
    };

    int sprite = 0;
    QString key{};
    Affine toWorld{};
    /// The outline of each cell.
    const TileShapes* outlines = nullptr;
    /// Null unless each tile says for itself whether and where it is solid.
    const TileShapes* shapes = nullptr;
    /// The player sees its tiles, which are not just markers of what is solid.
    bool isArt = false;
    bool isWall = false;
    /// In reading order.
    std::vector<Cell> cells{};
    /// By `TilePlacement::imageIndex`.
    std::vector<Tile> tiles{};

    /// Null where the layer has no tile.
    const Cell* find(Point cell) const;
    const Tile& tileIn(const Cell& cell) const { return tiles[cell.tile->imageIndex]; }
    /// In the layer's frame.
    Box cellBox(const Cell& cell) const { return outlines->box(*cell.tile); }
    Box worldBox(const Cell& cell) const;
    /// "tile 12 of "dungeon"", or "the cell" where cells hold only a value.
    QString nameTile(const Cell& cell) const;
};

class LevelContents {
public:
    /// `level` and `outline` must outlive it. Only a Godot level has an outline.
    LevelContents(const Level& level, const godot::SceneOutline& outline, const Progress& progress);

    const Level& level() const { return level_; }
    const PreparedScene& scene() const { return scene_; }
    const Sprite& sprite(int index) const { return scene_.scene().sprites[index]; }
    const std::vector<LevelSolid>& solids() const { return solids_; }
    const std::vector<AuditedTileLayer>& tileLayers() const { return tileLayers_; }
    /// Null for what is no body or area of a Godot level.
    const godot::ObjectLook* findLook(const Sprite& sprite) const;
    /// Whether the fault lies wholly within a level that this one instances, and is listed there.
    bool isInherited(const QString& layer, const QString& subject) const;
    /// Of a tile layer, which may then draw itself in some other way.
    bool hasScript(const QString& layer) const { return outline_.scriptedLayers.contains(layer); }
    /// Whether all its art and colliders could be read, so that what it lacks is truly missing.
    bool isComplete() const { return isComplete_; }

    std::vector<const LevelSolid*> listSolidsIn(const Box& area) const;
    /// The first solid that meets the rectangle between two corners, once that is transformed.
    const LevelSolid* findSolidIn(Vec2 low, Vec2 high, const Affine& toWorld = {},
                                  bool onlyWalls = false) const;
    /// Whether anything is solid in the box of a cell, apart from a sliver along its edges.
    bool isSolidInCell(const Box& cell, const Affine& toWorld) const;

private:
    void addSolids();
    void addTileLayer(int index, const Progress& progress);

    const Level& level_;
    const godot::SceneOutline& outline_;
    PreparedScene scene_;
    std::vector<LevelSolid> solids_;
    BoxIndex solidIndex_;
    std::vector<AuditedTileLayer> tileLayers_;
    bool isComplete_;
};

} // namespace hitscope
