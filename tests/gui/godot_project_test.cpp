#include <driver/window_driver.h>
#include <support/fixtures.h>
#include <support/suite.h>

#include <document/placing.h>
#include <document/shape_edits.h>
#include <document/tile_editing.h>
#include <panels/verdict_text.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/files.h>

#include <QDialog>
#include <QDir>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <hitscope/paint/marks.h>

using namespace hitscope;
using namespace hitscope::test;

class GodotProjectTest : public QObject {
    Q_OBJECT

    struct Example : Sandbox {
        Example() {
            const QDir builtIn(examplePath("godot"));
            for (const QString& name : builtIn.entryList(QDir::Files))
                write(name, readFile(builtIn.filePath(name)));
        }
        void replace(const QString& name, const QByteArray& before, const QByteArray& after) const {
            write(name, readFile(path(name)).replace(before, after));
        }
    };

    static void showFrame(WindowDriver& user, const QString& id, int frame) {
        user.workspace.selection.select({id});
        user.workspace.editSprites("Frame", [&](Sprite& sprite) {
            gui::setFrame(sprite, *user.document.library(), frame);
        });
        user.settle();
    }
    static void replaceLastShape(WindowDriver& user, const QString& id, const HitShape& shape) {
        user.workspace.selection.select({id});
        const Sprite sprite = user.sprite(id);
        QVERIFY(user.document.edit("Reshape", [&](Scene& scene) {
            gui::changeShapes(scene, user.document, sprite,
                              [&](Hitboxes& shapes) { shapes.back().shape = shape; });
        }));
        user.settle();
    }
    /// Exports into the user's own file, and returns the diff that the dialog showed.
    static QString exportInPlace(WindowDriver& user) {
        QString diff;
        user.expectDialog([&](QDialog& dialog) {
            if (auto* lane = dialog.findChild<gui::JobLane*>())
                lane->finish();
            diff = dialog.findChild<QPlainTextEdit*>("diff")->toPlainText();
            dialog.accept();
        });
        user.trigger("exportHitboxes");
        std::ignore = QTest::qWaitFor([&] { return !user.awaitsDialog(); });
        user.settle();
        return diff;
    }
    static QStringList listProject(const WindowDriver& user) {
        QStringList names;
        for (const QListWidgetItem* item :
             user.find<QListWidget>("projectList")->findItems({}, Qt::MatchContains))
            names << item->text();
        return names;
    }

private slots:
    void aContactOutranksAClearPairWithTheLevel() {
        const Example example;
        WindowDriver user({example.path("cellar.tscn")});
        const auto moveKnight = [&](Vec2 to) {
            user.workspace.selection.select({"Knight"});
            user.workspace.editSprites("Move", [&](Sprite& knight) { knight.pose.position = to; });
            user.settle();
        };
        moveKnight({48, 60});
        QCOMPARE(user.workspace.analysis.answers().subject(), (QStringList{"Walls", "Knight"}));
        moveKnight({88, 70});
        QVERIFY(user.workspace.analysis.answers().subject().contains("Coin"));
    }

    void aProjectOpensOnItsMainScene() {
        const Example game;
        for (const QString& path : {game.path(), game.path("project.godot")}) {
            const WindowDriver user({path});
            QCOMPARE(listProject(user), QStringList({"cellar (main)", "coin", "knight", "slime"}));
            QCOMPARE(user.sprite("Knight").pose.position, (Vec2{112, 144}));
            QVERIFY(user.document.scene().settings.test == PairTest::Hitboxes);
            const QListWidgetItem* level = user.find<QListWidget>("projectList")->item(0);
            QTRY_VERIFY(level->icon().pixmap(132, 76).toImage().pixel(66, 7) != darkBackdrop);
        }
    }

    void cancellingLeavesTheWindowAsItWas() {
        const Example game;
        WindowDriver user;
        user.drag({30.5, 40.5}, {35.5, 40.5});
        user.expectQuestion(QMessageBox::Cancel);
        user.drop({game.path()});
        QVERIFY(user.workspace.view().kind == gui::WorkspaceKind::Sprites);
        QCOMPARE(listProject(user), QStringList());
    }

    void theExampleOpensFromACopyThatCanBeChanged() {
        WindowDriver user;
        user.trigger("example:godot");
        QCOMPARE(listProject(user).size(), 4);
        QVERIFY(QFileInfo(user.document.scene().import->file.path).isWritable());
    }

    void aLongerSwordGoesIntoTheGamesAnimation() {
        const Example game;
        WindowDriver user({game.path()});
        showFrame(user, "Knight", 3);
        user.workspace.selection.select({"Knight", "Slime"});
        user.settle();
        QCOMPARE(gui::composeHeadline(user.workspace).text, "Game misses this hit");

        const HitShape sword = user.sprite("Knight").shapes()->back().shape;
        replaceLastShape(user, "Knight", sword.moved({8, 0}));
        const QString diff = exportInPlace(user);
        VERIFY_CONTAINS(diff, "+tracks/2/path = NodePath(\"Attack/Sword:position\")");
        QTRY_VERIFY(readFile(game.path("knight.tscn")).contains("Vector2(21, -7)"));
        QCOMPARE(readFile(game.path("knight.tscn")).count("type=\"AnimationPlayer\""), 1);

        WindowDriver again({game.path()});
        showFrame(again, "Knight", 3);
        again.workspace.selection.select({"Knight", "Slime"});
        again.settle();
        QCOMPARE(gui::composeHeadline(again.workspace).text, "Game sees this hit");
    }

    void editedTileShapesGoIntoTheTileSet() {
        const Example game;
        WindowDriver user({game.path()});
        const std::optional<FileArt> tile = gui::findTileArtAt(user.document, {8, 8});
        QVERIFY(tile);
        gui::editTileShapes(user.workspace, *tile, {21, 7});
        user.settle();
        QCOMPARE(placeText(user.sprite("Tile of Walls").pose.position), "(16, 0)");
        replaceLastShape(user, "Tile of Walls", {HitShapeKind::Rect, {0, 0, 16, 10}});
        VERIFY_CONTAINS(exportInPlace(user), "+++ tiles.tres");
        QTRY_VERIFY(readFile(game.path("tiles.tres")).contains("(-8, -8, 8, -8, 8, 2, -8, 2)"));
    }

    void theSceneFollowsASaveInGodot() {
        const Example game;
        const WindowDriver user({game.path()});
        game.replace("cellar.tscn", "Vector2(112, 144)", "Vector2(90.5, 144)");
        QTRY_COMPARE(user.sprite("Knight").pose.position.x, 90.5);
        game.replace("knight.tscn", "size = Vector2(12, 16)", "size = Vector2(7, 16)");
        QTRY_COMPARE(user.sprite("Knight").shapes()->front().shape.numbers()[2], 7);
    }

    void aShapeThatAScriptEnablesCanBeSwitchedOn() {
        const Example game;
        game.replace("knight.tscn", "shape = SubResource(\"Body\")",
                     "shape = SubResource(\"Body\")\ndisabled = true");
        WindowDriver user({game.path()});
        user.workspace.selection.select({"Knight"});
        user.settle();
        QVERIFY(user.sprite("Knight").shapes()->empty());
        QCOMPARE(user.text("shapeOn0"), "Body");
        user.push("shapeOn0");
        QCOMPARE(user.sprite("Knight").shapes()->size(), 1U);
    }

    void theUserChoosesTheLayersThatBlockSight() {
        const Example game;
        WindowDriver user({game.path()});
        QVERIFY(user.document.edit("Add", [](Scene& scene) {
            scene.pieces = {{.id = "in", .position = {40, 24}},
                            {.id = "out", .position = {40, -9}}};
            scene.lines.reset();
        }));
        user.workspace.selection.select({"in", "out"});
        user.settle();
        QCOMPARE(gui::composeHeadline(user.workspace).text, "Game blocks sight");
        QMenu* menu = user.find<QPushButton>("sightBlockers")->menu();
        emit menu->aboutToShow();
        VERIFY_CONTAINS(menu->actions().front()->text(), "Layer 1");
        menu->actions().front()->trigger();
        user.settle();
        QCOMPARE(gui::composeHeadline(user.workspace).text, "Game allows sight");
        emit menu->aboutToShow();
        menu->actions()[1]->trigger();
        user.settle();
        QVERIFY(user.document.prepared().obstacles().bounds().empty());
        QVERIFY(user.find("sightBlockers")->isVisible());
    }
};

HITSCOPE_SUITE(GodotProjectTest)
#include "godot_project_test.moc"
