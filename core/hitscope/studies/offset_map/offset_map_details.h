#pragma once

#include <hitscope/formats/sprite_frames.h>
#include <hitscope/studies/offset_map/hitbox_map.h>
#include <hitscope/studies/offset_map/sampled_map.h>

namespace hitscope {

/// An offset map, what it was made from, and how it is to be shown. It is cheap to copy, so a panel
/// can show one map in other ways.
struct OffsetMapDetails {
    PreparedScene scene{};
    std::shared_ptr<const SpriteFrames> a{};
    std::shared_ptr<const SpriteFrames> b{};
    HitboxFocus focus{};
    std::shared_ptr<const OffsetMap> map{};
    /// Null for a game that tests hitboxes.
    std::shared_ptr<const StrideScan> scan{};
    /// The one that is shown. Change it with `showStride`.
    int stride = 1;
    /// The largest overlap that may be missed, or the widest gap of a phantom hit, in pixels.
    int tolerance = 0;
    /// The move at which B now stands, from which the sentences count.
    Point standing{};

    /// The scene's, except that a level's boxes are compared as hitboxes are.
    PairTest test() const {
        const PairTest own = scene.settings().test;
        return comparesShapes(own, a->rasters.front().geometry(), b->rasters.front().geometry())
                   ? PairTest::Hitboxes
                   : own;
    }
    const QString& idOfA() const { return scene.objectId({true, a->sprite}); }
    const QString& idOfB() const { return scene.objectId({true, b->sprite}); }
    /// These two need a scan.
    const StrideMisses& shownStride() const { return *scan->find(stride); }
    const StrideMisses& bestStride() const { return scan->cheapestWithin(tolerance); }

    /// Does nothing for a stride that was not scanned.
    void showStride(int wanted);
    /// Why the scene's engine might answer otherwise; empty when it would not.
    QString approximation() const;
};

} // namespace hitscope
