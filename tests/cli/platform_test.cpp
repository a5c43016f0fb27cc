#include "support/fixtures.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QDir>
#include <QProcess>
#include <QTest>

#include <future>
#include <thread>

using namespace hitscope;
using namespace hitscope::test;

/// What differs between Linux and Windows must not show in the console's answers.
class PlatformTest : public QObject {
    Q_OBJECT

    static QString writeScene(const Sandbox& box, const QString& name, const QString& image) {
        return box.write(name, QString("{'hitscope': 1, 'sprites': [{'id': 'é星', 'image': '%1'}, "
                                       "{'id': 'b', 'rows': ['##']}]}")
                                   .arg(image)
                                   .replace('\'', '"')
                                   .toUtf8());
    }

    static QString native(const QString& path) { return QDir::toNativeSeparators(path); }

private slots:
    void namesOutsideAsciiGoInAndComeOut() {
        const Sandbox box;
        box.write("поле 1/ドット.png", alphaRow({0, 255}));
        const QString scene = writeScene(box, "поле 1/場面.hitscope", "ドット.png");
        const ProgramRun explained = runCli({"explain", native(scene), "é星", "b"});
        QCOMPARE(explained.status, 0);
        VERIFY_CONTAINS(explained.out, "é星");
        QCOMPARE(runCli({"check", native(box.path("поле 1")), "-o",
                         native(box.path("поле 1/結果.json"))})
                     .status,
                 0);
        VERIFY_CONTAINS(readFile(box.path("поле 1/結果.json")), "場面.hitscope");
        VERIFY_CONTAINS(runCli({"check", "нет.hitscope"}).err,
                        "нет.hitscope: there is no such file\n");
    }

    void nativeSeparatorsGiveTheSameReport() {
        const Sandbox box;
        box.write("art/haze/dot.png", alphaRow({0, 0}));
        box.write("art/skip/dot.png", alphaRow({0, 0}));
        writeScene(box, "art/one.hitscope", "haze/dot.png");
        const ProgramRun usual =
            runCli({"audit", box.path("art"), "--exclude", "skip/dot.png", "--format", "json"});
        VERIFY_CONTAINS(usual.out, "haze/dot.png");
        QCOMPARE(runCli({"audit", native(box.path("art")), "--exclude", native("skip/dot.png"),
                         "--format", "json"})
                     .out,
                 usual.out);
        QCOMPARE(runCli({"check", native(box.path("art")), "--format", "json"}).out,
                 runCli({"check", box.path("art"), "--format", "json"}).out);
    }

    void aFileNamedInOtherLetterCaseIsOneFile() {
        const Sandbox box;
        box.write("art/Dot.png", alphaRow({0, 0}));
        box.write("art/pack.atlas", QByteArray("DOT.PNG\nall\nbounds:0,0,2,1\n"));
        const ProgramRun run = runCli({"audit", box.path("art"), "--format", "json"});
        QCOMPARE(jsonAt(run.out, "findings/0/kind"), "\"empty\"");
        QCOMPARE(jsonAt(run.out, "findings/1"), "");
    }

    void aPipeGetsTheBytesOfTheFile() {
        const Sandbox box;
        const QString scene = examplePath("first-look.hitscope");
        for (const char* format : {"png", "text", "csv"}) {
            QCOMPARE(runCli({"check", scene, "--format", format, "-o", box.path(format)}).status,
                     0);
            const ProgramRun piped = runCli({"check", scene, "--format", format});
            QVERIFY(piped.out == readFile(box.path(format)));
        }
        QVERIFY(!readFile(box.path("text")).contains('\x1b'));
    }

    void aReportCanBeThrownAway() {
        const QString device = QProcess::nullDevice().section('\\', -1);
        const ProgramRun run = runCli({"check", examplePath("first-look.hitscope"), "-o", device});
        QCOMPARE(run.err, "");
        QCOMPARE(run.status, 0);
    }

    void aFileThatIsOpenForAMomentIsReplaced() {
        const Sandbox box;
        QFile held(box.write("report.txt", QByteArray("old")));
        QVERIFY(held.open(QIODevice::ReadOnly));
        const auto closing = std::async(std::launch::async, [&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
            held.close();
        });
        QCOMPARE(writeFile(box.path("report.txt"), "new").size(), 1U);
        closing.wait();
        QCOMPARE(peekAtFile(box.path("report.txt")), "new");
    }

#ifdef Q_OS_WIN
    void aFileThatStaysOpenIsKeptAndTheCauseNamed() {
        const Sandbox box;
        QFile held(box.write("report.txt", QByteArray("old")));
        QVERIFY(held.open(QIODevice::ReadOnly));
        const ProgramRun run =
            runCli({"check", examplePath("first-look.hitscope"), "-o", held.fileName()});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err,
                        "report.txt: it could not be written: another program has it open");
        QCOMPARE(held.readAll(), "old");
        QCOMPARE(QDir(box.path()).entryList(QDir::Files),
                 (QStringList{"report.txt", "report.txt.bak"}));
    }

    void wildcardsAreExpanded() {
        const Sandbox box;
        box.write("dot.png", alphaRow({0, 255}));
        const QStringList scenes{writeScene(box, "a.hitscope", "dot.png"),
                                 writeScene(box, "b.hitscope", "dot.png")};
        const ProgramRun run = runCli({"check", native(box.path("*.hitscope"))});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.out, runCli(QStringList("check") + scenes).out);
        VERIFY_CONTAINS(runCli({"check", box.path("*.none")}).err, "*.none: there is no such file");
    }

    void artOnAnotherDriveIsFoundAfterSaving() {
        const Sandbox box;
        if (box.path().front() == examplePath({}).front())
            QSKIP("It needs the sources and the temporary folder on different drives.");
        saveScene(loadScene(examplePath("first-look.hitscope")).scene, box.path("copy.hitscope"));
        QCOMPARE(joinProblems(loadScene(box.path("copy.hitscope")).problems), "");
    }
#endif
};

HITSCOPE_SUITE(PlatformTest)
#include "platform_test.moc"
