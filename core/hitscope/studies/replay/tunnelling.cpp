#include <hitscope/studies/replay/tunnelling.h>

#include <hitscope/collision/swept/path.h>
#include <hitscope/collision/swept/shape_path.h>

namespace hitscope {
namespace {

/// The ends are left out, so that rounding cannot report a contact on either tick again.
constexpr Span betweenTicks{1e-9, 1 - 1e-9};

struct SkippedContact {
    Span span;
    /// Unset for a contact of pixels.
    std::optional<ShapeRelation> relation{};
};

std::optional<SkippedContact> findSkippedShapeContact(const Body& a, const Body& b,
                                                      const Progress& progress) {
    const ByRelation<std::vector<Span>> runs = findShapeContactIntervals(a, b, betweenTicks);
    const ShapeRelation relation =
        runs[ShapeRelation::Tested].empty() ? ShapeRelation::Sensing : ShapeRelation::Tested;
    const auto skipped = std::ranges::find_if(runs[relation], [](Span run) {
        return run.from > -betweenTicks.from && run.to < 1 + betweenTicks.from;
    });
    if (skipped == runs[relation].end())
        return std::nullopt;
    if (relation == ShapeRelation::Sensing) {
        const bool pixelsTouch = findFirstContactInterval(a, b, betweenTicks, progress).has_value();
        const double time = pickTimeInShapeContact(a, b, *skipped);
        if (decideShapeAnswerAt(a, b, time, pixelsTouch) != ShapeAnswer::Detected)
            return std::nullopt;
    }
    return SkippedContact{*skipped, relation};
}

std::optional<SkippedContact> findSkippedContact(const Body& a, const Body& b, PairTest test,
                                                 const Progress& progress) {
    if (comparesShapes(test, a.geometry(), b.geometry()))
        return findSkippedShapeContact(a, b, progress);
    const std::optional<Span> touch = findFirstContactInterval(a, b, betweenTicks, progress);
    return touch ? std::optional(SkippedContact{*touch}) : std::nullopt;
}

} // namespace

std::optional<Tunnelling> findTunnelling(const TickMove& a, const TickMove& b, PairTest test,
                                         const Progress& progress) {
    if (a.offset() == Vec2() && b.offset() == Vec2())
        return std::nullopt;
    const Body pathA = a.before.moving(a.before.start(), a.offset());
    const Body pathB = b.before.moving(b.before.start(), b.offset());
    const std::optional<SkippedContact> contact = findSkippedContact(pathA, pathB, test, progress);
    if (!contact)
        return std::nullopt;
    // The trace does not say when a rotation, scale or frame changed, so the two must touch
    // with both the old and the new one.
    const bool looksTheSame = a.now.hasSameAppearance(pathA) && b.now.hasSameAppearance(pathB);
    if (!looksTheSame &&
        !findSkippedContact(a.now.moving(pathA.start(), a.offset()),
                            b.now.moving(pathB.start(), b.offset()), test, progress))
        return std::nullopt;

    const double fraction = contact->relation ? pickTimeInShapeContact(pathA, pathB, contact->span)
                                              : pickTimeInContact(pathA, pathB, contact->span);
    const Overlap overlap = overlapAt(pathA, pathB, fraction, progress);
    const Point pixel = contact->relation
                            ? findShapeContactPoint(pathA, pathB, fraction, *contact->relation)
                            : overlap.first;
    return Tunnelling{fraction, overlap.area, pixel};
}

} // namespace hitscope
