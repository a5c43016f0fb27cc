#pragma once

#include <hitscope/raster/raster.h>

#include <map>
#include <mutex>

namespace hitscope {

struct BilinearSample;

/// The solid texels of one picture at one threshold, for tests at poses that never repeat and so
/// are not worth rendering. Nothing is read until it is asked for, and any thread may ask.
class TexelMask {
public:
    /// The pixels of a pose that covers whole pixels with each texel. Its box starts at (0, 0).
    struct RigidPose {
        Raster raster{};
        /// Null when the raster has several chunks.
        std::shared_ptr<const Mask> mask{};
    };

    TexelMask(PicturePtr picture, int threshold, std::shared_ptr<RasterCache> cache);

    const Box& frame() const { return picture_->box(); }
    /// `turn` is a multiple of 90°, and `scale` holds whole numbers.
    const RigidPose& rigidPose(Vec2 turn, Vec2 scale) const;
    /// Must be called before `solid` and `mayContainSolid`.
    void prepare() const;
    bool solid(Point texel) const { return mayContainSolid({texel.x, texel.y, 1, 1}); }
    /// `reducedImage` is what `reducedTo` gave, or null for the frame itself.
    bool solid(const BilinearSample& blend, const QImage* reducedImage) const;
    const QImage& reducedTo(Point size) const;
    /// Whether a texel of `part`, which lies within the frame, is solid. For a large part it may be
    /// wrongly true.
    bool mayContainSolid(const Box& part) const {
        if (summedAreas_.empty())
            return chunksMayContainSolid(part);
        const int pitch = frame().width + 1;
        const int* above = &summedAreas_[part.y * pitch + part.x];
        const int* below = above + part.height * pitch;
        return below[part.width] - below[0] != above[part.width] - above[0];
    }

private:
    RigidPose makeRigidPose(Vec2 turn, Vec2 scale) const;
    bool chunksMayContainSolid(const Box& part) const;

    PicturePtr picture_;
    int threshold_;
    std::shared_ptr<RasterCache> cache_;
    mutable std::once_flag uprightMade_;
    mutable RigidPose upright_;
    mutable std::once_flag prepared_;
    /// A summed-area table: how many solid texels lie above and left of each corner. Empty for a
    /// picture of several chunks.
    mutable std::vector<int> summedAreas_;
    mutable std::mutex mutex_;
    mutable std::map<std::array<double, 4>, RigidPose> poses_;
    mutable std::map<std::pair<int, int>, QImage> reductions_;
};

/// Gives sprites with the same picture and threshold the same texel mask.
class TexelMaskCache {
public:
    explicit TexelMaskCache(std::shared_ptr<RasterCache> cache) : cache_(std::move(cache)) {}

    /// Null when the sprite has no pixels.
    std::shared_ptr<const TexelMask> of(const Sprite& sprite, const Settings& settings);

private:
    std::shared_ptr<RasterCache> cache_;
    std::map<std::pair<const Picture*, int>, std::shared_ptr<const TexelMask>> masks_;
};

} // namespace hitscope
