#include "support/sandbox.h"
#include "support/suite.h"

#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

namespace {

ProgramRun replayExample(const QString& trace, const QStringList& options) {
    return runCli(QStringList{"replay", examplePath("tunnelling/tunnelling.hitscope"), trace} +
                  options);
}

QString exampleTrace() {
    return examplePath("tunnelling/tunnelling.csv");
}

} // namespace

class MotionTest : public QObject {
    Q_OBJECT

private slots:
    void theSweepExampleHasEachKind() {
        const ProgramRun run =
            runCli({"sweep", examplePath("sweep.hitscope"), "--ticks", "60", "--format", "json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(jsonAt(run.out, "events/0/kind"), "\"caught\"");
        QCOMPARE(jsonAt(run.out, "events/1/kind"), "\"tunnelled\"");
        QCOMPARE(jsonAt(run.out, "events/1/a"), "\"shield\"");
        QCOMPARE(jsonAt(run.out, "events/1/b"), "\"fast bolt\"");
        // The bolt is 8 px long and the shield 3 px thick.
        QCOMPARE(jsonAt(run.out, "events/1/safeSpeed"), "10");
        QCOMPARE(jsonAt(run.out, "events/2/kind"), "\"missed\"");
        QCOMPARE(jsonAt(run.out, "events/3"), "");
    }

    void aToleranceAllowsSmallGaps() {
        const Sandbox box;
        const QString scene =
            box.write("s.hitscope",
                      QByteArray(R"({"hitscope": 2, "settings": {"test": "boxes"}, "sprites": [)"
                                 "{\"id\": \"a\", \"rows\": [\"#...\"]}, {\"id\": \"b\", \"rows\": "
                                 "[\"#\"], \"x\": 9}]}"));
        const QString trace = box.write("t.csv", QByteArray("tick,id,x,y\n0,b,3,0\n"));
        const QStringList command{"replay", scene, trace, "--fail-on", "phantom", "--tolerance"};
        QCOMPARE(runCli(command + QStringList{"1.9"}).status, 1);
        QCOMPARE(runCli(command + QStringList{"2"}).status, 0);
        QCOMPARE(runCli(command + QStringList{"-1"}).status, 2);
    }

    void sweepFailsOnlyOnWhatIsAsked() {
        const QStringList command{"sweep", examplePath("sweep.hitscope"), "--stride", "1",
                                  "--fail-on"};
        QCOMPARE(runCli(command + QStringList{"missed"}).status, 0);
        const ProgramRun run = runCli(command + QStringList{"missed,tunnelled"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err,
                        "failed: " + examplePath("sweep.hitscope") +
                            ": The game sees no hit, yet shield and fast bolt pass through");
        VERIFY_CONTAINS(run.out, "pass through each other between ticks 14 and 15");
        QCOMPARE(runCli(command + QStringList{"caught"}).status, 2);
    }

    void replayFindsThePlantedBug() {
        const ProgramRun run =
            replayExample(exampleTrace(), {"--format", "json", "--fail-on", "disagreement"});
        // pygame's own masks agree with the exact answer on every tick.
        QCOMPARE(run.status, 0);
        QCOMPARE(jsonAt(run.out, "contacts/0"),
                 "{\"a\": \"shield\", \"b\": \"bolt#1\", \"from\": 31, \"to\": 31}");
        QCOMPARE(jsonAt(run.out, "tunnelled/0/b"), "\"bolt#7\"");
        QCOMPARE(jsonAt(run.out, "tunnelled/0/from"), "194");
        QCOMPARE(replayExample(exampleTrace(), {"--fail-on", "tunnelled"}).status, 1);
        QCOMPARE(replayExample(exampleTrace(), {"--fail-on", "tunnelled", "--jump", "12"}).status,
                 0);
    }

    void theGameWritesTheShippedTrace() {
        if (runProgram(pygamePython(), {"-c", "import pygame"}).status != 0)
            QSKIP("pygame is not installed");
        const Sandbox sandbox;
        const ProgramRun run = runProgram(pygamePython(), {examplePath("tunnelling/game.py"),
                                                           "--headless", sandbox.path("run.csv")});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        QCOMPARE(readFile(sandbox.path("run.csv")), readFile(exampleTrace()));
    }

    void aDisagreementFailsWhenAsked() {
        const Sandbox sandbox;
        const QString trace =
            sandbox.write("run.csv", readFile(exampleTrace()).replace(",shield\n", ",\n"));
        QCOMPARE(replayExample(trace, {}).status, 0);
        const ProgramRun run = replayExample(trace, {"--fail-on", "disagreement"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "shield and bolt#1 touch on tick 31");
    }

    void aSavedTickTunnelsInASweep() {
        const Sandbox sandbox;
        const QString saved = sandbox.path("bug.hitscope");
        QCOMPARE(replayExample(exampleTrace(), {"--tick", "194", "--save", saved}).status, 0);
        VERIFY_CONTAINS(runCli({"sweep", saved, "--ticks", "1"}).out,
                        "shield and bolt#7 pass through");
        VERIFY_CONTAINS(replayExample(exampleTrace(), {"--tick", "900", "--save", saved}).err,
                        "from tick 0 to 359");
    }

    void aBadTraceExitsWith2AndACutOneWarns() {
        const Sandbox sandbox;
        const ProgramRun bad =
            replayExample(sandbox.write("bad.csv", QByteArray("tick,id,x,y\n0,shp,1,2\n")), {});
        QCOMPARE(bad.status, 2);
        VERIFY_CONTAINS(bad.err, "bad.csv: line 2");
        QCOMPARE(replayExample(sandbox.write("empty.csv", QByteArray()), {}).status, 2);
        QCOMPARE(replayExample(sandbox.path("absent.csv"), {}).status, 2);
        const ProgramRun cut =
            replayExample(sandbox.write("cut.csv", readFile(exampleTrace()) + "360,sh"), {});
        QCOMPARE(cut.status, 0);
        QCOMPARE(cut.out, replayExample(exampleTrace(), {}).out);
        VERIFY_CONTAINS(cut.err, "half written");
    }
};

HITSCOPE_SUITE(MotionTest)
#include "motion_test.moc"
