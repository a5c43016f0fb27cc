#include "samples.h"

#include <hitscope/pixel/mask.h>
#include <support/suite.h>

#include <QTest>

#include <climits>

using namespace hitscope;
using namespace hitscope::test;

namespace {

struct Contact {
    std::int64_t area = 0;
    std::optional<Point> first;
};

Contact naiveContact(const Bitmap& a, const Bitmap& b, Point offset) {
    Contact contact;
    const Box c = intersection(a.box(), b.box().moved(offset));
    for (int y = c.y; y < c.bottom(); ++y)
        for (int x = c.x; x < c.right(); ++x)
            if (a.get({x, y}) && b.get(Point{x, y} - offset) && contact.area++ == 0)
                contact.first = Point{x, y};
    return contact;
}

bool kernelsGive(const Contact& expected, const Mask& a, const Mask& b, Point offset) {
    return overlaps(a, b, offset) == (expected.area > 0) &&
           overlapArea(a, b, offset) == expected.area &&
           firstContact(a, b, offset) == expected.first;
}

/// Every offset at which the boxes meet, and a border of those at which they just do not.
Box offsetsRound(const Box& a, const Box& b) {
    return Box::fromEdges(-b.width, -b.height, a.width + 1, a.height + 1);
}

Bitmap patternUpTo(Samples& samples, int side) {
    const int width = samples.edgyLength(side);
    return samples.pattern(width, samples.edgyLength(side));
}

Bitmap filledBitmap(int width, int height) {
    Bitmap bits(width, height);
    bits.fill(bits.box());
    return bits;
}

} // namespace

class MaskTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { addTargetRows(); }
    void init() { useTargetOfRow(); }
    void cleanup() { useBestTarget(); }

    void keepsItsPixels() {
        Samples samples(1);
        for (int round = 0; round < 300; ++round) {
            const Bitmap bits = patternUpTo(samples, std::array{17, 33, 65, 270}[round % 4]);
            const Mask mask(bits);
            QVERIFY(mask.toBitmap() == bits);
            QVERIFY(mask.bounds() == bits.bounds());
            for (int read = 0; read < 200; ++read) {
                const Point p =
                    samples.within(Box::fromEdges(-66, -1, bits.width() + 2, bits.height() + 1));
                QCOMPARE(mask.word(p), bits.word(p));
                QCOMPARE(mask.solid(p), bits.get(p));
            }
        }
    }

    void pairsOfEverySizeEqualNaive() {
        Samples samples(2);
        for (const int sideA : {17, 33, 65, 130, 254, 530})
            for (const int sideB : {17, 33, 65, 130, 254, 530})
                for (int round = 0; round < 30; ++round) {
                    const Bitmap a = patternUpTo(samples, sideA), b = patternUpTo(samples, sideB);
                    const Mask maskA(a), maskB(b);
                    for (int move = 0; move < 30; ++move) {
                        Point offset = samples.within(offsetsRound(a.box(), b.box()));
                        offset.x &= move % 5 == 0 ? ~63 : ~0;
                        QVERIFY2(kernelsGive(naiveContact(a, b, offset), maskA, maskB, offset),
                                 qPrintable(describe(b) + " at " + describe(offset) + " on " +
                                            describe(a)));
                    }
                }
    }

    void fullMasksMeetInTheirBoxes() {
        for (const int sideA : {1, 16, 17, 32, 33, 64, 65, 129})
            for (const int sideB : {1, 16, 32, 64, 65}) {
                const Mask a(filledBitmap(sideA, sideA)), b(filledBitmap(sideB, sideB));
                const Box offsets = offsetsRound(a.box(), b.box());
                for (int y = offsets.y; y < offsets.bottom(); ++y)
                    for (int x = offsets.x; x < offsets.right(); ++x)
                        if (const Box c = intersection(a.box(), b.box().moved({x, y}));
                            !kernelsGive(
                                {c.area(), c.empty() ? std::nullopt : std::optional(c.topLeft())},
                                a, b, {x, y}))
                            QFAIL(qPrintable(QString("%1 at %2 on %3")
                                                 .arg(sideB)
                                                 .arg(describe(Point{x, y}))
                                                 .arg(sideA)));
            }
    }

    // Only the first 128 rows in common have their spans compared, and an edge is a byte.
    void contactsAtTheEndsOfTheSpansAreFound() {
        Samples samples(9);
        for (const int side : {128, 129, 251, 252, 253})
            for (int round = 0; round < 200; ++round) {
                Bitmap a(side, side), b(side, side);
                for (const Point pixel : {Point{0, 0}, Point{side - 1, side - 1}}) {
                    a.set(pixel);
                    b.set({side - 1 - pixel.x, pixel.y});
                }
                const Point inA = samples.within(a.box()),
                            inB = round % 2 == 0 ? samples.within(b.box()) : Point{0, side - 1};
                a.fill({inA.x, inA.y, samples.between(1, 9), 1});
                b.set(inB);
                for (const Point offset :
                     {inA - inB, inA - inB - Point{1, 0}, Point{side - 1, 0}, Point{-side, side}})
                    QVERIFY(kernelsGive(naiveContact(a, b, offset), Mask(a), Mask(b), offset));
            }
    }

    // A coarse grid that is off by one cell loses just such contacts.
    void findsContactsOfOnePixel() {
        Samples samples(3);
        for (int round = 0; round < 3000; ++round) {
            const auto sparse = [&samples](Point& speck) {
                const int width = samples.edgyLength(600);
                Bitmap bits(width, samples.edgyLength(300));
                for (int count = 0; count < 3; ++count)
                    bits.set(speck = samples.within(bits.box()));
                bits.set({samples.between(0, 1) * (width - 1),
                          samples.between(0, 1) * (bits.height() - 1)});
                speck = samples.between(0, 3) == 0 ? Point{width - 1, bits.height() - 1} : speck;
                bits.set(speck);
                return Mask(bits);
            };
            Point inA, inB;
            const Mask a = sparse(inA), b = sparse(inB);
            QVERIFY(overlaps(a, b, inA - inB));
            QVERIFY(overlapArea(a, b, inA - inB) >= 1);
            QVERIFY(!readsBefore(inA, firstContact(a, b, inA - inB).value()));
        }
    }

    void farOffsetsAndEmptyMasksMeetNothing() {
        std::vector<Mask> masks{Mask(), Mask(Bitmap(0, 9)), Mask(Bitmap(300, 300))};
        const std::size_t emptyOnes = masks.size();
        for (const int side : {9, 20, 40, 90}) {
            Bitmap bits(side + 3, side + 3);
            bits.fill({3, 3, side, side});
            masks.emplace_back(bits);
        }
        for (std::size_t a = 0; a < masks.size(); ++a)
            for (std::size_t b = 0; b < masks.size(); ++b) {
                QCOMPARE(overlaps(masks[a], masks[b], {}), a >= emptyOnes && b >= emptyOnes);
                QCOMPARE(contactMap(masks[a], masks[b]).count() > 0,
                         a >= emptyOnes && b >= emptyOnes);
                for (const int distant : {INT_MIN, -65536, 65536, INT_MAX})
                    for (const Point offset :
                         {Point{distant, 0}, Point{0, distant}, Point{distant, distant}})
                        QVERIFY(kernelsGive({}, masks[a], masks[b], offset));
            }
    }

    void takesTheLongestSides() {
        const Mask wide(filledBitmap(16384, 70)), tall(filledBitmap(70, 16384));
        QVERIFY(kernelsGive({16383 * 69, Point{1, 1}}, wide, wide, {1, 1}));
        QVERIFY(kernelsGive({69 * 16383, Point{0, 0}}, tall, tall, {-1, -1}));
        QVERIFY(kernelsGive({70, Point{16383, 0}}, wide, tall, {16383, -16000}));
        QVERIFY(kernelsGive({1, Point{0, 16383}}, tall, wide, {-16383, 16383}));
    }

    void copiesOutliveTheOriginal() {
        auto original = std::make_unique<Mask>(filledBitmap(90, 90));
        const Mask copy = *original;
        original.reset();
        QCOMPARE(overlapArea(copy, copy, {}), 8100);
    }

    void contactMapEqualsADrawForEachPixel() {
        Samples samples(4);
        for (int round = 0; round < 200; ++round) {
            const Bitmap a = patternUpTo(samples, round % 4 == 0 ? 200 : 66);
            const Bitmap b = patternUpTo(samples, round % 4 == 1 ? 200 : 66);
            Bitmap expected(a.width() + b.width() - 1, a.height() + b.height() - 1);
            for (int y = 0; y < b.height(); ++y)
                for (int x = 0; x < b.width(); ++x)
                    if (b.get({x, y}))
                        expected.draw(a, {b.width() - 1 - x, b.height() - 1 - y});
            QVERIFY2(contactMap(Mask(a), Mask(b)) == expected,
                     qPrintable(describe(b) + " on " + describe(a)));
        }
    }

    void contactMapIsOverlapAtEveryOffset() {
        Samples samples(5);
        Bitmap stairs(240, 90);
        for (int step = 0; step < 30; ++step)
            stairs.fill({8 * step, step, 7, 2 * step + 1});
        const Mask a(samples.specks(70, 50, 700)), b(stairs);
        const Bitmap map = contactMap(a, b);
        for (int y = 0; y < map.height(); ++y)
            for (int x = 0; x < map.width(); ++x)
                QCOMPARE(map.get({x, y}), overlaps(a, b, {x - b.width() + 1, y - b.height() + 1}));
    }
};

HITSCOPE_SUITE(MaskTest)
#include "mask_test.moc"
