#include "support/fixtures.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/io/files.h>

#include <QDir>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// A check passes only when it has tested what the game loads.
class FalsePassTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Sandbox> box_;

    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }

    /// A room of two halves, with a slit of 1 px in the wall between them.
    static QByteArray crackedMap(const QByteArray& more = {}) {
        return R"(<map width="8" height="8" tilewidth="32" tileheight="32">
            <tileset firstgid="1" name="t" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>
            <objectgroup name="Walls">
            <object id="1" width="256" height="8"/><object id="2" y="248" width="256" height="8"/>
            <object id="3" width="8" height="256"/><object id="4" x="248" width="8" height="256"/>
            <object id="5" x="124" width="8" height="120"/><object id="6" x="124" y="121" width="8" height="135"/>
            </objectgroup>)" +
               more + "</map>";
    }

    static QByteArray tileLayer(const QByteArray& name, const QByteArray& tile = "1") {
        return "<layer name='" + name + "' width='1' height='1'><data encoding='csv'>" + tile +
               "</data></layer>";
    }

    void importMap(const QByteArray& map) const {
        box_->write("t.png", alphaRow({255}));
        box_->write("map.tmx", map);
        QCOMPARE(runCli({"import", "map.tmx", "--fresh", "-o", "map.hitscope"}).status, 0);
    }

    /// Its sword reaches `x` + 4 px to the right of its origin.
    void writeFighter(int x) const {
        const QByteArrayList lines{"[gd_scene format=2]",
                                   "[ext_resource path='res://t.png' type='Texture' id=1]",
                                   "[sub_resource type='CircleShape2D' id=1]",
                                   "radius = 4.0",
                                   "[node name='Fighter' type='Node2D']",
                                   "[node name='Sprite' type='Sprite' parent='.']",
                                   "texture = ExtResource( 1 )",
                                   "centered = false",
                                   "[node name='Attack' type='Area2D' parent='.']",
                                   "[node name='Sword' type='CollisionShape2D' parent='Attack']",
                                   "shape = SubResource( 1 )",
                                   "position = Vector2( " + QByteArray::number(x) + ", 0 )\n"};
        box_->write("fighter.tscn", json(lines.join('\n')));
        box_->write("t.png", alphaRow({255, 255}));
        box_->write("project.godot", QByteArray("config_version=4\n"));
    }

private slots:
    void init() {
        box_ = std::make_unique<Sandbox>();
        QVERIFY(QDir::setCurrent(box_->path()));
    }

    void cleanup() { QDir::setCurrent(QDir::rootPath()); }

    void anUnreadableLevelIsAnErrorInEveryReport_data() {
        QTest::addColumn<QByteArray>("more");
        QTest::addColumn<QString>("cause");
        QTest::newRow("tiles") << tileLayer("Rocks") << "t.png";
        QTest::newRow("tile object")
            << QByteArray("<objectgroup name='Rocks'><object gid='1'/></objectgroup>") << "t.png";
        QTest::newRow("image layer")
            << QByteArray("<imagelayer name='Rocks'><image source='t.png'/></imagelayer>")
            << "t.png";
        QTest::newRow("merge marker") << QByteArray() << "not valid XML";
        QTest::newRow("unknown tile") << tileLayer("Rocks", "7") << "no tileset has tile 7";
    }
    void anUnreadableLevelIsAnErrorInEveryReport() {
        QFETCH(const QByteArray, more);
        QFETCH(const QString, cause);
        importMap(crackedMap(more));
        if (cause == "t.png")
            QVERIFY(QFile::remove("t.png"));
        if (more.isEmpty())
            box_->write("map.tmx", crackedMap("\n<<<<<<< HEAD\n"));
        for (const QString command : {"check", "gaps"}) {
            for (const QString format : {"text", "json", "html", "csv", "junit", "png"}) {
                if (command == "gaps" && (format == "csv" || format == "junit"))
                    continue;
                QFile::remove("report");
                const ProgramRun run = runCli({command, "map.hitscope", "--fail-on", "leaks",
                                               "--format", format, "-o", "report"});
                QCOMPARE(run.status, 2);
                VERIFY_CONTAINS(run.err, cause);
                const QByteArray report = peekAtFile("report");
                VERIFY_CONTAINS(report.left(format == "png" ? 4 : report.size()),
                                format == "png" ? "PNG" : cause);
                QVERIFY(!report.contains("No gap"));
            }
        }
        VERIFY_CONTAINS(runCli({"check", "map.hitscope", "--format", "junit"}).out, "<error ");
        QCOMPARE(runCli({"safestep", "map.hitscope"}).status, 2);
        QCOMPARE(runCli({"mend", "map.hitscope"}).status, 2);
        QCOMPARE(runCli({"export", "map.hitscope", "--to", "foundry"}).status, 2);
        // Importing it in that state changes nothing.
        runCli({"import", "map.tmx", "--fresh", "-o", "map.hitscope"});
        QCOMPARE(runCli({"gaps", "map.hitscope"}).status, 2);
    }

    void aMissingBackdropDecidesNothing() {
        importMap(crackedMap(tileLayer("Floor") +
                             "<objectgroup name='Things'><object gid='1'/></objectgroup>"));
        QVERIFY(QFile::remove("t.png"));
        const ProgramRun run = runCli({"gaps", "map.hitscope", "--fail-on", "leaks"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "1 gap");
        // The things collide, so their pairs are not known.
        QCOMPARE(runCli({"check", "map.hitscope"}).status, 2);
    }

    void aBrokenSceneReplacesAnOlderReport() {
        box_->write("a.hitscope", json("{'hitscope': 1}"));
        QCOMPARE(runCli({"check", "a.hitscope", "-o", "results.xml"}).status, 0);
        box_->write("a.hitscope",
                    json("{'hitscope': 1, 'sprites': [{'id': 'a', 'image': 'x.png'}]}"));
        const ProgramRun run = runCli({"check", "a.hitscope", "-o", "results.xml"});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "x.png: there is no such file");
        VERIFY_CONTAINS(peekAtFile("results.xml"), "x.png: there is no such file");
        box_->write("a.hitscope", QByteArray("{"));
        QCOMPARE(runCli({"check", "a.hitscope", "-o", "results.xml"}).status, 2);
        VERIFY_CONTAINS(peekAtFile("results.xml"), "<error message=\"a.hitscope: line 1");
    }

    void failOnNeedsSomethingToTest() {
        box_->write("scenes/bare.hitscope",
                    json("{'hitscope': 1, 'sprites': [{'id': 'a', 'rows': ['#']},"
                         "{'id': 'clear', 'rows': ['.'], 'x': 9, 'blocksSight': true}]}"));
        box_->write("empty.csv", QByteArray("tick,id,x,y\n"));
        box_->write("quiet.csv", QByteArray("tick,id,x,y\n0,a,0,0\n"));
        const QString bare = "scenes/bare.hitscope";
        for (const QStringList& words :
             {QStringList{"check", bare, "--fail-on", "leaks"},
              {"check", "scenes", "--fail-on", "gaps"},
              {"gaps", bare, "--fail-on", "leaks"},
              {"safestep", bare, "--fail-on", "unsafe"},
              {"sweep", bare, "--fail-on", "tunnelled"},
              {"replay", bare, "empty.csv", "--fail-on", "missed"},
              {"replay", bare, "quiet.csv", "--fail-on", "disagreement"}}) {
            const ProgramRun run = runCli(words + QStringList{"--format", "json"});
            QVERIFY2(run.status == 2, qPrintable(words.join(' ')));
            VERIFY_CONTAINS(run.err, "--fail-on");
            VERIFY_CONTAINS(run.out, "--fail-on");
            QCOMPARE(runCli(words.mid(0, words.size() - 2)).status, 0);
        }
        QCOMPARE(runCli({"check", bare, "--fail-on", "missed,phantom"}).status, 0);
        box_->write(
            "scenes/wall.hitscope",
            json("{'hitscope': 1, 'sprites': [{'id': 'a', 'rows': ['#'], 'blocksSight': true}]}"));
        QCOMPARE(runCli({"check", "scenes", "--fail-on", "leaks"}).status, 0);
    }

    void aShapeOverTheWholeMapIsNoWall_data() {
        QTest::addColumn<QByteArray>("layer");
        QTest::addColumn<QByteArray>("objects");
        QTest::addColumn<QString>("listed");
        QTest::addColumn<int>("status");
        const QByteArray whole = "<object id='7' name='all' width='256' height='256'/>";
        const QByteArray halves = "<object id='7' width='128' height='256'/><object id='8' x='128' "
                                  "width='128' height='256'/>";
        QTest::newRow("camera") << QByteArray("Camera Bounds") << halves
                                << "Camera Bounds (objects): backdrop\n"
                                << 1;
        QTest::newRow("bounds") << QByteArray("Bounds") << whole
                                << "Bounds (objects): backdrop; unsure" << 1;
        QTest::newRow("rooms") << QByteArray("Boundaries") << halves
                               << "Boundaries (objects): backdrop; unsure" << 1;
        QTest::newRow("collider") << QByteArray("Camera Collider") << whole
                                  << "Camera Collider (objects): backdrop; unsure" << 1;
        QTest::newRow("platforms")
            << QByteArray("Platforms") << whole << "Platforms (objects): collides and blocks" << 0;
        QTest::newRow("fog") << QByteArray("Fog") << whole << "Fog (objects): backdrop; unsure"
                             << 1;
        QTest::newRow("spawns") << QByteArray("Spawns") << halves << "Spawns (objects): backdrop"
                                << 1;
        QTest::newRow("among walls")
            << QByteArray("Bounds") << whole + "<object id='8' width='9' height='9'/>"
            << "Bounds/all (objects): backdrop; unsure, so check it\n"
               "  Bounds (objects): collides and blocks sight"
            << 1;
        QTest::newRow("named") << QByteArray("Collision") << whole
                               << "Collision (objects): collides and blocks" << 0;
    }
    void aShapeOverTheWholeMapIsNoWall() {
        QFETCH(const QByteArray, layer);
        QFETCH(const QByteArray, objects);
        QFETCH(const QString, listed);
        QFETCH(const int, status);
        importMap(crackedMap("<objectgroup name='" + layer + "'>" + objects + "</objectgroup>"));
        VERIFY_CONTAINS(runCli({"import", "map.tmx", "--list"}).out, listed);
        QCOMPARE(runCli({"gaps", "map.hitscope", "--fail-on", "leaks"}).status, status);
    }

    void aPinMustHoldInTheEnginesFileToo() {
        writeFighter(10);
        QCOMPARE(
            runCli({"fit", "fighter.tscn", "--shape", "rect", "-o", "fighter.hitboxes"}).status, 0);
        const QByteArray copy = peekAtFile("fighter.hitboxes");
        const auto check = [&](int reach) {
            box_->write(
                "s.hitscope",
                json("{'hitscope': 2, 'sprites': [{'id': 'f', 'image': 'fighter.tscn', 'hitboxes': "
                     "'fighter.hitboxes'}], 'expect': [{'reach': 'f', 'pixels': " +
                     QByteArray::number(reach) + "}]}"));
            return runCli({"check", "s.hitscope"});
        };
        QCOMPARE(check(14).status, 0);

        writeFighter(30);
        ProgramRun run = check(14);
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(
            run.out,
            "fighter.tscn has changed since its shapes were copied to fighter.hitboxes: reload");

        writeFighter(10);
        box_->write("fighter.hitboxes", QByteArray(copy).replace("[10, 0, 4]", "[20, 0, 4]"));
        run = check(24);
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "not yet exported: export them into fighter.tscn");
        QCOMPARE(runCli({"export", "fighter.hitboxes", "--to", "godot3", "--replace", "-o",
                         "fighter.tscn"})
                     .status,
                 0);
        run = check(24);
        QCOMPARE(run.status, 0);
        QVERIFY2(!run.err.contains("other shapes"), qPrintable(run.err));
    }

    void failOnTestsTheEnginesShapesToo() {
        writeFighter(30);
        box_->write(
            "copy.hitboxes",
            json(
                "{'hitboxes': 1, 'frames': [{'shapes': [{'circle': [5, 0, 4], 'role': 'hit'}]}]}"));
        box_->write("s.hitscope",
                    json("{'hitscope': 2, 'settings': {'test': 'hitboxes'}, 'sprites': [{'id': "
                         "'f', 'image': "
                         "'fighter.tscn', 'hitboxes': 'copy.hitboxes'},"
                         "{'id': 'far', 'rows': ['#'], 'x': 30, 'velocity': [1, 0]}]}"));
        box_->write("run.csv", QByteArray("tick,id,x,y\n0,f,0,0\n0,far,30,0\n"));
        for (const QStringList& words : {QStringList{"check", "s.hitscope"},
                                         {"sweep", "s.hitscope"},
                                         {"replay", "s.hitscope", "run.csv"}}) {
            const ProgramRun run = runCli(words + QStringList{"--fail-on", "phantom"});
            QVERIFY2(run.status == 1, qPrintable(words.front()));
            VERIFY_CONTAINS(run.err, "fails with those that the game loads");
            VERIFY_CONTAINS(run.out, "phantom");
        }
    }

    void shapesThatCannotBeReadLeaveHitsUndecided() {
        writeFighter(10);
        box_->write("fighter.tscn",
                    peekAtFile("fighter.tscn")
                            .replace("[sub_resource", "[ext_resource path=\"res://gone.tscn\" "
                                                      "type=\"PackedScene\" id=2]\n[sub_resource") +
                        "[node name=\"Shield\" parent=\".\" instance=ExtResource( 2 )]\n");
        box_->write("s.hitscope",
                    json("{'hitscope': 1, 'sprites': [{'id': 'f', 'image': 'fighter.tscn'}]}"));
        QCOMPARE(runCli({"check", "s.hitscope"}).status, 0);
        const ProgramRun run = runCli({"check", "s.hitscope", "--test", "hitboxes"});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.out, "gone.tscn");
    }

    void onlyWhatWasSeenIsAccepted() {
        const auto writeHero = [&](int speckAlpha) {
            QImage hero = blankImage(48, 48);
            for (int y = 20; y < 44; ++y)
                std::fill_n(editTexelRow(hero, y) + 20, 20 - y % 2, 0xff336699);
            hero.setPixel(3, 3, qRgba(0, 0, 0, speckAlpha));
            box_->write("hero.png", hero);
        };
        const auto status = [](const QString& threshold) {
            return runCli({"audit", ".", "--fail-on", "all", "--threshold", threshold}).status;
        };
        writeHero(10);
        QCOMPARE(status("1"), 1);
        QCOMPARE(runCli({"audit", ".", "--accept"}).status, 0);
        QCOMPARE(status("1"), 0);
        QCOMPARE(status("5"), 1);
        writeHero(8);
        QCOMPARE(status("1"), 0);
        writeHero(255);
        QCOMPARE(status("1"), 1);
        QCOMPARE(status("128"), 1);
        QCOMPARE(runCli({"audit", ".", "--accept", "--threshold", "128"}).status, 0);
        QCOMPARE(status("128"), 0);
        QCOMPARE(QDir().entryList({"*.bak"}), QStringList());

        // As a released version wrote it.
        box_->write("hitscope-accepted.json",
                    json("{'findings': [{'file': 'hero.png', 'frame': 'hero', 'kind': 'stray', "
                         "'severity': 'error', 'at': [3, 3, 1, 1]}]}"));
        QCOMPARE(status("1"), 0);
        QCOMPARE(status("128"), 0);
    }

    void aRoomWithAWayOffTheMapKeepsItsDoorways() {
        // A room of four squares a side, with a doorway to what lies on its right.
        const auto status = [&](const QByteArray& beyond) {
            box_->write("map.uvtt", json("{'resolution': {'map_size': {'x': 12, 'y': 6}, "
                                         "'pixels_per_grid': 64}, 'line_of_sight': "
                                         "[[{'x': 5, 'y': 2}, {'x': 5, 'y': 1}, {'x': 1, 'y': 1}, "
                                         "{'x': 1, 'y': 5}, {'x': 5, 'y': 5}, "
                                         "{'x': 5, 'y': 3}], " +
                                         beyond + "]}"));
            runCli({"import", "map.uvtt", "--fresh", "-o", "map.hitscope"});
            return runCli({"gaps", "map.hitscope", "--fail-on", "leaks"}).status;
        };
        QCOMPARE(
            status("[{'x': 5, 'y': 1}, {'x': 9, 'y': 1}, {'x': 9, 'y': 2}, {'x': 12, 'y': 2}], "
                   "[{'x': 5, 'y': 5}, {'x': 9, 'y': 5}, {'x': 9, 'y': 3}, {'x': 12, 'y': 3}]"),
            0);
        QCOMPARE(status("[{'x': 5, 'y': 1.9}, {'x': 12, 'y': 1.9}], [{'x': 5, 'y': 3.1}, {'x': 12, "
                        "'y': 3.1}]"),
                 1);
    }

    void whatWasMergedIsNoOnesOutput() {
        importMap(crackedMap());
        const auto backups = [] { return QDir().entryList({"*.bak"}).size(); };
        for (const QByteArray stride : {"6", "7"}) {
            QByteArray scene = peekAtFile("map.hitscope");
            box_->write("map.hitscope",
                        scene.replace(scene.indexOf("\"stride\": ") + 10, 1, stride));
            box_->write("map.tmx", crackedMap(tileLayer("Floor " + stride)));
            QCOMPARE(runCli({"import", "map.tmx", "-o", "map.hitscope"}).status, 0);
        }
        QCOMPARE(backups(), 0);
        const QByteArray merged = peekAtFile("map.hitscope");
        QCOMPARE(runCli({"mend", examplePath("gaps.hitscope"), "-o", "map.hitscope"}).status, 0);
        QCOMPARE(peekAtFile("map.hitscope.bak"), merged);

        box_->write("t.hitboxes", json("{'hitboxes': 1, 'frames': [{'shapes': [{'role': 'hit', "
                                       "'rect': [0, 0, 5, 5]}]}]}"));
        for (const char* shape : {"rect", "circle", "rect"})
            QCOMPARE(runCli({"fit", "t.png", "--shape", shape, "-o", "t.hitboxes"}).status, 0);
        QCOMPARE(backups(), 2);
        VERIFY_CONTAINS(runCli({"fit", "t.png", "--fresh", "-o", "t.hitboxes"}).err,
                        "kept as t.hitboxes.2.bak");
    }

    void aDoorwayIsNoLeak() {
        // Two rooms of four squares a side, with an opening of this many squares between them and
        // perhaps to the outside.
        const auto importRooms = [&](double opening, bool leadsOut) {
            const QString right = leadsOut ? "{'x': 9, 'y': 4}" : "{'x': 9, 'y': 5}";
            box_->write(
                "map.uvtt",
                json(QString(
                         "{'resolution': {'map_size': {'x': 10, 'y': 6}, 'pixels_per_grid': 64}, "
                         "'line_of_sight': [[{'x': 9, 'y': 5}, {'x': 1, 'y': 5}, {'x': 1, 'y': 1}, "
                         "{'x': "
                         "9, 'y': 1}, %1],"
                         "[{'x': 5, 'y': 1}, {'x': 5, 'y': 2}], [{'x': 5, 'y': %2}, {'x': 5, 'y': "
                         "5}]]}")
                         .arg(right)
                         .arg(2 + opening)
                         .toUtf8()));
            QCOMPARE(runCli({"import", "map.uvtt", "--fresh", "-o", "map.hitscope"}).status, 0);
        };
        const auto gaps = [](const QString& scene) {
            return runCli({"gaps", scene, "--fail-on", "leaks", "--format", "json"});
        };
        importRooms(0.7, false);
        QCOMPARE(gaps("map.hitscope").status, 1);
        importRooms(0.75, false);
        QCOMPARE(gaps("map.hitscope").status, 0);
        QCOMPARE(jsonAt(gaps("map.hitscope").out, "looseEnds/0/doorway"), "true");

        importRooms(1, true);
        QCOMPARE(gaps("map.hitscope").status, 1);
        VERIFY_CONTAINS(runCli({"mend", "map.hitscope", "-o", "mended.hitscope"}).err,
                        "Added 1 join and 0 seals.");
        QCOMPARE(gaps("mended.hitscope").status, 0);
        QCOMPARE(jsonAt(gaps("mended.hitscope").out, "looseEnds/0/at/0"), "320");

        for (const QString option : {"--door", "--wall"}) {
            QCOMPARE(runCli({"mend", "mended.hitscope", option, "320,160", "-o", "shut.hitscope"})
                         .status,
                     0);
            QCOMPARE(jsonAt(gaps("shut.hitscope").out, "looseEnds"), "[]");
            QCOMPARE(peekAtFile("shut.hitscope").contains(R"("door": "closed")"),
                     option == "--door");
        }
        VERIFY_CONTAINS(runCli({"mend", "mended.hitscope", "--door", "100,100"}).err,
                        "no open doorway at 100,100");
    }
};

HITSCOPE_SUITE(FalsePassTest)
#include "false_pass_test.moc"
