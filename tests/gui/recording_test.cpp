#include "driver/window_driver.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include <QDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class RecordingTest : public QObject {
    Q_OBJECT

    static void expectRecordDialog(WindowDriver& user, const QString& game, const QString& folder) {
        user.expectDialog([=](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("recordGame")->setText(game);
            dialog.findChild<QLineEdit*>("recordFolder")->setText(folder);
            dialog.findChild<QPushButton*>("startRecording")->click();
        });
    }

private slots:
    void followsAGameUntilItIsStopped() {
        if (!QFile::exists(pygamePython()))
            QSKIP("there is no system Python");
        qputenv("SDL_VIDEODRIVER", "dummy");
        const Sandbox box;
        // The game's last frame stays until it is ended.
        const QString game = box.write("game.py", fixtureBytes("games/shooter.py") +
                                                      "import time\ntime.sleep(600)\n");
        WindowDriver user;
        expectRecordDialog(user, game, box.path("run"));
        user.find<QAction>("record")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(user.text("replayText").startsWith("Ticks 0 to 699"), 60'000);
        QVERIFY(user.window.canvas().isVisible());
        QVERIFY(user.document.shown().find("Ship#1"));
        QCOMPARE(user.document.shown().settings().test, PairTest::Boxes);
        VERIFY_CONTAINS(user.rows("replayEvents").join('\n'),
                        "Ship and Shot do not touch, with a gap of up to 17 px");

        user.push("stopRecording");
        QTRY_COMPARE_WITH_TIMEOUT(user.workspace.traceFile, box.path("run/run.csv"), 60'000);
        user.settle();
        QCOMPARE(user.document.path(), box.path("run/run.hitscope"));
        VERIFY_CONTAINS(user.text("replayText"), "1 false hit");
        user.type("replayTolerance", "17");
        VERIFY_CONTAINS(user.text("replayText"), "0 false hits");
    }

    void opensALogThatTheBrowserSaved() {
        SKIP_ON_WINDOWS("a Documents folder of its own");
        const Sandbox box;
        qputenv("HOME", box.path().toUtf8());
        WindowDriver user;
        user.drop({fixturePath("game-logs/canvas.hitlog")});
        QTRY_VERIFY_WITH_TIMEOUT(user.text("replayText").startsWith("Ticks 0 to 2, 6 rows"),
                                 60'000);
        QVERIFY2(user.document.path().endsWith("canvas 1/run.hitscope"),
                 qPrintable(user.document.path()));
    }

    void saysWhyNothingWasRecorded() {
        const Sandbox box;
        WindowDriver user;
        expectRecordDialog(
            user,
            box.write("empty.hitlog", QByteArray(R"({"hitscopeLog": 1, "engine": "canvas"})")),
            box.path("run"));
        user.trigger("record");
        QTRY_VERIFY(user.rows("problems").join(' ').contains("the game drew no picture"));
    }
};

HITSCOPE_SUITE(RecordingTest)
#include "recording_test.moc"
