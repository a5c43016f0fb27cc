#include "driver/window_driver.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"
#include "widgets/parts.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QDockWidget>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QSlider>
#include <QTest>
#include <QTreeView>

using namespace hitscope;
using namespace hitscope::test;

class WorkbenchTest : public QObject {
    Q_OBJECT

    static constexpr Vec2 onKnight{30.5, 40.5};

    static int pixelsOfColour(WindowDriver& user, QColor colour) {
        const QImage picture = user.window.canvas().grab().toImage();
        int count = 0;
        for (int y = 0; y < picture.height(); ++y)
            count += static_cast<int>(std::count(
                texelRow(picture, y), texelRow(picture, y) + picture.width(), colour.rgb()));
        return count;
    }

private slots:
    void theFirstLaunchMakesThePoint() {
        WindowDriver user;
        QCOMPARE(user.text("sentence"), "The game sees no hit, yet slime and knight touch by 8 px: "
                                        "reading every 5th pixel misses it.");
        VERIFY_CONTAINS(user.text("notes"), "only 1 of its 5 columns");
        QCOMPARE(user.rows("findings").size(), 4);
        QVERIFY(user.window.canvas().width() >= 0.6 * 1280);
        QVERIFY(user.window.minimumSizeHint().width() <= 1280);
        QVERIFY(user.window.minimumSizeHint().height() <= 680);
        QVERIFY(!user.document.isModified());
    }

    void aDragIsLiveAndOneUndoStep() {
        WindowDriver user;
        const Scene before = user.document.scene();
        user.dragOnScreen(user.screenPoint(onKnight), user.screenPoint(onKnight + Vec2{7, 0}), {},
                          false);
        VERIFY_CONTAINS(user.text("sentence"), "finds it");
        user.press("Escape");
        QVERIFY(user.document.scene() == before);
        QVERIFY(!user.document.isModified());

        user.drag(onKnight, onKnight + Vec2{-20, 3});
        QVERIFY(user.sprite("knight").pose.position == (Vec2{2, 31}));
        VERIFY_CONTAINS(user.text("sentence"), "their boxes are apart");
        VERIFY_CONTAINS(user.text("notes"), "have a gap of");
        QCOMPARE(user.document.history().count(), 1);
        user.press("Ctrl+Z");
        QVERIFY(user.document.scene() == before);
        user.press("Ctrl+Shift+Z");
        QCOMPARE(user.sprite("knight").pose.position.x, 2);
    }

    void selectsNudgesAndDeletes() {
        WindowDriver user;
        user.drag({5, 20}, {90, 60});
        QCOMPARE(user.workspace.selection.ids(), QStringList({"slime", "knight"}));
        user.click({126.5, 30.5}, Qt::ShiftModifier);
        QCOMPARE(user.workspace.selection.ids().size(), 3);
        user.press("Ctrl+A");
        for (const char* key : {"Right", "Right", "Shift+Down"})
            QTest::keySequence(&user.window.canvas(), QKeySequence(key));
        QVERIFY(user.sprite("knight").pose.position == (Vec2{24, 38}));
        QVERIFY(user.document.scene().pieces[0].position == (Vec2{128, 40}));
        QVERIFY(user.sprite("backdrop").pose.position == Vec2{});
        QCOMPARE(user.document.history().count(), 1);
        user.press("Del");
        QCOMPARE(user.document.scene().sprites.size(), 1);
        QVERIFY(user.rows("findings").isEmpty());
    }

    void slidersAndFieldsChangeTheVerdicts() {
        WindowDriver user;
        auto* stride = user.find<QSlider>("strideSlider");
        QTest::keyClick(stride, Qt::Key_Home);
        user.settle();
        QCOMPARE(user.text("stride"), "1");
        VERIFY_CONTAINS(user.text("sentence"), "reading every pixel finds it");
        user.type("step", "2");
        QCOMPARE(user.findings().lineTally().missed, 0);
        user.type("threshold", "300");
        QCOMPARE(user.text("refusal"), "Threshold must be a whole number from 1 to 255.");
        QCOMPARE(user.text("threshold"), "1");

        user.expectQuestion(QMessageBox::Discard);
        user.trigger("example:shooter");
        QCOMPARE(user.findings().pairTally().clear, 0);
        auto* threshold = user.find<QSlider>("thresholdSlider");
        QTest::mousePress(threshold, Qt::LeftButton, {}, {6, threshold->height() / 2});
        for (const int x : {30, 60, threshold->width()})
            WindowDriver::movePointer(threshold, {x, threshold->height() / 2}, Qt::LeftButton);
        QTest::mouseRelease(threshold, Qt::LeftButton, {}, {threshold->width(), 5});
        user.settle();
        QCOMPARE(user.findings().pairTally().clear, 3);
        QCOMPARE(user.document.history().count(), 1);
    }

    void zoomKeepsThePointUnderTheCursor() {
        WindowDriver user;
        gui::Canvas& canvas = user.window.canvas();
        const QPointF at = user.screenPoint({52.5, 40.5});
        const double zoom = canvas.view().zoom;
        QWheelEvent wheel(at, canvas.mapToGlobal(at), {}, {0, 480}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(canvas.viewport(), &wheel);
        QVERIFY(canvas.view().zoom >= 8);
        QVERIFY(pixelAt(canvas.view().toWorld(at)) == (Point{52, 40}));
        QCOMPARE(qFloor(canvas.mapToScene(at.toPoint()).x()), 52);
        QTest::mousePress(canvas.viewport(), Qt::MiddleButton, {}, at.toPoint());
        WindowDriver::movePointer(canvas.viewport(), at.toPoint() + QPoint(40, 0),
                                  Qt::MiddleButton);
        QTest::mouseRelease(canvas.viewport(), Qt::MiddleButton, {}, at.toPoint() + QPoint(40, 0));
        QVERIFY(pixelAt(canvas.view().toWorld(at + QPointF(40, 0))) == (Point{52, 40}));
        user.press("F");
        QCOMPARE(canvas.view().zoom, zoom);
    }

    void overlaysAndLooksSwitchWithoutChangingAVerdict() {
        WindowDriver user;
        const QString sentence = user.text("sentence");
        for (const Mark mark : {Mark::Miss, Mark::C, Mark::Hit}) {
            QVERIFY(pixelsOfColour(user, toColour(mark)) > 0);
            user.trigger(QString("overlay:") + allMarks[static_cast<int>(mark)].key);
            QVERIFY(mark == Mark::Miss || pixelsOfColour(user, toColour(mark)) == 0);
        }
        const QColor plume(0xd9454f);
        QVERIFY(pixelsOfColour(user, plume) > 0);
        user.press("3");
        QCOMPARE(pixelsOfColour(user, plume), 0);
        QCOMPARE(user.text("sentence"), sentence);
        user.workspace.changeView([](gui::ViewOptions& view) { view = {}; });
    }

    void whatADragRepaintsEqualsAFullRepaint() {
        WindowDriver user;
        for (const int steps : {0, 3, -6}) {
            user.window.canvas().zoomBySteps(steps, user.screenPoint(onKnight));
            user.click(user.sprite("knight").pose.position + Vec2{8.5, 12.5});
            for (const char* key : {"Right", "Down", "Shift+Right", "Shift+Left"})
                user.press(key);
            const QImage patched = user.window.canvas().grab().toImage();
            user.trigger("greyBackdrop");
            user.trigger("greyBackdrop");
            QCOMPARE(patched, user.window.canvas().grab().toImage());
        }
    }

    void theFindingsSortFilterAndSelect() {
        WindowDriver user;
        auto* table = user.find<QTreeView>("findings");
        QVERIFY(user.rows("findings")[0].startsWith("missed | pair"));
        table->header()->setSortIndicator(2, Qt::AscendingOrder);
        user.settle();
        VERIFY_CONTAINS(user.rows("findings")[0], "archer | mage");
        user.choose("findingsFilter", 1);
        user.type("findingsSearch", "THIEF");
        QCOMPARE(user.rows("findings").size(), 1);
        user.clickRow("findings", 0);
        QVERIFY(user.workspace.selection.isLine());
        QCOMPARE(user.text("figure0"), "blocked");
        QCOMPARE(user.text("figure1"), "2,415 reads (105×23)");
        QCOMPARE(user.text("figure2"), "clear, wrongly, 11 reads");
        QCOMPARE(user.text("figure3"), "blocked at (179, 96)");
    }

    void ownImagesGoFromADropToReportsThatEqualTheConsoles() {
        const Sandbox box;
        Dice dice(5);
        WindowDriver user;
        user.press("Ctrl+N");
        VERIFY_CONTAINS(user.text("sentence"), "Drop two images");
        user.drop({box.write("ship.png", randomArt(dice, 40, 30)),
                   box.write("rock@2x.png", randomArt(dice, 30, 30))});
        QCOMPARE(user.sprite("rock@2x").loaded.picture->box().width, 30);
        user.drag(user.findGrip("rock@2x"), user.findGrip("rock@2x") + Vec2{-35, 4});
        user.push("blocksSight");
        user.press("P");
        user.click({2, 15});
        user.click({75, 20});
        QCOMPARE(user.findings().pairs.size() + user.findings().lines.size(), 2U);

        user.expectFileDialog(box.path("mine"));
        user.press("Ctrl+S");
        QVERIFY(!user.document.isModified());
        QCOMPARE(jsonAt(readFile(box.path("mine.hitscope")), "sprites/0/image"), "\"ship.png\"");
        for (const auto& [suffix, format] : {std::pair("json", "json"),
                                             {"csv", "csv"},
                                             {"png", "png"},
                                             {"html", "html"},
                                             {"xml", "junit"}}) {
#ifdef Q_OS_WIN
            // The console draws text in the system's fonts, which the offscreen platform lacks.
            if (suffix == std::string_view("png") || suffix == std::string_view("html"))
                continue;
#endif
            user.expectFileDialog(box.path(QString("report.") + suffix));
            user.press("Ctrl+E");
            QCOMPARE(readFile(box.path(QString("report.") + suffix)),
                     runCli({"check", box.path("mine.hitscope"), "--format", format}).out);
        }
        VERIFY_CONTAINS(runCli({"check", box.path("mine.hitscope")}).out, user.text("sentence"));

        const QByteArray art = readFile(box.path("ship.png"));
        user.expectFileDialog(box.path("ship.png"));
        user.press("Ctrl+E");
        QCOMPARE(readFile(box.path("ship.png")), art);
        VERIFY_CONTAINS(user.text("problemDetail"), "it is one of the files that were read");
    }

    void aSceneThatCannotBeReadLeavesTheOpenOne() {
        const Sandbox box;
        WindowDriver user;
        const Scene before = user.document.scene();
        user.drop({box.write("bad.hitscope", QByteArray("{\"hitscope\": 1,\n\"sprites\": 7}"))});
        QVERIFY(user.find("problems")->isVisible());
        VERIFY_CONTAINS(user.text("problemDetail"),
                        "bad.hitscope: line 2, sprites: this must be a list");
        user.drop({box.write("bad.png", QByteArray("\x89PNG\r\n\x1a\nbroken"))});
        VERIFY_CONTAINS(user.text("problemDetail"), "bad.png");
        QVERIFY(user.document.scene() == before);
    }

    void closingWithUnsavedChangesAsks() {
        const Sandbox box;
        WindowDriver user;
        user.drag(onKnight, onKnight + Vec2{5, 5});
        user.expectQuestion(QMessageBox::Cancel);
        user.press("Ctrl+Q");
        QVERIFY(user.window.isVisible());
        user.expectQuestion(QMessageBox::Save);
        user.expectFileDialog(box.path("kept.hitscope"));
        user.press("Ctrl+Q");
        QVERIFY(!user.window.isVisible());
        const LoadedScene kept = loadScene(box.path("kept.hitscope"));
        QVERIFY(!hasError(kept.problems));
        QVERIFY(!readFile(box.path("kept.hitscope")).contains(":/examples"));
        QCOMPARE(kept.scene.sprites[4].pose.position.x, 27);
    }

    void theLayoutIsRememberedAndCanBeReset() {
        {
            WindowDriver user;
            user.find<QDockWidget>("verdictDock")->close();
            user.window.close();
        }
        gui::MainWindow window;
        window.show();
        QVERIFY(!window.findChild<QDockWidget*>("verdictDock")->isVisible());
        window.findChild<QAction*>("resetLayout")->trigger();
        QVERIFY(window.findChild<QDockWidget*>("verdictDock")->isVisible());
    }

    void everyControlHasANameAndNoShortcutIsUsedTwice() {
        const WindowDriver user;
        QSet<QKeySequence> used;
        for (const QAction* action : user.window.findChildren<QAction*>())
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!keys.toString().isEmpty(), qPrintable(action->text()));
                QVERIFY2(!used.contains(keys), qPrintable(action->text()));
                used.insert(keys);
            }
        for (const QWidget* widget : user.window.findChildren<QWidget*>())
            if (widget->inherits("QAbstractSpinBox") || widget->inherits("QComboBox") ||
                widget->inherits("QSlider") || widget->inherits("QTreeView"))
                QVERIFY2(!widget->accessibleName().isEmpty(), qPrintable(widget->objectName()));
        for (const QLabel* label : user.window.findChildren<QLabel*>())
            QVERIFY2(label->textFormat() != Qt::AutoText, qPrintable(label->objectName()));
    }

    void onMacOsNoShortcutIsTheSystemsOrUsedTwice() {
        const WindowDriver user;
        QSet<QKeySequence> used;
        for (const char* keys :
             {"Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Tab", "Ctrl+Space", "Ctrl+`", "Ctrl+Alt+D",
              "Ctrl+Shift+Q", "Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "Ctrl+Alt+8",
              "Ctrl+F1", "Ctrl+F2", "Ctrl+F3", "Ctrl+F5", "F11"})
            used.insert(QKeySequence(keys));
        for (const QAction* action : user.window.findChildren<QAction*>())
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!used.contains(gui::adaptForMacOs(keys)), qPrintable(action->text()));
                used.insert(gui::adaptForMacOs(keys));
            }
    }
};

HITSCOPE_SUITE(WorkbenchTest)
#include "workbench_test.moc"
