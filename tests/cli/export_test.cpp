#include <support/aseprite_file.h>
#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ExportCommandTest : public QObject {
    Q_OBJECT

    static QString shapesFor(const Sandbox& box, const QByteArray& image, int radius) {
        return box.write("new.hitboxes", QByteArray("{'hitboxes': 1, 'image': '" + image +
                                                    "', 'frames': [{'shapes': [{'circle': [1, 1, " +
                                                    QByteArray::number(radius) + "]}]}]}")
                                             .replace('\'', '"'));
    }
    static QByteArray firstShape(const QString& path) {
        const QByteArray listing = runCli({"hitboxes", path, "--format=json"}).out;
        // A file of format 1 cannot hold the knight's line, so that stays.
        const bool startsWithLine = !jsonAt(listing, "frames/0/shapes/0/line").isEmpty();
        return jsonAt(listing,
                      startsWithLine ? "frames/0/shapes/1/circle" : "frames/0/shapes/0/circle");
    }

private slots:
    void aWarningAboutStandardOutputNamesNoFolder() {
        const ProgramRun run =
            runCli({"export", examplePath("art/brawler.hitboxes"), "--to", "phaser"});
        QVERIFY2(run.err.startsWith("warning: standard output: "), qPrintable(run.err));
    }

    void listsAnyFileThatHoldsShapes() {
        const ProgramRun run =
            runCli({"hitboxes", fixturePath("unity/tiles.png.meta"), "--format=json"});
        QCOMPARE(jsonAt(run.out, "frames/0/name") + jsonAt(run.out, "frames/0/solid") +
                     jsonAt(run.out, "frames/0/uncovered"),
                 "\"007\"21");
        const QByteArray bodies =
            runCli({"hitboxes", fixturePath("bodies/shapes.json"), "--format=json"}).out;
        QCOMPARE(jsonAt(bodies, "frames/0/solid") + jsonAt(bodies, "frames/1"),
                 "7{\"name\": \"ghost\", \"shapes\": []}");
    }

    void aFitKeepsTheOtherShapesOfAScene() {
        const Sandbox box;
        copyFixtures("godot", box);
        const auto fitted = [&](const QStringList& more) {
            runCli(QStringList{"fit", box.path("knight.tscn"), "--shape", "rect", "-o",
                               box.path("fit.hitboxes")} +
                   more);
            return readFile(box.path("fit.hitboxes"));
        };
        const QByteArray kept = fitted({});
        QVERIFY(kept.contains("\"Feet\""));
        QVERIFY(kept.contains("\"Blade\""));
        QVERIFY(!fitted({"--fresh"}).contains("\"Blade\""));
    }

    void showsSlicesAndLayers() {
        const Sandbox box;
        const QString art =
            box.write("a.aseprite", asepriteFile(1,
                                                 {{"art", true, alphaRow({255, 255, 255})},
                                                  {"solid", false, alphaRow({0, 255, 0})}},
                                                 {{"post", {{0, {1, 0, 2, 1}}}}}));
        const QByteArray frames = runCli({"frames", art, "--format=json"}).out;
        QCOMPARE(jsonAt(frames, "slices") + jsonAt(frames, "layers") + jsonAt(frames, "frames/1"),
                 "[\"post\"][\"art\", \"solid\"]");
        const QImage post =
            QImage::fromData(runCli({"render", art, "--frame", "post", "--layer", "solid"}).out);
        QVERIFY(post.size() == QSize(2, 1));
        QVERIFY(qAlpha(post.pixel(0, 0)) == 255);
        QVERIFY(qAlpha(post.pixel(1, 0)) == 0);
    }

    void replacesAnOwnFileOnlyWhenTold() {
        for (const QString target :
             {"godot4 godot/knight.tscn", "tiled tilesets/shaped.tsx", "phaser bodies/shapes.json"})
            for (const bool isItsArt : {true, false}) {
                const Sandbox box;
                copyFixtures(target.section(' ', 1).section('/', 0, 0), box);
                const QString name = target.section('/', 1);
                const QByteArray before = readFile(box.path(name));
                const bool needsCells = !isItsArt && name != "shapes.json";
                const QStringList words =
                    QStringList{"export", shapesFor(box, isItsArt ? name.toUtf8() : "tiles.png", 7),
                                "--to",   target.section(' ', 0, 0),
                                "-o",     box.path(name)} +
                    (needsCells ? QStringList{"--cell", "2,2"} : QStringList());
                const ProgramRun refused = runCli(words);
                QCOMPARE(refused.status, 2);
                VERIFY_CONTAINS(refused.err, "--replace");
                QCOMPARE(readFile(box.path(name)), before);

                box.write(name + ".bak", QByteArray("older"));
                QCOMPARE(runCli(words + QStringList("--replace")).status, 0);
                QCOMPARE(readFile(box.path(name + ".bak")) + readFile(box.path(name + ".2.bak")),
                         "older" + before);
                QCOMPARE(firstShape(box.path(name)), "[1, 1, 7]");
            }
    }

    void writesOverItsOwnEarlierExport() {
        for (const QString target : {"godot3 a.tscn", "godot4 a.tscn", "tiled a.tsx", "tiled a.tsj",
                                     "phaser a.json", "convex a.hitboxes"}) {
            const Sandbox box;
            box.write("dot.png", alphaRow({255, 255}));
            for (const int radius : {3, 4}) {
                const ProgramRun run =
                    runCli({"export", shapesFor(box, "dot.png", radius), "--to",
                            target.section(' ', 0, 0), "-o", box.path(target.section(' ', 1))});
                QVERIFY2(run.status == 0, qPrintable(run.err));
            }
            QCOMPARE(firstShape(box.path(target.section(' ', 1))), "[1, 1, 4]");
        }
    }

    void copiesTheMetaBesideTheImage() {
        const Sandbox box;
        box.write("dot.png", alphaRow({255, 255}));
        const QByteArray own = "fileFormatVersion: 2\nguid: mine\nTextureImporter:\n  "
                               "spriteSheet:\n    sprites: []\n  userData: x\n";
        box.write("dot.png.meta", own);
        const QByteArray copy =
            runCli({"export", shapesFor(box, "dot.png", 1), "--to", "unity"}).out;
        QVERIFY(copy.startsWith(own.left(own.indexOf("sprites")) +
                                "physicsShape:\n    - - {x: 1, y: -0.5}\n"));
        QVERIFY(copy.endsWith("\n    sprites: []\n  userData: x\n"));
        QVERIFY(!runCli({"export", box.path("new.hitboxes"), "--to", "unity", "--fresh"})
                     .out.contains("mine"));
    }

    void refusesWhatItCannotDo() {
        const Sandbox box;
        copyFixtures("godot", box);
        const QString shapes = shapesFor(box, "tiles.png", 1);
        VERIFY_CONTAINS(runCli({"export", shapes}).err,
                        "godot3, godot4, tiled, phaser, unity or convex");
        VERIFY_CONTAINS(
            runCli({"export", shapes, "--to", "godot3", "--into", box.path("knight.tscn")}).err,
            "it is a scene of Godot 4");
        VERIFY_CONTAINS(
            runCli({"export", shapes, "--to", "godot4", "--into", box.path("knight.tscn")}).err,
            "it has no frame called \"tiles\"");
        VERIFY_CONTAINS(
            runCli({"export", shapes, "--to", "tiled", "--into", box.path("knight.tscn")}).err,
            "this is not a Tiled tileset");
        VERIFY_CONTAINS(runCli({"export", shapes, "--to", "tiled", "--frame", "x"}).err,
                        "it has no frame called \"x\"");
    }

    void importSaysAndTakesWhatIsSolid() {
        const Sandbox box;
        const QString map = writeShapedMap(box, "Stuff", "1,2");
        const QStringList words{"import", map, "-o", box.path("a.hitscope")};
        VERIFY_CONTAINS(runCli(words + QStringList{"--collide", "Stuff"}).err,
                        "Stuff (tiles): collides, by its tiles' shapes");
        VERIFY_CONTAINS(runCli(words + QStringList{"--solid-by", "stuff=cells"}).err,
                        "collides, by whole cells");
        VERIFY_CONTAINS(runCli(words).err, "by whole cells");
        QCOMPARE(jsonAt(readFile(box.path("a.hitscope")), "sprites/0/solidBy"), "\"cells\"");
        VERIFY_CONTAINS(runCli(words + QStringList{"--solid-by", "property"}).err,
                        "no layer can be solid by a tile property");
    }
};

HITSCOPE_SUITE(ExportCommandTest)
#include "export_test.moc"
