#include <support/fixtures.h>
#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/maps/leak_fixes.h>
#include <hitscope/maps/map_export.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/walls.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class FoundryTest : public QObject {
    Q_OBJECT

    static QByteArray readCell() { return readFile(fixturePath("levels/foundry.json")); }
    static LoadedScene import(const QString& path) {
        ArtLibrary library;
        return importLevel(library, path);
    }
    static ExportedMap write(const Scene& scene, const QString& path,
                             const QString& format = "foundry") {
        ArtLibrary library;
        return exportMap(PreparedScene(scene), *findWriter(allMapWriters(), format), path, library);
    }
    static Sprite& edit(Scene& scene, const QString& id) {
        return scene.sprites.edit(PreparedScene(scene).spriteIndex(id));
    }

    /// One line for each wall.
    static QString describeWalls(const Scene& scene) {
        QStringList lines;
        for (const Sprite& wall : scene.sprites)
            if (asWallShape(wall) != nullptr)
                lines << wall.id + ':' + (wall.blocksSight ? " sight" : "") +
                             (wall.collides ? " move" : "") +
                             (wall.map.wall.isTerrain ? " terrain" : "") +
                             (wall.map.wall.blocksFrom == BlockingSide::Left ? " left" : "") +
                             (wall.map.wall.isSecret ? " secret" : "") +
                             (wall.map.door == Door::Open ? " open" : "");
        return lines.join('\n');
    }

private slots:
    void everyKindOfWallAndTheTokensAreRead() {
        const Sandbox box;
        const auto [scene, problems] = import(box.write("cell.json", readCell()));
        QCOMPARE(describeWalls(scene), "wall 1: sight move\nwall 2: sight move left\nterrain wall "
                                       "6: sight move terrain\ninvisible wall 3: move\n"
                                       "ethereal wall 4: sight\ninactive wall 8:\ndoor 5: sight "
                                       "move secret\ndoor 7: move open");
        QCOMPARE(scene.board, (Board{Box{190, 200, 600, 500}, 100}));
        QCOMPARE(scene.settings.sight, SightTest::Exact);
        QCOMPARE(scene.pieces[0].position, (Vec2{600, 400}));
        QCOMPARE(scene.pieces[0].size, 200);
        QCOMPARE(scene.pieces[0].team, "hostile");
        VERIFY_CONTAINS(joinProblems(problems), "was not found");
        QVERIFY(scene.unreadLevelParts.empty());
        saveScene(scene, box.path("cell.hitscope"));
        QCOMPARE(describeWalls(loadScene(box.path("cell.hitscope")).scene), describeWalls(scene));
    }

    void theBackgroundIsFoundAndStretchedOverTheMap() {
        const Sandbox box;
        box.write("Data/worlds/keep/maps/cell floor.png", blankImage(60, 50));
        const PreparedScene scene(import(box.write("Data/exports/cell.json", readCell())).scene);
        QCOMPARE(scene.rasters()[0].box(), (Box{190, 200, 600, 500}));
    }

    void anOldSceneIsReadAndWrittenInItsOwnTerms() {
        const Sandbox box;
        Scene scene =
            import(
                box.write(
                    "old.json",
                    QByteArray(
                        R"({"width": 1000, "height": 800, "grid": 70, "gridType": 1, "img": null, "shiftY": 5,
            "walls": [{"c": [0, 0, 9, 0], "move": 1, "sense": 2}, {"c": [0, 5, 9, 5], "move": 1, "sense": 0}]})")))
                .scene;
        QCOMPARE(describeWalls(scene),
                 "terrain wall 1: sight move terrain\ninvisible wall 2: move");
        QCOMPARE(scene.board.box, (Box{280, 205, 1000, 800}));
        addObstacle(scene, makeWallSprite({{0, 20}, {9, 20}}), "wall");
        QCOMPARE(jsonAt(write(scene, box.path("new.json")).bytes, "walls/2"),
                 R"({"c": [0, 20, 9, 20], "move": 1, "sense": 1, "dir": 0, "door": 0, "ds": 0})");
    }

    void aCopyChangesOnlyTheEditedWalls() {
        const Sandbox box;
        Scene scene = import(box.write("cell.json", readCell())).scene;
        QCOMPARE(write(scene, box.path("copy.json")).bytes, readCell());
        setPath(edit(scene, "wall 1"), {{300, 301}, {700, 300}});
        QCOMPARE(write(scene, box.path("copy.json")).bytes,
                 readCell().replace("300,\n        300,\n        700",
                                    "300,\n        301,\n        700"));

        edit(scene, "door 5").map.door = Door::Open;
        edit(scene, "terrain wall 6").map.wall.isTerrain = false;
        setPath(edit(scene, "wall 2"), {{700, 300}, {720, 450}, {700, 600}});
        removeObjects(scene, {"invisible wall 3"});
        Json expected = Json::parse(readCell().toStdString());
        Json& walls = expected["walls"];
        walls[0]["c"][1] = 301;
        walls[4]["ds"] = 1;
        walls[5]["sight"] = 20;
        walls[2] = walls[1];
        walls[2].erase("_id");
        walls[1]["c"] = {700, 300, 720, 450};
        walls[2]["c"] = {720, 450, 700, 600};
        QVERIFY(Json::parse(write(scene, box.path("copy.json")).bytes.toStdString()) == expected);
        VERIFY_CONTAINS(joinProblems(write(scene, box.path("copy.uvtt"), "uvtt").notes),
                        "no terrain walls or one-way walls");
    }

    void cutsAndJoinsKeepTheFieldsOfTheirWallsAndNumbersKeepTheirDigits() {
        const Sandbox box;
        const QByteArray fields = R"("sound":0,"flags":{"wall-height":{"top":10.50}}})";
        const QByteArray start = R"({"width":900,"height":900,"grid":100,"padding":0,)"
                                 R"("darkness":0.30000000000000004,"scale":1e-7,"walls":[)";
        Scene scene =
            import(box.write("low.json", start + R"({"_id":"a","_key":"a","c":[0,0,300,0],)" +
                                             fields + R"(,{"_id":"b","c":[305,0,400,0],)" + fields +
                                             "]}"))
                .scene;
        addDoor(scene, {100, 0}, {200, 0}, wallThickness);
        addObstacle(scene, makeWallSprite({{300, 0}, {305, 0}}), "join");
        addObstacle(scene, makeWallSprite({{400, 0}, {400, 90}}), "free");
        const QByteArray bytes = write(scene, box.path("copy.json")).bytes;
        QVERIFY(bytes.startsWith(start + R"({"_id":"a","_key":"a","c":[0,0,100,0],)" + fields));
        QCOMPARE(bytes.count("_key"), 1);
        VERIFY_CONTAINS(bytes, R"({"c":[200,0,300,0],)" + fields);
        VERIFY_CONTAINS(bytes, R"({"c":[100,0,200,0],)" + fields.chopped(1) + R"(,"door":1})");
        QCOMPARE(jsonAt(bytes, "walls/4/flags"), R"({"wall-height": {"top": 10.50}})");
        QCOMPARE(bytes.count("wall-height"), 5);
    }

    void aChangeInFoundryReachesTheScene() {
        const Sandbox box;
        const QString path = box.write("cell.json", readCell());
        Scene scene = import(path).scene;
        scene.pieces.edit(0).view.range = 300;
        box.write("cell.json", readCell()
                                   .replace("\"dir\": 1", "\"dir\": 0")
                                   .replace("\"disposition\": -1", "\"disposition\": 1"));
        ArtLibrary library;
        scene = importLevel(library, path, {}, {}, scene).scene;
        QVERIFY(!describeWalls(scene).contains("left"));
        QCOMPARE(scene.pieces[0].team, "friendly");
        QCOMPARE(scene.pieces[0].view.range, 300);
    }

    void aNewSceneHasItsPictureAndItsVersion() {
        const Sandbox box;
        Scene scene = import(box.write("cell.json", readCell())).scene;
        removeObjects(scene, {"inactive wall 8"});
        scene.import.reset();
        QImage floor = blankImage(600, 500);
        floor.fill(Qt::gray);
        scene.sprites.push_back(makeTestSprite("floor", floor, {190, 200}));
        scene.sprites.edit(scene.sprites.size() - 1).collides = false;
        const ExportedMap exported = write(scene, box.path("new map.json"));
        std::ignore = exported.writeCompanions();
        QCOMPARE(jsonAt(exported.bytes, "background/src"), "\"new%20map-background.png\"");
        QCOMPARE(jsonAt(exported.bytes, "_stats/coreVersion"), "\"12.331\"");
        const Scene again = import(box.write("new map.json", exported.bytes)).scene;
        QCOMPARE(again.sprites[0].loaded.picture->box(), (Box{0, 0, 600, 500}));
        const QRegularExpression numbers(" \\d+:");
        QCOMPARE(describeWalls(again).remove(numbers), describeWalls(scene).remove(numbers));
    }

    void aNoisyMapWithNoLeaksComesBackWithNone_data() {
        QTest::addColumn<QString>("format");
        QTest::newRow("foundry") << "foundry";
        QTest::newRow("uvtt") << "uvtt";
    }
    void aNoisyMapWithNoLeaksComesBackWithNone() {
        QFETCH(const QString, format);
        for (unsigned seed = 0; seed < 3; ++seed) {
            Dice dice(seed);
            QImage art = blankImage(256, 256);
            for (int blot = 0; blot < 500; ++blot) {
                const Point centre{dice.between(0, 255), dice.between(0, 255)};
                const int radius = dice.pick({1, 1, 2, 3, 5, 12});
                for (int y = -radius; y <= radius; ++y)
                    for (int x = -radius; x <= radius; ++x)
                        if (std::hypot(x, y) <= radius - dice.between(0, 1) &&
                            art.valid(centre.x + x, centre.y + y))
                            art.setPixel(centre.x + x, centre.y + y, 0xff000000);
            }
            Scene scene{.settings = {.sight = SightTest::Exact},
                        .board = {Box{0, 0, 256, 256}, 32}};
            scene.sprites = {makeTestSprite("rock", art)};
            scene.sprites.edit(0).blocksSight = true;
            scene = fixAllLeaks(PreparedScene(scene), {});
            QVERIFY(findLeaks(PreparedScene(scene), {}).leaks.empty());
            const Sandbox box;
            const QString path =
                box.write("map.json", write(scene, box.path("map.json"), format).bytes);
            QStringList leaks;
            for (const Leak& leak : findLeaks(PreparedScene(import(path).scene), {}).leaks)
                leaks << QString("%1 of %2 at %3, %4")
                             .arg(leak.gap ? "gap" : "end")
                             .arg(leak.width())
                             .arg(leak.middle().x)
                             .arg(leak.middle().y);
            QVERIFY2(leaks.isEmpty(),
                     qPrintable(QString("seed %1: ").arg(seed) + leaks.join("; ")));
        }
    }

    void roomsOfTwoColoursKeepTheWallBetweenThem() {
        const Sandbox box;
        QImage art = blankImage(64, 32);
        for (int x = 8; x < 56; ++x)
            for (int y = 8; y < 24; ++y)
                art.setPixel(x, y, x < 30 ? 0xffff0000 : 0xff0000ff);
        box.write("rooms.png", art);
        const auto describe = [](const char* colour) {
            return QString(
                       R"({"id": "%1", "image": "rooms.png", "isModule": true, "blocksSight": true, "obstacleRule": {"by": "wand", "colours": ["%1"]}})")
                .arg(colour);
        };
        const QString text = R"({"hitscope": 2, "sprites": [)" + describe("#ff0000") + ',' +
                             describe("#0000ff") + "]}";
        const Scene scene = loadScene(box.write("rooms.hitscope", text.toUtf8())).scene;
        VERIFY_CONTAINS(write(scene, box.path("rooms.json")).bytes, "[30, 8, 30, 24]");
    }
};

HITSCOPE_SUITE(FoundryTest)
#include "foundry_test.moc"
