#pragma once

#include <hitscope/raster/placed_tiles.h>
#include <hitscope/scene/hitbox.h>

#include <map>

namespace hitscope {

/// One tile as it is drawn: a part of an image, which is often a whole tileset.
struct TileImage {
    QImage image{};
    Box part{};
    /// From the point where it is placed to its top-left.
    Point offset{};
    int opacity = 255;

    Box box() const { return {offset.x, offset.y, part.width, part.height}; }
};

/// What a tileset says is solid of one tile.
struct TileSolid {
    /// Its collision shapes, drawn. Empty when it has none.
    TileImage shapes{};
    /// Whether a property such as "collides" is set.
    bool isFlagged = false;
    /// Its shapes of every role, measured from the point where it is placed.
    Hitboxes hitboxes{};
    /// Whether a property says that the whole tile stops only what falls.
    bool isOneWay = false;
};

/// Tiles of any size at any places, which covers every orientation of every editor.
struct TileLayer {
    std::vector<TileImage> tileImages{};
    /// Back to front.
    std::vector<TilePlacement> placements{};
    /// Multiplies every colour.
    QRgb tint = 0xffffffff;
    /// False for one image that is repeated.
    bool hasCells = true;
    /// Empty, or one for each tile image.
    std::vector<TileSolid> solids{};
    /// A whole cell, drawn.
    TileImage cell{};
    /// Its corners; empty where it has none.
    Ring cellOutline{};
    /// Nothing of its tiles shows outside this.
    std::optional<Box> clip{};
    /// Why some of its tile images are only placeholders.
    std::optional<Problem> missingArt{};
    /// Empty, or for each tile image what its editor calls the tile.
    QStringList names{};

    Box placedBox(const TilePlacement& placement) const {
        return tileImages[placement.imageIndex].box().moved(placement.at);
    }
};

/// Each shows `frame` of the layer: its art under `Pixels`, and with `hasCells` what is solid in
/// the other ways. They share one index and draw only the parts that are read, so memory follows
/// the tiles, not the pixels.
std::map<SolidBy, PicturePtr> makeTileLayerPictures(TileLayer layer, const Box& frame);

} // namespace hitscope
