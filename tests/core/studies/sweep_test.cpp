#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/collision/swept/path.h>
#include <hitscope/studies/sweep/sweep_findings.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

namespace {

Sprite flying(Sprite sprite, Vec2 velocity) {
    sprite.velocity = velocity;
    return sprite;
}

/// A 2 px bullet from x = 0, and a wall of these columns at x = 24.
Sweep shotAt(const QString& wall, double speed) {
    const Scene scene{.settings = {.stride = 1},
                      .sprites = {flying(makeTestSprite("bullet", QStringList{"##"}), {speed, 0}),
                                  makeTestSprite("wall", QStringList{wall}, {24, 0})}};
    return sweep(PreparedScene(scene), 20);
}

/// The two sprites rendered at that time and tested as any still scene is.
PairResult renderedAt(const PreparedScene& scene, int a, int b, double time) {
    const Scene then = sceneAtTick(scene.scene(), time);
    return testPair(Raster(then.sprites[a], then.settings, scene.cache()),
                    Raster(then.sprites[b], then.settings, scene.cache()), then.settings.stride);
}

Scene movingScene(Dice& dice) {
    Scene scene = randomScene(dice, 3, 24, 9);
    scene.settings.engine =
        dice.oneIn(4) ? Engine::Canvas : engines[dice.between(0, engines.size() - 1)].engine;
    const auto speed = [&] {
        return dice.between(-12, 12) * dice.pick({0.0, 1.0, 1.0, 0.5, 0.37});
    };
    for (int index = 0; index < 3; ++index) {
        Sprite& sprite = scene.sprites.edit(index);
        sprite.velocity = dice.oneIn(4) ? Vec2() : Vec2{speed(), speed()};
        // They are nearest halfway through.
        sprite.pose.position = sprite.pose.position * 0.5 - sprite.velocity * 1.5;
    }
    return scene;
}

void compareWithBruteForce(const Sweep& found, int a, int b, std::array<int, 3>& kinds) {
    constexpr int moments = 64;
    const PreparedScene& scene = found.scene;
    std::optional<double> seen;
    std::optional<int> exact;
    std::optional<int> sampled;
    for (int moment = found.ticks * moments; moment >= 0; --moment) {
        const PairResult result = renderedAt(scene, a, b, double(moment) / moments);
        seen = result.first ? double(moment) / moments : seen;
        exact = result.first && moment % moments == 0 ? moment / moments : exact;
        sampled = result.hit && moment % moments == 0 ? moment / moments : sampled;
    }
    const auto event =
        std::ranges::find_if(found.events, [&](auto& e) { return e.a == a && e.b == b; });
    if (!scene.scene().testsPair(scene.scene().sprites[a], scene.scene().sprites[b])) {
        QVERIFY(event == found.events.end());
        return;
    }
    QVERIFY(event != found.events.end() || !seen);
    if (event == found.events.end())
        return;
    // The sweep may find a touch that falls between the moments tried, but then rendering must
    // confirm it.
    QVERIFY(event->time <= seen.value_or(found.ticks) + 1e-4);
    QCOMPARE(renderedAt(scene, a, b, event->time).first, std::optional(event->pixel));
    QCOMPARE(event->exact ? std::optional(event->exact->tick) : std::nullopt, exact);
    QCOMPARE(event->sampled ? std::optional(event->sampled->tick) : std::nullopt, sampled);
    if (exact)
        QCOMPARE(event->exact->area, renderedAt(scene, a, b, *exact).area);
    ++kinds[static_cast<int>(event->kind())];
}

bool someStartSlipsThrough(const std::vector<Span>& runs, double step) {
    // If any start does, one just past the end of a run does.
    return std::ranges::any_of(runs, [&](const Span& start) {
        return std::ranges::none_of(runs, [&](const Span& run) {
            return std::ceil((run.from - start.to - 1e-9) / step) * step + start.to + 1e-9 <=
                   run.to;
        });
    });
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void equalsBruteForce() {
        std::array<int, 3> kinds{};
        for (unsigned seed = 0; seed < 400; ++seed) {
            Dice dice(seed);
            const Sweep found = sweep(PreparedScene(movingScene(dice)), 3);
            for (const auto& [a, b] : {std::pair(0, 1), std::pair(0, 2), std::pair(1, 2)})
                compareWithBruteForce(found, a, b, kinds);
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("seed %1").arg(seed)));
        }
        QVERIFY(std::ranges::min(kinds) >= 10);
    }

    void findsATunnel() {
        const Sweep found = shotAt("###", 10);
        const SweepEvent& event = found.events.at(0);
        QCOMPARE(event.kind(), SweepKind::Tunnelled);
        QVERIFY(std::abs(event.time - 2.25) < 1e-4);
        QCOMPARE(event.pixel, (Point{24, 0}));
        QCOMPARE(event.safeSpeed, 4.0);
        QCOMPARE(sentence(found, event),
                 "The game sees no hit, yet bullet and wall pass through each other between "
                 "ticks 2 and 3. They first touch on (24, 0) at tick 2.25.");
    }

    void measuresHowDeepEachTestLetsItSink() {
        const Scene scene{
            .sprites = {flying(makeTestSprite("dart", QStringList{"....", "####"}), {1, 0}),
                        makeTestSprite("wall", QStringList{"######", "######"}, {6, 0})}};
        const SweepEvent event = sweep(PreparedScene(scene), 9).events.at(0);
        QCOMPARE(event.exact, (Detection{3, 1, 1}));
        // Only when C is 3 wide does sample 5 exist.
        QCOMPARE(event.sampled, (Detection{5, 3, 3}));
    }

    void tellsOfAWallPassedBeforeTheOneThatStopsIt() {
        const SweepEvent event = shotAt("#....############", 10).events.at(0);
        QCOMPARE(event.kind(), SweepKind::Caught);
        QVERIFY(event.passesUnseen);
        QVERIFY(!shotAt("############", 10).events.at(0).passesUnseen);
    }

    void noSafeSpeedTunnels() {
        int tried = 0;
        for (unsigned seed = 0; seed < 150; ++seed) {
            Dice dice(seed);
            const Scene scene = movingScene(dice);
            for (const SweepEvent& event : sweep(PreparedScene(scene), 3).events) {
                if (event.safeSpeed.value_or(0) < 0.05)
                    continue;
                Scene slowed = scene;
                const double share = *event.safeSpeed / event.speed * dice.pick({1.0, 0.93, 0.61});
                for (int index = 0; index < 3; ++index)
                    slowed.sprites.edit(index).velocity = scene.sprites[index].velocity * share;
                const auto events =
                    sweep(PreparedScene(slowed), static_cast<int>(400 / *event.safeSpeed)).events;
                const auto again = std::ranges::find_if(
                    events, [&](auto& e) { return e.a == event.a && e.b == event.b; });
                QVERIFY2(again != events.end(), qPrintable(QString("seed %1").arg(seed)));
                QVERIFY2(again->exact, qPrintable(QString("seed %1").arg(seed)));
                ++tried;
            }
        }
        QVERIFY(tried > 50);
    }

    void theSafeStepIsTheHighest() {
        Dice dice(5);
        int aboveLongest = 0;
        for (int round = 0; round < 300; ++round) {
            std::vector<Span> runs;
            double longest = 0;
            for (int count = dice.between(1, 6); count > 0; --count) {
                const double from =
                    (runs.empty() ? 0 : runs.back().to) + dice.between(1, 900) / 101.0;
                runs.push_back({from, from + dice.between(1, 500) / 97.0});
                longest = std::max(longest, runs.back().to - from);
            }
            const double safe = longestSafeStep(runs);
            for (int part = 1; part < 50; ++part)
                QVERIFY(!someStartSlipsThrough(runs, safe * part / 50));
            QVERIFY(!someStartSlipsThrough(runs, safe - 1e-6));
            QVERIFY(someStartSlipsThrough(runs, safe + 1e-6));
            aboveLongest += safe > longest + 0.01 ? 1 : 0;
        }
        QVERIFY(aboveLongest > 10);
    }

    void followsSpritesOfSeveralChunks() {
        QImage level = blankImage(1500, 40);
        for (int y = 0; y < 40; ++y)
            editTexelRow(level, y)[1203] = 0xff000000;
        for (const double rotation : {0.0, 30.0}) {
            Sprite bullet =
                flying(makeTestSprite("bullet", QStringList{"###", "###"}, {0, 20}), {50, 0});
            bullet.pose.rotation = rotation;
            const PreparedScene scene(Scene{.sprites = {bullet, makeTestSprite("level", level)}});
            const SweepEvent event = sweep(scene, 40).events.at(0);
            QCOMPARE(event.kind(), SweepKind::Tunnelled);
            QCOMPARE(event.pixel.x, 1203);
            QVERIFY(renderedAt(scene, 0, 1, event.time).first);
            QVERIFY(!renderedAt(scene, 0, 1, event.time - 1e-4).first);
        }
    }

    void refusesAPathPastTheLimit() {
        VERIFY_CONTAINS(catchRefusal([] { shotAt("#", 1e6); }),
                        "by tick 20 it lies past the limit");
    }

    void cancels() {
        const std::atomic<bool> stop = true;
        Dice dice(1);
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 sweep(PreparedScene(movingScene(dice)), 3, {.stop = &stop}));
    }
};

HITSCOPE_SUITE(SweepTest)
#include "sweep_test.moc"
