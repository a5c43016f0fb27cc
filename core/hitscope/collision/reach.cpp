#include <hitscope/collision/reach.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope {
namespace {

constexpr double pinTolerance = 0.5;

double farthest(const HitShape& shape, Side side) {
    return std::max(dot(shape.low(), wayOf(side)), dot(shape.high(), wayOf(side)));
}

Side sideStoodOut(const std::vector<const Hitbox*>& blows, const std::vector<HitShape>& body,
                  const Box& frame) {
    const auto beyond = [&](Side side) {
        double blow = -HUGE_VAL;
        double rest = body.empty() ? dot(Vec2{frame.width / 2.0, frame.height / 2.0}, wayOf(side))
                                   : -HUGE_VAL;
        for (const Hitbox* hitbox : blows)
            blow = std::max(blow, farthest(hitbox->shape, side));
        for (const HitShape& shape : body)
            rest = std::max(rest, farthest(shape, side));
        return blow - rest;
    };
    return std::ranges::max({Side::Right, Side::Left, Side::Up, Side::Down}, {}, beyond);
}

bool isAsPinned(const std::optional<FrameReach>& reach, double pixels) {
    return reach && std::abs(reach->pixels - pixels) <= pinTolerance;
}

} // namespace

std::optional<FrameReach> reachOn(const Sprite& sprite, const QString& frame,
                                  std::optional<Side> toward, const QString& shape) {
    const Art* art = sprite.loaded.art.get();
    const int index = art != nullptr ? findFrame(*art, frame) : 0;
    if (!sprite.sheet() || !sprite.loaded.picture || index < 0)
        return std::nullopt;
    // A self-contained copy has lost its art's frames, and kept their shapes by name.
    const auto named = std::ranges::find(sprite.sheet()->frames, frame, &HitboxFrame::name);
    if (art == nullptr && !frame.isEmpty() && named == sprite.sheet()->frames.end())
        return std::nullopt;
    const Hitboxes& shapes =
        art == nullptr && !frame.isEmpty() ? named->shapes : sprite.sheet()->shapesOf(art, index);
    std::vector<const Hitbox*> blows;
    for (const Hitbox& hitbox : shapes)
        if (hitbox.role == HitboxRole::Hit && (shape.isEmpty() || titleOf(hitbox) == shape))
            blows.push_back(&hitbox);
    if (blows.empty())
        return std::nullopt;
    const Side side =
        toward.value_or(sideStoodOut(blows, bodyAndHurt(shapes), sprite.loaded.picture->box()));
    const Hitbox* longest =
        std::ranges::max(blows, {}, [&](const Hitbox* one) { return farthest(one->shape, side); });
    const Vec2 origin = art != nullptr
                            ? originOn(*art, index, sprite.loaded.frame, sprite.pose.origin)
                            : sprite.pose.origin;
    const double scale = std::abs(dot(sprite.pose.scale, wayOf(side)));
    return FrameReach{
        frame, side,
        snapped((farthest(longest->shape, side) - dot(origin, wayOf(side))) * scale, 100),
        titleOf(*longest)};
}

std::vector<FrameReach> reachesOf(const Sprite& sprite, const QString& shape) {
    std::vector<FrameReach> reaches;
    const Art* art = sprite.loaded.art.get();
    for (std::size_t index = 0; sprite.sheet() && index < (art != nullptr ? art->frames.size() : 1);
         ++index)
        if (auto reach =
                reachOn(sprite, art != nullptr ? art->frames[index].name : QString(), {}, shape))
            reaches.push_back(std::move(*reach));
    return reaches;
}

std::optional<Expectation> reachPinFor(const Sprite& sprite) {
    const std::optional<FrameReach> own = reachOn(sprite, sprite.loaded.frameName());
    if (!own)
        return std::nullopt;
    ReachPin pin{own->pixels, {own->frame}, own->toward};
    for (const int step : {-1, 1})
        for (int index = sprite.loaded.frame + step;
             sprite.loaded.art && index >= 0 && index < std::ssize(sprite.loaded.art->frames);
             index += step) {
            const QString& name = sprite.loaded.art->frames[index].name;
            if (!isAsPinned(reachOn(sprite, name, pin.toward), pin.pixels))
                break;
            pin.frames.insert(step < 0 ? 0 : pin.frames.size(), name);
        }
    pin.frames.removeAll(QString());
    return Expectation{.a = sprite.id, .b = sprite.id, .reach = pin};
}

std::optional<QString> frameBreaking(const Sprite& sprite, const ReachPin& pin) {
    for (const QString& frame :
         pin.frames.isEmpty() ? QStringList(sprite.loaded.frameName()) : pin.frames)
        if (!isAsPinned(reachOn(sprite, frame, pin.toward), pin.pixels))
            return frame;
    return std::nullopt;
}

} // namespace hitscope
