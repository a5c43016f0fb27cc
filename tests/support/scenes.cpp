#include "scenes.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>

namespace hitscope::test {
namespace {

Sprite withArt(const QString& id, const ArtSource& art, Vec2 position) {
    Sprite sprite{.id = id, .art = art, .pose = {position}};
    sprite.loaded = ArtLibrary().load(sprite);
    return sprite;
}

} // namespace

Sprite makeTestSprite(const QString& id, const QImage& image, Vec2 position) {
    return withArt(id, EmbeddedArt{image}, position);
}

Sprite makeTestSprite(const QString& id, const QStringList& rows, Vec2 position) {
    return withArt(id, RowsArt{rows}, position);
}

Sprite makeTestWall(const QString& id, const Box& box) {
    Sprite wall =
        withArt(id, Shape{ShapeKind::Rectangle, box.width, box.height}, toVec(box.topLeft()));
    wall.collides = false;
    wall.blocksSight = true;
    return wall;
}

Scene parseTestScene(const QByteArray& json) {
    ArtLibrary library;
    return parseScene(json, "test.hitscope", library).scene;
}

QImage alphaRow(std::initializer_list<int> alphas) {
    QImage image = blankImage(static_cast<int>(alphas.size()), 1);
    std::ranges::transform(alphas, editTexelRow(image, 0),
                           [](int alpha) { return qRgba(200, 120, 40, alpha); });
    return image;
}

QImage randomArt(Dice& dice, int width, int height) {
    QImage image = blankImage(width, height);
    for (int marks = dice.between(1, 4 + std::max(width, height) / 2); marks > 0; --marks) {
        const Box bar{dice.between(0, width - 1), dice.between(0, height - 1),
                      dice.pick({1, 1, 2, width / 2}), dice.pick({1, 1, 3, height / 8})};
        const Box inside = intersection(bar, {0, 0, width, height});
        const QRgb colour = qRgba(dice.between(0, 255), dice.between(0, 255), 90,
                                  dice.pick({1, 26, 127, 128, 255, 255}));
        for (int y = inside.y; y < inside.bottom(); ++y)
            std::fill_n(editTexelRow(image, y) + inside.x, inside.width, colour);
    }
    return image;
}

Scene randomScene(Dice& dice, int sprites, int extent, int longestSide) {
    const auto coordinate = [&] {
        const int whole = dice.between(-extent / 2, extent / 2);
        return whole + dice.pick({0.0, 0.0, 0.25, 0.5});
    };
    Scene scene{{dice.pick({1, 1, 26, 128, 255}), dice.pick({1, 2, 5, 5, 7, 70}),
                 dice.pick({1, 3, 10}), dice.pick({Corners::Closed, Corners::Open})}};
    for (int index = 0; index < sprites; ++index) {
        const Point size{dice.between(1, longestSide), dice.between(1, longestSide)};
        Sprite sprite = makeTestSprite(QString("s%1").arg(index), randomArt(dice, size.x, size.y));
        sprite.pose.position = {coordinate(), coordinate()};
        if (dice.oneIn(2)) {
            sprite.pose.rotation = dice.pick({0.0, 90.0, -90.0, 180.0, 33.3, 240.8});
            sprite.pose.scale = {dice.pick({1.0, -1.0, 0.5, 1.5}), dice.pick({1.0, -1.0, 2.0})};
            sprite.pose.origin = {dice.between(0, size.x * 2) / 2.0,
                                  dice.between(0, size.y * 2) / 2.0};
        }
        if (dice.oneIn(5))
            sprite.solid.threshold = dice.pick({1, 128, 255});
        sprite.collides = !dice.oneIn(6);
        sprite.blocksSight = dice.oneIn(2);
        scene.sprites.push_back(sprite);
    }
    for (int index = 0; index < 4; ++index)
        scene.pieces.push_back({QString("p%1").arg(index), {coordinate(), coordinate()}});
    scene.lines = scene.allLines();
    if (sprites >= 2) {
        scene.lines->push_back({"s0", "s1"});
        scene.lines->push_back({"p0", "s0"});
    }
    return scene;
}

HitShape randomShape(Dice& dice, int extent) {
    const auto place = [&] { return dice.between(0, 4 * extent) / 4.0; };
    const auto size = [&] { return dice.between(2, 2 * extent) / 4.0; };
    const auto kind = static_cast<HitShapeKind>(dice.between(0, 4));
    if (kind == HitShapeKind::Circle)
        return {kind, {place(), place(), size()}};
    if (kind == HitShapeKind::Capsule)
        return {kind, {place(), place(), place(), place(), size()}};
    if (kind != HitShapeKind::Polygon)
        return {kind, {place(), place(), size(), size()}};
    const Vec2 middle{place(), place()};
    Ring star;
    for (const Point way :
         {Point{2, 0}, {1, 1}, {0, 2}, {-1, 1}, {-2, 0}, {-1, -1}, {0, -2}, {1, -1}})
        star.push_back(middle + toVec(way) * (dice.between(1, extent) / 4.0));
    return HitShape(star);
}

Sprite withShapes(Sprite sprite, Hitboxes shapes) {
    sprite.hitboxes =
        std::make_shared<HitboxSheet>(HitboxSheet{.frames = {{{}, std::move(shapes)}}});
    return sprite;
}

} // namespace hitscope::test
