#include <hitscope/geometry/fit_one.h>

#include <hitscope/geometry/fit_targets.h>
#include <hitscope/geometry/ring_fitter.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/geometry/tracing.h>

namespace hitscope {
namespace {

/// What one ring could stand for. Necks and slits count as art, or the fit would narrow them to
/// slivers.
std::vector<Bitmap> targetsFor(const Bitmap& solid, FitMode mode) {
    const int neck = std::max(std::max(solid.width(), solid.height()) / 32, 2);
    if (mode == FitMode::Cover)
        return {withPiecesJoined(solid, neck)};
    if (mode == FitMode::Inside)
        return {withHolesOpened(PixelPieces(solid, false).largest(), 1, 2)};
    const auto count = static_cast<int>(solid.count());
    const PixelPieces pieces(solid, true);
    std::vector<Bitmap> targets{solid};
    if (pieces.sizes().size() > 1 && pieces.sizes()[1] >= count / 50)
        targets.push_back(withPiecesJoined(
            pieces.bits([&](int piece) { return pieces.sizes()[piece] >= count / 50; }), neck));
    if (Bitmap opened = withHolesOpened(targets.back(), count / 5 + 4, neck);
        opened != targets.back())
        targets.push_back(std::move(opened));
    return targets;
}

/// A ring that surely keeps to the mode.
Ring plainRing(const Bitmap& solid, const FitOptions& options) {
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

HitShape fitPolygon(const Bitmap& solid, const FitOptions& options) {
    const FitMode mode = options.mode;
    const bool convex = options.kind == FitKind::Convex;
    const auto count = static_cast<std::size_t>(options.vertices);
    const SolidArea whole(solid);
    Ring best;
    double least = HUGE_VAL;
    const auto offer = [&](const RingFitter& fitter) {
        const Coverage found = whole.coverage({fitter.ring()});
        if (keepsTo(mode, found) && found.wrong() < least && fitter.isSound()) {
            least = found.wrong();
            best = fitter.ring();
        }
    };
    const auto tryFrom = [&](const Ring& start, const SolidArea& area) {
        RingFitter fitter(area, start, convex);
        // Art that the budget can follow exactly needs nothing more.
        if (start.size() <= count)
            offer(fitter);
        if (least > 0 && fitter.reduceTo(count)) {
            fitter.improveAs(mode, count);
            offer(fitter);
        }
    };
    for (const Bitmap& target : convex ? std::vector<Bitmap>() : targetsFor(solid, mode))
        if (const Ring outline = traceLargestOutline(target, mode != FitMode::Inside);
            !outline.empty())
            tryFrom(outline, SolidArea(target));
    if (best.empty() || (mode == FitMode::Cover && least > whole.total() / 4))
        tryFrom(convexHull(boundaryPoints(solid)), whole);
    // The outline may have led astray, most of all where it has to stay inside.
    if (const Ring plain = least > whole.total() / 20 ? plainRing(solid, options) : Ring();
        !plain.empty() &&
        whole.coverage({plain}).wrong() < least * (mode == FitMode::Inside ? 1.6 : 1.1)) {
        RingFitter fitter(whole, plain, convex);
        offer(fitter);
        fitter.keepTo(mode);
        fitter.improve(count);
        offer(fitter);
    }
    return HitShape(best);
}

} // namespace hitscope
