#include <support/sandbox.h>
#include <support/suite.h>

#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class WalkCommandTest : public QObject {
    Q_OBJECT

    Sandbox box_;
    QString cavern_ = examplePath("walk/cavern.hitscope");

    /// Two rooms, joined by a passage that is 2 px high. Single quotes stand for double ones.
    QString writeRooms(const QByteArray& heroRows, const QByteArray& more = {}) const {
        QByteArray text =
            "{'hitscope': 3, 'sprites': [{'id': 'hero', 'x': 1, 'y': 1, 'rows': " + heroRows +
            "}, {'id': 'level', 'fixed': true, 'rows': ['############', '#....##....#', "
            "'#..........#', '#..........#', '############']}],"
            "'pieces': [{'id': 'exit', 'x': 9.5, 'y': 2.5}]" +
            more + '}';
        return box_.write("rooms.hitscope", text.replace('\'', '"'));
    }
    static QByteArray walk(const QStringList& words) {
        return runCli(QStringList("walk") + words + QStringList{"--format", "json"}).out;
    }

private slots:
    void theExampleHasOneFaultOfEachKind() {
        const QByteArray out = walk({cavern_, "miner"});
        QCOMPARE(jsonAt(out, "embedded"), "true");
        QCOMPARE(jsonAt(out, "escapes/0/at/0"), "480");
        QCOMPARE(jsonAt(out, "escapes/0/path/0"), "[98, 158]");
        QCOMPARE(jsonAt(out, "falls/0/at"), "[232, 224]");
        QCOMPARE(jsonAt(out, "targets/0/reached"), "true");
        QCOMPARE(jsonAt(out, "targets/1/reached"), "false");
        QCOMPARE(jsonAt(out, "targets/1/jump"), "341");
        QCOMPARE(jsonAt(out, "pinches/0/shortBy"), "2");
        QCOMPARE(jsonAt(out, "snags/0/height"), "1");
        QCOMPARE(runCli({"walk", cavern_, "miner"}).status, 0);
        for (const char* kind : {"escape", "fall", "unreachable", "pinch", "snag", "embedded"})
            QCOMPARE(runCli({"walk", cavern_, "miner", "--fail-on", kind}).status, 1);
    }

    void optionsReplaceWhatIsSaved() {
        QCOMPARE(jsonAt(walk({cavern_, "miner", "--jump", "341"}), "targets/1/reached"), "true");
        QCOMPARE(jsonAt(walk({cavern_, "miner", "--air-jumps", "1"}), "targets/1/reached"), "true");
        QCOMPARE(jsonAt(walk({cavern_, "miner", "--start", "20,158"}), "targets/2/reached"),
                 "true");
        const QByteArray above = walk({cavern_, "miner", "--from-above"});
        QCOMPARE(jsonAt(above, "falls"), "[]");
        QVERIFY(!jsonAt(above, "escapes/1").isEmpty());
    }

    void itFailsOnlyOnTheKindsAskedFor() {
        const QString all = "escape,fall,unreachable,pinch,snag,embedded";
        const QString small = writeRooms("['##', '##']");
        QCOMPARE(jsonAt(walk({small, "hero"}), "positions"), "15");
        QCOMPARE(runCli({"walk", small, "hero", "--fail-on", "escape,unreachable,pinch"}).status,
                 0);
        const QString tall = writeRooms("['##', '##', '##']");
        QCOMPARE(runCli({"walk", tall, "hero", "--fail-on", "escape,embedded"}).status, 0);
        QCOMPARE(runCli({"walk", tall, "hero", "--fail-on", all}).status, 1);
    }

    void pinsFailACheck() {
        const QByteArray pins = ", 'expect': [{'walk': 'hero', 'target': 'exit', 'reached': true}, "
                                "{'walk': 'hero', 'escapes': false}]";
        QCOMPARE(runCli({"check", writeRooms("['##', '##']", pins)}).status, 0);
        const ProgramRun run = runCli({"check", writeRooms("['##', '##', '##']", pins)});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "hero should be able to reach exit, but now it cannot.");
        const ProgramRun open =
            runCli({"check",
                    writeRooms("['##', '##']", ", 'expect': [{'walk': 'hero', 'falls': false}]")});
        QCOMPARE(open.status, 2);
        VERIFY_CONTAINS(open.out, "undecided: hero has no jump");
    }

    void theWebPageHasAPictureAndEveryFinding() {
        QCOMPARE(runCli({"walk", cavern_, "miner", "-o", box_.path("walk.html")}).status, 0);
        const QByteArray page = readFile(box_.path("walk.html"));
        QVERIFY(page.count("<img") >= 8);
        VERIFY_CONTAINS(page, "A jump of 341 px/s would reach it.");
        VERIFY_CONTAINS(page, "Not modelled: wall jumps");
    }

    void wrongUseIsNamed() {
        const QString rooms = writeRooms("['#']");
        const auto refusal = [&](const QStringList& words) {
            const ProgramRun run = runCli(QStringList{"walk", rooms} + words);
            return run.status == 2 ? run.err : QString();
        };
        VERIFY_CONTAINS(refusal({"exit"}), "is a piece");
        VERIFY_CONTAINS(refusal({"hreo"}), "hreo");
        VERIFY_CONTAINS(refusal({"hero", "--jump", "300"}), "needs --run");
        VERIFY_CONTAINS(refusal({"hero", "--run", "300"}), "needs --jump");
        VERIFY_CONTAINS(refusal({"hero", "--slack", "17"}), "limit of 0 to 16");
        VERIFY_CONTAINS(refusal({"hero", "--passable", "level"}),
                        "nothing in the scene stops hero");
    }
};

HITSCOPE_SUITE(WalkCommandTest)
#include "walk_command_test.moc"
