#include "document/sheets.h"
#include "driver/window_driver.h"
#include "support/fixtures.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAction>
#include <QClipboard>
#include <QPushButton>
#include <QSlider>
#include <QTest>
#include <QToolButton>

using namespace hitscope;
using namespace hitscope::test;

/// HITSCOPE_ACTIONS sets how many actions are taken, and HITSCOPE_SEED which.
class RandomUseTest : public QObject {
    Q_OBJECT

    /// All that asks no question and leaves the scene open.
    static QList<QAction*> harmlessActions(const WindowDriver& user) {
        QList<QAction*> actions = user.window.actions();
        actions.removeIf([](const QAction* action) {
            const QString id = action->objectName();
            return action->text().endsWith("…") || id.startsWith("example:") ||
                   id.startsWith("theme") ||
                   QStringList{"new", "save",     "saveHitboxes", "quit",       "about",
                               "pin", "pinExact", "pinGame",      "resetLayout"}
                       .contains(id);
        });
        return actions;
    }

    template <typename Widget>
    static Widget* anyUsable(const WindowDriver& user, Dice& dice) {
        QList<Widget*> widgets = user.window.findChildren<Widget*>();
        widgets.removeIf([](const Widget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->objectName().isEmpty();
        });
        return widgets.isEmpty() ? nullptr
                                 : widgets[dice.between(0, static_cast<int>(widgets.size()) - 1)];
    }

    static void useAPanel(WindowDriver& user, Dice& dice) {
        const int kind = dice.between(0, 3);
        if (auto* view = kind == 0 ? anyUsable<QAbstractItemView>(user, dice) : nullptr) {
            QTest::mouseClick(
                view->viewport(), Qt::LeftButton, {},
                {dice.between(1, std::max(view->viewport()->width() - 1, 1)), dice.between(1, 90)});
        } else if (auto* slider = kind == 1 ? anyUsable<QSlider>(user, dice) : nullptr) {
            slider->setValue(dice.between(slider->minimum(), slider->maximum()));
        } else if (auto* field = kind == 2 ? anyUsable<QAbstractSpinBox>(user, dice) : nullptr) {
            user.type(field->objectName(),
                      dice.pick({"0", "1", "2", "-1", "0.5", "3", "x", "99999999"}));
        } else if (auto* button = anyUsable<QAbstractButton>(user, dice)) {
            const auto* push = qobject_cast<QPushButton*>(button);
            const auto* tool = qobject_cast<QToolButton*>(button);
            const QAction* action = tool != nullptr ? tool->defaultAction() : nullptr;
            const bool opensMenu =
                (push != nullptr && push->menu() != nullptr) ||
                (tool != nullptr && tool->menu() != nullptr) ||
                (action != nullptr && (action->menu() != nullptr || action->text().endsWith("…")));
            if (!opensMenu && !button->text().endsWith("…") &&
                !button->objectName().endsWith("Play") && button->objectName() != "pinButton" &&
                !button->objectName().startsWith("qt_"))
                button->click();
        }
    }

    static void act(WindowDriver& user, Dice& dice, const QList<QAction*>& actions) {
        const PreparedScene& shown = user.document.shown();
        const auto anywhere = [&] {
            const QSize size = user.window.canvas().view().size;
            const bool onSprite = !shown.rasters().empty() && dice.oneIn(2);
            const QPoint at = onSprite ? user.screenPoint(toVec(shown.eyePixel(
                                             {true, dice.between(0, shown.rasters().size() - 1)})))
                                       : QPoint(-1, -1);
            return QRect(QPoint(), size).contains(at)
                       ? at
                       : QPoint(dice.between(0, size.width()), dice.between(0, size.height()));
        };
        const int kind = dice.between(0, 9);
        if (kind < 4) {
            actions[dice.between(0, static_cast<int>(actions.size()) - 1)]->trigger();
        } else if (kind < 7) {
            const QPoint from = anywhere();
            user.dragOnScreen(from,
                              from + QPoint(dice.between(-40, 40), dice.between(-40, 40)) *
                                         dice.between(0, 1),
                              dice.oneIn(5) ? Qt::ShiftModifier : Qt::NoModifier, !dice.oneIn(30));
        } else if (kind < 8) {
            QTest::keyClick(&user.window.canvas(), dice.pick({Qt::Key_Left, Qt::Key_Down,
                                                              Qt::Key_Escape, Qt::Key_Return}));
        } else {
            useAPanel(user, dice);
        }
    }

    /// An action or a button, which chance alone would seldom come to.
    static void useFavourite(WindowDriver& user, const QString& id) {
        if (auto* action = user.window.findChild<QAction*>(id))
            action->trigger();
        else if (auto* button = user.window.findChild<QAbstractButton*>(id);
                 button != nullptr && button->isVisible())
            button->click();
        user.settle();
    }

private slots:
    void randomActionsUndoAndSurviveSaving_data() {
        QTest::addColumn<QStringList>("favourites");
        QTest::addColumn<QStringList>("edits");
        QTest::newRow("first-look") << QStringList() << QStringList{"Move"};
        QTest::newRow("fighter") << QStringList{"hitboxTool", "rectanglePen", "capsulePen",
                                                "polygonPen", "polylinePen",  "hitboxesOffer",
                                                "fitShapes"}
                                 << QStringList{"Draw Shape", "Fit Shapes"};
        QTest::newRow("crypt") << QStringList{"wallTool",   "doorTool",   "obstacleTool",
                                              "selectTool", "traceWalls", "obstacleGaps",
                                              "seal"}
                               << QStringList{"Draw Wall", "Add Door", "Set Obstacles",
                                              "Trace Walls"};
        QTest::newRow("walk/cavern")
            << QStringList{"show:walk", "selectTool", "addStart", "hitboxTool"}
            << QStringList{"Add Start"};
        QTest::newRow("tactics") << QStringList{"show:cover", "selectTool", "pieceTool", "lineTool",
                                                "wallTool"}
                                 << QStringList{"Add Piece", "Draw Wall"};
        QTest::newRow("godot/cellar") << QStringList{"selectTool", "hitboxTool", "rectanglePen",
                                                     "show:walk",  "isSensor",   "isOneWay"}
                                      << QStringList{"Move", "Draw Shape"};
    }

    void randomActionsUndoAndSurviveSaving() {
        QFETCH(const QStringList, favourites);
        QFETCH(const QStringList, edits);
        const int count = (qEnvironmentVariableIsSet("HITSCOPE_ACTIONS")
                               ? qEnvironmentVariableIntValue("HITSCOPE_ACTIONS")
                               : 10'000) /
                          300 * 100;
        Dice dice(qEnvironmentVariableIntValue("HITSCOPE_SEED"));
        // What an earlier row copied has lost its art.
        QGuiApplication::clipboard()->clear();
        const Sandbox box;
        const QString path = box.path("random.hitscope");
        // Hitboxes are saved beside their art.
        for (const QString& folder : QStringList{"art/", "walk/", "godot/"})
            for (const QFileInfo& art : QDir(examplePath(folder)).entryInfoList(QDir::Files))
                box.write(folder + art.fileName(), readFile(art.filePath()));
        QString example = QTest::currentDataTag();
        example += example.startsWith("godot/") ? ".tscn" : ".hitscope";
        WindowDriver user({box.write(example, readFile(examplePath(example)))});
        // They must go before the window: a list widget resets its model when it is already half
        // destroyed.
        QObject testers;
        for (const QAbstractItemView* view : user.window.findChildren<QAbstractItemView*>())
            if (!view->objectName().isEmpty())
                new QAbstractItemModelTester(view->model(), &testers);
        const QList<QAction*> actions = harmlessActions(user);
        QStringList made;
        const Scene first = user.document.scene();
        for (int done = 1; done <= count; ++done) {
            if (!favourites.isEmpty() && dice.oneIn(3))
                useFavourite(user,
                             favourites[dice.between(0, static_cast<int>(favourites.size()) - 1)]);
            act(user, dice, actions);
            QCoreApplication::processEvents();
            if (done % 100 != 0)
                continue;
            QTest::keyClick(&user.window.canvas(), Qt::Key_Escape);
            user.trigger("closeStudy");
            user.trigger("show:findings");
            const Findings fresh = findAll(PreparedScene(user.document.shown().scene()));
            QVERIFY(user.findings().pairs == fresh.pairs);
            QVERIFY(user.findings().lines == fresh.lines);

            ArtLibrary& library = *user.document.library();
            QCOMPARE(joinProblems(gui::saveSheets(
                         gui::findUnsavedSheets(user.document.openSheets(), library), library)),
                     "");
            saveScene(user.document.scene(), path);
            const Scene reopened = loadScene(path).scene;
            // Against the values, which the writer has no hand in. Pixels that are read again are
            // new objects.
            const auto collectValues = [](Scene scene) {
                std::vector<std::vector<HitboxFrame>> shapes;
                std::vector<ObstacleRule> rules;
                for (int index = 0; index < scene.sprites.size(); ++index) {
                    Sprite& sprite = scene.sprites.edit(index);
                    // A scene saves a sheet with no frames as one frame with no shapes.
                    if (const HitboxSheetPtr sheet = std::exchange(sprite.hitboxes, nullptr))
                        shapes.push_back(sheet->frames.empty() ? std::vector<HitboxFrame>(1)
                                                               : sheet->frames);
                    if (const auto rule = std::exchange(sprite.solid.obstacles, nullptr))
                        rules.push_back(*rule);
                    sprite.loaded = {};
                    for (EmbeddedArt& mask : sprite.ownMask.frames)
                        mask.uri.clear();
                    for (ArtSource* source : {&sprite.art, &sprite.ownMask.source})
                        if (auto* embedded = std::get_if<EmbeddedArt>(source))
                            embedded->uri.clear();
                }
                return std::tuple(scene, shapes, rules);
            };
            QVERIFY(collectValues(reopened) == collectValues(user.document.scene()));
            QVERIFY(findAll(PreparedScene(reopened)).pairs ==
                    findAll(user.document.prepared()).pairs);

            for (gui::History& history = user.document.history(); history.canUndo(); history.undo())
                made << history.undoText();
            QVERIFY(user.document.scene() == first);
            QVERIFY(user.document.editedSheets().isEmpty());
            user.trigger("fit");
        }
        QVERIFY(made.size() > count / 20);
        made.removeDuplicates();
        // A shorter run may not come to them.
        for (const QString& edit : count >= 3000 ? edits : QStringList())
            VERIFY_CONTAINS(made.join(", "), edit);
        user.workspace.changeView([](gui::ViewOptions& view) { view = {}; });
    }
};

HITSCOPE_SUITE(RandomUseTest)
#include "random_use_test.moc"
