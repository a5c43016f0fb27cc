#pragma once

#include <hitscope/studies/offset_map/offset_map.h>

namespace hitscope {

/// Strides 1 to this are always studied.
constexpr int chartedStrides = 16;

/// The misses and the cost of one stride. Over several frames, each pair of frames at each move
/// counts once.
struct StrideMisses {
    int stride = 1;
    std::int64_t missed = 0;
    /// The area of the largest overlap missed, and the first case with it.
    std::int64_t largestMissed = 0;
    std::optional<MissCase> worst{};
    /// Of the cases that touch, 0 to 1.
    double missRate = 0;
    /// Over the cases in which the boxes meet.
    double meanReads = 0;
    /// The map: the moves that are missed in some frame.
    Bitmap missedMoves{};

    friend bool operator==(const StrideMisses&, const StrideMisses&) = default;
};

/// Every stride at every whole-pixel move of B at which the two boxes meet. All its bitmaps cover
/// `moves`.
struct StrideScan {
    Box moves{};
    std::int64_t cases = 0;
    std::int64_t touching = 0;
    /// The moves that touch in some frame: hit, unless the stride's `missedMoves` has them too.
    Bitmap touchingMoves{};
    /// Strides 1 to 16, then the extra one if it is larger.
    std::vector<StrideMisses> strides{};
    /// The moves at which, in some frame, only the boxes meet.
    Bitmap boxOnlyMoves{};

    Point moveAt(Point mapPixel) const { return mapPixel + moves.topLeft(); }
    Point toMapPixel(Point move) const { return move - moves.topLeft(); }
    /// Null for a stride that was not studied.
    const StrideMisses* find(int stride) const;
    Verdict verdictAt(const StrideMisses& stride, Point move) const;
    /// The stride with the fewest mean reads of those that miss no overlap larger than `tolerance`
    /// pixels.
    const StrideMisses& cheapestWithin(std::int64_t tolerance) const;

    friend bool operator==(const StrideScan&, const StrideScan&) = default;
};

/// Tests every frame of A against every frame of B. Throws InputError past a limit, or when a
/// sprite has no pixels.
StrideScan scanStrides(const std::vector<Raster>& framesOfA, const std::vector<Raster>& framesOfB,
                       int extraStride = 1, const Progress& progress = {});
StrideScan scanStrides(const Raster& a, const Raster& b, int extraStride = 1,
                       const Progress& progress = {});

/// For a game that samples pixels. The stride is one of the scan's.
OffsetMap mapSampledTest(const StrideScan& scan, int stride);

} // namespace hitscope
