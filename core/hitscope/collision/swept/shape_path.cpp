#include <hitscope/collision/swept/shape_path.h>

#include <hitscope/collision/swept/path.h>

namespace hitscope {

ByRelation<std::vector<Span>> findShapeContactIntervals(const Body& a, const Body& b, Span within) {
    const Vec2 velocity = b.velocity() - a.velocity();
    const std::optional<Span> close = findProximityInterval(a, b, within);
    if (!close)
        return {};
    // Two that keep their distance are close for ever, and alike at all times.
    const Span span = velocity == Vec2() ? Span{0, 1} : *close;
    return findShapeContactTimes(a.colliderAgainst(a, 0), b.colliderAgainst(a, 0), velocity, span);
}

double pickTimeInShapeContact(const Body& a, const Body& b, Span run) {
    if (run.from < 0)
        return 0;
    return std::min((run.from + run.to) / 2,
                    run.from + 0.02 / (b.velocity() - a.velocity()).length());
}

Collider glideCollider(const Body& a, const Body& b, double time) {
    return b.colliderAgainst(a, 0).shifted((b.velocity() - a.velocity()) * time);
}

ShapeAnswer decideShapeAnswerAt(const Body& a, const Body& b, double time, bool pixelsTouch) {
    const Collider still = a.colliderAgainst(a, 0);
    const Collider moved = glideCollider(a, b, time);
    const ShapeContact contact = findShapeContact(still, moved, travelUntil(a, b, time));
    return decideShapeAnswer(still, moved, contact, pixelsTouch, pixelsTouch);
}

ShapeAnswer compareShapes(const Body& a, const Body& b, Travel travel, bool pixelsTouch) {
    const Collider colliderA = a.colliderAgainst(a, 0);
    const Collider colliderB = b.colliderAgainst(a, 0);
    return decideShapeAnswer(colliderA, colliderB, findShapeContact(colliderA, colliderB, travel),
                             !sharedBoxAt(a, b, 0).empty(), pixelsTouch);
}

Point findShapeContactPoint(const Body& a, const Body& b, double time, ShapeRelation relation) {
    const ShapeContact contact = findShapeContact(
        a.colliderAgainst(a, 0), glideCollider(a, b, time), travelUntil(a, b, time));
    return pixelAt(pixelCentre(contact[relation].centre()) + a.velocity() * time);
}

Travel travelUntil(const Body& a, const Body& b, double time) {
    const Vec2 velocity = b.velocity() - a.velocity();
    return velocity == Vec2() ? std::nullopt : Travel(velocity * time);
}

} // namespace hitscope
