#include <hitscope/collision/swept/shape_path.h>

namespace hitscope {

Box computeHitboxOverlapAt(const Body& a, const Body& b, double time) {
    return computeHitboxOverlapBox(a.hitboxesAgainst(a, time), b.hitboxesAgainst(a, time));
}

std::vector<Span> findHitboxContactIntervals(const Body& a, const Body& b, Span within) {
    std::vector<Span> runs = findHitboxOverlapTimes(
        a.hitboxesAgainst(a, 0), b.hitboxesAgainst(a, 0), b.velocity() - a.velocity());
    std::erase_if(runs, [&](Span run) { return run.to <= within.from || run.from >= within.to; });
    return runs;
}

double pickTimeInHitboxContact(const Body& a, const Body& b, Span run) {
    return std::min((run.from + run.to) / 2,
                    run.from + 0.02 / (b.velocity() - a.velocity()).length());
}

Point findHitboxContactPoint(const Body& a, const Body& b, double time) {
    // A sprite's box moves in whole pixels, but the interval was found for continuous motion, so
    // the shapes are moved continuously here too.
    const PlacedHitboxes movedB =
        shifted(b.hitboxesAgainst(a, 0), (b.velocity() - a.velocity()) * time);
    return pixelAt(pixelCentre(computeHitboxOverlapBox(a.hitboxesAgainst(a, 0), movedB).centre()) +
                   a.velocity() * time);
}

} // namespace hitscope
