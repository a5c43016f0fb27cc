#pragma once

#include <hitscope/scene/picture.h>

#include <vector>

namespace hitscope {

/// One tile as it is drawn: a part of an image, which is often a whole tileset.
struct Stamp {
    QImage image{};
    Box part{};
    /// From the point where it is placed to its top-left.
    Point offset{};
    int opacity = 255;
};

struct Placement {
    Point at{};
    std::uint32_t stamp = 0;
    /// Its column and row in the editor.
    Point cell{};
};

/// Tiles of any size at any places, which covers every orientation of every editor.
struct TileLayer {
    std::vector<Stamp> stamps{};
    /// Back to front.
    std::vector<Placement> placements{};
    /// Multiplies every colour.
    QRgb tint = 0xffffffff;
    /// False for one image that is repeated.
    bool hasCells = true;

    Box boxOf(const Placement& placement) const {
        const Stamp& stamp = stamps[placement.stamp];
        return Box{0, 0, stamp.part.width, stamp.part.height}.moved(placement.at + stamp.offset);
    }
};

/// Shows `frame` of the layer. It draws only the parts that are read, so its memory follows the tiles, not the pixels.
PicturePtr tileLayerPicture(TileLayer layer, const Box& frame);

} // namespace hitscope
