#include "driver/window_driver.h"
#include "panels/verdict_panel.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/scene_file.h>

#include <QAbstractButton>
#include <QDialog>
#include <QScrollBar>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class GameAnswerWindowTest : public QObject {
    Q_OBJECT

    Sandbox sandbox_;

    QStringList writeSceneFile(const Scene& scene) const {
        return {sandbox_.write("scene.hitscope", sceneText(scene, {}))};
    }

    static Scene cupAndDot() {
        return {.sprites = {makeTestSprite("cup", {"#.....#", "#.....#", "#.....#", "#######"}),
                            makeTestSprite("dot", {"#"}, {3, 0})}};
    }

private slots:
    void theTestOfBoxesShowsPhantomsEverywhere() {
        WindowDriver user(writeSceneFile(cupAndDot()));
        user.choose("pairTest", 1);
        QCOMPARE(user.text("sentence"),
                 "The game sees a hit, yet cup and dot do not touch: only their boxes overlap.");
        QVERIFY(!user.find("strideSlider")->isVisible());
        QVERIFY(user.rows("findings").at(0).startsWith("false hit"));
        user.push("missMapOffer");
        VERIFY_CONTAINS(user.text("missMapText"), "The game has a false hit in 15 ");
        QVERIFY(user.find("worstPhantom")->isVisible());
        QVERIFY(user.find("worstPhantom")->isEnabled());
        QVERIFY(!user.find("worstMiss")->isVisible());
        user.press("Ctrl+Z");
        QVERIFY(user.find("strideSlider")->isVisible());
        QVERIFY(!user.document.isModified());
    }

    void aPinOnTheGameFailsWhileItMisses() {
        WindowDriver user;
        user.trigger("pinGame");
        QCOMPARE(user.text("pinButton"), "Game pin fails");
        user.type("stride", "1");
        QCOMPARE(user.text("pinButton"), "Game pin holds");
    }

    void offersSmoothingOnlyWhenItDecides() {
        WindowDriver user(writeSceneFile({.settings = {.stride = 1},
                                          .sprites = {makeTestSprite("a", {".#.."}, {0.25, 0}),
                                                      makeTestSprite("b", {"#"}, {2, 0})}}));
        user.push("useSmoothing");
        QCOMPARE(user.document.scene().settings.engine, Engine::CanvasSmooth);
        QVERIFY(user.text("sentence").startsWith("The game sees a hit"));
        QVERIFY(!user.find("useSmoothing")->isVisible());
    }

    void aReplayOpensOnItsSummary() {
        WindowDriver user(writeSceneFile(cupAndDot()));
        user.drop({sandbox_.write(
            "run.csv", "tick,id,x,y,hit\n0,dot#1,2,0,cup\n1,dot#2,3,0,cup\n2,dot#3,1,0,cup\n")});
        QCOMPARE(user.rows("replayEvents").size(), 1);
        VERIFY_CONTAINS(user.rows("replayEvents").at(0),
                        "3 times while cup and dot do not touch, with a gap of up to 2 px");
        VERIFY_CONTAINS(user.text("replayText"), "Set the test to boxes.");
        user.clickRow("replayEvents", 0);
        QVERIFY(user.document.shown().find("dot#2").has_value());
    }

    void theGroupsCanListWhatIsTested() {
        Scene scene = cupAndDot();
        scene.sprites.edit(0).group = "cups";
        WindowDriver user(writeSceneFile(scene));
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QAbstractButton*>("onlyTicked")->click();
            dialog.reject();
        });
        user.trigger("collisionGroups");
        QCOMPARE(user.findings().pairs.size(), 1U);
        QVERIFY(user.document.scene().testsGroups("cups", ""));
        QVERIFY(!user.document.scene().testsGroups("cups", "new"));

        user.drop({sandbox_.write("run.csv", "tick,id,x,y\n0,dot,0,0\n")});
        QCOMPARE(user.rows("replayEvents").size(), 1);
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QAbstractButton*>("untickAll")->click();
            dialog.reject();
        });
        user.trigger("collisionGroups");
        QCOMPARE(user.rows("replayEvents").size(), 0);
        user.workspace.selection.select({"cup", "dot"});
        user.settle();
        QCOMPARE(user.text("sentence"),
                 "The game never tests cup against dot. They touch by 1 px.");
    }

    void aScrollBarCutsNothingOffTheVerdict() {
        WindowDriver user({}, {1366, 600}, false);
        const auto* panel = user.window.findChild<gui::VerdictPanel*>();
        QVERIFY(panel->verticalScrollBar()->isVisible());
        QCOMPARE(panel->widget()->width(), panel->viewport()->width());
    }
};

HITSCOPE_SUITE(GameAnswerWindowTest)
#include "game_answer_test.moc"
