#pragma once

#include <hitscope/collision/pair.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

namespace limits {
constexpr std::int64_t comparedPixels = 1 << 28;
}

struct EngineAnswer {
    Engine engine = Engine::Canvas;
    /// The sprites as this engine places them, each with its threshold.
    Raster a{};
    Raster b{};
    /// The threshold in the engine's own notation; both, when the sprites' differ.
    QString notation{};
    PairResult result{};
    /// Why the real engine might answer otherwise; empty when it would not.
    QString approximation{};
};

/// One pair under every engine. A threshold that the user set holds in all of them.
struct EngineComparison {
    /// Indices of sprites.
    int a = 0;
    int b = 0;
    /// In the order of `engines`.
    std::vector<EngineAnswer> answers{};
    /// Encloses every engine's overlap box; empty when the boxes meet in none. The bitmaps cover
    /// it.
    Box area{};
    /// The pixels that overlap in every engine, and those that do in some and not in others.
    Bitmap agreed{};
    Bitmap disputed{};
    /// The pixels that are solid in one sprite for some engines and not for others.
    Bitmap disputedSolid{};
    /// The first disputed pixel in reading order, in the world.
    std::optional<Point> firstDisputed{};
};

/// Throws InputError past the limit, or when both are the same sprite.
EngineComparison compareEngines(const PreparedScene& scene, int a, int b,
                                const Progress& progress = {});

} // namespace hitscope
