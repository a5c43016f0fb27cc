#include <hitscope/collision/swept/stencil.h>

#include <hitscope/raster/blend.h>
#include <hitscope/raster/reduction.h>

namespace hitscope {

Stencil::Stencil(PicturePtr picture, int threshold, std::shared_ptr<RasterCache> cache)
    : picture_(std::move(picture)), threshold_(threshold), cache_(std::move(cache)) {}

Stencil::Form Stencil::makeForm(Vec2 turn, Vec2 scale) const {
    const double rotation = turn.y != 0 ? 90 * turn.y : turn.x > 0 ? 0 : 180;
    const Sprite posed{.loaded = {picture_, picture_},
                       .pose = {.rotation = rotation, .scale = scale},
                       .solid = {.threshold = threshold_}};
    const Raster placed(posed, {}, cache_);
    const Raster raster = placed.moved(-placed.box().topLeft());
    return {raster, raster.isOneChunk() ? raster.mask(raster.box()) : nullptr};
}

const Stencil::Form& Stencil::form(Vec2 turn, Vec2 scale) const {
    if (turn == Vec2{1, 0} && scale == Vec2{1, 1}) {
        std::call_once(uprightMade_, [&] { upright_ = makeForm(turn, scale); });
        return upright_;
    }
    const std::array key{turn.x, turn.y, scale.x, scale.y};
    const std::scoped_lock lock(mutex_);
    const auto known = forms_.find(key);
    return known != forms_.end() ? known->second : forms_[key] = makeForm(turn, scale);
}

void Stencil::prepare() const {
    std::call_once(prepared_, [&] {
        const auto& mask = form({1, 0}, {1, 1}).mask;
        if (!mask)
            return;
        const Bitmap bits = mask->toBitmap();
        const int pitch = bits.width() + 1;
        sums_.resize(pitch * (bits.height() + 1));
        for (int y = 0; y < bits.height(); ++y)
            for (int x = 0, inRow = 0; x < bits.width(); ++x) {
                inRow += bits.get({x, y}) ? 1 : 0;
                sums_[(y + 1) * pitch + x + 1] = sums_[y * pitch + x + 1] + inRow;
            }
    });
}

bool Stencil::solid(const Blend& blend, const QImage* smaller) const {
    const QImage* whole = smaller != nullptr ? smaller : picture_->whole();
    const auto colourOf = [&](Point texel) { return upright_.raster.colourAt(texel); };
    return qAlpha(whole != nullptr ? blend.colourIn(*whole) : blend.colour(colourOf)) >= threshold_;
}

const QImage& Stencil::reducedTo(Point size) const {
    const std::scoped_lock lock(mutex_);
    QImage& image = reductions_[{size.x, size.y}];
    if (image.isNull())
        image = reduced(*picture_, size);
    return image;
}

bool Stencil::chunksMayHold(const Box& part) const {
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

std::shared_ptr<const Stencil> Stencils::of(const Sprite& sprite, const Settings& settings) {
    const PicturePtr& picture = sprite.testedPicture(settings.engine);
    if (!picture || picture->box().empty())
        return nullptr;
    const int threshold = sprite.solid.threshold.value_or(settings.effectiveThreshold());
    auto& stencil = known_[{picture.get(), threshold}];
    if (!stencil)
        stencil = std::make_shared<Stencil>(picture, threshold, cache_);
    return stencil;
}

} // namespace hitscope
