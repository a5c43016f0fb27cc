#include "walls.h"

#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/maps/leak_fixes.h>
#include <hitscope/maps/map_export.h>
#include <hitscope/report/findings.h>

#include <QDir>
#include <QStandardPaths>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class MapExportTest : public QObject {
    Q_OBJECT

    ArtLibrary library_;

    Scene imported(const QString& path) { return importLevel(library_, path).scene; }
    QByteArray exported(const Scene& scene, const QString& word, const QString& path = "map") {
        return exportMap(PreparedScene(scene), *findWriter(allMapWriters(), word), path, library_)
            .bytes;
    }
    static Json parsed(const QByteArray& text) { return Json::parse(text.toStdString()); }

    /// Two walls with a hole, a door and an open portal, and keys of the user's own.
    static QByteArray tabletopMap() {
        Json map = parsed(fixtureBytes("levels/room.uvtt"));
        map["line_of_sight"][0][0]["note"] = "mine";
        map["line_of_sight"][1][0]["y"] = 3.3;
        map["portals"][0]["lock"] = 15;
        map["portals"].push_back(
            {{"bounds", {{{"x", 2.5}, {"y", 1}}, {{"x", 2.5}, {"y", 2}}}}, {"closed", false}});
        map["software"] = {{"big", 12345678901234567890U}, {"tiny", 1e-9}};
        return QByteArray::fromStdString(map.dump());
    }

private slots:
    void tracedWallsMakeNoGapOfAWiderSlit() {
        const Sandbox box;
        for (const int slit : {3, 4, 5}) {
            const Scene scene{.sprites = {makeTestWall("wall", {0, 0, 120, 16}),
                                          makeTestWall("barrel", {50, 16 + slit, 14, 14}),
                                          makeTestWall("far", {0, 90, 120, 16})}};
            QVERIFY(findLeaks(PreparedScene(scene)).leaks.empty());
            const QString path = box.write(QString("%1.uvtt").arg(slit), exported(scene, "uvtt"));
            QVERIFY(findLeaks(PreparedScene(imported(path))).leaks.empty());
        }
    }

    void aTabletopCopyKeepsAllThatWasNotEdited() {
        const Sandbox box;
        const Json original = parsed(tabletopMap());
        Scene scene = imported(box.write("room.dd2vtt", tabletopMap()));
        QVERIFY(parsed(exported(scene, "uvtt", "copy.dd2vtt")) == original);

        const Scene whole = fixAllLeaks(PreparedScene(scene), {.reach = 4});
        Json copy = parsed(exported(whole, "uvtt", "copy.dd2vtt"));
        QVERIFY(
            findLeaks(PreparedScene(imported(box.write("copy.dd2vtt", exported(whole, "uvtt")))),
                      {.reach = 4})
                .leaks.empty());
        QCOMPARE(copy["line_of_sight"].size(), 3U);
        copy["line_of_sight"].erase(2);
        QVERIFY(copy == original);

        const PreparedScene before(scene);
        setPath(scene.sprites.edit(before.spriteIndex("wall 2")), {{20, 20}, {25, 30}});
        scene.sprites.edit(before.spriteIndex("door 1")).map.door = Door::Open;
        removeObjects(scene, {"object 1"});
        const QByteArray text = exported(scene, "uvtt");
        QCOMPARE(jsonAt(text, "line_of_sight/1/1/x"), "4.5");
        QCOMPARE(jsonAt(text, "line_of_sight/0/0/note") + jsonAt(text, "portals/0/lock"),
                 "\"mine\"15");
        QCOMPARE(jsonAt(text, "objects_line_of_sight/0"), "");
        // Other programs would take `closed: false` for a window.
        QCOMPARE(jsonAt(text, "portals/0/closed"), "true");
        QCOMPARE(imported(box.write("open.dd2vtt", text)).sprites[3].map.door, Door::Open);
    }

    void anOpenPortalIsAWindowOrAnOpenDoor() {
        const Sandbox box;
        const Sprite window = imported(box.write("room.dd2vtt", tabletopMap())).sprites[5];
        QVERIFY(window.id == "window 2");
        QVERIFY(window.isCollider());
        QVERIFY(!window.isObstacle());
        const Sprite door = imported(box.write("room.uvtt", tabletopMap())).sprites[5];
        QVERIFY(door.id == "door 2");
        QVERIFY(!door.isCollider());
        QVERIFY(!door.isObstacle());
        const Scene chosen = importLevel(library_, box.path("room.dd2vtt"), {},
                                         {{"windows", {.collides = true, .blocksSight = true}}})
                                 .scene;
        QCOMPARE(chosen.sprites[5].map.door, Door::Open);
    }

    void aLayerThatIsImportedAsABackdropHasNoWalls() {
        const Sandbox box;
        const Scene scene =
            importLevel(library_, box.write("room.uvtt", tabletopMap()), {}, {{"objects", {}}})
                .scene;
        QCOMPARE(jsonAt(exported(scene, "uvtt"), "objects_line_of_sight"), "[]");
    }

    void anImportedWallThatBecomesASensorLeavesATabletopCopy() {
        const Sandbox box;
        Scene scene = importLevel(library_, box.write("room.uvtt", tabletopMap())).scene;
        for (int index = 0; index < scene.sprites.size(); ++index) {
            if (scene.sprites[index].source.layer != "objects")
                continue;
            scene.sprites.edit(index).physics.filter.isSensor = true;
            scene.sprites.edit(index).blocksSight = false;
        }
        QCOMPARE(jsonAt(exported(scene, "uvtt"), "objects_line_of_sight"), "[]");
    }

    void aWindowStaysOneUnderAnotherSuffix() {
        const Sandbox box;
        for (const auto& [from, to] : {std::pair("a.dd2vtt", "a.uvtt"), {"b.uvtt", "b.dd2vtt"}}) {
            const Scene scene = imported(box.write(from, tabletopMap()));
            QCOMPARE(imported(box.write(to, exported(scene, "uvtt", to))).sprites[5].id,
                     scene.sprites[5].id);
        }
    }

    void aModuleLeavesTheLightsWhereTheyWere() {
        const Sandbox box;
        Json map = parsed(tabletopMap());
        map["environment"] = {{"baked_lighting", false}, {"ambient_light", "ff203040"}};
        map["lights"] = {
            {{"position", {{"x", 3}, {"y", 2}}}, {"range", 4}, {"color", "ffeccd8b"}, {"mine", 1}}};
        Scene scene = imported(box.write("room.uvtt", QByteArray::fromStdString(map.dump())));
        const int square = static_cast<int>(*scene.board.square);
        const Vec2 origin{map["resolution"]["map_origin"]["x"],
                          map["resolution"]["map_origin"]["y"]};
        Sprite annex = makeTestWall("annex", {-2 * square, 0, 2 * square, square});
        annex.map.isModule = true;
        annex.blocksSight = false;
        scene.sprites.push_back(annex);

        const QByteArray text = exported(scene, "uvtt");
        const Json copy = parsed(text);
        QVERIFY(copy["environment"] == map["environment"]);
        QVERIFY(copy["software"] == map["software"]);
        const Vec2 light = Vec2{3 + 2, 2} - origin;
        map["lights"][0]["position"] = {{"x", light.x}, {"y", light.y}};
        QVERIFY(copy["lights"] == map["lights"]);
        const Scene back = imported(box.write("copy.uvtt", text));
        QCOMPARE(back.board.box->width, scene.board.box->width + 2 * square);
        QCOMPARE(collectWallLines(back)[0].points[0],
                 (collectWallLines(scene)[0].points[0] + Vec2{2.0 * square, 0}));

        const Json foundry = parsed(exported(scene, "foundry"));
        QCOMPARE(foundry["lights"][0]["x"].get<double>(), light.x * square);
        QCOMPARE(foundry["lights"][0]["y"].get<double>(), light.y * square);
        const double pixelsPerFoot =
            foundry["grid"]["size"].get<double>() / foundry["grid"]["distance"].get<double>();
        QCOMPARE(foundry["lights"][0]["config"]["dim"].get<double>() * pixelsPerFoot, 4.0 * square);
        QVERIFY(foundry["lights"][0]["config"]["color"] == "#eccd8b");
        QVERIFY(foundry["environment"]["globalLight"]["color"] == "#203040");
        QCOMPARE(foundry["darkness"].get<double>(), 0.75);
    }

    void foundrysWallsBlockWhatTheScenesDo() {
        Scene scene = wallsAlong({{{0, 100}, {50, 100}}}, {Box{0, 0, 200, 200}, 50});
        scene.sprites.edit(0).collides = false;
        const auto add = [&](const QString& id, int x, bool collides, bool blocksSight) {
            Sprite sprite = makeTestWall(id, {x, 0, 20, 20});
            sprite.collides = collides;
            sprite.blocksSight = blocksSight;
            sprite.group = id == "hero" ? "" : "level";
            scene.sprites.push_back(sprite);
        };
        add("water", 0, true, false);
        add("bush", 40, false, true);
        add("rock", 80, true, true);
        add("hero", 120, true, false);
        add("trigger", 160, true, false);
        scene.sprites.push_back(makeWallSprite({{0, 150}, {50, 150}}));
        scene.sprites.edit(6).blocksSight = false;
        for (const int sensor : {5, 6})
            scene.sprites.edit(sensor).physics.filter.isSensor = true;
        QMap<QString, int> walls;
        const Json foundry = parsed(exported(scene, "foundry"));
        for (const Json& wall : foundry["walls"]) {
            const QString owner =
                wall["c"][1] == 100 ? "line" : scene.sprites[1 + wall["c"][0].get<int>() / 40].id;
            ++walls[QString("%1 %2 %3")
                        .arg(owner)
                        .arg(wall["move"].get<int>())
                        .arg(wall["sight"].get<int>())];
        }
        QCOMPARE(walls,
                 (QMap<QString, int>{
                     {"line 0 20", 1}, {"water 20 0", 4}, {"bush 0 20", 4}, {"rock 20 20", 4}}));
    }

    void anOpeningPaintedInAWallStaysOpen() {
        const Sandbox box;
        Scene scene = wallsAlong({{{10, 50}, {190, 50}}}, {Box{0, 0, 200, 100}, 50});
        Sprite& wall = scene.sprites.edit(0);
        QImage mask = wall.loaded.picture->read(wall.loaded.picture->box());
        for (int y = 0; y < mask.height(); ++y)
            std::fill_n(editTexelRow(mask, y) + 70, 40, 0);
        wall.ownMask.source = EmbeddedArt{mask};
        wall.loaded = library_.load(wall);
        VERIFY_CONTAINS(catchRefusal([&] { setPath(wall, {{0, 0}, {9, 9}}); }), "painted mask");
        const PreparedScene back(imported(box.write("map.uvtt", exported(scene, "uvtt"))));
        QVERIFY(!testLine(back, {{100, 10}, {100, 90}}).first);
        QVERIFY(testLine(back, {{40, 10}, {40, 90}}).first);
    }

    void aLevelThatHasChangedIsNotCopied() {
        const Sandbox box;
        const Scene scene = imported(box.write("room.uvtt", tabletopMap()));
        library_.forget(box.write("room.uvtt", tabletopMap().replace("3.3", "3.4")));
        VERIFY_CONTAINS(catchRefusal([&] { exported(scene, "uvtt"); }),
                        "changed since it was imported");
        VERIFY_CONTAINS(catchRefusal([&] { exported(scene, "tiled"); }),
                        "not imported from a Tiled map");
    }

    void aNewTabletopMapHasEveryKindOfObstacle() {
        Scene scene = wallsAlong(
            {roomWithHole(40), {{200, 100}, {240, 100}}, {{300, 300}, {340, 300}}}, {.square = 50});
        setWallKind(scene.sprites.edit(1), WallKind::Door);
        setWallKind(scene.sprites.edit(2), WallKind::Window);
        scene.sprites.push_back(makeTestWall("block", {170, 170, 60, 40}));
        const Sandbox box;
        const Scene back = imported(box.write("new.uvtt", exported(scene, "uvtt")));
        QCOMPARE(back.board, (Board{Box{0, 0, 450, 450}, 50}));
        const std::vector<WallLine> lines = collectWallLines(back);
        QCOMPARE(lines.size(), 4U);
        QCOMPARE(lines[0].points, roomWithHole(40));
        QVERIFY(lines[1].points.size() == 5);
        QVERIFY(lines[2].kind == WallKind::Door);
        QVERIFY(lines[3].kind == WallKind::Window);
        QVERIFY(findLeaks(PreparedScene(back)).leaks.empty());
    }

    void foundrysWholeNumbersOpenNoJoint() {
        Dice dice(89);
        for (int round = 0; round < 20; ++round) {
            const auto near = [&](int x, int y) {
                return Vec2{x + dice.between(0, 400) / 10.0, y + dice.between(0, 400) / 10.0};
            };
            const Vec2 a = near(0, 0), b = near(300, 0), c = near(300, 300), d = near(0, 300);
            Scene scene = wallsAlong({{a, b, c, d, a}, {a + (b - a) * 0.37, c + (d - c) * 0.41}},
                                     {Box{-50, -50, 500, 500}, 50});
            setWallKind(scene.sprites.edit(1), dice.pick({WallKind::Wall, WallKind::Door}));
            const Json document = parsed(exported(scene, "foundry"));
            QVERIFY(document["padding"] == 0);
            QVERIFY(document["grid"]["size"] == 50);
            QVERIFY(document["width"] == 500);
            std::vector<std::vector<Vec2>> segments;
            for (const Json& wall : document["walls"]) {
                QVERIFY(std::ranges::all_of(wall["c"], &Json::is_number_integer));
                QVERIFY(wall["sight"] == 20);
                QVERIFY(wall["move"] == 20);
                segments.push_back({{wall["c"][0], wall["c"][1]}, {wall["c"][2], wall["c"][3]}});
            }
            QVERIFY((segments[0][0] - a - Vec2{50, 50}).length() < 0.71);
            QCOMPARE(document["walls"].back()["door"].get<int>(),
                     scene.sprites[1].map.door == Door::Closed ? 1 : 0);
            QVERIFY(findLeaks(PreparedScene(wallsAlong(segments))).leaks.empty());
        }
    }

    void aFoundrySceneIsKnownForWhatItIs() {
        const Sandbox box;
        const QString path =
            box.write("map.json", exported(wallsAlong({roomWithHole(0)}), "foundry"));
        VERIFY_CONTAINS(catchRefusal([&] { library_.art({{path}}); }), "a Foundry VTT scene");
    }

    void aTiledCopyHasTheFixesAndAllElseAsItWas_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"town.tmx", "isometric.tmx", "infinite.tmx", "hexagonal.tmj",
                                 "encoding-array.tmj", "encoding-csv.tmx"})
            QTest::newRow(name) << name;
    }
    void aTiledCopyHasTheFixesAndAllElseAsItWas() {
        QFETCH(const QString, name);
        const Sandbox box;
        copyFixtures("tiled", box);
        Scene scene = imported(box.path(name));
        QVERIFY(name.endsWith("tmj") ||
                exported(scene, "tiled", box.path("same.tmx")) == readFile(box.path(name)));
        addObstacle(scene, makeWallSprite({{-20, -20}, {-40.5, -30}, {-20, -50}}, 5),
                    "a <wall> & more");
        addObstacle(scene, makeTestSprite("ring", {"#####", "#..##", "##.#.", ".###."}, {-10, -10}),
                    "ring");
        addObstacle(scene, makeTestWall("block", {-70, -9, 4, 7}), "block");
        QVERIFY(QDir(box.path()).mkdir("out"));
        const QString copy =
            box.write("out/" + name, exported(scene, "tiled", box.path("out/" + name)));
        const Box area{-80, -80, 200, 200};
        QVERIFY(obstacleBits(PreparedScene(imported(copy)), area) ==
                obstacleBits(PreparedScene(scene), area));
        QCOMPARE(renderedLevel(copy), renderedLevel(box.path(name)));

        if (QStandardPaths::findExecutable("tiled").isEmpty())
            QSKIP("tiled is not installed");
        const ProgramRun run = runProgram("env", {"HOME=" + box.path(), "tiled", "--export-map",
                                                  "json", copy, box.path("theirs.json")});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        // An older Tiled drops what it does not know of the tilesets, so only the fixes are
        // compared.
        const Box fixes{-80, -80, 80, 80};
        QVERIFY(obstacleBits(PreparedScene(imported(box.path("theirs.json"))), fixes) ==
                obstacleBits(PreparedScene(scene), fixes));
    }

    void theMaskIsTheWholeObstacleLayer() {
        Scene scene =
            wallsAlong({roomWithHole(40), {{200, 100}, {240, 100}}, {{150, 150}, {300, 320}}});
        setWallKind(scene.sprites.edit(1), WallKind::OpenDoor);
        const QImage mask =
            QImage::fromData(exported(scene, "mask")).convertToFormat(QImage::Format_ARGB32);
        QVERIFY(Bitmap::fromAlpha(toAlphaView(mask), 1) ==
                obstacleBits(PreparedScene(scene), {0, 0, 401, 401}));
    }
};

HITSCOPE_SUITE(MapExportTest)
#include "map_export_test.moc"
