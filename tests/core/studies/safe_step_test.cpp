#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/geometry/run_regions.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/sight/obstacle_layer.h>
#include <hitscope/studies/safe_step/safe_step.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class SafeStepTest : public QObject {
    Q_OBJECT

    static Scene makeWalledRoom(int thickness) {
        const int side = 300 + thickness;
        return {.sprites = {makeTestWall("top", {0, 0, side, thickness}),
                            makeTestWall("left", {0, 0, thickness, side}),
                            makeTestWall("right", {300, 0, thickness, side}),
                            makeTestWall("bottom", {0, 300, side, thickness})}};
    }

    /// The shortest jump, up to `longest`, whose ends no walk joins that keeps within `margin` of
    /// its start.
    static int shortestLeak(const Bitmap& free, int longest, int (*margin)(int length),
                            bool byCorners) {
        const PixelPieces whole(free, byCorners);
        const auto isPinhole = [&](Point at) { return whole.sizes()[whole.at(at)] <= 64; };
        for (int length = 1; length <= longest; ++length)
            for (int y = 0; y < free.height(); ++y)
                for (int x = 0; x < free.width(); ++x) {
                    const Box here = Box::spanning({x, y}, {x, y});
                    if (!free.get({x, y}) || isPinhole({x, y}) ||
                        cropped(free, here.grown(1)).count() == 9)
                        continue;
                    const Box window = here.grown(margin(length) + 1);
                    Bitmap near(window.width, window.height);
                    near.draw(cropped(free, window.grown(-1)), {1, 1});
                    const PixelPieces parts(near, byCorners);
                    for (int dy = -length; dy <= length; ++dy)
                        for (int dx = -length; dx <= length; ++dx)
                            if (const Point to{x + dx, y + dy};
                                free.get(to) && !isPinhole(to) &&
                                parts.at(to - window.topLeft()) !=
                                    parts.at(Point{x, y} - window.topLeft()))
                                return length;
                }
        return longest + 1;
    }

private slots:
    void isTheThinnestWall() {
        for (const int thickness : {1, 2, 5, 16, 17, 100})
            QCOMPARE(findSafeStep(PreparedScene(makeWalledRoom(thickness))).step, thickness);
        QVERIFY(findSafeStep(PreparedScene()) == SafeStep());
    }

    void aFenceLimitsItAndAPillarOrASpeckDoesNot() {
        Scene scene = makeWalledRoom(16);
        Sprite pillar{.id = "pillar",
                      .art = Shape{ShapeKind::Ellipse, 90, 90},
                      .pose = {{60, 60}},
                      .blocksSight = true};
        pillar.loaded.picture = pillar.loaded.collision = shapePicture(std::get<Shape>(pillar.art));
        scene.sprites.push_back(pillar);
        scene.sprites.push_back(makeTestWall("speck", {100, 240, 2, 3}));
        QCOMPARE(findSafeStep(PreparedScene(scene)).step, 16);
        scene.sprites.push_back(makeTestWall("fence", {200, 0, 4, 310}));
        const PreparedScene fenced(scene);
        const SafeStep safe = findSafeStep(fenced);
        QCOMPARE(safe.step, 4);
        QCOMPARE(safe.at.x, 200);
        QCOMPARE(testLine(fenced, safe.witness.value(), 5, Corners::Closed).verdict(),
                 Verdict::Missed);
    }

    void aDiagonalOfSinglePixelsStopsNoStep() {
        Scene scene;
        for (int index = 0; index < 60; ++index)
            scene.sprites.push_back(makeTestWall(QString::number(index), {index, index, 1, 1}));
        QCOMPARE(findSafeStep(PreparedScene(scene)).step, 0);
    }

    void liesBetweenTheShortestWalkAndTheLongest() {
        Dice dice(83);
        int limited = 0;
        for (int round = 0; round < 12; ++round) {
            Scene scene{.settings = {.corners = dice.pick({Corners::Closed, Corners::Open})}};
            for (int wall = 0; wall < 4; ++wall) {
                const int length = dice.between(3, 50), thickness = dice.between(2, 7);
                const bool isUpright = dice.oneIn(2);
                scene.sprites.push_back(
                    makeTestWall(QString::number(wall),
                                 {dice.between(0, 3) * 12, dice.between(0, 3) * 12,
                                  isUpright ? thickness : length, isUpright ? length : thickness}));
            }
            const PreparedScene prepared(scene);
            Bitmap free(160, 160);
            free.draw(inverted(obstacleBits(prepared, {-36, -36, 158, 158})), {1, 1});
            const bool byCorners = scene.settings.corners == Corners::Open;
            const int found = std::min(findSafeStep(prepared).step + 1, 7);
            QVERIFY(found >=
                    shortestLeak(
                        free, 6, [](int length) { return std::max(2 * length, 8); }, byCorners));
            QVERIFY(found <=
                    shortestLeak(
                        free, 6, [](int length) { return length <= 4 ? 13 : 19; }, byCorners));
            limited += found < 7 ? 1 : 0;
        }
        QVERIFY(limited >= 4);
    }
};

HITSCOPE_SUITE(SafeStepTest)
#include "safe_step_test.moc"
