#pragma once

#include <hitscope/studies/offset_map/miss_map.h>

namespace hitscope {

/// Which part of the question a map is about.
struct HitboxFocus {
    /// Only shapes with this title, and the art that lies nearest to them. They are A's if it has
    /// any, and else B's.
    QString shape{};
    /// Only the moves that put B's middle on this side of A's.
    std::optional<Side> side{};
};

struct WrongMoves {
    Bitmap moves{};
    /// Over several frames, each pair of frames at each move counts once.
    std::int64_t count = 0;
    /// The largest overlap that is missed, or the widest gap of a phantom hit, and the first case
    /// with it.
    double size = 0;
    std::optional<MissCase> worst{};

    friend bool operator==(const WrongMoves&, const WrongMoves&) = default;
};

/// Every whole-pixel move of B at which shapes or pixels could meet. All its bitmaps cover `moves`.
struct HitboxMap {
    Box moves{};
    Bitmap hitMoves{};
    std::int64_t hits = 0;
    WrongMoves missed{};
    WrongMoves phantom{};

    friend bool operator==(const HitboxMap&, const HitboxMap&) = default;
};

/// The rasters are those of a scene that tests hitboxes. Throws InputError past a limit, or for an
/// unknown shape.
HitboxMap hitboxMap(const std::vector<Raster>& framesOfA, const std::vector<Raster>& framesOfB,
                    const HitboxFocus& focus = {}, const Progress& progress = {});
/// Of the shapes on any of these frames, each once.
QStringList shapeTitles(const std::vector<Raster>& frames);

} // namespace hitscope
