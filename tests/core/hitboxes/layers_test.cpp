#include <core/studies/traces.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/analysis/scene_findings.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/studies/sweep/sweep_findings.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// Layers, masks, sensors and one-way shapes.
class LayersTest : public QObject {
    Q_OBJECT

    /// Single quotes stand for double ones.
    static Scene sceneOf(const QByteArray& sprites, const QByteArray& settings = {},
                         int format = 3) {
        return parseTestScene(QByteArray("{'hitscope': " + QByteArray::number(format) +
                                         ", 'settings': {" + settings +
                                         "'test': 'hitboxes'}, 'sprites': [" + sprites + "]}")
                                  .replace('\'', '"'));
    }
    /// Two squares in one place, whose shapes have these further keys.
    static Scene overlapping(const QByteArray& ofPlayer, const QByteArray& ofBat,
                             const QByteArray& settings = {}) {
        const auto square = [](const QByteArray& id, const QByteArray& keys) {
            return "{'id': '" + id + "', 'rows': ['#'], 'hitboxes': [{'rect': [0, 0, 1, 1], " +
                   keys + "}]}";
        };
        return sceneOf(square("Player", ofPlayer) + ',' + square("Bat", ofBat), settings);
    }
    static QString judge(const Scene& scene) {
        const Findings findings = findAll(PreparedScene(scene));
        const PairFinding& pair = findings.pairs.at(0);
        return QString("%1 %2: %3")
            .arg(verdictWord(Question::Touch, pair.result.verdict()),
                 pair.result.game() ? "true" : "false", sentence(findings, pair));
    }
    static Scene ledgeAndHero(const QByteArray& hero) {
        return sceneOf("{'id': 'ledge', 'rows': ['########', '########'], 'hitboxes': [{'rect': "
                       "[0, 0, 8, 2], 'oneWay': [0, 1]}]},"
                       "{'id': 'hero', 'rows': ['##', '##'], " +
                       hero + '}');
    }

private slots:
    void layersDecide_data() {
        QTest::addColumn<QString>("player");
        QTest::addColumn<QString>("bat");
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QString>("reason");
        const QString area = "'role': 'sensor', ";
        const QString scans3 = "'layer': [1], 'mask': [3]";
        const QString on3 = "'layer': [3], 'mask': []";
        QTest::newRow("no bits match") << "'layer': [1], 'mask': [2]" << on3 << "filtered false"
                                       << "Player's mask lacks layer 3 (Enemies)";
        QTest::newRow("one scans") << scans3 << on3 << "hit true"
                                   << "so Player will be blocked by Bat";
        QTest::newRow("both scan") << scans3 << "'layer': [3], 'mask': [1]"
                                   << "hit true"
                                   << "each blocks the other";
        QTest::newRow("only one has layers")
            << "'layer': [], 'mask': []"
            << "'name': 'b'"
            << "hit true"
            << "Masks are ignored, since no layers are set on Bat.";
        QTest::newRow("layers over roles")
            << "'role': 'hit', " + scans3 << "'role': 'hit', " + on3 << "hit true"
            << "Player can detect Bat";
        QTest::newRow("an area") << area + scans3 << on3 << "detected true"
                                 << "Player's sensor rect can detect";
        QTest::newRow("a body detects no area") << scans3 << area + on3 << "filtered false"
                                                << "Bat's mask lacks layer 1";
        QTest::newRow("not monitoring")
            << area + "'monitoring': false, " + scans3 << on3 << "filtered false"
            << "Player's area is not monitoring";
        QTest::newRow("not monitorable")
            << area + scans3 << area + "'monitorable': false, " + on3 << "filtered false"
            << "Bat's area is not monitorable";
        QTest::newRow("nothing stops a platform")
            << "'layer': [1], 'mask': []"
            << "'bodyType': 'animatable', 'layer': [3], 'mask': [1]"
            << "filtered false"
            << "Player's mask lacks layer 3";
        QTest::newRow("Matter needs both") << "'mutual': true, " + scans3 << on3 << "filtered false"
                                           << "Bat's mask lacks layer 1";
    }
    void layersDecide() {
        QFETCH(const QString, player);
        QFETCH(const QString, bat);
        QFETCH(const QString, verdict);
        QFETCH(const QString, reason);
        const QString found =
            judge(overlapping(player.toUtf8(), bat.toUtf8(), "'layerNames': {'3': 'Enemies'}, "));
        QCOMPARE(found.section(':', 0, 0), verdict);
        VERIFY_CONTAINS(found, reason);
    }

    void aFilteredPairIsNotListedAmongTheHits() {
        const Findings findings = findAll(
            PreparedScene(overlapping("'layer': [1], 'mask': []", "'layer': [2], 'mask': []")));
        const Finding finding = makeFinding(findings, findings.pairs.at(0));
        QCOMPARE(QString(finding.verdict), "filtered");
        QCOMPARE(finding.severity, Severity::None);
    }

    void inGodot3EitherMaskWillDo() {
        VERIFY_CONTAINS(judge(overlapping("'layer': [1], 'mask': [3]", "'layer': [3], 'mask': []",
                                          "'engine': 'godot3', ")),
                        "each blocks the other");
    }

    void aSensorDoesNotHideAMissedSword() {
        const QByteArray zone = "{'role': 'sensor', 'name': 'zone', 'circle': [0, 0, 20]}";
        const QByteArray dummy = "{'id': 'dummy', 'rows': ['#'], 'x': 3}";
        const QString found = judge(sceneOf("{'id': 'hero', 'rows': ['####'], 'hitboxes': "
                                            "[{'role': 'hit', 'rect': [0, 0, 2, 1]}, " +
                                            zone + "]}," + dummy));
        VERIFY_CONTAINS(found, "missed false");
        VERIFY_CONTAINS(found, "Also, hero's zone can detect dummy's box.");
        VERIFY_CONTAINS(
            judge(sceneOf("{'id': 'hero', 'rows': ['#'], 'hitboxes': [{'rect': [0, 0, 1, 1]}, " +
                          zone + "]}," + dummy)),
            "detected true");
    }

    void aOneWayShapeStopsOnlyWhatFallsOntoIt() {
        const auto swept = [](const QByteArray& hero) {
            return sweep(PreparedScene(ledgeAndHero(hero)), 12).events.at(0).kind();
        };
        QCOMPARE(swept("'x': 3, 'y': -6, 'velocity': [0, 1]"), SweepKind::Caught);
        QCOMPARE(swept("'x': 3, 'y': -3, 'velocity': [0, 9]"), SweepKind::Tunnelled);
        QCOMPARE(swept("'x': 3, 'y': 6, 'velocity': [0, -1]"), SweepKind::Filtered);
        QCOMPARE(swept("'x': -6, 'velocity': [1, 0]"), SweepKind::Filtered);
        QCOMPARE(swept("'x': 3, 'y': -1, 'velocity': [0, 1]"), SweepKind::Filtered);
        QCOMPARE(swept("'x': -6, 'velocity': [1, 0.05]"), SweepKind::Filtered);
        QCOMPARE(swept("'x': -3, 'y': -6, 'velocity': [1, 1]"), SweepKind::Caught);
        VERIFY_CONTAINS(judge(ledgeAndHero("'x': 3")),
                        "hit true: The game sees a hit: ledge's one-way");

        const Replay jump =
            runReplay("tick,id,x,y\n0,hero,3,4\n1,hero,3,1\n2,hero,3,-4\n3,hero,3,-1\n",
                      ledgeAndHero("'x': 3"));
        QCOMPARE(jump.count(EventKind::Filtered), 1);
        QCOMPARE(jump.count(EventKind::Missed), 0);
    }

    void aJumpThroughALedgeIsOneRunOnWhicheverTickItBegins() {
        for (const int start : {0, 61, 62, 63, 64}) {
            QByteArray trace = "tick,id,x,y\n";
            for (int tick = 0; tick <= start + 3; ++tick)
                trace +=
                    QString("%1,hero,3,%2\n").arg(tick).arg(std::min(2, 2 + start - tick)).toUtf8();
            const Replay jump = runReplay(trace, ledgeAndHero("'x': 3"));
            QCOMPARE(jump.count(EventKind::Filtered), 1);
            QCOMPARE(jump.count(EventKind::Phantom), 0);
        }
    }

    void aSensorThatIsSkippedBetweenTicksIsFoundThoughBodiesAreTested() {
        const Scene scene =
            sceneOf("{'id': 'gate', 'rows': ['#'], 'x': 5, 'hitboxes': [{'rect': [0, 0, 1, 1]}, "
                    "{'rect': [0, 3, 1, 1], 'role': 'sensor'}]}, {'id': 'hero', 'rows': ['#']}");
        QCOMPARE(
            runReplay("tick,id,x,y\n0,hero,0,3\n1,hero,9,3\n", scene).count(EventKind::Tunnelled),
            1);
        QCOMPARE(
            runReplay("tick,id,x,y\n0,hero,0,5\n1,hero,9,5\n", scene).count(EventKind::Tunnelled),
            0);
    }

    void aWholeSpriteIsASensorOrOneWayUnderBoxesAndHitboxes() {
        for (const PairTest test : {PairTest::Boxes, PairTest::Hitboxes}) {
            const auto withBlock = [&](const QByteArray& key) {
                Scene scene = sceneOf("{'id': 'block', 'shape': 'rectangle', 'size': [8, 2], '" +
                                      key + "': true}, {'id': 'hero', 'rows': ['#'], 'x': 3}");
                scene.settings.test = test;
                return parseTestScene(sceneText(scene, {}));
            };
            VERIFY_CONTAINS(judge(withBlock("sensor")), "detected true");
            const Replay jump =
                runReplay("tick,id,x,y\n0,hero,3,2\n1,hero,3,1\n", withBlock("oneWay"));
            QCOMPARE(jump.count(EventKind::Filtered), 1);
            const Replay fall =
                runReplay("tick,id,x,y\n0,hero,3,-1\n1,hero,3,0\n", withBlock("oneWay"));
            QCOMPARE(fall.count(EventKind::Filtered), 0);
            QCOMPARE(fall.count(EventKind::Contact), 1);
        }
    }

    void aLevelIsJudgedByTheTilesAtThePlaceAndDoesNotMove() {
        const auto withHero = [](const QByteArray& hero) {
            return judge(sceneOf(
                "{'id': 'Tiles', 'rows': ['#....'], 'collisionLayers': {'layer': [6], 'mask': "
                "[1]}, 'tileShapes': {'kinds': ["
                "{'shapes': [{'rect': [0, 0, 1, 1]}]}, {'shapes': [{'rect': [0, 0, 1, 1], 'role': "
                "'sensor'}]}],"
                "'placed': [0, 0, 0, 0, 0, 1, 4, 0, 4, 0]}}, {'id': 'hero', 'rows': ['#'], " +
                hero + '}'));
        };
        VERIFY_CONTAINS(withHero("'x': 4, 'collisionLayers': {'layer': [1], 'mask': [6]}"),
                        "detected true");
        VERIFY_CONTAINS(withHero("'collisionLayers': {'layer': [1], 'mask': [2]}"),
                        "filtered false: The game does not test Tiles against hero: hero's mask "
                        "lacks layer 6.");
    }

    void inFormat2TheNewKeysAreTheUsersOwn() {
        const QByteArray sprites = "{'id': 'a', 'rows': ['#'], 'fixed': 'yes', 'hitboxes': "
                                   "[{'rect': [0, 0, 1, 1], 'layer': 'front', 'mask': [9]}]},"
                                   "{'id': 'b', 'rows': ['#'], 'hitboxes': [{'rect': [0, 0, 1, 1], "
                                   "'layer': [2], 'mask': []}]}";
        Scene scene = sceneOf(sprites, {}, 2);
        VERIFY_CONTAINS(judge(scene), "hit true");
        QCOMPARE(jsonAt(sceneText(scene, {}), "hitscope") +
                     jsonAt(sceneText(scene, {}), "sprites/0/hitboxes/0/layer"),
                 "2\"front\"");

        scene.settings.engine = Engine::Godot3;
        const QByteArray raised = sceneText(scene, {});
        QCOMPARE(jsonAt(raised, "hitscope"), "3");
        VERIFY_CONTAINS(raised, "\"front\"");
        VERIFY_CONTAINS(raised, "\"yes\"");
        VERIFY_CONTAINS(judge(parseTestScene(raised)), "hit true");
    }
};

HITSCOPE_SUITE(LayersTest)
#include "layers_test.moc"
