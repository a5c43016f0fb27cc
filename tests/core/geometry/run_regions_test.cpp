#include "random_bitmap.h"

#include <support/suite.h>

#include <hitscope/geometry/run_regions.h>
#include <hitscope/pixel/bit_algebra.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class RunRegionsTest : public QObject {
    Q_OBJECT

    static Bitmap floodFill(const Bitmap& bits, Point start, bool byCorners) {
        Bitmap filled(bits.width(), bits.height());
        std::vector<Point> open{start};
        while (!open.empty()) {
            const Point pixel = open.back();
            open.pop_back();
            if (!bits.box().contains(pixel) || filled.get(pixel) ||
                bits.get(pixel) != bits.get(start))
                continue;
            filled.set(pixel);
            for (int dy = -1; dy <= 1; ++dy)
                for (int dx = -1; dx <= 1; ++dx)
                    if (byCorners || dx == 0 || dy == 0)
                        open.push_back(pixel + Point{dx, dy});
        }
        return filled;
    }

private slots:
    void regionsMatchAFloodFill() {
        Dice dice(2);
        for (int round = 0; round < 150; ++round) {
            const Bitmap bits = makeRandomBitmap(dice);
            const bool value = dice.oneIn(2);
            const bool byCorners = dice.oneIn(2);
            const RunRegions found(bits, value, byCorners);
            Bitmap labelled(bits.width(), bits.height());
            int count = 0;
            for (const Point start : listPixels(bits, bits.box(), value)) {
                if (labelled.get(start))
                    continue;
                const Bitmap region = floodFill(bits, start, byCorners);
                for (const Point pixel : listPixels(region, region.bounds(), true))
                    QCOMPARE(found.at(pixel), count);
                QCOMPARE(found.regions()[count].area, region.count());
                QVERIFY(found.regions()[count].box == region.bounds());
                const Box area = bits.box().moved({dice.between(-3, 3), dice.between(-3, 3)});
                const auto isCurrent = [&](int number) { return number == count; };
                QVERIFY(found.toBitmap(area, isCurrent) == cropped(region, area));
                labelled.draw(region, {});
                ++count;
            }
            QCOMPARE(std::ssize(found.regions()), count);
            for (const Point pixel : listPixels(bits, bits.box(), !value))
                QCOMPARE(found.at(pixel), -1);
        }
    }
};

HITSCOPE_SUITE(RunRegionsTest)
#include "run_regions_test.moc"
