#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ArtCommandsTest : public QObject {
    Q_OBJECT

    static QImage rendered(const QStringList& arguments) {
        return QImage::fromData(runCli(QStringList("render") + arguments).out);
    }

private slots:
    void listsFrames() {
        const ProgramRun run =
            runCli({"frames", fixturePath("atlases/object.json"), "--format", "json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(jsonAt(run.out, "frames/1"),
                 "{\"name\": \"walk_1.png\", \"width\": 6, \"height\": 5}");
        VERIFY_CONTAINS(runCli({"frames", fixturePath("images/layers.aseprite")}).out,
                        "  2  3×2  102 ms  pivot (2, 2)\n");
        VERIFY_CONTAINS(runCli({"frames", fixturePath("tiled/tiles.png"), "--cell", "1,2"}).out,
                        "4 frames");
        VERIFY_CONTAINS(runCli({"frames", fixturePath("images/solid.bmp")}).err, "it has no alpha");
    }

    void warnsOfNoAlphaOnlyWhereEveryPixelIsSolid() {
        const Sandbox sandbox;
        sandbox.write("page.png", alphaRow({255, 255}));
        const QString atlas =
            sandbox.write("a.xml", QByteArray(R"(<TextureAtlas imagePath="page.png">
            <SubTexture name="trimmed" x="0" y="0" width="1" height="1" frameWidth="3" frameHeight="1"/>
            <SubTexture name="whole" x="0" y="0" width="2" height="1" frameWidth="2" frameHeight="1"/>
            </TextureAtlas>)"));
        QCOMPARE(runCli({"frames", atlas}).err, "");
        QCOMPARE(runCli({"pair", atlas, atlas}).err, "");
        VERIFY_CONTAINS(runCli({"pair", atlas, atlas, "--frame-b", "whole"}).err,
                        "a.xml: it has no alpha, so every pixel is solid; to cut out its shape, "
                        "give --colour-key");
    }

    void cutsAPairOutByColour() {
        const Sandbox sandbox;
        QImage image(7, 1, QImage::Format_RGB32);
        image.fill(Qt::white);
        image.setPixel(0, 0, qRgb(0, 0, 0));
        image.setPixel(1, 0, qRgb(255, 0, 255));
        image.setPixel(2, 0, qRgb(255, 0, 255));
        const QString path = sandbox.write("keyed.png", image);
        const auto run = [&](const char* key, const char* offset = "0,0") {
            return runCli(
                {"pair", path, path, "--format=json", "--offset", offset, "--colour-key", key});
        };
        QCOMPARE(jsonAt(run("ff00ff").out, "pairs/0/exact/area"), "5");
        QCOMPARE(run("#FF00FF").err, "");
        QCOMPARE(jsonAt(run("ff00ff,000000").out, "pairs/0/exact/area"), "4");
        QCOMPARE(jsonAt(run("ff00ff,000000", "3,0").out, "pairs/0/exact/area"), "3");
        QCOMPARE(run("pink").status, 2);
        VERIFY_CONTAINS(run("255,0,255").err, "--colour-key takes a colour such as ff00ff");
    }

    void takesNumberedFilesAsOneAnimation() {
        const Sandbox sandbox;
        sandbox.write("bat1.png", alphaRow({255, 0}));
        sandbox.write("bat2.png", alphaRow({0, 255, 255}));
        const QString series = sandbox.path("bat#.png");
        VERIFY_CONTAINS(runCli({"frames", series}).out, "bat: 2 frames from \"bat1\"");
        QCOMPARE(rendered({series, "--frame", "bat2"}).width(), 3);
        const QByteArray report =
            runCli({"pair", series, series, "--frame-b", "bat2", "--format=json"}).out;
        QCOMPARE(jsonAt(report, "pairs/0/a"), "\"bat\"");
        QCOMPARE(jsonAt(report, "pairs/0/verdict"), "\"clear\"");
    }

    void rendersArtAndLevels() {
        QCOMPARE(letters(rendered({fixturePath("images/film.webp"), "--frame", "2"})), "..b/.g.");
        QCOMPARE(
            letters(rendered({fixturePath("tiled/tiles.png"), "--cell", "2,2", "--frame", "1"})),
            "ww/wk");
        QCOMPARE(letters(rendered({fixturePath("tiled/encoding-zstd.tmx"), "--area", "1,1,3,2"})),
                 ".wk/.gr");
        QCOMPARE(letters(rendered({fixturePath("levels/world.ldtk"), "--level", "Lake"})),
                 "bbgg/bbgg");
    }

    void rendersASceneExactly() {
        const Sandbox sandbox;
        QImage faint = blankImage(2, 1);
        faint.setPixel(0, 0, qRgba(201, 77, 3, 2));
        faint.setPixel(1, 0, qRgba(1, 2, 3, 255));
        sandbox.write("faint.png", faint);
        const QByteArray scene =
            "{'hitscope': 1, 'sprites': [{'id': 'a', 'image': 'faint.png', 'x': -3},"
            "{'id': 'b', 'image': 'faint.png', 'x': 1, 'scale': [-1, 1]},"
            "{'id': 'c', 'rows': ['#'], 'x': 50, 'hidden': true}]}";
        const QImage image =
            rendered({sandbox.write("a.hitscope", QByteArray(scene).replace('\'', '"'))});
        QCOMPARE(image.size(), QSize(4, 1));
        QCOMPARE(image.pixel(0, 0), faint.pixel(0, 0));
        QCOMPARE(image.pixel(2, 0), faint.pixel(1, 0));
        QCOMPARE(image.pixel(3, 0), faint.pixel(0, 0));
    }

    void importsWithRoles() {
        const Sandbox sandbox;
        const ProgramRun run = runCli({"import", fixturePath("tiled/town.tmx"), "--backdrop", "*",
                                       "--collide", "Sky,water", "--block-sight", "Town", "--skip",
                                       "Things", "-o", sandbox.path("town.hitscope")});
        QCOMPARE(run.status, 0);
        QStringList found;
        for (const Sprite& sprite : loadScene(sandbox.path("town.hitscope")).scene.sprites)
            found << sprite.id + ':' + (sprite.collides ? "c" : "") +
                         (sprite.blocksSight ? "s" : "");
        QCOMPARE(found.join(' '), "Sky:c Town/Walls:s Town/Water:cs Town/Walls 2:s");
        QCOMPARE(runCli({"check", sandbox.path("town.hitscope")}).status, 0);
    }

    void importsOntoASceneAndKeepsItsPins() {
        const Sandbox sandbox;
        copyFixtures("tiled", sandbox);
        const QString path = sandbox.path("town.hitscope");
        const QStringList import{"import", sandbox.path("town.tmx"), "-o", path};
        QCOMPARE(runCli(import + QStringList{"--skip", "Sky"}).status, 0);
        Scene scene = loadScene(path).scene;
        scene.expectations = {{Question::Touch, "shed", "well", false}};
        saveScene(scene, path);
        QCOMPARE(runCli({"check", path}).status, 0);

        sandbox.write("town.tmx", fixtureBytes("tiled/town.tmx")
                                      .replace("name=\"shed\" x=\"6\"", "name=\"shed\" x=\"1\""));
        const ProgramRun stale = runCli({"check", path});
        QCOMPARE(stale.status, 1);
        VERIFY_CONTAINS(stale.err, "town.tmx: it has changed since it was imported");
        VERIFY_CONTAINS(runCli(import).err, "Sky (image): skipped");
        VERIFY_CONTAINS(runCli({"check", path}).err,
                        "shed and well should not touch, but now they do");

        const QByteArray broken = readFile(path).chopped(3);
        sandbox.write("town.hitscope", broken);
        QCOMPARE(runCli(import).status, 2);
        QCOMPARE(runCli(import + QStringList("--list")).status, 2);
        QCOMPARE(readFile(path), broken);
        QCOMPARE(runCli(import + QStringList("--fresh")).status, 0);
        QVERIFY(loadScene(path).scene.expectations.empty());
        const QString merged = sandbox.write("town.json", "<<<<<<< HEAD\n" + readFile(path));
        QCOMPARE(runCli({"import", sandbox.path("town.tmx"), "-o", merged}).status, 2);
    }

    void importsTheSameLevelOntoASceneOfFormat1() {
        const Sandbox sandbox;
        const QString path = sandbox.path("lake.hitscope");
        QCOMPARE(runCli({"import", fixturePath("levels/world.ldtk"), "--level", "Lake", "-o", path})
                     .status,
                 0);
        Scene scene = loadScene(path).scene;
        scene.import.reset();
        saveScene(scene, path);
        VERIFY_CONTAINS(runCli({"import", fixturePath("levels/world.ldtk"), "-o", path}).err,
                        "Updated the scene from \"Lake\"");
    }

    void listsLevelsAndLayers() {
        const QByteArray out =
            runCli({"import", fixturePath("levels/world.ldtk"), "--list", "--format", "json"}).out;
        QCOMPARE(jsonAt(out, "levels/1"), "\"Lake\"");
        QCOMPARE(jsonAt(out, "layers/1/key"), "\"Terrain/water\"");
        QCOMPARE(jsonAt(out, "layers/1/blocksSight"), "false");
    }

    void refusesAndWritesNothing() {
        const Sandbox sandbox;
        copyFixtures("tiled", sandbox);
        const QString town = sandbox.path("town.tmx");
        const QString huge = sandbox.write(
            "huge.tmx",
            QByteArray("<map width='2000' height='1' tilewidth='16' tileheight='16'/>"));
        const QList<std::pair<QStringList, QString>> cases{
            {{"import", town, "--collide", "Tings"}, "did you mean \"Things\""},
            {{"import", sandbox.path("flag.png")}, "flag.png: this is not a Tiled map"},
            {{"frames", town}, "this is not an image or an atlas, but a Tiled map"},
            {{"render", town, "--frame", "1"}, "--frame: this needs an image"},
            {{"render", sandbox.path("things.tsj"), "--frame", "5"}, "no frame called \"5\""},
            {{"render", huge}, "32000×16 px, and the limit for a side is 16,384 px"}};
        for (const auto& [arguments, cause] : cases) {
            const ProgramRun run = runCli(arguments + QStringList{"-o", sandbox.path("out")});
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.err, cause);
            QVERIFY(!QFile::exists(sandbox.path("out")));
        }
        for (const QString command : {"import", "render"})
            QCOMPARE(runCli({command, town, "-o", town}).status, 2);
        QCOMPARE(readFile(town), fixtureBytes("tiled/town.tmx"));
    }
};

HITSCOPE_SUITE(ArtCommandsTest)
#include "art_commands_test.moc"
