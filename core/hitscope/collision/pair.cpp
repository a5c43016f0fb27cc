#include <hitscope/collision/pair_tester.h>

#include <hitscope/collision/separation.h>
#include <hitscope/collision/shape_contact.h>

namespace hitscope {
namespace {

/// A chunk of each sprite, where the two meet.
struct ChunkPair {
    const Mask& a;
    const Mask& b;
    Point originA;
    Point originB;

    Point offset() const { return originB - originA; }
    Box box() const { return intersection(a.box().moved(originA), b.box().moved(originB)); }
};

/// `visit` returns whether to go on.
template <typename Visit>
void forEachChunkPair(const Raster& a, const Raster& b, const Visit& visit) {
    if (!a.box().meets(b.box()))
        return;
    if (a.isOneChunk() && b.isOneChunk()) {
        visit(ChunkPair{*a.mask(a.box()), *b.mask(b.box()), a.box().topLeft(), b.box().topLeft()});
        return;
    }
    bool keepGoing = true;
    a.forEachChunk([&](const Box& group) { return keepGoing && group.meets(b.box()); },
                   [&](const Box& chunkA) {
                       b.forEachChunkIn(chunkA, [&](const Box& chunkB) {
                           keepGoing =
                               keepGoing && visit(ChunkPair{*a.mask(chunkA), *b.mask(chunkB),
                                                            chunkA.topLeft(), chunkB.topLeft()});
                       });
                   });
}

/// The first sample of the overlap box `c` that is solid in both chunks, from row `top` down.
std::optional<Point> firstSampledHit(const ChunkPair& chunks, int top, const Box& c, int stride) {
    const Box box = chunks.box();
    for (int y = top; y < box.bottom(); ++y)
        for (Point at{box.x, y}; at.x < box.right(); at.x += 64) {
            const std::uint64_t both =
                chunks.a.word(at - chunks.originA) & chunks.b.word(at - chunks.originB);
            if (both == 0)
                continue;
            const auto firstSampledBit =
                static_cast<int>((stride - indexInOverlapBox(c, at) % stride) % stride);
            for (int bit = firstSampledBit; bit < 64; bit += stride)
                if (((both >> bit) & 1) != 0)
                    return Point{at.x + bit, y};
        }
    return std::nullopt;
}

void keepEarlier(std::optional<Point>& best, std::optional<Point> found) {
    if (found && (!best || readsBefore(*found, *best)))
        best = found;
}

void addChunkPair(PairResult& result, const ChunkPair& chunks, int stride) {
    if (const std::int64_t area = overlapArea(chunks.a, chunks.b, chunks.offset()); area > 0) {
        const Point first = *firstContact(chunks.a, chunks.b, chunks.offset()) + chunks.originA;
        result.area += area;
        keepEarlier(result.first, first);
        keepEarlier(result.hit, firstSampledHit(chunks, first.y, result.c, stride));
    }
}

void countReads(PairResult& result, int stride) {
    result.reads = result.hit ? indexInOverlapBox(result.c, *result.hit) / stride + 1
                              : pairSampleCount(result.c, stride);
}

/// For a game that does not sample.
void addUnsampledTest(PairResult& result, const Raster& a, const Raster& b, PairTest test,
                      const Progress& progress) {
    if (!comparesShapes(test, a.geometry(), b.geometry())) {
        if (test == PairTest::Boxes)
            result.unsampled = !result.c.empty();
        return;
    }
    const Raster placed = b.against(a);
    const Collider colliderA(a);
    const Collider colliderB(placed);
    const ShapeContact contact = findShapeContact(colliderA, colliderB, findTravel(a, b), progress);
    const ShapeAnswer answer = decideShapeAnswer(colliderA, colliderB, contact, !result.c.empty(),
                                                 result.first.has_value());
    result.isDetected = answer == ShapeAnswer::Detected;
    result.isFiltered = answer == ShapeAnswer::Filtered;
    result.met = contact[result.isDetected ? ShapeRelation::Sensing : ShapeRelation::Tested];
    for (const ShapeRelation relation :
         {ShapeRelation::Sensing, ShapeRelation::FilteredByLayers, ShapeRelation::PassesOneWay})
        result.otherOverlaps = enclosing(result.otherOverlaps, contact[relation]);
    result.unsampled = !result.met.empty();
    if (result.verdict() == Verdict::Phantom && canMeasureClearance(a, b))
        if (const std::optional<Clearance> nearest = clearance(a, placed, progress))
            result.gap = nearest->distance;
}

} // namespace

PairResult testPair(const Raster& a, const Raster& b, int stride, const Progress& progress) {
    if (stride < 1)
        throw InputError({}, {}, "the stride must be at least 1");
    if (b.shiftAgainst(a) != Point{})
        return testPair(a, b.against(a), stride, progress);
    PairResult result{.c = intersection(a.box(), b.box())};
    forEachChunkPair(a, b, [&](const ChunkPair& chunks) {
        progress.check();
        addChunkPair(result, chunks, stride);
        return true;
    });
    countReads(result, stride);
    return result;
}

PairResult testPairWithSettings(const Raster& a, const Raster& b, const Settings& settings,
                                const Progress& progress) {
    PairResult result = testPair(a, b, settings.stride, progress);
    addUnsampledTest(result, a, b, settings.test, progress);
    return result;
}

const Mask& RecentMasks::findMask(const Raster& raster) {
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(raster.picture().get());
    // Fibonacci hashing of the picture's address.
    const std::uint64_t hash = (address * 0x9e3779b97f4a7c15) >> 40;
    auto& [cachedRaster, mask] = slots_[hash % slots_.size()];
    if (cachedRaster == nullptr || !cachedRaster->hasSamePixels(raster)) {
        mask = raster.mask(raster.box());
        cachedRaster = &raster;
    }
    return *mask;
}

PairResult PairTester::operator()(const Raster& a, const Raster& b) {
    progress_.check();
    if (!a.isOneChunk() || !b.isOneChunk() || !a.box().meets(b.box()) ||
        b.shiftAgainst(a) != Point{})
        return testPairWithSettings(a, b, settings_, progress_);
    PairResult result{.c = intersection(a.box(), b.box())};
    addChunkPair(result,
                 {masksA_.findMask(a), masksB_.findMask(b), a.box().topLeft(), b.box().topLeft()},
                 settings_.stride);
    countReads(result, settings_.stride);
    addUnsampledTest(result, a, b, settings_.test, progress_);
    return result;
}

bool touches(const Raster& a, const Raster& b) {
    if (b.shiftAgainst(a) != Point{})
        return touches(a, b.against(a));
    bool found = false;
    forEachChunkPair(a, b, [&](const ChunkPair& chunks) {
        found = overlaps(chunks.a, chunks.b, chunks.offset());
        return !found;
    });
    return found;
}

Bitmap overlapBits(const Raster& a, const Raster& b, const Box& area) {
    Bitmap both = a.bits(area);
    const Bitmap other = b.bits(area.moved(-b.shiftAgainst(a)));
    for (int y = 0; y < both.height(); ++y)
        std::ranges::transform(both.row(y), other.row(y), both.row(y).begin(), std::bit_and<>());
    return both;
}

} // namespace hitscope
