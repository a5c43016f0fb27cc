#include "shape_drawing.h"

#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/formats/scene_file.h>

#include <QDialog>
#include <QMenu>
#include <QPushButton>
#include <QTableWidget>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class CollisionLayersWindowTest : public QObject {
    Q_OBJECT

    static QString writeLayeredScene(const Sandbox& box) {
        return box.write("s.hitscope",
                         QByteArray("{'hitscope': 3, 'settings': {'test': 'hitboxes', "
                                    "'layerNames': {'3': 'Enemies'}}, 'sprites': ["
                                    "{'id': 'Player', 'rows': ['##'], 'hitboxes': [{'rect': [0, 0, "
                                    "2, 1], 'layer': [1], 'mask': [2]}]},"
                                    "{'id': 'Bat', 'rows': ['##'], 'x': 1, 'collisionLayers': "
                                    "{'layer': [3], 'mask': []}}]}")
                             .replace('\'', '"'));
    }
    static void tick(WindowDriver& user, const QString& field, const QString& entry) {
        QMenu* menu = user.find<QPushButton>(field)->menu();
        emit menu->aboutToShow();
        for (QAction* action : menu->actions())
            if (action->text().contains(entry))
                action->trigger();
        user.settle();
    }

private slots:
    void aMaskIsEditedInProperties() {
        const Sandbox box;
        WindowDriver user({writeLayeredScene(box)});
        user.workspace.selection.select({"Player"});
        user.settle();
        VERIFY_CONTAINS(user.text("sentence"), "Player's mask lacks layer 3 (Enemies)");
        tick(user, "collisionMask", "Enemies");
        VERIFY_CONTAINS(user.find("collisionMask")->toolTip(), "layers 2 and 3 (Enemies)");
        VERIFY_CONTAINS(user.text("sentence"), "so Player will be blocked by Bat");
        user.press("Ctrl+Z");
        QVERIFY(!user.document.isModified());

        user.workspace.selection.select({"Bat"});
        user.settle();
        tick(user, "collisionLayer", "Clear Layers");
        QCOMPARE(user.findings().pairs.at(0).result.verdict(), Verdict::Found);
        QCOMPARE(user.text("collisionLayer"), "not set");
    }

    void theMatrixSaysWhyAndEditsMasksAndNames() {
        const Sandbox box;
        WindowDriver user({writeLayeredScene(box)});
        QString reason;
        QString afterTick;
        user.expectDialog([&](QDialog& dialog) {
            const auto* matrix = dialog.findChild<QTableWidget*>("layerMatrix");
            dialog.findChild<QTableWidget*>("layerNames")->item(0, 0)->setText("Heroes");
            QCoreApplication::sendPostedEvents();
            reason = matrix->item(1, 0)->data(Qt::AccessibleTextRole).toString();
            matrix->item(1, 0)->setCheckState(Qt::Checked);
            QCoreApplication::sendPostedEvents();
            afterTick = matrix->item(1, 0)->text();
            dialog.reject();
        });
        user.trigger("collisionLayers");
        QCOMPARE(reason, "Bat's mask lacks layer 1 (Heroes)");
        QCOMPARE(afterTick, "is blocked by");
        VERIFY_CONTAINS(user.text("sentence"), "so Bat will be blocked by Player");
    }

    void aOneWayLineIsDrawnAndSaved() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        openHitboxEditor(user, "a");
        user.push("polylinePen");
        for (const Vec2 vertex : {Vec2{2, 2}, {18, 2}, {18, 2}})
            user.click(vertex);
        user.choose("shapeOneWay", 1);
        user.drag({18, 2}, {19, 6});
        user.trigger("save");
        const Hitbox line = loadScene(box.path("block.hitscope")).scene.sprites[0].shapes()->at(0);
        QVERIFY(line.shape == HitShape::line({{2, 2}, {19, 6}}));
        QVERIFY(line.oneWay == (Vec2{0, 1}));
    }

    void aSweepSaysWhenAOneWayShapeLetsThePairPass() {
        const Sandbox box;
        WindowDriver user({box.write(
            "s.hitscope",
            QByteArray(
                "{'hitscope': 3, 'settings': {'test': 'hitboxes'}, 'sprites': [{'id': 'ledge', "
                "'rows': ['####'], 'hitboxes': [{'rect': [0, 0, 4, 1], 'oneWay': [0, 1]}]},"
                "{'id': 'hero', 'rows': ['#'], 'y': 3, 'velocity': [0, -1]}]}")
                .replace('\'', '"'))});
        emit user.workspace.panelRequested("sweep");
        user.settle();
        user.type("sweepTick", "3");
        VERIFY_CONTAINS(user.text("sentence"), "hero's box can pass through ledge's one-way");
    }

    void aReplaySaysWhenAWallThatWasMadeOneWayLetsThePairPass() {
        const Sandbox box;
        WindowDriver user(
            {box.write("s.hitscope",
                       QByteArray("{'hitscope': 2, 'settings': {'test': 'hitboxes'}, 'sprites': ["
                                  "{'id': 'ledge', 'shape': 'rectangle', 'size': [4, 1]}, {'id': "
                                  "'hero', 'rows': ['#'], 'y': 3}]}")
                           .replace('\'', '"'))});
        user.workspace.selection.select({"ledge"});
        user.settle();
        user.push("isOneWay");
        emit user.workspace.openRequested({box.write(
            "run.csv", "tick,id,x,y\n0,hero,0,1\n1,hero,0,0\n2,hero,0,-1\n3,hero,0,0\n")});
        user.settle();
        user.type("replayTick", "1");
        VERIFY_CONTAINS(user.text("sentence"), "hero's box can pass through ledge's one-way");
        QCOMPARE(user.findings().pairs.at(0).result.verdict(), Verdict::Filtered);
        user.type("replayTick", "3");
        QCOMPARE(user.findings().pairs.at(0).result.verdict(), Verdict::Found);
    }

    void aFitOfAnEnginesFileIsPreviewed() {
        WindowDriver user({fixturePath("godot/knight.tscn")});
        const QString id = user.document.scene().sprites[0].id;
        const Hitboxes before = gui::currentShapes(user.sprite(id));
        openHitboxEditor(user, id);
        user.workspace.changeView([](gui::ViewOptions& view) { view.shapes.isFitting = true; });
        user.settle();
        QVERIFY(gui::currentShapes(user.sprite(id)) != before);
        QVERIFY(gui::currentShapes(user.document.scene().sprites[0]) == before);
    }

    void anEnginesFileChoosesItsEngine() {
        for (const auto& [file, engine] : {std::pair("godot/knight.tscn", Engine::Godot),
                                           {"godot/bat.tscn", Engine::Godot3},
                                           {"gamemaker/sprite.yy", Engine::GameMaker}}) {
            const WindowDriver user({fixturePath(file)});
            QCOMPARE(user.document.scene().settings.engine, engine);
            QCOMPARE(user.document.scene().settings.test, PairTest::Hitboxes);
        }
    }
};

HITSCOPE_SUITE(CollisionLayersWindowTest)
#include "collision_layers_test.moc"
