#include "shape_drawing.h"
#include "support/fixtures.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/walls.h>

#include <QAbstractButton>
#include <QDialog>
#include <QMessageBox>
#include <QRadioButton>
#include <QStatusBar>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class SafeDefaultsTest : public QObject {
    Q_OBJECT

    static QStringList backupsIn(const Sandbox& box) {
        return QDir(box.path()).entryList({"*.bak"});
    }

    static void moveFirstShape(WindowDriver& user) {
        const Sprite sprite = user.document.scene().sprites[0];
        user.document.edit("Move", [&](Scene& scene) {
            gui::changeShapes(scene, user.document, sprite, [](Hitboxes& shapes) {
                shapes[0].shape = shapes[0].shape.moved({0, 0.5});
            });
        });
        user.settle();
    }

private slots:
    void aBrokenLevelLeavesItsAnswersUndecided() {
        const Sandbox box;
        const QByteArray map =
            "<map width='4' height='4' tilewidth='16' tileheight='16'><objectgroup name='Walls'>"
            "<object id='1' width='64' height='8'/></objectgroup></map>";
        const QString scene = box.path("map.hitscope");
        QCOMPARE(runCli({"import", box.write("map.tmx", map), "-o", scene}).status, 0);
        WindowDriver user({scene});
        user.push("gapsOffer");
        VERIFY_CONTAINS(user.text("gapsText"), "No gap");

        box.write("map.tmx", "<<<<<<< HEAD\n" + map);
        QTRY_VERIFY(
            user.text("gapsText").startsWith("Undecided: the level map.tmx could not be read"));
        VERIFY_CONTAINS(user.text("sentence"), "undecided");
        VERIFY_CONTAINS(user.rows("problems").join(' '), "map.tmx");

        box.write("map.tmx", map);
        QTRY_VERIFY(user.text("gapsText").startsWith("No gap"));
        QCOMPARE(user.rows("problems"), QStringList());
    }

    void theGamesAnswerIsPinnedWhereItTestsShapes() {
        const Sandbox box;
        const Scene cup{.settings = {.test = PairTest::Hitboxes},
                        .sprites = {makeTestSprite("cup", {"#.#", "###"}),
                                    makeTestSprite("dot", {"#"}, {1, 0})}};
        WindowDriver user({box.write("cup.hitscope", sceneText(cup, {}))});
        const auto pinned = [&] { return user.document.scene().expectations[0]; };
        user.press("Ctrl+P");
        QCOMPARE(user.text("pinButton"), "Game pin holds");
        QVERIFY(pinned().byGame);
        QVERIFY(pinned().answer);
        user.trigger("pinGame");
        QCOMPARE(user.text("pinButton"), "Game pin fails");
        QVERIFY(!pinned().answer);
        user.trigger("pinExact");
        QCOMPARE(user.text("pinButton"), "Exact pin holds");
        user.press("Ctrl+P");
        QCOMPARE(user.document.scene().expectations.size(), 0);
    }

    void shapesThatAreNotExportedShow() {
        const Sandbox box;
        copyFixtures("tilesets", box);
        WindowDriver user({box.path("shaped.tsx")});
        const std::vector<double> original = readShapeNumbers(user, "shaped", 0);
        QWidget* reminder = user.find("exportReminder");
        QVERIFY(!reminder->isVisible());
        moveFirstShape(user);
        QVERIFY(reminder->isVisible());
        QCOMPARE(user.text("exportReminder"), "Shapes not exported to shaped.tsx");
        user.trigger("reloadEngineShapes");
        QVERIFY(!reminder->isVisible());
        QCOMPARE(readShapeNumbers(user, "shaped", 0), original);

        user.press("Ctrl+Z");
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QRadioButton*>("exportReplace")->click();
            dialog.accept();
        });
        user.trigger("exportDifferingShapes");
        QTRY_VERIFY(!reminder->isVisible());
        moveFirstShape(user);
        QCOMPARE(user.text("exportReminder"), "Shapes not exported to shaped.tsx");
        box.write("shaped.tsx", readFile(box.path("shaped.tsx.bak")));
        QTRY_COMPARE(user.text("exportReminder"), "Shapes differ from shaped.tsx");
    }

    void aCopyRemembersAnEnginesFileThatIsNotItsArt() {
        const Sandbox box;
        copyFixtures("godot", box);
        WindowDriver user({box.write("s.hitscope", QByteArray(R"({"hitscope": 2, "sprites": [
            {"id": "a", "image": "tiles.png", "hitboxes": "bat.tscn"}]})"))});
        moveFirstShape(user);
        user.press("Ctrl+S");
        QCOMPARE(jsonAt(readFile(box.path("tiles.hitboxes")), "copyOf/file"), "\"bat.tscn\"");
        VERIFY_CONTAINS(runCli({"check", box.path("s.hitscope")}).err, "export them into bat.tscn");
    }

    void savingKeepsABackupOnlyOfWhatItWouldLose() {
        const Sandbox box;
        const QByteArray commented = "// Do not move b.\n" + readFile(squareScene(box));
        const QString path = box.write("block.hitscope", commented);
        {
            WindowDriver user({path});
            drawRect(user);
            user.press("Ctrl+S");
            VERIFY_CONTAINS(user.window.statusBar()->currentMessage(),
                            "the old file is kept as block.hitscope.bak");
            QCOMPARE(readFile(path + ".bak"), commented);
        }
        WindowDriver user({path});
        for (const char* stride : {"3", "4"}) {
            user.type("stride", stride);
            moveFirstShape(user);
            user.press("Ctrl+S");
        }
        QCOMPARE(backupsIn(box), QStringList("block.hitscope.bak"));

        // What the user saved is no command's output.
        const QByteArray saved = readFile(path);
        QCOMPARE(runCli({"mend", examplePath("gaps.hitscope"), "-o", path}).status, 0);
        QCOMPARE(readFile(path + ".2.bak"), saved);
    }

    void mendAllLeavesADoorwayAndOffersADoor() {
        Scene rooms{.board = {Box{0, 0, 640, 384}, 64}};
        const std::vector<std::vector<Vec2>> walls{
            {{64, 64}, {576, 64}, {576, 320}, {64, 320}, {64, 80}},
            {{320, 64}, {320, 128}},
            {{320, 192}, {320, 320}}};
        for (const std::vector<Vec2>& path : walls) {
            rooms.sprites.push_back(makeWallSprite(path));
            rooms.sprites.edit(rooms.sprites.size() - 1).id =
                QString("wall %1").arg(rooms.sprites.size());
        }
        const Sandbox box;
        WindowDriver user({box.write("rooms.hitscope", sceneText(rooms, {}))});
        user.workspace.openStudy("gaps");
        user.settle();
        QCOMPARE(user.rows("gapsList").size(), 2);
        user.push("sealAll");
        QCOMPARE(user.rows("gapsList").size(), 1);
        VERIFY_CONTAINS(user.rows("gapsList").front(), "Doorway, 64 px");
        user.push("addDoor");
        QCOMPARE(computeWallPath(user.sprite("door")), (std::vector<Vec2>{{320, 128}, {320, 192}}));
        QCOMPARE(user.sprite("door").map.door, Door::Closed);
        QCOMPARE(user.rows("gapsList").size(), 0);
    }

    void noExceptionCostsTheUsersWork() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        user.type("stride", "3");
        const auto inJob = [](const Progress&) -> QByteArray {
            throw std::invalid_argument("in a job");
        };
        user.workspace.write(box.path("out.txt"), inJob);
        QTRY_VERIFY(user.rows("problems")
                        .join(' ')
                        .contains("block.hitscope |  | it could not be processed: in a job"));
        QTimer::singleShot(0, &user.window, [] { throw std::out_of_range("in a handler"); });
        QTRY_VERIFY(user.rows("problems").join(' ').contains("in a handler"));
        QVERIFY(!user.document.edit("Edit", [](Scene& scene) {
            scene.sprites = {};
            throw std::logic_error("in an edit");
        }));
        QCOMPARE(user.document.scene().sprites.size(), 2);
        user.press("Ctrl+S");
        QCOMPARE(jsonAt(readFile(box.path("block.hitscope")), "settings/stride"), "3");
    }
};

HITSCOPE_SUITE(SafeDefaultsTest)
#include "safe_defaults_test.moc"
