#pragma once

#include <hitscope/geometry/overlap.h>
#include <hitscope/raster/raster.h>

namespace hitscope {

struct TilePlacement;

/// One shape of a collider, in the world. It points into the collider's geometry.
struct PlacedHitbox {
    PlacedShape placed;
    /// Null for the box that stands in for the shapes of a sprite that has none.
    const Hitbox* hitbox = nullptr;
    /// Null outside a tile layer.
    const TilePlacement* tile = nullptr;
    HitboxRole role = HitboxRole::Body;
    std::optional<CollisionLayers> layers{};
    /// In the world; zero unless it is one-way.
    Vec2 oneWay{};
    /// Whether its frame or tile has a `hurt` shape. If not, the body takes hits.
    bool frameHasHurtShape = false;

    QString title() const;
    /// The same for a sentence.
    QString describe() const;
};

using PlacedHitboxes = std::vector<PlacedHitbox>;

/// What the game collides with of one sprite, where that stands. Its parts are placed as they are
/// asked for, so a level of a million tiles costs no more than the tiles that are near.
class Collider {
public:
    /// Returns whether to stop.
    using Visit = std::function<bool(const PlacedHitbox&)>;
    static constexpr Box everywhere{-400'000'000, -400'000'000, 800'000'000, 800'000'000};

    explicit Collider(const Raster& raster);
    /// `box` is the sprite's, and `texels` its `Raster::unposed`, which only pixel geometry needs.
    Collider(ColliderGeometry geometry, const Affine& toWorld, const Box& box,
             const Raster* texels = nullptr);
    /// The sprite's solid pixels as they lie in the world, which is what a sampling game tests.
    static Collider fromWorldPixels(const Raster& raster, const CollisionFilter& filter);
    Collider shifted(Vec2 by) const;

    const ColliderGeometry& geometry() const { return geometry_; }
    const Affine& toWorld() const { return toWorld_; }
    /// No part lies outside it.
    Box bounds() const;
    /// Its solid pixels in the world, if they are all of its geometry and lie on whole pixels.
    std::optional<Raster> findWholePixels() const;

    /// Visits the parts that may meet the area, and perhaps others, until `visit` returns true.
    /// Returns whether it did. Solid pixels are joined into rectangles, which the area may cut.
    bool anyPartIn(const Box& area, const Visit& visit) const;
    PlacedHitboxes listPartsIn(const Box& area) const;
    /// Sample parts, at least one for each combination of role and layers. Use them only to ask
    /// what
    /// is tested: a level's are not placed.
    PlacedHitboxes listRepresentatives() const;
    /// In a tile layer, the tile that the part belongs to, or that it has within `place`.
    std::optional<PlacedTile> findTile(const PlacedHitbox& part, const Box& place) const;

private:
    PlacedHitbox place(const Hitbox& hitbox, const Affine& toWorld, bool frameHasHurtShape) const;
    bool anyShapeIn(const Hitboxes& shapes, const Box& area, const Visit& visit) const;
    bool anyTileShapeIn(const Box& texels, const Visit& visit) const;
    bool anyPixelsIn(const Box& texels, const Visit& visit) const;

    ColliderGeometry geometry_;
    /// For a box, from the unit square.
    Affine toWorld_;
    std::optional<Raster> texels_;
};

/// The shapes of a frame as an engine places them.
PlacedHitboxes placeHitboxes(const Hitboxes& shapes, const Affine& toWorld, Engine engine);

/// The layers of a level's part, whose bodies are static unless they say otherwise.
std::optional<CollisionLayers> asLayersOfLevel(std::optional<CollisionLayers> layers,
                                               HitboxRole role);

} // namespace hitscope
