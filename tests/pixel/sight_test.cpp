#include "samples.h"

#include <hitscope/pixel/sight.h>
#include <support/suite.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

namespace {

constexpr std::array bothRules{Corners::Closed, Corners::Open};

/// The rule as it is stated: one pixel after another.
std::optional<Point> walkLine(const Bitmap& bits, Point from, Point to, Corners corners) {
    const std::int64_t dx = std::abs(to.x - from.x), dy = std::abs(to.y - from.y);
    const Point stepX{to.x < from.x ? -1 : 1, 0}, stepY{0, to.y < from.y ? -1 : 1};
    std::int64_t lead = dy - dx;
    for (Point at = from;;) {
        if (bits.get(at))
            return at;
        if (at == to)
            return std::nullopt;
        if (lead == 0 && corners == Corners::Closed)
            for (const Point beside : {at + stepX, at + stepY})
                if (bits.get(beside))
                    return beside;
        const bool alongX = lead <= 0, alongY = lead >= 0;
        at = at + (alongX ? stepX : Point{}) + (alongY ? stepY : Point{});
        lead += (alongX ? 2 * dy : 0) - (alongY ? 2 * dx : 0);
    }
}

/// The same for lines too long to walk: of the solid pixels whose squares the line meets, the
/// nearest.
std::optional<Point> nearestOnLine(const Bitmap& bits, Point from, Point to, Corners corners) {
    const Point d = to - from;
    const std::int64_t reach =
        std::abs(d.x) + std::abs(d.y) + (corners == Corners::Closed || from == to ? 1 : 0);
    const auto order = [from](Point p) {
        return std::pair(std::abs(p.x - from.x) + std::abs(p.y - from.y), std::abs(p.y - from.y));
    };
    std::optional<Point> nearest;
    const Box crop = intersection(Box::spanning(from, to), bits.box());
    for (int y = crop.y; y < crop.bottom(); ++y)
        for (int x = crop.x; x < crop.right(); ++x)
            if (2 * std::abs(std::int64_t{x - from.x} * d.y - std::int64_t{y - from.y} * d.x) <
                    reach &&
                bits.get({x, y}) && (!nearest || order({x, y}) < order(*nearest)))
                nearest = Point{x, y};
    return nearest;
}

template <class Naive>
bool castsLike(Naive naive, const SightMap& map, Point from, Point to) {
    return std::ranges::all_of(bothRules, [&](Corners corners) {
        return map.firstSolid(from, to, corners) == naive(map.bits(), from, to, corners);
    });
}

QString describeLine(const SightMap& map, Point from, Point to) {
    return describe(from) + " to " + describe(to) + " on " + describe(map.bits());
}

Bitmap obstaclesUpTo(Samples& samples, int side) {
    const int width = samples.edgyLength(side), height = samples.edgyLength(side);
    return samples.between(0, 1) == 0 ? samples.pattern(width, height)
                                      : samples.specks(width, height, 4 << samples.between(0, 9));
}

Point times(Point p, int factor) {
    return {p.x * factor, p.y * factor};
}

} // namespace

class SightTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { addTargetRows(); }
    void init() { useTargetOfRow(); }
    void cleanup() { useBestTarget(); }

    void cornerRules() {
        Bitmap bits(2, 2);
        bits.set({1, 0});
        bits.set({0, 1});
        const SightMap map(bits);
        QVERIFY(map.firstSolid({0, 0}, {1, 1}) == (Point{1, 0}));
        QVERIFY(map.firstSolid({1, 1}, {0, 0}) == (Point{0, 1}));
        QVERIFY(!map.firstSolid({0, 0}, {1, 1}, Corners::Open));
        QCOMPARE(visibility(bits, {0, 0}).count(), 1);
        QCOMPARE(visibility(bits, {0, 0}, Corners::Open).count(), 2);
    }

    void mapsWithNoPixelsAreClear() {
        for (const SightMap& map :
             {SightMap(), SightMap(Bitmap()), SightMap(Bitmap(0, 7)), SightMap(Bitmap(7, 0))}) {
            QVERIFY(!map.firstSolid({-5, -5}, {5, 5}));
            QVERIFY(!map.firstSolid({0, 0}, {0, 0}));
            QCOMPARE(visibility(map.bits(), {}).count(), 0);
        }
    }

    void raysEqualTheWalk() {
        Samples samples(1);
        for (int round = 0; round < 200; ++round) {
            const SightMap map(obstaclesUpTo(samples, 600));
            for (int ray = 0; ray < 100; ++ray) {
                const Box ends = map.bits().box().grown(ray % 3 * 40);
                const Point from = samples.within(ends);
                const Point to =
                    samples.within(ray % 4 == 0 ? Box{from.x, from.y, 1, 1}.grown(4) : ends);
                QVERIFY2(castsLike(walkLine, map, from, to),
                         qPrintable(describeLine(map, from, to)));
            }
        }
    }

    // A line through a corner has a direction of two odd numbers. The rest here are level, upright
    // or next to those.
    void raysThroughExactCornersEqualTheWalk() {
        Samples samples(2);
        for (int round = 0; round < 200; ++round) {
            const SightMap map(obstaclesUpTo(samples, 330));
            for (int ray = 0; ray < 150; ++ray) {
                const Point direction = samples.within(Box{0, 0, 1, 1}.grown(ray % 2 == 0 ? 1 : 7));
                Point middle = samples.within(map.bits().box());
                if (ray % 3 == 0)
                    middle = {middle.x & ~7, middle.y & ~63};
                const int reach = ray % 2 == 0 ? 400 : 40;
                const Point from = middle - times(direction, samples.between(0, reach));
                const Point to = middle + times(direction, samples.between(0, reach)) +
                                 Point{ray % 5 == 0 ? 1 : 0, 0};
                QVERIFY2(castsLike(walkLine, map, from, to),
                         qPrintable(describeLine(map, from, to)));
            }
        }
    }

    // With nothing else on the map, only the tile that holds the pixel can lead the ray to it.
    void raysFindALonePixelAtTheCornerOfABlock() {
        for (const int x : {63, 64, 127, 128})
            for (const int y : {63, 64, 127, 128}) {
                Bitmap bits(192, 192);
                bits.set({x, y});
                const SightMap map(bits);
                for (const Point direction :
                     {Point{1, 1}, Point{1, -1}, Point{-1, 1}, Point{-1, -1}})
                    for (const int reach : {60, 5000})
                        for (int nudges = 0; nudges < 27; ++nudges) {
                            const Point middle{x + nudges % 3 - 1, y};
                            const Point from =
                                middle - times(direction, reach) + Point{nudges / 3 % 3 - 1, 0};
                            const Point to =
                                middle + times(direction, reach) + Point{0, nudges / 9 - 1};
                            QVERIFY2(castsLike(walkLine, map, from, to),
                                     qPrintable(describeLine(map, from, to)));
                        }
            }
    }

    void raysFromFarAwayAreClippedExactly() {
        Samples samples(3);
        int blocked = 0;
        for (int round = 0; round < 100; ++round) {
            const SightMap map(obstaclesUpTo(samples, 130));
            for (int ray = 0; ray < 40; ++ray) {
                const int distant = (1 << (ray % 2 == 0 ? 27 : samples.between(9, 26))) - 200;
                const Point arm = ray % 4 < 2 ? samples.within(Box{0, 0, 1, 1}.grown(distant))
                                              : times(samples.within({-3, -3, 7, 7}), distant / 3);
                const Box around = map.bits().box().grown(2);
                const Point middle = samples.within(around);
                Point from = middle - arm, to = (ray % 3 == 0 ? middle : samples.within(around)) +
                                                (ray % 5 == 0 ? Point{} : arm);
                if (samples.between(0, 1) == 0)
                    std::swap(from, to);
                QVERIFY2(castsLike(nearestOnLine, map, from, to),
                         qPrintable(describeLine(map, from, to)));
                blocked += map.firstSolid(from, to) ? 1 : 0;
            }
        }
        QVERIFY(blocked > 500);
    }

    void raysStayExactAlongTheLongestMap() {
        Samples samples(4);
        const SightMap map(samples.specks(1 << 22, 3, 200));
        for (int ray = 0; ray < 2000; ++ray) {
            const Point from{(1 << 22) - samples.between(0, 3000), samples.between(-2, 4)};
            const Point to =
                from + samples.within(ray % 2 == 0 ? Box{-400, -5, 801, 11} : Box{-7, -7, 15, 15});
            QVERIFY2(castsLike(walkLine, map, from, to), qPrintable(describeLine(map, from, to)));
        }
    }

    void visibilityEqualsALineToEachPixel() {
        Samples samples(5);
        for (int round = 0; round < 300; ++round) {
            Bitmap bits = obstaclesUpTo(samples, round % 10 == 0 ? 70 : 34);
            const Point eye = samples.within(bits.box());
            bits.set(eye, round % 50 == 0);
            for (const Corners corners : bothRules) {
                Bitmap expected(bits.width(), bits.height());
                for (int y = 0; y < bits.height(); ++y)
                    for (int x = 0; x < bits.width(); ++x)
                        expected.set({x, y}, !walkLine(bits, eye, {x, y}, corners));
                QVERIFY2(visibility(bits, eye, corners) == expected,
                         qPrintable(describe(eye) + " in " + describe(bits)));
            }
        }
    }

    void visibilityAgreesWithRaysOnLargeMaps() {
        Samples samples(6);
        for (int round = 0; round < 16; ++round) {
            Bitmap bits = round == 0   ? samples.specks(16384, 7, 3000)
                          : round == 1 ? samples.specks(7, 16384, 9000)
                                       : obstaclesUpTo(samples, 530);
            const Point eye = samples.within(bits.box());
            bits.set(eye, false);
            const SightMap map(bits);
            for (const Corners corners : bothRules) {
                Bitmap expected(bits.width(), bits.height());
                for (int y = 0; y < bits.height(); ++y)
                    for (int x = 0; x < bits.width(); ++x)
                        expected.set({x, y}, !map.firstSolid(eye, {x, y}, corners));
                QVERIFY2(visibility(bits, eye, corners) == expected,
                         qPrintable(describe(eye) + " in " + describe(bits)));
            }
        }
    }
};

HITSCOPE_SUITE(SightTest)
#include "sight_test.moc"
