#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/collision/separation.h>
#include <hitscope/raster/prepared_scene.h>
#include <hitscope/studies/offset_map/sampled_map.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class MissMapTest : public QObject {
    Q_OBJECT

    static std::vector<Raster> makeRasters(const SharedList<Sprite>& sprites) {
        const PreparedScene scene(Scene{.sprites = sprites});
        return {scene.rasters().begin(), scene.rasters().end()};
    }

    static std::vector<Raster> randomFrames(Dice& dice, int count, int width, int height) {
        SharedList<Sprite> sprites;
        for (int index = 0; index < count; ++index) {
            Sprite sprite = makeTestSprite(
                QString::number(index),
                randomArt(dice, dice.between(width / 2 + 1, width), dice.between(1, height)),
                {dice.between(-20, 20) / 4.0, dice.between(-20, 20) / 4.0});
            sprite.pose.rotation = width < 20 && dice.oneIn(3) ? dice.between(0, 359) : 0;
            sprites.push_back(sprite);
        }
        return makeRasters(sprites);
    }

    /// One stride, by testing each pair of frames at each move in turn.
    static void compareWithEveryTest(const StrideScan& map, const StrideMisses& found,
                                     const std::vector<Raster>& a, const std::vector<Raster>& b) {
        const Box moves = map.moves.grown(1);
        StrideMisses expected{.stride = found.stride,
                              .missedMoves = Bitmap(map.moves.width, map.moves.height)};
        Bitmap touchingMoves = expected.missedMoves;
        std::int64_t cases = 0, touching = 0, reads = 0;
        for (int index = 0; index < std::ssize(a) * std::ssize(b) * moves.area(); ++index) {
            const int frames = index / int(moves.area()), pixel = index % int(moves.area());
            const MissCase at{moves.topLeft() + Point{pixel % moves.width, pixel / moves.width},
                              frames / int(b.size()), frames % int(b.size())};
            const PairResult result =
                testPair(a[at.frameA], b[at.frameB].moved(at.move), found.stride);
            cases += result.c.empty() ? 0 : 1;
            reads += result.reads;
            if (!result.first)
                continue;
            ++touching;
            touchingMoves.set(map.toMapPixel(at.move));
            if (result.hit)
                continue;
            ++expected.missed;
            expected.missedMoves.set(map.toMapPixel(at.move));
            if (result.area > expected.largestMissed) {
                expected.largestMissed = result.area;
                expected.worst = at;
            }
        }
        expected.missRate = touching == 0 ? 0 : double(expected.missed) / double(touching);
        expected.meanReads = double(reads) / double(cases);
        QCOMPARE(map.cases, cases);
        QCOMPARE(map.touching, touching);
        QVERIFY(map.touchingMoves == touchingMoves);
        QCOMPARE(found.missed, expected.missed);
        QCOMPARE(found.meanReads, expected.meanReads);
        QVERIFY(found == expected);
    }

private slots:
    void theWidestGapEqualsMeasuringEveryMove() {
        Dice dice(9);
        int measured = 0;
        for (int round = 0; round < 60; ++round) {
            const auto rasters = PreparedScene(randomScene(dice, 2, 10, 9)).rasters();
            const Raster& a = rasters[0];
            std::optional<double> widest;
            const Box moves = a.box().grown(60).moved(-rasters[1].box().topLeft());
            for (int k = 0; k < moves.area(); ++k)
                if (const Raster b = rasters[1].moved(pairSample(moves, 1, k));
                    a.box().meets(b.box()) && !touches(a, b))
                    if (const auto gap = clearance(a, b))
                        widest = std::max(widest.value_or(0), gap->distance);
            const auto found = findWidestGapWithinBoxes(a, rasters[1]);
            QCOMPARE(found ? std::optional(found->distance) : std::nullopt, widest);
            if (found)
                QCOMPARE(clearance(a, rasters[1].moved(found->move))->distance, found->distance);
            measured += widest > 1 ? 1 : 0;
        }
        QVERIFY(measured > 20);
    }

    void equalsEveryTestInTurn() {
        Dice dice(61);
        std::int64_t missed = 0;
        for (int round = 0; round < 18; ++round) {
            const bool wide = round % 3 == 0;
            const int frames = round % 3 == 1 ? 2 : 1;
            const auto a = randomFrames(dice, frames, wide ? 140 : 10, wide ? 4 : 10);
            const auto b = randomFrames(dice, frames, wide ? 140 : 10, wide ? 4 : 10);
            const StrideScan map = scanStrides(a, b, dice.pick({17, 63, 64, 65, 200}));
            QCOMPARE(map.strides.size(), 17U);
            for (const StrideMisses& stride : map.strides) {
                compareWithEveryTest(map, stride, a, b);
                missed += stride.missed;
            }
        }
        QVERIFY(missed > 10'000);
    }

    void aWorkedCase() {
        const auto pair = makeRasters({makeTestSprite("a", QStringList{".#"}),
                                       makeTestSprite("b", QStringList{"##"}, {10, 3})});
        const StrideScan map = scanStrides(pair[0], pair[1], 5);
        QVERIFY(map.moves == (Box{-11, -3, 3, 1}));
        QCOMPARE(map.strides.size(), 16U);
        const StrideMisses& two = *map.find(2);
        QCOMPARE(map.verdictAt(two, {-11, -3}), Verdict::Clear);
        QCOMPARE(map.verdictAt(two, {-10, -3}), Verdict::Missed);
        QCOMPARE(map.verdictAt(two, {-9, -3}), Verdict::Found);
        QCOMPARE(map.cheapestWithin(0).stride, 1);
        QCOMPARE(map.cheapestWithin(1).stride, 2);
        QVERIFY(map.find(17) == nullptr);
    }

    void isTheSameOnAnyNumberOfThreads() {
        Dice dice(62);
        const auto frames = randomFrames(dice, 2, 90, 90);
        QVERIFY(scanStrides(frames, frames, 1, {.threads = 1}) ==
                scanStrides(frames, frames, 1, {.threads = 4}));
    }

    void refusesAndCancels() {
        const auto large = makeRasters({makeTestWall("a", {0, 0, 2000, 2000})});
        VERIFY_CONTAINS(catchRefusal([&] { scanStrides(large, large); }), "limit");
        VERIFY_CONTAINS(catchRefusal([&] { scanStrides(large[0], Raster()); }), "add art");
        const auto small = makeRasters({makeTestWall("a", {0, 0, 9, 9})});
        const std::atomic<bool> stop = true;
        QVERIFY_THROWS_EXCEPTION(Cancelled, scanStrides(small, small, 1, {.stop = &stop}));
    }

    void movesPixelsExactlyUnderEveryEngine() {
        for (const EngineTraits& facts : engines)
            for (const double x : {-1.5, -0.5, 0.0, 0.5, 2.25})
                for (int move = -4; move <= 4; ++move) {
                    const Settings settings{.engine = facts.engine};
                    Sprite sprite = makeTestSprite("a", QStringList{"##"}, {x, -x});
                    const Box before = Raster(sprite, settings, nullptr).box();
                    sprite.pose.position = positionAfterMove(sprite, settings, {move, move});
                    QVERIFY(Raster(sprite, settings, nullptr).box() == before.moved({move, move}));
                }
    }
};

HITSCOPE_SUITE(MissMapTest)
#include "miss_map_test.moc"
