#pragma once

#include <hitscope/collision/pair.h>

#include <array>

namespace hitscope {

/// A direct-mapped cache of masks for one thread. It avoids lock contention on the shared
/// RasterCache.
class RecentMasks {
public:
    /// The raster is one chunk, and outlives this. The mask is good until the next call.
    const Mask& findMask(const Raster& raster);

private:
    std::array<std::pair<const Raster*, std::shared_ptr<const Mask>>, 128> slots_{};
};

/// `testPairWithSettings` for many pairs on one thread. All that it is given outlives it.
class PairTester {
public:
    PairTester(const Settings& settings, const Progress& progress)
        : settings_(settings), progress_(progress) {}
    PairResult operator()(const Raster& a, const Raster& b);

private:
    const Settings& settings_;
    const Progress& progress_;
    RecentMasks masksA_;
    RecentMasks masksB_;
};

} // namespace hitscope
