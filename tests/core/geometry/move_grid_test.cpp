#include "random_bitmap.h"

#include <support/suite.h>

#include <hitscope/geometry/move_grid.h>
#include <hitscope/pixel/bit_algebra.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class MoveGridTest : public QObject {
    Q_OBJECT

    static Bitmap scatter(Dice& dice, Point size, int rarity) {
        Bitmap bits(size.x, size.y);
        for (int count = size.x * size.y / rarity; count > 0; --count)
            bits.set({dice.between(0, size.x - 1), dice.between(0, size.y - 1)});
        return bits;
    }

    static Bitmap fillMoveByMove(const MoveGrid& grid, std::vector<Point> waiting) {
        Bitmap reached(grid.free.width(), grid.free.height());
        while (!waiting.empty()) {
            const Point at = waiting.back();
            waiting.pop_back();
            if (!grid.free.get(at) || reached.get(at))
                continue;
            reached.set(at);
            for (const Direction direction : allDirections)
                if (grid.canMove(at, direction))
                    waiting.push_back(at + toStep(direction));
        }
        return reached;
    }

private slots:
    void theFillAgreesWithOneMoveAtATime() {
        Dice dice(4);
        for (int round = 0; round < 200; ++round) {
            const int width = dice.pick({1, 63, 64, 65, 200, 4096, 4200});
            const Point size{width, dice.between(1, width > 200 ? 8 : 140)};
            MoveGrid grid{inverted(scatter(dice, size, dice.pick({2, 3, 12, 500})))};
            for (Bitmap& stops : grid.stops)
                if (dice.oneIn(4))
                    stops = scatter(dice, size, 5);
            const std::vector<Point> seeds = listPixels(
                scatter(dice, size, std::max(size.x * size.y / 3, 1)), grid.free.box(), true);
            QVERIFY2(floodFill(grid, seeds) == fillMoveByMove(grid, seeds),
                     qPrintable(QString::number(round)));
        }
    }
};

HITSCOPE_SUITE(MoveGridTest)
#include "move_grid_test.moc"
