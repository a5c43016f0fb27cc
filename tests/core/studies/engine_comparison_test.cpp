#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/studies/engines/engine_comparison.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class EngineComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void eachEngineHasItsThreshold() {
        const QImage ramp = alphaRow({0, 1, 25, 26, 127, 128, 254, 255});
        Scene scene{.sprites = {makeTestSprite("a", ramp), makeTestSprite("b", ramp)}};
        const EngineComparison comparison = compareEngines(PreparedScene(scene), 0, 1);
        QStringList answers;
        for (const EngineAnswer& answer : comparison.answers)
            answers << QString("%1: %2%3")
                           .arg(answer.notation)
                           .arg(answer.result.area)
                           .arg(answer.approximation);
        QCOMPARE(answers,
                 (QStringList{"alpha ≠ 0: 7", "alpha > 127: 3", "alpha ≥ 1: 7", "alpha ≥ 255: 1",
                              "alpha > tolerance 0: 7", "alpha / 255 > 0.1: 5", "alpha ≠ 0: 7",
                              "alpha > 127: 3", "alpha / 255 > 0.1: 5"}));
        QCOMPARE(comparison.disputed.count(), 6);
        QVERIFY(comparison.firstDisputed == (Point{1, 0}));
        QVERIFY(std::ranges::any_of(comparison.answers, [&](const EngineAnswer& answer) {
            return answer.result.verdict() != comparison.answers[0].result.verdict();
        }));

        scene.settings.threshold = 100;
        QCOMPARE(compareEngines(PreparedScene(scene), 0, 1).disputed.count(), 0);
        VERIFY_CONTAINS(catchRefusal([&] { compareEngines(PreparedScene(scene), 1, 1); }),
                        "two different sprites");
    }

    void marksWhatCannotBeReproduced() {
        const auto approximate = [](const Pose& pose) {
            Scene scene{.sprites = {makeTestSprite("a", QStringList{"##"}),
                                    makeTestSprite("b", QStringList{"##"})}};
            scene.sprites.edit(1).pose = pose;
            QStringList keys;
            for (const EngineAnswer& answer : compareEngines(PreparedScene(scene), 0, 1).answers)
                if (!answer.approximation.isEmpty())
                    keys << engineTraits(answer.engine).key;
            return keys.join(' ');
        };
        QCOMPARE(approximate({.position = {1, 0}}), "");
        QCOMPARE(approximate({.rotation = 90}), "flash flixel gamemaker godot godot3");
        QCOMPARE(approximate({.rotation = 30}),
                 "canvas flash flixel gamemaker godot canvas-smooth godot3");
        QCOMPARE(approximate({.scale = {2, 2}}), "flash flixel godot canvas-smooth godot3");
        QCOMPARE(approximate({.position = {0.25, 0}}), "godot godot3");
    }

    void equalsTheSceneUnderEachEngine() {
        constexpr int all = engines.size();
        Dice dice(66);
        std::int64_t disputed = 0;
        for (int round = 0; round < 60; ++round) {
            Scene scene = randomScene(dice, 2, 4, 16);
            scene.settings.threshold.reset();
            scene.sprites.edit(1).pose = scene.sprites[0].pose;
            scene.sprites.edit(1).pose.position.x += dice.between(-8, 8) / 4.0;
            const EngineComparison comparison = compareEngines(PreparedScene(scene), 0, 1);
            const Box& area = comparison.area;
            std::vector<std::array<int, 3>> votes(area.area());
            for (const EngineAnswer& answer : comparison.answers) {
                scene.settings.engine = answer.engine;
                const auto rasters = PreparedScene(scene).rasters();
                QVERIFY(answer.result == testPair(rasters[0], rasters[1], scene.settings.stride));
                for (int k = 0; k < area.area(); ++k) {
                    const bool a = rasters[0].solidAt(pairSample(area, 1, k));
                    const bool b = rasters[1].against(rasters[0]).solidAt(pairSample(area, 1, k));
                    votes[k] = {votes[k][0] + int(a && b), votes[k][1] + int(a),
                                votes[k][2] + int(b)};
                }
            }
            for (int k = 0; k < area.area(); ++k) {
                const Point at = pairSample(area, 1, k) - area.topLeft();
                QCOMPARE(comparison.agreed.get(at), votes[k][0] == all);
                QCOMPARE(comparison.disputed.get(at), votes[k][0] % all != 0);
                QCOMPARE(comparison.disputedSolid.get(at),
                         votes[k][1] % all != 0 || votes[k][2] % all != 0);
            }
            disputed += comparison.disputed.count();
        }
        QVERIFY(disputed > 50);
    }
};

HITSCOPE_SUITE(EngineComparisonTest)
#include "engine_comparison_test.moc"
