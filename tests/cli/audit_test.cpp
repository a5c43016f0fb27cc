#include "support/faulty_art.h"
#include "support/faulty_levels.h"
#include "support/suite.h"

#include <hitscope/io/files.h>
#include <hitscope/scene/picture.h>

#include <QTest>
#include <QXmlStreamReader>

using namespace hitscope;
using namespace hitscope::test;

class AuditTest : public QObject {
    Q_OBJECT

private slots:
    void jsonGivesEachFindingItsPlace() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        const ProgramRun run =
            runCli({"audit", folder + "/slime.png", folder + "/coin.png", "--format", "json"});
        QCOMPARE(run.status, 0);
        for (const auto& [path, value] : {std::pair("0/kind", R"("empty")"),
                                          {"0/at", "null"},
                                          {"0/severity", R"("error")"},
                                          {"1/kind", R"("stray")"},
                                          {"1/frame", R"("slime")"},
                                          {"1/at", "[2, 3, 1, 1]"}})
            QCOMPARE(jsonAt(run.out, QString("findings/") + path), value);
        QCOMPARE(jsonAt(run.out, "findings/1/file"), '"' + folder.toUtf8() + "/slime.png\"");
    }

    void failsOnlyOnWhatItIsAskedTo() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        QCOMPARE(runCli({"audit", folder}).status, 0);
        QCOMPARE(runCli({"audit", folder + "/clean", "--fail-on", "warning"}).status, 0);
        QCOMPARE(runCli({"audit", folder + "/hero", "--fail-on", "stray,error"}).status, 0);
        for (const char* kind : {"stray,jitter", "warning", "all"})
            QCOMPARE(runCli({"audit", folder + "/hero", "--fail-on", kind}).status, 1);
        QCOMPARE(
            runCli({"audit", folder, "--fail-on", "haze,thin", "--threshold", "4", "--stride", "2"})
                .status,
            0);
        VERIFY_CONTAINS(runCli({"audit", folder, "--fail-on", "strays"}).err, "did you mean");
    }

    void onlyNewFindingsFail() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        const QString baseline = box.path("baseline.json");
        QCOMPARE(runCli({"audit", folder, "--accepted", baseline}).status, 2);
        QCOMPARE(runCli({"audit", folder, "-o", baseline}).status, 0);
        QCOMPARE(runCli({"audit", folder, "--accepted", baseline, "--fail-on", "all"}).status, 0);
        QCOMPARE(runCli({"audit", folder, "--accept"}).status, 0);
        QVERIFY(QFile::rename(folder, box.path("moved")));
        VERIFY_CONTAINS(runCli({"audit", box.path("moved"), "--fail-on", "all"}).out,
                        "No new problems in 19 frames of 20 files. 7 findings are accepted.");

        QImage frame(box.path("moved/slime.png"));
        frame.setPixel(45, 2, 0xff000000);
        QVERIFY(frame.save(box.path("moved/slime.png")));
        const ProgramRun run =
            runCli({"audit", box.path("moved"), "--fail-on", "all", "--format", "json"});
        QCOMPARE(run.status, 1);
        QCOMPARE(jsonAt(run.out, "findings/0/at") + jsonAt(run.out, "findings/1"), "[45, 2, 1, 1]");
    }

    void anAcceptedNameMatchesInEitherUnicodeForm() {
        const Sandbox box;
        const QString composed = box.write(QString::fromUtf16(u"caf\u00e9.png"), blankImage(4, 4));
        QCOMPARE(runCli({"audit", box.path(), "--accept"}).status, 0);
        QVERIFY(QFile::rename(composed, box.path(QString::fromUtf16(u"cafe\u0301.png"))));
        QCOMPARE(runCli({"audit", box.path(), "--fail-on", "all"}).status, 0);
    }

    void acceptingHarmsNoOtherFile() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        for (const char* name : {"/tree.hitboxes", "/slime.png"}) {
            const QByteArray before = readFile(folder + name);
            QCOMPARE(runCli({"audit", folder, "--accept", "--accepted", folder + name}).status, 2);
            QCOMPARE(readFile(folder + name), before);
        }
    }

    void everyFormatNamesAnUnreadFileAndKeepsNamesAsText() {
        SKIP_ON_WINDOWS("a file with < in its name");
        const Sandbox box;
        box.write("art/cut.png", QByteArray("\x89PNG\r\n\x1a\n"));
        box.write("art/=1+<b>&.png", blankImage(4, 4));
        QHash<QString, QByteArray> written;
        for (const char* format : {"text", "json", "csv", "html", "junit"}) {
            const ProgramRun run =
                runCli({"audit", box.path("art"), "--format", format, "--fail-on", "empty"});
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.out, "cut.png");
            written[format] = run.out;
        }
        VERIFY_CONTAINS(written["csv"], ",'=1+<b>&,empty,error,,,,,");
        VERIFY_CONTAINS(written["html"], "=1+&lt;b&gt;&amp;.png");
        QCOMPARE(written["html"].count("<img src=\"data:image/png"), 1);
        VERIFY_CONTAINS(written["junit"], R"(tests="3" failures="1" errors="1")");
        QXmlStreamReader xml(written["junit"]);
        while (!xml.atEnd())
            xml.readNext();
        QVERIFY(!xml.hasError());
    }

    void thinPartsAreNotesUnlessTheGameSamples() {
        const Sandbox box;
        const QStringList audit{"audit", writeFaultyArt(box) + "/lancer.png", "--fail-on",
                                "warning"};
        QCOMPARE(runCli(audit).status, 0);
        QCOMPARE(runCli(audit + QStringList{"--sampled"}).status, 1);
        QCOMPARE(runCli(audit + QStringList{"--stride", "5"}).status, 1);
    }

    void aLevelsFindingHasItsLayerCellAndPlaces() {
        const Sandbox box;
        writeGodotLevel(box, "game/a.tscn", {".....", "#o#o#"});
        writeGodotLevel(box, "game/b.tscn", {".....", "##o##"});
        const QString report = box.path("report.json");
        const QStringList audit{"audit", box.path("game/project.godot"), "--fail-on", "collider"};
        QCOMPARE(runCli(audit + QStringList{"-o", report}).status, 1);
        for (const auto& [path, value] : {std::pair("kind", R"("collider")"),
                                          {"layer", R"("Walls")"},
                                          {"cell", "[1, 1]"},
                                          {"at", "[16, 16, 16, 16]"},
                                          {"places", "3"},
                                          {"others/0/cell", "[2, 1]"}})
            QCOMPARE(jsonAt(readFile(report), QString("findings/0/") + path), value);
        QCOMPARE(runCli(audit + QStringList{"--accepted", report}).status, 0);
        QCOMPARE(
            runCli(audit + QStringList{"--format", "html"}).out.count("<img src=\"data:image/png"),
            1);
    }

    void foldersCanBeExcludedAndTheReportSaysSo() {
        const Sandbox box;
        writeGodotLevel(box, "game/a.tscn", {"#####"});
        for (const QString folder : {"addons/x", "art/backup", "art/old", "drafts", "ignored"})
            box.write("game/" + folder + "/blank.png", blankImage(4, 4));
        box.write("game/ignored/.gdignore", QByteArray());
        const auto countNotes = [&](const QString& folder, const QStringList& options = {}) {
            return jsonAt(
                runCli(QStringList{"audit", box.path(folder), "--format", "json"} + options).out,
                "summary/notes");
        };
        QCOMPARE(countNotes("game"), "2");
        QCOMPARE(countNotes("game/addons"), "1");
        QCOMPARE(countNotes("game", {"--exclude", "dra*"}), "1");
        QCOMPARE(countNotes("game", {"--exclude", "art/old/", "--exclude", "drafts"}), "0");
        box.write("game/hitscope-accepted.json",
                  QByteArray(R"({"findings": [], "exclude": ["art/old"]})"));
        QCOMPARE(countNotes("game"), "1");
        VERIFY_CONTAINS(runCli({"audit", box.path("game")}).out,
                        "Excluded: " + box.path("game/addons"));
        box.write("game/hitscope-accepted.json", QByteArray(R"({"findings": [], "exclude": [3]})"));
        VERIFY_CONTAINS(runCli({"audit", box.path("game")}).err, "exclude[0]");
    }

    void nothingToAuditIsNoPass() {
        const Sandbox box;
        box.write("notes/a.txt", QByteArray("none"));
        for (const char* path : {"notes", "notes/a.txt", "gone"})
            QCOMPARE(runCli({"audit", box.path(path)}).status, 2);
    }
};

HITSCOPE_SUITE(AuditTest)
#include "audit_test.moc"
