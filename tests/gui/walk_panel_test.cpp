#include "driver/window_driver.h"
#include "studies/walk_panel.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QComboBox>
#include <QDir>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class WalkPanelTest : public QObject {
    Q_OBJECT

    static QString copyCavern(const Sandbox& box) {
        for (const QFileInfo& file : QDir(examplePath("walk")).entryInfoList(QDir::Files))
            box.write(file.fileName(), readFile(file.filePath()));
        return box.path("cavern.hitscope");
    }
    static const WalkView& shownWay(WindowDriver& user) {
        return dynamic_cast<gui::WalkPanel&>(*user.find("walkPanel")).shownWay();
    }
    static void choosePin(WindowDriver& user, const QString& text) {
        QMenu* menu = user.find<QPushButton>("walkPin")->menu();
        emit menu->aboutToShow();
        for (QAction* action : menu->actions())
            if (action->text() == text)
                action->trigger();
        user.settle();
    }

private slots:
    void theExampleListsItsFaultsWorstFirst() {
        WindowDriver user;
        user.trigger("example:walk");
        QCOMPARE(
            user.rows("walkList").join('\n'),
            "embedded | cell (6, 11) of Rock\nescape | at cell (29, 10)\nfall | at cell (14, 13)\n"
            "unreachable | high coin\nunreachable | hidden coin\npinch | 2 px too narrow\nsnag | 1 "
            "px, 2 places");
        const double zoom = user.window.canvas().view().zoom;
        user.clickRow("walkList", 3);
        VERIFY_CONTAINS(user.text("walkWayText"), "A jump of 341 px/s would reach it.");
        user.clickRow("walkList", 5);
        QVERIFY(user.window.canvas().view().zoom > zoom);
        QCOMPARE(shownWay(user).ghost, (Vec2{80, 158}));
        QVERIFY(user.window.canvas().view().visible().contains({80, 160}));
    }

    void itFollowsTheBodyAndTheSliders() {
        const Sandbox box;
        WindowDriver user({copyCavern(box)});
        user.push("walkOffer");
        user.drag(user.findGrip("miner"), user.findGrip("miner") + Vec2{0, -10});
        QVERIFY(!user.rows("walkList").join(' ').contains("embedded"));
        auto* jump = user.find<QSlider>("walkJumpSlider");
        jump->setSliderDown(true);
        for (const int value : {335, 345, 360})
            jump->setValue(value);
        jump->setSliderDown(false);
        user.settle();
        VERIFY_CONTAINS(user.text("walkText"), "reaches 2 of 3");
        user.trigger("save");
        QCOMPARE(loadScene(box.path("cavern.hitscope")).scene.sprites[2].physics.movement.jump,
                 360);
        user.trigger("undo");
        QCOMPARE(jump->value(), 330);
        VERIFY_CONTAINS(user.text("walkText"), "reaches 1 of 3");
        user.choose("walkView", 0);
        QVERIFY(!jump->isVisible());
        VERIFY_CONTAINS(user.text("walkText"), "2 escapes");
    }

    void aClickShowsTheWayOrWhatBlocksIt() {
        const Sandbox box;
        WindowDriver user({copyCavern(box)});
        user.trigger("show:walk");
        user.click({300.5, 120.5});
        QCOMPARE(user.text("walkWayText"), "miner reaches (300, 120).");
        QCOMPARE(shownWay(user).path.front(), (Vec2{98, 158}));
        user.click(user.findGrip("low coin"));
        QCOMPARE(user.text("walkWayText"), "miner reaches low coin.");
        user.click({120.5, 200.5});
        VERIFY_CONTAINS(user.text("walkWayText"), "blocked by cell (7, 11)");
        user.click({52.5, 160.5});
        VERIFY_CONTAINS(user.text("walkWayText"), "2 px too narrow");
        user.push("addStart");
        QCOMPARE(user.text("walkWayText"), "miner reaches (52, 160).");
        user.push("clearStarts");
        VERIFY_CONTAINS(user.text("walkText"), "reaches 1 of 3");
    }

    void itStaysLiveWhileTheHitboxIsEdited() {
        const Sandbox box;
        WindowDriver user({copyCavern(box)});
        user.workspace.selection.select({"miner"});
        user.trigger("show:walk");
        user.trigger("hitboxTool");
        QVERIFY(!user.find("walkPanel")->isVisible());
        QVERIFY(user.workspace.layers.contains("walk"));
        user.document.edit("Shapes", [](Scene& scene) {
            scene.sprites.edit(2) =
                withShapes(scene.sprites[2], {{HitShape(HitShapeKind::Rect, {1, 0, 10, 15})}});
        });
        user.settle();
        VERIFY_CONTAINS(user.text("walkText"), "reaches 2 of 3");
        user.trigger("wallTool");
        QVERIFY(user.find("walkPanel")->isVisible());
        QVERIFY(user.find<QAction>("wallTool")->isChecked());
    }

    void anyObjectCanBeMadeSolid() {
        const Sandbox box;
        WindowDriver user({copyCavern(box)});
        user.trigger("show:walk");
        user.click(user.findGrip("low coin"));
        user.choose("walkSolid", 1);
        VERIFY_CONTAINS(user.text("walkText"), "of 2 targets");
        user.workspace.selection.select({"Rock"});
        user.choose("walkSolid", 2);
        VERIFY_CONTAINS(user.text("walkText"), "1 fall");
        QVERIFY(!user.text("walkText").contains("pinch"));
    }

    void pinsAndTheJumpOutlastAChangeOfTheLevel() {
        const Sandbox box;
        WindowDriver user({copyCavern(box)});
        user.trigger("show:walk");
        user.click(user.findGrip("low coin"));
        choosePin(user, "miner reaches low coin");
        choosePin(user, "miner cannot leave the map");
        QCOMPARE(user.findings().failedExpectations(), 1);
        box.write("cavern.tmx", readFile(box.path("cavern.tmx")).replace(",4,\n", ",1,\n"));
        QTRY_COMPARE_WITH_TIMEOUT(user.findings().failedExpectations(), 0, 20'000);
        user.trigger("save");
        QCOMPARE(runCli({"check", box.path("cavern.hitscope")}).status, 0);
        choosePin(user, "miner reaches low coin");
        QCOMPARE(user.document.scene().expectations.size(), 1);
        user.workspace.selection.select({"miner"});
        user.trigger("delete");
        QVERIFY(user.document.scene().expectations.empty());
        VERIFY_CONTAINS(user.text("walkText"), "Select a sprite");
    }

    void theReportHasItsSection() {
        const Sandbox box;
        WindowDriver user({copyCavern(box)});
        user.trigger("show:walk");
        user.expectFileDialog(box.path("report.html"));
        user.trigger("export");
        VERIFY_CONTAINS(readFile(box.path("report.html")), "Where miner can go");
    }
};

HITSCOPE_SUITE(WalkPanelTest)
#include "walk_panel_test.moc"
