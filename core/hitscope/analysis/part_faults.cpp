#include <hitscope/analysis/part_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/pair.h>
#include <hitscope/geometry/distance_transform.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

using Region = RunRegions::Region;

/// More bodies than this are a sheet or a shower, which no game tests as one.
constexpr int mostBodies = 6;
constexpr int mostStrays = 3;

ArtFault strayFault(const Bitmap& speck, int alpha, const Bitmap& bodies) {
    const Box at = speck.bounds();
    const Box without = bodies.bounds();
    const Box with = enclosing(without, at);
    const double growth = ratio(with.area(), without.area()) - 1;
    const std::int64_t pixels = speck.count();
    const std::int64_t distance = gapTo(bodies, at, longerSide(bodies.box()));
    const bool isSlight =
        alpha <= unseenAlpha && growth < 0.05 && distance < std::max(6, longerSide(without) / 8);
    const QString what =
        pixels == 1 ? "A stray pixel" : "A stray speck of " + counted(pixels, "pixel");
    return {.kind = ArtFaultKind::Stray,
            .severity = growth >= 1 ? Severity::Error
                        : isSlight  ? Severity::Note
                                    : Severity::Warning,
            .at = at,
            .sentence = QString("%1 at %2%3 lies %4 px from the body")
                            .arg(what, pointText(at.topLeft()),
                                 alpha <= unseenAlpha ? QString(", unseen at alpha %1,").arg(alpha)
                                                      : QString(),
                                 grouped(distance)) +
                        (with == without ? ", within its box."
                                         : QString(", and grows its box from %1 to %2.")
                                               .arg(sizeText(without.width, without.height),
                                                    sizeText(with.width, with.height))),
            .mend = alpha <= unseenAlpha
                        ? QString("Erase it, or raise the threshold to %1.").arg(alpha + 1)
                        : "Erase it.",
            .figures = {{"pixels", pixels},
                        {"alpha", std::int64_t{alpha}},
                        {"distance", distance},
                        {"box", with},
                        {"boxWithout", without}},
            .probe = probeOn(speck, bodies),
            .harm = growth / (1 + growth)};
}

/// A frame's connected pixels.
struct Parts {
    explicit Parts(const Bitmap& bits) : regions(bits, true, true) {
        for (const Region& region : regions.regions())
            if (region.area > largest.area)
                largest = region;
    }

    bool isSpeck(const Region& region) const {
        return region.area * 8 <= largest.area &&
               region.area <= std::clamp<std::int64_t>(largest.area / 40, 9, 64) &&
               longerSide(region.box) <= 12;
    }
    bool isBody(const Region& region) const {
        return region.area * 10 >= largest.area && !isSpeck(region);
    }
    bool isOneThing() const {
        return std::ranges::count_if(regions.regions(), [&](const Region& each) {
                   return isBody(each);
               }) <= mostBodies;
    }

    RunRegions regions;
    Region largest;
};

void addStrays(PixelFaults& found, const QImage& frame, const Parts& parts, const Bitmap& seen) {
    const Box box = seen.box();
    const std::vector<Region>& regions = parts.regions.regions();
    if (std::ranges::none_of(regions, [&](const Region& region) { return parts.isSpeck(region); }))
        return;
    const Bitmap bodies =
        parts.regions.toBitmap(box, [&](int region) { return !parts.isSpeck(regions[region]); });
    const int reach = std::clamp(longerSide(parts.largest.box) / 16, 3, 12);
    const Bitmap near = grown(bodies, reach);
    std::vector<bool> isNear(regions.size());
    std::vector<bool> isSeen(regions.size());
    parts.regions.forEachRun(box, [&](const Box& run, int region) {
        for (int x = run.x; parts.isSpeck(regions[region]) && x < run.right(); ++x) {
            isNear[region] = isNear[region] || near.get({x, run.y});
            isSeen[region] = isSeen[region] || seen.get({x, run.y});
        }
    });
    std::vector<int> far;
    int crumbs = 0;
    for (int index = 0; index < std::ssize(regions); ++index) {
        const Region& region = regions[index];
        // One that is large enough to be a hand or a tear must lie further off, and alone.
        const bool isFar = parts.isSpeck(region) && !isNear[index] &&
                           (region.area <= 9 || gapTo(bodies, region.box, 2 * reach) == 2 * reach);
        if (isFar)
            far.push_back(index);
        if (isSeen[index] || (!parts.isSpeck(region) && !parts.isBody(region)))
            ++(isFar ? found.sparks : crumbs);
    }
    if (found.sparks + crumbs / 2 > mostStrays)
        far.clear();
    if (found.sparks + crumbs > 1)
        std::erase_if(far, [&](int region) { return regions[region].area > 9; });
    // Of a dust of unseen specks, the one that grows the box most stands for all.
    const auto dust =
        std::ranges::stable_partition(far, [&](int region) { return bool(isSeen[region]); });
    std::ranges::stable_sort(dust, std::greater(), [&](int region) {
        return enclosing(parts.largest.box, regions[region].box).area();
    });
    far.erase(dust.begin() + (dust.empty() ? 0 : 1), dust.end());
    for (const int stray : far) {
        const Bitmap speck =
            parts.regions.toBitmap(box, [&](int region) { return region == stray; });
        found.faults.push_back(strayFault(speck, highestAlpha(frame, speck), bodies));
    }
}

/// A box C that holds all of `part`, and in which no sample is solid.
std::optional<Box> blindBox(const Bitmap& solid, const Box& part, int stride) {
    const auto isBlind = [&](const Box& c) {
        for (std::int64_t sample = 0; sample < pairSampleCount(c, stride); ++sample)
            if (solid.get(pairSample(c, stride, sample)))
                return false;
        return true;
    };
    const int slack = std::min(stride, 32);
    for (int above = 0; above <= std::min(part.y, 2); ++above)
        for (int left = 0; left <= std::min(part.x, slack); ++left)
            for (int right = 0; right <= std::min(solid.width() - part.right(), slack); ++right)
                if (const Box c = Box::fromEdges(part.x - left, part.y - above,
                                                 part.right() + right, part.bottom());
                    isBlind(c))
                    return c;
    return std::nullopt;
}

/// Samples run on along rows, so a row's run of `stride` pixels always holds one. Only shorter runs
/// can be missed.
std::optional<ArtFault> thinFault(const Bitmap& solid, const Parts& parts, int stride) {
    Bitmap narrow(solid.width(), solid.height());
    parts.regions.forEachRun(solid.box(), [&](const Box& run, int region) {
        if (run.width < stride && !parts.isSpeck(parts.regions.regions()[region]))
            narrow.fill(run);
    });
    const RunRegions strips(narrow, true, true);
    std::vector<Region> tall = strips.regions();
    std::erase_if(tall, [&](const Region& strip) {
        return strip.area < parts.largest.area &&
               strip.box.height < std::max({8, 2 * stride, parts.largest.box.height / 8});
    });
    std::ranges::stable_sort(tall, std::greater(),
                             [](const Region& strip) { return strip.box.height; });
    for (const Region& strip : std::span(tall).first(std::min<std::size_t>(tall.size(), 8))) {
        const std::optional<Box> c = blindBox(solid, strip.box, stride);
        if (!c)
            continue;
        std::int64_t widest = 1;
        strips.forEachRun(strip.box, [&](const Box& run, int region) {
            if (strips.regions()[region].box == strip.box)
                widest = std::max<std::int64_t>(widest, run.width);
        });
        const bool isWhole = strip.area >= parts.largest.area;
        const auto isFree = [&](int y) {
            return cropped(solid, {strip.box.x - 1, y, strip.box.width + 2, 1}).count() == 0;
        };
        // Little reaches a part that is held at both ends without touching what holds it.
        const bool sticksOut =
            (isFree(strip.box.y - 1) || isFree(strip.box.bottom())) &&
            strip.box.height >= std::max(3 * stride, parts.largest.box.height / 5);
        return ArtFault{
            .kind = ArtFaultKind::Thin,
            .severity = isWhole || sticksOut ? Severity::Warning : Severity::Note,
            .at = strip.box,
            .sentence =
                QString("%1 is %2 px wide and %3 px tall, so stride %4 can miss it altogether.")
                    .arg(isWhole ? "The sprite" : "The part at " + pointText(strip.box.topLeft()),
                         grouped(widest), grouped(strip.box.height), grouped(stride)),
            .mend =
                QString("Stride %1 cannot miss it. Or widen it to %2 px, in the art or in a mask.")
                    .arg(widest)
                    .arg(stride),
            .figures = {{"stride", widest}},
            .probe = *c,
            .harm = ratio(strip.area, parts.largest.area)};
    }
    return std::nullopt;
}

} // namespace

PixelFaults partFaults(const QImage& frame, const Bitmap& solid, const Bitmap& seen, int stride) {
    PixelFaults found;
    const Parts parts(solid);
    if (!parts.isOneThing())
        return found;
    addStrays(found, frame, parts, seen);
    if (std::optional<ArtFault> thin = thinFault(solid, parts, stride))
        found.faults.push_back(*std::move(thin));
    return found;
}

} // namespace hitscope
