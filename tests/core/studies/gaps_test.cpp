#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/maps/leak_fixes.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

namespace {

using Solid = std::function<bool(int x, int y)>;

/// A map of `side` pixels, placed so that it straddles tiles and zero.
Scene makeMap(int side, const Solid& solid, Corners corners = Corners::Closed) {
    QStringList rows(side, QString(side, '.'));
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            rows[y][x] = solid(x, y) ? '#' : '.';
    Sprite walls = makeTestSprite("walls", rows, toVec({-side / 2, -side / 2}));
    walls.blocksSight = true;
    return {.settings = {.corners = corners, .sight = SightTest::Exact}, .sprites = {walls}};
}

std::vector<Point> everyPixel(const Box& box) {
    std::vector<Point> pixels;
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x)
            pixels.push_back({x, y});
    return pixels;
}

/// The definition of a gap, by trying every square, every two wall pixels and every line within a
/// box.
class GapsByDefinition {
public:
    GapsByDefinition(const PreparedScene& scene, const Box& box, int maxWidth)
        : box_(box), walls_(obstacleBits(scene, box)) {
        for (const Point p : everyPixel(box))
            for (const Point q : everyPixel(Box::spanning(p, p).grown(maxWidth + 1)))
                if (solid(p) && solid(q) && readsBefore(p, q) && Box::spanning(p, q).area() > 2 &&
                    solidsIn(Box::spanning(p, q)) == 2)
                    pinches_.emplace_back(p, q);
    }

    /// The width of the narrowest pinch that the line crosses between two roomy pixels.
    std::optional<int> widthCrossedBy(Point from, Point to) const {
        std::optional<int> width;
        for (const auto& [p, q] : pinches_)
            if (side(from, to, p) * side(from, to, q) < 0 &&
                side(p, q, from) * side(p, q, to) < 0 && roomy(from, p, q) && roomy(to, p, q))
                width = std::min(width.value_or(99), std::max(std::abs(q.x - p.x), q.y - p.y) - 1);
        return width;
    }

    /// A line through a gap of this map that is still clear in `sealed`.
    std::optional<SightLine> anyWitnessIn(const PreparedScene& sealed) const {
        const SightMap map(obstacleBits(sealed, box_));
        const std::vector<Point> pixels = everyPixel(box_);
        for (const auto& [p, q] : pinches_) {
            std::array<std::vector<Point>, 2> ends;
            for (const Point pixel : pixels)
                if (side(p, q, pixel) != 0 && !map.bits().get(pixel - box_.topLeft()) &&
                    roomy(pixel, p, q))
                    ends[side(p, q, pixel) > 0 ? 1 : 0].push_back(pixel);
            for (const Point from : ends[0])
                for (const Point to : ends[1])
                    if (side(from, to, p) * side(from, to, q) < 0 &&
                        !map.firstSolid(from - box_.topLeft(), to - box_.topLeft(),
                                        sealed.settings().corners))
                        return SightLine{from, to};
        }
        return std::nullopt;
    }

private:
    static int side(Point from, Point to, Point at) {
        return std::clamp((to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x), -1,
                          1);
    }
    bool solid(Point at) const { return walls_.get(at - box_.topLeft()); }
    int solidsIn(const Box& box) const {
        int count = 0;
        for (int y = box.y; y < box.bottom(); ++y)
            for (int x = box.x; x < box.right(); ++x)
                count += solid({x, y}) ? 1 : 0;
        return count;
    }
    bool roomy(Point at, Point p, Point q) const {
        const int span = roomySquareSide(std::max(std::abs(q.x - p.x), q.y - p.y) - 1) - 1;
        const Point size{span, span};
        return std::ranges::any_of(everyPixel(Box::spanning(at - size, at)), [&](Point corner) {
            return side(p + p, q + q, corner + corner + size) == side(p, q, at) &&
                   solidsIn(Box::spanning(corner, corner + size)) == 0;
        });
    }

    Box box_;
    Bitmap walls_;
    std::vector<std::pair<Point, Point>> pinches_;
};

bool within(int value, int from, int count) {
    return value >= from && value < from + count;
}

} // namespace

class GapsTest : public QObject {
    Q_OBJECT

    /// The widths of the gaps, once each witness is seen to be clear and then to be blocked by its
    /// seal.
    static QList<int> widthsIn(const Scene& scene, int maxWidth = 2) {
        const PreparedScene open(scene);
        QList<int> widths;
        for (const Gap& gap : findGaps(open, maxWidth).gaps) {
            Scene sealed = scene;
            addLeakFixes(sealed, {makeSealSprite(open, gap)});
            const bool sound = !testLine(open, gap.witness).first && !isObstacleAt(open, gap.at) &&
                               testLine(PreparedScene(sealed), gap.witness).first;
            widths << (sound ? gap.width : -1);
        }
        if (!findGaps(PreparedScene(fixAllLeaks(open, {maxWidth})), maxWidth).gaps.empty())
            widths << -2;
        std::ranges::sort(widths);
        return widths;
    }

private slots:
    void slitsInStraightWalls() {
        for (const int thickness : {1, 2, 8, 300})
            for (int width = 1; width <= 4; ++width) {
                const Solid wall = [=](int x, int y) {
                    return within(x, 5, thickness) && !within(y, 20, width);
                };
                const Solid turned = [=](int x, int y) { return wall(y, x); };
                for (const Solid& solid : {wall, turned})
                    QCOMPARE(widthsIn(makeMap(thickness + 40, solid)),
                             width <= 2 ? QList{width} : QList<int>());
            }
        const Solid door = [](int x, int y) { return within(x, 90, 4) && !within(y, 70, 64); };
        QCOMPARE(widthsIn(makeMap(200, door), 64), QList{64});
        QCOMPARE(widthsIn(makeMap(200, door), 63), QList<int>());
    }

    void slantedSlitsAndWalls() {
        for (const double slope : {0.1, 0.37, 0.5, 0.8, 1.0}) {
            const auto along = [=](int x) { return 10 + int(x * slope); };
            const Solid slit = [=](int x, int y) {
                return within(x, 10, 30) && !within(y, along(x), 2);
            };
            QCOMPARE(widthsIn(makeMap(70, slit)).size(), 1);
            const Solid wall = [=](int x, int y) { return within(y, along(x), 5); };
            QCOMPARE(widthsIn(makeMap(70, wall)), QList<int>());
            QCOMPARE(widthsIn(makeMap(70, [=](int x, int y) { return wall(x, y) && x != 30; })),
                     QList{1});
            QCOMPARE(widthsIn(makeMap(
                         70, [=](int x, int y) { return wall(x, y) && !within(x, 30, 3); })),
                     QList<int>());
        }
    }

    /// The narrowest slit that a line can have: only the pixels that it passes through.
    void slitsCutByOneLine() {
        Dice dice(68);
        for (int round = 0; round < 40; ++round) {
            const int side = dice.between(20, 150);
            const SightLine cut{{-dice.between(1, 30), dice.between(0, side - 1)},
                                {side + dice.between(0, 30), dice.between(0, side - 1)}};
            const Solid rock = [&](int x, int y) { return !cut.mayTouchBox({x, y, 1, 1}); };
            const Solid turned = [&](int x, int y) { return rock(y, x); };
            QCOMPARE(widthsIn(makeMap(side, dice.oneIn(2) ? rock : turned)).size(), 1);
        }
    }

    void isTheSameOnAnyNumberOfThreads() {
        Dice dice(69);
        const PreparedScene specks(makeMap(160, [&](int, int) { return dice.oneIn(14); }));
        const GapStudy alone = findGaps(specks, 2, {.threads = 1});
        QVERIFY(alone.gaps.size() > 512);
        QVERIFY(alone == findGaps(specks, 2, {.threads = 4}));
        const std::atomic<bool> stop = true;
        QVERIFY_THROWS_EXCEPTION(Cancelled, findGaps(specks, 2, {.stop = &stop}));
    }

    void curvedWalls() {
        const Solid ring = [](int x, int y) {
            return std::abs(std::hypot(x - 40, y - 40) - 30) < 2.5;
        };
        QCOMPARE(widthsIn(makeMap(80, ring, Corners::Open)), QList<int>());
        QCOMPARE(
            widthsIn(makeMap(80, [=](int x, int y) { return ring(x, y) && !within(y, 22, 2); })),
            (QList{2, 2}));
    }

    void wallsOfSeveralSprites() {
        QCOMPARE(widthsIn({.sprites = {makeTestWall("a", {0, 0, 50, 4}),
                                       makeTestWall("b", {51, -30, 4, 60})}}),
                 QList{1});
        QCOMPARE(widthsIn({.sprites = {makeTestWall("a", {0, 0, 50, 4}),
                                       makeTestWall("b", {50, -30, 4, 60})}}),
                 QList<int>());
        const Scene besideADoor{.sprites = {makeTestWall("a", {0, 0, 20, 3}),
                                            makeTestWall("post", {22, 0, 1, 3}),
                                            makeTestWall("b", {40, 0, 20, 3})}};
        QCOMPARE(widthsIn(besideADoor), QList{2});
        const Scene twoSlits{.sprites = {makeTestWall("a", {0, 0, 20, 3}),
                                         makeTestWall("post", {21, 0, 1, 3}),
                                         makeTestWall("b", {23, 0, 20, 3})}};
        QCOMPARE(widthsIn(twoSlits, 4), (QList{1, 1}));
        const Scene inLine{
            .sprites = {makeTestWall("a", {0, 0, 20, 2}), makeTestWall("b", {21, 0, 20, 2}),
                        makeTestWall("c", {0, 6, 20, 2}), makeTestWall("d", {21, 6, 20, 2})}};
        QCOMPARE(widthsIn(inLine), (QList{1, 1}));
    }

    void deadEndsAndBendsAreNoGaps() {
        QCOMPARE(widthsIn(makeMap(30, [](int x, int y) { return !(x == 9 && y < 29); })),
                 QList<int>());
        QCOMPARE(widthsIn(makeMap(60, [](int x, int y) { return std::abs(y - 30) * 8 > x - 5; })),
                 QList<int>());
        const Solid bent = [](int x, int y) {
            return !((x == 9 && y <= 15) || (y == 15 && within(x, 9, 6)) || (x == 14 && y >= 15));
        };
        QCOMPARE(widthsIn(makeMap(30, bent)), QList<int>());
    }

    void theTipOfAWedgeIsNoGapAtAnyAngle() {
        Dice dice(70);
        for (int round = 0; round < 60; ++round) {
            const Vec2 tip{dice.between(0, 99) / 100.0, dice.between(0, 99) / 100.0};
            const auto arm = [&](double degrees) {
                return tip + Pose{.rotation = degrees}.turn() * 150;
            };
            const int way = dice.between(0, 359);
            Sprite wedge = makeWallSprite({arm(way), tip, arm(way + dice.between(10, 400) / 10.0)});
            wedge.id = "wedge";
            QVERIFY2(findGaps(PreparedScene({.sprites = {wedge}}), 16).gaps.empty(),
                     qPrintable(QString::number(round)));
        }
    }

    void aGapIsFoundAtEveryLargerWidth() {
        Dice dice(71);
        Scene rubble;
        for (int stone = 0; stone < 160; ++stone)
            rubble.sprites.push_back(
                makeTestWall(QString::number(stone), {dice.between(0, 200), dice.between(0, 200),
                                                      dice.between(1, 14), dice.between(1, 14)}));
        const PreparedScene scene(rubble);
        std::vector<Gap> narrower;
        for (const int width : {1, 2, 3, 4, 8, 16, 64}) {
            const std::vector<Gap> gaps = findGaps(scene, width).gaps;
            for (const Gap& gap : narrower)
                QVERIFY(std::ranges::count(gaps, gap.witness, &Gap::witness) > 0);
            QVERIFY(gaps.size() > narrower.size());
            narrower = gaps;
        }
    }

    void cracksNeedOpenCorners() {
        Scene corner{.sprites = {makeTestWall("a", {0, 0, 9, 9}), makeTestWall("b", {9, 9, 9, 9})}};
        QCOMPARE(widthsIn(corner), QList<int>());
        corner.settings.corners = Corners::Open;
        QCOMPARE(widthsIn(corner), QList{0});
        const Scene diagonal = makeMap(
            40, [](int x, int y) { return x + y == 39; }, Corners::Open);
        QCOMPARE(widthsIn(diagonal), QList{0});
        QCOMPARE(findGaps(PreparedScene(diagonal)).gaps[0].cracks, 39);
        for (const Solid& stairs : {Solid([](int x, int y) { return y == x / 3; }),
                                    Solid([](int x, int y) { return 39 - x == y * 3 / 4; })})
            QCOMPARE(widthsIn(makeMap(40, stairs, Corners::Open)), QList{0});
        const Solid cornerlessRoom = [](int x, int y) { return (x % 9 == 0) != (y % 9 == 0); };
        QCOMPARE(widthsIn(makeMap(10, cornerlessRoom, Corners::Open)), (QList{0, 0, 0, 0}));
    }

    void ranksByWhatIsExposed() {
        const Solid closetAndHall = [](int x, int y) {
            const bool room = x < 40 || (x >= 42 && (y >= 20 || (x < 48 && within(y, 4, 6))));
            return !room && !(x < 42 && (y == 6 || y == 60));
        };
        const GapStudy study = findGaps(PreparedScene(makeMap(100, closetAndHall)));
        QCOMPARE(study.gaps.size(), 2U);
        QCOMPARE(study.gaps[0].at.y, 10);
        QVERIFY(study.gaps[0].exposed > study.gaps[1].exposed);
        QVERIFY(study.gaps[1].exposed > 0);
    }

    void emptySpaceIsFree() {
        constexpr int far = 16'000'000;
        const Scene scene{.sprites = {makeTestWall("a", {-far, -far, 9, 9}),
                                      makeTestWall("b", {-far + 10, -far, 9, 9}),
                                      makeTestWall("c", {far, far, 9, 9}),
                                      makeTestWall("d", {far, far + 11, 9, 9})}};
        QCOMPARE(widthsIn(scene), (QList{1, 2}));
        QVERIFY(findGaps(PreparedScene()).walls.empty());
        VERIFY_CONTAINS(catchRefusal([] { findGaps(PreparedScene(), 65); }), "1 to 64");
    }

    void equalsTheDefinitionOnRandomMaps() {
        Dice dice(64);
        int found = 0;
        for (int round = 0; round < 150; ++round) {
            constexpr int side = 14;
            Bitmap bits(side, side);
            const bool carved = dice.oneIn(2);
            bits.fill(bits.box(), carved);
            for (int stroke = dice.between(2, 9); stroke > 0; --stroke) {
                const auto anywhere = [&] {
                    return Point{dice.between(-2, side), dice.between(-2, side)};
                };
                const SightLine line{anywhere(), anywhere()};
                const Box pen{0, 0, dice.between(1, 2), dice.between(1, 2)};
                for (int i = 0; i <= line.span(); ++i)
                    bits.fill(pen.moved(line.at(i)), carved == dice.oneIn(12));
            }
            const int maxWidth = dice.between(1, 3);
            Scene scene = makeMap(
                side,
                [&](int x, int y) {
                    return bits.get({x, y});
                },
                dice.pick({Corners::Closed, Corners::Open}));
            const PreparedScene open(scene);
            const GapsByDefinition definition(open, open.bounds().grown(7), maxWidth);
            for (const Gap& gap : findGaps(open, maxWidth).gaps) {
                QVERIFY(!testLine(open, gap.witness).first);
                QVERIFY(definition.widthCrossedBy(gap.witness.from, gap.witness.to).value_or(99) <=
                        gap.width);
                QVERIFY(gap.exposed > 0);
                addLeakFixes(scene, {makeSealSprite(PreparedScene(scene), gap)});
                ++found;
            }
            const auto left = definition.anyWitnessIn(PreparedScene(scene));
            QVERIFY2(!left, qPrintable(QString("round %1").arg(round)));
        }
        QVERIFY(found > 150);
    }

    void thinWallsAreInNoSquareOfTheStep() {
        Dice dice(65);
        for (int round = 0; round < 30; ++round) {
            Scene scene{.settings = {.step = dice.between(1, 11)}};
            for (int wall = 0; wall < 8; ++wall)
                scene.sprites.push_back(makeTestWall(QString::number(wall),
                                                     {dice.between(-20, 10), dice.between(-20, 10),
                                                      dice.between(1, 20), dice.between(1, 20)}));
            const PreparedScene prepared(scene);
            const Box area = prepared.bounds();
            const int step = scene.settings.step;
            const Bitmap solid = obstacleBits(prepared, area);
            Bitmap expected = solid;
            for (const Point corner : everyPixel(solid.box()))
                if (const Box square{corner.x, corner.y, step, step}; std::ranges::all_of(
                        everyPixel(square), [&](Point at) { return solid.get(at); }))
                    expected.fill(square, false);
            const GapStudy study = findGaps(prepared);
            Bitmap patched(area.width, area.height);
            for (const BitPatch& patch : study.thin)
                patched.draw(patch.bits, patch.at - area.topLeft());
            QVERIFY(patched == expected);
            QCOMPARE(study.thinPixels, expected.count());
            QVERIFY(study.walls == area);
        }
    }
};

HITSCOPE_SUITE(GapsTest)
#include "gaps_test.moc"
