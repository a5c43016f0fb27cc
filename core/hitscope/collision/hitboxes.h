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
PlacedHitboxes placedHitboxes(const Hitboxes* shapes, const Affine& toWorld, const Box& box);
PlacedHitboxes hitboxesOf(const Raster& raster);
PlacedHitboxes shifted(PlacedHitboxes shapes, Vec2 by);

struct ShapePair {
    const PlacedHitbox* a;
    const PlacedHitbox* b;
};

/// Blows come before bodies. The result points into both lists.
std::vector<ShapePair> testedPairs(const PlacedHitboxes& a, const PlacedHitboxes& b);
std::vector<ShapePair> meetingPairs(const PlacedHitboxes& a, const PlacedHitboxes& b);
/// Round the places where they meet; empty when they do not.
Box meetingPlace(const PlacedHitboxes& a, const PlacedHitboxes& b);
/// The stretches in which they meet as `b` moves by `velocity` each tick, whole and in order.
std::vector<Span> meetingTimes(const PlacedHitboxes& a, const PlacedHitboxes& b, Vec2 velocity);

} // namespace hitscope
