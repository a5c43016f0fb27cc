#include "support/fixtures.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QTest>
#include <QXmlStreamReader>

#include <filesystem>

using namespace hitscope;
using namespace hitscope::test;

class CheckTest : public QObject {
    Q_OBJECT

    Sandbox box_;

    QString saved(const QString& name, const Scene& scene) const {
        return box_.write(name, sceneText(scene, box_.path(name)));
    }
    static Scene missedPair(const QString& a = "bar", const QString& b = "block") {
        return {.sprites = {makeTestSprite(a, QStringList(5, "..#..")),
                            makeTestSprite(b, QStringList(5, "#####"))}};
    }

private slots:
    void theFirstExampleMakesThePoint() {
        const ProgramRun run =
            runCli({"check", examplePath("first-look.hitscope"), "--format", "json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.err, "");
        QCOMPARE(jsonAt(run.out, "summary/pairs"), "{\"hit\": 0, \"missed\": 1, \"clear\": 1}");
        QCOMPARE(jsonAt(run.out, "summary/lines"), "{\"blocked\": 1, \"missed\": 1, \"clear\": 0}");
    }

    void everyExampleOpensWithoutAWarning() {
        const ProgramRun run = runCli({"check", examplePath({}), "--format", "json"});
        QCOMPARE(run.err, "");
        QCOMPARE(run.status, 0);
        QVERIFY(!jsonAt(run.out, "scenes/8/scene").isEmpty());
    }

    void optionsOverrideTheScene() {
        const QString path = saved("pair.hitscope", missedPair());
        QCOMPARE(jsonAt(runCli({"check", path, "--format=json"}).out, "pairs/0/verdict"),
                 "\"missed\"");
        QCOMPARE(jsonAt(runCli({"check", path, "--format=json", "--stride", "2"}).out,
                        "pairs/0/sampled"),
                 "{\"hit\": [2, 0], \"reads\": 2}");
        QCOMPARE(jsonAt(runCli({"check", path, "--format=json", "--engine", "godot"}).out,
                        "settings/threshold"),
                 "26");
    }

    void failsOnExpectationsAndMisses() {
        Scene scene = missedPair();
        const QString plain = saved("suite/plain.hitscope", scene);
        QCOMPARE(runCli({"check", plain}).status, 0);
        QCOMPARE(runCli({"check", plain, "--fail-on", "missed"}).status, 1);
        scene.expectations = {{Question::Touch, "bar", "block", false}};
        saved("suite/deep/pinned.hitscope", scene);
        const ProgramRun run = runCli({"check", box_.path("suite"), "--format", "junit"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "pinned.hitscope: bar and block should not touch, but now they "
                                 "do, by 5 px from (2, 0).");
        QCOMPARE(run.out.count("<testsuite "), 2);
        QCOMPARE(run.out.count("<failure "), 1);
        box_.write("suite/broken.hitscope", QByteArray("{"));
        const ProgramRun partly = runCli({"check", box_.path("suite")});
        QCOMPARE(partly.status, 2);
        VERIFY_CONTAINS(partly.out, "plain.hitscope");
        for (const char* format : {"junit", "json", "html"})
            VERIFY_CONTAINS(runCli({"check", box_.path("suite"), "--format", format}).out,
                            "broken.hitscope: line 1");
        box_.write("suite/worn.hitscope", QByteArray("{"));
        const QByteArray page = runCli({"check", box_.path("suite"), "--format", "html"}).out;
        VERIFY_CONTAINS(page.left(page.indexOf("<section>")), "worn.hitscope: line 1");
    }

    void badUsageExitsWith2_data() {
        QTest::addColumn<QStringList>("words");
        QTest::addColumn<QString>("message");
        const QString path = saved("pair.hitscope", missedPair());
        const auto refused = [](const QStringList& words, const char* message) {
            QTest::newRow(message) << words << message;
        };
        refused({}, "usage:");
        refused({"chekc"}, "did you mean \"check\"?");
        refused({"check"}, "check takes SCENE");
        refused({"check", path, "--strid", "3"}, "did you mean \"--stride\"?");
        refused({"check", path, "--threshold", "256"}, "limit of 1 to 255");
        refused({"check", path, "--format", "yaml"}, "is not one of text, json");
        refused({"check", path, "--step"}, "needs a value");
        refused({"check", box_.path("none.hitscope")}, "none.hitscope: there is no such file");
        refused({"check", path, "-o", box_.path("no/folder.json")},
                "folder.json: it could not be written");
    }
    void badUsageExitsWith2() {
        QFETCH(const QStringList, words);
        QFETCH(const QString, message);
        const ProgramRun run = runCli(words);
        QCOMPARE(run.status, 2);
        QCOMPARE(run.out, "");
        VERIFY_CONTAINS(run.err, message);
    }

    void everyCommandHasHelpWithExamples() {
        VERIFY_CONTAINS(runCli({"--version"}).out, "hitscope-cli 1.");
        for (const char* command :
             {"check", "pair", "explain", "frames", "render", "import", "missmap", "visibility",
              "gaps", "engines", "sweep", "replay"}) {
            VERIFY_CONTAINS(runCli({"--help"}).out, QString("\n  ") + command + ' ');
            VERIFY_CONTAINS(runCli({command, "--help"}).out,
                            QString("Examples:\n  hitscope-cli ") + command);
        }
    }

    void namesStayText() {
        const QString path =
            saved("names.hitscope", missedPair("=1+1,\"<img src=x>", "\x1b[2J%1&"));
        const auto report = [&](const char* format) {
            return runCli({"check", path, "--format", format}).out;
        };
        VERIFY_CONTAINS(report("csv"),
                        "pair,\"'=1+1,\"\"<img src=x>\",\\u001b[2J%1&,missed,0,0,5,5,5,2,0,,,5,");
        VERIFY_CONTAINS(report("text"), "and \\u001b[2J%1& touch by 5 px");
        QVERIFY(!report("text").contains('\x1b'));
        QVERIFY(!report("html").contains("<img src=x>"));
        VERIFY_CONTAINS(report("html"), "&lt;img src=x&gt;");
        QCOMPARE(jsonAt(report("json"), "pairs/0/b"), "\"\\u001b[2J%1&\"");
        QXmlStreamReader xml(report("junit"));
        while (!xml.atEnd())
            xml.readNext();
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
    }

    void theSameInputGivesTheSameBytes() {
        for (const char* suffix : {"html", "png", "csv"}) {
            const QString path = box_.path(QString("report.") + suffix);
            QCOMPARE(runCli({"check", examplePath("shooter.hitscope"), "-o", path}).status, 0);
            QCOMPARE(runCli({"check", examplePath("shooter.hitscope"), "--format", suffix}).out,
                     readFile(path));
        }
        QVERIFY(QImage(box_.path("report.png")).width() >= 900);
        QVERIFY(!readFile(box_.path("report.html")).contains("http:"));
        QVERIFY(!readFile(box_.path("report.html")).contains("https:"));
    }

    void aLongReportIsPrintedAsItIsSaved() {
        Scene pile;
        for (int index = 0; index < 180; ++index)
            pile.sprites.push_back(makeTestSprite(QString::number(index), {"##", "#."}));
        const QString scene = saved("pile.hitscope", pile);
        for (const auto& [format, file] : {std::pair("json", "long.json"), {"text", "long.txt"}}) {
            QCOMPARE(runCli({"check", scene, "-o", box_.path(file)}).status, 0);
            const QByteArray whole = peekAtFile(box_.path(file));
            QVERIFY(whole.size() > 2 << 20);
            QVERIFY(runCli({"check", scene, "--format", format}).out == whole);
        }
    }

    void aFolderHidesNoScene() {
        SKIP_ON_WINDOWS("symbolic links");
        const Sandbox box;
        Scene scene = missedPair();
        box.write("suite/fine.hitscope", sceneText(scene, {}));
        scene.expectations = {{Question::Touch, "bar", "block", false}};
        box.write("elsewhere/pinned.hitscope", sceneText(scene, {}));
        QVERIFY(QFile::link(box.path("elsewhere"), box.path("suite/linked")));
        QVERIFY(QFile::link(box.path("suite"), box.path("elsewhere/loop")));
        QVERIFY(QFile::link(box.path("nowhere"), box.path("suite/unmounted")));
        const ProgramRun run = runCli({"check", box.path("suite"), "--format", "json"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "unmounted: this link leads nowhere");
        QCOMPARE(jsonAt(run.out, "scenes/1/scene"),
                 '"' + box.path("suite/linked/pinned.hitscope").toUtf8() + '"');
        QCOMPARE(jsonAt(run.out, "scenes/2"), "");

        const std::string latin1 = box.path("suite/caf").toStdString() + "\xe9.hitscope";
        std::filesystem::copy(box.path("suite/fine.hitscope").toStdString(), latin1);
        QVERIFY(QFile::link(box.path("nowhere"), box.path("suite/dangling.hitscope")));
        for (const char* format : {"text", "json", "csv", "html", "junit"}) {
            const ProgramRun partly = runCli({"check", box.path("suite"), "--format", format});
            QCOMPARE(partly.status, 2);
            VERIFY_CONTAINS(partly.out, "its path is not UTF-8");
            VERIFY_CONTAINS(partly.out, "dangling.hitscope: there is no such file");
        }
        std::filesystem::remove(latin1);
    }

    void bothListsOfARepeatedKeyCount() {
        const QByteArray text =
            "{'hitscope': 1, 'sprites': [{'id': 'a', 'rows': ['#']}, {'id': 'b', 'rows': ['#']}],\n"
            "'expect': [{'pair': ['a', 'b'], 'touch': false}],\n'expect': []}";
        const ProgramRun run =
            runCli({"check", box_.write("merged.hitscope", QByteArray(text).replace('\'', '"'))});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "line 3, expect: the key \"expect\" is repeated");
    }

    void saysWhatAFileOfTheWrongKindIs() {
        const QString scene = examplePath("first-look.hitscope");
        const QString image = examplePath("art/slime.png");
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"check", image},
             "slime.png: this is not a scene, but a PNG image; name it in a scene, or test two"},
            {{"gaps", fixturePath("tiled/town.tmx")},
             "but a Tiled map; make a scene of it with hitscope-cli import"},
            {{"sweep", fixturePath("levels/world.ldtk")},
             "this is not a scene, but an LDtk project"},
            {{"check", fixturePath("traces/commas.csv")}, "but a trace; give it after its scene"},
            {{"replay", scene, image}, "this is not a trace, but a PNG image"},
            {{"replay", scene, scene}, "this is not a trace, but a scene"},
            {{"frames", scene}, "this is not an image or an atlas, but a scene"},
            {{"import",
              box_.write("big.tmx", QByteArray("version https://git-lfs.github.com/spec/v1\n"))},
             "git lfs pull"}};
        for (const auto& [words, message] : cases) {
            const ProgramRun run = runCli(words);
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.err, message);
        }
    }

    void twoImagesNeedNoScene() {
        const QString image = box_.write("dot.png", alphaRow({0, 255, 255}));
        const ProgramRun run =
            runCli({"pair", image, image, "--offset", "-1,0", "--format", "json"});
        QCOMPARE(jsonAt(run.out, "pairs/0/exact"), "{\"area\": 1, \"first\": [1, 0]}");
        VERIFY_CONTAINS(runCli({"pair", image, image, "--offset", "9,0"}).err,
                        "their boxes are apart");
    }

    void explainsAPixelAndAPair() {
        const QString path = saved("pair.hitscope", missedPair());
        VERIFY_CONTAINS(runCli({"explain", path, "--at", "2,1"}).out,
                        "bar: texel (2, 1), alpha 255 ≥ threshold 1: solid");
        QCOMPARE(jsonAt(runCli({"explain", path, "--at", "2,1", "--format", "json"}).out,
                        "pairs/0/sampling"),
                 "\"skipped\"");
        VERIFY_CONTAINS(runCli({"explain", path, "block", "bar"}).out,
                        "only 1 of its 5 columns is read");
    }
};

HITSCOPE_SUITE(CheckTest)
#include "check_test.moc"
