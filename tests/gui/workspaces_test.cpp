#include <driver/window_driver.h>
#include <support/faulty_art.h>
#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <panels/verdict_text.h>

#include <hitscope/formats/scene_file.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/walls.h>

#include <QDockWidget>
#include <QMessageBox>
#include <QTabWidget>
#include <QTest>
#include <QTreeView>

using namespace hitscope;
using namespace hitscope::test;
using gui::WorkspaceKind;

class WorkspacesTest : public QObject {
    Q_OBJECT

    static constexpr QSize laptop{1366, 768};

    /// An opaque picture of 600×400 px, which opens as a map.
    static QString writeMap(const Sandbox& box) {
        QImage floor = blankImage(600, 400);
        floor.fill(Qt::darkGray);
        return box.write("map.png", floor);
    }
    static QString listVisible(const WindowDriver& user, QStringList ids) {
        ids.removeIf([&](const QString& id) {
            const auto* widget = user.window.findChild<QWidget*>(id);
            return widget == nullptr || !widget->isVisible();
        });
        return ids.join(' ');
    }
    static QString listSettings(const WindowDriver& user) {
        return listVisible(user, {"threshold", "stride", "step", "sightBlockers", "sightTest",
                                  "pairTest", "engine"});
    }
    static QList<QPoint> locate(const WindowDriver& user, const QStringList& ids) {
        QList<QPoint> places;
        for (const QString& id : ids)
            places << (user.find(id)->isVisible() ? user.find(id)->mapTo(&user.window, QPoint())
                                                  : QPoint(-1, -1));
        return places;
    }

private slots:
    void theFilePicksTheWorkspaceAndItsSettings() {
        const Sandbox box;
        WindowDriver user({}, laptop, false);
        QCOMPARE(listSettings(user), "threshold stride step sightTest pairTest engine");
        user.drop({examplePath("godot")});
        QVERIFY(user.workspace.view().kind == WorkspaceKind::Level);
        QCOMPARE(listSettings(user), "sightBlockers sightTest pairTest engine");
        user.trigger("example:tunnelling/tunnelling");
        QVERIFY(user.workspace.view().kind == WorkspaceKind::Replay);
        QVERIFY(user.find("replayEvents")->isVisible());

        user.expectFileDialog(writeMap(box));
        user.trigger("open");
        QVERIFY(user.workspace.view().kind == WorkspaceKind::Map);
        QCOMPARE(listSettings(user), "sightTest");
        user.press("W");
        user.drag({50, 50}, {200, 50});
        QCOMPARE(listVisible(user, {"velocityX", "group", "thickness", "wallKind", "framesTab",
                                    "maskToolButton", "doorToolButton"}),
                 "thickness wallKind doorToolButton");
        user.press("Ctrl+F1");
        QCOMPARE(listVisible(user, {"velocityX", "framesTab", "maskToolButton"}),
                 "velocityX framesTab maskToolButton");
    }

    void theThresholdChangesTheFirstVerdict() {
        WindowDriver user;
        user.type("threshold", "210");
        QCOMPARE(gui::composeHeadline(user.workspace).text, "Game sees no hit");
    }

    void controlsStayPut() {
        WindowDriver user({}, laptop, false);
        const QStringList controls{"wallToolButton", "maskToolButton",  "snap",
                                   "strokeWidth",    "thresholdSlider", "strideSlider",
                                   "stepSlider",     "pairTest",        "canvas"};
        const QList<QPoint> first = locate(user, controls);
        for (const Vec2 at : {Vec2{30.5, 40.5}, Vec2{124.5, 108.5}, Vec2{180, 30}}) {
            user.click(at);
            QCOMPARE(locate(user, controls), first);
        }
        user.press("W");
        QCOMPARE(locate(user, controls), first);
        user.choose("pairTest", 2);
        QCOMPARE(locate(user, {"pairTest"}).front(), first[7]);
        user.choose("pairTest", 0);

        user.workspace.selection.select({"knight"});
        user.press("H");
        const QList<QPoint> editing = locate(user, {"hitboxTabs", "canvas"});
        QCOMPARE(editing.back(), first.back());
        user.find<QTabWidget>("hitboxTabs")->setCurrentIndex(1);
        user.settle();
        QVERIFY(user.find("useHitboxes")->isVisible());
        QCOMPARE(locate(user, {"hitboxTabs", "canvas"}), editing);
    }

    void aStudyComesFirstAndHidesAnUnrelatedVerdict() {
        WindowDriver user({}, laptop, false);
        user.trigger("show:gaps");
        QVERIFY(!user.find("verdict")->isVisible());
        user.trigger("show:engines");
        const QList<QPoint> places = locate(user, {"enginesPanel", "verdict"});
        QVERIFY(places[0].y() > 0 && places[0].y() < places[1].y());
    }

    void theAuditHasTheMainAreaAndEditsNothing() {
        const Sandbox box;
        WindowDriver user({}, laptop, false);
        user.drag({30.5, 40.5}, {35.5, 40.5});
        user.drop({writeFaultyArt(box)});
        QVERIFY(user.find("contactSheet")->height() > 600);
        QVERIFY(!user.find<QAction>("delete")->isEnabled() &&
                !user.find<QAction>("undo")->isEnabled());
        user.press("Ctrl+F1");
        QVERIFY(user.find<QDockWidget>("propertiesDock")->isVisible());
        QVERIFY(!user.find("sceneTree")->visibleRegion().isEmpty());
        user.trigger("undo");
        QVERIFY(!user.document.isModified());
    }

    void openReplacesAndImportAdds() {
        const Sandbox box;
        WindowDriver user;
        user.drag({30.5, 40.5}, {35.5, 40.5});
        user.expectFileDialog(examplePath("art/tree.png"));
        user.trigger("import");
        QCOMPARE(user.document.scene().sprites.size(), 8);
        user.expectFileDialog(box.write("broken.png", QByteArray("no")));
        user.trigger("open");
        QCOMPARE(user.document.scene().sprites.size(), 8);
        for (const auto& [answer, count] :
             {std::pair(QMessageBox::Cancel, 8), {QMessageBox::Discard, 1}}) {
            user.expectFileDialog(writeMap(box));
            user.expectQuestion(answer);
            user.trigger("open");
            QCOMPARE(user.document.scene().sprites.size(), count);
        }
    }

    void theStartPageOffersRecentFilesAndExamples() {
        WindowDriver user({examplePath("shooter.hitscope")});
        user.press("Ctrl+N");
        QCOMPARE(user.text("start:recent0"), "shooter.hitscope");
        user.push("start:recent0");
        QCOMPARE(user.document.title(), "shooter.hitscope");
        QVERIFY(user.window.canvas().isVisible());
        user.press("Ctrl+N");
        user.push("start:example:crypt");
        QVERIFY(user.workspace.view().kind == WorkspaceKind::Map);
        user.press("Ctrl+N");
        user.press("W");
        QVERIFY(user.window.canvas().isVisible());
    }

    void drawingOnAMap() {
        const Sandbox box;
        WindowDriver user({writeMap(box)}, laptop, false);
        user.press("W");
        for (const Vec2 corner : {Vec2{100, 100}, Vec2{300, 100}, Vec2{300, 300}, Vec2{100, 100}})
            user.click(corner);
        user.press("Return");
        QCOMPARE(user.document.scene().sprites.size(), 2);

        user.press("E");
        user.find("strokeWidth")->setFocus();
        user.press("Ctrl+A");
        QTest::keyClicks(user.find("strokeWidth"), "40");
        user.press("Return");
        QVERIFY(user.window.canvas().hasFocus());
        user.press("Shift+D");
        user.drag({400, 100}, {400, 200});
        QCOMPARE(asWallShape(user.sprite("door"))->thickness, 3);
        const QImage shown = user.window.canvas().viewport()->grab().toImage();
        QCOMPARE(shown.pixel(user.screenPoint({400.5, 130}) + QPoint(2, 0)), doorColour);

        user.press("V");
        user.click({500, 350});
        user.drag({50, 50}, {350, 350});
        QCOMPARE(user.sprite("map").pose.position, Vec2());
        QCOMPARE(user.workspace.selection.ids(), QStringList("wall"));

        user.type("gridSize", "50");
        user.press("G");
        user.press("P");
        user.click({460, 310});
        QCOMPARE(user.document.scene().pieces[0].position, (Vec2{475, 325}));
        user.press("V");
        user.drag({475, 325}, {430, 330});
        QCOMPARE(user.document.scene().pieces[0].position, (Vec2{425, 325}));
        QCOMPARE(pieceRadius(user.document.scene(), 0, 1), 20);
    }

    void visibilityCoversAllOfAWideMap() {
        const Sandbox box;
        const Scene scene{.sprites = {makeTestWall("wall", {0, 0, 1, 1})},
                          .pieces = {{"eye", {8990, 50}}},
                          .board = {.box = Box{0, 0, 9000, 100}}};
        WindowDriver user({box.write("wide.hitscope", sceneText(scene, {}))});
        user.press("W");
        user.trigger("show:visibility");
        QVERIFY(user.find<QAction>("selectTool")->isChecked());
        VERIFY_CONTAINS(user.find("visibilityText")->toolTip(), "9000×100");
    }

    void theScenePanelGroupsByKind() {
        const Sandbox box;
        WindowDriver user({writeMap(box)}, laptop, false);
        QVERIFY(user.document.edit("Add", [&](Scene& scene) {
            for (int index = 0; index < 30; ++index) {
                Sprite wall = makeWallSprite({{10.0 * index, 0}, {10.0 * index, 50}});
                wall.id = QString::number(index);
                setWallKind(wall, index < 2 ? WallKind::Door : WallKind::Wall);
                user.document.loadArt(wall);
                scene.sprites.push_back(wall);
            }
        }));
        QCOMPARE(user.rows("sceneTree").replaceInStrings(" | ", ""),
                 QStringList({"Doors (2)", "Walls (28)", "Scenery (1)"}));
        const auto* tree = user.find<QTreeView>("sceneTree");
        QVERIFY(tree->isExpanded(tree->model()->index(0, 0)) &&
                !tree->isExpanded(tree->model()->index(1, 0)));
        user.clickRow("sceneTree", 1, 1);
        QVERIFY(user.sprite("29").display.hidden && !user.sprite("0").display.hidden);
        user.workspace.selection.select({"0"});
        user.choose("wallKind", 2);
        QCOMPARE(user.rows("sceneTree").size(), 4);
    }

    void findingsGiveTheSentenceTheRoomOfEmptyColumns() {
        WindowDriver user({examplePath("godot")}, laptop, false);
        user.push("findingsTab");
        const auto* table = user.find<QTreeView>("findings");
        QVERIFY(table->isColumnHidden(5));
        QVERIFY(table->columnWidth(7) > table->width() / 2);
    }
};

HITSCOPE_SUITE(WorkspacesTest)
#include "workspaces_test.moc"
