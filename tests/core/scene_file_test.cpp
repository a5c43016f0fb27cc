#include "support/fixtures.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/report/report.h>

#include <QStringEncoder>
#include <QTest>

#include <clocale>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>
#endif

using namespace hitscope;
using namespace hitscope::test;

class SceneFileTest : public QObject {
    Q_OBJECT

    static QString released(int format = 1) {
        return QString(HITSCOPE_SOURCE_DIR "/tests/fixtures/format-%1/everything.hitscope")
            .arg(format);
    }
    static void addFormats() {
        QTest::addColumn<int>("format");
        for (int format = 1; format <= sceneFormat; ++format)
            QTest::addRow("format %d", format) << format;
    }
    /// Single quotes stand for double ones, to keep the cases readable.
    static QByteArray withMembers(const QByteArray& members) {
        return QByteArray("{'hitscope': 1,\n" + members + "}").replace('\'', '"');
    }
    static QByteArray reportOn(const Scene& scene) {
        return writeReport({{"everything.hitscope", findAll(PreparedScene(scene))}},
                           ReportFormat::Json);
    }

private slots:
    void aReleasedSceneOpensWholeAndIsWrittenAsItWas_data() { addFormats(); }
    void aReleasedSceneOpensWholeAndIsWrittenAsItWas() {
        QFETCH(const int, format);
        const LoadedScene loaded = loadScene(released(format));
        QVERIFY(!hasError(loaded.problems));
        QCOMPARE(sceneText(loaded.scene, released(format)), readFile(released(format)));
    }

    void aReleasedHitboxesFileIsWrittenAsItWas() {
        for (const auto& [format, sprite] : {std::pair(2, 1), {3, 0}}) {
            const HitboxSheetPtr sheet = loadScene(released(format)).scene.sprites[sprite].hitboxes;
            QCOMPARE(hitboxesText(*sheet), readFile(sheet->file.path));
        }
    }

    void aSceneBuiltInCodeIsWrittenAsThisText() {
        const Scene scene{
            .settings = {.threshold = 9,
                         .stride = 3,
                         .corners = Corners::Open,
                         .engine = Engine::Pygame},
            .sprites = {{.id = "é \"a\"",
                         .art = FileArt{{"/game/art/hero.json"}, "walk", Grid{8, 9, 1, 2}},
                         .pose = {{0.1, -2}, 30, {-1, 1}, {4, 5}},
                         .velocity = {1e-7, 0},
                         .collides = false,
                         .blocksSight = true,
                         .group = "g",
                         .solid = {.threshold = 7, .alpha = {0xffff00ff, true}},
                         .ownMask = {FileArt{{"/mask.png", true}}},
                         .map = {.door = Door::Open},
                         .display = {.locked = true, .hidden = true, .opacity = 0.25}},
                        {.id = "b",
                         .art = Shape{ShapeKind::Wall, 5, 3, {{1, 1.5}, {4, 1.5}}, 3},
                         .pose = {.scale = {2, 2}},
                         .source = {"Walls", "12"}},
                        {.id = "c",
                         .art = RowsArt{{"#.", ".#"}},
                         .unknown = R"({"source": "mine"})"}},
            .pieces = {{"p", {16777216, 0.5}, {}, {"Walls", "#2"}}},
            .lines = SharedList<Line>{{"p", "b"}},
            .expectations = {{Question::Touch, "b", "c", false}, {Question::Sight, "p", "b"}},
            .untestedGroups = {{"g", ""}},
            .import = LevelImport{{"/game/town.tmx"},
                                  {},
                                  {{"Sky", {{.imported = false}, true}},
                                   {"Walls", {{true, true, true}, false, {{"12", "a.b.c"}}}}}}};
        QCOMPARE(sceneText(scene, "/game/scenes/a.hitscope"),
                 readFile(HITSCOPE_SOURCE_DIR "/tests/fixtures/written.hitscope"));
    }

    void unknownKeysKeepEveryDigit() {
        const QByteArray kept = "{'id': 9007199254740993, 'id': 123456789012345678901234567890, "
                                "'least': -9223372036854775808, "
                                "'fine': 0.10000000000000000001, 'whole': 1.0, 'power': 1E+2}";
        const QByteArray text =
            withMembers("'pieces': [{'id': 'a', 'x': 1.50, 'source': " + kept + "}]");
        VERIFY_CONTAINS(
            sceneText(parseTestScene(text), {}),
            QByteArray("{'id': 'a', 'x': 1.5, 'y': 0, 'source': " + kept + '}').replace('\'', '"'));
        QCOMPARE(jsonAt(sceneText(parseTestScene(text), {}), "hitscope"), "1");
    }

    void aRepeatedKeyIsNeverDroppedInSilence() {
        const auto [scene, problems] = parseScene(
            withMembers(
                "'settings': {'stride': 2, 'a': 1}, 'pieces': [{'id': 'a', 'x': 1, 'x': 2}],\n"
                "'settings': {'step': 3, 'b': 2}, 'pieces': [{'id': 'b'}]"),
            "a.hitscope");
        QVERIFY(scene.settings ==
                (Settings{.stride = 2, .step = 3, .unknown = R"({"a": 1, "b": 2})"}));
        QVERIFY(scene.pieces == (SharedList<Piece>{{"a", {2, 0}}, {"b"}}));
        VERIFY_CONTAINS(joinProblems(problems),
                        "line 3, pieces: the key \"pieces\" is repeated; what each holds counts");
        VERIFY_CONTAINS(
            joinProblems(problems),
            "line 2, pieces[0].x: the key \"x\" is repeated, and only its last value counts");
    }

    void aSceneReachedThroughALinkFindsItsOwnArt() {
        SKIP_ON_WINDOWS("symbolic links");
        const Sandbox box;
        box.write("real/a.png", alphaRow({0, 255}));
        box.write("other/a.png", alphaRow({255}));
        const QString real = box.write("real/one.hitscope",
                                       withMembers("'sprites': [{'id': 'a', 'image': 'a.png'}]"));
        const QString link = box.path("other/link.hitscope");
        QVERIFY(QFile::link(real, link));
        const Scene scene = loadScene(link).scene;
        QCOMPARE(scene.sprites[0].loaded.picture->box().width, 2);
        saveScene(scene, link);
        QVERIFY(QFileInfo(link).isSymLink());
        QCOMPARE(jsonAt(readFile(real), "sprites/0/image"), "\"a.png\"");

        QVERIFY(QFile::remove(box.path("real/a.png")));
        QCOMPARE(loadScene(link).scene.sprites[0].loaded.picture->box().width, 1);
        VERIFY_CONTAINS(catchRefusal([&] { saveScene(scene, box.path("other/a.png")); }),
                        "files that were read");
        VERIFY_CONTAINS(catchRefusal([&] { return exportScene(scene, real); }),
                        "files that were read");
    }

    void aReleasedReportKeepsEveryValue_data() { addFormats(); }
    void aReleasedReportKeepsEveryValue() {
        QFETCH(const int, format);
        const QByteArray before =
            readFile(QFileInfo(released(format)).dir().filePath("everything.json"));
        const QByteArray now = reportOn(loadScene(released(format)).scene);
        const std::function<void(const Json&, const QString&)> compare = [&](const Json& value,
                                                                             const QString& path) {
            if (value.is_object() ||
                (value.is_array() && !value.empty() && value.front().is_object())) {
                for (const auto& item : value.items())
                    compare(item.value(), path + '/' + QString::fromStdString(item.key()));
                QCOMPARE(jsonAt(now, path + '/' + QString::number(value.size())), QByteArray());
            } else {
                QCOMPARE(jsonAt(now, path), jsonAt(before, path));
            }
        };
        compare(*parseJson(before, "everything.json").root, {});
    }

    void randomScenesSurviveSaving() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            Dice dice(seed);
            const Scene scene = randomScene(dice, 6, 50, 20);
            QCOMPARE(reportOn(parseTestScene(sceneText(scene, "test.hitscope"))), reportOn(scene));
        }
    }

    void missingArtIsBlamedOnTheLineOfItsSprite() {
        const Sandbox box;
        const QString path =
            box.write("a.hitscope",
                      withMembers("'settings': {'stride': 2},\n"
                                  "'sprites': [{'id': 'a', 'scale': [1, 2], 'rows': ['#',\n'#']},\n"
                                  "{'id': 'b', 'image': 'b.png'}],\n"
                                  "'sprites': [\n{'id': 'c', 'image': 'c.png'}]"));
        QStringList places;
        for (const Problem& problem : loadScene(path).problems)
            if (problem.severity == Severity::Error)
                places << problem.place;
        QCOMPARE(places, QStringList({"line 5, sprites[1]", "line 7, sprites[0]"}));
    }

    void pathsFollowASaveElsewhere() {
        const Sandbox box;
        const QString art = box.write("art/é b.png", alphaRow({0, 255}));
        const QString path = box.write(
            "a/one.hitscope",
            withMembers(
                "'sprites': [{'id': 'a', 'image': '..\\\\art\\\\é b.png'}, {'id': 'b', 'image': '" +
                art.toUtf8() + "'}]"));
        const QByteArray moved = sceneText(loadScene(path).scene, box.path("two.hitscope"));
        QCOMPARE(jsonAt(moved, "sprites/0/image"), "\"art/é b.png\"");
        QCOMPARE(jsonAt(moved, "sprites/1/image"), '"' + art.toUtf8() + '"');
        QCOMPARE(jsonAt(moved, "settings/threshold"), QByteArray());
    }

    void parentFoldersAreFoundThroughALink() {
        SKIP_ON_WINDOWS("symbolic links");
        const Sandbox box;
        box.write("real/art/a.png", alphaRow({0, 255}));
        box.write("real/levels/one.hitscope",
                  withMembers("'sprites': [{'id': 'a', 'image': '../art/a.png'}]"));
        QVERIFY(QFile::link(box.path("real/levels"), box.path("link")));
        const LoadedScene loaded = loadScene(box.path("link/one.hitscope"));
        QVERIFY(loaded.problems.empty());
        QCOMPARE(jsonAt(sceneText(loaded.scene, box.path("link/one.hitscope")), "sprites/0/image"),
                 "\"../art/a.png\"");
    }

    void aSelfContainedCopyNeedsNoOtherFile() {
        const Scene scene = loadScene(released()).scene;
        const Sandbox box;
        saveScene(selfContained(scene), box.path("copy.hitscope"));
        QVERIFY(!readFile(box.path("copy.hitscope")).contains("knight.png"));
        QCOMPARE(reportOn(loadScene(box.path("copy.hitscope")).scene), reportOn(scene));
    }

    void opensAsPeopleSaveIt_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray clean = withMembers("'pieces': [{'id': 'é, /* ] */', 'x': 1.5}]\n");
        const auto encoded = [&](QStringConverter::Encoding encoding, QStringConverter::Flag flag) {
            return QByteArray(QStringEncoder(encoding, flag).encode(QString::fromUtf8(clean)));
        };
        QTest::newRow("byte-order mark") << "\xef\xbb\xbf" + clean;
        QTest::newRow("UTF-16") << encoded(QStringConverter::Utf16LE,
                                           QStringConverter::Flag::WriteBom);
        QTest::newRow("UTF-16 without a mark")
            << encoded(QStringConverter::Utf16BE, QStringConverter::Flag::Default);
        QTest::newRow("CRLF") << QByteArray(clean).replace("\n", "\r\n");
        QTest::newRow("comments") << "// \"a\n" + QByteArray(clean).replace(",\n", ", /* b\n */");
        QTest::newRow("trailing commas") << QByteArray(clean).replace("}]", ",},/**/],");
    }
    void opensAsPeopleSaveIt() {
        QFETCH(const QByteArray, bytes);
        QVERIFY(parseTestScene(bytes) == (Scene{.pieces = {{"é, /* ] */", {1.5, 0}}}}));
    }

    void refusesWithFilePlaceAndCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto refused = [](const char* members, const char* message) {
            QTest::newRow(message) << withMembers(members) << message;
        };
        QTest::newRow("empty") << QByteArray() << "the file is empty";
        QTest::newRow("another kind")
            << QByteArray("[1]") << "line 1: this is not a Hitscope scene";
        QTest::newRow("newer") << QByteArray("{\"hitscope\": 4}")
                               << "line 1, hitscope: format 4 is from a newer Hitscope";
        QTest::newRow("deep") << withMembers("'x': " + QByteArray(64, '[') + QByteArray(64, ']'))
                              << "line 2: it is nested deeper than the limit of 64";
        refused("'sprites': [}", "line 2, column 13: this is not valid JSON");
        refused("'settings': {'threshold': 0}",
                "line 2, settings.threshold: 0 is outside the limit of 1 to 255");
        refused("'settings': {'stride': 1025}",
                "line 2, settings.stride: 1025 is outside the limit of 1 to 1,024");
        refused("'settings': {'step': 2.5}", "line 2, settings.step: this must be a whole number");
        refused("'settings': {'engine': 'pygam'}",
                "line 2, settings.engine: \"pygam\" is not one of");
        refused("'pieces': [{'id': 'a', 'x': null}]",
                "line 2, pieces[0].x: this must be a number, not null");
        refused("'pieces': [{'x': 1}]", "line 2, pieces[0].id: this is missing");
        refused("'pieces': [{'id': 'a', 'x': '1'}]",
                "line 2, pieces[0].x: this must be a number, not the text \"1\"");
        refused("'pieces': [{'id': 'a', 'y': 16777217}]",
                "line 2, pieces[0].y: 16777217 is outside the limit");
        refused("'sprites': [{'id': 'a'}],\n'pieces': [{'id': 'a'}]",
                "line 3, pieces[0].id: the id \"a\" is repeated");
        refused("'pieces': [{'id': 'guard'}], 'lines': [{'from': 'guard', 'to': 'gaurd'}]",
                "line 2, lines[0].to: the id \"gaurd\" is unknown: no sprite or piece has it; did "
                "you mean \"guard\"?");
        refused("'sprites': [{'id': 'a', 'rows': ['#'], 'scale': [1, 0]}]",
                "line 2, sprites[0].scale: a scale must not be 0");
        refused(
            "'sprites': [{'id': 'a', 'rows': ['#'], 'scale': 16385}]",
            "line 2, sprites[0]: the sprite \"a\" cannot be placed: it would be 16385×16385 px");
        refused("'sprites': [{'id': 'a', 'rows': ['#x']}]",
                "line 2, sprites[0].rows[0]: a row holds only");
        refused("'pieces': [{'id': 'a'}], 'expect': [{'pair': ['a', 'a'], 'touch': true}]",
                "line 2, expect[0].pair[0]: \"a\" is a piece");
    }
    void refusesWithFilePlaceAndCause() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(catchRefusal([&] { parseTestScene(bytes); }), "test.hitscope: " + message);
    }

    void anUnknownKeyIsAWarningWithASuggestion() {
        ArtLibrary library;
        const LoadedScene loaded =
            parseScene(withMembers("'settings': {'strdie': 3}"), "a.hitscope", library);
        QCOMPARE(loaded.problems.size(), 1U);
        QCOMPARE(loaded.problems[0].severity, Severity::Warning);
        VERIFY_CONTAINS(loaded.problems[0].text(), "did you mean \"stride\"?");
    }

    void artThatCannotBeReadSurvivesASave() {
        ArtLibrary library;
        const LoadedScene loaded =
            parseScene(withMembers("'sprites': [{'id': 'a', 'image': 'gone.png', 'frame': 'f'}, "
                                   "{'id': 'b', 'image': 'data:image/png;base64,AAAA'}]"),
                       "a.hitscope", library);
        QCOMPARE(loaded.problems.size(), 2U);
        VERIFY_CONTAINS(loaded.problems[0].text(), "gone.png: there is no such file");
        const QByteArray saved = sceneText(loaded.scene, "a.hitscope");
        QCOMPARE(jsonAt(saved, "sprites/0/frame"), "\"f\"");
        QCOMPARE(jsonAt(saved, "sprites/1/image"), "\"data:image/png;base64,AAAA\"");
    }

    void aFullDiskLeavesTheOldFileWhole() {
#ifdef Q_OS_UNIX
        const Sandbox box;
        const QString path = box.write("scene.hitscope", QByteArray("old"));
        const Scene scene = loadScene(released()).scene;
        // A cap on file size fails a write just as a full disk does, and it works for root too.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tiny{100, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tiny);
        const QString refusal = catchRefusal([&] { saveScene(scene, path); });
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        QCOMPARE(refusal, path + ": it could not be written: File too large");
        QCOMPARE(readFile(path), "old");
        QCOMPARE(QDir(box.path()).entryList(QDir::Files | QDir::Hidden),
                 QStringList("scene.hitscope"));
#else
        QSKIP("It needs setrlimit.");
#endif
    }

    void aReadOnlyFolderLeavesTheOldFileWhole() {
#ifdef Q_OS_UNIX
        const Sandbox box;
        const QString path = box.write("scene.hitscope", QByteArray("old"));
        QFile::setPermissions(box.path(), QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther |
                                              QFile::ExeOther);
        // Root may write anywhere, so root saves as an ordinary user for the moment.
        const bool dropped = geteuid() == 0 && seteuid(65534) == 0;
        const QString refusal = catchRefusal([&] { saveScene({}, path); });
        QVERIFY(!dropped || seteuid(0) == 0);
        QFile::setPermissions(box.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        VERIFY_CONTAINS(refusal, path + ": it could not be written");
        QCOMPARE(readFile(path), "old");
#else
        QSKIP("It needs POSIX permissions.");
#endif
    }

    void aDecimalCommaChangesNothing() {
        const QByteArray usual = reportOn(loadScene(released()).scene);
        const Sandbox box;
        if (runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", box.path("de_DE.UTF-8")})
                .status != 0)
            QSKIP("It needs localedef and the locale sources.");
        qputenv("LOCPATH", box.path().toUtf8());
        QVERIFY(std::setlocale(LC_NUMERIC, "de_DE.UTF-8") != nullptr);
        QLocale::setDefault(QLocale::German);
        const Scene scene = loadScene(released()).scene;
        const QByteArray text = sceneText(scene, released());
        const QByteArray report = reportOn(scene);
        const QByteArray spelled = sceneText(
            parseTestScene(withMembers(
                "'pieces': [{'id': 'a', 'x': 100.0, 'y': 33.333333333333336, 'z': 12.50}]")),
            {});
        std::setlocale(LC_NUMERIC, "C");
        QLocale::setDefault(QLocale::c());
        qunsetenv("LOCPATH");
        QCOMPARE(text, readFile(released()));
        QCOMPARE(report, usual);
        QCOMPARE(jsonAt(spelled, "pieces/0"),
                 R"({"id": "a", "x": 100, "y": 33.333333333333336, "z": 12.50})");
    }
};

HITSCOPE_SUITE(SceneFileTest)
#include "scene_file_test.moc"
