#pragma once

#include <hitscope/raster/raster.h>
#include <hitscope/raster/shape_placing.h>

/// Which shapes of two sprites the game tests against each other, and which of them meet.
namespace hitscope {

struct PlacedHitbox {
    PlacedShape placed;
    /// Null for the box that stands in for the shapes of a sprite that has none.
    const Hitbox* hitbox = nullptr;

    HitboxRole role() const { return hitbox != nullptr ? hitbox->role : HitboxRole::Body; }
    /// "hero's foot", "rock's box"
    QString phrase(const QString& owner) const;
    QString title() const;
};

using PlacedHitboxes = std::vector<PlacedHitbox>;

/// With null `shapes`, the box is the body. The result points into `shapes`.
PlacedHitboxes placeHitboxes(const Hitboxes* shapes, const Affine& toWorld, const Box& box);
PlacedHitboxes placeRasterHitboxes(const Raster& raster);
PlacedHitboxes shifted(PlacedHitboxes shapes, Vec2 by);

struct ShapePair {
    const PlacedHitbox* a;
    const PlacedHitbox* b;
};

/// The pairs with a `Hit` shape come before the body pairs. The result points into both lists.
std::vector<ShapePair> listTestedShapePairs(const PlacedHitboxes& a, const PlacedHitboxes& b);
std::vector<ShapePair> findOverlappingShapePairs(const PlacedHitboxes& a, const PlacedHitboxes& b);
/// The bounding box of the places where they overlap; empty when they do not.
Box computeHitboxOverlapBox(const PlacedHitboxes& a, const PlacedHitboxes& b);
/// The time intervals in which they overlap as `b` moves by `velocity` each tick, merged and
/// sorted.
std::vector<Span> findHitboxOverlapTimes(const PlacedHitboxes& a, const PlacedHitboxes& b,
                                         Vec2 velocity);

} // namespace hitscope
