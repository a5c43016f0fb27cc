#include "driver/window_driver.h"
#include "shell/command_list.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"
#include "widgets/terms.h"

#include <hitscope/formats/scene_file.h>

#include <QDialog>
#include <QDir>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QTest>
#include <QTextBrowser>

using namespace hitscope;
using namespace hitscope::test;

class LayoutTest : public QObject {
    Q_OBJECT

    static constexpr QSize laptop{1366, 768};
    static constexpr Vec2 onKnight{30.5, 40.5};

    static double measureShare(const QWidget* picture) {
        return picture->isVisible()
                   ? 1.0 * picture->width() * picture->height() / laptop.width() / laptop.height()
                   : 0;
    }

    /// The names of what is squeezed, cut off, or only reached by scrolling.
    static QStringList clipped(const WindowDriver& user) {
        QStringList found =
            user.window.size() == laptop ? QStringList() : QStringList("the window");
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            if (!widget->isVisible())
                continue;
            const auto* label = qobject_cast<const QLabel*>(widget);
            const auto* area = qobject_cast<const QScrollArea*>(widget);
            const bool isCut =
                area != nullptr ? area->verticalScrollBar()->maximum() > 0 ||
                                      area->widget()->width() > area->viewport()->width()
                : label == nullptr ? widget->objectName() == "qt_toolbar_ext_button" ||
                                         (widget->inherits("QPushButton") &&
                                          widget->width() < widget->sizeHint().width())
                : label->wordWrap()
                    ? label->heightForWidth(label->width()) > label->height()
                    : label->fontMetrics().horizontalAdvance(label->text()) > label->width();
            if (isCut)
                found << widget->objectName() + widget->accessibleName() +
                             widget->property("text").toString();
        }
        return found;
    }

private slots:
    void theFirstLaunchFitsALaptop() {
        WindowDriver user({}, laptop, false);
        QVERIFY(measureShare(&user.window.canvas()) >= 0.5);
        for (const char* slider : {"thresholdSlider", "strideSlider", "stepSlider"})
            QVERIFY(user.find(slider)->visibleRegion() == user.find(slider)->rect());
        QCOMPARE(user.text("findingsTab"), "Findings (2 missed)");
        QCOMPARE(clipped(user), QStringList());
        user.click(onKnight);
        QCOMPARE(clipped(user), QStringList());
        user.click({124.5, 108.5});
        QCOMPARE(user.text("sentence"), "The game lets guard see thief, yet the line is blocked by "
                                        "bars at (179, 96): a step of 10 goes through it.");
        QCOMPARE(clipped(user), QStringList());
    }

    void everyStudyFitsAndItsPictureHasTheCanvasSize() {
        WindowDriver user({}, laptop, false);
        for (const QString& example : QStringList{"miss-map", "visibility", "gaps", "engines",
                                                  "sweep", "walk", "tunnelling/tunnelling"}) {
            user.trigger("example:" + example);
            QCOMPARE(clipped(user), QStringList());
            user.trigger("shutLists");
            QVERIFY2(measureShare(user.find(example == "miss-map" ? "missMap" : "canvas")) >= 0.5,
                     qPrintable(example));
        }
    }

    void theOffersBearOnTheVerdict() {
        WindowDriver user({}, laptop, false);
        QVERIFY(user.find("missMapOffer")->isVisible() && !user.find("gapsOffer")->isVisible());
        user.click({124.5, 108.5});
        QVERIFY(!user.find("missMapOffer")->isVisible());
        user.push("gapsOffer");
        QVERIFY(user.find("gapsPanel")->isVisible());
    }

    void whatElseIsSeenAsksOfTheVerdictsEye() {
        const Sandbox sandbox;
        Scene scene{.sprites = {makeTestWall("wall", {25, 9, 1, 3})},
                    .pieces = {{"a"}, {"b", {20, 10}}, {"c", {40, 10}}}};
        scene.lines = {{{"b", "c"}}};
        WindowDriver user({sandbox.write("eyes.hitscope", sceneText(scene, {}))});
        user.push("visibilityOffer");
        VERIFY_CONTAINS(user.text("visibilityText"), "The game lets b see");
    }

    void withNoVerdictThereAreNoEmptySlices() {
        WindowDriver user({}, laptop, false);
        user.trigger("example:sweep");
        user.press("Escape");
        user.press("Escape");
        QVERIFY(!user.find("slices")->isVisible());
        VERIFY_CONTAINS(user.text("sentence"), "place two pieces (P)");
        QCOMPARE(clipped(user), QStringList());
    }

    void aToolOrEscapeBringsTheCanvasBack() {
        WindowDriver user;
        for (const char* key : {"Escape", "P"}) {
            user.push("missMapOffer");
            QVERIFY(!user.window.canvas().isVisible());
            user.press(key);
            QVERIFY(user.window.canvas().isVisible());
            QVERIFY(user.window.canvas().hasFocus());
        }
    }

    void noListOrFieldSwallowsTheKeys() {
        WindowDriver user({}, laptop, false);
        user.push("findingsTab");
        QVERIFY(user.find("findings")->isVisible());
        user.press("P");
        QVERIFY(user.find<QAction>("pieceTool")->isChecked());
        for (const char* panel : {"Ctrl+5", "Ctrl+1"}) {
            user.press("V");
            user.press(panel);
            user.press("P");
            QVERIFY(user.find<QAction>("pieceTool")->isChecked());
        }
        user.find("findingsSearch")->setFocus();
        user.expectDialog([](QDialog& dialog) { dialog.reject(); });
        user.press("Ctrl+E");
        QVERIFY(!user.awaitsDialog());
        user.push("findingsTab");
        QVERIFY(!user.find("findings")->isVisible());
        QVERIFY(user.window.canvas().hasFocus());
    }

    void theSearchReachesEveryAction() {
        WindowDriver user;
        const std::vector<gui::Command> commands = gui::collectCommands(user.window);
        for (QAction* action : user.window.findChildren<QAction*>())
            if (!action->objectName().isEmpty() && !action->text().isEmpty())
                QVERIFY2(std::ranges::any_of(
                             commands,
                             [&](const gui::Command& command) { return command.action == action; }),
                         qPrintable(action->objectName()));
        const auto run = [&](const char* words) {
            user.press("Ctrl+K");
            QTest::keyClicks(user.window.focusWidget(), words);
            user.press("Return");
        };
        run("miss map");
        QVERIFY(user.find("missMap")->isVisible());
        QVERIFY(user.document.scene().sprites.size() == 7);
        run("worst");
        QCOMPARE(user.workspace.analysis.answers().pair->result.area, 17);
        run("undo");
        QVERIFY(!user.document.isModified());
        QVERIFY(!user.find("commandSearch")->isVisible());
    }

    void theOldKeyForLockingWorksWhenPressedTwice() {
        WindowDriver user;
        user.press("Ctrl+K");
        user.press("Ctrl+K");
        QVERIFY(!user.find("commandSearch")->isVisible());
        QVERIFY(user.document.scene().sprites.size() == 7);
        user.click(onKnight);
        user.press("Ctrl+K");
        user.press("Ctrl+K");
        QVERIFY(user.sprite("knight").display.locked);
    }

    void helpHasTheManualAndTheKeys() {
        const WindowDriver user;
        user.find<QAction>("keys")->trigger();
        VERIFY_CONTAINS(user.find<QTextBrowser>("keysText")->toPlainText(),
                        "Export Report…\nCtrl+E");
        user.find<QAction>("manual")->trigger();
        auto* text = user.find<QTextBrowser>("manualText");
        VERIFY_CONTAINS(text->toPlainText(), "Why did these two not collide?");
        emit text->anchorClicked(QUrl("maps.md#leaks"));
        QVERIFY(text->toPlainText().startsWith("Maps"));
        QVERIFY(text->verticalScrollBar()->value() > 0);

        for (const QFileInfo& page : QDir(":/docs").entryInfoList({"*.md"})) {
            QFile file(page.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            for (const auto& link : QRegularExpression(R"(\]\(([\w/-]+\.(md|png)))")
                                        .globalMatch(QString(file.readAll())))
                QVERIFY2(QFile::exists(":/docs/" + link.captured(1)), qPrintable(link.captured(1)));
        }
    }

    void eachTermIsExplainedWhereItStands() {
        WindowDriver user;
        QStringList explained;
        for (const Vec2 at : {onKnight, Vec2{124.5, 108.5}}) {
            user.click(at);
            for (const QLabel* label : user.window.findChildren<QLabel*>())
                if (dynamic_cast<const gui::TermLabel*>(label) != nullptr && label->isVisible())
                    explained << label->text() + (label->toolTip().contains("<img") ? "*" : "");
        }
        explained.removeDuplicates();
        explained.sort();
        QCOMPARE(explained.join(", "), "Engine, Line's bounding box*, Overlap box (C)*, Sight "
                                       "test*, Step*, Stride*, Threshold*");
    }
};

HITSCOPE_SUITE(LayoutTest)
#include "layout_test.moc"
