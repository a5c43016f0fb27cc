#include <hitscope/analysis/pixel_faults.h>

#include <hitscope/collision/pair.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/scene/phrases.h>

#include <QColor>

namespace hitscope {
namespace {

using Region = RunRegions::Region;

/// More bodies than this are a sheet or a shower, which no game tests as one.
constexpr int mostBodies = 6;
constexpr int mostStrays = 3;

int longerSide(const Box& box) {
    return std::max(box.width, box.height);
}

double ratio(std::int64_t part, std::int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
}

template <typename Wanted>
Bitmap bitsOfRegions(const RunRegions& regions, const Box& box, const Wanted& wanted) {
    Bitmap bits(box.width, box.height);
    regions.forEachRun(box, [&](const Box& run, int region) {
        if (wanted(region))
            bits.fill(run);
    });
    return bits;
}

int highestAlpha(const QImage& frame, const Bitmap& among) {
    const Box box = among.bounds();
    int highest = 0;
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x)
            if (among.get({x, y}))
                highest = std::max(highest, qAlpha(texelRow(frame, y)[x]));
    return highest;
}

ArtFault emptyFault(const QImage& frame, int threshold) {
    const int highest = highestAlpha(frame, solidBits(frame, 1));
    return {.kind = ArtFaultKind::Empty,
            .gravity = Gravity::Error,
            .sentence = highest == 0
                            ? "It is wholly transparent, so nothing can hit it."
                            : QString("Its highest alpha is %1, under the threshold of %2, so nothing can hit it.")
                                  .arg(highest)
                                  .arg(threshold),
            .mend = highest == 0 ? "Export it again with its layers shown, or remove it."
                                 : QString("Make it more opaque, or lower the threshold to %1.").arg(highest),
            .probe = toBox(frame.rect()).grown(-std::min(frame.width(), frame.height()) / 4),
            .harm = 1};
}

/// JPEG leaves a flat colour this uneven.
bool isAlike(QRgb a, QRgb b) {
    constexpr int tolerance = 12;
    return std::abs(qRed(a) - qRed(b)) <= tolerance && std::abs(qGreen(a) - qGreen(b)) <= tolerance &&
           std::abs(qBlue(a) - qBlue(b)) <= tolerance;
}

/// The colour of three corners and most of the edge.
std::optional<QRgb> backgroundOf(const QImage& frame) {
    const int right = frame.width() - 1;
    const int bottom = frame.height() - 1;
    const std::array corners{frame.pixel(0, 0), frame.pixel(right, 0), frame.pixel(0, bottom),
                             frame.pixel(right, bottom)};
    for (const QRgb colour : {corners[0], corners[1]}) {
        const auto matches = [&](QRgb other) { return isAlike(colour, other) ? 1 : 0; };
        int alike = 0;
        for (int x = 0; x <= right; ++x)
            alike += matches(frame.pixel(x, 0)) + matches(frame.pixel(x, bottom));
        for (int y = 0; y <= bottom; ++y)
            alike += matches(frame.pixel(0, y)) + matches(frame.pixel(right, y));
        if (std::ranges::count_if(corners, matches) >= 3 && ratio(alike, 2LL * (frame.width() + frame.height())) >= 0.6)
            return colour;
    }
    return std::nullopt;
}

/// The mean difference of a channel from `colour`.
double unevenness(const QImage& frame, const Bitmap& among, QRgb colour) {
    std::int64_t sum = 0;
    for (int y = 0; y < frame.height(); ++y)
        for (int x = 0; x < frame.width(); ++x)
            if (const QRgb texel = texelRow(frame, y)[x]; among.get({x, y}))
                sum += std::abs(qRed(texel) - qRed(colour)) + std::abs(qGreen(texel) - qGreen(colour)) +
                       std::abs(qBlue(texel) - qBlue(colour));
    return ratio(sum, 3 * among.count());
}

/// One figure on a flat colour. A tile's or a backdrop's edge is not flat, or holds a square or many small things.
std::optional<ArtFault> opaqueFault(const QImage& frame) {
    constexpr QRgb flatNormal = 0xff8080ff;
    const Box box = toBox(frame.rect());
    const bool hasSpriteSize = longerSide(box) >= 8 && longerSide(box) <= 512;
    const std::optional<QRgb> background = hasSpriteSize ? backgroundOf(frame) : std::nullopt;
    if (!background || isAlike(*background, flatNormal))
        return std::nullopt;
    Bitmap flat(box.width + 2, box.height + 2);
    flat.fill(flat.box());
    for (int y = 0; y < box.height; ++y)
        for (int x = 0; x < box.width; ++x)
            flat.set({x + 1, y + 1}, isAlike(texelRow(frame, y)[x], *background));
    const Bitmap outside =
        cropped(bitsOfRegions(RunRegions(flat, true, false), flat.box(), [](int region) { return region == 0; }),
                box.moved({1, 1}));
    const Bitmap figure = inverted(outside);
    const RunRegions parts(figure, true, true);
    if (parts.regions().empty())
        return std::nullopt;
    const Region body = std::ranges::max(parts.regions(), {}, &Region::area);
    const double empty = ratio(outside.count(), box.area());
    if (unevenness(frame, outside, *background) > 3 || ratio(body.area, figure.count()) < 0.7 ||
        ratio(body.area, box.area()) < 0.03 || empty < 0.1 || (ratio(body.area, body.box.area()) > 0.9 && empty < 0.5))
        return std::nullopt;
    const QString colour = QColor(*background).name();
    return ArtFault{.kind = ArtFaultKind::Opaque,
                    .at = box,
                    .sentence =
                        QString("Its background of %1 is solid, so the whole frame collides, and %2% of that is not "
                                "the figure.")
                            .arg(colour, decimal(100 * empty, 0)),
                    .mend = "Export it with a transparent background, or give it the colour key " + colour + '.',
                    .figures = {{"background", colour}},
                    .probe = probeOn(outside, figure),
                    .harm = empty};
}

/// A soft edge or a glow fades out over a band. Haze is what lies well beyond that.
std::optional<ArtFault> hazeFault(const QImage& frame, const Bitmap& solid, const Bitmap& seen) {
    Bitmap haze = solid;
    takeAway(haze, seen);
    const std::int64_t least = std::max<std::int64_t>(12, seen.count() / 50);
    if (haze.count() < least || seen.count() == 0)
        return std::nullopt;
    const std::int64_t edge = grown(seen, 1).count() - seen.count();
    const double falloff = ratio(seen.count() - solidBits(frame, 3 * unseenAlpha).count(), edge);
    const bool fillsFrame = solid.count() == solid.box().area();
    takeAway(haze, grown(seen, std::min(static_cast<int>((fillsFrame ? 1 : 3) + 4 * falloff), longerSide(seen.box()))));
    if (haze.count() < least)
        return std::nullopt;
    const std::int64_t cure = highestAlpha(frame, haze) + 1;
    // A streak or a shield that is meant to be faint has every alpha, up into those that show.
    const std::int64_t justSeen = seen.count() - solidBits(frame, 2 * unseenAlpha).count();
    if (cure > unseenAlpha / 2 && ratio(justSeen, solid.count() - seen.count()) > 0.1)
        return std::nullopt;
    const double share = ratio(haze.count(), solid.count());
    return ArtFault{
        .kind = ArtFaultKind::Haze,
        .gravity = share >= 1.0 / 3 ? Gravity::Error : Gravity::Warning,
        .at = haze.bounds(),
        .sentence =
            QString("%1 of haze, with an alpha of at most %2, cannot be seen and count as solid. They are %3% of "
                    "all that collides.")
                .arg(counted(haze.count(), "pixel"), QString::number(cure - 1), decimal(100 * share, 0)),
        .mend = QString("Erase the haze, or raise the threshold to %1.").arg(cure),
        .figures = {{"pixels", haze.count()}, {"threshold", cure}},
        .probe = probeOn(haze, seen),
        .harm = share};
}

/// How many clear pixels part `box` from the nearest of `bits`, up to `most`.
int gapTo(const Bitmap& bits, const Box& box, int most) {
    int low = 0;
    for (int high = most; low < high;) {
        const int middle = (low + high + 1) / 2;
        if (cropped(bits, intersection(box.grown(middle), bits.box())).bounds().empty())
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

ArtFault strayFault(const Bitmap& speck, int alpha, const Bitmap& bodies) {
    const Box at = speck.bounds();
    const Box without = bodies.bounds();
    const Box with = enclosing(without, at);
    const double growth = ratio(with.area(), without.area()) - 1;
    const std::int64_t pixels = speck.count();
    const std::int64_t distance = gapTo(bodies, at, longerSide(bodies.box()));
    const bool isSlight = alpha <= unseenAlpha && growth < 0.05 && distance < std::max(6, longerSide(without) / 8);
    const QString what = pixels == 1 ? "A stray pixel" : "A stray speck of " + counted(pixels, "pixel");
    return {.kind = ArtFaultKind::Stray,
            .gravity = growth >= 1 ? Gravity::Error
                       : isSlight  ? Gravity::Note
                                   : Gravity::Warning,
            .at = at,
            .sentence = QString("%1 at %2%3 lies %4 px from the body")
                            .arg(what, pointText(at.topLeft()),
                                 alpha <= unseenAlpha ? QString(", unseen at alpha %1,").arg(alpha) : QString(),
                                 grouped(distance)) +
                        (with == without
                             ? ", within its box."
                             : QString(", and grows its box from %1 to %2.")
                                   .arg(sizeText(without.width, without.height), sizeText(with.width, with.height))),
            .mend =
                alpha <= unseenAlpha ? QString("Erase it, or raise the threshold to %1.").arg(alpha + 1) : "Erase it.",
            .figures = {{"pixels", pixels},
                        {"alpha", std::int64_t{alpha}},
                        {"distance", distance},
                        {"box", with},
                        {"boxWithout", without}},
            .probe = probeOn(speck, bodies),
            .harm = growth / (1 + growth)};
}

/// A frame's connected pixels, sorted by size.
struct Parts {
    explicit Parts(const Bitmap& bits) : regions(bits, true, true) {
        for (const Region& region : regions.regions())
            if (region.area > largest.area)
                largest = region;
    }

    bool isSpeck(const Region& region) const {
        return region.area * 12 <= largest.area && region.area <= std::clamp<std::int64_t>(largest.area / 200, 9, 36);
    }
    bool isBody(const Region& region) const { return region.area * 10 >= largest.area && !isSpeck(region); }
    bool isOneThing() const {
        return std::ranges::count_if(regions.regions(), [&](const Region& each) { return isBody(each); }) <= mostBodies;
    }

    RunRegions regions;
    Region largest;
};

void addStrays(PixelFaults& found, const QImage& frame, const Parts& parts, const Bitmap& seen, ArtUse use) {
    const Box box = seen.box();
    const std::vector<Region>& regions = parts.regions.regions();
    if (std::ranges::none_of(regions, [&](const Region& region) { return parts.isSpeck(region); }))
        return;
    const Bitmap bodies =
        bitsOfRegions(parts.regions, box, [&](int region) { return !parts.isSpeck(regions[region]); });
    const Bitmap near = grown(bodies, std::clamp(longerSide(parts.largest.box) / 16, 3, 12));
    std::vector<bool> isNear(regions.size());
    std::vector<bool> isSeen(regions.size());
    parts.regions.forEachRun(box, [&](const Box& run, int region) {
        for (int x = run.x; parts.isSpeck(regions[region]) && x < run.right(); ++x) {
            isNear[region] = isNear[region] || near.get({x, run.y});
            isSeen[region] = isSeen[region] || seen.get({x, run.y});
        }
    });
    std::vector<int> far;
    int fragments = 0;
    for (int index = 0; index < std::ssize(regions); ++index) {
        const Region& region = regions[index];
        fragments += !parts.isSpeck(region) && !parts.isBody(region) ? 1 : 0;
        found.sparks += isSeen[index] ? 1 : 0;
        if (parts.isSpeck(region) && !isNear[index] &&
            (use != ArtUse::Tile || enclosing(region.box, box.grown(-1)) == box.grown(-1)))
            far.push_back(index);
    }
    if (use == ArtUse::Effect || found.sparks + fragments > mostStrays)
        std::erase_if(far, [&](int region) { return use == ArtUse::Effect || isSeen[region]; });
    // Of a dust of unseen specks, the one that grows the box most stands for all.
    const auto dust = std::ranges::stable_partition(far, [&](int region) { return bool(isSeen[region]); });
    std::ranges::stable_sort(dust, std::greater(),
                             [&](int region) { return enclosing(parts.largest.box, regions[region].box).area(); });
    far.erase(dust.begin() + (dust.empty() ? 0 : 1), dust.end());
    for (const int stray : far) {
        const Bitmap speck = bitsOfRegions(parts.regions, box, [&](int region) { return region == stray; });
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
                if (const Box c = Box::fromEdges(part.x - left, part.y - above, part.right() + right, part.bottom());
                    isBlind(c))
                    return c;
    return std::nullopt;
}

/// Samples run on along rows, so a row's run of `stride` pixels always holds one. Only shorter runs can be missed.
std::optional<ArtFault> thinFault(const Bitmap& solid, const Parts& parts, int stride) {
    Bitmap narrow(solid.width(), solid.height());
    parts.regions.forEachRun(solid.box(), [&](const Box& run, int region) {
        if (run.width < stride && parts.isBody(parts.regions.regions()[region]))
            narrow.fill(run);
    });
    const RunRegions strips(narrow, true, true);
    std::vector<Region> tall = strips.regions();
    std::erase_if(tall, [&](const Region& strip) {
        return strip.area < parts.largest.area &&
               strip.box.height < std::max({8, 2 * stride, parts.largest.box.height / 8});
    });
    std::ranges::stable_sort(tall, std::greater(), [](const Region& strip) { return strip.box.height; });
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
        const bool sticksOut = (isFree(strip.box.y - 1) || isFree(strip.box.bottom())) &&
                               strip.box.height >= std::max(3 * stride, parts.largest.box.height / 5);
        return ArtFault{.kind = ArtFaultKind::Thin,
                        .gravity = isWhole || sticksOut ? Gravity::Warning : Gravity::Note,
                        .at = strip.box,
                        .sentence = QString("%1 is %2 px wide and %3 px tall, so stride %4 can miss it altogether.")
                                        .arg(isWhole ? "The sprite" : "The part at " + pointText(strip.box.topLeft()),
                                             grouped(widest), grouped(strip.box.height), grouped(stride)),
                        .mend = QString("Stride %1 cannot miss it. Or widen it to %2 px, in the art or in a mask.")
                                    .arg(widest)
                                    .arg(stride),
                        .figures = {{"stride", widest}},
                        .probe = *c,
                        .harm = ratio(strip.area, parts.largest.area)};
    }
    return std::nullopt;
}

} // namespace

PixelFaults pixelFaults(const QImage& frame, ArtUse use, int threshold, int stride) {
    PixelFaults found;
    const auto add = [&](std::optional<ArtFault> fault) {
        if (fault)
            found.faults.push_back(*std::move(fault));
    };
    const Bitmap solid = solidBits(frame, threshold);
    const std::int64_t area = solid.count();
    if (area == 0) {
        if (use == ArtUse::Sprite || use == ArtUse::Effect)
            add(emptyFault(frame, threshold));
        return found;
    }
    if (use == ArtUse::Scenery)
        return found;
    const Bitmap seen = threshold > unseenAlpha ? solid : solidBits(frame, unseenAlpha + 1);
    if (seen.count() == solid.box().area()) {
        if (use != ArtUse::Tile)
            add(opaqueFault(frame));
        return found;
    }
    if (use != ArtUse::Effect)
        add(hazeFault(frame, solid, seen));
    // Under a haze, the rest is looked for in what its cure would leave.
    const Bitmap& left = found.faults.empty() ? solid : seen;
    if (const Parts parts(left); parts.isOneThing()) {
        addStrays(found, frame, parts, seen, use);
        if (use == ArtUse::Sprite || use == ArtUse::Cell)
            add(thinFault(left, parts, stride));
    }
    return found;
}

} // namespace hitscope
