#include "support/fixtures.h"
#include "support/suite.h"

#include <hitscope/io/files.h>

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include <filesystem>

using namespace hitscope;
using namespace hitscope::test;

/// Takes the commands from the program's own table, so that a new one cannot be left out.
class EveryCommandTest : public QObject {
    Q_OBJECT

    struct Use {
        /// Its arguments and options, without --output.
        QStringList words;
        QStringList inputs;
        /// The first is the default.
        QStringList formats;
    };

    Use findUse(const QString& command) const {
        const QString help = runCli({command, "--help"}).out;
        const QString usage =
            QRegularExpression("usage: hitscope-cli \\w+ (.*) \\[OPTION").match(help).captured(1);
        const QStringList scene{"scene.hitscope", "starling.xml", "page.png",
                                "town.tmx",       "things.tsj",   "tiles.png"};
        const QStringList atlas{"starling.xml", "page.png"};
        const QHash<QString, std::pair<QStringList, QStringList>> byUsage{
            {"SCENE", {{scene[0]}, scene}},
            {"SCENE|FOLDER...", {{"."}, scene}},
            {"SCENE [ID...]", {{scene[0], "a"}, scene}},
            {"SCENE A B", {{scene[0], "a", "b"}, scene}},
            {"SCENE BODY", {{scene[0], "b"}, scene}},
            {"SCENE [A B]", {{scene[0], "a", "b"}, scene}},
            {"SCENE TRACE", {{scene[0], "run.csv"}, scene + QStringList("run.csv")}},
            {"IMAGE_A IMAGE_B", {{atlas[0], "tiles.png"}, atlas + QStringList("tiles.png")}},
            {"FILE", command == "hitboxes" ? std::pair(QStringList("shapes.hitboxes"),
                                                       atlas + QStringList("shapes.hitboxes"))
                                           : std::pair(QStringList(atlas[0]), atlas)},
            {"ART", {{atlas[0]}, atlas}},
            {"FOLDER|FILE...", {{atlas[0], "tiles.png"}, atlas + QStringList("tiles.png")}},
            {"ART|SCENE [ID]", {{scene[0], "a"}, scene}},
            {"LEVEL", {{"town.tmx"}, scene.mid(3)}}};
        if (command == "export")
            return {{command, "shapes.hitboxes", "--to", "convex"},
                    atlas + QStringList("shapes.hitboxes"),
                    {"hitboxes"}};
        const QString formats =
            QRegularExpression("--format NAME +([a-z, ]+);").match(help).captured(1);
        return {QStringList(command) + byUsage.value(usage).first, byUsage.value(usage).second,
                formats.isEmpty() ? QStringList("png") : formats.split(", ")};
    }

    /// All that write a file. `record` writes a folder, and has a test of its own.
    static void addCommands() {
        QTest::addColumn<QString>("command");
        const QString help = runCli({"--help"}).out;
        for (const auto& match : QRegularExpression("\n  ([a-z]+)  ").globalMatch(help))
            if (match.captured(1) != "record")
                QTest::newRow(qPrintable(match.captured(1))) << match.captured(1);
    }

    Sandbox box_;

private slots:
    void initTestCase() {
        copyFixtures("tiled", box_);
        copyFixtures("atlases", box_);
        box_.write(
            "scene.hitscope",
            QByteArray(
                "{'hitscope': 1, 'sprites': [{'id': 'a', 'image': 'starling.xml'}, {'id': 'b', "
                "'rows': ['##']},"
                "{'id': 'wall', 'levelFile': 'town.tmx', 'layer': 'Sky', 'blocksSight': true}]}")
                .replace('\'', '"'));
        box_.write(
            "shapes.hitboxes",
            QByteArray(
                R"({"hitboxes": 1, "image": "starling.xml", "frames": [{"shapes": [{"rect": [0, 0, 1, 1]}]}]})"));
        box_.write("run.csv", QByteArray("tick,id,x,y\n0,a,0,0\n"));
        QVERIFY(QDir::setCurrent(box_.path()));
        QVERIFY(QDir().mkdir("out"));
#ifndef Q_OS_WIN
        QVERIFY(QFile::link(box_.path(), "out/up"));
#endif
    }

    void cleanupTestCase() {
        QDir::setCurrent(QDir::rootPath());
    }

    void refusesHalfAGrid_data() {
        addCommands();
    }
    void refusesHalfAGrid() {
        QFETCH(const QString, command);
        const ProgramRun run =
            runCli(findUse(command).words + QStringList{"--margin", "2", "-o", "out/new"});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "--margin");
    }

    void neverWritesOverAnInput_data() {
        addCommands();
    }
    void neverWritesOverAnInput() {
        QFETCH(const QString, command);
        const Use use = findUse(command);
        QVERIFY2(!use.inputs.isEmpty(), "This test has no arguments for the command's usage line.");
        const QStringList words = use.formats.size() > 1
                                      ? use.words + QStringList{"--format", use.formats[0]}
                                      : use.words;
        QCOMPARE(runCli(words + QStringList{"-o", "out/new"}).status, 0);
        QCOMPARE(runCli(words + QStringList{"-o", "out/new"}).status, 0);
        QVERIFY(QFile::remove("out/new"));

        for (const QString& input : use.inputs) {
            const QByteArray before = readFile(input);
            QVERIFY(linkFile(box_.path(input), "out/soft"));
            std::filesystem::create_hard_link(input.toStdString(), "out/hard");
#ifdef Q_OS_WIN
            const QString roundabout = "out\\..\\" + input.toUpper();
#else
            const QString roundabout = "out/up/" + input;
#endif
            for (const QString& spelling : QStringList{input, roundabout, "out/soft", "out/hard"}) {
                const ProgramRun run = runCli(words + QStringList{"-o", spelling});
                QVERIFY2(run.status == 2, qPrintable(spelling + " for " + input));
                if (!spelling.contains('.'))
                    VERIFY_CONTAINS(run.err, "it is one of the files that were read");
                QCOMPARE(readFile(spelling), before);
            }
            QVERIFY(QFile::remove("out/soft"));
            QVERIFY(QFile::remove("out/hard"));
        }
    }

    void keepsABackupOfWhatItDidNotWrite_data() {
        addCommands();
    }
    void keepsABackupOfWhatItDidNotWrite() {
        QFETCH(const QString, command);
        const Use use = findUse(command);
        const QString folder = "out/" + command;
        const QString path = folder + "/result";
        const QStringList words = use.words + QStringList{"-o", path};
        const auto files = [&] { return QDir(folder).entryList(QDir::Files); };

        box_.write(path, QByteArray("someone's notes"));
        ProgramRun run = runCli(words);
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.err, "the old file is kept as result.bak");
        QCOMPARE(readFile(path + ".bak"), "someone's notes");

        // Another command's output is Hitscope's own too.
        QCOMPARE(runCli({"frames", "starling.xml", "--format", "json", "-o", path}).status, 0);
        run = runCli(words);
        QCOMPARE(run.status, 0);
        QVERIFY2(!run.err.contains(".bak"), qPrintable(run.err));
        QCOMPARE(files(), (QStringList{"result", "result.bak"}));

        const QByteArray edited = "// A remark.\n" + readFile(path);
        box_.write(path, edited);
        run = runCli(words);
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.err, "the old file is kept as result.2.bak");
        QCOMPARE(readFile(path + ".2.bak"), edited);
    }

    void aRecordingKeepsWhatItDidNotWrite() {
        const QByteArray log = fixtureBytes("game-logs/pygame.hitlog");
        box_.write("game.hitlog", log);
        VERIFY_CONTAINS(runCli({"record", "game.hitlog", "-o", "game.hitlog"}).err,
                        "needs a folder");
        QCOMPARE(readFile("game.hitlog"), log);

        const QStringList words{"record", "game.hitlog", "-o", "out/run"};
        box_.write("out/run/run.csv", QByteArray("someone's notes"));
        QCOMPARE(runCli(words).status, 0);
        QCOMPARE(runCli(words).err, "");
        const QByteArray edited = "// A remark.\n" + readFile("out/run/run.hitscope");
        box_.write("out/run/run.hitscope", edited);
        QCOMPARE(runCli(words).status, 0);
        QCOMPARE(QDir("out/run").entryList({"*.bak"}),
                 (QStringList{"run.csv.bak", "run.hitscope.bak"}));
        QCOMPARE(readFile("out/run/run.csv.bak"), "someone's notes");
        QCOMPARE(readFile("out/run/run.hitscope.bak"), edited);
        // The other tests check this folder, and expect one scene in it.
        QVERIFY(QDir("out/run").removeRecursively());
    }

    void aSavedTickReplacesNoInput() {
        const Use use = findUse("replay");
        for (const QString& input : use.inputs) {
            const QByteArray before = readFile(input);
            VERIFY_CONTAINS(runCli(use.words + QStringList{"--tick", "0", "--save", input}).err,
                            "files that were read");
            QCOMPARE(readFile(input), before);
        }
        QCOMPARE(
            runCli(use.words + QStringList{"--tick", "0", "--save", "out/tick", "-o", "./out/tick"})
                .status,
            2);
    }

    void writesWhatTheSuffixSaysOrNothing_data() {
        addCommands();
    }
    void writesWhatTheSuffixSaysOrNothing() {
        QFETCH(const QString, command);
        const Use use = findUse(command);
        for (const auto& [suffix, start] :
             {std::pair<QString, QByteArray>("html", "<!DOCTYPE html>"),
              {"json", "{"},
              {"png", "\x89PNG"},
              {"csv", command == "audit" ? "\xef\xbb\xbf"
                                           "file,"
                                         : "\xef\xbb\xbfkind,"},
              {"jpg", ""}}) {
            const QString path = "out/result." + suffix;
            const ProgramRun run = runCli(use.words + QStringList{"-o", path});
            QCOMPARE(run.status, use.formats.contains(suffix) ? 0 : 2);
            if (run.status == 0) {
                QVERIFY(readFile(path).startsWith(start));
                QVERIFY(QFile::remove(path));
            } else {
                VERIFY_CONTAINS(run.err, command + " does not write a ." + suffix +
                                             " file; it writes " + use.formats[0]);
                QVERIFY(!QFile::exists(path));
            }
        }
    }
};

HITSCOPE_SUITE(EveryCommandTest)
#include "every_command_test.moc"
