#include "driver/window_driver.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"
#include "tools/handles.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/edits.h>

#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QTableWidget>
#include <QTest>
#include <QTreeView>

using namespace hitscope;
using namespace hitscope::test;

class EditingTest : public QObject {
    Q_OBJECT

    Sandbox box_;
    std::unique_ptr<WindowDriver> user_;

    void dragHandle(gui::Handle::Kind kind, Point side, Vec2 to,
                    Qt::KeyboardModifiers modifiers = {}) {
        for (const gui::Handle& handle :
             gui::makeHandles(user_->sprite("ship"), user_->window.canvas().view(), true))
            if (handle.kind == kind && handle.side == side)
                return user_->dragOnScreen(handle.position.toPoint(),
                                           kind == gui::Handle::Kind::Scale
                                               ? handle.position.toPoint() +
                                                     QPointF(to.x, to.y).toPoint() * 4
                                               : user_->screenPoint(to),
                                           modifiers);
        QFAIL("There is no such handle.");
    }
    const Raster& getRaster(const QString& id) const {
        return user_->document.shown().rasters()[user_->document.shown().spriteIndex(id)];
    }
    Verdict sight() const { return user_->findings().lines.at(0).result.verdict(); }

private slots:
    /// A solid ship of 20×10 at the origin, a rock, and a clear line along y = 50, at a zoom of 4.
    void init() {
        QImage ship = blankImage(20, 10);
        ship.fill(0xff3366cc);
        ship.setPixel(0, 0, 0);
        box_.write("ship.png", ship);
        const QByteArray scene =
            QByteArray("{'hitscope': 1, 'settings': {'step': 1}, 'sprites': [{'id': 'ship', "
                       "'image': 'ship.png'}, "
                       "{'id': 'rock', 'rows': ['##', '##'], 'scale': 5, 'x': 15, 'y': 5}],"
                       "'pieces': [{'id': 'a', 'x': 0, 'y': 50}, {'id': 'b', 'x': 100, 'y': 50}]}")
                .replace('\'', '"');
        user_ = std::make_unique<WindowDriver>(QStringList(box_.write("scene.hitscope", scene)));
        user_->window.canvas().showView({{-30, -20}, 4});
    }
    void cleanup() { user_.reset(); }

    void handlesScaleTurnAndSetVelocity() {
        user_->click({5, 5});
        dragHandle(gui::Handle::Kind::Scale, {1, 1}, {20, 10});
        QVERIFY(getRaster("ship").box() == (Box{0, 0, 40, 20}));
        dragHandle(gui::Handle::Kind::Scale, {-1, 0}, {20, 0});
        QVERIFY(getRaster("ship").box() == (Box{20, 0, 20, 20}));
        dragHandle(gui::Handle::Kind::Rotate, {0, -1}, {70, 12}, Qt::ShiftModifier);
        QCOMPARE(user_->sprite("ship").pose.rotation, 90);
        QVERIFY(getRaster("ship").box() == (Box{20, 0, 20, 20}));
        user_->trigger("show:sweep");
        dragHandle(gui::Handle::Kind::Velocity, {}, {60, 5});
        QVERIFY(user_->sprite("ship").velocity == (Vec2{30, -5}));
        QCOMPARE(user_->document.history().count(), 4);
    }

    void typedValuesGoToTheWholeSelection() {
        user_->click({5, 5});
        user_->type("x", "2,5");
        user_->type("rotation", "33");
        QVERIFY(user_->sprite("ship").pose == (Pose{{2.5, 0}, 33}));
        user_->type("scaleX", "0");
        VERIFY_CONTAINS(user_->text("refusal"), "must not be 0");
        user_->type("scaleX", "9000");
        VERIFY_CONTAINS(user_->text("refusal"), "16,384 px");
        QCOMPARE(user_->text("scaleX"), "1");
        user_->workspace.selection.select({"ship", "rock"});
        QCOMPARE(user_->text("y"), "");
        user_->type("y", "7");
        user_->push("hasOwnThreshold");
        user_->type("ownThreshold", "99");
        user_->push("flip-vertical");
        QVERIFY(user_->sprite("rock").pose.position.y == 7);
        QVERIFY(user_->sprite("ship").solid.threshold == 99);
        QVERIFY(user_->sprite("rock").pose.scale.y == -5);
    }

    void savingTakesAHalfTypedValueAndSteppingLeavesMixedOnes() {
        user_->workspace.selection.select({"ship", "rock"});
        QTest::keyClick(user_->find("x"), Qt::Key_Up);
        QVERIFY(!user_->document.isModified());
        user_->find("x")->setFocus();
        QTest::keyClicks(user_->find("x"), "50");
        user_->press("Ctrl+S");
        QCOMPARE(jsonAt(readFile(box_.path("scene.hitscope")), "sprites/1/x"), "50");
    }

    void snapsAndSetsTheOrigin() {
        user_->choose("snap", 3);
        user_->drag({5, 5}, {19, 40});
        QVERIFY(user_->sprite("ship").pose.position == (Vec2{16, 32}));
        user_->choose("snap", 4);
        user_->drag({20, 35}, {21.25, 35});
        QCOMPARE(user_->sprite("ship").pose.position.x, 17.25);
        user_->choose("snap", 0);
        user_->press("Ctrl+Z");
        user_->press("O");
        user_->click({26, 37});
        QVERIFY(user_->sprite("ship").pose.origin == (Vec2{10, 5}));
        QVERIFY(getRaster("ship").box() == (Box{16, 32, 20, 10}));
    }

    void lockingAndHidingChangeNoVerdict() {
        const std::vector<PairFinding> before = user_->findings().pairs;
        user_->click({5, 5});
        user_->push("locked");
        user_->drag({5, 5}, {9, 30});
        user_->workspace.selection.select({"rock"});
        user_->press("Ctrl+H");
        QVERIFY(user_->sprite("rock").display.hidden);
        QVERIFY(user_->findings().pairs == before);
        user_->press("Ctrl+[");
        QCOMPARE(user_->document.scene().sprites[0].id, "rock");
    }

    void noFieldOrCommandMovesWhatIsLocked() {
        user_->click({5, 5});
        user_->push("locked");
        const Scene locked = user_->document.scene();
        for (const char* field : {"x", "rotation", "scaleY", "originX"}) {
            user_->type(field, "3");
            QCOMPARE(user_->text("refusal"), "\"ship\" is locked. Unlock it to move it.");
        }
        user_->push("flip-horizontal");
        for (const char* command : {"centreOrigin", "turnRight", "flipVertically"})
            user_->trigger(command);
        user_->press("Right");
        QVERIFY(user_->document.scene() == locked);
    }

    void pastingReturnsBeforeTheImageIsDecoded() {
        auto* data = new QMimeData;
        data->setData("image/png", encodePng(alphaRow({0, 128, 255})));
        QGuiApplication::clipboard()->setMimeData(data);
        user_->find<QAction>("paste")->trigger();
        QVERIFY(!user_->document.isModified());
        user_->settle();
        QCOMPARE(user_->sprite("pasted").loaded.picture->box().width, 3);
        user_->press("Ctrl+C");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "\"id\": \"pasted\"");
    }

    void anEditMadeWhileSavingIsStillUnsaved() {
        user_->type("step", "3");
        user_->find<QAction>("save")->trigger();
        QVERIFY(user_->document.isModified());
        user_->document.editSettings("Set Step", [](Settings& settings) { settings.step = 4; });
        user_->settle();
        QCOMPARE(jsonAt(readFile(box_.path("scene.hitscope")), "settings/step"), "3");
        QVERIFY(user_->document.isModified());
        user_->press("Ctrl+Z");
        QVERIFY(!user_->document.isModified());
    }

    void groupsDecideWhatIsAPair() {
        user_->click({5, 5});
        user_->type("group", "players");
        user_->expectDialog([](QDialog& dialog) {
            dialog.findChild<QTableWidget*>()->item(0, 1)->setCheckState(Qt::Unchecked);
            dialog.reject();
        });
        user_->press("Ctrl+G");
        QVERIFY(user_->findings().pairs.empty());
        user_->workspace.selection.select({"ship", "rock"});
        user_->settle();
        VERIFY_CONTAINS(user_->text("notes"), "their groups do not collide");
    }

    void duplicatesCopiesAndPastes() {
        user_->click({5, 5});
        user_->press("Ctrl+D");
        QVERIFY(user_->sprite("ship 2").pose.position == (Vec2{8, 8}));
        user_->press("Ctrl+X");
        user_->press("Ctrl+V");
        QVERIFY(user_->sprite("ship 2").art == user_->sprite("ship").art);
        QGuiApplication::clipboard()->setImage(alphaRow({0, 128, 255}));
        user_->press("Ctrl+V");
        QCOMPARE(getRaster("pasted").bits(getRaster("pasted").box()).count(), 2);
    }

    void renamesAndSearchesInTheTree() {
        user_->workspace.selection.select({"ship", "b"});
        user_->press("Ctrl+L");
        user_->click({5, 5});
        user_->press("F2");
        QTest::keyClicks(user_->window.focusWidget(), "<b>hero");
        user_->press("Return");
        QVERIFY(hasLine(user_->document.scene(), "<b>hero", "b"));
        user_->type("sceneSearch", "HERO");
        const QAbstractItemModel& tree = *user_->find<QTreeView>("sceneTree")->model();
        QCOMPARE(tree.rowCount(tree.index(0, 0)), 1);
        QCOMPARE(tree.index(0, 0, tree.index(1, 0)).data().toString(), "<b>hero → b");
    }

    void drawnObstaclesBlockSight_data() {
        QTest::addColumn<QString>("key");
        for (const char* key : {"W", "R", "C", "B"})
            QTest::newRow(key) << key;
    }
    void drawnObstaclesBlockSight() {
        QFETCH(const QString, key);
        user_->press(key);
        user_->drag({48, 30}, {54, 70});
        QCOMPARE(sight(), Verdict::Found);
        QCOMPARE(user_->document.history().count(), 1);
        user_->press("E");
        user_->drag({40, 50.5}, {60, 50.5});
        QCOMPARE(sight(), Verdict::Clear);
        QVERIFY(getRaster(user_->document.scene().sprites[2].id).bits({0, 0, 100, 100}).count() >
                50);
    }

    void aWallIsThickenedInPlaceAndItsDoorKeepsTheVerdict() {
        user_->type("step", "10");
        user_->press("W");
        user_->drag({55.5, 30}, {55.5, 70});
        QCOMPARE(sight(), Verdict::Missed);
        user_->type("thickness", "11");
        QCOMPARE(sight(), Verdict::Found);
        QVERIFY(getRaster("wall").bits({0, 50, 100, 1}).bounds() == (Box{50, 0, 11, 1}));
        user_->press("D");
        VERIFY_CONTAINS(user_->text("sentence"),
                        "The game lets a see b, and nothing blocks the line");
    }

    void addsAndRemovesSingleLines() {
        user_->press("L");
        user_->drag({5, 5}, {100.5, 50.5});
        QCOMPARE(user_->findings().lines.size(), 2U);
        VERIFY_CONTAINS(user_->text("sentence"),
                        "The game lets ship see b, and nothing blocks the line");
        user_->click({0.5, 50.5});
        user_->click({100.5, 50.5});
        QVERIFY(!hasLine(user_->document.scene(), "a", "b"));
        user_->press("V");
        user_->click({55.5, 28});
        user_->press("Del");
        QVERIFY(user_->findings().lines.empty());
        QVERIFY(user_->document.scene().pieces.size() == 2);
    }

    void aMaskIsPaintedExportedAndUsedAgain() {
        const QByteArray art = readFile(box_.path("ship.png"));
        user_->click({5, 5});
        user_->press("Shift+M");
        user_->type("strokeWidth", "11");
        user_->drag({17.5, 0.5}, {17.5, 9.5});
        QCOMPARE(user_->findings().pairs.at(0).result.area, 0);
        user_->type("strokeWidth", "1");
        user_->press("M");
        user_->click({18.5, 8.5});
        QCOMPARE(user_->findings().pairs.at(0).result.area, 1);
        user_->expectFileDialog(box_.path("mask.png"));
        user_->trigger("exportMask");
        user_->trigger("removeMask");
        QCOMPARE(user_->findings().pairs.at(0).result.area, 25);
        user_->expectFileDialog(box_.path("mask.png"));
        user_->trigger("chooseMask");
        QCOMPARE(user_->findings().pairs.at(0).result.area, 1);
        QCOMPARE(readFile(box_.path("ship.png")), art);
    }

    void theEyeDropperSetsAColourKey() {
        user_->press("K");
        user_->click({5, 5});
        QCOMPARE(user_->sprite("ship").solid.alpha.colourKey, std::optional<QRgb>(0xff3366cc));
        QCOMPARE(user_->findings().pairs.at(0).result.area, 0);
    }

    void thePickedPixelMovesByArrowsAndAgreesWithTheConsole() {
        user_->press("I");
        user_->click({15.5, 5.5});
        user_->press("Right");
        const QStringList rows = user_->rows("pixelHistory");
        QCOMPARE(rows.value(2), "ship and rock | k = 1 in the overlap box: skipped by stride 5");
        const QString printed =
            runCli({"explain", box_.path("scene.hitscope"), "--at", "16,5"}).out;
        for (QString row : rows)
            VERIFY_CONTAINS(printed, row.replace(" | ", ": "));
    }

    void stepsThroughASampledTest() {
        user_->workspace.selection.selectLine("a", "b");
        user_->settle();
        const QImage finished = user_->window.canvas().grab().toImage();
        const QImage slices = user_->find("slices")->grab().toImage();
        user_->push("samplesBack");
        user_->push("samplesBack");
        QCOMPARE(user_->text("stepText"), "99/101");
        QVERIFY(user_->window.canvas().grab().toImage() != finished);
        QVERIFY(user_->find("slices")->grab().toImage() != slices);
        user_->push("samplesPlay");
        QTRY_COMPARE(user_->text("stepText"), "101/101");
    }

    void theOldestStrokesAreForgottenBeforeMemoryRunsOut() {
        std::array<QImage, 2> images{blankImage(4096, 4096), blankImage(4096, 4096)};
        images[1].setPixel(0, 0, 0xffffffff);
        gui::Document document;
        document.replace({{.sprites = {makeTestSprite("map", images[0])}}});
        for (int stroke = 1; stroke <= 20; ++stroke)
            document.edit("Paint", [&](Scene& scene) {
                scene.sprites.edit(0) =
                    makeTestSprite("map", images[stroke % 2], {static_cast<double>(stroke), 0});
            });
        while (document.history().canUndo())
            document.history().undo();
        // Twelve steps of 64 MB reach the limit, and the thirteenth passes it.
        QCOMPARE(document.scene().sprites[0].pose.position.x, 7);
        QCOMPARE(document.history().count(), 13);
        QVERIFY(document.isModified());
    }

    void aPinHoldsAndThenFails() {
        user_->push("pinButton");
        QCOMPARE(user_->text("pinButton"), "Exact pin holds");
        user_->drag({5, 5}, {5, -10});
        QVERIFY(user_->rows("findings")[0].startsWith("fails | pinned pair | ship | rock"));
        user_->press("Ctrl+S");
        QCOMPARE(runCli({"check", box_.path("scene.hitscope")}).status, 1);
    }
};

HITSCOPE_SUITE(EditingTest)
#include "editing_test.moc"
