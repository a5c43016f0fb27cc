// All strides share one scan of each overlap. It starts at the first contact, tests 64 pixels
// against a stride's bit mask of samples with one AND, and ends once every stride has hit, which is
// mostly within a few rows.
#include <hitscope/studies/offset_map/sampled_map.h>

#include <bit>

namespace hitscope {
namespace {

constexpr int maxScannedStrides = chartedStrides + 1;

struct FrameBits {
    Box box;
    Bitmap bits;
    Mask mask;

    explicit FrameBits(const Raster& raster)
        : box(raster.box()), bits(raster.bits(box)), mask(bits) {}
};

struct StrideTally {
    std::int64_t reads = 0;
    std::int64_t missed = 0;
    std::int64_t largest = 0;
    MissCase worst{};

    void keepIfWorse(std::int64_t area, const MissCase& at) {
        const auto order = [](const MissCase& c) {
            return std::tuple(c.frameA, c.frameB, c.move.y, c.move.x);
        };
        if (area > largest || (area == largest && order(at) < order(worst))) {
            largest = area;
            worst = at;
        }
    }
};

struct MoveTally {
    std::int64_t cases = 0;
    std::int64_t touching = 0;
    std::array<StrideTally, maxScannedStrides> strides{};

    void add(const MoveTally& other) {
        cases += other.cases;
        touching += other.touching;
        for (int index = 0; index < maxScannedStrides; ++index) {
            strides[index].reads += other.strides[index].reads;
            strides[index].missed += other.strides[index].missed;
            strides[index].keepIfWorse(other.strides[index].largest, other.strides[index].worst);
        }
    }
};

/// Fills rows of the map. Threads may fill different rows at once.
class MoveTester {
public:
    explicit MoveTester(StrideScan& map) : map_(map), count_(static_cast<int>(map.strides.size())) {
        for (int index = 0; index < count_; ++index) {
            strides_[index] = map.strides[index].stride;
            for (unsigned bit = 0; bit < 64; bit += strides_[index])
                sampleMasks_[index] |= std::uint64_t{1} << bit;
        }
    }

    void test(const FrameBits& a, const FrameBits& b, const MissCase& at, MoveTally& tally) const {
        const Point offset = b.box.topLeft() + at.move - a.box.topLeft();
        const Box c = intersection(a.bits.box(), b.bits.box().moved(offset));
        const std::optional<Point> first = firstContact(a.mask, b.mask, offset);
        unsigned pending = (1U << count_) - 1;
        ++tally.cases;
        if (first) {
            ++tally.touching;
            map_.touchingMoves.set(map_.toMapPixel(at.move));
            pending = scan(a, b, offset, c, first->y, tally);
        } else {
            map_.boxOnlyMoves.set(map_.toMapPixel(at.move));
        }
        const std::int64_t area = first && pending != 0 ? overlapArea(a.mask, b.mask, offset) : 0;
        for (; pending != 0; pending &= pending - 1) {
            const int index = std::countr_zero(pending);
            StrideTally& stride = tally.strides[index];
            stride.reads +=
                (static_cast<unsigned>(c.area()) + strides_[index] - 1) / strides_[index];
            if (first) {
                ++stride.missed;
                stride.keepIfWorse(area, at);
                map_.strides[index].missedMoves.set(map_.toMapPixel(at.move));
            }
        }
    }

private:
    /// Counts the reads of the strides that hit, and returns a bit for each that does not.
    unsigned scan(const FrameBits& a, const FrameBits& b, Point offset, const Box& c, int top,
                  MoveTally& tally) const {
        const Box solid = intersection(a.mask.bounds(), b.mask.bounds().moved(offset));
        unsigned pending = (1U << count_) - 1;
        for (int y = top; y < solid.bottom() && pending != 0; ++y) {
            const std::uint64_t* row = a.bits.row(y).data();
            for (int x = solid.x & ~63; x < solid.right(); x += 64) {
                std::uint64_t both =
                    row[x >> 6] == 0 ? 0 : row[x >> 6] & b.bits.word(Point{x, y} - offset);
                if (both == 0)
                    continue;
                const int skipped = std::countr_zero(both);
                const auto number = static_cast<unsigned>(indexInOverlapBox(c, {x + skipped, y}));
                both >>= skipped;
                for (unsigned remaining = pending; remaining != 0; remaining &= remaining - 1) {
                    const int index = std::countr_zero(remaining);
                    const unsigned stride = strides_[index];
                    const unsigned toSample = stride - 1 - (number + stride - 1) % stride;
                    if (toSample >= 64)
                        continue;
                    const std::uint64_t hits = both & (sampleMasks_[index] << toSample);
                    if (hits != 0) {
                        tally.strides[index].reads +=
                            (number + std::countr_zero(hits)) / stride + 1;
                        pending &= ~(1U << index);
                    }
                }
            }
        }
        return pending;
    }

    StrideScan& map_;
    int count_;
    std::array<unsigned, maxScannedStrides> strides_{};
    std::array<std::uint64_t, maxScannedStrides> sampleMasks_{};
};

std::vector<FrameBits> readFrameBits(const std::vector<Raster>& frames, const Progress& progress) {
    std::vector<FrameBits> bits;
    bits.reserve(frames.size());
    for (const Raster& frame : frames) {
        progress.check();
        bits.emplace_back(frame);
    }
    return bits;
}

} // namespace

const StrideMisses* StrideScan::find(int stride) const {
    const auto found = std::ranges::find(strides, stride, &StrideMisses::stride);
    return found == strides.end() ? nullptr : &*found;
}

Verdict StrideScan::verdictAt(const StrideMisses& stride, Point move) const {
    if (stride.missedMoves.get(toMapPixel(move)))
        return Verdict::Missed;
    return touchingMoves.get(toMapPixel(move)) ? Verdict::Found : Verdict::Clear;
}

const StrideMisses& StrideScan::cheapestWithin(std::int64_t tolerance) const {
    const StrideMisses* best = &strides.front();
    for (const StrideMisses& stride : strides)
        if (stride.largestMissed <= tolerance && stride.meanReads < best->meanReads)
            best = &stride;
    return *best;
}

StrideScan scanStrides(const std::vector<Raster>& framesOfA, const std::vector<Raster>& framesOfB,
                       int extraStride, const Progress& progress) {
    StrideScan map{.moves = computeMoveBounds(framesOfA, framesOfB)};
    map.boxOnlyMoves = map.touchingMoves = Bitmap(map.moves.width, map.moves.height);
    for (int stride = 1; stride <= chartedStrides; ++stride)
        map.strides.push_back({.stride = stride, .missedMoves = map.touchingMoves});
    if (extraStride > chartedStrides)
        map.strides.push_back({.stride = extraStride, .missedMoves = map.touchingMoves});

    const std::vector<FrameBits> a = readFrameBits(framesOfA, progress);
    const std::vector<FrameBits> b = readFrameBits(framesOfB, progress);
    const MoveTester tester(map);
    MoveTally total;
    std::mutex totalMutex;
    parallelFor(map.moves.height, progress, [&](std::size_t row) {
        MoveTally tally;
        MissCase at{.move = map.moveAt({0, static_cast<int>(row)})};
        for (at.frameA = 0; at.frameA < std::ssize(a); ++at.frameA)
            for (at.frameB = 0; at.frameB < std::ssize(b); ++at.frameB) {
                progress.check();
                const Box met = intersection(findMeetingMoves(a[at.frameA].box, b[at.frameB].box),
                                             {map.moves.x, at.move.y, map.moves.width, 1});
                for (at.move.x = met.x; at.move.x < met.right(); ++at.move.x)
                    tester.test(a[at.frameA], b[at.frameB], at, tally);
            }
        const std::lock_guard lock(totalMutex);
        total.add(tally);
    });

    map.cases = total.cases;
    map.touching = total.touching;
    for (std::size_t index = 0; index < map.strides.size(); ++index) {
        const StrideTally& tally = total.strides[index];
        StrideMisses& stride = map.strides[index];
        stride.missed = tally.missed;
        stride.largestMissed = tally.largest;
        stride.meanReads = static_cast<double>(tally.reads) / static_cast<double>(total.cases);
        if (tally.missed > 0) {
            stride.worst = tally.worst;
            stride.missRate =
                static_cast<double>(tally.missed) / static_cast<double>(total.touching);
        }
    }
    return map;
}

StrideScan scanStrides(const Raster& a, const Raster& b, int extraStride,
                       const Progress& progress) {
    return scanStrides(std::vector{a}, std::vector{b}, extraStride, progress);
}

OffsetMap mapSampledTest(const StrideScan& scan, int stride) {
    const StrideMisses& misses = *scan.find(stride);
    OffsetMap map{
        .moves = scan.moves, .hitMoves = scan.touchingMoves, .hits = scan.touching - misses.missed};
    map.missed.moves = misses.missedMoves;
    map.missed.count = misses.missed;
    map.missed.size = static_cast<double>(misses.largestMissed);
    map.missed.worst = misses.worst;
    return map;
}

} // namespace hitscope
