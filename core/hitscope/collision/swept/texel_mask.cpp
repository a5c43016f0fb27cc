#include <hitscope/collision/swept/texel_mask.h>

#include <hitscope/raster/blend.h>
#include <hitscope/raster/reduction.h>

namespace hitscope {

TexelMask::TexelMask(PicturePtr picture, int threshold, std::shared_ptr<RasterCache> cache)
    : picture_(std::move(picture)), threshold_(threshold), cache_(std::move(cache)) {}

TexelMask::RigidPose TexelMask::makeRigidPose(Vec2 turn, Vec2 scale) const {
    double rotation = 0;
    if (turn.y != 0)
        rotation = 90 * turn.y;
    else
        rotation = turn.x > 0 ? 0 : 180;
    const Sprite posed{.loaded = {picture_, picture_},
                       .pose = {.rotation = rotation, .scale = scale},
                       .solid = {.threshold = threshold_}};
    const Raster placed(posed, {}, cache_);
    const Raster raster = placed.moved(-placed.box().topLeft());
    return {raster, raster.isOneChunk() ? raster.mask(raster.box()) : nullptr};
}

const TexelMask::RigidPose& TexelMask::rigidPose(Vec2 turn, Vec2 scale) const {
    if (turn == Vec2{1, 0} && scale == Vec2{1, 1}) {
        std::call_once(uprightMade_, [&] { upright_ = makeRigidPose(turn, scale); });
        return upright_;
    }
    const std::array key{turn.x, turn.y, scale.x, scale.y};
    const std::scoped_lock lock(mutex_);
    if (const auto known = poses_.find(key); known != poses_.end())
        return known->second;
    return poses_.emplace(key, makeRigidPose(turn, scale)).first->second;
}

void TexelMask::prepare() const {
    std::call_once(prepared_, [&] {
        const auto& mask = rigidPose({1, 0}, {1, 1}).mask;
        if (!mask)
            return;
        const Bitmap bits = mask->toBitmap();
        const int pitch = bits.width() + 1;
        summedAreas_.resize(pitch * (bits.height() + 1));
        for (int y = 0; y < bits.height(); ++y)
            for (int x = 0, inRow = 0; x < bits.width(); ++x) {
                inRow += bits.get({x, y}) ? 1 : 0;
                summedAreas_[(y + 1) * pitch + x + 1] = summedAreas_[y * pitch + x + 1] + inRow;
            }
    });
}

bool TexelMask::solid(const BilinearSample& blend, const QImage* reducedImage) const {
    const QImage* whole = reducedImage != nullptr ? reducedImage : picture_->whole();
    const auto readTexel = [&](Point texel) { return upright_.raster.colourAt(texel); };
    return qAlpha(whole != nullptr ? blend.colourIn(*whole) : blend.colour(readTexel)) >=
           threshold_;
}

const QImage& TexelMask::reducedTo(Point size) const {
    const std::scoped_lock lock(mutex_);
    QImage& image = reductions_[{size.x, size.y}];
    if (image.isNull())
        image = downsamplePicture(*picture_, size);
    return image;
}

bool TexelMask::chunksMayContainSolid(const Box& part) const {
    if (part.width > 64 || part.height > 64)
        return picture_->mayShow(part);
    const std::uint64_t columns = ~std::uint64_t{0} >> (64 - part.width);
    bool found = false;
    upright_.raster.forEachChunkIn(part, [&](const Box& chunk) {
        const auto mask = upright_.raster.mask(chunk);
        for (int y = part.y; y < part.bottom() && !found; ++y)
            found = (mask->word(Point{part.x, y} - chunk.topLeft()) & columns) != 0;
    });
    return found;
}

std::shared_ptr<const TexelMask> TexelMaskCache::of(const Sprite& sprite,
                                                    const Settings& settings) {
    const PicturePtr& picture = sprite.testedPicture(settings.engine);
    if (!picture || picture->box().empty())
        return nullptr;
    const int threshold = sprite.solid.threshold.value_or(settings.effectiveThreshold());
    auto& texelMask = masks_[{picture.get(), threshold}];
    if (!texelMask)
        texelMask = std::make_shared<TexelMask>(picture, threshold, cache_);
    return texelMask;
}

} // namespace hitscope
