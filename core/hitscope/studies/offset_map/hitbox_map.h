#pragma once

#include <hitscope/studies/offset_map/offset_map.h>

namespace hitscope {

/// Restricts a map to one shape, or to one side.
struct HitboxFocus {
    /// Only shapes with this title, and the art that lies nearest to them. They are A's if it has
    /// any, and else B's.
    QString shape{};
    /// Only the moves that put B's middle on this side of A's.
    std::optional<Side> side{};
};

/// The rasters are those of a scene whose game compares their shapes. Throws InputError past a
/// limit, or for an unknown shape.
OffsetMap mapHitboxTest(const std::vector<Raster>& framesOfA, const std::vector<Raster>& framesOfB,
                        const HitboxFocus& focus = {}, const Progress& progress = {});
/// The titles of the shapes on any of these frames, each once.
QStringList shapeTitles(const std::vector<Raster>& frames);

} // namespace hitscope
