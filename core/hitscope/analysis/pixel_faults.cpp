#include <hitscope/analysis/pixel_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/analysis/part_faults.h>
#include <hitscope/base/phrases.h>
#include <hitscope/pixel/bit_algebra.h>

#include <QColor>

namespace hitscope {
namespace {

ArtFault emptyFault(const QImage& frame, int threshold) {
    const int highest = highestAlpha(frame, solidBits(frame, 1));
    return {
        .kind = ArtFaultKind::Empty,
        .severity = Severity::Error,
        .sentence =
            highest == 0
                ? "It is wholly transparent, so nothing can hit it."
                : QString(
                      "Its highest alpha is %1, under the threshold of %2, so nothing can hit it.")
                      .arg(highest)
                      .arg(threshold),
        .mend = highest == 0
                    ? "Export it again with its layers shown, or remove it."
                    : QString("Make it more opaque, or lower the threshold to %1.").arg(highest),
        .probe = toBox(frame.rect()).grown(-std::min(frame.width(), frame.height()) / 4),
        .harm = 1};
}

/// JPEG leaves a flat colour this uneven.
bool isAlike(QRgb a, QRgb b) {
    constexpr int tolerance = 12;
    return std::abs(qRed(a) - qRed(b)) <= tolerance &&
           std::abs(qGreen(a) - qGreen(b)) <= tolerance &&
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
        if (std::ranges::count_if(corners, matches) >= 3 &&
            ratio(alike, 2LL * (frame.width() + frame.height())) >= 0.6)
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
                sum += std::abs(qRed(texel) - qRed(colour)) +
                       std::abs(qGreen(texel) - qGreen(colour)) +
                       std::abs(qBlue(texel) - qBlue(colour));
    return ratio(sum, 3 * among.count());
}

/// One figure on a flat colour. A tile's or a backdrop's edge is not flat, or holds a square or
/// many small things.
std::optional<ArtFault> opaqueFault(const QImage& whole, const Bitmap& seen) {
    constexpr QRgb flatNormal = 0xff8080ff;
    const Box place = seen.bounds();
    if (longerSide(place) < 8 || longerSide(place) > 512 ||
        ratio(seen.count(), place.area()) < 0.99)
        return std::nullopt;
    const QImage frame = whole.copy(toRect(place));
    const Box box = toBox(frame.rect());
    const std::optional<QRgb> background = backgroundOf(frame);
    if (!background || isAlike(*background, flatNormal))
        return std::nullopt;
    // A block of any other colour with a clear margin round it is a sign or a crate.
    if (place != seen.box() && !isAlike(*background, 0xffffffff) &&
        !isAlike(*background, 0xffff00ff))
        return std::nullopt;
    Bitmap flat(box.width + 2, box.height + 2);
    flat.fill(flat.box());
    for (int y = 0; y < box.height; ++y)
        for (int x = 0; x < box.width; ++x)
            flat.set({x + 1, y + 1}, isAlike(texelRow(frame, y)[x], *background));
    const RunRegions flatRegions(flat, true, false);
    const Bitmap outside =
        flatRegions.toBitmap(box.moved({1, 1}), [](int region) { return region == 0; });
    const Bitmap figure = inverted(outside);
    const RunRegions parts(figure, true, true);
    if (parts.regions().empty())
        return std::nullopt;
    const RunRegions::Region body =
        std::ranges::max(parts.regions(), {}, &RunRegions::Region::area);
    const double empty = ratio(outside.count(), box.area());
    if (unevenness(frame, outside, *background) > 3 || ratio(body.area, figure.count()) < 0.7 ||
        ratio(body.area, box.area()) < 0.03 || empty < 0.1 ||
        (ratio(body.area, body.box.area()) > 0.9 && empty < 0.5))
        return std::nullopt;
    const QString colour = QColor(*background).name();
    return ArtFault{.kind = ArtFaultKind::Opaque,
                    .at = place,
                    .sentence = QString("Its background of %1 is solid, so the whole frame "
                                        "collides, and %2% of that is not "
                                        "the figure.")
                                    .arg(colour, decimal(100 * empty, 0)),
                    .mend = "Export it with a transparent background, or give it the colour key " +
                            colour + '.',
                    .figures = {{"background", colour}},
                    .probe = probeOn(outside, figure).moved(place.topLeft()),
                    .harm = empty};
}

/// A soft edge or a glow fades out over a band. Haze is what lies well beyond that.
std::optional<ArtFault> hazeFault(const QImage& frame, const Bitmap& solid, const Bitmap& seen) {
    Bitmap haze = solid;
    takeAway(haze, seen);
    const std::int64_t least = std::max<std::int64_t>(12, seen.count() / 50);
    if (haze.count() < least)
        return std::nullopt;
    const std::int64_t edge = grown(seen, 1).count() - seen.count();
    const double falloff = ratio(seen.count() - solidBits(frame, 3 * unseenAlpha).count(), edge);
    const bool fillsFrame = solid.count() == solid.box().area();
    takeAway(haze, grown(seen, std::min(static_cast<int>((fillsFrame ? 1 : 3) + 4 * falloff),
                                        longerSide(seen.box()))));
    if (haze.count() < least)
        return std::nullopt;
    const std::int64_t cure = highestAlpha(frame, haze) + 1;
    // A streak or a shield that is meant to be faint has every alpha, up into those that show.
    const std::int64_t justSeen = seen.count() - solidBits(frame, 2 * unseenAlpha).count();
    if (cure > unseenAlpha / 2 &&
        (seen.count() == 0 || ratio(justSeen, solid.count() - seen.count()) > 0.1))
        return std::nullopt;
    const double share = ratio(haze.count(), solid.count());
    return ArtFault{.kind = ArtFaultKind::Haze,
                    .severity = share >= 1.0 / 3 ? Severity::Error : Severity::Warning,
                    .at = haze.bounds(),
                    .sentence = QString("%1 of haze, with an alpha of at most %2, cannot be seen "
                                        "and count as solid. They are %3% of "
                                        "all that collides.")
                                    .arg(counted(haze.count(), "pixel"), QString::number(cure - 1),
                                         decimal(100 * share, 0)),
                    .mend = QString("Erase the haze, or raise the threshold to %1.").arg(cure),
                    .figures = {{"pixels", haze.count()}, {"threshold", cure}},
                    .probe = probeOn(haze, seen),
                    .harm = share};
}

} // namespace

PixelFaults pixelFaults(const QImage& frame, int threshold, int stride) {
    const Bitmap solid = solidBits(frame, threshold);
    if (solid.bounds().empty())
        return {{emptyFault(frame, threshold)}};
    const Bitmap seen = threshold > unseenAlpha ? solid : solidBits(frame, unseenAlpha + 1);
    const std::optional<ArtFault> opaque = opaqueFault(frame, seen);
    if (opaque)
        return {{*opaque}};
    const std::optional<ArtFault> haze = hazeFault(frame, solid, seen);
    // Under a haze, the rest is looked for in what its cure would leave.
    PixelFaults found = partFaults(frame, haze ? seen : solid, seen, stride);
    if (haze)
        found.faults.insert(found.faults.begin(), *haze);
    return found;
}

} // namespace hitscope
