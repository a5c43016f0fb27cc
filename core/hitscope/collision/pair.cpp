#include <hitscope/collision/pair_judge.h>

#include <hitscope/collision/hitboxes.h>
#include <hitscope/collision/separation.h>

namespace hitscope {
namespace {

/// A chunk of each sprite, where the two meet.
struct Patch {
    const Mask& a;
    const Mask& b;
    Point aAt;
    Point bAt;

    Point offset() const { return bAt - aAt; }
    Box box() const { return intersection(a.box().moved(aAt), b.box().moved(bAt)); }
};

/// `visit` returns whether to go on.
template <typename Visit>
void forEachPatch(const Raster& a, const Raster& b, const Visit& visit) {
    if (!a.box().meets(b.box()))
        return;
    if (a.isOneChunk() && b.isOneChunk()) {
        visit(Patch{*a.mask(a.box()), *b.mask(b.box()), a.box().topLeft(), b.box().topLeft()});
        return;
    }
    bool going = true;
    a.forEachChunk([&](const Box& chunks) { return going && chunks.meets(b.box()); },
                   [&](const Box& ofA) {
                       b.forEachChunkIn(ofA, [&](const Box& ofB) {
                           going = going && visit(Patch{*a.mask(ofA), *b.mask(ofB), ofA.topLeft(),
                                                        ofB.topLeft()});
                       });
                   });
}

/// The first sample of C that is solid in both within the patch, from row `top` down.
std::optional<Point> firstSampledHit(const Patch& patch, int top, const Box& c, int stride) {
    const Box box = patch.box();
    for (int y = top; y < box.bottom(); ++y)
        for (Point at{box.x, y}; at.x < box.right(); at.x += 64) {
            const std::uint64_t both = patch.a.word(at - patch.aAt) & patch.b.word(at - patch.bAt);
            if (both == 0)
                continue;
            for (int bit = static_cast<int>((stride - numberInC(c, at) % stride) % stride);
                 bit < 64; bit += stride)
                if (((both >> bit) & 1) != 0)
                    return Point{at.x + bit, y};
        }
    return std::nullopt;
}

void keepEarlier(std::optional<Point>& best, std::optional<Point> found) {
    if (found && (!best || readsBefore(*found, *best)))
        best = found;
}

void addPatch(PairResult& result, const Patch& patch, int stride) {
    if (const std::int64_t area = overlapArea(patch.a, patch.b, patch.offset()); area > 0) {
        const Point first = *firstContact(patch.a, patch.b, patch.offset()) + patch.aAt;
        result.area += area;
        keepEarlier(result.first, first);
        keepEarlier(result.hit, firstSampledHit(patch, first.y, result.c, stride));
    }
}

void countReads(PairResult& result, int stride) {
    result.reads = result.hit ? numberInC(result.c, *result.hit) / stride + 1
                              : pairSampleCount(result.c, stride);
}

/// For a game that does not sample.
void addOtherTest(PairResult& result, const Raster& a, const Raster& b, PairTest test,
                  const Progress& progress) {
    if (test == PairTest::Boxes)
        result.unsampled = !result.c.empty();
    if (test != PairTest::Hitboxes)
        return;
    const Raster placed = b.against(a);
    result.met = meetingPlace(hitboxesOf(a), hitboxesOf(placed));
    result.unsampled = !result.met.empty();
    if (result.verdict() == Verdict::Phantom && canMeasureClearance(a, b))
        if (const std::optional<Clearance> apart = clearance(a, placed, progress))
            result.gap = apart->distance;
}

} // namespace

PairResult testPair(const Raster& a, const Raster& b, int stride, const Progress& progress) {
    if (stride < 1)
        throw InputError({}, {}, "the stride must be at least 1");
    if (b.shiftAgainst(a) != Point{})
        return testPair(a, b.against(a), stride, progress);
    PairResult result{.c = intersection(a.box(), b.box())};
    forEachPatch(a, b, [&](const Patch& patch) {
        progress.check();
        addPatch(result, patch, stride);
        return true;
    });
    countReads(result, stride);
    return result;
}

PairResult judgePair(const Raster& a, const Raster& b, const Settings& settings,
                     const Progress& progress) {
    PairResult result = testPair(a, b, settings.stride, progress);
    addOtherTest(result, a, b, settings.test, progress);
    return result;
}

const Mask& RecentMasks::of(const Raster& raster) {
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(raster.picture().get());
    auto& [known, mask] = slots_[(address * 0x9e3779b97f4a7c15 >> 40) % slots_.size()];
    if (known == nullptr || !known->hasPixelsOf(raster)) {
        mask = raster.mask(raster.box());
        known = &raster;
    }
    return *mask;
}

PairResult PairJudge::operator()(const Raster& a, const Raster& b) {
    progress_.check();
    if (!a.isOneChunk() || !b.isOneChunk() || !a.box().meets(b.box()) ||
        b.shiftAgainst(a) != Point{})
        return judgePair(a, b, settings_, progress_);
    PairResult result{.c = intersection(a.box(), b.box())};
    addPatch(result, {ofA_.of(a), ofB_.of(b), a.box().topLeft(), b.box().topLeft()},
             settings_.stride);
    countReads(result, settings_.stride);
    addOtherTest(result, a, b, settings_.test, progress_);
    return result;
}

bool touches(const Raster& a, const Raster& b) {
    if (b.shiftAgainst(a) != Point{})
        return touches(a, b.against(a));
    bool found = false;
    forEachPatch(a, b, [&](const Patch& patch) {
        found = overlaps(patch.a, patch.b, patch.offset());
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
