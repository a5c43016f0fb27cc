#include "dialogs/slice_dialog.h"
#include "driver/window_driver.h"
#include "support/faulty_art.h"
#include "support/faulty_levels.h"
#include "support/suite.h"

#include <hitscope/io/files.h>

#include <QLabel>
#include <QMessageBox>
#include <QPainter>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class AuditPanelTest : public QObject {
    Q_OBJECT

    static int findCard(const WindowDriver& user, const QString& name) {
        return static_cast<int>(user.rows("contactSheet").indexOf(name));
    }

private slots:
    void aDroppedFolderIsAContactSheetThatShowsTheHarm() {
        const Sandbox box;
        WindowDriver user({}, {1366, 768}, false);
        user.drop({writeFaultyArt(box)});
        QCOMPARE(user.rows("contactSheet").size(), 7);
        QCOMPARE(user.rows("contactSheet").front(), "coin.png");
        user.clickRow("contactSheet", findCard(user, "slime.png"));
        VERIFY_CONTAINS(user.text("auditDetail"), "art/slime.png\n\nA stray pixel at (2, 3)");
        user.push("testFinding");
        QCOMPARE(user.workspace.analysis.answers().pair->result.hit, (Point{2, 3}));
        QVERIFY(std::ranges::any_of(user.window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() &&
                   label->text().contains("The contact is on a stray pixel of slime");
        }));

        user.drag({4, 5}, {9, 7});
        QVERIFY(user.document.isModified());
        user.trigger("workspace:audit");
        user.clickRow("contactSheet", findCard(user, "tree.hitboxes"));
        user.push("testFinding");
        QCOMPARE(user.findings().pairs.at(0).result.verdict(), Verdict::Phantom);
        user.workspace.selection.select({"probe"});
        user.trigger("duplicate");
        user.trigger("workspace:audit");
        // A click only shows the details, and asks nothing.
        user.clickRow("contactSheet", 0);
        user.expectQuestion(QMessageBox::Cancel);
        user.push("testFinding");
        QVERIFY(!user.awaitsDialog());
        QVERIFY(user.document.scene().sprites.size() == 3);
    }

    void aLevelOpensAtTheFault() {
        const Sandbox box;
        writeGodotLevel(box, "game/a.tscn", {"....................", "################o###"});
        box.write("game/drafts/blank.png", blankImage(4, 4));
        WindowDriver user({box.path("game")}, {1366, 768}, false);
        user.trigger("workspace:audit");
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("contactSheet").size(), 2, 20'000);
        user.clickRow("contactSheet", findCard(user, "blank.png"));
        user.push("excludeFolder");
        QCOMPARE(user.rows("contactSheet"), QStringList("a.tscn"));
        VERIFY_CONTAINS(user.text("auditScope"), "drafts");

        writeTiledLevel(box, "game/b.tmx", {"....................", "###_################"});
        user.drop({box.path("game")});
        for (const auto& [name, place] :
             {std::pair("b.tmx", Point{48, 16}), {"a.tscn", {264, 24}}}) {
            user.trigger("workspace:audit");
            user.clickRow("contactSheet", findCard(user, name));
            user.push("testFinding");
            QVERIFY(user.workspace.view().kind == gui::WorkspaceKind::Level);
            QCOMPARE(QFileInfo(user.document.scene().import->file.path).fileName(), name);
            QCOMPARE(user.workspace.selection.pixel(), place);
            QVERIFY((user.window.findChild<gui::Canvas*>()->middle() - toVec(place)).length() < 2);
        }
    }

    void theSliceDialogStartsWithTheEvidentCells() {
        QImage sheet = blankImage(120, 32);
        for (int x = 5; x < sheet.width(); x += 20)
            QPainter(&sheet).fillRect(x, 8, 10, 22, Qt::blue);
        QCOMPARE(gui::SliceDialog(nullptr, *imagePicture(sheet), {}).grid(), (Grid{20, 32}));
    }

    void itFollowsTheFolder() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        WindowDriver user({folder}, {1366, 768}, false);
        user.clickRow("contactSheet", findCard(user, "lancer.png"));
        QVERIFY(paddedArt("slime", {48, 48}, {14, 18}).save(folder + "/slime.png"));
        box.write("art/new/cut.png", QByteArray("\x89PNG\r\n\x1a\n"));
        QTRY_VERIFY_WITH_TIMEOUT(findCard(user, "slime.png") < 0, 20'000);
        QTRY_VERIFY_WITH_TIMEOUT(findCard(user, "cut.png") == 0, 20'000);
        VERIFY_CONTAINS(user.text("auditDetail"), "lancer.png");
        VERIFY_CONTAINS(user.text("auditSummary"), "1 file could not be read");
        user.type("auditStride", "2");
        QCOMPARE(findCard(user, "lancer.png"), -1);
    }

    void whatIsAcceptedHereIsAcceptedInCi() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        WindowDriver user({folder}, {1366, 768}, false);
        const auto status = [&] { return runCli({"audit", folder, "--fail-on", "thin"}).status; };
        user.clickRow("contactSheet", findCard(user, "lancer.png"));
        user.push("acceptFinding");
        QCOMPARE(findCard(user, "lancer.png"), -1);
        QCOMPARE(status(), 0);
        user.expectFileDialog(box.path("audit.html"));
        user.push("exportAudit");
        VERIFY_CONTAINS(readFile(box.path("audit.html")), "1 finding is accepted");
        user.choose("auditFilter", 11);
        user.clickRow("contactSheet", findCard(user, "lancer.png"));
        user.push("acceptFinding");
        QCOMPARE(status(), 1);
        user.choose("auditFilter", 0);
        user.push("acceptAllFindings");
        QCOMPARE(runCli({"audit", folder, "--fail-on", "all"}).status, 0);
    }
};

HITSCOPE_SUITE(AuditPanelTest)
#include "audit_panel_test.moc"
