#include "driver/window_driver.h"
#include "studies/miss_map_panel.h"
#include "studies/visibility_panel.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class StudyPanelsTest : public QObject {
    Q_OBJECT

    static Verdict verdictIn(const WindowDriver& user) {
        const gui::Answers& answers = user.workspace.analysis.answers();
        return answers.pair ? answers.pair->result.verdict()
                            : answers.line.value().result.verdict();
    }
    static int rowWith(const WindowDriver& user, const QString& table, const QString& start) {
        const QStringList rows = user.rows(table);
        return static_cast<int>(
            std::ranges::find_if(rows, [&](const QString& row) { return row.startsWith(start); }) -
            rows.begin());
    }

private slots:
    void anEmptySceneSaysWhatEachStudyNeeds() {
        WindowDriver user;
        user.press("Ctrl+N");
        for (const auto& [panel, advice] : {std::pair("missMap", "Add two sprites"),
                                            {"visibility", "Place a piece"},
                                            {"gaps", "Draw a wall"},
                                            {"engines", "Select two sprites"},
                                            {"sweep", "Nothing moves yet"},
                                            {"replay", "print a line"}}) {
            user.trigger((panel == QString("replay") ? "workspace:" : "show:") + QString(panel));
            VERIFY_CONTAINS(user.text(QString(panel) + "Text"), advice);
        }
    }

    void aRowOfTheTableIsAllThatAPanelNeeds() {
        Study study = *std::ranges::find(allStudies(), "gaps", &Study::command);
        study.id = StudyId("plain");
        study.options[0].control->initial = 1;
        WindowDriver user;
        user.trigger("example:gaps");
        const QStringList gaps = user.rows("gapsList");
        const std::unique_ptr<gui::StudyPanel> panel(gui::makeStudyPanel(user.workspace, study));
        user.window.addStudy(*panel);
        emit user.workspace.panelRequested(study.id.name());
        user.settle();
        VERIFY_CONTAINS(user.text("plainText"), "of up to 1 px");
        QVERIFY(!user.rows("plainList").isEmpty());
        QVERIFY(user.rows("plainList").size() <= gaps.size());
        QVERIFY(user.workspace.studies.at(study.id)().pictures.size() >= 2);
        user.push("plainClose");
    }

    void theMissMapPreviewsMovesAndFindsTheWorst() {
        const Sandbox box;
        WindowDriver user;
        user.trigger("example:miss-map");
        const auto& panel = dynamic_cast<gui::MissMapPanel&>(*user.find("missMapPanel"));
        const Vec2 start = user.sprite("knight").pose.position;
        const QPointF place = panel.moveToMapPosition({6, -3});
        const QPoint at(qFloor(place.x()), qFloor(place.y()));
        WindowDriver::movePointer(user.find("missMap"), at);
        user.settle();
        QVERIFY(user.sprite("knight").pose.position == start + (Vec2{6, -3}));
        QVERIFY(!user.document.isModified());
        QTest::mouseClick(user.find("missMap"), Qt::LeftButton, {}, at);
        user.settle();
        QVERIFY(user.document.scene().sprites[2].pose.position == start + (Vec2{6, -3}));
        user.press("Ctrl+Z");
        QVERIFY(user.sprite("knight").pose.position == start);

        user.push("worstMiss");
        QCOMPARE(verdictIn(user), Verdict::Missed);
        const QByteArray ofConsole = runCli({"missmap", examplePath("miss-map.hitscope"), "slime",
                                             "knight", "--format", "json"})
                                         .out;
        QCOMPARE(QByteArray::number(qlonglong{user.findings().pairs.at(0).result.area}),
                 jsonAt(ofConsole, "strides/4/largestMissed"));
        user.expectFileDialog(box.path("study.json"));
        user.push("missMapExport");
        QCOMPARE(jsonAt(readFile(box.path("study.json")), "touching"),
                 jsonAt(ofConsole, "touching"));
        user.trigger("closeStudy");
        user.trigger("pin");
        user.expectFileDialog(box.path("report.html"));
        user.trigger("export");
        VERIFY_CONTAINS(readFile(box.path("report.html")), "<section class=\"study\">");
        user.trigger("show:missMap");
        user.type("tolerance", "0");
        user.push("useStride");
        QCOMPARE(user.text("stride"), "1");
    }

    void theMissMapMovesNothingThatIsLocked() {
        WindowDriver user;
        user.trigger("example:miss-map");
        user.workspace.selection.select({"knight"});
        user.trigger("toggleLocked");
        user.workspace.selection.select({"slime", "knight"});
        user.settle();
        const Scene before = user.document.scene();
        user.push("worstMiss");
        QVERIFY(user.sprite("knight") == before.sprites[2]);
        QVERIFY(user.sprite("slime").pose != before.sprites[1].pose);

        user.workspace.selection.select({"slime"});
        user.trigger("toggleLocked");
        user.workspace.selection.select({"slime", "knight"});
        user.settle();
        const Scene locked = user.document.scene();
        WindowDriver::movePointer(user.find("missMap"), user.find("missMap")->rect().center());
        QVERIFY(user.document.shown().scene() == locked);
        QTest::mouseClick(user.find("missMap"), Qt::LeftButton);
        QVERIFY(user.document.scene() == locked);
    }

    void aClickOnAFaultOfTheTraceZoomsToIt() {
        WindowDriver user;
        user.trigger("example:tunnelling/tunnelling");
        const double whole = user.window.canvas().view().zoom;
        user.choose("eventFilter", 2);
        user.clickRow("replayEvents", 0);
        QVERIFY(user.window.canvas().view().zoom >= 3 * whole);
        QVERIFY(user.window.canvas().view().visible().contains({232, 140}));
    }

    void visibilityFollowsThePieceAndLeadsToALeak() {
        WindowDriver user;
        user.trigger("example:visibility");
        const auto& panel = dynamic_cast<gui::VisibilityPanel&>(*user.find("visibilityPanel"));
        const std::int64_t before = panel.drawn()->field.visible.count();
        user.drag({266.5, 92.5}, {180.5, 90.5});
        QVERIFY(panel.drawn()->field.eye == (Point{180, 90}));
        QVERIFY(panel.drawn()->field.visible.count() < before);
        user.press("Ctrl+Z");
        user.push("rangeOn");
        user.type("cone", "90");
        QVERIFY(panel.drawn()->field.visible.count() < before / 2);
        user.push("showLeak");
        QCOMPARE(verdictIn(user), Verdict::Missed);
    }

    void gapsHaveWitnessesAndAreSealedUndoably() {
        const Sandbox box;
        WindowDriver user;
        user.trigger("example:gaps");
        const qsizetype gaps = user.rows("gapsList").size();
        QVERIFY(gaps >= 2);
        user.clickRow("gapsList", 0);
        user.push("addWitness");
        QCOMPARE(verdictIn(user), Verdict::Clear);
        user.push("seal");
        QCOMPARE(verdictIn(user), Verdict::Found);
        QCOMPARE(user.rows("gapsList").size(), gaps - 1);
        user.push("sealAll");
        QVERIFY(user.rows("gapsList").isEmpty());
        user.trigger("undo");
        user.trigger("undo");
        QCOMPARE(user.rows("gapsList").size(), gaps);
        user.expectFileDialog(box.path("gaps.png"));
        user.push("gapsExport");
        QVERIFY(QImage(box.path("gaps.png")).width() > 500);
    }

    void enginesDisagreeAndOneCanBeChosen() {
        WindowDriver user;
        user.trigger("example:engines");
        QCOMPARE(user.rows("engineList").size(), 9);
        QCOMPARE(verdictIn(user), Verdict::Found);
        user.clickRow("engineList", 1);
        QCOMPARE(user.text("thresholdMeaning"), "solid where alpha > 127");
        QCOMPARE(verdictIn(user), Verdict::Clear);
        user.push("showDisputed");
        QVERIFY(user.rows("pixelHistory").size() >= 2);
    }

    void aSweepShowsTheMomentOfTunnelling() {
        WindowDriver user;
        user.trigger("example:sweep");
        user.clickRow("sweepList", rowWith(user, "sweepList", "tunnelled"));
        QVERIFY(user.text("sweepTick").contains('.'));
        QVERIFY(user.workspace.analysis.answers().pair->result.area > 0);
        user.push("sweepForward");
        QCOMPARE(user.workspace.analysis.answers().pair->result.area, 0);
        QVERIFY(!user.document.isModified());
    }

    void aBadTickIsFoundAndPinned() {
        const Sandbox box;
        WindowDriver user;
        user.trigger("example:tunnelling/tunnelling");
        user.choose("eventFilter", 5);
        user.press("N");
        QVERIFY(user.workspace.analysis.answers().pair->result.area > 0);
        VERIFY_CONTAINS(user.text("sentence"), "between two ticks");
        user.press("Del");
        QVERIFY(!user.document.isModified());
        user.expectFileDialog(box.path("bug.hitscope"));
        user.press("Ctrl+P");
        QCOMPARE(user.document.title(), "bug.hitscope");
        QCOMPARE(jsonAt(runCli({"check", box.path("bug.hitscope"), "--format", "json"}).out,
                        "expect/0/holds"),
                 "true");
    }

    void followsAGrowingTrace() {
        const Sandbox box;
        saveScene({.sprites = {makeTestSprite("ship", {"##"}), makeTestSprite("shot", {"#"})}},
                  box.path("game.hitscope"));
        QFile trace(box.write("run.csv", QByteArray("tick,id,x,y\n0,shot#1,9,0\n1,shot#1,8,0\n")));
        WindowDriver user({trace.fileName(), box.path("game.hitscope")});
        user.type("replayTick", "1");
        QVERIFY(trace.open(QIODevice::Append | QIODevice::Unbuffered));
        trace.write("2,shot#1,1,0\n");
        QTRY_COMPARE(user.rows("replayEvents").isEmpty(), false);
        QCOMPARE(user.sprite("shot#1").pose.position.x, 1);
        user.push("closeTrace");
        QVERIFY(user.document.shown().find("shot").has_value());
    }

    void aLongStudyCanBeCancelledReplacedOrQuit() {
        const Sandbox box;
        Dice dice(1);
        saveScene({.sprites = {makeTestSprite("a", randomArt(dice, 1400, 1400)),
                               makeTestSprite("b", randomArt(dice, 1400, 1400))}},
                  box.path("large.hitscope"));
        for (const QString& ending : QStringList{"cancel", "new", "quit"}) {
            WindowDriver user({box.path("large.hitscope")});
            user.find<QAction>("show:missMap")->trigger();
            QTRY_VERIFY(user.find("missMapJobCancel")->isVisible());
            if (ending == "cancel")
                user.push("missMapJobCancel");
            else
                user.trigger(ending);
            QVERIFY(ending == "quit"  ? !user.window.isVisible()
                    : ending == "new" ? user.find("startPage")->isVisible() &&
                                            !user.find("missMapPanel")->isVisible()
                                      : user.text("missMapText").startsWith("Cancelled"));
        }
    }
};

HITSCOPE_SUITE(StudyPanelsTest)
#include "study_panels_test.moc"
