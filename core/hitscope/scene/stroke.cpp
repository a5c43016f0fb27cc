#include <hitscope/scene/stroke.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/scene/mask_stamp.h>

namespace hitscope {
namespace {

constexpr int largestPaintedSide = 8192;

void checkPaintable(const Sprite& sprite, const Box& box) {
    if (std::max(box.width, box.height) > limits::side ||
        box.area() > largestPaintedSide * largestPaintedSide)
        throw InputError(
            {}, {},
            QString("%1 is too large to paint on: the limit is %2 px.")
                .arg(inQuotes(sprite.id), sizeText(largestPaintedSide, largestPaintedSide)));
}

/// Gives `colour` to the texels that the stroke, in the image's own coordinates, covers. False when
/// no alpha changed.
bool applyStroke(QImage& image, const Stroke& stroke, QRgb colour) {
    const PositionedShape wall = stroke.shape();
    const Point at = pixelAt(wall.position);
    const Box part =
        intersection(toBox(image.rect()), {at.x, at.y, wall.shape.width, wall.shape.height});
    if (part.empty())
        return false;
    const QImage covered = shapePicture(wall.shape)->read(part.moved(-at));
    bool changed = false;
    for (int y = 0; y < part.height; ++y) {
        QRgb* row = editTexelRow(image, part.y + y) + part.x;
        for (int x = 0; x < part.width; ++x)
            if (texelRow(covered, y)[x] != 0 && qAlpha(row[x]) != qAlpha(colour)) {
                row[x] = colour;
                changed = true;
            }
    }
    return changed;
}

Stroke toFrameSpace(const Stroke& stroke, const Pose& pose) {
    const double scale = std::sqrt(std::abs(pose.scale.x * pose.scale.y));
    Stroke local{
        {},
        static_cast<int>(std::clamp<double>(std::round(stroke.width / scale), 1, limits::side))};
    const auto clampCoordinate = [](double v) {
        return std::clamp<double>(v, -limits::coordinate, limits::coordinate);
    };
    for (const Vec2 point : stroke.points) {
        const Vec2 at = pose.toFrame(point);
        local.points.push_back({clampCoordinate(at.x), clampCoordinate(at.y)});
    }
    return local;
}

/// A copy of `picture` with the stroke on it; nothing when that changes nothing.
std::optional<QImage> paintOnCopy(const Sprite& sprite, const PicturePtr& picture,
                                  const Stroke& stroke, QRgb colour) {
    if (!picture)
        return std::nullopt;
    checkPaintable(sprite, picture->box());
    QImage image = picture->read(picture->box());
    if (!applyStroke(image, toFrameSpace(stroke, sprite.pose), colour))
        return std::nullopt;
    return image;
}

} // namespace

Box Stroke::reach() const {
    Box all;
    for (const Vec2 point : points)
        all = enclosing(all, Box::spanning(pixelAt(point), pixelAt(point)).grown(width / 2 + 1));
    return all;
}

PositionedShape Stroke::shape() const {
    // An odd width is centred on a pixel and an even one on a corner, so that both come out round.
    std::vector<Vec2> snapped;
    snapped.reserve(points.size());
    for (const Vec2 point : points)
        snapped.push_back(width % 2 == 1 ? pixelCentre(pixelAt(point))
                                         : toVec(pixelAt(point + Vec2{0.5, 0.5})));
    return makeShapeFromPoints(ShapeKind::Wall, snapped, width);
}

bool isDrawing(const Sprite& sprite) {
    return std::holds_alternative<EmbeddedArt>(sprite.art) && sprite.loaded.picture &&
           sprite.ownMask.source.index() == 0 && sprite.solid.alpha == AlphaRule{} &&
           sprite.pose == Pose{toVec(pixelAt(sprite.pose.position))};
}

void drawOn(Sprite& drawing, const Stroke& stroke) {
    const PicturePtr& old = drawing.loaded.picture;
    const PositionedShape wall = stroke.shape();
    const Box before = old ? old->box().moved(pixelAt(drawing.pose.position)) : Box{};
    const Box after = enclosing(
        before, Box{0, 0, wall.shape.width, wall.shape.height}.moved(pixelAt(wall.position)));
    checkPaintable(drawing, after);
    QImage image = blankImage(after.width, after.height);
    if (old)
        copyTexels(image, old->read(old->box()), before.topLeft() - after.topLeft());
    drawing.pose.position = toVec(after.topLeft());
    applyStroke(image, toFrameSpace(stroke, drawing.pose), Shape().colour);
    drawing.art = EmbeddedArt{image};
}

bool paintMask(Sprite& sprite, const Stroke& stroke, bool solid) {
    std::optional<QImage> mask =
        paintOnCopy(sprite, sprite.loaded.collision, stroke, solid ? 0xffffffff : 0);
    if (!mask)
        return false;
    stampMask(*mask, {computeArtStamp(*sprite.loaded.picture)});
    if (sprite.loaded.hasFrames() || sprite.ownMask.frames.contains(sprite.loaded.frameName())) {
        sprite.ownMask.frames.insert(sprite.loaded.frameName(), {*mask});
    } else {
        sprite.ownMask.source = EmbeddedArt{*mask};
        sprite.ownMask.isSheet = false;
    }
    return true;
}

bool erase(Sprite& sprite, const Stroke& stroke) {
    if (isFromFile(sprite.art) || sprite.ownMask.source.index() != 0 ||
        sprite.solid.alpha != AlphaRule{})
        return paintMask(sprite, stroke, false);
    const std::optional<QImage> art = paintOnCopy(sprite, sprite.loaded.picture, stroke, 0);
    if (art)
        sprite.art = EmbeddedArt{*art};
    return art.has_value();
}

} // namespace hitscope
