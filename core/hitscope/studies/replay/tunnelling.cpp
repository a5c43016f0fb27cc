#include <hitscope/studies/replay/tunnelling.h>

#include <hitscope/collision/swept/path.h>
#include <hitscope/collision/swept/shape_path.h>
#include <hitscope/collision/swept/swing.h>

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

/// With the frame, and any flip or sudden turn, of the first tick or of the second.
Swing makeSwing(const TickMove& move, bool isAsItBecomes, Engine engine) {
    if (!isAsItBecomes)
        return {move.before, move.from, move.to, engine};
    Pose from = isSwing(move.from, move.to) ? move.from : move.to;
    from.position = move.from.position;
    from.origin = move.to.origin;
    return {move.now, from, move.to, engine};
}

/// Where the shapes that decide the game's answer overlap; empty when it sees nothing.
Box findDecidingOverlap(const Body& a, const Body& b, Travel travel, const Progress& progress) {
    const Collider colliderA = a.colliderAgainst(a, 0);
    const Collider colliderB = b.colliderAgainst(a, 0);
    const ShapeContact contact = findShapeContact(colliderA, colliderB, travel);
    if (!contact[ShapeRelation::Tested].empty() || contact[ShapeRelation::Sensing].empty())
        return contact[ShapeRelation::Tested];
    const bool pixelsTouch = verdictAt(a, b, 0, 1, progress) != Verdict::Clear;
    const ShapeAnswer answer =
        decideShapeAnswer(colliderA, colliderB, contact, pixelsTouch, pixelsTouch);
    return answer == ShapeAnswer::Detected ? contact[ShapeRelation::Sensing] : Box();
}

std::optional<Tunnelling> findSwingContact(const Swing& a, const Swing& b, bool byShapes,
                                           const Progress& progress) {
    const auto findOverlap = [&](double time) {
        const Vec2 travel = (b.offset() - a.offset()) * time;
        return findDecidingOverlap(a.bodyAt(time), b.bodyAt(time),
                                   travel == Vec2() ? Travel() : travel, progress);
    };
    const auto touches = [&](double time) {
        return byShapes
                   ? !findOverlap(time).empty()
                   : verdictAt(a.bodyAt(time), b.bodyAt(time), 0, 1, progress) != Verdict::Clear;
    };
    const std::optional<double> time = findPassingContact(a, b, byShapes, touches, progress);
    if (!time)
        return std::nullopt;
    const Overlap overlap = overlapAt(a.bodyAt(*time), b.bodyAt(*time), 0, progress);
    return Tunnelling{*time, overlap.area, byShapes ? findOverlap(*time).centre() : overlap.first};
}

std::optional<Tunnelling> findSwingTunnelling(const TickMove& a, const TickMove& b,
                                              const Settings& settings, const Progress& progress) {
    const bool byShapes = comparesShapes(settings.test, a.before.geometry(), b.before.geometry());
    const auto search = [&](bool isAsItBecomes) {
        return findSwingContact(makeSwing(a, isAsItBecomes, settings.engine),
                                makeSwing(b, isAsItBecomes, settings.engine), byShapes, progress);
    };
    const auto changesSuddenly = [](const TickMove& move) {
        if (!isSwing(move.from, move.to))
            return !move.now.hasSameAppearance(move.before);
        return &move.now.texelMask() != &move.before.texelMask() ||
               move.now.geometry() != move.before.geometry() || move.from.origin != move.to.origin;
    };
    const std::optional<Tunnelling> found = search(false);
    if (found && (changesSuddenly(a) || changesSuddenly(b)) && !search(true))
        return std::nullopt;
    return found;
}

} // namespace

std::optional<Tunnelling> findTunnelling(const TickMove& a, const TickMove& b,
                                         const Settings& settings, const Progress& progress) {
    if (isSwing(a.from, a.to) || isSwing(b.from, b.to))
        return findSwingTunnelling(a, b, settings, progress);
    const PairTest test = settings.test;
    if (a.offset() == Vec2() && b.offset() == Vec2())
        return std::nullopt;
    const Body pathA = a.before.moving(a.before.start(), a.offset());
    const Body pathB = b.before.moving(b.before.start(), b.offset());
    const std::optional<SkippedContact> contact = findSkippedContact(pathA, pathB, test, progress);
    if (!contact)
        return std::nullopt;
    // The trace does not say when a sprite flipped or its frame changed, so the two must touch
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
