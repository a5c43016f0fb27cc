#include "driver/window_driver.h"
#include "support/fixtures.h"
#include "support/sandbox.h"
#include "support/suite.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/walls.h>

#include <QComboBox>
#include <QDialog>
#include <QPainter>
#include <QTableView>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// Cover, Foundry's kinds of wall, and walls round a floor.
class TabletopTest : public QObject {
    Q_OBJECT

    static QString writeStandoff(const Sandbox& box) {
        return box.write("standoff.hitscope",
                         QByteArray(R"({"hitscope": 3, "settings": {"sight": "exact"},
            "sprites": [{"id": "wall", "shape": "wall", "points": [[1, 1], [1, 101]], "thickness": 2, "x": 249, "blocksSight": true}],
            "pieces": [{"id": "archer", "x": 20, "y": 100, "team": "blue"}, {"id": "ogre", "x": 300, "y": 100, "team": "red"},
                       {"id": "mage", "x": 20, "y": 200, "size": 20, "team": "blue"}]})"));
    }

private slots:
    void aPieceGetsASizeAndItsCoverIsPinned() {
        const Sandbox box;
        WindowDriver user({writeStandoff(box)});
        user.click({300, 100});
        user.type("pieceSize", "40");
        const double zoom = user.window.canvas().view().zoom;
        const Vec2 outward = Vec2{1, 1} * std::sqrt(0.5);
        user.drag(Vec2{300.5, 100.5} + outward * (20 + 8 / zoom),
                  Vec2{300.5, 100.5} + outward * (32 + 8 / zoom));
        QVERIFY(std::abs(user.document.scene().pieces[1].size - 64) <= 1);
        user.workspace.selection.selectLine("archer", "ogre");
        user.settle();
        VERIFY_CONTAINS(user.text("sentence"), "which is half cover");
        user.trigger("pinCover");
        QCOMPARE(user.document.scene().expectations[0].cover, Cover::Half);
        user.choose("sightTest", 2);
        VERIFY_CONTAINS(user.text("sentence"), "The game lets archer see ogre");
        user.drag({300, 100}, {300, 160});
        QCOMPARE(user.findings().failedExpectations(), 1);
    }

    void severalPiecesShowOnlyWhatTheyShare() {
        const Sandbox box;
        WindowDriver user({writeStandoff(box)});
        user.workspace.selection.select({"archer", "mage"});
        user.settle();
        QCOMPARE(user.text("pieceTeam"), "blue");
        QCOMPARE(user.text("pieceSize"), "");
        user.workspace.selection.select({"archer", "ogre"});
        user.settle();
        QCOMPARE(user.text("pieceTeam"), "");
        QCOMPARE(user.text("pieceSize"), "0");
    }

    void theTableIsByTeamAndLeadsToALine() {
        const Sandbox box;
        WindowDriver user({writeStandoff(box)});
        user.trigger("show:cover");
        QCOMPARE(user.rows("coverList"),
                 QStringList({" | 100% | no", "yes |  | yes", "no | 100% | "}));
        auto* table = user.find<QTableView>("coverList");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(2, 1)).center());
        user.settle();
        QCOMPARE(user.workspace.analysis.answers().subject(), QStringList({"ogre", "mage"}));
        user.drag({300, 100}, {300, 150});
        QCOMPARE(user.rows("coverList")[0], " | 100% | yes");
    }

    void aFoundrySceneIsEditedAndSentBack() {
        const Sandbox box;
        WindowDriver user;
        user.trigger("new");
        user.expectDialog([](QDialog& dialog) { dialog.accept(); });
        user.drop({box.write("cell.json", readFile(fixturePath("levels/foundry.json")))});
        QCOMPARE(user.workspace.view().kind, gui::WorkspaceKind::Map);
        user.workspace.selection.select({"terrain wall 6"});
        user.settle();
        QCOMPARE(user.find<QComboBox>("wallKind")->currentText(), "Terrain");
        user.choose("wallKind", 4);
        user.choose("wallSide", 2);
        user.expectFileDialog(box.path("copy.json"));
        user.trigger("exportMap:foundry");
        const QByteArray copy = readFile(box.path("copy.json"));
        QCOMPARE(jsonAt(copy, "walls/5/move") + jsonAt(copy, "walls/5/sight") +
                     jsonAt(copy, "walls/5/dir"),
                 "0202");
    }

    void wallsRoundTheFloorAreCountedBeforeTheyAreAdded() {
        const Sandbox box;
        QImage art(600, 400, QImage::Format_RGB32);
        art.fill(Qt::darkGreen);
        QPainter painter(&art);
        painter.fillRect(100, 100, 400, 200, QColor(0xb08050));
        painter.end();
        WindowDriver user({box.write("map.png", art)});
        user.press("U");
        user.choose("obstacleWay", 4);
        user.click({300, 200});
        QCOMPARE(user.text("floorCount"), "4 segments");
        QCOMPARE(user.document.scene().sprites.size(), 1);
        user.click({30, 30});
        user.push("undoFloorMark");
        user.push("addFloorWalls");
        QCOMPARE(computeWallPath(user.document.scene().sprites[1]).size(), 5);
        QCOMPARE(user.document.scene().settings.sight, SightTest::Exact);
        QCOMPARE(user.text("floorCount"), "0 segments");
        user.choose("obstacleWay", 2);
        QCOMPARE(user.text("traceCount"), "1 closed wall, with 4 segments in all");
        user.choose("obstacleWay", 4);
        QVERIFY(!user.document.scene().sprites[0].blocksSight);
    }

    void anImportedScenesPictureNeedsNoSelecting() {
        const Sandbox box;
        box.write("cell floor.png", blankImage(60, 50));
        const QString path = box.write("cell.json", readFile(fixturePath("levels/foundry.json")));
        ArtLibrary library;
        saveScene(importLevel(library, path).scene, box.path("cell.hitscope"));
        WindowDriver user({box.path("cell.hitscope")});
        user.press("U");
        QCOMPARE(user.text("obstaclesText"), "For picture");
    }
};

HITSCOPE_SUITE(TabletopTest)
#include "tabletop_test.moc"
