#include "support/suite.h"
#include "traces.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/report/findings.h>
#include <hitscope/studies/replay/replay_report.h>
#include <hitscope/studies/sweep/sweep.h>

#include <QTest>

#include <set>

using namespace hitscope;
using namespace hitscope::test;

namespace {

/// s0 and p0 are moved, s1 and s2 are templates, s3 is moved and has instances, and the rest stand
/// still.
QByteArray randomTrace(Dice& dice, int ticks) {
    QByteArray text = "tick,id,x,y,rotation,scaleX\n";
    std::map<QByteArray, Vec2> places;
    for (int tick = -3; tick < ticks; tick += dice.oneIn(15) ? 3 : 1)
        for (const QByteArray id : {"s2#a", "s0", "s1#2", "s1#1", "p0", "s3", "s3#1"}) {
            if (dice.oneIn(5))
                continue;
            Vec2& place = places[id];
            place = place * 0.7 + Vec2{dice.between(-50, 50) / 4.0, dice.between(-50, 50) / 4.0};
            place = {std::round(place.x * 4) / 4, std::round(place.y * 4) / 4};
            text += QByteArray::number(tick) + ',' + id + ',' + QByteArray::number(place.x) + ',' +
                    QByteArray::number(place.y) + ',' + dice.pick({"", "", "", "", "90", "17.5"}) +
                    ',' + dice.pick({"", "", "", "", "-1", "1.5"}) + '\n';
        }
    return text;
}

using Truths = std::set<QString>;

Truths collectExactResults(const Findings& findings) {
    Truths truths;
    for (const PairFinding& pair : findings.pairs) {
        const QString ids =
            findings.scene.objectId({true, pair.a}) + ' ' + findings.scene.objectId({true, pair.b});
        if (pair.result.first)
            truths.insert("contact " + ids);
        if (pair.result.game() != pair.result.first.has_value())
            truths.insert((pair.result.first ? "missed " : "phantom ") + ids);
    }
    for (const LineFinding& line : findings.lines)
        if (line.result.verdict() == Verdict::Missed)
            truths.insert("sight missed " + findings.scene.objectId(line.from) + ' ' +
                          findings.scene.objectId(line.to));
    return truths;
}

QString describeExactResult(const Replay& replay, const ReplayEvent& event) {
    return QString("%1 %2 %3")
        .arg(kindWord(event.kind), replay.objectId(event.a), replay.objectId(event.b));
}

void compareTick(const Replay& replay, Tick tick, std::map<EventKind, int>& seen) {
    const Findings now = findAll(PreparedScene(replay.sceneAt(double(tick))));
    const Findings before = findAll(PreparedScene(replay.sceneAt(double(tick - 1))));
    Truths expected = collectExactResults(now);
    for (const QString& truth : collectExactResults(before))
        if (truth.startsWith("contact") && !expected.contains(truth))
            expected.insert("parted" + truth.mid(7));
    for (std::size_t index = 0; index < now.lines.size(); ++index)
        if (const LineFinding& line = now.lines[index];
            !line.result.first != !before.lines[index].result.first)
            expected.insert((line.result.first ? "sight lost " : "sight gained ") +
                            now.scene.objectId(line.from) + ' ' + now.scene.objectId(line.to));
    Truths found;
    for (const ReplayEvent& event : replay.events()) {
        if (event.tick > tick || event.lastTick < tick)
            continue;
        ++seen[event.kind];
        if (event.kind != EventKind::Tunnelled)
            found.insert(describeExactResult(replay, event));
        if (event.tick != tick || !event.hasPixel())
            continue;
        const PreparedScene shown(replay.sceneAt(event.time()));
        const ObjectRef a = shown.object(replay.objectId(event.a));
        const ObjectRef b = shown.object(replay.objectId(event.b));
        QCOMPARE(isAboutSight(event.kind)
                     ? testLine(shown, lineBetween(shown, a, b)).first
                     : testPair(shown.rasters()[a.index], shown.rasters()[b.index], 1).first,
                 std::optional(event.pixel));
    }
    QCOMPARE(QStringList(found.begin(), found.end()),
             QStringList(expected.begin(), expected.end()));
}

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void equalsCheckingEachTickAsAScene() {
        std::map<EventKind, int> seen;
        for (unsigned seed = 0; seed < 2 * engines.size(); ++seed) {
            Dice dice(seed);
            Scene scene = randomScene(dice, 7, 40, 14);
            scene.settings.engine = engines[seed / 2].engine;
            scene.settings.test = seed % 3 == 0 ? PairTest::Boxes : PairTest::Sampled;
            scene.settings.sight = seed % 5 == 0 ? SightTest::Exact : SightTest::Stepped;
            const Replay replay = runReplay(randomTrace(dice, 150), scene);
            for (Tick tick = replay.firstTick(); tick <= replay.lastTick(); ++tick) {
                compareTick(replay, tick, seen);
                QVERIFY2(!QTest::currentTestFailed(),
                         qPrintable(QString("seed %1, tick %2").arg(seed).arg(tick)));
            }
            QVERIFY(std::is_sorted(replay.events().begin(), replay.events().end(),
                                   [](auto& p, auto& q) { return p.tick < q.tick; }));
        }
        // All kinds but the two disagreements.
        QCOMPARE(seen.size(), 8);
    }

    void seesATargetByAnyOfItsPixelsAsAStillSceneDoes() {
        int partlySeen = 0;
        for (unsigned seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            Scene scene = randomScene(dice, 7, 40, 14);
            scene.settings.sight = SightTest::Any;
            for (int index = 0; index < scene.pieces.size(); ++index)
                scene.pieces.edit(index).size = dice.between(0, 2) * 9;
            const Replay replay = runReplay(randomTrace(dice, 60), scene);
            for (Tick tick = replay.firstTick(); tick <= replay.lastTick(); ++tick) {
                const Findings still = findAll(PreparedScene(replay.sceneAt(double(tick))));
                const Findings before = findAll(PreparedScene(replay.sceneAt(double(tick - 1))));
                Truths expected;
                for (std::size_t index = 0; index < still.lines.size(); ++index) {
                    const LineFinding& line = still.lines[index];
                    partlySeen += line.result.first && !line.result.exact() ? 1 : 0;
                    if (line.result.exact() != before.lines[index].result.exact())
                        expected.insert((line.result.exact() ? "sight lost " : "sight gained ") +
                                        still.scene.objectId(line.from) + ' ' +
                                        still.scene.objectId(line.to));
                }
                Truths found;
                for (const ReplayEvent& event : replay.events())
                    if (event.tick == tick && isAboutSight(event.kind))
                        found.insert(describeExactResult(replay, event));
                QVERIFY2(found == expected,
                         qPrintable(QString("seed %1, tick %2").arg(seed).arg(tick)));
            }
        }
        QVERIFY(partlySeen > 20);
    }

    void tunnelsWhereASweepOfThatTickDoes() {
        int tunnels = 0;
        for (unsigned seed = 0; seed < 10; ++seed) {
            Dice dice(seed);
            QByteArray trace = "tick,id,x,y\n";
            for (int row = 0; row < 120; ++row)
                trace += QString("%1,s%2,%3,%4\n")
                             .arg(row / 3)
                             .arg(row % 3)
                             .arg(dice.between(-80, 80) / 4.0)
                             .arg(dice.between(-80, 80) / 4.0)
                             .toUtf8();
            const Replay replay = runReplay(trace, randomScene(dice, 5, 30, 9));
            QStringList expected;
            for (int tick = 0; tick < 39; ++tick) {
                const Sweep swept = sweep(PreparedScene(replay.sceneAt(tick)), 1);
                for (const SweepEvent& event : swept.events)
                    if (event.kind() == SweepKind::Tunnelled)
                        expected
                            << QString("%1 tunnelled s%2 s%3").arg(tick).arg(event.a).arg(event.b);
            }
            QStringList found;
            for (const ReplayEvent& event : replay.events())
                if (event.kind == EventKind::Tunnelled)
                    found << QString::number(event.tick) + ' ' + describeExactResult(replay, event);
            QCOMPARE(found, expected);
            tunnels += static_cast<int>(found.size());
        }
        QVERIFY(tunnels > 50);
    }

    void anObjectKeepsItsPoseAndAnInstanceDoesNot() {
        QCOMPARE(
            describeEvents(runReplay("tick,id,x,y\n1,bullet,24,0\n2,guard,20,1\n5,bullet,24,5\n")),
            (QStringList{"bullet and wall touch on ticks 1 to 4, at first by 2 px from (24, 0).",
                         "bullet and wall no longer touch on tick 5."}));
        QCOMPARE(describeEvents(runReplay("tick,id,x,y\n1,bullet#7,24,0\n2,guard,20,1\n")),
                 (QStringList{"bullet#7 and wall touch on tick 1, by 2 px from (24, 0).",
                              "bullet#7 and wall no longer touch on tick 2."}));
    }

    void aTemplateTakesNoPart() {
        const QByteArray trace = "tick,id,x,y\n0,wall,0,0\n1,bullet#1,90,0\n";
        QVERIFY(runReplay(trace).events().empty());
        QVERIFY(!PreparedScene(runReplay(trace).sceneAt(0)).find("bullet"));
        QCOMPARE(runReplay(trace + "2,bullet,0,-9\n").events()[0].tick, 0);
    }

    void comparesTheGamesHitsByPair() {
        const Replay replay = runReplay("tick,id,x,y,hit\n"
                                        "0,bullet#1,24,0,wall\n0,wall,24,0,\n"
                                        "1,bullet#1,24,0,\n2,bullet#1,24,0,\n"
                                        "3,bullet#1,24,9,wall\n3,wall,24,0,bullet#1\n"
                                        "4,wall,24,0,bullet#1\n");
        QCOMPARE(
            describeEvents(replay).filter("game"),
            (QStringList{
                "The game says that nothing hit, but bullet#1 and wall touch on ticks 1 to 2, at "
                "first "
                "by 2 px from (24, 0).",
                "The game says that bullet#1 hit wall on tick 3, but they do not touch.",
                "The game says that wall hit bullet#1 on tick 4, but that tick has no row for "
                "bullet#1."}));
    }

    void aJumpCannotTunnel() {
        const QByteArray trace = "tick,id,x,y\n0,bullet,40,0\n1,bullet,0,0\n";
        QCOMPARE(runReplay(trace).count(EventKind::Tunnelled), 1);
        QCOMPARE(runReplay(trace, rangeScene(), {.jump = 39}).count(EventKind::Tunnelled), 0);
    }

    void turningRoundIsNoTunnel() {
        // A game that flips a sprite about its corner moves it by its width to keep it in place.
        QVERIFY(
            runReplay("tick,id,x,y,scaleX\n0,bullet,22,0,1\n1,bullet,24,0,-1\n").events().empty());
    }

    void aTickWithFramesSavesAndOpensAgain() {
        const Sandbox sandbox;
        ArtLibrary library;
        sandbox.write("dot.png", alphaRow({255, 255}));
        Scene scene = rangeScene();
        scene.sprites.edit(0).art = FileArt{{sandbox.path("dot.png")}};
        scene.sprites.edit(0).loaded = library.load(scene.sprites[0]);
        scene.lines = {{{"guard", "thief"}, {"guard", "bullet"}}};
        scene.expectations = {{Question::Touch, "bullet", "wall"}};
        const Replay replay = runReplay("tick,id,x,y,frame\n0,bullet#1,20,0,0\n0,thief,30,1,\n0,"
                                        "wall,24,0,0\n1,bullet#1,30,0,0\n",
                                        scene);
        VERIFY_CONTAINS(replay.warnings().at(0).cause, "1 sight line");
        saveScene(replay.sceneAt(0), sandbox.path("tick.hitscope"));
        const LoadedScene loaded = loadScene(sandbox.path("tick.hitscope"));
        QVERIFY(loaded.problems.empty());
        const PreparedScene opened(loaded.scene);
        QCOMPARE(findAll(opened).lineTally().found, 1);
        QCOMPARE(sweep(opened, 1).events.at(0).kind(), SweepKind::Tunnelled);
        VERIFY_CONTAINS(
            catchRefusal([&] { runReplay("tick,id,x,y,frame\n0,bullet,0,0,run\n", scene); }),
            "has no frame called \"run\"");
    }

    void testsEachFrameWithItsOwnPixels() {
        const auto longer = [](Sprite sprite, const QByteArray& frame) {
            sprite.loaded = makeTestSprite("", QStringList{QString(frame.toInt(), '#')}).loaded;
            return sprite;
        };
        const Trace trace = runReplay("tick,id,x,y,frame\n0,guard,0,0,4\n1,guard,0,0,5\n").trace();
        Trace ofBullet = trace;
        ofBullet.ids = {"bullet"};
        for (int row = 0; row < 2; ++row)
            ofBullet.rows.edit(row).position = {20, 0};
        QCOMPARE(describeEvents(Replay(PreparedScene(rangeScene())).extended(ofBullet, longer)),
                 QStringList{"bullet and wall touch on tick 1, by 1 px from (24, 0)."});
    }

    void givesTheSameOnAnyNumberOfThreads() {
        Dice dice(3);
        const Replay replay = runReplay(randomTrace(dice, 900), randomScene(dice, 7, 40, 14));
        for (const int threads : {1, 5})
            QVERIFY(Replay(replay.scene())
                        .extended(replay.trace(), {}, {.threads = threads})
                        .events() == replay.events());
    }

    void followsAFileCutAnywhere() {
        Dice dice(8);
        const Scene scene = randomScene(dice, 7, 40, 14);
        const QByteArray text = randomTrace(dice, 25);
        const Sandbox sandbox;
        ArtLibrary library;
        QFile file(sandbox.write("run.csv", text.left(40)));
        QVERIFY(file.open(QIODevice::Append | QIODevice::Unbuffered));
        const QDateTime created = QFileInfo(file).birthTime();
        TraceFile followed(file.fileName());
        std::vector<std::pair<std::shared_ptr<const Replay>, QByteArray>> snapshots;
        while (file.size() < text.size()) {
            file.write(text.mid(file.size(), dice.between(1, 60)));
            snapshots.emplace_back(followed.update(scene, library),
                                   writeReplayJson(runReplay(text.left(file.size()), scene)));
        }
        for (const auto& [snapshot, afresh] : snapshots)
            QCOMPARE(writeReplayJson(*snapshot), afresh);
        QCOMPARE(followed.update(scene, library), snapshots.back().first);

        Scene other = scene;
        other.settings.stride += 1;
        QCOMPARE(writeReplayJson(*followed.update(other, library)),
                 writeReplayJson(runReplay(text, other)));
        if (QFileInfo(file).birthTime() != created)
            QSKIP("To read each byte once, it needs a creation time, which Wine does not keep.");
        QCOMPARE(followed.bytesRead(), text.size());
    }

    void startsAgainWhenTheFileIsReplaced() {
        const Sandbox sandbox;
        ArtLibrary library;
        const Scene scene = rangeScene();
        TraceFile followed(sandbox.path("run.csv"));
        const auto after = [&](const QByteArray& rows) {
            QFile file(followed.path());
            if (file.open(QIODevice::WriteOnly))
                file.write("tick,id,x,y\n" + rows);
            file.close();
            return followed.update(scene, library);
        };
        QCOMPARE(after("0,bullet,0,0\n1,bullet,24,0\n")->count(EventKind::Contact), 1);
        QCOMPARE(after("5,bullet,0,0\n")->firstTick(), 5);
        QCOMPARE(after("7,bullet,0,0\n8,bullet,1,0\n")->firstTick(), 7);
        VERIFY_CONTAINS(catchRefusal([&] { after("7,bullet,x,0\n"); }), "line 2");
        VERIFY_CONTAINS(catchRefusal([&] { followed.update(scene, library); }), "line 2");
        QCOMPARE(after("9,bullet,10,0\n")->firstTick(), 9);
    }

    void goesOnAfterBeingCancelled() {
        Dice dice(2);
        const Scene scene = randomScene(dice, 7, 40, 14);
        const QByteArray text = randomTrace(dice, 300);
        const Sandbox sandbox;
        ArtLibrary library;
        TraceFile followed(sandbox.write("run.csv", text));
        for (const double share : {0.0, 0.5}) {
            std::atomic<bool> stop = false;
            const Progress progress{&stop, [&](double done) { stop = done >= share; }, 1};
            QVERIFY_THROWS_EXCEPTION(Cancelled, followed.update(scene, library, {}, progress));
        }
        QCOMPARE(writeReplayJson(*followed.update(scene, library)),
                 writeReplayJson(runReplay(text, scene)));
    }
};

HITSCOPE_SUITE(ReplayTest)
#include "replay_test.moc"
