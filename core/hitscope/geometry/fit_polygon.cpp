#include <hitscope/geometry/fit_one.h>

#include <hitscope/geometry/fit_targets.h>
#include <hitscope/geometry/ring_fitter.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/geometry/tracing.h>

namespace hitscope {
namespace {

/// Versions of the art that a single ring can outline, with pieces bridged and holes slit open. The
/// error is measured against these, or the fit would narrow the bridges and slits to slivers.
std::vector<Bitmap> makeFitTargets(const Bitmap& solid, FitMode mode) {
    const int bridgeWidth = std::max(std::max(solid.width(), solid.height()) / 32, 2);
    if (mode == FitMode::Cover)
        return {withPiecesJoined(solid, bridgeWidth)};
    if (mode == FitMode::Inside)
        return {withHolesOpened(PixelPieces(solid, false).largest(), 1, 2)};
    const auto count = static_cast<int>(solid.count());
    const PixelPieces pieces(solid, true);
    std::vector<Bitmap> targets{solid};
    if (pieces.sizes().size() > 1 && pieces.sizes()[1] >= count / 50)
        targets.push_back(withPiecesJoined(
            pieces.bits([&](int piece) { return pieces.sizes()[piece] >= count / 50; }),
            bridgeWidth));
    if (Bitmap opened = withHolesOpened(targets.back(), count / 5 + 4, bridgeWidth);
        opened != targets.back())
        targets.push_back(std::move(opened));
    return targets;
}

/// A rectangle or triangle that always satisfies the mode.
Ring makeFallbackRing(const Bitmap& solid, const FitOptions& options) {
    const Box box = fitRect(solid, options.mode);
    const Vec2 low = toVec(box.topLeft());
    if (options.vertices > 3)
        return HitShape(HitShapeKind::Rect, {low.x, low.y, 1.0 * box.width, 1.0 * box.height})
            .ring(0);
    const double leg =
        options.mode == FitMode::Cover ? box.width + box.height : std::min(box.width, box.height);
    return {low, low + Vec2{leg, 0}, low + Vec2{0, leg}};
}

} // namespace

HitShape fitPolygon(const Bitmap& solid, const FitOptions& options, FitEffort effort) {
    const FitMode mode = options.mode;
    const bool convex = options.kind == FitKind::Convex;
    const auto count = static_cast<std::size_t>(options.vertices);
    const SolidArea whole(solid);
    Ring best;
    double minError = HUGE_VAL;
    const auto keepIfBetter = [&](const RingFitter& fitter) {
        const Coverage found = whole.coverage({fitter.ring()});
        if (satisfiesFitMode(mode, found) && found.wrong() < minError && fitter.isValidRing()) {
            minError = found.wrong();
            best = fitter.ring();
        }
    };
    const auto tryFrom = [&](const Ring& start, const SolidArea& area) {
        RingFitter fitter(area, start, convex);
        if (effort == FitEffort::Rough)
            fitter.makeRough();
        // An outline that is within the vertex budget may already be exact.
        if (start.size() <= count)
            keepIfBetter(fitter);
        if (minError > 0 && fitter.reduceTo(count)) {
            fitter.improveForMode(mode, count);
            keepIfBetter(fitter);
        }
    };
    for (const Bitmap& target : convex ? std::vector<Bitmap>() : makeFitTargets(solid, mode))
        if (const Ring outline = traceLargestOutline(target, mode != FitMode::Inside);
            !outline.empty())
            tryFrom(outline, SolidArea(target));
    if (best.empty() || (mode == FitMode::Cover && minError > whole.total() / 4))
        tryFrom(computeSolidHull(solid), whole);
    if (effort == FitEffort::Rough && !best.empty())
        return HitShape(best);
    // A fit from the outline can end in a poor local minimum, most often in `Inside` mode.
    const Ring fallback = minError > whole.total() / 20 ? makeFallbackRing(solid, options) : Ring();
    const double allowedErrorRatio = mode == FitMode::Inside ? 1.6 : 1.1;
    if (!fallback.empty() && whole.coverage({fallback}).wrong() < minError * allowedErrorRatio) {
        RingFitter fitter(whole, fallback, convex);
        keepIfBetter(fitter);
        fitter.enforceMode(mode);
        fitter.improve(count);
        keepIfBetter(fitter);
    }
    return HitShape(best);
}

} // namespace hitscope
