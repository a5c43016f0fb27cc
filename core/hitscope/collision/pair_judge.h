#pragma once

#include <hitscope/collision/pair.h>

#include <array>

namespace hitscope {

/// The masks last asked for. Threads that all ask the cache spend most of their time waiting for
/// each other.
class RecentMasks {
public:
    /// The raster is one chunk, and outlives this. The mask is good until the next call.
    const Mask& of(const Raster& raster);

private:
    std::array<std::pair<const Raster*, std::shared_ptr<const Mask>>, 128> slots_{};
};

/// `judgePair` for many pairs on one thread. All that it is given outlives it.
class PairJudge {
public:
    PairJudge(const Settings& settings, const Progress& progress)
        : settings_(settings), progress_(progress) {}
    PairResult operator()(const Raster& a, const Raster& b);

private:
    const Settings& settings_;
    const Progress& progress_;
    RecentMasks ofA_;
    RecentMasks ofB_;
};

} // namespace hitscope
