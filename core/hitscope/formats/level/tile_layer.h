#pragma once

#include <hitscope/scene/art.h>

#include <map>

namespace hitscope {

/// One tile as it is drawn: a part of an image, which is often a whole tileset.
struct Stamp {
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
    Stamp shapes{};
    /// Whether a property such as "collides" is set.
    bool isFlagged = false;
};

struct PlacedStamp {
    Point at{};
    std::uint32_t stamp = 0;
    /// Its column and row in the editor.
    Point cell{};
};

/// Tiles of any size at any places, which covers every orientation of every editor.
struct TileLayer {
    std::vector<Stamp> stamps{};
    /// Back to front.
    std::vector<PlacedStamp> placements{};
    /// Multiplies every colour.
    QRgb tint = 0xffffffff;
    /// False for one image that is repeated.
    bool hasCells = true;
    /// Empty, or one for each stamp.
    std::vector<TileSolid> solids{};
    /// A whole cell, drawn.
    Stamp cell{};
    /// Nothing of its tiles shows outside this.
    std::optional<Box> clip{};
    /// Why some of its stamps are only stand-ins.
    std::optional<Problem> missingArt{};
    /// Empty, or for each stamp what its editor calls the tile.
    QStringList names{};

    Box boxOf(const PlacedStamp& placement) const {
        return stamps[placement.stamp].box().moved(placement.at);
    }
};

/// Each shows `frame` of the layer: its art under `Pixels`, and with `hasCells` what is solid in
/// the other ways. They share one index and draw only the parts that are read, so memory follows
/// the tiles, not the pixels.
std::map<SolidBy, PicturePtr> tileLayerPictures(TileLayer layer, const Box& frame);

} // namespace hitscope
