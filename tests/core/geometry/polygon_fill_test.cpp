#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/geometry/polygon_fill.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class PolygonFillTest : public QObject {
    Q_OBJECT

    /// By counting the edges that a ray to the left crosses.
    static bool isInside(const std::vector<Vec2>& polygon, Vec2 point) {
        bool inside = false;
        for (std::size_t index = 0; index < polygon.size(); ++index) {
            const Vec2 from = polygon[index];
            const Vec2 to = polygon[(index + 1) % polygon.size()];
            if ((from.y <= point.y) == (to.y <= point.y))
                continue;
            const double x = from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
            if (x <= point.x)
                inside = !inside;
        }
        return inside;
    }

private slots:
    void fillMatchesAPointInPolygonTest() {
        Dice dice(6);
        for (int round = 0; round < 300; ++round) {
            const double unit = dice.pick({1.0, 0.5, 0.37});
            std::vector<Vec2> polygon(dice.between(0, 12));
            for (Vec2& corner : polygon)
                corner = toVec({dice.between(-20, 60), dice.between(-20, 40)}) * unit;
            const Box area{dice.between(-10, 10), dice.between(-10, 10), dice.between(1, 70),
                           dice.between(1, 25)};
            Bitmap expected(area.width, area.height);
            for (int y = 0; y < area.height; ++y)
                for (int x = 0; x < area.width; ++x) {
                    const Vec2 sample{area.x + x + pixelSampleOffset,
                                      area.y + y + pixelSampleOffset};
                    expected.set({x, y}, isInside(polygon, sample));
                }
            QVERIFY(fillPolygon(polygon, area) == expected);
        }
    }

    void anEdgeThroughPixelCentresCoversThemOnce() {
        const std::vector<Vec2> square{{0.5, 0.5}, {3.5, 0.5}, {3.5, 3.5}, {0.5, 3.5}};
        const Bitmap filled = fillPolygon(square, {0, 0, 6, 6});
        QVERIFY(filled.bounds() == (Box{1, 1, 3, 3}));
        QCOMPARE(filled.count(), 9);
    }
};

HITSCOPE_SUITE(PolygonFillTest)
#include "polygon_fill_test.moc"
