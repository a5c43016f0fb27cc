#include "document/example_art.h"
#include "shape_drawing.h"
#include "widgets/frame_list.h"

#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QMessageBox>
#include <QSlider>
#include <QStatusBar>
#include <QTabWidget>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class HitboxEditorTest : public QObject {
    Q_OBJECT

    /// A copy of the example, whose fighter has its frame's top-left at (38, 26).
    static QString fight(const Sandbox& box) {
        for (const char* name : {"brawler.json", "brawler.png", "brawler.hitboxes", "dummy.png",
                                 "dummy.hitboxes", "dojo.png"})
            box.write(QString("art/") + name, readFile(examplePath(QString("art/") + name)));
        return box.write("fight.hitscope", readFile(examplePath("fighter.hitscope")));
    }

private slots:
    void aShapeIsDrawnMovedTypedAndUndone() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        QCOMPARE(readShapeNumbers(user, "b", 0), (std::vector<double>{2, 2, 10, 22}));
        QCOMPARE(user.text("uncovered") + ", " + user.text("empty"), "220 px² (55%), 40 px² (10%)");
        user.dragOnScreen(user.screenPoint({12, 24}), user.screenPoint({20, 20}), {}, false);
        user.settle();
        QCOMPARE(user.text("empty"), "0 px² (0%)");
        user.press("Esc");
        user.choose("snap", 2);
        user.drag({6, 8}, {7.5, 8});
        user.press("Down");
        user.type("shapeNumber2", "4.25");
        QCOMPARE(readShapeNumbers(user, "a", 0), (std::vector<double>{3.5, 2.5, 4.25, 22}));
        user.type("shapeNumber2", "0");
        QCOMPARE(readShapeNumbers(user, "a", 0)[2], 4.25);
        user.type("shapeName", "fist");
        user.choose("shapeRole", 1);
        user.type("shapeData", "{\"damage\": 3}");
        user.press("Ctrl+S");
        QCOMPARE(
            jsonAt(readFile(box.path("block.hitboxes")), "frames/0/shapes"),
            R"([{"name": "fist", "role": "hit", "rect": [3.5, 2.5, 4.25, 22], "data": {"damage": 3}}])");
        QCOMPARE(jsonAt(readFile(box.path("block.hitscope")), "sprites/1/hitboxes"),
                 "\"block.hitboxes\"");
        user.document.history().setIndex(0);
        QVERIFY(!user.sprite("a").hitboxes);
        QVERIFY(user.sprite("a").pose == Pose());
    }

    void aPolygonGainsAndLosesVertices() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        openHitboxEditor(user, "a");
        user.push("polygonPen");
        for (const Vec2 corner : {Vec2{0, 0}, {20, 0}, {0, 20}, {0, 0}})
            user.click(corner);
        user.drag({10, 10}, {20, 20});
        QCOMPARE(readShapeNumbers(user, "a", 0), (std::vector<double>{0, 0, 20, 0, 20, 20, 0, 20}));
        user.click({20, 0});
        user.press("Del");
        user.click({0, 0});
        user.press("Del");
        QCOMPARE(readShapeNumbers(user, "a", 0), (std::vector<double>{0, 0, 20, 20, 0, 20}));
        user.click({4, 14});
        user.press("Del");
        user.press("Del");
        QVERIFY(gui::currentShapes(user.sprite("a")).empty());
        user.press("Esc");
        QVERIFY(!user.find("hitboxesBar")->isVisible());
        QVERIFY(user.find<QAction>("selectTool")->isChecked());
    }

    void mendingTheKickClearsThePhantom() {
        const Sandbox box;
        WindowDriver user({fight(box)});
        VERIFY_CONTAINS(user.text("sentence"), "fighter's foot and dummy's target overlap, ");
        openHitboxEditor(user, "fighter");
        user.click({90, 48});
        user.drag({106, 54}, {98, 54});
        VERIFY_CONTAINS(user.text("sentence"), "The game sees no hit, and");
        user.expectDialog([](QDialog& dialog) { dialog.accept(); });
        user.push("copyShapes");
        QVERIFY(static_cast<gui::FrameList*>(user.find("frameStrip"))->items().at(5).roles ==
                (std::set{HitboxRole::Body, HitboxRole::Hit}));
        user.find<QTabWidget>("hitboxTabs")->setCurrentIndex(2);
        user.push("reachPin");
        QCOMPARE(user.text("reachText"),
                 "fighter should reach 36 px to the right on frames kick_3, kick_4 and kick_5.");
        user.press("Ctrl+S");
        QCOMPARE(runCli({"check", box.path("fight.hitscope"), "--fail-on", "phantom"}).status, 0);
    }

    void aFitIsPreviewedAndThenOneEdit() {
        const Sandbox box;
        WindowDriver user({fight(box)});
        user.push("hitboxesOffer");
        user.find<QSlider>("fitSlider")->setValue(20);
        user.settle();
        QVERIFY(readShapeNumbers(user, "fighter", 0).size() > 30);
        QVERIFY(!user.document.isModified());
        user.choose("fitMode", 1);
        QCOMPARE(user.text("uncovered"), "0 px² (0%)");
        user.choose("fitScope", 2);
        user.push("fitShapes");
        QCOMPARE(user.document.history().count(), 1);
        QVERIFY(!user.document.hasOverride(gui::Document::SceneOverride::Fit));
        for (const HitboxFrame& frame : user.sprite("fighter").hitboxes->frames)
            QCOMPARE(frame.shapes.at(0).shape.kind(), HitShapeKind::Polygon);
        QCOMPARE(gui::currentShapes(user.sprite("fighter")).at(1).name, "foot");
    }

    void aFitCanKeepWithinARoughShape() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        user.find<QTabWidget>("hitboxTabs")->setCurrentIndex(1);
        user.choose("fitKind", 0);
        QCOMPARE(readShapeNumbers(user, "a", 0), (std::vector<double>{0, 0, 20, 20}));
        user.find<QAbstractButton>("fitWithin")->click();
        user.push("fitShapes");
        QCOMPARE(readShapeNumbers(user, "b", 0), (std::vector<double>{2, 2, 10, 18}));
    }

    void aMarginThatLeavesNoRoomLeavesTheShapes() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        user.find<QTabWidget>("hitboxTabs")->setCurrentIndex(1);
        user.choose("fitMode", 2);
        user.type("fitMargin", "30");
        VERIFY_CONTAINS(user.text("fitText"), "too thin for that margin");
        user.push("fitShapes");
        VERIFY_CONTAINS(user.window.statusBar()->currentMessage(), "too wide for 1 frame");
        QCOMPARE(readShapeNumbers(user, "b", 0), (std::vector<double>{2, 2, 10, 22}));
    }

    void theEraserSaysWhatItCannotRubOut() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        user.press("E");
        user.drag({5, 5}, {15, 15});
        VERIFY_CONTAINS(user.window.statusBar()->currentMessage(), "Shift+M");
    }

    void theWorstOfEachKindIsOneClickAway() {
        const Sandbox box;
        WindowDriver user({fight(box)});
        user.push("missMapOffer");
        user.push("worstMiss");
        QCOMPARE(user.findings().pairs.at(0).result.verdict(), Verdict::Missed);
        user.choose("mapShape", user.find<QComboBox>("mapShape")->findText("foot"));
        user.choose("mapSide", 1);
        VERIFY_CONTAINS(user.text("missMapText"), "by \"foot\" on its right");
        user.push("worstPhantom");
        QVERIFY(user.findings().pairs.at(0).result.gap > 10);
        QCOMPARE(user.text("mapReachText"), "The reach of fighter's foot is 44 px to the right.");
    }

    void everySceneSharesTheArtsShapes() {
        const Sandbox box;
        fight(box);
        for (const char* file : {"art/brawler.json", "art/brawler.hitboxes"}) {
            WindowDriver user({box.path(file)});
            QCOMPARE(user.sprite("brawler").hitboxes->file.path, box.path("art/brawler.hitboxes"));
            QCOMPARE(user.document.scene().settings.test, PairTest::Hitboxes);
        }
    }

    void takingUpAFileGivesItToEverySpriteOfTheArt() {
        const Sandbox box;
        box.write("block.hitboxes", sheetWith(R"({"circle": [5, 5, 3]})"));
        WindowDriver user({squareScene(box)});
        openHitboxEditor(user, "a");
        user.push("useSheet");
        QCOMPARE(readShapeNumbers(user, "b", 0), (std::vector<double>{5, 5, 3}));
    }

    void aBrokenFileGetsNoRival() {
        const Sandbox box;
        squareScene(box);
        box.write("block.hitboxes", sheetWith(R"({"circle": [5]})"));
        const QByteArray scene = R"({"hitscope": 2, "sprites": [{"id": "a", "image": "block.png"},
            {"id": "b", "image": "block.png", "x": 30, "hitboxes": "block.hitboxes"}]})";
        WindowDriver user({box.write("two.hitscope", scene)});
        drawRect(user);
        QVERIFY(!user.sprite("a").hitboxes);
    }

    void aSavedExampleKeepsItsFramesAndReplacesNothing() {
        const Sandbox box;
        box.write("mine-art/brawler.png", QByteArray("mine"));
        WindowDriver user;
        user.trigger("example:fighter");
        openHitboxEditor(user, "fighter");
        user.click({90, 48});
        user.drag({106, 54}, {98, 54});
        const Scene recovered =
            parseScene(sceneText(gui::withExampleArtEmbedded(user.document.scene()), box.path("r")),
                       box.path("r"))
                .scene;
        user.expectFileDialog(box.path("mine.hitscope"));
        user.press("Ctrl+S");
        for (const Scene& scene : {recovered, loadScene(box.path("mine.hitscope")).scene}) {
            QVERIFY(scene.sprites[1].loaded.hasFrames());
            QVERIFY(scene.sprites[1].hitboxes->frames == user.sprite("fighter").hitboxes->frames);
        }
        QCOMPARE(jsonAt(readFile(box.path("mine.hitscope")), "sprites/1/image"),
                 "\"mine-art-2/brawler.json\"");
        QCOMPARE(readFile(box.path("mine-art/brawler.png")), "mine");
    }

    void anExportedMaskCanBeLinkedAndShowsInTheArt() {
        const Sandbox box;
        WindowDriver user({fight(box)});
        user.workspace.selection.select({"fighter"});
        const auto colourAt = [&] {
            return user.window.canvas().viewport()->grab().toImage().pixel(
                user.screenPoint({90.5, 75.5}));
        };
        user.settle();
        const QRgb bare = colourAt();
        user.press("M");
        user.click({90.5, 75.5});
        user.press("V");
        QVERIFY(colourAt() != bare);
        user.expectFileDialog(box.path("mask.png"));
        user.trigger("exportMask");
        const QImage sheet(box.path("mask.png"));
        QCOMPARE(sheet.size(), QSize(432, 64));
        QVERIFY(qAlpha(sheet.pixel(3 * 72 + 52, 49)) == 255);
        QVERIFY(qAlpha(sheet.pixel(4 * 72 + 52, 49)) == 0);
        user.push("linkMask");
        QVERIFY(user.sprite("fighter").ownMask.isSheet);
        QVERIFY(user.sprite("fighter").ownMask.frames.isEmpty());
        QVERIFY(colourAt() != bare);
    }
};

HITSCOPE_SUITE(HitboxEditorTest)
#include "hitbox_editor_test.moc"
