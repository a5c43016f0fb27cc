#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_builder.h>
#include <hitscope/paint/flatten.h>

#include <QStringEncoder>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class LevelsTest : public QObject {
    Q_OBJECT

    static PreparedScene imported(const QString& fixture, const QString& level = {}) {
        ArtLibrary library;
        return PreparedScene(importLevel(library, fixturePath(fixture), level).scene);
    }
    static const Sprite& sprite(const PreparedScene& scene, const char* id) {
        return scene.scene().sprites[scene.spriteIndex(id)];
    }
    /// With "#" for a shape's colour.
    static QString part(const PreparedScene& scene, const QString& id, const Box& area) {
        return letters(scene.rasters()[scene.spriteIndex(id)].slice(area)).replace('?', '#');
    }
    /// Its place and pixels, such as "2,4 rg/b.".
    static QString shown(const PreparedScene& scene, const QString& id) {
        const Box& box = scene.rasters()[scene.spriteIndex(id)].box();
        return QString("%1,%2 ").arg(box.x).arg(box.y) + part(scene, id, box);
    }
    /// Each layer as "key:roles", with c for collides, s for blocks sight and - for skipped.
    static QString roles(const std::vector<LevelLayer>& layers) {
        QStringList all;
        for (const LevelLayer& layer : layers)
            all << layer.key + ':' + (layer.guess.imported ? "" : "-") +
                       (layer.guess.collides ? "c" : "") + (layer.guess.blocksSight ? "s" : "");
        return all.join(' ');
    }

private slots:
    void readsEveryTiledEncoding() {
        for (const QString name :
             {"csv.tmx", "xml.tmx", "base64.tmx", "zlib.tmx", "gzip.tmx", "zstd.tmx", "array.tmj"})
            QCOMPARE(name + letters(renderedLevel(fixturePath("tiled/encoding-" + name))),
                     name + "rgww/b.wk/..gr/...b");
    }

    void placesAnInfiniteMap() {
        const PreparedScene scene = imported("tiled/infinite.tmx");
        const Raster& ground = scene.rasters()[0];
        QCOMPARE(ground.box(), Box({-32, -32, 96, 64}));
        QCOMPARE(letters(ground.slice({-2, -2, 2, 2})), "rg/b.");
        QCOMPARE(letters(ground.slice({40, 0, 2, 4})), "ww/wk/rg/b.");
        QVERIFY(!ground.picture()->mayShow({40, 0, 20, 64}));
    }

    void fitsTilesToTheGrid() {
        QCOMPARE(letters(renderedLevel(fixturePath("tiled/hexagonal.tmj")).copy(0, 2, 4, 4)),
                 "rrgg/rrgg/bb../bb..");
    }

    void passesGroupsDownToLayers() {
        const Level level = readLevel(fixturePath("tiled/town.tmx"));
        QCOMPARE(roles(level.layers), "Sky: Town/Walls:cs Town/Water:c Town/Walls 2: Things:c");
        QCOMPARE(level.bounds, Box({0, 0, 22, 10}));
        VERIFY_CONTAINS(joinProblems(level.warnings), "the parallax of \"Sky\" is not applied");
        VERIFY_CONTAINS(joinProblems(level.warnings), "text objects are left out");

        const PreparedScene scene = imported("tiled/town.tmx");
        QCOMPARE(part(scene, "Sky", {0, 0, 8, 2}), ".rg.rg.r/wb.wb.wb");
        QCOMPARE(part(scene, "Town/Walls", {6, 2, 4, 2}), "wwg./w..w");
        QCOMPARE(part(scene, "Town/Water", {2, 2, 2, 2}), "bb/b.");
        const Sprite& water = sprite(scene, "Town/Water");
        QVERIFY(water.display.locked);
        QVERIFY(water.display.hidden);
        QVERIFY(water.display.opacity == 0.5);
        QVERIFY(!scene.scene().testsPair(water, sprite(scene, "Town/Walls")));
        QVERIFY(scene.scene().testsPair(water, sprite(scene, "crate")));
    }

    void placesTiledObjects() {
        const PreparedScene scene = imported("tiled/town.tmx");
        QCOMPARE(shown(scene, "crate"), "2,6 ggrr/..bb");
        QCOMPARE(shown(scene, "banner"), "10,4 rg./b.w");
        QCOMPARE(shown(scene, "Flag 3"), "14,4 br/.g/w.");
        QCOMPARE(shown(scene, "shed"), "6,2 ###/###/###");
        QCOMPARE(shown(scene, "well"), "0,0 .##./####/####/.##.");
        QCOMPARE(part(scene, "ramp", {8, 4, 4, 4}), "..../...#/..##/.###");
        QCOMPARE(scene.rasters()[scene.spriteIndex("rope")].box(), Box({-1, 6, 18, 2}));
        QCOMPARE(scene.eyePixel(scene.object("guard")), Point({1, 2}));
        QCOMPARE(scene.eyePixel(scene.object("guard 2")), Point({14, 6}));
    }

    void projectsIsometricObjects() {
        const PreparedScene scene = imported("tiled/isometric.tmx");
        QCOMPARE(scene.eyePixel(scene.object("spot")), Point({12, 6}));
        QCOMPARE(part(scene, "cell", {12, 4, 8, 4}), "...##.../.######./.######./...##...");
        QCOMPARE(shown(scene, "statue"), "15,6 rg/b.");
    }

    void readsLdtk() {
        const Level level = readLevel(fixturePath("levels/world.ldtk"));
        QCOMPARE(level.levelNames, QStringList({"Cave", "Lake"}));
        QCOMPARE(roles(level.layers),
                 "Terrain/stone:cs Terrain/water:c Terrain/tiles: Decor: Entities:c");
        QCOMPARE(letters(renderedLevel(fixturePath("levels/world.ldtk"))),
                 "..grb./...brg/rg..../bk....");

        const PreparedScene scene = imported("levels/world.ldtk");
        QCOMPARE(shown(scene, "Terrain/water"), "0,0 ....../....../..bb../..bb..");
        QCOMPARE(shown(scene, "Player"), "10,0 rrgg/rrgg/bb../bb..");
        QCOMPARE(shown(scene, "Gate"), "6,4 gg/gg/gg/gg");
        QCOMPARE(shown(scene, "Belt"), "0,6 rgrgr/b.b.b");
        QCOMPARE(scene.eyePixel(scene.object("Eye")), Point({3, 1}));
    }

    void readsSeparateLdtkLevels() {
        QCOMPARE(letters(renderedLevel(fixturePath("levels/world.ldtk"), "Lake")), "bbgg/bbgg");
        QCOMPARE(letters(renderedLevel(fixturePath("levels/world/Lake.ldtkl"))), "bbgg/bbgg");
        VERIFY_CONTAINS(catchRefusal([] { readLevel(fixturePath("levels/world.ldtk"), "Lkae"); }),
                        "did you mean \"Lake\"");
    }

    void readsUniversalVtt() {
        const Level level = readLevel(fixturePath("levels/room.uvtt"));
        QCOMPARE(roles(level.layers), "picture: walls:cs objects:cs doors:cs lights:-");
        QCOMPARE(joinProblems(level.warnings), "");
        const PreparedScene scene = imported("levels/room.uvtt");
        QCOMPARE(scene.rasters()[scene.spriteIndex("picture")].box(), Box({0, 0, 40, 30}));
        QCOMPARE(scene.rasters()[scene.spriteIndex("wall 2")].box(), Box({19, 19, 2, 12}));
        QCOMPARE(sprite(scene, "door 1").map.door, Door::Closed);
        for (int y = 0; y < 30; ++y)
            QVERIFY(
                scene.rasters()[scene.spriteIndex(y < 10   ? "wall 1"
                                                  : y < 20 ? "door 1"
                                                           : "wall 2")]
                    .solidAt({20, y}));
    }

    void announcesGapsThatWallsClose() {
        const Sandbox sandbox;
        const auto warningsWith = [&](const char* end) {
            const QByteArray text = fixtureBytes("levels/room.uvtt")
                                        .replace("[[{\"x\": 5, \"y\": 3}", "[[" + QByteArray(end));
            return joinProblems(readLevel(sandbox.write("room.uvtt", text)).warnings);
        };
        VERIFY_CONTAINS(warningsWith("{\"x\": 4.15, \"y\": 3.5}"),
                        "closes 1 gap between them: 1.5 px at (22, 25)");
        // It touches, crosses, or leaves a gap that stays open.
        for (const char* end :
             {"{\"x\": 4, \"y\": 3.5}", "{\"x\": 3.9, \"y\": 3.5}", "{\"x\": 4.5, \"y\": 3.5}"})
            QCOMPARE(warningsWith(end), "");
    }

    void guessesRolesFromNames() {
        const auto guessed = [](const QStringList& names) {
            ReadContext reading;
            LevelBuilder builder({}, {}, reading);
            for (const QString& name : names)
                builder.beginLayer({.name = name});
            return roles(builder.finish({}).layers);
        };
        QCOMPARE(
            guessed({"Ground", "COLLISIONS", "wallShadows", "deep_water", "Fog2", "Wallpaper"}),
            "Ground: COLLISIONS:cs wallShadows: deep_water:c Fog2:s Wallpaper:");
        QCOMPARE(guessed({"Walls", "wall\u0301s", "col\u00e8re"}),
                 "Walls:cs wall\u0301s: col\u00e8re:");
        QCOMPARE(guessed({"A"}), "A:cs");
        QCOMPARE(guessed({"A", "B"}), "A: B:cs");
        QCOMPARE(guessed({"Background", "Ground", "Props"}), "Background: Ground:cs Props:cs");
    }

    void savesSmallAndOpensAgain() {
        const Sandbox sandbox;
        for (const QString name :
             {"tiled/town.tmx", "tiled/infinite.tmx", "levels/world.ldtk", "levels/room.uvtt"}) {
            const PreparedScene before = imported(name);
            saveScene(before.scene(), sandbox.path("level.hitscope"));
            QVERIFY(!sceneText(before.scene(), {}).contains("data:"));
            const LoadedScene again = loadScene(sandbox.path("level.hitscope"));
            QVERIFY(!hasError(again.problems));
            QCOMPARE(flatten(PreparedScene(again.scene), before.bounds()),
                     flatten(before, before.bounds()));
        }
    }

    void takesTheRolesThatItIsGiven() {
        ArtLibrary library;
        const Scene scene = importLevel(library, fixturePath("levels/room.uvtt"), {},
                                        {{"picture", {.imported = false}},
                                         {"walls", {.blocksSight = true}},
                                         {"lights", {}}})
                                .scene;
        QCOMPARE(scene.sprites[0].id, "wall 1");
        QVERIFY(scene.sprites[0].blocksSight);
        QVERIFY(!scene.sprites[0].collides);
        QCOMPARE(scene.pieces[0].position, Vec2({10, 15}));
    }

    void joinsOnlyAFewPieces() {
        const Sandbox sandbox;
        const QString path = sandbox.write(
            "a.tmx", "<map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup>" +
                         QByteArray("<object/>").repeated(2000) + "</objectgroup></map>");
        ArtLibrary library;
        const LoadedScene loaded = importLevel(library, path);
        QCOMPARE(loaded.scene.pieces.size(), 2000);
        QCOMPARE(loaded.scene.lineCount(), 0);
        VERIFY_CONTAINS(joinProblems(loaded.problems), "2,000 points");
    }

    void heedsTheEncodingOfXml() {
        const Sandbox sandbox;
        const auto nameIn = [&](const QByteArray& bytes) {
            return readLevel(sandbox.write("a.tmx", bytes)).layers[0].name;
        };
        const auto map = [](const QByteArray& encoding, const QByteArray& name) {
            return "<?xml version='1.0' encoding='" + encoding +
                   "'?><map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup name='" +
                   name + "'/></map>";
        };
        const QByteArray cyrillic = map("windows-1251", "\xd1\xf2\xe5\xed\xfb");
#ifdef Q_OS_WIN
        // Qt has no ICU there.
        VERIFY_CONTAINS(catchRefusal([&] { nameIn(cyrillic); }), "windows-1251 is unsupported");
#else
        QCOMPARE(nameIn(cyrillic), "Стены");
#endif
        QCOMPARE(nameIn(map("ISO-8859-1", "caf\xe9")), "café");
        QCOMPARE(nameIn("\xef\xbb\xbf" + map("ISO-8859-1", "café")), "café");
        QCOMPARE(nameIn(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                     QString(map("UTF-8", "Стены")))),
                 "Стены");
        VERIFY_CONTAINS(catchRefusal([&] { nameIn(map("UTF-8", "caf\xe9")); }),
                        "incorrectly encoded");
    }

    void warnsOfARepeatedKey() {
        const Sandbox sandbox;
        const QByteArray text =
            R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [], "layers": []})";
        VERIFY_CONTAINS(joinProblems(readLevel(sandbox.write("a.tmj", text)).warnings),
                        "line 1, layers: the key \"layers\" is repeated");
    }

    void namesWhatIsWrong() {
        const Sandbox sandbox;
        copyFixtures("tiled", sandbox);
        const auto changed = [&](const char* from, const char* to) {
            return readLevel(
                sandbox.write("a.tmx", fixtureBytes("tiled/encoding-csv.tmx").replace(from, to)));
        };
        VERIFY_CONTAINS(catchRefusal([&] { changed("tiles.tsx", "gone.tsx"); }),
                        "a.tmx: the tileset \"gone.tsx\" is missing");
        VERIFY_CONTAINS(catchRefusal([&] { changed("1,2,", "1,"); }),
                        "line 4, layers[0].data: it holds fewer than the 4 cells");
        VERIFY_CONTAINS(catchRefusal([&] { changed("1,2,", "1,x,"); }),
                        "cell 1 is not a tile's number");
        VERIFY_CONTAINS(catchRefusal([&] { changed("</layer>", ""); }),
                        "line 9: this is not valid XML");
        VERIFY_CONTAINS(catchRefusal([&] { changed("orthogonal", "curved"); }),
                        "\"curved\" is not one of");
        VERIFY_CONTAINS(catchRefusal([&] { changed("height=\"2\" tilewidth", "tilewidth"); }),
                        "height: this is missing");
        VERIFY_CONTAINS(joinProblems(changed("1,2,", "1,99,").warnings), "no tileset has tile 99");
    }
};

HITSCOPE_SUITE(LevelsTest)
#include "levels_test.moc"
