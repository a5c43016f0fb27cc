#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// Games that test boxes or exact lines, and pins on the game's answer.
class GameAnswerTest : public QObject {
    Q_OBJECT

    Sandbox sandbox_;

    /// The ring's box holds the dot, which is 2 px from its pixels. A step of 10 jumps the fence.
    static Scene ringAndDot() {
        return {.sprites = {makeTestSprite("ring", {"#######", "#.....#", "#.....#", "#.....#",
                                                    "#.....#", "#.....#", "#######"}),
                            makeTestSprite("dot", {"#"}, {3, 3}),
                            makeTestWall("fence", {25, -5, 1, 10})},
                .pieces = {{"guard", {20, 0}}, {"thief", {40, 0}}}};
    }

    QString saved(const Scene& scene) const {
        return sandbox_.write("scene.hitscope", sceneText(scene, {}));
    }

    QByteArray json(QStringList arguments) const {
        return runCli(arguments << "--format"
                                << "json")
            .out;
    }

private slots:
    void boxesGivePhantomsAndExactSightMissesNothing() {
        Scene scene = ringAndDot();
        QByteArray report = json({"check", saved(scene)});
        QCOMPARE(jsonAt(report, "pairs/0/verdict") + jsonAt(report, "pairs/0/game"),
                 "\"clear\"false");
        QCOMPARE(jsonAt(report, "lines/0/verdict"), "\"missed\"");
        QCOMPARE(jsonAt(readFile(saved(scene)), "hitscope"), "1");
        const QByteArray overridden =
            json({"check", saved(scene), "--test", "boxes", "--sight", "exact"});

        scene.settings.test = PairTest::Boxes;
        scene.settings.sight = SightTest::Exact;
        report = json({"check", saved(scene)});
        QCOMPARE(report, overridden);
        QCOMPARE(jsonAt(readFile(saved(scene)), "hitscope"), "2");
        QCOMPARE(jsonAt(report, "pairs/0/verdict") + jsonAt(report, "pairs/0/game"),
                 "\"phantom\"true");
        QCOMPARE(jsonAt(report, "lines/0/verdict"), "\"blocked\"");
        QCOMPARE(runCli({"check", saved(scene), "--fail-on", "missed"}).status, 0);
        const ProgramRun run =
            runCli({"check", saved(scene), "--fail-on", "missed,phantom", "--format", "junit"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "The game sees a hit, yet ring and dot do not touch");
        QCOMPARE(run.out.count("<failure"), 1);
        QCOMPARE(jsonAt(json({"visibility", saved(scene), "guard"}), "leaked"), "0");
    }

    void inFormat1TheNewKeysAreTheUsersOwn() {
        Scene scene = ringAndDot();
        scene.settings.test = PairTest::Boxes;
        scene.expectations = {{Question::Touch, "ring", "dot", false, {}, true}};
        scene.testedGroups.emplace();
        const QString path = sandbox_.write(
            "old.hitscope", sceneText(scene, {}).replace("\"hitscope\": 2", "\"hitscope\": 1"));
        const ProgramRun run = runCli({"check", path, "--format", "json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(jsonAt(run.out, "pairs/0/verdict"), "\"clear\"");
        VERIFY_CONTAINS(run.err, "has no effect in format 1");

        scene = loadScene(path).scene;
        QCOMPARE(jsonAt(sceneText(scene, {}), "settings/test"), "\"boxes\"");
        scene.settings.sight = SightTest::Exact;
        const QByteArray raised = sceneText(scene, {});
        QCOMPARE(jsonAt(raised, "settings/test (format 1)") +
                     jsonAt(raised, "expect/0/by (format 1)"),
                 "\"boxes\"\"game\"");
        QCOMPARE(jsonAt(json({"check", sandbox_.write("new.hitscope", raised)}), "pairs/0/verdict"),
                 "\"clear\"");
    }

    void aPinCanBeOnTheGamesAnswer() {
        Scene scene = ringAndDot();
        scene.sprites.edit(1) = makeTestSprite("dot", {".#"}, {5, 3});
        scene.expectations = {{Question::Touch, "ring", "dot", true},
                              {Question::Sight, "guard", "thief", false}};
        QCOMPARE(runCli({"check", saved(scene)}).status, 0);
        scene.expectations.edit(0).byGame = scene.expectations.edit(1).byGame = true;
        const ProgramRun run = runCli({"check", saved(scene)});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "ring and dot should touch in the game, but it sees no hit.");
        VERIFY_CONTAINS(run.err, "guard should not see thief in the game, but it allows sight.");
        QCOMPARE(runCli({"check", saved(scene), "--stride", "1", "--step", "1"}).status, 0);
        scene.testedGroups.emplace();
        QCOMPARE(runCli({"check", saved(scene), "--stride", "1", "--step", "1"}).status, 1);
    }

    void onlyTheListedGroupsAreTested() {
        Scene scene{.sprites = {makeTestSprite("a", {"#"}), makeTestSprite("b", {"#"}),
                                makeTestSprite("c", {"#"}), makeTestSprite("d", {"#"})}};
        for (int index = 0; const char* group : {"bolts", "aliens", "aliens"})
            scene.sprites.edit(index++).group = group;
        scene.testedGroups = {{{"aliens", "bolts"}}};
        const QByteArray report = json({"check", saved(scene)});
        QCOMPARE(jsonAt(report, "pairs/0/b") + jsonAt(report, "pairs/1/b") +
                     jsonAt(report, "pairs/2"),
                 "\"b\"\"c\"");
        scene.testedGroups = {{{"alien", "bolts"}}};
        VERIFY_CONTAINS(runCli({"check", saved(scene)}).err, "no sprite is in the group");
    }

    void theMissMapFailsOnMissesOrPhantoms() {
        const auto status = [&](const QStringList& options) {
            Scene scene = ringAndDot();
            scene.sprites.edit(1) = makeTestSprite("dot", {"..", ".#"});
            return runCli(QStringList{"missmap", saved(scene), "ring", "dot", "--fail-on",
                                      "missed,phantom"} +
                          options)
                .status;
        };
        QCOMPARE(status({}), 1);
        QCOMPARE(status({"--tolerance", "1"}), 0);
        QCOMPARE(status({"--stride", "1"}), 0);
        QCOMPARE(status({"--test", "boxes", "--tolerance", "1"}), 1);
        QCOMPARE(status({"--test", "boxes", "--tolerance", "2"}), 0);
        const QByteArray map =
            json({"missmap", saved(ringAndDot()), "ring", "dot", "--test", "boxes"});
        QCOMPARE(jsonAt(map, "boxesOnly"), "25");
        QCOMPARE(jsonAt(map, "worstPhantom/move") + jsonAt(map, "worstPhantom/gap"), "[0, 0]2");
    }

    void aSweepFindsAPhantom() {
        Scene scene{.settings = {.test = PairTest::Boxes},
                    .sprites = {makeTestSprite("shelf", {"####", "....", "...."}, {6, 0}),
                                makeTestSprite("dart", {"#"}, {0, 2})}};
        scene.sprites.edit(1).velocity = {2, 0};
        const QByteArray swept = json({"sweep", saved(scene)});
        QCOMPARE(jsonAt(swept, "events/0/kind") + jsonAt(swept, "events/0/game/tick"),
                 "\"phantom\"3");
        QCOMPARE(runCli({"sweep", saved(scene), "--fail-on", "phantom"}).status, 1);
        QCOMPARE(jsonAt(json({"sweep", saved(scene), "--test", "sampled"}), "events/0"), "");
        scene.sprites.edit(0) = makeTestSprite("shelf", {"#####", "....#", "....#"}, {6, 0});
        VERIFY_CONTAINS(runCli({"sweep", saved(scene)}).out,
                        "The game sees a hit on tick 3, when only their boxes meet.");
    }

    void aReplaySumsUpAndSaysWhichTestFits() {
        const QString scene = saved(ringAndDot());
        const QString trace =
            sandbox_.write("run.csv", "tick,id,x,y,hit\n0,dot#1,3,3,ring\n1,dot#2,2,3,ring\n"
                                      "2,dot#3,0,3,ring\n3,dot#4,-9,3,\n");
        const QByteArray report = json({"replay", scene, trace, "--sight", "exact"});
        QCOMPARE(jsonAt(report, "summary/0"),
                 "{\"a\": \"ring\", \"b\": \"dot\", \"kind\": \"disagreement\", \"count\": 2, "
                 "\"contacts\": 1, \"widestGap\": 2, \"largestOverlap\": 0, \"worstTick\": 0}");
        QCOMPARE(jsonAt(report, "fit/best") + jsonAt(report, "fit/differs/boxes"), "\"boxes\"0");
        const QString text = runCli({"replay", scene, trace}).out;
        VERIFY_CONTAINS(text, "The game's hits fit a test of boxes best.");
        QVERIFY(text.indexOf("with a gap of up to 2 px") < text.indexOf("dot#1"));
        QCOMPARE(runCli({"replay", scene, trace, "--test", "boxes", "--fail-on", "phantom"}).status,
                 1);
        QCOMPARE(
            runCli({"replay", scene, trace, "--test", "boxes", "--fail-on", "disagreement"}).status,
            0);
    }

    void theWidestGapOfARunMayBeInItsMiddle() {
        const QString trace =
            sandbox_.write("run.csv", "tick,id,x,y\n0,dot,1,3\n1,dot,3,3\n2,dot,5,3\n");
        const QByteArray report =
            json({"replay", saved(ringAndDot()), trace, "--test", "boxes", "--sight", "exact"});
        QCOMPARE(jsonAt(report, "summary/0/widestGap") + ' ' +
                     jsonAt(report, "summary/0/worstTick"),
                 "2 1");
    }

    void everyCommandSaysWhenSmoothingMayDecide() {
        Scene scene{.sprites = {makeTestSprite("a", {".#.."}), makeTestSprite("b", {"#"}, {2, 0})}};
        const auto marks = [&](const QByteArray& x) {
            scene.sprites.edit(0).pose.position.x = x.toDouble();
            const QString path = saved(scene);
            const QString trace =
                sandbox_.write("run.csv", "tick,id,x,y\n0,a,0,0\n1,a," + x + ",0\n");
            QByteArray all = jsonAt(json({"check", path}), "pairs/0/approximate") +
                             jsonAt(json({"engines", path, "a", "b"}), "engines/0/approximate");
            for (const QStringList& command :
                 {QStringList{"missmap", path, "a", "b"}, {"sweep", path}, {"replay", path, trace}})
                all += jsonAt(json(command), "approximate");
            return all.count("true");
        };
        QCOMPARE(marks("0"), 0);
        QCOMPARE(marks("0.25"), 5);
    }
};

HITSCOPE_SUITE(GameAnswerTest)
#include "game_answer_test.moc"
