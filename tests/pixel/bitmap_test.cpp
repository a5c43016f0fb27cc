#include "samples.h"

#include <support/suite.h>

#include <hitscope/pixel/blocked_positions.h>

#include <QTest>

#include <climits>

using namespace hitscope;
using namespace hitscope::test;

namespace {

/// Built a pixel at a time, so comparing with it also shows that the bits past the width are zero.
template <class IsSet>
Bitmap plotted(int width, int height, IsSet isSet) {
    Bitmap bits(width, height);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            bits.set({x, y}, isSet(Point{x, y}));
    return bits;
}

} // namespace

class BitmapTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { addTargetRows(); }
    void init() { useTargetOfRow(); }
    void cleanup() { useBestTarget(); }

    void blockedPositionsAreWhereTheBodyMeetsAnObstacle() {
        Samples samples(9);
        for (int round = 0; round < 150; ++round) {
            const Bitmap body = samples.pattern(samples.between(1, round % 5 == 0 ? 140 : 12),
                                                samples.between(1, 7));
            const Point room{samples.edgyLength(330), samples.between(1, 9)};
            const Point size{body.width() + room.x - 1, body.height() + room.y - 1};
            const Bitmap obstacles = round % 2 == 0 ? samples.pattern(size.x, size.y)
                                                    : samples.specks(size.x, size.y, 300);
            const auto meets = [&](Point at) {
                for (int y = 0; y < body.height(); ++y)
                    for (int x = 0; x < body.width(); x += 64)
                        if ((body.word({x, y}) & obstacles.word(at + Point{x, y})) != 0)
                            return true;
                return false;
            };
            QVERIFY2(markBlockedPositions(obstacles, body) == plotted(room.x, room.y, meets),
                     qPrintable(QString::number(round)));
        }
    }

    // The buffer starts and ends on an alpha byte, so AddressSanitizer sees any read outside the
    // view.
    void packsAlphaOfEveryWidthAndStride() {
        Samples samples(1);
        for (const int pixelStride : {1, 2, 3, 4})
            for (int width = 1; width <= 200; ++width) {
                const int height = samples.between(1, 3),
                          rowStride = width * pixelStride + samples.between(0, 5);
                const int threshold =
                    std::array{1, 127, 128, 129, 255, samples.between(1, 255)}[width % 6];
                std::vector<std::uint8_t> bytes((height - 1) * rowStride +
                                                (width - 1) * pixelStride + 1);
                for (std::uint8_t& byte : bytes)
                    byte = samples.between(0, 1) == 0 ? samples.between(0, 255)
                                                      : threshold - samples.between(0, 1);
                const bool bottomUp = samples.between(0, 1) == 0;
                const AlphaView view{bytes.data() + (bottomUp ? (height - 1) * rowStride : 0),
                                     width, height, pixelStride, bottomUp ? -rowStride : rowStride};
                const Bitmap expected = plotted(width, height, [&](Point p) {
                    return view.first[p.y * view.rowStride + p.x * pixelStride] >= threshold;
                });
                QVERIFY2(Bitmap::fromAlpha(view, threshold) == expected,
                         qPrintable(describe(expected)));
            }
    }

    void thresholdsPastAByteTakeAllOrNothing() {
        std::vector<std::uint8_t> bytes(70, 255);
        bytes[3] = 0;
        const AlphaView view{bytes.data(), 70, 1, 1, 70};
        QCOMPARE(Bitmap::fromAlpha(view, 0).count(), 70);
        QCOMPARE(Bitmap::fromAlpha(view, 255).count(), 69);
        QCOMPARE(Bitmap::fromAlpha(view, 256).count(), 0);
    }

    void countsAndBounds() {
        Samples samples(2);
        for (int round = 0; round < 300; ++round) {
            const int width = samples.edgyLength(330);
            const Bitmap bits = samples.pattern(width, samples.edgyLength(40));
            std::int64_t count = 0;
            Box bounds;
            for (int y = 0; y < bits.height(); ++y)
                for (int x = 0; x < width; ++x)
                    if (bits.get({x, y})) {
                        ++count;
                        bounds = enclosing(bounds, {x, y, 1, 1});
                    }
            QCOMPARE(bits.count(), count);
            QVERIFY2(bits.bounds() == bounds, qPrintable(describe(bits)));
        }
    }

    void readsWordsFromAnywhere() {
        Samples samples(3);
        for (int round = 0; round < 40; ++round) {
            const Bitmap bits = samples.specks(samples.edgyLength(200), 2, 2);
            for (int x = -66; x < bits.width() + 2; ++x) {
                const int y = samples.between(-1, 2);
                std::uint64_t expected = 0;
                for (int bit = 0; bit < 64; ++bit)
                    expected |= std::uint64_t{bits.get({x + bit, y})} << bit;
                QCOMPARE(bits.word({x, y}), expected);
            }
        }
    }

    void fillsAndClears() {
        Samples samples(4);
        for (int round = 0; round < 500; ++round) {
            const Bitmap before = samples.pattern(samples.edgyLength(330), 5);
            const Box area{samples.edgyLength(330) - 16, samples.between(-2, 5),
                           samples.edgyLength(330) - 1, samples.between(-1, 6)};
            const bool value = round % 2 == 0;
            Bitmap after = before;
            after.fill(area, value);
            QVERIFY(after == plotted(before.width(), 5, [&](Point p) {
                        return area.contains(p) ? value : before.get(p);
                    }));
        }
    }

    void drawsClipped() {
        Samples samples(5);
        for (int round = 0; round < 1500; ++round) {
            const Bitmap before = samples.specks(samples.edgyLength(600), 3, 9);
            const Bitmap source =
                round % 10 == 0 ? before : samples.pattern(samples.edgyLength(600), 3);
            Point at = samples.within(Box::fromEdges(-source.width(), -3, before.width() + 1, 4));
            at.x &= round % 3 == 0 ? ~63 : ~0;
            Bitmap after = before;
            after.draw(round % 10 == 0 ? after : source, at);
            QVERIFY2(
                after == plotted(before.width(), 3,
                                 [&](Point p) { return before.get(p) || source.get(p - at); }),
                qPrintable(describe(source) + " at " + describe(at) + " on " + describe(before)));
        }
    }

    void editsFarAwayChangeNothing() {
        Bitmap bits(70, 3), source(70, 3);
        source.fill(source.box());
        for (const int distant : {INT_MIN, INT_MAX}) {
            bits.draw(source, {distant, 0});
            bits.draw(source, {0, distant});
            bits.fill({distant, 0, 100, 3});
        }
        QCOMPARE(bits.count(), 0);
    }

    void worksWithNoPixels() {
        for (Bitmap bits : {Bitmap(), Bitmap(0, 5), Bitmap(5, 0), Bitmap::fromAlpha({}, 1)}) {
            bits.fill({-1, -1, 9, 9});
            bits.draw(Bitmap(3, 3), {});
            QCOMPARE(bits.count(), 0);
            QCOMPARE(bits.word({-1, 0}), 0U);
            QVERIFY(bits.bounds().empty());
        }
    }
};

HITSCOPE_SUITE(BitmapTest)
#include "bitmap_test.moc"
