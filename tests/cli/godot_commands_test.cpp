#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/io/files.h>

#include <QDir>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// The console's part of docs/godot.md, on the example project.
class GodotCommandsTest : public QObject {
    Q_OBJECT

    struct Example : Sandbox {
        Example() {
            for (const QString& name : QDir(examplePath("godot")).entryList(QDir::Files))
                write(name, readFile(examplePath("godot/" + name)));
        }
    };

private slots:
    void importListsAProjectAndOpensItsMainScene() {
        const Example game;
        const ProgramRun listed =
            runCli({"import", game.path("project.godot"), "--list", "--format", "json"});
        QCOMPARE(jsonAt(listed.out, "levels"), "[\"cellar.tscn\"]");
        QCOMPARE(jsonAt(listed.out, "characters/1"), "\"knight.tscn\"");
        const QString scene = game.path("cellar.hitscope");
        VERIFY_CONTAINS(runCli({"import", game.path(), "-o", scene}).err,
                        "Sight is blocked by layers 1 (Walls) and 2 (Player).");
        QCOMPARE(runCli({"import", game.path(), "--level", "cellar", "--sight-by", "walls,4", "-o",
                         scene})
                     .status,
                 0);
        QCOMPARE(jsonAt(readFile(scene), "settings/sightLayers"), "[1, 4]");
        VERIFY_CONTAINS(runCli({"import", game.path(), "--sight-by", "Wals"}).err,
                        "did you mean \"Walls\"");
        VERIFY_CONTAINS(runCli({"import", game.path(), "--level", "cellar.tscm"}).err,
                        "did you mean \"cellar.tscn\"");
        VERIFY_CONTAINS(runCli({"check", game.path("project.godot")}).err, "a Godot project");
        game.write("tiles.tres", QByteArray("[gd_resource format=3]\n<<<<<<< HEAD\n"));
        const ProgramRun broken = runCli({"import", game.path()});
        QCOMPARE(broken.status, 2);
        VERIFY_CONTAINS(broken.err, "tiles.tres: line 2");
    }

    void theDiffIsPrintedBeforeAnythingIsWritten() {
        const Example game;
        const QString scene = game.path("cellar.hitscope");
        QCOMPARE(runCli({"import", game.path("cellar.tscn"), "-o", scene}).status, 0);
        game.write("cellar.hitscope", readFile(scene).replace("\"x\": 141", "\"x\": 150"));
        const QByteArray before = readFile(game.path("cellar.tscn"));
        VERIFY_CONTAINS(runCli({"export", scene, "--to", "godot", "--diff"}).out,
                        "-position = Vector2(141, 144)\n+position = Vector2(150, 144)\n");
        QCOMPARE(runCli({"export", scene, "--to", "godot", "-o", game.path("cellar.tscn")}).status,
                 2);
        QCOMPARE(runCli({"export", scene, "--to", "godot4", "-o", game.path("copy.tscn")}).status,
                 0);
        QVERIFY(!readFile(game.path("copy.tscn")).contains("b7hq3w5rk2tpc"));
        QCOMPARE(readFile(game.path("cellar.tscn")), before);
        VERIFY_CONTAINS(runCli({"export", scene, "--to", "godot", "--replace"}).err,
                        "Changed cellar.tscn.");
        QCOMPARE(readFile(game.path("cellar.tscn")),
                 QByteArray(before).replace("(141, 144)", "(150, 144)"));
    }

    void aCharactersDiffNeedsNoOutput() {
        const Example game;
        const QString shapes =
            game.write("knight.hitboxes",
                       QByteArray("{'hitboxes': 2, 'image': 'knight.tscn', 'frames': [{'name': "
                                  "'3', 'shapes': [{'name': 'Body', 'rect': [26, 14, 12, 16]},"
                                  "{'name': 'Sword', 'role': 'hit', 'rect': [39, 21, 20, 4]}]}]}")
                           .replace('\'', '"'));
        const ProgramRun run = runCli({"export", shapes, "--to", "godot4", "--diff"});
        VERIFY_CONTAINS(run.out, "+size = Vector2(20, 4)");
        VERIFY_CONTAINS(run.out, "+tracks/2/path = NodePath(\"Attack/Sword:position\")");
        QCOMPARE(readFile(game.path("knight.tscn")), readFile(examplePath("godot/knight.tscn")));
    }
};

HITSCOPE_SUITE(GodotCommandsTest)
#include "godot_commands_test.moc"
