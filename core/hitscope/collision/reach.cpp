#include <hitscope/collision/reach.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope {
namespace {

constexpr double pinTolerance = 0.5;

/// The farthest coordinate of the shape in the direction of `side`.
double computeExtent(const HitShape& shape, Side side) {
    return std::max(dot(shape.low(), toUnitVector(side)), dot(shape.high(), toUnitVector(side)));
}

/// The side on which the hit shapes extend farthest past the body, or past the frame's centre if
/// there is no body.
Side findAttackSide(const std::vector<const Hitbox*>& hitShapes, const std::vector<HitShape>& body,
                    const Box& frame) {
    const auto protrusion = [&](Side side) {
        double hitExtent = -HUGE_VAL;
        double bodyExtent =
            body.empty() ? dot(Vec2{frame.width / 2.0, frame.height / 2.0}, toUnitVector(side))
                         : -HUGE_VAL;
        for (const Hitbox* hitbox : hitShapes)
            hitExtent = std::max(hitExtent, computeExtent(hitbox->shape, side));
        for (const HitShape& shape : body)
            bodyExtent = std::max(bodyExtent, computeExtent(shape, side));
        return hitExtent - bodyExtent;
    };
    return std::ranges::max({Side::Right, Side::Left, Side::Up, Side::Down}, {}, protrusion);
}

bool matchesPinnedReach(const std::optional<FrameReach>& reach, double pixels) {
    return reach && std::abs(reach->pixels - pixels) <= pinTolerance;
}

} // namespace

std::optional<FrameReach> measureFrameReach(const Sprite& sprite, const QString& frame,
                                            std::optional<Side> toward, const QString& shape) {
    const Art* art = sprite.loaded.art.get();
    const int index = art != nullptr ? findFrame(*art, frame) : 0;
    if (!sprite.sheet() || !sprite.loaded.picture || index < 0)
        return std::nullopt;
    // A self-contained copy has lost its art's frames, and kept their shapes by name.
    const auto namedFrame = std::ranges::find(sprite.sheet()->frames, frame, &HitboxFrame::name);
    if (art == nullptr && !frame.isEmpty() && namedFrame == sprite.sheet()->frames.end())
        return std::nullopt;
    const Hitboxes& shapes = art == nullptr && !frame.isEmpty()
                                 ? namedFrame->shapes
                                 : sprite.sheet()->shapesForFrame(art, index);
    std::vector<const Hitbox*> hitShapes;
    for (const Hitbox& hitbox : shapes)
        if (hitbox.role == HitboxRole::Hit &&
            (!hitbox.isOff || sprite.physics.shapesOn.contains(hitbox.name)) &&
            hitbox.shape.kind() != HitShapeKind::HalfPlane &&
            (shape.isEmpty() || hitboxTitle(hitbox) == shape))
            hitShapes.push_back(&hitbox);
    if (hitShapes.empty())
        return std::nullopt;
    const Side side = toward.value_or(findAttackSide(hitShapes, collectShapesForArt(shapes, false),
                                                     sprite.loaded.picture->box()));
    const Hitbox* longest = std::ranges::max(
        hitShapes, {}, [&](const Hitbox* one) { return computeExtent(one->shape, side); });
    const Vec2 origin =
        art != nullptr ? computeOriginOnFrame(*art, index, sprite.loaded.frame, sprite.pose.origin)
                       : sprite.pose.origin;
    const double scale = std::abs(dot(sprite.pose.scale, toUnitVector(side)));
    const double texels = computeExtent(longest->shape, side) - dot(origin, toUnitVector(side));
    return FrameReach{frame, side, snapped(texels * scale, 100), hitboxTitle(*longest)};
}

std::vector<FrameReach> measureFrameReaches(const Sprite& sprite, const QString& shape) {
    std::vector<FrameReach> reaches;
    const Art* art = sprite.loaded.art.get();
    if (!sprite.sheet())
        return reaches;
    const std::size_t frameCount = art != nullptr ? art->frames.size() : 1;
    for (std::size_t index = 0; index < frameCount; ++index) {
        const QString frame = art != nullptr ? art->frames[index].name : QString();
        if (auto reach = measureFrameReach(sprite, frame, {}, shape))
            reaches.push_back(std::move(*reach));
    }
    return reaches;
}

std::optional<Expectation> makeReachPin(const Sprite& sprite) {
    const std::optional<FrameReach> currentReach =
        measureFrameReach(sprite, sprite.loaded.frameName());
    if (!currentReach)
        return std::nullopt;
    ReachPin pin{currentReach->pixels, {currentReach->frame}, currentReach->toward};
    for (const int step : {-1, 1})
        for (int index = sprite.loaded.frame + step;
             sprite.loaded.art && index >= 0 && index < std::ssize(sprite.loaded.art->frames);
             index += step) {
            const QString& name = sprite.loaded.art->frames[index].name;
            if (!matchesPinnedReach(measureFrameReach(sprite, name, pin.toward), pin.pixels))
                break;
            pin.frames.insert(step < 0 ? 0 : pin.frames.size(), name);
        }
    pin.frames.removeAll(QString());
    return Expectation{.a = sprite.id, .b = sprite.id, .reach = pin};
}

std::optional<QString> findFrameFailingPin(const Sprite& sprite, const ReachPin& pin) {
    for (const QString& frame :
         pin.frames.isEmpty() ? QStringList(sprite.loaded.frameName()) : pin.frames)
        if (!matchesPinnedReach(measureFrameReach(sprite, frame, pin.toward), pin.pixels))
            return frame;
    return std::nullopt;
}

} // namespace hitscope
