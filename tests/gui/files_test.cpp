#include "dialogs/file_prompts.h"
#include "document/clipboard.h"
#include "document/placing.h"
#include "driver/window_driver.h"
#include "panels/art_panel.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QDialog>
#include <QFileOpenEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTest>
#include <QTreeWidget>

using namespace hitscope;
using namespace hitscope::test;

class FilesTest : public QObject {
    Q_OBJECT

    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }
    static QString twoSprites(const Sandbox& box, int x = 0) {
        return box.write("scene.hitscope",
                         json("{'hitscope': 1, 'sprites': [{'id': 'dot', 'image': 'art/dot.png'}, "
                              "{'id': 'bar', 'rows': ['####'], 'x': " +
                              QByteArray::number(x) + "}]}"));
    }
    static std::int64_t areaIn(const WindowDriver& user) {
        return user.findings().pairs.empty() ? -1 : user.findings().pairs[0].result.area;
    }
    static QStringList recoveryCopies() {
        return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                    "/recovery")
            .entryList({"*.hitscope"});
    }

private slots:
    void followsAnImageThatChangesOnDisk() {
        const Sandbox box;
        const QString image = box.write("art/dot.png", alphaRow({255, 0, 0}));
        WindowDriver user({twoSprites(box)});
        user.workspace.selection.select({"bar"});
        user.type("x", "-1");
        QCOMPARE(user.sprite("bar").pose.position.x, -1);
        box.write("art/dot.png", alphaRow({255, 255, 0}));
        QTRY_COMPARE(areaIn(user), 2);

        const QByteArray whole = encodePng(alphaRow({255, 255, 9}));
        QFile inPlace(image);
        QVERIFY(inPlace.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        inPlace.write(whole.left(40));
        QTRY_VERIFY(user.sprite("dot").loaded.failure != nullptr);
        inPlace.write(whole.mid(40));
        QTRY_COMPARE(areaIn(user), 3);
        QVERIFY(user.rows("problems").isEmpty());
        user.press("Ctrl+Z");
        QCOMPARE(areaIn(user), 3);
        QVERIFY(!user.document.isModified());
    }

    void playsNumberedFilesAndFollowsEach() {
        const Sandbox box;
        box.write("bat1.png", alphaRow({255, 0}));
        const QString second = box.write("bat2.png", alphaRow({0, 255}));
        WindowDriver user({box.write("scene.hitscope", json("{'hitscope': 1}"))});
        const QSignalSpy notices(&user.workspace, &gui::Workspace::noticed);
        user.drop({second});
        VERIFY_CONTAINS(notices.value(notices.size() - 1).value(0).toString(),
                        "bat2 is one of 2 numbered files");
        user.workspace.selection.select({"bat2"});
        user.trigger("playSeries");
        user.press("Ctrl+S");
        const QByteArray saved = readFile(box.path("scene.hitscope"));
        QCOMPARE(jsonAt(saved, "sprites/0/image"), "\"bat#.png\"");
        QCOMPARE(jsonAt(saved, "sprites/0/frame"), "\"bat2\"");

        const auto frames = [&] {
            return gui::findSpriteArt(user.sprite("bat2"), *user.document.library())->frames.size();
        };
        QCOMPARE(frames(), 2U);
        // The next poll takes up the series' files.
        QTest::qWait(500);
        box.write("bat3.png", alphaRow({255, 255}));
        QTRY_COMPARE(frames(), 3U);
    }

    void aMissingSeriesIsLocatedByAnyOfItsFiles() {
        const Sandbox box;
        box.write("moved/bat1.png", alphaRow({255}));
        WindowDriver user({box.write(
            "scene.hitscope",
            json("{'hitscope': 1, 'sprites': [{'id': 'bat', 'image': 'art/bat#.png'}]}"))});
        user.expectFileDialog(box.write("moved/bat2.png", alphaRow({0, 255})));
        user.push("locate");
        QCOMPARE(std::get<FileArt>(user.sprite("bat").art).file.path, box.path("moved/bat#.png"));
        QVERIFY(user.sprite("bat").loaded.picture != nullptr);
    }

    void aMissingImageSurvivesASaveAndCanBeLocated() {
        const Sandbox box;
        WindowDriver user({twoSprites(box)});
        VERIFY_CONTAINS(user.text("problemDetail"), "dot.png");
        user.press("Ctrl+S");
        QCOMPARE(jsonAt(readFile(box.path("scene.hitscope")), "sprites/0/image"),
                 "\"art/dot.png\"");
        user.expectFileDialog(box.write("moved/dot.png", alphaRow({0, 255})));
        user.push("locate");
        QCOMPARE(areaIn(user), 1);
        QVERIFY(user.rows("problems").isEmpty());
    }

    void aSceneChangedOnDiskNeverCostsAnEdit() {
        const Sandbox box;
        box.write("art/dot.png", alphaRow({0, 255}));
        WindowDriver user({twoSprites(box)});
        twoSprites(box, 11);
        QTRY_COMPARE(user.sprite("bar").pose.position.x, 11);
        user.type("stride", "3");
        twoSprites(box, 222);
        QTRY_VERIFY(user.find("banner")->isVisible());
        user.push("keepMine");
        QCOMPARE(user.document.scene().settings.stride, 3);
        user.expectQuestion(QMessageBox::Cancel);
        user.press("Ctrl+S");
        QCOMPARE(jsonAt(readFile(box.path("scene.hitscope")), "sprites/1/x"), "222");
    }

    void aFailedSaveKeepsTheWorkAndSaysWhy() {
        const Sandbox box;
        box.write("deep/scene.hitscope", json("{'hitscope': 1}"));
        WindowDriver user({box.path("deep/scene.hitscope")});
        user.type("stride", "3");
        QVERIFY(QDir(box.path("deep")).removeRecursively());
        user.expectQuestion(QMessageBox::Save);
        user.press("Ctrl+Q");
        QVERIFY(user.window.isVisible());
        QVERIFY(user.document.isModified());
        VERIFY_CONTAINS(user.text("problemDetail"), "scene.hitscope: it could not be written");
    }

    void aKilledProcessRecoversItsWork() {
        const Sandbox box;
        box.write("art/dot.png", alphaRow({0, 255}));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", box.path());
        QProcess victim;
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(),
                     {"--edit-and-wait", twoSprites(box), qEnvironmentVariable("XDG_DATA_HOME")});
        QTRY_COMPARE_WITH_TIMEOUT(recoveryCopies().size(), 1, 30'000);
        QVERIFY(!WindowDriver().find("banner")->isVisible());
        victim.kill();
        victim.waitForFinished();
        twoSprites(box, 77);
        {
            WindowDriver user;
            user.push("recover");
            QCOMPARE(user.document.scene().settings.stride, 9);
            QCOMPARE(user.document.path(), box.path("scene.hitscope"));
            QVERIFY(user.document.isModified());
            QVERIFY(areaIn(user) == 1);
            user.expectQuestion(QMessageBox::Cancel);
            user.press("Ctrl+S");
            QVERIFY(!user.awaitsDialog());
        }
        QVERIFY(recoveryCopies().isEmpty());
    }

    void filesFromTheFinderOpenTogether() {
        const Sandbox box;
        WindowDriver user;
        for (const QString& path : {box.write("extra.png", alphaRow({255})), twoSprites(box)}) {
            QFileOpenEvent event(path);
            QApplication::sendEvent(qApp, &event);
        }
        QTRY_COMPARE(user.document.scene().sprites.size(), 3U);
        QCOMPARE(user.document.path(), box.path("scene.hitscope"));
    }

    void recentFilesOpenAgain() {
        const Sandbox box;
        WindowDriver user(
            {box.write("a&b.hitscope", json("{'hitscope': 1, 'settings': {'step': 7}}"))});
        user.press("Ctrl+N");
        auto* recent = user.find<QMenu>("recent");
        emit recent->aboutToShow();
        recent->actions().front()->trigger();
        user.settle();
        QCOMPARE(user.text("step"), "7");
    }

    void slicesASheetAndPlaysItsFrames() {
        const Sandbox box;
        WindowDriver user({box.write("sheet.png", alphaRow({255, 0, 0, 0, 0, 255, 255, 255}))});
        user.expectDialog([](QDialog& dialog) {
            QWidget* width = dialog.findChild<QWidget*>("cellWidth");
            QTest::keyClick(width, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(width, "2");
            VERIFY_CONTAINS(dialog.findChild<QLabel*>("cellCount")->text(), "4 cells");
            dialog.accept();
        });
        user.trigger("slice");
        user.press("Ctrl+D");
        user.workspace.selection.select({"sheet", "sheet 2"});
        user.type("x", "0");
        user.type("y", "0");
        user.trigger("show:frames");
        QCOMPARE(user.text("framesText"), "sheet and sheet 2 touch in 2 of 4 frames.");
        user.push("framesForward");
        QCOMPARE(std::get<FileArt>(user.sprite("sheet").art).frame, "1");
        QCOMPARE(areaIn(user), 0);
        const int steps = user.document.history().count();
        user.push("framesPlay");
        QTRY_COMPARE(areaIn(user), 1);
        QCOMPARE(user.document.history().count(), steps);
    }

    void anAtlasFillsTheArtPanelAndItsPivotBecomesTheOrigin() {
        const Sandbox box;
        box.write("page.png", alphaRow({0, 255, 255, 255, 9, 9}));
        WindowDriver user({box.write(
            "atlas.json",
            json("{'frames': {'ship.png': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}},"
                 "'laser.png': {'frame': {'x': 2, 'y': 0, 'w': 4, 'h': 1}, 'pivot': {'x': "
                 "0.5, 'y': 1}}}, 'meta': {'image': 'page.png'}}"))});
        QVERIFY(user.find("artList")->isVisible());
        user.type("artSearch", "LASER");
        QCOMPARE(user.rows("artList"), QStringList("laser.png"));
        user.drop(*std::unique_ptr<QMimeData>(gui::makeSceneMimeData(
                      user.window.findChild<gui::ArtPanel*>()->makeObjectsForRow(0))),
                  {5.5, 3.5});
        QVERIFY(user.sprite("laser").pose.origin == (Vec2{2, 1}));
        QCOMPARE(user.document.shown().rasters()[1].box().centre().x, 5);
    }

    void anAnimatedSpriteIsNamedAfterItsFileAndExportsUnderAPortableName() {
        const Sandbox box;
        box.write("page.png", alphaRow({0, 255, 255, 255}));
        WindowDriver user({box.write(
            "hero.json", json("{'frames': {'idle:0': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}},"
                              "'kick:0': {'frame': {'x': 2, 'y': 0, 'w': 2, 'h': 1}}}, 'meta': "
                              "{'image': 'page.png'}}"))});
        QCOMPARE(user.document.scene().sprites[0].id, "hero");
        QCOMPARE(user.window.findChild<gui::ArtPanel*>()->makeObjectsForRow(1).sprites[0].id,
                 "hero");
        user.document.edit("Rename", [](Scene& scene) { scene.sprites.edit(0).id = "idle:0/a?"; });
        user.workspace.selection.select({"idle:0/a?"});
        QString suggested;
        user.expectDialog([&](QDialog& dialog) {
            suggested = dialog.findChild<QLineEdit*>("fileNameEdit")->text();
            dialog.reject();
        });
        user.trigger("exportMask");
        QCOMPARE(suggested, "idle-0-a--mask.png");
        QCOMPARE(gui::toPortableFileName("aux.v2"), "_aux.v2");
    }

    void importsALevelWithTheChosenRoles() {
        WindowDriver user;
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QTreeWidget*>()->topLevelItem(0)->setCheckState(4, Qt::Checked);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        user.drop({HITSCOPE_SOURCE_DIR "/tests/fixtures/format-1/level.tmx"});
        QVERIFY(user.sprite("Ground").blocksSight);
        const Sandbox box;
        user.expectFileDialog(box.path("level"));
        user.press("Ctrl+S");
        QCOMPARE(loadScene(box.path("level.hitscope")).scene.sprites[0].loaded.picture->box().width,
                 22);
    }
};

HITSCOPE_SUITE(FilesTest)
#include "files_test.moc"
