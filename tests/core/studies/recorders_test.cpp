#include "support/chromium.h"
#include "support/fixtures.h"
#include "support/suite.h"
#include "traces.h"

#include <hitscope/io/files.h>
#include <hitscope/studies/record/record_game.h>

#include <QDir>
#include <QDirIterator>
#include <QPainter>
#include <QStandardPaths>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// Each recorder against the real engine. Godot 4 is asked where HITSCOPE_GODOT4 names its program.
class RecordersTest : public QObject {
    Q_OBJECT

    static Replay replayRecording(const RecordingSummary& summary, std::size_t scene = 0) {
        ArtLibrary library;
        const LoadedScene loaded = loadScene(summary.scenes.at(scene).path, library);
        if (!loaded.problems.empty())
            throw InputError(loaded.problems.front());
        return *TraceFile(summary.trace).update(loaded.scene, library);
    }

    static QString listEvents(const Replay& replay, EventKind kind) {
        QStringList events;
        for (const ReplayEvent& event : replay.events())
            if (event.kind == kind)
                events << QString("%1 %2 %3")
                              .arg(replay.objectId(event.a), replay.objectId(event.b),
                                   describeEventTicks(event));
        return events.join("; ");
    }

    static QMap<QString, QByteArray> readFolder(const QString& folder) {
        QMap<QString, QByteArray> files;
        for (QDirIterator entries(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                                  QDirIterator::Subdirectories);
             entries.hasNext();) {
            const QString path = entries.next();
            files.insert(path, peekAtFile(path));
        }
        return files;
    }

    static void writeGodotGame(const Sandbox& box, int version) {
        const auto write = [&](const QString& name, QByteArray text) {
            if (version == 4)
                text.replace("KinematicBody2D", "CharacterBody2D")
                    .replace("Sprite", "Sprite2D")
                    .replace("hero.move_and_slide(Vector2(60, 120))",
                             "hero.velocity = Vector2(60, 120); hero.move_and_slide()");
            box.write("game/" + name, text);
        };
        QImage squares = blankImage(8, 4);
        QPainter(&squares).fillRect(0, 0, 7, 4, Qt::red);
        box.write("game/squares.png", squares);
        write("arena.gd", fixtureBytes("games/arena.gd"));
        write("finder.gd", "extends Node\nvar scene_name\nfunc _ready():\n\tscene_name = "
                           "get_parent().get_child(get_parent().get_child_count() - 1).name\n");
        write("project.godot", "config_version=" + QByteArray::number(version + 1) +
                                   "\n[application]\nrun/main_scene=\"res://"
                                   "arena.tscn\"\n[autoload]\nFinder=\"*res://finder.gd\"\n");
        // Its one tile is stretched into a floor whose top is at y = 200.
        write("arena.tscn", fixtureBytes(QString("games/arena%1.tscn").arg(version)));
    }

    /// Loads the scripts after the recorder, and converts its log once `step` has run 600 times.
    static RecordingSummary recordPage(const Sandbox& box, const QByteArray& scripts) {
        box.write("recorder.js", canvasRecorderScript());
        const QString page =
            box.write("page.html",
                      "<canvas id='screen' width='320' height='180'></canvas><script "
                      "src='recorder.js'></script>" +
                          scripts +
                          R"(<script>onload = async () => {)"
                          R"(for (let tick = 0; tick < 600; ++tick) { step(tick); await null; })"
                          R"(document.documentElement.textContent = '|' + hitscope.text() + '|';)"
                          R"(};</script>)");
        const QByteArray log =
            loadInChromium(QStandardPaths::findExecutable("chromium"), page).split('|').value(1);
        return recordGame({box.write("game.hitlog", log)}, {box.path("run")});
    }

    const QString python_ = pygamePython();

private slots:
    void initTestCase() { qputenv("SDL_VIDEODRIVER", "dummy"); }

    void pygameGivesSpritesTestsAndHits() {
        if (!QFile::exists(python_))
            QSKIP("there is no system Python");
        const Sandbox box;
        const RecordingSummary summary =
            recordGame({fixturePath("games/shooter.py"), python_}, {box.path()});
        QCOMPARE(joinProblems(summary.problems), "");
        QCOMPARE(describeRecording(summary).mid(1),
                 (QStringList{"The game tests Coin against Ship and Ship against Shot by rects. "
                              "That is run.hitscope.",
                              "The game tests Rock against Shot_friendly by circles. That is "
                              "run-circles.hitscope."}));
        QCOMPARE(summary.lastTick, 699);
        // The ship before and after it is painted on, a shot, the rock and the coin's rect.
        QCOMPARE(QDir(box.path("art")).entryList({"*.png"}).size(), 5);

        const Replay byRects = replayRecording(summary);
        QCOMPARE(listEvents(byRects, EventKind::Phantom), "Ship#1 Shot#1 tick 9");
        QCOMPARE(listEvents(replayRecording(summary, 1), EventKind::Phantom),
                 "Shot_friendly#2 Rock#1 tick 10");
        const PreparedScene atHit(byRects.sceneAt(9));
        QCOMPARE(atHit.rasters()[atHit.spriteIndex("Shot#1")].box(), (Box{97, 8, 4, 4}));
        QVERIFY(!PreparedScene(byRects.sceneAt(10)).find("Shot#1"));
    }

    void pygameInUnusualStyles() {
        if (!QFile::exists(python_))
            QSKIP("there is no system Python");
        const Sandbox box;
        QByteArray printed;
        const RecordingSummary summary = recordGame(
            {fixturePath("games/unusual.py"), python_}, {.folder = box.path(), .ticks = 10},
            {.gamePrinted = [&](const QByteArray& text) { printed += text; }});
        QCOMPARE(joinProblems(summary.problems), "");
        VERIFY_CONTAINS(printed, "saved");
        const Replay replay = replayRecording(summary);
        QCOMPARE(listEvents(replay, EventKind::Tunnelled), "Wall#1 Bolt#1 between ticks 5 and 6");
        const PreparedScene first(replay.sceneAt(0));
        QCOMPARE(first.rasters()[first.spriteIndex("Bolt#1")].box(), (Box{0, 0, 4, 4}));
    }

    void aDashIsSweptAndASkippedTestIsNoFalseHit() {
        if (!QFile::exists(python_))
            QSKIP("there is no system Python");
        const Sandbox box;
        const Replay replay =
            replayRecording(recordGame({fixturePath("games/dash.py"), python_}, {box.path()}));
        QCOMPARE(listEvents(replay, EventKind::Tunnelled),
                 "Bolt#1 Wall#1 between ticks 2 and 3; Arrow#1 Fence#1 between ticks 5 and 6");
        QCOMPARE(listEvents(replay, EventKind::Phantom),
                 "Hero#1 Spike#1 tick 5; Hero#1 Spike#1 tick 7; Hero#1 Spike#1 tick 9");
    }

    void aSavedTickOutlivesTheNextRecording() {
        if (!QFile::exists(python_))
            QSKIP("there is no system Python");
        const Sandbox box;
        const Replay first = replayRecording(
            recordGame({fixturePath("games/shooter.py"), python_}, {box.path("run")}));
        QVERIFY(QFile::exists(box.path("run/run-circles.hitscope")));
        QVERIFY(exportScene(withRecordedArtEmbedded(first.sceneAt(20)), box.path("tick.hitscope"))
                    .empty());
        const QString edited = box.write("run/run-masks.hitscope", QByteArray("{}"));

        const RecordingSummary second =
            recordGame({fixturePath("games/dash.py"), python_}, {box.path("run")});
        QVERIFY(!QFile::exists(box.path("run/run-circles.hitscope")));
        QVERIFY(QFile::exists(edited));
        VERIFY_CONTAINS(joinProblems(second.problems), "from an earlier recording");
        QVERIFY(QDir(box.path("run")).removeRecursively());
        const LoadedScene saved = loadScene(box.path("tick.hitscope"));
        QCOMPARE(joinProblems(saved.problems), "");
        QCOMPARE(saved.scene.sprites.size(), first.sceneAt(20).sprites.size());
    }

    void aGameThatEndsBadlyLeavesARecording() {
        if (!QFile::exists(python_))
            QSKIP("there is no system Python");
        for (const auto& [ending, cause] :
             {std::pair("CRASH", "RuntimeError: out of ammunition"), {"KILL", "was killed"}}) {
            const Sandbox box;
            qputenv(ending, "1");
            const RecordingSummary summary =
                recordGame({fixturePath("games/shooter.py"), python_}, {box.path()});
            qunsetenv(ending);
            VERIFY_CONTAINS(joinProblems(summary.problems), cause);
            QCOMPARE(replayRecording(summary).lastTick(), 19);
        }
        const Sandbox box;
        const QString broken = box.write("broken.py", QByteArray("import no_such_module\n"));
        VERIFY_CONTAINS(catchRefusal([&] {
                            recordGame({broken, python_}, {box.path("run")});
                        }),
                        "No module named 'no_such_module'");
        QVERIFY(!QFile::exists(box.path("run")));
    }

    void godotGivesBodiesShapesAndContacts_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("version");
        QTest::newRow("godot3") << "godot3-server" << 3;
        if (!qEnvironmentVariableIsEmpty("HITSCOPE_GODOT4"))
            QTest::newRow("godot4") << qEnvironmentVariable("HITSCOPE_GODOT4") << 4;
    }
    void godotGivesBodiesShapesAndContacts() {
        QFETCH(const QString, program);
        QFETCH(const int, version);
        if (QStandardPaths::findExecutable("godot3-server").isEmpty())
            QSKIP("godot3-server is not installed");
        const Sandbox box;
        writeGodotGame(box, version);
        const auto project = readFolder(box.path("game"));
        QByteArray printed;
        const RecordingSummary summary =
            recordGame({box.path("game"), program}, {.folder = box.path("run"), .ticks = 50},
                       {.gamePrinted = [&](const QByteArray& text) { printed += text; }});
        QCOMPARE(readFolder(box.path("game")), project);
        VERIFY_CONTAINS(printed, "autoload found Arena");
        QVERIFY2(!printed.contains("SCRIPT ERROR"), printed);
        QCOMPARE(joinProblems(summary.problems), "");
        QCOMPARE(summary.lastTick, 39);

        const Replay replay = replayRecording(summary);
        QCOMPARE(listEvents(replay, EventKind::Tunnelled),
                 "Blade#1 Ball#1 between ticks 1 and 2; Post#1 Flail#1 between ticks 6 and 7");
        QCOMPARE(listEvents(replay, EventKind::Detected), "Hero#1 Coin#1 ticks 18 to 24");
        QCOMPARE(listEvents(replay, EventKind::Missed), "Hero#1 Coin#1 ticks 25 to 27");
        QCOMPARE(listEvents(replay, EventKind::Filtered), "Hero#1 Coin#1 ticks 28 to 31");
        QCOMPARE(listEvents(replay, EventKind::GameMissed) +
                     listEvents(replay, EventKind::GameInvented) +
                     listEvents(replay, EventKind::Phantom),
                 "");
        const QByteArray trace = readFile(summary.trace);
        VERIFY_CONTAINS(trace, ",Floor#1,,\n");
        VERIFY_CONTAINS(trace, ",Hero#1,,\n");
        const PreparedScene last(replay.sceneAt(39));
        QCOMPARE(last.scene().sprites[last.spriteIndex("Hero#1")].loaded.frame, 1);
        QCOMPARE(last.rasters()[last.spriteIndex("Floor#1")].box(), (Box{280, 200, 120, 16}));
    }

    void theCanvasExampleShowsTheHitsThatItMisses() {
        if (QStandardPaths::findExecutable("chromium").isEmpty())
            QSKIP("chromium is not installed");
        const Sandbox box;
        box.write("game.js", readFile(examplePath("canvas/game.js")));
        const RecordingSummary summary = recordPage(
            box, "<script>setInterval = () => {};</script><script src='game.js'></script>");
        QCOMPARE(joinProblems(summary.problems), "");
        QCOMPARE(summary.kinds, (QStringList{"turret", "balloon", "dart"}));
        const Replay replay = replayRecording(summary);
        QVERIFY(summary.hits > 0);
        QVERIFY(replay.count(EventKind::Missed) > 0);
        QCOMPARE(replay.fit().againstSampled, 0);
        QVERIFY(replay.fit().againstExact > 0);
        // Each dart is one object from the turret to its end.
        const QByteArray trace = readFile(summary.trace);
        QVERIFY(trace.contains("dart#27,") && !trace.contains("dart#28,"));
    }

    void canvasFollowsTurnsAndFramesInSeveralFiles() {
        if (QStandardPaths::findExecutable("chromium").isEmpty())
            QSKIP("chromium is not installed");
        const Sandbox box;
        for (const auto& [name, width] :
             {std::pair("blade", 60), {"bat_fly", 8}, {"bat_bite", 9}}) {
            QImage image = blankImage(width, 4);
            image.fill(Qt::red);
            box.write(QString(name) + ".png", image);
        }
        const RecordingSummary summary = recordPage(
            box,
            R"(<img hidden src="blade.png"><img hidden src="bat_fly.png"><img hidden src="bat_bite.png"><script>)"
            R"(const painter = document.querySelector('canvas').getContext('2d');)"
            R"(function step(tick) {)"
            R"(painter.drawImage(document.images[1 + tick % 2], 145, 98);)"
            R"(painter.setTransform(new DOMMatrix().translate(100, 100).rotate(Math.min(-60 + 40 * tick, 60)));)"
            R"(painter.drawImage(document.images[0], 0, -2);)"
            R"(painter.resetTransform();)"
            R"(}</script>)");
        QCOMPARE(summary.kinds, (QStringList{"bat_fly", "blade"}));
        QCOMPARE(listEvents(replayRecording(summary), EventKind::Tunnelled),
                 "bat_fly#1 blade#1 between ticks 1 and 2");
    }

    void aLogThatIsCutShortKeepsItsWholeTicks() {
        const Sandbox box;
        const QByteArray log = fixtureBytes("game-logs/pygame.hitlog");
        const RecordingSummary summary =
            convertGameLog(box.write("cut.hitlog", log.chopped(20)), {box.path("run")});
        VERIFY_CONTAINS(joinProblems(summary.problems), "the last line is half written");
        QCOMPARE(replayRecording(summary).lastTick(), 4);
        const QString broken =
            box.write("broken.hitlog", QByteArray(log).replace(R"("look": 2)", R"("look": 5)"));
        QCOMPARE(catchRefusal([&] { convertGameLog(broken, {box.path("run")}); }),
                 broken + ": record 5: no earlier line defines the look 2");
        const QString empty = box.write("empty.hitlog", QByteArray());
        QCOMPARE(catchRefusal([&] { convertGameLog(empty, {box.path("run")}); }),
                 empty + ": the file is empty");
    }

    void hidesFromGodotOnlyAFolderOfItsOwn() {
        const Sandbox box;
        box.write("used/art/hero.png", blankImage(1, 1));
        for (const char* folder : {"used", "new"})
            convertGameLog(fixturePath("game-logs/godot.hitlog"), {box.path(folder)});
        QCOMPARE(readFolder(box.path()).keys().filter(".gdignore"),
                 QStringList(box.path("new/.gdignore")));
    }

    void keepsOnlyTheLastMinutes() {
        const Sandbox box;
        // Its six ticks are half a minute apart.
        const Replay replay = replayRecording(
            convertGameLog(fixturePath("game-logs/pygame.hitlog"), {box.path(), 1}));
        QCOMPARE(replay.firstTick(), 3);
        QCOMPARE(replay.lastTick(), 5);
    }

    void dropsTheOldestTicksPastTheLimit() {
        const Sandbox box;
        RecordedTrace trace(box.path("run.csv"), {}, 8);
        for (int tick = 0; tick < 30; ++tick) {
            trace.addTick({tick, 0, 1, QByteArray::number(tick) + '\n'});
            trace.trim(false);
            if (tick % 4 != 1)
                continue;
            QCOMPARE(joinProblems(trace.write()), "");
            QByteArray expected = RecordedTrace::header;
            for (Tick kept = trace.firstTick(); kept <= tick; ++kept)
                expected += QByteArray::number(kept) + '\n';
            QCOMPARE(readFile(box.path("run.csv")), expected);
            QVERIFY(trace.rows() <= 8 && trace.rows() >= std::min(tick, 6));
        }
    }
};

HITSCOPE_SUITE(RecordersTest)
#include "recorders_test.moc"
