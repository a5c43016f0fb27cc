#include <hitscope/collision/shape_contact.h>

#include <hitscope/geometry/rings.h>

namespace hitscope {
namespace {

/// A level is searched near each part of the other collider, and of two levels the larger.
bool isSearched(const Collider& one, const Collider& other) {
    return one.geometry().isLevel() &&
           (!other.geometry().isLevel() || one.bounds().area() > other.bounds().area());
}

/// Calls `visit(partOfA, partOfB)` for the parts that may overlap, until it returns true.
template <typename Visit>
bool anyNearbyParts(const Collider& a, const Collider& b, const Visit& visit) {
    const bool searchesA = isSearched(a, b);
    const Collider& outer = searchesA ? b : a;
    const Collider& inner = searchesA ? a : b;
    const auto visitOuter = [&](const PlacedHitbox& one) {
        const auto visitInner = [&](const PlacedHitbox& other) {
            return searchesA ? visit(other, one) : visit(one, other);
        };
        // A reference keeps std::function from allocating.
        return inner.anyPartIn(one.placed.box(), std::cref(visitInner));
    };
    return outer.anyPartIn(outer.geometry().isLevel() ? inner.bounds() : Collider::everywhere,
                           std::cref(visitOuter));
}

/// `FilteredByRoles` also for shapes that do not overlap.
ShapeRelation relateOverlap(const PlacedHitbox& a, const PlacedHitbox& b, Engine engine,
                            Travel travel) {
    const ShapeRelation relation = relateShapes(a, b, engine);
    if (relation == ShapeRelation::FilteredByRoles || !meet(a.placed, b.placed))
        return ShapeRelation::FilteredByRoles;
    if (relation != ShapeRelation::Tested || !travel || !hasOneWayEffect(a, b))
        return relation;
    return *travel != Vec2() && isStoppedMove(a, b, *travel, -1) ? relation
                                                                 : ShapeRelation::PassesOneWay;
}

int rankOverlap(const ShapeOverlap& overlap) {
    if (relateByRoles(overlap.a, overlap.b) == ShapeRelation::FilteredByRoles)
        return 3;
    if (overlap.a.role == HitboxRole::Hit)
        return 0;
    return overlap.b.role == HitboxRole::Hit ? 1 : 2;
}

std::vector<Span> mergeSpans(std::vector<Span> spans, Span within) {
    std::ranges::sort(spans, {}, &Span::from);
    std::vector<Span> runs;
    for (const Span& span : spans) {
        if (runs.empty() || span.from > runs.back().to)
            runs.push_back(span);
        runs.back().to = std::max(runs.back().to, span.to);
    }
    std::erase_if(runs, [&](Span run) { return run.to <= within.from || run.from >= within.to; });
    return runs;
}

Box sweepBox(const Box& box, Vec2 velocity, Span span) {
    const auto [least, most] = computeMinMaxCorners({velocity * span.from, velocity * span.to});
    return pixelsBetween(toVec(box.topLeft()) + least, toVec({box.right(), box.bottom()}) + most);
}

/// Visits the parts of `level` along the path of a box, a stretch at a time, since the box round a
/// long diagonal path would hold most of the level. A part may be visited more than once.
void forEachPartAlong(const Collider& level, const Box& box, Vec2 velocity, Span span,
                      const Collider::Visit& visit) {
    const double stretch = std::max({box.width, box.height, 64});
    const auto count =
        static_cast<int>(std::ceil(velocity.length() * (span.to - span.from) / stretch)) + 1;
    const double duration = (span.to - span.from) / count;
    for (int index = 0; index < count; ++index) {
        const double from = span.from + index * duration;
        level.anyPartIn(sweepBox(box, velocity, {from, from + duration}), visit);
    }
}

} // namespace

Travel findTravel(const Raster& a, const Raster& b) {
    if (!a.travel() && !b.travel())
        return std::nullopt;
    return b.travel().value_or(Vec2()) - a.travel().value_or(Vec2());
}

ShapeContact findShapeContact(const Collider& a, const Collider& b, Travel travel,
                              const Progress& progress) {
    ShapeContact contact;
    anyNearbyParts(a, b, [&](const PlacedHitbox& one, const PlacedHitbox& other) {
        progress.check();
        const ShapeRelation relation = relateOverlap(one, other, a.geometry().engine, travel);
        if (relation != ShapeRelation::FilteredByRoles)
            contact[relation] =
                enclosing(contact[relation], intersection(one.placed.box(), other.placed.box()));
        return false;
    });
    return contact;
}

bool testedShapesMeet(const Collider& a, const Collider& b, Travel travel) {
    return anyNearbyParts(a, b, [&](const PlacedHitbox& one, const PlacedHitbox& other) {
        return relateOverlap(one, other, a.geometry().engine, travel) == ShapeRelation::Tested;
    });
}

ShapeAnswer decideShapeAnswer(const Collider& a, const Collider& b, const ShapeContact& contact,
                              bool boxesMeet, bool pixelsTouch) {
    if (!contact[ShapeRelation::Tested].empty())
        return ShapeAnswer::Meet;
    if (!contact[ShapeRelation::PassesOneWay].empty())
        return ShapeAnswer::Filtered;
    const bool isSensed = !contact[ShapeRelation::Sensing].empty();
    const bool isFiltered = !contact[ShapeRelation::FilteredByLayers].empty();
    if (!isSensed && !isFiltered && !pixelsTouch)
        return ShapeAnswer::Apart;

    // A sensor must not hide an attack that falls short, or bodies that should have met.
    const PossibleRelations possible = findPossibleRelations(a, b);
    // Of a level, it is the tiles at this place that count, whatever others are tested.
    const bool hasLevel = a.geometry().isLevel() || b.geometry().isLevel();
    const bool othersDecide = hasLevel ? possible.hasTested && pixelsTouch
                                       : possible.hasAttack || (possible.hasTested && boxesMeet);
    if (isSensed && !othersDecide)
        return ShapeAnswer::Detected;
    const bool isInFilteredTiles = isFiltered && hasLevel;
    return possible.areAllFiltered() || isInFilteredTiles ? ShapeAnswer::Filtered
                                                          : ShapeAnswer::Apart;
}

ByRelation<ShapeOverlaps> listShapeOverlaps(const Collider& a, const Collider& b, Travel travel) {
    ByRelation<ShapeOverlaps> found;
    anyNearbyParts(a, b, [&](const PlacedHitbox& one, const PlacedHitbox& other) {
        const ShapeRelation relation = relateOverlap(one, other, a.geometry().engine, travel);
        if (relation == ShapeRelation::FilteredByRoles)
            return false;
        ++found[relation].count;
        if (found[relation].listed.size() < ShapeOverlaps::maxListed)
            found[relation].listed.push_back({one, other});
        return false;
    });
    for (ShapeOverlaps& overlaps : found.values)
        std::ranges::stable_sort(overlaps.listed, {}, rankOverlap);
    return found;
}

ByRelation<std::vector<Span>> findShapeContactTimes(const Collider& a, const Collider& b,
                                                    Vec2 velocity, Span within) {
    ByRelation<std::vector<Span>> times;
    std::vector<Span> spans;
    const auto addPair = [&](const PlacedHitbox& one, const PlacedHitbox& other) {
        ShapeRelation relation = relateShapes(one, other, a.geometry().engine);
        if (relation == ShapeRelation::FilteredByRoles)
            return false;
        spans.clear();
        addMeetingTimes(one.placed, other.placed, velocity, spans);
        if (relation == ShapeRelation::Tested && velocity != Vec2() &&
            hasOneWayEffect(one, other) && !isStoppedMove(one, other, velocity, 0))
            relation = ShapeRelation::PassesOneWay;
        std::ranges::copy(spans, std::back_inserter(times[relation]));
        return false;
    };

    const bool searchesA = isSearched(a, b);
    const Collider& outer = searchesA ? b : a;
    const Collider& inner = searchesA ? a : b;
    const Vec2 outerVelocity = searchesA ? velocity : velocity * -1;
    const Box outerArea = outer.geometry().isLevel()
                              ? sweepBox(inner.bounds(), outerVelocity * -1, within)
                              : Collider::everywhere;
    outer.anyPartIn(outerArea, [&](const PlacedHitbox& one) {
        const auto visitInner = [&](const PlacedHitbox& other) {
            return searchesA ? addPair(other, one) : addPair(one, other);
        };
        if (inner.geometry().isLevel())
            forEachPartAlong(inner, one.placed.box(), outerVelocity, within, visitInner);
        else
            inner.anyPartIn(Collider::everywhere, visitInner);
        return false;
    });
    for (std::vector<Span>& own : times.values)
        own = mergeSpans(std::move(own), within);
    return times;
}

} // namespace hitscope
