#include <hitscope/collision/hitboxes.h>

#include <hitscope/scene/hitbox_edits.h>

namespace hitscope {

QString PlacedHitbox::title() const {
    return hitbox != nullptr ? hitboxTitle(*hitbox) : "box";
}

QString PlacedHitbox::phrase(const QString& owner) const {
    return owner + "'s " + title();
}

PlacedHitboxes placeHitboxes(const Hitboxes* shapes, const Affine& toWorld, const Box& box) {
    static const HitShape unitSquare(HitShapeKind::Rect, {0, 0, 1, 1});
    PlacedHitboxes all;
    if (shapes != nullptr) {
        for (const Hitbox& hitbox : *shapes)
            all.push_back({{hitbox.shape, toWorld}, &hitbox});
    } else if (!box.empty()) {
        const Affine squareToBox{toVec({box.width, 0}), toVec({0, box.height}),
                                 toVec(box.topLeft())};
        all.push_back({{unitSquare, squareToBox}});
    }
    return all;
}

PlacedHitboxes placeRasterHitboxes(const Raster& raster) {
    return placeHitboxes(raster.shapes(), toAffine(raster.shapePose()), raster.box());
}

PlacedHitboxes shifted(PlacedHitboxes shapes, Vec2 by) {
    for (PlacedHitbox& shape : shapes)
        shape.placed.toWorld.shift = shape.placed.toWorld.shift + by;
    return shapes;
}

std::vector<ShapePair> listTestedShapePairs(const PlacedHitboxes& a, const PlacedHitboxes& b) {
    // A `Hit` shape is tested against the `Hurt` shapes, or against the body if there are none.
    const auto findTargetRole = [](const PlacedHitboxes& shapes) {
        return std::ranges::count(shapes, HitboxRole::Hurt, &PlacedHitbox::role) > 0
                   ? HitboxRole::Hurt
                   : HitboxRole::Body;
    };
    std::vector<ShapePair> pairs;
    for (const auto& [roleA, roleB] : {std::pair(HitboxRole::Hit, findTargetRole(b)),
                                       std::pair(findTargetRole(a), HitboxRole::Hit),
                                       std::pair(HitboxRole::Body, HitboxRole::Body)})
        for (const PlacedHitbox& one : a)
            for (const PlacedHitbox& other : b)
                if (one.role() == roleA && other.role() == roleB)
                    pairs.push_back({&one, &other});
    return pairs;
}

std::vector<ShapePair> findOverlappingShapePairs(const PlacedHitboxes& a, const PlacedHitboxes& b) {
    std::vector<ShapePair> pairs = listTestedShapePairs(a, b);
    std::erase_if(pairs, [](ShapePair pair) { return !meet(pair.a->placed, pair.b->placed); });
    return pairs;
}

Box computeHitboxOverlapBox(const PlacedHitboxes& a, const PlacedHitboxes& b) {
    Box place;
    for (const ShapePair pair : findOverlappingShapePairs(a, b))
        place = enclosing(place, intersection(pair.a->placed.box(), pair.b->placed.box()));
    return place;
}

std::vector<Span> findHitboxOverlapTimes(const PlacedHitboxes& a, const PlacedHitboxes& b,
                                         Vec2 velocity) {
    std::vector<Span> times;
    for (const ShapePair pair : listTestedShapePairs(a, b))
        addMeetingTimes(pair.a->placed, pair.b->placed, velocity, times);
    std::ranges::sort(times, {}, &Span::from);
    std::vector<Span> runs;
    for (const Span& time : times) {
        if (runs.empty() || time.from > runs.back().to)
            runs.push_back(time);
        runs.back().to = std::max(runs.back().to, time.to);
    }
    return runs;
}

} // namespace hitscope
