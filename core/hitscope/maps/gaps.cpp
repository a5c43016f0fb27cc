// A gap is a pinch that a clear line crosses between two roomy pixels. Pinches are tried narrowest
// first, and each gap is sealed as it is found, so the other pinches of the same opening have no
// line left and it is reported once. The size of a roomy square depends on each pinch's own width,
// so `maxWidth` only ends the search and does not change the narrower results.
#include <hitscope/maps/gaps.h>

#include <hitscope/maps/gap_witness.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/raster/board.h>

#include <map>

namespace hitscope {
namespace {

/// How far from a gap's mouth its exposure is counted.
constexpr int exposureReach = 256;
/// In pixels along a passage or a cracked wall. It keeps a seal small enough to store as RowsArt.
constexpr int maxSealLength = 512;
/// Cracks farther apart than this along a wall are separate findings.
constexpr int maxCrackSpacing = 12;

/// A gap, with the pinch and the shortest witness that it was found by.
struct Opening {
    Pinch pinch{};
    SightLine shortWitness{};
    Gap gap{};
};

/// Finds openings and seals each.
class GapSealer {
public:
    GapSealer(const SparseBitmap& walls, Corners corners)
        : map_{0, corners, walls, walls, {}, walls} {
        // A square that overlaps a wall may have its top-left in the tile above or to the left.
        for (const Point tile : walls.tiles())
            for (const Point back : {Point{}, {1, 0}, {0, 1}, {1, 1}})
                map_.blockedSquareStarts.tile(tile - back);
        tiles_ = map_.blockedSquareStarts.tiles();
    }

    /// Recomputes which pixels are roomy for pinches of this width: a morphological opening of the
    /// free space with a square.
    void beginWidth(int width, const Progress& progress) {
        const int side = roomySquareSide(width);
        map_.widestCramped = side - 1;
        parallelFor(tiles_.size(), progress, [&](std::size_t index) {
            const Point tile = tiles_[index];
            const Box inner = SparseBitmap::tileBox({side, side});
            const Bitmap starts = erodeBySquare(
                inverted(map_.walls.cropped(SparseBitmap::tileBox(tile).grown(side))), side);
            map_.blockedSquareStarts.tile(tile) = inverted(cropped(starts, inner));
            if (map_.walls.hasTile(tile))
                map_.cramped.tile(tile) = inverted(cropped(dilateBySquare(starts, side), inner));
        });
    }

    /// Threads may call this at once, between calls of `close`.
    std::optional<SightLine> findWitness(const Pinch& pinch) const {
        const WitnessFinder finder(map_);
        const auto isBlocked = [&](Point at) { return finder.isBlocked(at); };
        if (std::ranges::all_of(listPixelsAlong(pinch.p, pinch.q, Corners::Closed), isBlocked))
            return std::nullopt;
        return finder.findWitness(pinch);
    }

    /// Seals the pinch, unless seals made since `witness` was found leave it no line.
    std::optional<Opening> close(const Pinch& pinch, const SightLine& witness) {
        const WitnessFinder finder(map_);
        const auto shortWitness =
            finder.isClear(witness.from, witness.to) ? witness : findWitness(pinch);
        if (!shortWitness)
            return std::nullopt;
        const std::vector<Point> plug = listPixelsAlong(pinch.p, pinch.q, Corners::Closed);
        const std::vector<Point> passage = findPassage(pinch, *shortWitness, finder);
        Gap gap{.at = passage[passage.size() / 2],
                .width = pinch.width(),
                .witness = finder.extendWitness(*shortWitness),
                .cracks = pinch.width() == 0 ? 1 : 0,
                .seal = {plug.begin() + 1, plug.end() - 1},
                .sides = {pinch.p, pinch.q}};
        for (const Point at : passage) {
            addNarrowRun(at, {1, 0}, gap.seal);
            addNarrowRun(at, {0, 1}, gap.seal);
        }
        for (const Point at : gap.seal)
            map_.blocked.set(at);
        return Opening{pinch, *shortWitness, std::move(gap)};
    }

private:
    /// The witness's pixels from the pinch to just short of the room on either side.
    static std::vector<Point> findPassage(const Pinch& pinch, const SightLine& witness,
                                          const WitnessFinder& finder) {
        const std::vector<Point> path = listPixelsAlong(witness.from, witness.to, Corners::Open);
        const auto middle = std::ranges::min_element(
            path, {}, [&](Point at) { return toVec(at + at - pinch.p - pinch.q).length(); });
        auto first = middle, end = middle + 1;
        while (first != path.begin() && middle - first < maxSealLength &&
               !finder.isRoomy(first[-1]))
            --first;
        while (end != path.end() && end - middle < maxSealLength && !finder.isRoomy(*end))
            ++end;
        return {first, end};
    }

    /// Adds the free run through `at` along `step`, if it is too short for a roomy square.
    void addNarrowRun(Point at, Point step, std::vector<Point>& seal) const {
        const SparseBitmap::Reader isWall(map_.walls);
        std::vector<Point> run{at};
        for (const Point by : {step, -step})
            for (Point next = at + by; !isWall(next) && std::ssize(run) <= map_.widestCramped;
                 next = next + by)
                run.push_back(next);
        if (std::ssize(run) <= map_.widestCramped)
            seal.insert(seal.end(), run.begin(), run.end());
    }

    GapMap map_;
    std::vector<Point> tiles_;
};

std::vector<Opening> findAndSealOpenings(const SparseBitmap& walls, const std::optional<Box>& map,
                                         int maxWidth, Corners corners, const Progress& progress) {
    if (maxWidth < 1 || maxWidth > limits::gapWidth)
        throw InputError(
            {}, {},
            QString("the widest gap must be within the limit of 1 to %1").arg(limits::gapWidth));
    std::vector<Pinch> pinches = findAllPinches(walls, maxWidth, corners, progress.stage(0, 0.3));
    std::erase_if(pinches, [&](const Pinch& pinch) {
        return map && !Box::spanning(pinch.p, pinch.q).meets(*map);
    });
    GapSealer sealer(walls, corners);
    std::vector<Opening> openings;
    // The size of a batch is fixed, so the findings do not depend on the number of threads.
    constexpr std::size_t batch = 512;
    const Progress quiet{.stop = progress.stop, .threads = progress.threads};
    for (std::size_t first = 0, end = 0; first < pinches.size(); first = end) {
        progress.report(0.3 +
                        0.7 * static_cast<double>(first) / static_cast<double>(pinches.size()));
        const int width = pinches[first].width();
        if (first == 0 || pinches[first - 1].width() != width)
            sealer.beginWidth(width, quiet);
        while (end < std::min(first + batch, pinches.size()) && pinches[end].width() == width)
            ++end;
        std::vector<std::optional<SightLine>> witnesses(end - first);
        parallelFor(witnesses.size(), quiet, [&](std::size_t index) {
            witnesses[index] = sealer.findWitness(pinches[first + index]);
        });
        for (std::size_t index = 0; index < witnesses.size(); ++index) {
            if (!witnesses[index])
                continue;
            if (auto opening = sealer.close(pinches[first + index], *witnesses[index]))
                openings.push_back(std::move(*opening));
        }
    }
    return openings;
}

/// How many pixels of the map the witness's two ends see only while the pinch is open.
std::int64_t countExposedPixels(const Opening& opening, const SparseBitmap& walls,
                                const std::optional<Box>& map, Corners corners) {
    const Box reach = opening.shortWitness.crop().grown(exposureReach);
    const Box counted = intersection(reach, map.value_or(reach));
    const Box area = enclosing(counted, opening.shortWitness.crop());
    const Bitmap bits = walls.cropped(area);
    std::int64_t exposed = 0;
    for (const Point witnessEnd : {opening.shortWitness.from, opening.shortWitness.to}) {
        Bitmap sealed = bits;
        // If the plug covers the eye's pixel, draw it in reverse, which takes the other corner
        // pixels.
        std::vector<Point> plug =
            listPixelsAlong(opening.pinch.p, opening.pinch.q, Corners::Closed);
        if (std::ranges::find(plug, witnessEnd) != plug.end())
            plug = listPixelsAlong(opening.pinch.q, opening.pinch.p, Corners::Closed);
        for (const Point at : plug)
            sealed.set(at - area.topLeft(), at != witnessEnd);
        const Point eye = witnessEnd - area.topLeft();
        Bitmap seen = visibility(bits, eye, corners);
        subtractBitmap(seen, visibility(sealed, eye, corners));
        exposed += (counted == area ? seen : cropped(seen, counted.moved(-area.topLeft()))).count();
    }
    return exposed;
}

/// A wall pixel at which a crack ends, and whether that crack leans right (1) or left (-1).
using CrackEnds = std::map<std::tuple<int, int, int>, std::size_t>;

/// The previous crack along the same slanted wall, if there is one.
CrackEnds::const_iterator findPreviousCrack(const Pinch& pinch, const CrackEnds& ends,
                                            const SparseBitmap& walls) {
    const SparseBitmap::Reader isWall(walls);
    const int lean = pinch.q.x - pinch.p.x;
    for (const Point back : {Point{-lean, 0}, Point{0, -1}}) {
        Point at = pinch.p;
        for (int length = 0; length < maxCrackSpacing && isWall(at); ++length, at = at + back)
            if (const auto found = ends.find({at.x, at.y, lean}); found != ends.end())
                return found;
    }
    return ends.end();
}

/// Joins the cracks along one slanted wall into one gap, which is shown by the middle one.
std::vector<Gap> mergeCracksIntoGaps(const std::vector<Opening>& openings,
                                     const SparseBitmap& walls) {
    std::vector<std::vector<const Gap*>> runs;
    CrackEnds runEndingAt;
    for (const Opening& opening : openings) {
        const Pinch& pinch = opening.pinch;
        const auto before =
            pinch.width() == 0 ? findPreviousCrack(pinch, runEndingAt, walls) : runEndingAt.end();
        const bool joins =
            before != runEndingAt.end() && runs[before->second].size() < maxSealLength;
        const std::size_t run = joins ? before->second : runs.size();
        if (!joins)
            runs.emplace_back();
        runs[run].push_back(&opening.gap);
        if (pinch.width() == 0)
            runEndingAt[{pinch.q.x, pinch.q.y, pinch.q.x - pinch.p.x}] = run;
    }
    std::vector<Gap> gaps;
    for (const std::vector<const Gap*>& run : runs) {
        const Gap* middle = run[run.size() / 2];
        Gap& gap = gaps.emplace_back(*middle);
        for (const Gap* other : run)
            if (other != middle) {
                gap.cracks += other->cracks;
                gap.exposed += other->exposed;
                gap.seal.insert(gap.seal.end(), other->seal.begin(), other->seal.end());
            }
        std::ranges::sort(gap.seal, readsBefore);
        gap.seal.erase(std::unique(gap.seal.begin(), gap.seal.end()), gap.seal.end());
    }
    return gaps;
}

/// Two passages whose middles are neighbours are one opening. Their seals are merged into the
/// first.
void mergeAdjacentGaps(std::vector<Gap>& gaps) {
    std::map<std::pair<int, int>, std::size_t> keptAt;
    std::vector<Gap> kept;
    for (Gap& gap : gaps) {
        auto other = keptAt.end();
        for (const Point step : {Point{}, Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
            if (gap.width > 0 && other == keptAt.end())
                other = keptAt.find({gap.at.x + step.x, gap.at.y + step.y});
        if (other == keptAt.end()) {
            if (gap.width > 0)
                keptAt[{gap.at.x, gap.at.y}] = kept.size();
            kept.push_back(std::move(gap));
            continue;
        }
        std::vector<Point>& seal = kept[other->second].seal;
        seal.insert(seal.end(), gap.seal.begin(), gap.seal.end());
        std::ranges::sort(seal, readsBefore);
        seal.erase(std::unique(seal.begin(), seal.end()), seal.end());
    }
    gaps = std::move(kept);
}

} // namespace

Box Gap::sealBox() const {
    Box box;
    for (const Point pixel : seal)
        box = enclosing(box, Box::spanning(pixel, pixel));
    return box;
}

GapStudy findGaps(const PreparedScene& scene, int maxWidth, const Progress& progress) {
    return findGaps(scene, buildObstacleLayer(scene, progress.stage(0, 0.2)), maxWidth,
                    progress.stage(0.2, 1));
}

GapStudy findGaps(const PreparedScene& scene, const SparseBitmap& walls, int maxWidth,
                  const Progress& progress) {
    const Corners corners = scene.settings().corners;
    const std::optional<Box> map = computeMapBounds(scene);
    std::vector<Opening> openings =
        findAndSealOpenings(walls, map, maxWidth, corners, progress.stage(0, 0.7));
    parallelFor(openings.size(), progress.stage(0.7, 0.9), [&](std::size_t index) {
        openings[index].gap.exposed = countExposedPixels(openings[index], walls, map, corners);
    });
    GapStudy study{.maxWidth = maxWidth,
                   .walls = computeSparseBounds(walls),
                   .gaps = mergeCracksIntoGaps(openings, walls),
                   .step =
                       scene.settings().sight != SightTest::Stepped ? 1 : scene.settings().step};
    mergeAdjacentGaps(study.gaps);
    std::ranges::stable_sort(study.gaps, {}, [](const Gap& gap) {
        return std::tuple(-gap.exposed, gap.at.y, gap.at.x);
    });

    const std::vector<Point> tiles = study.step > 1 ? walls.tiles() : std::vector<Point>();
    study.thin.resize(tiles.size());
    parallelFor(tiles.size(), progress.stage(0.9, 1), [&](std::size_t index) {
        progress.check();
        const Bitmap thin = findThinPixels(
            walls.cropped(SparseBitmap::tileBox(tiles[index]).grown(study.step)), study.step);
        study.thin[index] = {tiles[index] + thin.bounds().topLeft(), cropped(thin, thin.bounds())};
    });
    std::erase_if(study.thin, [](const BitPatch& patch) { return patch.bits.box().empty(); });
    for (const BitPatch& patch : study.thin)
        study.thinPixels += patch.bits.count();
    return study;
}

} // namespace hitscope
