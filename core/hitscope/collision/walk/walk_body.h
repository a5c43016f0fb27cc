#pragma once

#include <hitscope/collision/collider.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

/// What of a sprite the level stops. A position is the top-left of its bounding box.
class WalkBody {
public:
    /// Throws InputError when the sprite has no body, or one past the limits.
    WalkBody(const PreparedScene& scene, int sprite);

    /// At the position (0, 0).
    const PlacedHitboxes& parts() const { return parts_; }
    Vec2 size() const { return size_; }
    /// Where it is in the scene.
    Vec2 position() const { return position_; }
    /// The sprite's x and y when the body is at a position.
    Vec2 toSpritePosition(Vec2 position) const;
    Vec2 toBodyPosition(Vec2 spritePosition) const { return spritePosition - toSprite_; }
    /// The pixels that it may overlap at any of these positions.
    Box cover(const Box& positions) const;
    /// The positions at which it may overlap these pixels.
    Box findPositionsNear(const Box& pixels) const;

    /// Scaled about its centre, to be this much smaller on each side. Positions stay those of the
    /// whole body.
    WalkBody shrunk(double by) const;
    /// The factors of that scaling.
    Vec2 findShrinkFactors(double by) const;
    Ring findConvexHull() const;

private:
    /// Owns what the parts point to.
    Collider collider_;
    PlacedHitboxes parts_;
    Vec2 size_;
    Vec2 position_;
    Vec2 toSprite_;
};

/// The sprite with these shapes, whatever the scene's test.
Collider makeShapeCollider(const PreparedScene& scene, int index,
                           std::shared_ptr<const Hitboxes> shapes);
PlacedShape moved(PlacedShape shape, Vec2 by);

} // namespace hitscope
