#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/collision/engine_comparison.h>
#include <hitscope/io/json.h>

#include <QFile>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class EngineComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void eachEngineHasItsThreshold() {
        const QImage ramp = alphaRow({0, 1, 25, 26, 127, 128, 254, 255});
        Scene scene{.sprites = {spriteOf("a", ramp), spriteOf("b", ramp)}};
        const EngineComparison comparison = compareEngines(PreparedScene(scene), 0, 1);
        QStringList answers;
        for (const EngineAnswer& answer : comparison.answers)
            answers << QString("%1: %2%3").arg(answer.notation).arg(answer.result.area).arg(answer.approximation);
        QCOMPARE(answers, (QStringList{"alpha ≠ 0: 7", "alpha > 127: 3", "alpha ≥ 1: 7", "alpha ≥ 255: 1",
                                       "alpha > tolerance 0: 7", "alpha / 255 > 0.1: 5"}));
        QCOMPARE(comparison.disputed.count(), 6);
        QVERIFY(comparison.firstDisputed == (Point{1, 0}));
        QVERIFY(std::ranges::any_of(comparison.answers, [&](const EngineAnswer& answer) {
            return answer.result.verdict() != comparison.answers[0].result.verdict();
        }));

        scene.settings.threshold = 100;
        QCOMPARE(compareEngines(PreparedScene(scene), 0, 1).disputed.count(), 0);
        VERIFY_CONTAINS(refusalOf([&] { compareEngines(PreparedScene(scene), 1, 1); }), "two different sprites");
    }

    void marksWhatCannotBeReproduced() {
        const auto approximate = [](const Pose& pose) {
            Scene scene{.sprites = {spriteOf("a", QStringList{"##"}), spriteOf("b", QStringList{"##"})}};
            scene.sprites.edit(1).pose = pose;
            QStringList keys;
            for (const EngineAnswer& answer : compareEngines(PreparedScene(scene), 0, 1).answers)
                if (!answer.approximation.isEmpty())
                    keys << factsOf(answer.engine).key;
            return keys.join(' ');
        };
        QCOMPARE(approximate({.position = {1, 0}}), "");
        QCOMPARE(approximate({.rotation = 90}), "pygame flash flixel gamemaker godot");
        QCOMPARE(approximate({.scale = {2, 2}}), "pygame flash flixel godot");
        QCOMPARE(approximate({.position = {0.25, 0}}), "flixel godot");
        QCOMPARE(approximate({.position = {0.5, 0}}), "flixel gamemaker godot");
    }

    void equalsTheSceneUnderEachEngine() {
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
                    const bool b = rasters[1].solidAt(pairSample(area, 1, k));
                    votes[k] = {votes[k][0] + int(a && b), votes[k][1] + int(a), votes[k][2] + int(b)};
                }
            }
            for (int k = 0; k < area.area(); ++k) {
                const Point at = pairSample(area, 1, k) - area.topLeft();
                QCOMPARE(comparison.agreed.get(at), votes[k][0] == 6);
                QCOMPARE(comparison.disputed.get(at), votes[k][0] % 6 != 0);
                QCOMPARE(comparison.disputedSolid.get(at), votes[k][1] % 6 != 0 || votes[k][2] % 6 != 0);
            }
            disputed += comparison.disputed.count();
        }
        QVERIFY(disputed > 50);
    }

    void agreesWithPygame() {
        const QString python = "/usr/bin/python3";
        if (!QFile::exists(python))
            QSKIP("there is no system Python");
        Dice dice(67);
        const Sandbox sandbox;
        std::vector<Sprite> art;
        for (int index = 0; index < 24; ++index) {
            QImage image = randomArt(dice, dice.between(1, index % 4 == 0 ? 90 : 20), dice.between(1, 20));
            for (int speck = 0; speck < 12; ++speck)
                image.setPixel(dice.between(0, image.width() - 1), dice.between(0, image.height() - 1),
                               qRgba(9, 9, 9, dice.between(126, 129)));
            art.push_back(spriteOf(sandbox.write(QString("%1.png").arg(index), image), image));
        }

        Json placements;
        QList<QByteArray> ours;
        int touching = 0;
        for (int round = 0; round < 5000; ++round) {
            Scene scene{.settings = {.engine = Engine::Pygame}};
            Json placement = Json::array();
            for (int count = 0; count < 2; ++count) {
                Sprite sprite = art[dice.between(0, 23)];
                sprite.pose.position = Vec2{1.0 * dice.between(-80, 80), 1.0 * dice.between(-80, 80)} * 0.125;
                placement.insert(placement.end(), {sprite.id, sprite.pose.position.x, sprite.pose.position.y});
                scene.sprites.push_back(sprite);
            }
            placements.push_back(placement);
            const auto rasters = PreparedScene(scene).rasters();
            const PairResult result = testPair(rasters[0], rasters[1], 1);
            const Box a = rasters[0].box(), b = rasters[1].box();
            ours << QString::asprintf("%d %d %d %d %d %d", a.x, a.y, b.x, b.y, int(result.area), result.hit ? 1 : 0)
                        .toUtf8();
            touching += result.hit ? 1 : 0;
        }
        QByteArray input;
        appendJson(input, placements);
        const ProgramRun run = runProgram(
            python, {HITSCOPE_SOURCE_DIR "/tests/core/studies/pygame_answers.py", sandbox.write("in.json", input)});
        if (run.status == 77)
            QSKIP("pygame is absent (Debian: python3-pygame)");
        QVERIFY2(run.status == 0, qPrintable(run.err));
        QCOMPARE(run.out.trimmed().split('\n'), ours);
        QVERIFY(touching > 1000 && touching < 4000);
    }
};

HITSCOPE_SUITE(EngineComparisonTest)
#include "engine_comparison_test.moc"
