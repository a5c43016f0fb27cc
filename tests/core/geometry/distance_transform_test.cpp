#include "random_bitmap.h"

#include <support/suite.h>

#include <hitscope/geometry/distance_transform.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class DistanceTransformTest : public QObject {
    Q_OBJECT

    static std::int64_t squaredLength(Point offset) {
        return offset.x * offset.x + offset.y * offset.y;
    }

    static std::int64_t chessboardLength(Point offset) {
        return std::max(std::abs(offset.x), std::abs(offset.y));
    }

    static std::int64_t squaredGap(Point offset) {
        return squaredLength(
            {std::max(std::abs(offset.x) - 1, 0), std::max(std::abs(offset.y) - 1, 0)});
    }

    static std::int64_t measureToNearest(Point pixel, const std::vector<Point>& obstacles,
                                         std::int64_t (*metric)(Point)) {
        std::int64_t least = EuclideanDistanceTransform::infinite;
        for (const Point obstacle : obstacles)
            least = std::min(least, metric(obstacle - pixel));
        return least;
    }

private slots:
    void euclideanDistancesMatchBruteForce() {
        Dice dice(3);
        for (int round = 0; round < 150; ++round) {
            const Bitmap bits = makeRandomBitmap(dice);
            const std::vector<Point> obstacles = listPixels(bits, bits.box(), true);
            EuclideanDistanceTransform transform(bits);
            const int longestStep = dice.pick({1, 5});
            for (int y = dice.between(0, longestStep - 1); y < bits.height();
                 y += dice.between(1, longestStep)) {
                const std::span<const std::int64_t> row = transform.computeRow(y);
                for (int x = 0; x < bits.width(); ++x)
                    QCOMPARE(row[x], measureToNearest({x, y}, obstacles, squaredLength));
            }
        }
    }

    void chessboardDistancesMatchBruteForce() {
        Dice dice(4);
        for (int round = 0; round < 80; ++round) {
            const Bitmap bits = makeRandomBitmap(dice);
            const std::vector<Point> obstacles = listPixels(bits, bits.box(), true);
            const int limit = dice.pick({3, 512, 65535});
            const DistanceField field = computeChessboardDistances(bits, limit);
            for (int y = 0; y < bits.height(); ++y)
                for (int x = 0; x < bits.width(); ++x) {
                    const std::int64_t distance =
                        measureToNearest({x, y}, obstacles, chessboardLength);
                    QCOMPARE(field.at({x, y}), std::min<std::int64_t>(distance, limit));
                    const std::int64_t gap = std::clamp<std::int64_t>(distance - 1, 0, limit);
                    QCOMPARE(gapTo(bits, {x, y, 1, 1}, limit), gap);
                }
        }
    }

    void erosionMatchesBruteForce() {
        Dice dice(5);
        for (int round = 0; round < 120; ++round) {
            const Bitmap bits = makeRandomBitmap(dice);
            const double margin = dice.pick({0.0, 0.5, 1.0, 1.5, 2.0, 2.9, 5.0});
            const std::vector<Point> clear = listPixels(bits, bits.box().grown(1), false);
            Bitmap expected = bits;
            for (const Point pixel : listPixels(bits, bits.box(), true)) {
                const std::int64_t squared = measureToNearest(pixel, clear, squaredGap);
                expected.set(pixel, std::sqrt(squared) >= margin);
            }
            QVERIFY(erodeBitmap(bits, margin) == expected);
        }
    }
};

HITSCOPE_SUITE(DistanceTransformTest)
#include "distance_transform_test.moc"
