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

/// A frame with more large components than this is a sprite sheet or a particle effect, which no
/// game tests as one object.
constexpr int maxBodies = 6;
constexpr int maxStrays = 3;

ArtFault makeStrayFault(const Bitmap& speck, int alpha, const Bitmap& bodies) {
    const Box at = speck.bounds();
    const Box bodyBox = bodies.bounds();
    const Box boxWithSpeck = enclosing(bodyBox, at);
    const double growth = ratio(boxWithSpeck.area(), bodyBox.area()) - 1;
    const std::int64_t pixels = speck.count();
    const std::int64_t distance = gapTo(bodies, at, longerSide(bodies.box()));
    const bool isSlight = alpha <= maxInvisibleAlpha && growth < 0.05 &&
                          distance < std::max(6, longerSide(bodyBox) / 8);
    const QString what =
        pixels == 1 ? "A stray pixel" : "A stray speck of " + counted(pixels, "pixel");

    Severity severity = Severity::Warning;
    if (growth >= 1)
        severity = Severity::Error;
    else if (isSlight)
        severity = Severity::Note;

    QString alphaRemark;
    QString advice = "Erase it.";
    if (alpha <= maxInvisibleAlpha) {
        alphaRemark = QString(", invisible at alpha %1,").arg(alpha);
        advice = QString("Erase it, or raise the threshold to %1.").arg(alpha + 1);
    }
    QString description = QString("%1 at %2%3 lies %4 px from the body")
                              .arg(what, pointText(at.topLeft()), alphaRemark, grouped(distance));
    if (boxWithSpeck == bodyBox)
        description += ", within its box.";
    else
        description += QString(", and grows its box from %1 to %2.")
                           .arg(sizeText(bodyBox.width, bodyBox.height),
                                sizeText(boxWithSpeck.width, boxWithSpeck.height));

    return {.kind = ArtFaultKind::Stray,
            .severity = severity,
            .at = at,
            .sentence = description,
            .suggestedFix = advice,
            .figures = {{"pixels", pixels},
                        {"alpha", std::int64_t{alpha}},
                        {"distance", distance},
                        {"box", boxWithSpeck},
                        {"boxWithout", bodyBox}},
            .probe = findProbeBox(speck, bodies),
            .harm = growth / (1 + growth)};
}

/// The connected components of a frame's solid pixels, classed by their size against the largest.
struct FrameComponents {
    explicit FrameComponents(const Bitmap& bits) : regions(bits, true, true) {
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
    bool isSingleObject() const {
        const auto bodies = std::ranges::count_if(regions.regions(),
                                                  [&](const Region& each) { return isBody(each); });
        return bodies <= maxBodies;
    }

    RunRegions regions;
    Region largest;
};

void addStrays(PixelFaults& found, const QImage& frame, const FrameComponents& parts,
               const Bitmap& visible) {
    const Box box = visible.box();
    const std::vector<Region>& regions = parts.regions.regions();
    if (std::ranges::none_of(regions, [&](const Region& region) { return parts.isSpeck(region); }))
        return;
    const Bitmap bodies =
        parts.regions.toBitmap(box, [&](int region) { return !parts.isSpeck(regions[region]); });
    const int reach = std::clamp(longerSide(parts.largest.box) / 16, 3, 12);
    const Bitmap near = grown(bodies, reach);
    std::vector<bool> isNear(regions.size());
    std::vector<bool> isVisible(regions.size());
    parts.regions.forEachRun(box, [&](const Box& run, int region) {
        for (int x = run.x; parts.isSpeck(regions[region]) && x < run.right(); ++x) {
            isNear[region] = isNear[region] || near.get({x, run.y});
            isVisible[region] = isVisible[region] || visible.get({x, run.y});
        }
    });
    std::vector<int> strays;
    int otherFragments = 0;
    for (int index = 0; index < std::ssize(regions); ++index) {
        const Region& region = regions[index];
        // A speck of over 9 pixels may be a detached detail, such as a hand, so it counts as a
        // stray only at twice the distance.
        const bool isFar = parts.isSpeck(region) && !isNear[index] &&
                           (region.area <= 9 || gapTo(bodies, region.box, 2 * reach) == 2 * reach);
        if (isFar)
            strays.push_back(index);
        const bool isMediumSized = !parts.isSpeck(region) && !parts.isBody(region);
        if (!isVisible[index] && !isMediumSized)
            continue;
        if (isFar)
            ++found.sparks;
        else
            ++otherFragments;
    }
    // Many loose pieces are taken to be intended, such as particles.
    if (found.sparks + otherFragments / 2 > maxStrays)
        strays.clear();
    if (found.sparks + otherFragments > 1)
        std::erase_if(strays, [&](int region) { return regions[region].area > 9; });
    // Of the invisible specks, only the one that grows the box most is reported.
    const auto invisibleSpecks =
        std::ranges::stable_partition(strays, [&](int region) { return bool(isVisible[region]); });
    std::ranges::stable_sort(invisibleSpecks, std::greater(), [&](int region) {
        return enclosing(parts.largest.box, regions[region].box).area();
    });
    strays.erase(invisibleSpecks.begin() + (invisibleSpecks.empty() ? 0 : 1),
                 invisibleSpecks.end());
    for (const int stray : strays) {
        const Bitmap speck =
            parts.regions.toBitmap(box, [&](int region) { return region == stray; });
        found.faults.push_back(makeStrayFault(speck, highestAlpha(frame, speck), bodies));
    }
}

/// An overlap box (C) that holds all of `part`, and in which no sample is solid.
std::optional<Box> findMissingOverlapBox(const Bitmap& solid, const Box& part, int stride) {
    const auto missesEverySample = [&](const Box& c) {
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
                    missesEverySample(c))
                    return c;
    return std::nullopt;
}

/// Sampling reads every `stride`-th pixel in row-major order, so it can miss only horizontal runs
/// that are shorter than `stride`.
std::optional<ArtFault> findThinFault(const Bitmap& solid, const FrameComponents& parts,
                                      int stride) {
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
        const std::optional<Box> c = findMissingOverlapBox(solid, strip.box, stride);
        if (!c)
            continue;
        std::int64_t widest = 1;
        strips.forEachRun(strip.box, [&](const Box& run, int region) {
            if (strips.regions()[region].box == strip.box)
                widest = std::max<std::int64_t>(widest, run.width);
        });
        const bool isWhole = strip.area >= parts.largest.area;
        const auto isRowClear = [&](int y) {
            return cropped(solid, {strip.box.x - 1, y, strip.box.width + 2, 1}).count() == 0;
        };
        // A part that is attached at both ends matters less: whatever touches it usually touches
        // the rest of the sprite too.
        const bool sticksOut =
            (isRowClear(strip.box.y - 1) || isRowClear(strip.box.bottom())) &&
            strip.box.height >= std::max(3 * stride, parts.largest.box.height / 5);
        return ArtFault{
            .kind = ArtFaultKind::Thin,
            .severity = isWhole || sticksOut ? Severity::Warning : Severity::Note,
            .at = strip.box,
            .sentence =
                QString("%1 is %2 px wide and %3 px tall, so stride %4 can miss it altogether.")
                    .arg(isWhole ? "The sprite" : "The part at " + pointText(strip.box.topLeft()),
                         grouped(widest), grouped(strip.box.height), grouped(stride)),
            .suggestedFix = QString("Use stride %1, or widen it to %2 px in the art or in a mask.")
                                .arg(widest)
                                .arg(stride),
            .figures = {{"stride", widest}},
            .probe = *c,
            .harm = ratio(strip.area, parts.largest.area)};
    }
    return std::nullopt;
}

} // namespace

PixelFaults findPartFaults(const QImage& frame, const Bitmap& solid, const Bitmap& visible,
                           int stride) {
    PixelFaults found;
    const FrameComponents parts(solid);
    if (!parts.isSingleObject())
        return found;
    addStrays(found, frame, parts, visible);
    if (std::optional<ArtFault> thin = findThinFault(solid, parts, stride))
        found.faults.push_back(*std::move(thin));
    return found;
}

} // namespace hitscope
