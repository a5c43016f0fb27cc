#pragma once

#include <hitscope/scene/scene.h>

#include <random>

namespace hitscope::test {

/// Seeded, and the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    /// Both ends included.
    int between(int least, int most) {
        return least + static_cast<int>(engine_() % (most - least + 1));
    }
    bool oneIn(int count) { return between(1, count) == 1; }
    template <typename T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[between(0, int(choices.size()) - 1)];
    }

private:
    std::mt19937 engine_;
};

/// Sprites with their art loaded.
Sprite makeTestSprite(const QString& id, const QImage& image, Vec2 position = {});
Sprite makeTestSprite(const QString& id, const QStringList& rows, Vec2 position = {});
inline Sprite makeTestSprite(const QString& id, std::initializer_list<const char*> rows,
                             Vec2 position = {}) {
    return makeTestSprite(id, QStringList(rows.begin(), rows.end()), position);
}
/// A solid box that blocks sight and does not collide.
Sprite makeTestWall(const QString& id, const Box& box);
/// The scene that this JSON describes.
Scene parseTestScene(const QByteArray& json);

/// One row with these alphas.
QImage alphaRow(std::initializer_list<int> alphas);
/// Specks and bars of mixed alpha.
QImage randomArt(Dice& dice, int width, int height);
/// Of any kind, in quarter pixels, within about `extent` of (0, 0). A polygon is seldom convex.
HitShape randomShape(Dice& dice, int extent);
/// With these shapes on every frame, kept in the scene.
Sprite withShapes(Sprite sprite, Hitboxes shapes);
/// Turned, scaled, flipped and fractional sprites, some of them obstacles, and a few pieces, all
/// within about `extent`.
Scene randomScene(Dice& dice, int sprites, int extent, int longestSide);

} // namespace hitscope::test
