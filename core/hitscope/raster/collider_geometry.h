#pragma once

#include <hitscope/scene/scene.h>

namespace hitscope {

struct Affine;

/// A sprite's collision geometry in its own coordinates, for a game that tests boxes or hitboxes.
/// docs/levels.md says which kind each object has. It is cheap to make and to copy.
struct ColliderGeometry {
    enum class Kind {
        Box,
        /// `shapes`, which may be none.
        Shapes,
        /// The geometry of `picture`, which is a drawn shape; or its pixels, where it has none.
        Drawn,
        CentreLine,
        /// The shapes in `tiles`, or the bounding box of each.
        Tiles,
        TileBoxes,
        /// The cells in `tiles` that have a solid pixel.
        SolidCells,
        /// Each solid texel, as a square.
        Pixels,
    };

    Kind kind = Kind::Box;
    std::shared_ptr<const Hitboxes> shapes{};
    std::shared_ptr<const TileShapes> tiles{};
    PicturePtr picture{};
    CollisionFilter filter{};
    /// From the sprite's project.
    LayerNames layerNames{};
    Engine engine = Engine::Canvas;

    bool isPlainBox() const { return kind == Kind::Box && filter == CollisionFilter(); }
    /// Whether it may have very many parts, so that only those near a place should be asked for.
    bool isLevel() const { return kind > Kind::Shapes; }
    /// The box round all its parts but half-planes, which have no end. Empty for `Kind::Box`.
    Box bounds(const Affine& toWorld) const;
    /// The same with the half-planes, for the broad phase.
    Box boundsWithHalfPlanes(const Affine& toWorld) const;

    friend bool operator==(const ColliderGeometry&, const ColliderGeometry&) = default;
};

/// Picks it by the kind of sprite and the scene's test. Under the sampled test it is a plain box.
ColliderGeometry chooseColliderGeometry(const Sprite& sprite, const Settings& settings);

/// Whether the game's answer for two such sprites comes from comparing shapes.
inline bool comparesShapes(PairTest test, const ColliderGeometry& a, const ColliderGeometry& b) {
    return test == PairTest::Hitboxes ||
           (test == PairTest::Boxes && !(a.isPlainBox() && b.isPlainBox()));
}

} // namespace hitscope
