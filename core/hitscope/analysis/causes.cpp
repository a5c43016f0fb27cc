#include <hitscope/analysis/causes.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/analysis/pixel_faults.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/shape_contact.h>

#include <hitscope/analysis/finding.h>
#include <hitscope/base/limits.h>
#include <numeric>

namespace hitscope {
namespace {

/// Below this alpha, a pixel is less than a quarter opaque.
constexpr int faintAlpha = 64;

/// The highest scene threshold at which a pixel of this alpha is solid.
int highestSolidThreshold(const Sprite& sprite, int alpha) {
    if (!sprite.solid.threshold)
        return alpha;
    return alpha >= *sprite.solid.threshold ? 255 : 0;
}

/// Binary search for the highest threshold at which `holds` is true. It must be true up to some
/// threshold and false above it.
template <typename Holds>
int findHighestThreshold(const Holds& holds) {
    int low = 0;
    for (int bit = 128; bit > 0; bit /= 2)
        if (holds(low + bit))
            low += bit;
    return low;
}

/// How many pixels in a row of the stepped line are solid, from where it first meets the obstacle.
int measureObstacleThickness(const PreparedScene& scene, const SightLine& line, Point first,
                             int maxThickness) {
    const Point reach = first - line.from;
    const int start =
        line.crop().width >= line.crop().height ? std::abs(reach.x) : std::abs(reach.y);
    int thickness = 0;
    for (int i = start; i <= line.span() && thickness < maxThickness; ++i) {
        if (isObstacleAt(scene, line.at(i), line))
            ++thickness;
        else if (i > start)
            break;
    }
    return thickness;
}

/// The faults of the audit that lie where this sprite is touched.
std::vector<Cause> findCausesInArt(const Sprite& sprite, const Settings& settings,
                                   const PairResult& result, int highestAlpha) {
    constexpr std::int64_t largestFrame = 1 << 20;
    const PicturePtr& picture = sprite.testedPicture(settings.engine);
    const double scale = std::abs(sprite.pose.scale.x * sprite.pose.scale.y);
    const bool isSlight = static_cast<double>(result.area) <= 64 * std::max(scale, 1.0);
    const bool isMissed = result.verdict() == Verdict::Missed && !result.unsampled;
    if (!picture || !result.first || std::holds_alternative<Shape>(sprite.art) ||
        picture->box().area() > largestFrame ||
        (!isSlight && !isMissed && highestAlpha > maxInvisibleAlpha))
        return {};
    const QImage frame = picture->read(picture->box());
    const Point texel = pixelAt(sprite.pose.toFrame(toVec(*result.first) + Vec2{0.5, 0.5}));
    const bool isFaint =
        frame.valid(texel.x, texel.y) && qAlpha(frame.pixel(texel.x, texel.y)) <= maxInvisibleAlpha;
    std::vector<Cause> causes;
    const int threshold = sprite.solid.threshold.value_or(settings.effectiveThreshold());
    const PixelFaults found = findPixelFaults(frame, threshold, settings.stride);
    for (const ArtFault& fault : found.faults) {
        const auto add = [&](CauseKind kind, const QString& what) {
            causes.push_back({kind, "The contact is on " + what + " of " + sprite.id + ". " +
                                        fault.sentence + ' ' + fault.suggestedFix});
        };
        if (!fault.at || !fault.at->grown(1).contains(texel))
            continue;
        if (fault.kind == ArtFaultKind::Stray &&
            static_cast<double>(result.area) <=
                static_cast<double>(fault.at->grown(1).area()) * std::max(scale, 1.0))
            add(CauseKind::StrayPixel, "a stray pixel");
        else if (fault.kind == ArtFaultKind::Haze && isFaint && highestAlpha <= maxInvisibleAlpha)
            add(CauseKind::Haze, "the haze");
        else if (fault.kind == ArtFaultKind::Thin && isMissed &&
                 std::abs(sprite.pose.turn().x) == 1 && scale == 1)
            add(CauseKind::ThinPart, "a thin part");
    }
    return causes;
}

/// For a game that does not sample. Its answer depends on the threshold only where it collides with
/// solid pixels, and is then found by bisection.
int findHighestThresholdOfGame(const PreparedScene& scene, const PairFinding& pair) {
    const auto followsThreshold = [&](int sprite) {
        const ColliderGeometry::Kind kind = scene.rasters()[sprite].geometry().kind;
        return (kind == ColliderGeometry::Kind::Pixels ||
                kind == ColliderGeometry::Kind::SolidCells) &&
               !scene.scene().sprites[sprite].solid.threshold;
    };
    if (!followsThreshold(pair.a) && !followsThreshold(pair.b))
        return pair.result.game() ? 255 : 0;
    const auto colliderAt = [&](int sprite, int threshold) {
        const Raster raster = scene.rasters()[sprite].against(scene.rasters()[pair.a]);
        return Collider(followsThreshold(sprite) ? raster.withThreshold(threshold) : raster);
    };
    int meets = 0;
    for (int step = 128; step > 0; step /= 2)
        if (testedShapesMeet(colliderAt(pair.a, meets + step), colliderAt(pair.b, meets + step)))
            meets += step;
    return meets;
}

} // namespace

ThresholdLimits computeThresholdLimits(const PreparedScene& scene, const PairFinding& pair,
                                       const Progress& progress) {
    const Sprite& spriteA = scene.scene().sprites[pair.a];
    const Sprite& spriteB = scene.scene().sprites[pair.b];
    const Raster& a = scene.rasters()[pair.a];
    const Box& c = pair.result.c;
    const Raster b = scene.rasters()[pair.b].against(a);
    ThresholdLimits limits;
    if (pair.result.unsampled)
        limits.unsampled = findHighestThresholdOfGame(scene, pair);
    if (pair.result.isDetected || pair.result.isFiltered)
        limits.fixedVerdict = pair.result.verdict();
    a.forEachChunkIn(c, [&](const Box& chunk) {
        progress.check();
        if (limits.sampled == 255)
            return;
        const Box part = intersection(chunk, c);
        const QImage sliceA = a.slice(part);
        const QImage sliceB = b.slice(part);
        for (int y = 0; y < part.height; ++y) {
            const QRgb* rowA = texelRow(sliceA, y);
            const QRgb* rowB = texelRow(sliceB, y);
            for (int x = 0; x < part.width; ++x) {
                const int bothSolidUpTo = std::min(highestSolidThreshold(spriteA, qAlpha(rowA[x])),
                                                   highestSolidThreshold(spriteB, qAlpha(rowB[x])));
                limits.exact = std::max(limits.exact, bothSolidUpTo);
                if (bothSolidUpTo > limits.sampled &&
                    indexInOverlapBox(c, part.topLeft() + Point{x, y}) % scene.settings().stride ==
                        0)
                    limits.sampled = bothSolidUpTo;
            }
        }
    });
    return limits;
}

ThresholdLimits computeThresholdLimits(const PreparedScene& scene, const LineFinding& line,
                                       const Progress& progress) {
    if (line.result.goesByShare) {
        const int always = line.result.exact() ? limits::threshold : 0;
        return {always, always, always};
    }
    Scene nearbyScene{scene.settings()};
    scene.obstacles().search([&](const Box& box) { return line.line.mayTouchBox(box); },
                             [&](const BoxIndex::Item& item) {
                                 if (line.line.isBlockedBy(item.id))
                                     nearbyScene.sprites.push_back(scene.scene().sprites[item.id]);
                             });
    const auto resultAt = [&](int threshold) {
        progress.check();
        nearbyScene.settings.threshold = threshold;
        return testLine(PreparedScene(nearbyScene, scene.cache()), {line.line.from, line.line.to});
    };
    const int exact =
        findHighestThreshold([&](int threshold) { return resultAt(threshold).first.has_value(); });
    const int sampled =
        findHighestThreshold([&](int threshold) { return resultAt(threshold).hit.has_value(); });
    return {exact, sampled, line.result.unsampled ? std::optional(exact) : std::nullopt};
}

QString thresholdSentence(const ThresholdLimits& limits, int threshold, Question question) {
    const Verdict now = limits.verdictAt(threshold);
    const auto describe = [&](Verdict verdict) {
        const QString word = verdictLabel(verdictWord(question, verdict));
        return word.endsWith("hit") ? "a " + word : word;
    };
    QStringList changes;
    for (int lower = threshold - 1; lower >= 1; --lower)
        if (limits.verdictAt(lower) != limits.verdictAt(lower + 1))
            changes << QString("%1 at threshold %2 or less")
                           .arg(describe(limits.verdictAt(lower)))
                           .arg(lower);
    for (int higher = threshold + 1; higher <= 255; ++higher)
        if (limits.verdictAt(higher) != limits.verdictAt(higher - 1))
            changes << QString("%1 at threshold %2 or more")
                           .arg(describe(limits.verdictAt(higher)))
                           .arg(higher);
    // Walls have hard edges, so this would be said of nearly every line.
    if (changes.isEmpty() && question == Question::Sight)
        return {};
    if (changes.isEmpty())
        return "It is " + describe(now) + " at every threshold.";
    return "It would be " + changes.join(", and ") + '.';
}

void addToHistogram(AlphaHistogram& histogram, const Raster& raster, const Box& area,
                    const Progress& progress) {
    raster.forEachChunkIn(area, [&](const Box& chunk) {
        progress.check();
        const QImage image = raster.image(chunk);
        const Box part = intersection(chunk, area).moved(-chunk.topLeft());
        for (int y = part.y; y < part.bottom(); ++y)
            for (const QRgb texel : std::span(texelRow(image, y) + part.x, part.width))
                ++histogram[qAlpha(texel)];
    });
}

QString sharedFactorSentence(const Box& c, int stride) {
    const int factor = std::gcd(stride, c.width);
    if (c.empty() || factor == 1)
        return {};
    return QString("Stride %1 and the overlap width %2 share the factor %3, so only %4 of its %2 "
                   "columns %5 read.")
        .arg(stride)
        .arg(c.width)
        .arg(factor)
        .arg(c.width / factor)
        .arg(c.width == factor ? "is" : "are");
}

std::vector<Cause> findCauses(const PreparedScene& scene, const PairFinding& pair,
                              const ThresholdLimits& limits) {
    std::vector<Cause> causes;
    for (const int index : {pair.a, pair.b})
        std::ranges::move(findCausesInArt(scene.scene().sprites[index], scene.settings(),
                                          pair.result, limits.exact),
                          std::back_inserter(causes));
    if (const QString warning = sharedFactorSentence(pair.result.c, scene.settings().stride);
        !warning.isEmpty() && !pair.result.unsampled)
        causes.push_back({CauseKind::SharedFactor, warning});
    if (pair.result.first && limits.exact < faintAlpha &&
        std::ranges::count(causes, CauseKind::Haze, &Cause::kind) == 0)
        causes.push_back(
            {CauseKind::FaintGlow, QString("The contact is only faint glow: wherever they meet, "
                                           "one has an alpha of %1 or less.")
                                       .arg(limits.exact)});
    for (const int index : {pair.a, pair.b}) {
        const Sprite& sprite = scene.scene().sprites[index];
        const bool isImage = std::holds_alternative<FileArt>(sprite.art) ||
                             std::holds_alternative<EmbeddedArt>(sprite.art);
        if (isImage && sprite.loaded.collision && isOpaque(*sprite.loaded.collision))
            causes.push_back({CauseKind::OpaqueImage,
                              QString("The image of %1 is fully opaque, so its whole frame is "
                                      "solid. A colour key or a mask gives it an outline.")
                                  .arg(sprite.id)});
    }
    return causes;
}

std::vector<Cause> findCauses(const PreparedScene& scene, const LineFinding& line) {
    const Settings& settings = scene.settings();
    const LineResult& result = line.result;
    std::vector<Cause> causes;
    if (result.outOfView != OutOfView::No || result.goesByShare)
        return causes;
    const Corners otherRule = settings.corners == Corners::Closed ? Corners::Open : Corners::Closed;
    const auto underOtherRule = testLine(scene, line.line, settings.step, otherRule).first;
    const bool cornerDecides = underOtherRule.has_value() != result.first.has_value();
    if (cornerDecides)
        causes.push_back(
            {CauseKind::CornerSlip,
             result.first ? "The line only meets a pixel's corner, at " + pointText(*result.first) +
                                ". With open corners it slips through."
                          : "The line slips through a corner beside " + pointText(*underOtherRule) +
                                ". With closed corners it is blocked."});
    if (result.verdict() == Verdict::Missed && !cornerDecides) {
        const int thickness =
            measureObstacleThickness(scene, line.line, *result.first, settings.step);
        if (thickness == 0)
            causes.push_back({CauseKind::ThinWall,
                              "The line only clips the obstacle's edge, between the pixels "
                              "that even a step of 1 reads."});
        else if (thickness < settings.step)
            causes.push_back(
                {CauseKind::ThinWall,
                 QString("The wall is %1 px thick along this line, thinner than the step of %2.")
                     .arg(thickness)
                     .arg(settings.step)});
    }
    if (result.first && !result.unsampled &&
        testLine(scene, line.line.reversed()).hit.has_value() != result.hit.has_value())
        causes.push_back({CauseKind::DirectionsDisagree,
                          QString("The two directions disagree: stepping from %1 %2 the obstacle.")
                              .arg(scene.objectId(line.to), result.hit ? "misses" : "finds")});
    return causes;
}

} // namespace hitscope
