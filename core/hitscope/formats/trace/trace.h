#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/geometry/vec2.h>
#include <hitscope/scene/shared_list.h>

#include <limits>

namespace hitscope {

using Tick = std::int64_t;

/// docs/motion.md states these for users.
namespace limits {
constexpr std::int64_t traceBytes = std::int64_t{4} << 30;
constexpr int traceLineBytes = 1 << 20;
constexpr int traceRows = 12'000'000;
constexpr int traceWords = 4'000'000;
constexpr Tick tick = 1'000'000'000;
constexpr int replayEvents = 5'000'000;
} // namespace limits

/// One object on one tick.
struct TraceRow {
    static constexpr double unset = std::numeric_limits<double>::quiet_NaN();

    Vec2 position{};
    /// Each is `unset` where the scene's value applies.
    double rotation = unset;
    Vec2 scale{unset, unset};
    /// Indices into the trace's `ids`, `frames`, `hitLists` and `shapeLists`; -1 where the row has
    /// none.
    int id = 0;
    int frame = -1;
    int hitList = -1;
    int shapesOn = -1;
    int shapesOff = -1;
    int line = 0;
    /// Each mirrors the frame within its own box.
    bool flipX = false;
    bool flipY = false;
    /// The same for the art alone.
    bool artFlipX = false;
    bool artFlipY = false;
    /// It has no path from the tick before.
    bool isTeleported = false;
    /// A hit of this object that no row names did not happen.
    bool areAllHitsLogged = false;
};

struct TraceTick {
    Tick tick = 0;
    int firstRow = 0;
};

/// What a game logged, tied to no scene. A plain value that is cheap to copy.
struct Trace {
    QString file{};
    /// In order of tick. No tick names an id twice.
    SharedList<TraceRow> rows{};
    /// The ticks that have rows.
    SharedList<TraceTick> ticks{};
    /// Each distinct value once, in order of first use, as raw bytes in UTF-8 or Latin-1.
    SharedList<QByteArray> ids{};
    SharedList<QByteArray> frames{};
    /// Values of `hit` as they were written; the items of a JSON list each end with a line feed.
    SharedList<QByteArray> hitLists{};
    /// The same for `shapesOn` and `shapesOff`.
    SharedList<QByteArray> shapeLists{};
    /// Whether some row has a `hit`, even if that is "?".
    bool mentionsHits = false;
    Problems warnings{};

    /// Just past the rows of `ticks[index]`.
    int endRow(int index) const {
        return index + 1 < ticks.size() ? ticks[index + 1].firstRow : rows.size();
    }
};

/// Binary search, as `std::partition_point`: the first index at which `isBefore` is false.
template <typename T, typename IsBefore>
int partitionPoint(const SharedList<T>& list, const IsBefore& isBefore) {
    int low = 0;
    for (int high = list.size(); low < high;) {
        const int middle = low + (high - low) / 2;
        if (isBefore(list[middle]))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

} // namespace hitscope
