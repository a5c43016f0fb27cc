#include <hitscope/analysis/pixel_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/analysis/part_faults.h>
#include <hitscope/base/phrases.h>
#include <hitscope/pixel/bit_algebra.h>

#include <QColor>

namespace hitscope {
namespace {

ArtFault makeEmptyFault(const QImage& frame, int threshold) {
    const int highest = highestAlpha(frame, solidBits(frame, 1));
    QString description = "It is fully transparent, so nothing can hit it.";
    QString advice = "Export it again with its layers shown, or remove it.";
    if (highest != 0) {
        description =
            QString("Its highest alpha is %1, under the threshold of %2, so nothing can hit it.")
                .arg(highest)
                .arg(threshold);
        advice = QString("Make it more opaque, or lower the threshold to %1.").arg(highest);
    }
    return {.kind = ArtFaultKind::Empty,
            .severity = Severity::Error,
            .sentence = description,
            .suggestedFix = advice,
            .probe = toBox(frame.rect()).grown(-std::min(frame.width(), frame.height()) / 4),
            .harm = 1};
}

/// The tolerance covers the noise that JPEG adds to a flat colour.
bool isSimilarColour(QRgb a, QRgb b) {
    constexpr int tolerance = 12;
    return std::abs(qRed(a) - qRed(b)) <= tolerance &&
           std::abs(qGreen(a) - qGreen(b)) <= tolerance &&
           std::abs(qBlue(a) - qBlue(b)) <= tolerance;
}

/// The colour of three corners and most of the edge.
std::optional<QRgb> findBackgroundColour(const QImage& frame) {
    const int right = frame.width() - 1;
    const int bottom = frame.height() - 1;
    const std::array corners{frame.pixel(0, 0), frame.pixel(right, 0), frame.pixel(0, bottom),
                             frame.pixel(right, bottom)};
    for (const QRgb colour : {corners[0], corners[1]}) {
        const auto matches = [&](QRgb other) { return isSimilarColour(colour, other) ? 1 : 0; };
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
double meanColourDeviation(const QImage& frame, const Bitmap& among, QRgb colour) {
    std::int64_t sum = 0;
    for (int y = 0; y < frame.height(); ++y)
        for (int x = 0; x < frame.width(); ++x)
            if (const QRgb texel = texelRow(frame, y)[x]; among.get({x, y}))
                sum += std::abs(qRed(texel) - qRed(colour)) +
                       std::abs(qGreen(texel) - qGreen(colour)) +
                       std::abs(qBlue(texel) - qBlue(colour));
    return ratio(sum, 3 * among.count());
}

/// Detects a single figure on a flat, opaque background. Tiles and backdrops are ruled out: their
/// border is not flat, or they hold a rectangle or many small figures.
std::optional<ArtFault> findOpaqueFault(const QImage& whole, const Bitmap& visible) {
    constexpr QRgb flatNormalMapColour = 0xff8080ff;
    const Box place = visible.bounds();
    if (longerSide(place) < 8 || longerSide(place) > 512 ||
        ratio(visible.count(), place.area()) < 0.99)
        return std::nullopt;
    const QImage frame = whole.copy(toRect(place));
    const Box box = toBox(frame.rect());
    const std::optional<QRgb> background = findBackgroundColour(frame);
    if (!background || isSimilarColour(*background, flatNormalMapColour))
        return std::nullopt;
    // A block of any other colour with a clear margin round it is a sign or a crate.
    if (place != visible.box() && !isSimilarColour(*background, 0xffffffff) &&
        !isSimilarColour(*background, 0xffff00ff))
        return std::nullopt;
    Bitmap flat(box.width + 2, box.height + 2);
    flat.fill(flat.box());
    for (int y = 0; y < box.height; ++y)
        for (int x = 0; x < box.width; ++x)
            flat.set({x + 1, y + 1}, isSimilarColour(texelRow(frame, y)[x], *background));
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
    if (meanColourDeviation(frame, outside, *background) > 3 ||
        ratio(body.area, figure.count()) < 0.7 || ratio(body.area, box.area()) < 0.03 ||
        empty < 0.1 || (ratio(body.area, body.box.area()) > 0.9 && empty < 0.5))
        return std::nullopt;
    const QString colour = QColor(*background).name();
    return ArtFault{.kind = ArtFaultKind::Opaque,
                    .at = place,
                    .sentence = QString("Its background of %1 is solid, so the whole frame "
                                        "collides, and %2% of that is background.")
                                    .arg(colour, decimal(100 * empty, 0)),
                    .suggestedFix =
                        "Export it with a transparent background, or give it the colour key " +
                        colour + '.',
                    .figures = {{"background", colour}},
                    .probe = findProbeBox(outside, figure).moved(place.topLeft()),
                    .harm = empty};
}

/// A soft edge or a glow fades out over a band. Haze is the solid but invisible pixels that lie
/// well beyond that band.
std::optional<ArtFault> findHazeFault(const QImage& frame, const Bitmap& solid,
                                      const Bitmap& visible) {
    Bitmap haze = solid;
    subtractBitmap(haze, visible);
    const std::int64_t minPixels = std::max<std::int64_t>(12, visible.count() / 50);
    if (haze.count() < minPixels)
        return std::nullopt;
    const std::int64_t edge = grown(visible, 1).count() - visible.count();
    const double falloff =
        ratio(visible.count() - solidBits(frame, 3 * maxInvisibleAlpha).count(), edge);
    const bool fillsFrame = solid.count() == solid.box().area();
    const int baseWidth = fillsFrame ? 1 : 3;
    const int softEdgeWidth =
        std::min(static_cast<int>(baseWidth + 4 * falloff), longerSide(visible.box()));
    subtractBitmap(haze, grown(visible, softEdgeWidth));
    if (haze.count() < minPixels)
        return std::nullopt;
    const std::int64_t clearingThreshold = highestAlpha(frame, haze) + 1;
    // Art that is faint on purpose, such as a trail or a shield, has a continuous range of alphas
    // that reaches into the visible ones.
    const std::int64_t barelyVisible =
        visible.count() - solidBits(frame, 2 * maxInvisibleAlpha).count();
    if (clearingThreshold > maxInvisibleAlpha / 2 &&
        (visible.count() == 0 || ratio(barelyVisible, solid.count() - visible.count()) > 0.1))
        return std::nullopt;
    const double hazeFraction = ratio(haze.count(), solid.count());
    return ArtFault{
        .kind = ArtFaultKind::Haze,
        .severity = hazeFraction >= 1.0 / 3 ? Severity::Error : Severity::Warning,
        .at = haze.bounds(),
        .sentence = QString("%1 of haze, with an alpha of at most %2, cannot be seen and count as "
                            "solid. They are %3% of all that collides.")
                        .arg(counted(haze.count(), "pixel"), QString::number(clearingThreshold - 1),
                             decimal(100 * hazeFraction, 0)),
        .suggestedFix =
            QString("Erase the haze, or raise the threshold to %1.").arg(clearingThreshold),
        .figures = {{"pixels", haze.count()}, {"threshold", clearingThreshold}},
        .probe = findProbeBox(haze, visible),
        .harm = hazeFraction};
}

} // namespace

PixelFaults findPixelFaults(const QImage& frame, int threshold, int stride) {
    const Bitmap solid = solidBits(frame, threshold);
    if (solid.bounds().empty())
        return {{makeEmptyFault(frame, threshold)}};
    const Bitmap visible =
        threshold > maxInvisibleAlpha ? solid : solidBits(frame, maxInvisibleAlpha + 1);
    const std::optional<ArtFault> opaque = findOpaqueFault(frame, visible);
    if (opaque)
        return {{*opaque}};
    const std::optional<ArtFault> haze = findHazeFault(frame, solid, visible);
    // With haze, only the visible pixels are searched, since those remain once the haze is fixed.
    PixelFaults found = findPartFaults(frame, haze ? visible : solid, visible, stride);
    if (haze)
        found.faults.insert(found.faults.begin(), *haze);
    return found;
}

} // namespace hitscope
