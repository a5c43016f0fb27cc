#include <support/fixtures.h>
#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class HitboxCommandsTest : public QObject {
    Q_OBJECT

    Sandbox box_;

    static QByteArray json(QStringList arguments) {
        return runCli(arguments << "--format=json").out;
    }
    /// A copy of the example, with this among the scene's keys.
    QString fight(const QByteArray& more = {}) const {
        for (const char* name : {"brawler.json", "brawler.png", "brawler.hitboxes", "dummy.png",
                                 "dummy.hitboxes", "dojo.png"})
            box_.write(QString("art/") + name, readFile(examplePath(QString("art/") + name)));
        return box_.write(
            "fight.hitscope",
            readFile(examplePath("fighter.hitscope")).replace("\"pieces\"", more + "\"pieces\""));
    }

private slots:
    void smallArtAndInsideFitsAreDividedWell() {
        const auto measureError = [](const QString& art, const QString& options) {
            const ProgramRun run = runCli(QStringList{"fit", examplePath(art), "--format", "json"} +
                                          options.split(' '));
            const auto area = [&](const QString& name) {
                return jsonAt(run.out, "frames/0/" + name).toDouble();
            };
            return (area("uncovered") + area("empty")) / area("solid");
        };
        QVERIFY(measureError("art/fighter.png", "--shape convex --parts 4 --inside 0") < 0.36);
        QVERIFY(measureError("tunnelling/drone.png", "--shape circle --parts 8") < 0.26);
    }

    void listsShapesWithTheirAreas() {
        box_.write("bar.png", alphaRow({255, 255, 127, 0}));
        const QString file = box_.write(
            "loose.hitboxes",
            QByteArray(
                R"({"hitboxes": 1, "frames": [{"name": "bar", "shapes": [{"rect": [0.5, 0, 3, 1]}, {"role": "hit", "circle": [0, 0, 9]}]}]})"));
        const QByteArray bare = json({"hitboxes", file});
        QCOMPARE(jsonAt(bare, "frames/0/shapes/0/rect") + jsonAt(bare, "frames/0/solid"),
                 "[0.5, 0, 3, 1]");
        const QByteArray measured = json({"hitboxes", file, "--image", box_.path("bar.png")});
        QCOMPARE(jsonAt(measured, "frames/0/solid") + ' ' + jsonAt(measured, "frames/0/uncovered") +
                     ' ' + jsonAt(measured, "frames/0/empty"),
                 "2 0.5 1.5");
        QCOMPARE(runCli({"hitboxes", file, "--image", box_.path("none.png")}).status, 2);
    }

    void aSavedFitListsTheSameAndKeepsWhatElseIsThere() {
        fight();
        const QString atlas = box_.path("art/brawler.json");
        const QByteArray fitted = json({"fit", atlas, "--shape", "convex", "--vertices", "6", "-o",
                                        box_.path("new.hitboxes")});
        QCOMPARE(json({"hitboxes", box_.path("new.hitboxes")}), fitted);
        QVERIFY(!jsonAt(fitted, "frames/5/shapes/0/polygon/5").isEmpty());
        QVERIFY(jsonAt(fitted, "frames/5/shapes/0/polygon/6").isEmpty());

        const QString own = box_.path("art/brawler.hitboxes");
        const QByteArray before = readFile(own);
        const auto refitted =
            runCli({"fit", atlas, "--frame", "kick_3", "--shape", "rect", "-o", own});
        QVERIFY(refitted.status == 0);
        QVERIFY(refitted.err.contains("no fitted shape took the place of"));
        QCOMPARE(jsonAt(readFile(own), "frames/3/shapes/1") + jsonAt(readFile(own), "frames/4"),
                 jsonAt(before, "frames/3/shapes/3") + jsonAt(before, "frames/4"));
        const QByteArray updated = readFile(own);
        VERIFY_CONTAINS(runCli({"fit", box_.path("art/dummy.png"), "-o", own}).err,
                        "it holds the shapes of other art");
        QCOMPARE(readFile(own), updated);
        VERIFY_CONTAINS(runCli({"fit", atlas, "--animation", "kik"}).err, "did you mean \"kick\"");
    }

    void aFittedShapeTakesTheNameAndDataOfTheOneInItsPlace() {
        const QString art = box_.write("pair.png", alphaRow({255, 0, 0, 0, 255, 255, 255}));
        const auto fitted = [&](const char* parts) {
            const QString file =
                box_.write("pair.hitboxes",
                           QByteArray(R"({"hitboxes": 1, "frames": [{"shapes": [)"
                                      R"({"name": "head", "rect": [0, 0, 1, 2], "data": 3},)"
                                      R"({"name": "tail", "rect": [4, 0, 3, 2], "data": 1}]}]})"));
            return runCli(
                {"fit", art, "--shape=rect", "--parts", parts, "-o", file, "--format=json"});
        };
        const auto both = fitted("2");
        QCOMPARE(both.err.count('\n'), 1);
        VERIFY_CONTAINS(both.err, "the old file is kept as pair.hitboxes.bak");
        for (const QByteArray& listing : {both.out, json({"hitboxes", box_.path("pair.hitboxes")})})
            QCOMPARE(jsonAt(listing, "frames/0/shapes/0/name") +
                         jsonAt(listing, "frames/0/shapes/0/rect/0"),
                     "\"head\"0");
        const auto one = fitted("1");
        QCOMPARE(jsonAt(one.out, "frames/0/shapes/0/name"), "\"tail\"");
        QVERIFY(one.err.contains("no fitted shape took the place of \"head\", so it is gone"));
    }

    void aFitSaysWhatIsAmissWithItsOutput() {
        const QString art = box_.write("two.png", alphaRow({255, 255}));
        const QString file = box_.path("two.hitboxes");
        QCOMPARE(runCli({"fit", art, "--cell", "1,1", "-o", file}).status, 0);
        VERIFY_CONTAINS(runCli({"fit", art, "-o", file}).err,
                        "its frames were cut with --cell 1,1");
        box_.write("two.hitboxes",
                   QByteArray(R"({"hitboxes": 1, "frames": [{"shapes": [], "shapes": []}]})"));
        QVERIFY(runCli({"fit", art, "-o", file}).err.contains("repeated"));
    }

    void framesLeftWithoutShapesAreNamed() {
        fight();
        const QString own = box_.path("art/brawler.hitboxes");
        const QString atlas = box_.path("art/brawler.json");
        const QByteArray before = json({"hitboxes", own});
        const QStringList tooWide{"fit", atlas, "--frame", "kick_0", "--inside", "60", "-o", own};
        VERIFY_CONTAINS(runCli(tooWide).err, "\"kick_0\": nothing of it lies inside the margin");
        QCOMPARE(json({"hitboxes", own}), before);
        runCli(tooWide + QStringList("--fresh"));
        VERIFY_CONTAINS(runCli({"hitboxes", own}).err, "\"kick_0\": it has no shapes");
    }

    void animationsOfOneNameAreAllFitted() {
        if (corpusPath("atlas").isEmpty())
            QSKIP("HITSCOPE_CORPUS is not set");
        const QByteArray fitted =
            json({"fit", corpusPath("atlas/aseprite-flixel/player.json"), "--animation", "fall"});
        QCOMPARE(jsonAt(fitted, "frames/0/name") + jsonAt(fitted, "frames/1/name"),
                 "\"fall:2\"\"fall:4\"");
    }

    void aReportNamesTheShapesAndTheGap() {
        const QByteArray report = json({"check", fight()});
        QCOMPARE(jsonAt(report, "pairs/0/verdict") + jsonAt(report, "pairs/0/shapes/a") +
                     jsonAt(report, "pairs/0/shapes/b"),
                 "\"phantom\"[\"foot\"][\"target\"]");
        QCOMPARE(jsonAt(report, "pairs/0/gap"),
                 jsonAt(json({"explain", fight(), "fighter", "dummy"}), "gap/distance"));
        QCOMPARE(runCli({"check", fight(), "--fail-on", "phantom"}).status, 1);
        QCOMPARE(jsonAt(json({"pair", box_.path("art/brawler.json"), box_.path("art/dummy.png"),
                              "--frame-a", "kick_3", "--offset", "60,1", "--test", "hitboxes"}),
                        "pairs/0/shapes/a"),
                 "[\"foot\"]");
    }

    void theMissMapGivesReachAndAPinHoldsIt() {
        const QByteArray map = json({"missmap", fight(), "fighter", "dummy", "--frames", "--shape",
                                     "foot", "--side", "right"});
        QCOMPARE(
            jsonAt(map, "reach/1"),
            R"({"sprite": "fighter", "frame": "kick_3", "shape": "foot", "toward": "right", "pixels": 44})");
        QVERIFY(jsonAt(map, "worstPhantom/gap").toDouble() > 10);
        QCOMPARE(runCli({"missmap", fight(), "fighter", "dummy", "--side", "up", "--test", "boxes"})
                     .status,
                 2);
        QCOMPARE(
            runCli(
                {"check",
                 fight(
                     R"("expect": [{"reach": "fighter", "pixels": 44, "frames": ["kick_3", "kick_4"]}],)")})
                .status,
            0);
        const ProgramRun run = runCli(
            {"check",
             fight(
                 R"("expect": [{"reach": "fighter", "pixels": 44, "frames": ["kick_2", "kick_3"]}],)")});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "fighter should reach 44 px to the right on frames kick_2 and "
                                 "kick_3, but it reaches 28 px on \"kick_2\".");
    }

    void pygameLoadsAMaskAsTheArtsShape() {
        QCOMPARE(runCli({"mask", fight(), "fighter", "-o", box_.path("mask.png")}).status, 0);
        const QString script =
            "import pygame, sys; a, b = (pygame.mask.from_surface(pygame.image.load(p)) for p in "
            "sys.argv[1:]); "
            "sys.exit(0 if 0 < a.count() == b.count() == a.overlap_area(b, (0, 0)) and "
            "a.get_size() == b.get_size() "
            "else 3)";
        const ProgramRun run = runProgram(
            pygamePython(), {"-c", script, box_.path("mask.png"), box_.path("art/brawler.png")});
        if (run.status < 0 || run.err.contains("ModuleNotFoundError"))
            QSKIP("pygame is not installed");
        QCOMPARE(run.status, 0);
    }
};

HITSCOPE_SUITE(HitboxCommandsTest)
#include "hitboxes_test.moc"
