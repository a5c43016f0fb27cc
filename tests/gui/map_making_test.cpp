#include "driver/window_driver.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/io/files.h>
#include <hitscope/maps/leaks.h>
#include <hitscope/scene/walls.h>

#include <QComboBox>
#include <QPainter>
#include <QStatusBar>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class MapMakingTest : public QObject {
    Q_OBJECT

    static void clickTwice(WindowDriver& user, Vec2 world) {
        QTest::mouseDClick(user.window.canvas().viewport(), Qt::LeftButton, {},
                           user.screenPoint(world));
        user.settle();
    }

    static void openCrypt(WindowDriver& user) {
        user.trigger("example:crypt");
        user.window.canvas().showView({{-20, -20}, 1});
        user.settle();
    }

private slots:
    void fromPicturesToAClosedExport() {
        const Sandbox box;
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        user.choose("obstacleWay", 1);
        QVERIFY(isObstacleAt(user.document.prepared(), {5, 5}));
        QVERIFY(!isObstacleAt(user.document.prepared(), {480, 480}));
        user.push("obstacleGaps");
        QCOMPARE(user.rows("gapsList"), QStringList("#1 | 2 px gap | cells (6, 12)"));
        user.click({250, 400});
        VERIFY_CONTAINS(user.text("roomText"), "opens by #1");
        user.push("seal");
        VERIFY_CONTAINS(user.text("roomText"), "is closed");

        user.workspace.selection.select({});
        user.press("U");
        user.push("traceWalls");
        QVERIFY(collectWallLines(user.document.scene()).size() >= 4);
        QVERIFY(!user.sprite("hall").blocksSight);
        QVERIFY(user.findings().pairs.empty());
        user.expectFileDialog(box.path("crypt.uvtt"));
        user.trigger("exportMap:uvtt");
        QCOMPARE(runCli({"import", box.path("crypt.uvtt"), "-o", box.path("back.hitscope")}).status,
                 0);
        QCOMPARE(runCli({"gaps", box.path("back.hitscope"), "--fail-on", "leaks"}).status, 0);
    }

    void oneClickActsAfterANoteAndTheKeysGoOnWorking() {
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        user.choose("obstacleWay", 1);
        user.push("obstacleGaps");
        user.find("leakNote")->setFocus();
        QTest::keyClicks(user.find("leakNote"), "a drain");
        QTest::mousePress(user.find("dismissLeak"), Qt::LeftButton);
        QTest::qWait(30);
        QTest::mouseRelease(user.find("dismissLeak"), Qt::LeftButton);
        user.settle();
        const LeakNote& note = user.document.scene().leakNotes.at(0);
        QVERIFY(note.dismissed);
        QVERIFY(note.text == "a drain");
        QVERIFY(!user.find("leakNote")->hasFocus());

        user.window.canvas().setFocus();
        user.press("I");
        user.click({5, 5});
        user.press("Escape");
        QCOMPARE(user.workspace.view().study, "gaps");
        user.press("U");
        user.find("traceWalls")->setFocus();
        user.push("traceWalls");
        QVERIFY(user.window.canvas().hasFocus());
    }

    void aModuleFlipsAndTurnsInPlace() {
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        const auto middle = [&] {
            return user.document.prepared()
                .rasters()[user.document.prepared().spriteIndex("hall")]
                .box()
                .centre();
        };
        const Point before = middle();
        user.workspace.selection.select({"hall"});
        user.settle();
        user.push("flip-horizontal");
        user.type("rotation", "90");
        QCOMPARE(user.sprite("hall").pose.scale.x, -1);
        QCOMPARE(middle(), before);
    }

    void eightJpegsBecomeModulesWithOneSetting() {
        const Sandbox box;
        QStringList paths;
        for (const char* name : {"a", "b", "c", "d", "e", "f", "g", "h"}) {
            QImage module(256, 256, QImage::Format_RGB32);
            module.fill(0xffc0d0b0);
            QPainter(&module).fillRect(0, 96, 256, 64, QColor(0xff803020));
            paths << box.path(QString(name) + ".jpg");
            QVERIFY(module.save(paths.back()));
        }
        WindowDriver user({}, {1280, 900}, false);
        user.press("Ctrl+N");
        user.drop(paths);
        QCOMPARE(user.document.prepared().bounds(), (Box{0, 0, 1024, 512}));
        user.press("W");
        user.drag({40, 40}, {300, 40});
        QVERIFY(user.findings().pairs.empty());
        user.press("U");
        user.click({600, 128});
        const auto solid = [&] {
            return obstacleBits(user.document.prepared(), {0, 256, 1024, 256}).count() / 1024;
        };
        QVERIFY(std::abs(solid() - 64) <= 2);
        user.push("obstaclesInverted");
        QVERIFY(std::abs(solid() - 192) <= 2);
        QVERIFY(user.findings().pairs.empty());
        user.trigger("undo");
        user.trigger("undo");
        QCOMPARE(solid(), 0);
    }

    void aBackgroundAPictureOfItsWallsAndTwoTokens() {
        const Sandbox box;
        QImage art = blankImage(256, 256);
        art.fill(Qt::black);
        QImage walls = blankImage(256, 256);
        walls.fill(Qt::white);
        QPainter(&walls).fillRect(120, 0, 30, 256, Qt::black);
        walls.setPixel(0, 0, 0);
        WindowDriver user({}, {1280, 900}, false);
        user.press("Ctrl+N");
        user.drop({box.write("art.png", art), box.write("walls.png", walls),
                   box.write("elf.png", alphaRow({255})), box.write("orc.png", alphaRow({255}))});
        QVERIFY(user.sprite("walls").map.isModule);
        user.document.commit("Lay Out", [](Scene& scene) {
            for (int index = 0; const Vec2 place : {Vec2(), Vec2(), Vec2{50, 50}, Vec2{200, 50}})
                scene.sprites.edit(index++).pose.position = place;
        });
        user.workspace.selection.select({"walls"});
        user.press("U");
        user.choose("obstacleWay", 1);
        user.workspace.selection.select({});
        user.type("obstacleLevel", "99");
        QVERIFY(user.sprite("walls").solid.obstacles->level == 99);
        QVERIFY(!user.sprite("art").solid.obstacles);

        user.press("V");
        user.workspace.selection.select({"elf", "orc"});
        user.settle();
        user.push("sightOffer");
        QCOMPARE(user.workspace.analysis.answers().line.value().result.first, (Point{120, 50}));
        user.expectFileDialog(box.path("map.png"));
        user.trigger("exportMap:picture");
        QCOMPARE(QImage(box.path("map.png")).pixel(50, 50), 0xffffffff);
        QVERIFY(user.find("problems")->isVisible());
        VERIFY_CONTAINS(user.text("problemDetail"), "token");
    }

    void aModuleSnapsAndCarriesWhatIsOnIt() {
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        user.press("W");
        user.drag({400, 60}, {450, 60});
        const Vec2 before = computeWallPath(user.sprite("wall"))[0];
        user.press("V");
        user.click({600, 280});
        user.drag({600, 280}, {660, 250});
        QCOMPARE(user.sprite("chapel").pose.position, (Vec2{380, -30}));
        QCOMPARE(computeWallPath(user.sprite("wall"))[0], before + (Vec2{60, -30}));
        QCOMPARE(user.document.scene().pieces[1].position, (Vec2{556, 70}));
        user.drag({660, 250}, {605, 284});
        QCOMPARE(user.sprite("chapel").pose.position, (Vec2{320, 0}));
        QCOMPARE(computeWallPath(user.sprite("wall"))[0], before);

        user.workspace.selection.select({"wall"});
        user.workspace.editSprites("Lock", [](Sprite& wall) { wall.display.locked = true; });
        user.click({600, 280});
        user.drag({600, 280}, {660, 250});
        QCOMPARE(computeWallPath(user.sprite("wall"))[0], before);
        VERIFY_CONTAINS(user.window.statusBar()->currentMessage(), "\"wall\" is locked");
    }

    void aWallKeepsTwoPoints() {
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        user.press("W");
        user.drag({400, 60}, {450, 60});
        user.press("V");
        user.workspace.selection.select({"wall"});
        user.settle();
        user.drag(computeWallPath(user.sprite("wall"))[1], computeWallPath(user.sprite("wall"))[0]);
        QCOMPARE(computeWallPath(user.sprite("wall")).size(), 2U);
    }

    void aLateRuleEndsNoRedo() {
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        user.document.editSettings("Set Stride", [](Settings& settings) { settings.stride = 3; });
        auto* way = user.find<QComboBox>("obstacleWay");
        way->setCurrentIndex(1);
        emit way->activated(1);
        user.document.history().undo();
        user.settle();
        QCOMPARE(user.document.history().redoText(), "Set Stride");
    }

    void wallsChainSnapBendAndTakeADoor() {
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        user.press("G");
        user.press("W");
        for (const Vec2 corner : {Vec2{34, 30}, {290, 35}, {286, 291}, {200, 200}})
            user.click(corner);
        user.trigger("undo");
        user.click({30, 286});
        user.click({35, 35});
        QCOMPARE(computeWallPath(user.sprite("wall")),
                 (std::vector<Vec2>{{32, 32}, {288, 32}, {288, 288}, {32, 288}, {32, 32}}));
        user.press("G");
        user.click({150, 36});
        user.click({150, 285});
        user.press("Escape");
        QCOMPARE(computeWallPath(user.sprite("wall 2")),
                 (std::vector<Vec2>{{150, 32}, {150, 288}}));

        user.press("Shift+D");
        user.click({151, 240});
        QCOMPARE(computeWallPath(user.sprite("door")), (std::vector<Vec2>{{150, 224}, {150, 256}}));
        user.press("V");
        user.workspace.selection.select({"door"});
        user.settle();
        user.drag({150, 224}, {170, 220});
        QCOMPARE(computeWallPath(user.sprite("wall 2")).back(), (Vec2{170, 220}));
        QVERIFY(findLeaks(user.document.prepared()).leaks.empty());

        user.workspace.selection.select({"wall"});
        user.settle();
        clickTwice(user, {288, 288});
        QCOMPARE(computeWallPath(user.sprite("wall")).size(), 4U);
        user.press("T");
        user.drag({33, 33}, {287, 31});
        VERIFY_CONTAINS(user.window.statusBar()->currentMessage(), "256 px, 8 squares");
    }

    void aLooseEndIsNotedDismissedAndJoined() {
        const Sandbox box;
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        user.press("W");
        for (const Vec2 corner :
             {Vec2{140, 40}, {40, 40}, {40, 280}, {280, 280}, {280, 40}, {160, 40}})
            user.click(corner);
        user.press("Return");
        user.trigger("show:gaps");
        QCOMPARE(user.rows("gapsList"), QStringList("#1 | Loose end, 20 px | wall (4, 1)"));
        user.type("leakNote", "Secret passage");
        user.expectFileDialog(box.path("report.html"));
        user.trigger("export");
        VERIFY_CONTAINS(readFile(box.path("report.html")), "Secret passage");
        user.push("dismissLeak");
        QVERIFY(user.rows("gapsList")[0].startsWith("meant"));
        QVERIFY(user.document.scene().leakNotes.at(0).dismissed);
        user.push("dismissLeak");
        QCOMPARE(user.text("seal"), "Join");
        user.push("seal");
        QVERIFY(user.rows("gapsList").isEmpty());

        user.workspace.selection.select({"wall", "join"});
        user.expectFileDialog(box.path("mask.png"));
        user.trigger("exportMask");
        const QImage mask(box.path("mask.png"));
        QVERIFY(mask.width() == 243);
        QVERIFY(qAlpha(mask.pixel(111, 1)) == 255);
        QVERIFY(qAlpha(mask.pixel(1, 111)) == 255);
    }

    void piecesKeepTheirViewsAndLookTogether() {
        WindowDriver user({}, {1280, 900}, false);
        openCrypt(user);
        user.choose("obstacleWay", 1);
        user.press("V");
        user.click({70.5, 160.5});
        user.drag({450.5, 160.5}, {70.5, 260.5});
        QCOMPARE(user.document.scene().pieces[0].view, (ViewCone{100, 90, 70}));
        user.type("pieceCone", "120");
        user.trigger("show:visibility");
        QCOMPARE(user.document.scene().pieces[0].view.angle, 120);
        user.type("range", "80");
        QCOMPARE(user.document.scene().pieces[0].view, (ViewCone{80, 90, 120}));
        user.push("allEyes");
        VERIFY_CONTAINS(user.text("visibilityText"), "cannot be seen by any of the 3 viewers");
    }

    void theAdvisedStepIsSafeForTheWholeMap() {
        WindowDriver user;
        user.trigger("example:visibility");
        const QString advice = user.text("useStep");
        QVERIFY(user.document.edit("Delete", [](Scene& scene) {
            scene.pieces = {};
            scene.lines.reset();
            scene.expectations = {};
        }));
        user.press("Escape");
        user.press("Escape");
        user.press("Ctrl+Shift+T");
        QCOMPARE(user.text("useStep"), advice);
        user.push("useStep");
        QCOMPARE(user.document.scene().settings.step, 2);
        VERIFY_CONTAINS(user.text("visibilityText"), "is safe");
        const double zoom = user.window.canvas().view().zoom;
        user.push("showJump");
        QVERIFY(user.window.canvas().view().zoom > zoom);
    }
};

HITSCOPE_SUITE(MapMakingTest)
#include "map_making_test.moc"
