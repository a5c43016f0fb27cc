#include <hitscope/collision/swept/body.h>
#include <hitscope/raster/shape_placing.h>

namespace hitscope {

using Rounding = Placement::Rounding;
using Sampler = Placement::Sampler;

Body::Body(const TexelMask& texelMask, const Pose& pose, Vec2 velocity, Engine engine,
           const ColliderGeometry* geometry)
    : texelMask_(&texelMask), start_(pose.position), velocity_(velocity),
      placement_(pose, texelMask.frame(), engine),
      reducedImage_(placement_.isReduced() ? &texelMask.reducedTo(placement_.blendedSize())
                                           : nullptr),
      geometry_(geometry != nullptr && !geometry->isPlainBox() ? geometry : nullptr),
      shapeTransform_(geometry_ != nullptr ? toAffine({{}, pose.rotation, pose.scale, pose.origin})
                                           : Affine()) {}

Body Body::moving(Vec2 start, Vec2 velocity) const {
    Body other = *this;
    other.start_ = start;
    other.velocity_ = velocity;
    return other;
}

bool Body::hasSameAppearance(const Body& other) const {
    return texelMask_ == other.texelMask_ && placement_ == other.placement_ &&
           geometry() == other.geometry();
}

bool Body::isRigid() const {
    const Vec2 scale = placement_.scale();
    if (placement_.sampler() == Sampler::Smooth &&
        (velocity_ != Vec2() || std::abs(scale.x * scale.y) != 1 ||
         toVec(pixelAt(cornerAt(0))) != cornerAt(0)))
        return false;
    return placement_.isSquare() && scale == Vec2{std::trunc(scale.x), std::trunc(scale.y)};
}

Box Body::boxAt(double time) const {
    const auto [anchor, fraction] = placement_.splitPosition(positionAt(time));
    return placement_.box(fraction).moved(anchor);
}

Box Body::boxAgainst(const Body& other, double time) const {
    if (!isTestedByOffsetTo(other))
        return boxAt(time);
    return texelMask_->frame().moved(other.boxAt(time).topLeft() +
                                     truncateOffset(cornerAt(time) - other.cornerAt(time)));
}

Box Body::sweptBox(double from, double to) const {
    // Not `enclosing`: a sprite thinner than a pixel has an empty box at some times and not at
    // those between.
    const Box first = boxAt(from);
    const Box last = boxAt(to);
    return Box::fromEdges(std::min(first.x, last.x), std::min(first.y, last.y),
                          std::max(first.right(), last.right()),
                          std::max(first.bottom(), last.bottom()));
}

Affine Body::shapesToWorld(double time) const {
    return {shapeTransform_.x, shapeTransform_.y, shapeTransform_.shift + positionAt(time)};
}

Box Body::sweptBoxWithHitboxes(double from, double to) const {
    const Box swept = sweptBox(from, to);
    if (geometry_ == nullptr)
        return swept;
    const Box shapesAtStart = geometry_->boundsWithHalfPlanes(shapesToWorld(from));
    const Box shapesAtEnd = geometry_->boundsWithHalfPlanes(shapesToWorld(to));
    return enclosing(swept, enclosing(shapesAtStart, shapesAtEnd));
}

const ColliderGeometry& Body::geometry() const {
    static const ColliderGeometry plainBox;
    return geometry_ != nullptr ? *geometry_ : plainBox;
}

Collider Body::colliderAgainst(const Body& other, double time) const {
    const Raster* texels =
        geometry().isLevel() ? &texelMask_->rigidPose({1, 0}, {1, 1}).raster : nullptr;
    return {geometry(), shapesToWorld(time), &other == this ? boxAt(time) : boxAgainst(other, time),
            texels};
}

std::array<Ramp, 2> Body::boxRamps() const {
    const Rounding rounding = placement_.rounding();
    double roundingBias = 0;
    if (rounding == Rounding::None)
        roundingBias = 0.5 + tieBreak;
    else if (rounding == Rounding::HalfAway || rounding == Rounding::HalfEven)
        roundingBias = 0.5;
    const Vec2 point = start_ + (isRounded() ? placement_.reference() : placement_.corner());
    return {{{point.x + roundingBias, velocity_.x}, {point.y + roundingBias, velocity_.y}}};
}

std::array<Ramp, 2> Body::rampsAgainst(const Body& other) const {
    if (!isTestedByOffsetTo(other))
        return boxRamps();
    const Vec2 offset = cornerAt(0) - other.cornerAt(0);
    return {
        {{offset.x, velocity_.x - other.velocity_.x}, {offset.y, velocity_.y - other.velocity_.y}}};
}

std::array<Ramp, 2> Body::texelRamps(Point pixel) const {
    if (isRounded()) {
        const Box reach = placement_.box({}).moved(-pixel).grown(2);
        const auto [x, y] = boxRamps();
        return {{{x.start, x.rate, -1.0 * reach.right(), -1.0 * reach.x},
                 {y.start, y.rate, -1.0 * reach.bottom(), -1.0 * reach.y}}};
    }
    const bool smooth = placement_.sampler() == Sampler::Smooth;
    const double centre = 0.5 - (smooth ? 0 : tieBreak);
    const Vec2 at =
        placement_.toTexels(toVec(pixel) - start_ + Vec2{centre, centre}) + placement_.origin();
    const Vec2 rate = placement_.toTexels(velocity_);
    const auto ramp = [&](double start, double change, int texels, int blended, double scale) {
        double subdivisions = smooth ? 16.0 * blended / texels : 1;
        // A soft edge reaches a pixel past the frame, which is very many texels of a tiny sprite.
        if (changesGradually())
            subdivisions = std::min(subdivisions, 64 * std::abs(scale));
        const double margin = changesGradually() ? std::ceil(subdivisions / std::abs(scale)) : 1;
        return Ramp{start * subdivisions, -change * subdivisions, -margin,
                    std::ceil(texels * subdivisions) + margin};
    };
    return {ramp(at.x, rate.x, texelMask_->frame().width, placement_.blendedSize().x,
                 placement_.scale().x),
            ramp(at.y, rate.y, texelMask_->frame().height, placement_.blendedSize().y,
                 placement_.scale().y)};
}

bool Body::solidAt(Point pixel, double time) const {
    const auto [anchor, fraction] = placement_.splitPosition(positionAt(time));
    if (placement_.sampler() == Sampler::Smooth)
        return texelMask_->solid(placement_.blendAt(pixel - anchor, fraction), reducedImage_);
    const Vec2 at = placement_.texelUnder(pixel - anchor, fraction);
    const Box& frame = texelMask_->frame();
    const bool isInFrame = at.x >= 0 && at.x < frame.width && at.y >= 0 && at.y < frame.height;
    if (!isInFrame)
        return false;
    if (isRounded() && !placement_.box({}).contains(pixel - anchor))
        return false;
    return texelMask_->solid(pixelAt(at));
}

bool Body::mayCover(const Box& area, double from, double to, double margin) const {
    if (isRounded()) {
        const Box seen = enclosing(area.moved(-placement_.splitPosition(positionAt(from)).anchor),
                                   area.moved(-placement_.splitPosition(positionAt(to)).anchor));
        // Another pose may round the other way.
        const int rounding = margin > 0 ? static_cast<int>(std::ceil(margin)) + 2 : 0;
        const Box texels = placement_.texelsUnder(seen.grown(rounding), {});
        return !texels.empty() && texelMask_->mayContainSolid(texels);
    }
    // In texel space, the area's pixel centres stay within `reach` of `middle` over that time.
    const double blur = placement_.blur();
    const double slack = (blur > 0 ? 1 : 0) + 10 * tieBreak + margin;
    const Vec2 half{(area.width - 1) * 0.5 + slack, (area.height - 1) * 0.5 + slack};
    const Vec2 middle =
        placement_.toTexels(Vec2{area.x + area.width * 0.5, area.y + area.height * 0.5} -
                            positionAt((from + to) / 2)) +
        placement_.origin();
    const Vec2 drift = placement_.toTexels(velocity_ * ((to - from) / 2));
    const Vec2 turn{std::abs(placement_.turn().x), std::abs(placement_.turn().y)};
    const Vec2 reach{(half.x * turn.x + half.y * turn.y) / std::abs(placement_.scale().x) +
                         std::abs(drift.x) + blur,
                     (half.y * turn.x + half.x * turn.y) / std::abs(placement_.scale().y) +
                         std::abs(drift.y) + blur};
    const Vec2 low = middle - reach;
    const Vec2 high = middle + reach;
    const Box& frame = texelMask_->frame();
    if (!(high.x >= 0 && high.y >= 0 && low.x < frame.width && low.y < frame.height))
        return false;
    const Point first = pixelAt({std::max(low.x, 0.0), std::max(low.y, 0.0)});
    const Point last =
        pixelAt({std::min(high.x, frame.width - 1.0), std::min(high.y, frame.height - 1.0)});
    return texelMask_->mayContainSolid(Box::spanning(first, last));
}

} // namespace hitscope
