#include "support/suite.h"
#include "traces.h"

#include <hitscope/studies/replay/replay_summary.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// What changes between two ticks besides a position: turns, scales, shapes and files of frames.
class SwingTest : public QObject {
    Q_OBJECT

    /// A blade of 60×4 px that turns about (100, 100), and a ball of 10 px whose centre is 50 px to
    /// the right.
    static Scene makeBladeScene(const QByteArray& test) {
        return parseTestScene(
            "{\"hitscope\": 2, \"settings\": {\"stride\": 1, \"test\": \"" + test +
            "\"}, \"sprites\": ["
            R"({"id": "blade", "shape": "rectangle", "size": [60, 4], "origin": [0, 2], "x": 100, "y": 100,)"
            R"("hitboxes": [{"name": "edge", "role": "hit", "rect": [40, 0, 20, 4]}]},)"
            R"({"id": "ball", "shape": "ellipse", "size": [10, 10], "x": 145, "y": 95, "hitboxes": [{"circle": [5, 5, 5]}]}]})");
    }

    static std::vector<double> listTunnellingTimes(const Replay& replay) {
        std::vector<double> times;
        for (const ReplayEvent& event : replay.events())
            if (event.kind == EventKind::Tunnelled)
                times.push_back(event.time());
        return times;
    }

    static QByteArray makeTurn(int from, int to, const QByteArray& teleported = {}) {
        return QString("tick,id,x,y,rotation,teleported\n0,blade,100,100,%1\n1,blade,100,100,%2,")
                   .arg(from)
                   .arg(to)
                   .toUtf8() +
               teleported + '\n';
    }

private slots:
    void aBladeSwingsThroughABall() {
        // They first touch when the blade's edge is 7 px from the ball's centre.
        const double expected = (20 - qRadiansToDegrees(std::asin(7.0 / 50))) / 40;
        for (const auto& [test, error] : {std::pair("hitboxes", 0.001), {"sampled", 0.03}}) {
            const Replay replay = runReplay(makeTurn(-20, 20), makeBladeScene(test));
            const std::vector<double> times = listTunnellingTimes(replay);
            QCOMPARE(times.size(), 1);
            QVERIFY2(std::abs(times[0] - expected) < error, qPrintable(QString::number(times[0])));
            QCOMPARE(replay.sceneAt(0.25).sprites[0].pose.rotation, -10);
        }
    }

    void onlyAGradualTurnIsSwept() {
        const auto count = [](const QByteArray& trace) {
            return runReplay(trace, makeBladeScene("hitboxes")).count(EventKind::Tunnelled);
        };
        QCOMPARE(count(makeTurn(340, 20)), 1);
        QCOMPARE(count(makeTurn(160, -160)), 0);
        QCOMPARE(count(makeTurn(-44, 45)), 1);
        QCOMPARE(count(makeTurn(-45, 45)), 0);
        QCOMPARE(count(makeTurn(-20, 20, "1")), 0);
        QCOMPARE(count(makeTurn(-20, 0)), 0);
        QCOMPARE(count(makeTurn(0, 20)), 0);
        const QByteArray header = "tick,id,x,y,scaleX\n";
        QCOMPARE(count(header + "0,blade,100,100,0.5\n1,blade,100,100,2\n"), 1);
        QCOMPARE(count(header + "0,blade,100,100,-0.5\n1,blade,100,100,2\n"), 0);
    }

    void aHitThatTheGameReportsIsNoTunnelling() {
        const QByteArray trace =
            "tick,id,x,y,rotation,hit\n0,blade,100,100,-20,\n1,blade,100,100,20,ball\n";
        QCOMPARE(runReplay(trace, makeBladeScene("hitboxes")).count(EventKind::Tunnelled), 0);
    }

    void findsWhatRenderingEveryMomentFinds() {
        int tunnels = 0;
        for (unsigned seed = 0; seed < 90; ++seed) {
            Dice dice(seed);
            Scene scene{
                .settings = {.stride = 1, .engine = engines[seed % engines.size()].engine},
                .sprites = {
                    makeTestSprite("a", QStringList(dice.between(1, 3), QString(20, '#'))),
                    makeTestSprite("b", QStringList{"###", "###", "###"},
                                   {1.0 * dice.between(8, 20), 1.0 * dice.between(-3, 3)})}};
            QByteArray trace = "tick,id,x,y,rotation,scaleX\n";
            for (const int side : {-1, 1})
                trace += QString("%1,a,%2,%3,%4,%5\n")
                             .arg((side + 1) / 2)
                             .arg(dice.between(-9, 9) / 4.0)
                             .arg(dice.between(-9, 9) / 4.0)
                             .arg(side * dice.between(15, 44))
                             .arg(dice.between(6, 12) / 10.0)
                             .toUtf8();
            const Replay replay = runReplay(trace, scene);
            const auto countPixels = [&](double time) {
                const PreparedScene shown(replay.sceneAt(time));
                return testPair(shown.rasters()[0], shown.rasters()[1].against(shown.rasters()[0]),
                                1)
                    .area;
            };
            const std::vector<double> times = listTunnellingTimes(replay);
            if (!times.empty())
                QVERIFY2(countPixels(times[0]) > 0, qPrintable(QString::number(seed)));
            tunnels += static_cast<int>(times.size());
            // A contact of two pixels lasts longer than a step of the search.
            for (int step = 1; step < 40 && replay.count(EventKind::Contact) == 0; ++step)
                if (countPixels(step / 40.0) >= 2)
                    QVERIFY2(!times.empty() && times[0] <= step / 40.0 + 0.005,
                             qPrintable(QString::number(seed)));
        }
        QVERIFY(tunnels > 30);
    }

    void aFlipMayMirrorOnlyTheArt() {
        const Scene scene = parseTestScene(
            R"({"hitscope": 2, "settings": {"test": "hitboxes"}, "sprites": [)"
            "{\"id\": \"lancer\", \"rows\": [\"##......\"], \"hitboxes\": [{\"rect\": [0, 0, 2, "
            "1]}]}, {\"id\": \"post\", \"rows\": [\"#\"], \"x\": 7}]}");
        QCOMPARE(runReplay("tick,id,x,y,flipX\n0,lancer,0,0,1\n", scene).count(EventKind::Missed),
                 0);
        const Replay replay =
            runReplay("tick,id,x,y,artFlipX\n0,lancer,0,0,1\n1,lancer,7,0,1\n", scene);
        QCOMPARE(replay.count(EventKind::Missed), 1);
        QCOMPARE(replay.count(EventKind::Phantom), 1);
    }

    void aRowSwitchesShapes() {
        const Scene scene = makeBladeScene("hitboxes");
        const Replay replay = runReplay("tick,id,x,y,shapesOff\n0,blade,100,100,\n1,blade,100,100,"
                                        "edge\n2,blade,100,100,hit\n3,blade,100,100,\n",
                                        scene);
        VERIFY_CONTAINS(describeEvents(replay).join('\n'),
                        "The game sees no hit, yet blade and ball touch on ticks 1 to 2");

        Scene off = scene;
        Hitboxes shapes = *scene.sprites[0].shapes();
        shapes[0].isOff = true;
        off.sprites.edit(0) = withShapes(scene.sprites[0], shapes);
        const QByteArray row = R"({"tick": 0, "id": "blade", "x": 100, "y": 100, "shapesOn": [%]})"
                               "\n";
        QCOMPARE(runReplay(QByteArray(row).replace('%', ""), off).count(EventKind::Missed), 1);
        QCOMPARE(runReplay(QByteArray(row).replace('%', "\"edge\""), off).count(EventKind::Missed),
                 0);
        VERIFY_CONTAINS(
            catchRefusal([&] { runReplay(QByteArray(row).replace('%', "\"egde\""), off); }),
            R"(has no shape called "egde"; did you mean "edge"?)");
    }

    void aQuestionMarkSaysNothingOfHits() {
        QCOMPARE(runReplay("tick,id,x,y,hit\n0,bullet,24,0,?\n").count(EventKind::GameMissed), 0);
        QCOMPARE(runReplay("tick,id,x,y,hit\n0,bullet,24,0,\n").count(EventKind::GameMissed), 1);
    }

    void aCharacterOfSeveralSpritesIsOneRowOfTheSummary() {
        Scene scene{.settings = {.test = PairTest::Boxes},
                    .sprites = {makeTestSprite("post", {"#"}, {2, 0})}};
        for (const char* id : {"hero_run_1", "hero_roll", "hero_run_2", "hero_shot"})
            scene.sprites.push_back(makeTestSprite(id, {"#.."}));
        const Replay replay = runReplay("tick,id,x,y\n0,hero_run_1#a,0,0\n1,hero_roll#a,0,0\n2,"
                                        "hero_run_2#b,0,0\n5,hero_shot#c,0,0\n",
                                        scene);
        const std::vector<FaultGroup> groups = groupReplayFaults(replay);
        QCOMPARE(groups.size(), 2);
        QCOMPARE(groups[0].finding.subjects, (QStringList{"post", "hero"}));
        QCOMPARE(groups[0].finding.count("count"), 3);
        QCOMPARE(groups[1].finding.subjects, (QStringList{"post", "hero_shot"}));
    }

    void aFrameMayBeInAnotherFile() {
        const Sandbox box;
        box.write("punch.png", alphaRow({255, 255, 255}));
        const QString idle = box.write("idle.png", alphaRow({255}));
        const Scene scene = parseTestScene(
            "{\"hitscope\": 1, \"sprites\": [{\"id\": \"hero\", \"image\": \"" + idle.toUtf8() +
            "\"}, {\"id\": \"post\", \"rows\": [\"#\"], \"x\": 2}]}");
        const Replay replay = runReplay(
            "tick,id,x,y,frame\n0,hero,0,0,\n1,hero,0,0,punch.png\n2,hero,0,0,idle.png\n", scene);
        VERIFY_CONTAINS(describeEvents(replay).front(), "hero and post touch on tick 1,");
        VERIFY_CONTAINS(
            catchRefusal([&] { runReplay("tick,id,x,y,frame\n0,hero,0,0,kick.png\n", scene); }),
            "kick.png");
    }
};

HITSCOPE_SUITE(SwingTest)
#include "swing_test.moc"
