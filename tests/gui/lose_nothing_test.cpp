#include "driver/window_driver.h"
#include "support/fixtures.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/io/files.h>

#include <QDialog>
#include <QMessageBox>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class LoseNothingTest : public QObject {
    Q_OBJECT

    static QString pinnedScene(const Sandbox& box) {
        return box.write("scene.hitscope",
                         QByteArray("{'hitscope': 1, 'sprites': [{'id': 'dot', 'image': "
                                    "'dot.png'}, {'id': 'bar', 'rows': ['####']}],"
                                    "'pieces': [{'id': 'eye', 'x': 9}], 'lines': [{'from': 'eye', "
                                    "'to': 'bar', 'note': 1}],"
                                    "'expect': [{'pair': ['dot', 'bar'], 'touch': false}, {'line': "
                                    "['eye', 'bar'], 'sees': true}]}")
                             .replace('\'', '"'));
    }

    static void moveShed(const Sandbox& box, const QByteArray& x) {
        box.write(
            "town.tmx",
            fixtureBytes("tiled/town.tmx").replace("\"shed\" x=\"6\"", "\"shed\" x=\"" + x + '"'));
    }

private slots:
    void savesThisText() {
        const Sandbox box;
        box.write("dot.png", alphaRow({0}));
        WindowDriver user({pinnedScene(box)});
        user.workspace.selection.select({"bar"});
        user.type("x", "2.5");
        user.press("Ctrl+S");
        QCOMPARE(readFile(box.path("scene.hitscope")), R"({
  "hitscope": 1,
  "settings": {"stride": 5, "step": 10, "corners": "closed", "engine": "canvas"},
  "sprites": [
    {"id": "dot", "image": "dot.png", "x": 0, "y": 0},
    {"id": "bar", "rows": ["####"], "x": 2.5, "y": 0}
  ],
  "pieces": [
    {"id": "eye", "x": 9, "y": 0}
  ],
  "lines": [
    {"from": "eye", "to": "bar", "note": 1}
  ],
  "expect": [
    {"pair": ["dot", "bar"], "touch": false},
    {"line": ["eye", "bar"], "sees": true}
  ]
}
)");
    }

    void writesOverNothingThatWasRead() {
        const Sandbox box;
        const QString image = box.write("dot.png", alphaRow({0, 255}));
        const QString scene = pinnedScene(box);
        const QByteArray before = readFile(image) + readFile(scene);
        WindowDriver user({scene});
        user.workspace.selection.select({"dot", "bar"});
        user.trigger("show:engines");
        const std::vector<std::array<QString, 3>> cases{
            {"enginesExport", image, "a.png"}, {"export", image, "b.png"},
            {"export", scene, "c.json"},       {"exportMask", image, "d.png"},
            {"saveAs", image, "e.hitscope"},   {"saveSelfContained", scene, "f.hitscope"}};
        for (const auto& [command, input, link] : cases) {
            QVERIFY(linkFile(input, box.path(link)));
            user.expectFileDialog(box.path(link));
            if (command == "enginesExport")
                user.push(command);
            else
                user.trigger(command);
            VERIFY_CONTAINS(
                user.text("problemDetail"),
                link + ": it was not written, because it is one of the files that were read");
        }
        QCOMPARE(readFile(image) + readFile(scene), before);
    }

    void cutAndPasteKeepsPinsAndLines() {
        const Sandbox box;
        box.write("dot.png", alphaRow({0}));
        for (const QStringList& cut : {QStringList{"bar"}, {"dot", "bar"}, {"dot", "bar", "eye"}}) {
            WindowDriver user({pinnedScene(box)});
            const Scene before = user.document.scene();
            user.workspace.selection.select(cut);
            user.trigger("cut");
            QVERIFY(user.document.scene().expectations.empty());
            user.trigger("paste");
            QVERIFY(user.document.scene().expectations == before.expectations);
            QVERIFY(user.document.scene().lines == before.lines);
            user.trigger("paste");
            QCOMPARE(user.document.scene().expectations.size(), 1 + cut.size());
        }
    }

    void aMissingImageLeavesItsPinUndecided() {
        const Sandbox box;
        WindowDriver user({pinnedScene(box)});
        user.workspace.selection.select({"dot", "bar"});
        user.trigger("show:findings");
        QCOMPARE(user.text("pinButton"), "Exact pin undecided");
        QCOMPARE(user.text("sentence"),
                 "The collision of dot and bar is undecided: the art of dot could not be read.");
        QCOMPARE(user.rows("findings").filter("undecided | pinned pair").size(), 1);
        user.expectFileDialog(box.path("report.xml"));
        user.trigger("export");
        VERIFY_CONTAINS(readFile(box.path("report.xml")), "errors=\"2\"");
        user.trigger("pin");
        user.trigger("pin");
        QCOMPARE(user.document.scene().expectations.size(), 1);
    }

    void aDeletedSceneIsNoticedAndAskedAbout() {
        const Sandbox box;
        box.write("dot.png", alphaRow({0}));
        const QString path = pinnedScene(box);
        WindowDriver user({path});
        QVERIFY(QFile::remove(path));
        user.expectQuestion(QMessageBox::Cancel);
        user.press("Ctrl+Q");
        QVERIFY(user.window.isVisible());
        QTRY_VERIFY(user.find("banner")->isVisible());
        QTRY_VERIFY(user.document.isModified());
        pinnedScene(box);
        QTRY_VERIFY(!user.find("banner")->isVisible());
        QTRY_VERIFY(!user.document.isModified());

        user.settle();
        QVERIFY(QFile::remove(path));
        QTRY_VERIFY(user.find("banner")->isVisible());
        user.push("saveAgain");
        QTRY_VERIFY(!user.document.isModified());
        QCOMPARE(loadScene(path).scene.expectations.size(), 2);
    }

    void anEditMadeWhileQuitWaitsIsAskedAbout() {
        const Sandbox box;
        WindowDriver user;
        user.expectFileDialog(box.path("report.html"));
        user.find<QAction>("export")->trigger();
        // The export's end reaches the window only through its event loop, so it is still under way
        // here.
        QMetaObject::invokeMethod(
            &user.window,
            [&] {
                user.document.editSettings("Set Stride",
                                           [](Settings& settings) { settings.stride = 2; });
            },
            Qt::QueuedConnection);
        user.expectQuestion(QMessageBox::Cancel);
        QVERIFY(!user.window.close());
        QVERIFY(!user.awaitsDialog());
        QVERIFY(QFile::exists(box.path("report.html")));
    }

    void objectsFollowTheirLevel_data() {
        QTest::addColumn<int>("format");
        QTest::newRow("format 1") << 1;
        QTest::newRow("format 2") << 2;
    }

    void objectsFollowTheirLevel() {
        QFETCH(const int, format);
        const Sandbox box;
        copyFixtures("tiled", box);
        ArtLibrary library;
        Scene scene =
            importLevel(library, box.path("town.tmx"), {}, {{"Sky", {.imported = false}}}).scene;
        scene.expectations = {{Question::Touch, "shed", "well", false}};
        if (format == 1)
            scene.import.reset();
        saveScene(scene, box.path("town.hitscope"));

        WindowDriver user({box.path("town.hitscope")});
        user.workspace.selection.select({"ramp"});
        user.trigger("delete");
        moveShed(box, "1.5");
        QTRY_COMPARE(user.sprite("shed").pose.position.x, 1.5);
        user.settle();
        QVERIFY(!user.findings().judgements.at(0).holds);
        QCOMPARE(!user.document.shown().find("ramp") && !user.document.shown().find("Sky"),
                 format == 2);
        QCOMPARE(user.rows("problems").filter("no record of its import").size(),
                 format == 1 ? 1 : 0);
        user.trigger("undo");
        QCOMPARE(user.sprite("shed").pose.position.x, 6);
    }

    void aLevelThatChangedMeanwhileOrIsDroppedAgainUpdatesItsScene() {
        const Sandbox box;
        copyFixtures("tiled", box);
        ArtLibrary library;
        Scene scene =
            importLevel(library, box.path("town.tmx"), {}, {{"Sky", {.imported = false}}}).scene;
        scene.expectations = {{Question::Touch, "shed", "well", false}};
        saveScene(scene, box.path("town.hitscope"));
        moveShed(box, "12");
        WindowDriver user({box.path("town.hitscope")});
        QTRY_COMPARE(user.sprite("shed").pose.position.x, 12);
        QVERIFY(user.document.isModified());
        QVERIFY(user.rows("problems").filter("has changed").isEmpty());

        user.expectDialog([](QDialog& dialog) { dialog.accept(); });
        user.drop({box.path("town.tmx")});
        QVERIFY(user.document.scene().expectations.size() == 1);
        QVERIFY(!user.document.shown().find("Sky"));
    }
};

HITSCOPE_SUITE(LoseNothingTest)
#include "lose_nothing_test.moc"
