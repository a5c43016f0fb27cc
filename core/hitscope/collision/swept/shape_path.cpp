#include <hitscope/collision/swept/shape_path.h>

namespace hitscope {

Box shapesPlaceAt(const Body& a, const Body& b, double time) {
    return meetingPlace(a.hitboxesAgainst(a, time), b.hitboxesAgainst(a, time));
}

std::vector<Span> shapeRuns(const Body& a, const Body& b, Span within) {
    std::vector<Span> runs =
        meetingTimes(a.hitboxesAgainst(a, 0), b.hitboxesAgainst(a, 0), b.velocity() - a.velocity());
    std::erase_if(runs, [&](Span run) { return run.to <= within.from || run.from >= within.to; });
    return runs;
}

double justInsideRun(const Body& a, const Body& b, Span run) {
    return std::min((run.from + run.to) / 2,
                    run.from + 0.02 / (b.velocity() - a.velocity()).length());
}

Point firstPlaceOfShapes(const Body& a, const Body& b, double time) {
    // A box that stands in for shapes moves in whole pixels, and the stretch was found as if it
    // glided.
    const PlacedHitboxes ofB =
        shifted(b.hitboxesAgainst(a, 0), (b.velocity() - a.velocity()) * time);
    return pixelAt(centreOf(meetingPlace(a.hitboxesAgainst(a, 0), ofB).centre()) +
                   a.velocity() * time);
}

} // namespace hitscope
