#pragma once

#include <hitscope/collision/walk/walk_body.h>

namespace hitscope {

/// A sprite that stops the body, with some or all of its parts.
struct WalkSolid {
    int sprite = 0;
    Collider collider;
    /// The user made it solid, whatever its roles and layers.
    bool isForced = false;
    bool moves = false;
};

/// A solid as the level's editor knows it.
struct SolidName {
    int sprite = -1;
    std::optional<PlacedTile> tile{};
};

/// A scene as one body meets it: what stops it, what it might reach, and where the map ends.
class WalkLevel {
public:
    /// Returns whether to stop.
    using Visit = std::function<bool(const WalkSolid&, const PlacedHitbox&)>;

    /// Throws InputError for a sprite that cannot be a body.
    WalkLevel(PreparedScene scene, int sprite);

    const PreparedScene& scene() const { return scene_; }
    int sprite() const { return sprite_; }
    const WalkBody& body() const { return body_; }
    const std::vector<WalkSolid>& solids() const { return solids_; }
    /// The pieces, and the colliders that are not solids.
    const std::vector<ObjectRef>& targets() const { return targets_; }
    /// The platforms and doors that move, by index. Some may not be solids.
    const std::vector<int>& movingSprites() const { return movingSprites_; }
    /// Empty when the scene has neither a board nor a solid.
    const Box& map() const { return map_; }
    const Box& solidBounds() const { return solidBounds_; }

    bool stops(const WalkSolid& solid, const PlacedHitbox& part,
               const PlacedHitbox& bodyPart) const;
    /// Visits the parts that stop the body and whose boxes meet the area.
    bool anyPartIn(const Box& area, const Visit& visit) const;
    /// What the body meets at a position, apart from one-way shapes.
    std::optional<SolidName> findSolidAt(Vec2 position) const;
    /// The same, if the body is more than a pixel inside it.
    std::optional<SolidName> findEmbeddingSolid(Vec2 position) const;
    Collider makeCollider(ObjectRef object) const;

private:
    void addSprite(int index);
    bool stopsAnyPart(const WalkSolid& solid, const PlacedHitbox& part) const;

    PreparedScene scene_;
    int sprite_;
    WalkBody body_;
    std::vector<WalkSolid> solids_;
    BoxIndex index_;
    std::vector<ObjectRef> targets_;
    std::vector<int> movingSprites_;
    Box map_;
    Box solidBounds_;
};

/// `place` is in the world, and picks the tile where the part spans several.
SolidName nameSolid(const WalkSolid& solid, const PlacedHitbox& part, Vec2 place);

/// A tiny square about the point, which a body meets when it covers that.
Collider makePointCollider(Vec2 point);

} // namespace hitscope
