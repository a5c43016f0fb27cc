#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/geometry/coverage.h>
#include <hitscope/geometry/overlap.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/raster/shape_placing.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class GeometryTest : public QObject {
    Q_OBJECT

    static PlacedShape randomPlaced(Dice& dice) {
        return {randomShape(dice, 10),
                toAffine({{dice.between(-8, 8) / 2.0, dice.between(-8, 8) / 2.0},
                          dice.pick({0.0, 0.0, 90.0, 33.0}),
                          {dice.pick({1.0, 1.0, -1.0, 2.5}), dice.pick({1.0, 0.5})}})};
    }
    static PlacedShape moved(PlacedShape shape, Vec2 by) {
        shape.toWorld.shift = shape.toWorld.shift + by;
        return shape;
    }
    /// By GEOS, which has no hand in `meet`.
    static double sharedArea(const PlacedShape& a, const PlacedShape& b) {
        const std::vector rings{a.ring(0.001), b.ring(0.001)};
        double area = signedArea(rings[0]) + signedArea(rings[1]);
        for (const Ring& ring : uniteRings(rings))
            area -= signedArea(ring);
        return area;
    }
    /// The part of the ring that lies in one pixel, clipped side by side.
    static double areaWithin(Ring ring, Point pixel) {
        for (const auto& [way, limit] : {std::pair(Vec2{1, 0}, pixel.x + 1),
                                         {{-1, 0}, -pixel.x},
                                         {{0, 1}, pixel.y + 1},
                                         {{0, -1}, -pixel.y}}) {
            Ring kept;
            for (std::size_t index = 0; index < ring.size(); ++index) {
                const Vec2 from = ring[index];
                const Vec2 to = ring[(index + 1) % ring.size()];
                const double before = dot(from, way) - limit;
                const double after = dot(to, way) - limit;
                if (before <= 0)
                    kept.push_back(from);
                if (before * after < 0)
                    kept.push_back(from + (to - from) * (before / (before - after)));
            }
            ring = kept;
        }
        return ring.size() < 3 ? 0 : signedArea(ring);
    }

private slots:
    void shapesMeetWhenTheyShareArea() {
        Dice dice(1);
        int met = 0;
        for (int round = 0; round < 1200; ++round) {
            const PlacedShape a = randomPlaced(dice);
            const PlacedShape b = randomPlaced(dice);
            // In between lie the curves that graze, which may go either way.
            if (const double area = sharedArea(a, b); area > 0.05 || area < 1e-9)
                QVERIFY2(meet(a, b) == (area > 0.05), qPrintable(QString::number(round)));
            QVERIFY2(meet(b, a) == meet(a, b), qPrintable(QString::number(round)));
            met += meet(a, b) ? 1 : 0;
        }
        QVERIFY(met > 100);
        QVERIFY(met < 500);
    }

    void aSharedEdgeIsNotEnough() {
        const PlacedShape square{{HitShapeKind::Rect, {0, 0, 4, 4}}};
        const PlacedShape disc{{HitShapeKind::Circle, {0, 0, 50}}};
        QVERIFY(!meet(square, moved(square, {4, 1})));
        QVERIFY(meet(square, moved(square, {3.999, 1})));
        QVERIFY(!meet(disc, moved(disc, {60, 80})));
        QVERIFY(meet(disc, moved(disc, Vec2{60, 80} * 0.9998)));
        const PlacedShape cup{
            HitShape(Ring{{0, 0}, {1, 0}, {1, 4}, {5, 4}, {5, 0}, {6, 0}, {6, 5}, {0, 5}})};
        QVERIFY(!meet(cup, moved(square, {1, 0})));
        QVERIFY(meet(cup, moved(square, {1, 0.01})));
    }

    void movesAndTimesAgreeWithTestingEach() {
        Dice dice(2);
        for (int round = 0; round < 40; ++round) {
            const PlacedShape a = randomPlaced(dice);
            const PlacedShape b = randomPlaced(dice);
            Bitmap moves(30, 30);
            markMeetingMoves(a, b, moves, {-15, -15});
            for (int index = 0; index < 900; ++index)
                QCOMPARE(moves.get({index % 30, index / 30}),
                         meet(a, moved(b, toVec({index % 30 - 15, index / 30 - 15}))));
            const Vec2 velocity{dice.between(-9, 9) / 2.0, dice.between(-9, 9) / 2.0};
            std::vector<Span> times;
            addMeetingTimes(a, b, velocity, times);
            for (int step = -40; step < 40; ++step) {
                const double time = step * 0.1237;
                QCOMPARE(std::ranges::any_of(
                             times, [&](Span span) { return span.from < time && time < span.to; }),
                         meet(a, moved(b, velocity * time)));
            }
        }
    }

    void coverageIsTheAreaPixelByPixel() {
        Dice dice(3);
        for (int round = 0; round < 60; ++round) {
            Bitmap solid(14, 11);
            for (int patch = 0; patch < 5; ++patch)
                solid.fill({dice.between(0, 12), dice.between(0, 9), dice.between(1, 6),
                            dice.between(1, 6)},
                           !dice.oneIn(4));
            const std::vector shapes{randomShape(dice, 12), randomShape(dice, 12)};
            double inside = 0;
            double covered = 0;
            for (const Ring& ring : uniteRings(
                     {clockwise(shapes[0].ring(0.0002)), clockwise(shapes[1].ring(0.0002))})) {
                inside += signedArea(ring);
                for (int index = 0; index < 14 * 11; ++index)
                    covered += solid.get({index % 14, index / 14})
                                   ? areaWithin(ring, {index % 14, index / 14})
                                   : 0;
            }
            const Coverage coverage = measureCoverage(solid, shapes);
            QCOMPARE(coverage.solid, static_cast<double>(solid.count()));
            QVERIFY(std::abs(coverage.uncovered - (coverage.solid - covered)) < 0.1);
            QVERIFY(std::abs(coverage.empty - (inside - covered)) < 0.1);
        }
    }
};

HITSCOPE_SUITE(GeometryTest)
#include "geometry_test.moc"
