#include "random_bitmap.h"

#include <support/suite.h>

#include <hitscope/geometry/runs.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class RunsTest : public QObject {
    Q_OBJECT

    using Runs = std::vector<std::pair<int, int>>;

    static Runs scanPixelByPixel(const Bitmap& bits, int y, bool value) {
        Runs runs;
        for (int x = 0; x < bits.width(); ++x) {
            if (bits.get({x, y}) != value)
                continue;
            if (runs.empty() || runs.back().second != x)
                runs.emplace_back(x, x);
            ++runs.back().second;
        }
        return runs;
    }

private slots:
    void runsMatchAPixelScan() {
        Dice dice(1);
        for (int round = 0; round < 200; ++round) {
            const Bitmap bits = makeRandomBitmap(dice);
            const bool value = dice.oneIn(2);
            for (int y = 0; y < bits.height(); ++y) {
                Runs runs;
                forEachRunInRow(bits, y, value,
                                [&](int from, int to) { runs.emplace_back(from, to); });
                QCOMPARE(runs, scanPixelByPixel(bits, y, value));
            }
        }
    }
};

HITSCOPE_SUITE(RunsTest)
#include "runs_test.moc"
