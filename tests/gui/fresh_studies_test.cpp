#include "driver/window_driver.h"
#include "studies/miss_map_panel.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/studies/sweep/sweep_study.h>

#include <QAbstractButton>
#include <QFile>
#include <QSignalSpy>
#include <QStatusBar>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// A study, and any report of it, is of the scene as it now is.
class FreshStudiesTest : public QObject {
    Q_OBJECT

    static QByteArray exportReportBytes(WindowDriver& user, const QString& name,
                                        const QString& button = {}) {
        const Sandbox box;
        user.expectFileDialog(box.path(name));
        button.isEmpty() ? user.trigger("export") : user.push(button);
        return readFile(box.path(name));
    }
    static void pointAtTheMap(WindowDriver& user) {
        const QPointF place =
            dynamic_cast<gui::MissMapPanel&>(*user.find("missMapPanel")).moveToMapPosition({6, -3});
        WindowDriver::movePointer(user.find("missMap"), place.toPoint());
        user.settle();
    }
    static void clickSlowly(WindowDriver& user, const QString& button) {
        QTest::mousePress(user.find(button), Qt::LeftButton);
        QTest::qWait(30);
        QTest::mouseRelease(user.find(button), Qt::LeftButton);
        user.settle();
    }
    static void typeANote(WindowDriver& user) {
        user.find("leakNote")->setFocus();
        QTest::keyClicks(user.find("leakNote"), "a drain");
    }

private slots:
    void aClosedStudyLeavesTheReportOnceItsSceneChanges() {
        const std::vector<std::function<void(Scene&)>> changes{
            [](Scene& scene) {
                scene.sprites.edit(4).velocity = {2, 0};
            },
            [](Scene& scene) { scene.sprites.edit(4).collides = false; },
            [](Scene& scene) { scene.sprites.edit(4).group = "shots"; },
            [](Scene& scene) { scene.untestedGroups.emplace_back(); }};
        WindowDriver user;
        user.trigger("example:sweep");
        for (const auto& change : changes) {
            user.workspace.openStudy("sweep");
            user.settle();
            user.trigger("closeStudy");
            user.document.edit("Hide", [](Scene& scene) {
                scene.sprites.edit(1).display.hidden = !scene.sprites[1].display.hidden;
            });
            QVERIFY(user.workspace.studies.contains(sweepStudyId));
            user.document.edit("Change", change);
            QVERIFY(user.workspace.studies.empty());
        }
    }

    void aStudysReportIsTheConsolesForTheSameScene() {
        const Sandbox box;
        WindowDriver user({examplePath("miss-map.hitscope")});
        user.workspace.selection.select({"slime", "knight"});
        user.trigger("show:missMap");
        user.type("tolerance", "4");
        user.type("stride", "3");
        user.push("worstMiss");
        saveScene(user.document.scene(), box.path("now.hitscope"));
        QCOMPARE(exportReportBytes(user, "map.json", "missMapExport"),
                 runCli({"missmap", box.path("now.hitscope"), "slime", "knight", "--tolerance=4",
                         "--format=json"})
                     .out);
    }

    void aStudysReportHasTheLatestNotes() {
        WindowDriver user;
        user.trigger("example:gaps");
        user.document.commit("Set Notes", [](Scene& scene) { scene.reportNotes = "For Tuesday"; });
        user.settle();
        QVERIFY(exportReportBytes(user, "gaps.html", "gapsExport").contains("For Tuesday"));
    }

    void aReportOfASpriteThatWasJustRenamedIsRefused() {
        const Sandbox box;
        WindowDriver user;
        user.trigger("example:miss-map");
        user.expectFileDialog(box.path("map.txt"));
        user.document.commit("Rename", [](Scene& scene) { scene.sprites.edit(1).id = "ooze"; });
        user.find<QAbstractButton>("missMapExport")->click();
        user.settle();
        QVERIFY(!QFile::exists(box.path("map.txt")));
        VERIFY_CONTAINS(user.rows("problems").join(' '), "no sprite or piece has the id \"slime\"");
    }

    void aPlaceThatIsOnlyPointedAtIsNotExported() {
        WindowDriver user;
        user.trigger("example:miss-map");
        const QByteArray before = exportReportBytes(user, "report.txt");
        pointAtTheMap(user);
        QVERIFY(user.document.shown().scene() != user.document.scene());
        QCOMPARE(exportReportBytes(user, "report.txt"), before);
    }

    void theMissMapFollowsEditsUnderThePointer() {
        WindowDriver user;
        user.trigger("example:miss-map");
        const QString before = user.text("missMapText");
        user.type("stride", "3");
        pointAtTheMap(user);
        QVERIFY(user.text("missMapText") != before);
        user.trigger("undo");
        QCOMPARE(user.text("missMapText"), before);
    }

    void aMissMapThatWasOvertakenIsNeverShown() {
        WindowDriver user;
        user.trigger("example:miss-map");
        const auto* lane = user.find("missMapPanel")->findChild<gui::JobLane*>();
        user.find<QAbstractButton>("framesOn")->toggle();
        // Its result is then waiting to be delivered.
        QTest::qSleep(200);
        user.find<QAbstractButton>("framesOn")->toggle();
        bool wasShown = false;
        const QObject listener;
        connect(&user.workspace, &gui::Workspace::layersChanged, &listener, [&] {
            wasShown = wasShown || (lane->busy() && user.text("missMapText").contains("Stride"));
        });
        user.settle();
        QVERIFY(!wasShown);
        QVERIFY(user.text("missMapText").contains("Stride"));
    }

    void aMaskOnAnotherFrameRenewsTheMissMap() {
        WindowDriver user;
        user.trigger("example:miss-map");
        user.push("framesOn");
        const QSignalSpy runs(user.find("missMapPanel")->findChild<gui::JobLane*>(),
                              &gui::JobLane::busyChanged);
        user.document.commit("Paint", [](Scene& scene) {
            scene.sprites.edit(2).ownMask.frames.insert("other", {});
        });
        user.settle();
        QVERIFY(!runs.isEmpty());
    }

    void aSweepsTickEndsWithTheLastStudy() {
        WindowDriver user;
        user.trigger("example:sweep");
        user.clickRow("sweepList", 0);
        user.trigger("show:missMap");
        QVERIFY(user.document.hasOverride(gui::Document::SceneOverride::Sweep));
        user.trigger("closeStudy");
        QVERIFY(!user.document.hasOverride(gui::Document::SceneOverride::Sweep));
    }

    void oneClickMendsAllOrReportsAfterANote() {
        const Sandbox box;
        WindowDriver user;
        user.trigger("example:gaps");
        typeANote(user);
        user.expectFileDialog(box.path("gaps.txt"));
        clickSlowly(user, "gapsExport");
        VERIFY_CONTAINS(readFile(box.path("gaps.txt")), "a drain");
        typeANote(user);
        clickSlowly(user, "sealAll");
        QVERIFY(user.rows("gapsList").isEmpty());
        QCOMPARE(user.document.scene().leakNotes.at(0).text.count("a drain"), 2);
    }

    void mendAllOutlastsAMovedPieceButSaysWhenAWallStopsIt() {
        WindowDriver user;
        user.trigger("example:gaps");
        const auto mendWhile = [&](const std::function<void(Scene&)>& change) {
            QTest::mouseClick(user.find("sealAll"), Qt::LeftButton);
            user.document.commit("Change", change);
            user.settle();
        };
        mendWhile([](Scene& scene) {
            for (int index = 0; index < scene.sprites.size(); ++index)
                scene.sprites.edit(index).group = "walls";
        });
        VERIFY_CONTAINS(user.window.statusBar()->currentMessage(), "nothing was added");
        mendWhile([](Scene& scene) { scene.pieces.push_back({"newcomer"}); });
        QVERIFY(user.rows("gapsList").isEmpty());
    }

    void closingAStudyEndsItsJob() {
        const Sandbox box;
        Dice dice(1);
        saveScene({.sprites = {makeTestSprite("a", randomArt(dice, 1400, 1400)),
                               makeTestSprite("b", randomArt(dice, 1400, 1400))}},
                  box.path("large.hitscope"));
        WindowDriver user({box.path("large.hitscope")});
        user.find<QAction>("show:missMap")->trigger();
        const auto* lane = user.find("missMapPanel")->findChild<gui::JobLane*>();
        QTRY_VERIFY(lane->busy());
        user.workspace.openStudy({});
        QVERIFY(!lane->busy());
    }
};

HITSCOPE_SUITE(FreshStudiesTest)
#include "fresh_studies_test.moc"
