#include "support/faulty_art.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include <hitscope/analysis/explanation.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/format.h>
#include <hitscope/io/files.h>
#include <hitscope/studies/audit/accepted.h>
#include <hitscope/studies/audit/auditor.h>
#include <hitscope/studies/audit/fault_scene.h>

#include <QBuffer>
#include <QDir>
#include <QPainter>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class AuditorTest : public QObject {
    Q_OBJECT

    static QStringList listFindings(const Audit& audit, const QString& folder,
                                    Severity least = Severity::Note) {
        QStringList all;
        for (const ArtFinding& finding : audit.findings)
            if (finding.fault.severity >= least)
                all << finding.fault.kindWord() + (' ' + finding.title().mid(folder.size() + 1));
        all.sort();
        return all;
    }

    static QStringList audited(const Sandbox& box) {
        const QString folder = QDir::cleanPath(box.path());
        const auto audit = Auditor().run({folder}, {});
        return listFindings(*audit, folder) +
               joinProblems(audit->problems).split('\n', Qt::SkipEmptyParts);
    }

    static QByteArray quoted(const char* text) { return QByteArray(text).replace('\'', '"'); }

    /// Writes hero.png, with a slime in each cell that `cells` marks with #, and a file that cuts
    /// it.
    static void writeStrip(const Sandbox& box, const QByteArray& cells, const char* frames = "") {
        QImage image = blankImage(48 * static_cast<int>(cells.size()), 48);
        for (int index = 0; index < cells.size(); ++index)
            if (cells[index] == '#')
                QPainter(&image).drawImage(48 * index, 0, paddedArt("slime", {48, 48}, {14, 18}));
        box.write("hero.png", image);
        box.write(
            "hero.hitboxes",
            quoted("{'hitboxes': 1, 'image': 'hero.png', 'grid': {'cell': [48, 48]}, 'frames': [") +
                quoted(frames) + "]}");
    }

    /// Accepts all that there is, and tells how many findings are open after `change`.
    static qsizetype openAfter(const Sandbox& box, const std::function<void()>& change) {
        const QString path = box.path("hitscope-accepted.json");
        acceptFindings(path, Auditor().run({box.path()}, {})->findings, {});
        change();
        return std::ranges::count_if(
            Auditor().run({box.path()}, {})->findings,
            [accepted = AcceptedFindings(path, {})](const ArtFinding& finding) {
                return !accepted.holds(finding);
            });
    }

    /// Three cells of 48 px. The second has a stray pixel, and the third is empty.
    static QImage page() {
        QImage image = paddedArt("slime", {144, 48}, {14, 18});
        QPainter(&image).drawImage(48, 0, paddedArt("slime", {48, 48}, {14, 18}));
        image.setPixel(50, 3, 0xff000000);
        return image;
    }

private slots:
    void findsWhatWasPlantedAndNothingElse() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        const auto audit = Auditor().run({folder}, {});
        QCOMPARE(listFindings(*audit, folder),
                 (QStringList{"empty coin.png", "haze bat.png", "hitbox tree.hitboxes",
                              "jitter hero/walk_3.png", "opaque chest.png", "stray slime.png",
                              "thin lancer.png"}));
        QVERIFY(std::ranges::is_sorted(audit->findings, std::greater(),
                                       [](const ArtFinding& each) { return each.fault.severity; }));
        QCOMPARE(listFindings(*Auditor().run({folder}, {}, {.threads = 1}), folder),
                 listFindings(*audit, folder));
    }

    void eachSceneShowsItsHarm() {
        const Sandbox box;
        const auto audit = Auditor().run({writeFaultyArt(box)}, {});
        constexpr std::array verdicts{Verdict::Clear,  Verdict::Found,  Verdict::Found,
                                      Verdict::Found,  Verdict::Missed, Verdict::Found,
                                      Verdict::Phantom};
        for (const ArtFinding& finding : audit->findings) {
            const PreparedScene scene(loadArt(makeFaultScene(finding, audit->settings)).scene);
            QCOMPARE(evaluatePair(scene, 0, scene.spriteIndex("probe")).result.verdict(),
                     verdicts[static_cast<std::size_t>(finding.fault.kind)]);
        }
    }

    void aPageIsAuditedAsItsFramesAndOnlyOnce() {
        const Sandbox box;
        box.write("pages/all.png", page());
        box.write("a.atlas",
                  QByteArray("pages/all.png\nrest\nbounds:0,0,48,48\nrun\nbounds:48,0,48,48\n"));
        box.write(
            "b.xml",
            quoted("<TextureAtlas imagePath='pages/all.png'><SubTexture name='run' x='48' y='0' "
                   "width='48' height='48'/></TextureAtlas>"));
        QCOMPARE(audited(box), QStringList("stray a.atlas, frame run"));
        QCOMPARE(Auditor().run({box.path()}, {})->findings.at(0).fault.at, (Box{2, 3, 1, 1}));
    }

    void aGridMayHaveUnusedCells() {
        const Sandbox box;
        box.write("hero.png", page());
        box.write(
            "hero.hitboxes",
            quoted(
                "{'hitboxes': 1, 'image': 'hero.png', 'grid': {'cell': [48, 48]}, 'frames': []}"));
        QCOMPARE(audited(box), QStringList("stray hero.hitboxes, frame 1"));
    }

    void onlyTheEndsOfARowAreUnused() {
        const Sandbox box;
        writeStrip(box, ".#..#..");
        QCOMPARE(audited(box),
                 (QStringList{"empty hero.hitboxes, frame 2", "empty hero.hitboxes, frame 3"}));
        writeStrip(box, "...");
        QCOMPARE(audited(box), QStringList("empty hero.hitboxes"));
    }

    void anAcceptedFindingHidesNoOther() {
        const Sandbox blank;
        const char* atlas = "{'frames': {'a': {'frame': {'x': 96, 'y': 0, 'w': 48, 'h': 48}}, 'b': "
                            "{'frame': {'x': 0, "
                            "'y': 0, 'w': 48, 'h': 48}}}, 'meta': {'image': 'page.png'}}";
        blank.write("page.png", page());
        blank.write("hero.json", quoted(atlas));
        QCOMPARE(openAfter(blank, [&] { blank.write("page.png", blankImage(144, 48)); }), 1);

        const Sandbox box;
        const auto writeShapes = [&](const QByteArray& ofSecond) {
            const QByteArray both =
                "{'rect': [14, 18, 20, 16]}, {'rect': [14, 18, 20, 16], 'role': 'hurt'}";
            writeStrip(box, "###",
                       QByteArray("{'name': '0', 'shapes': [" + both +
                                  "]}, {'name': '1', 'shapes': [" + ofSecond +
                                  "]}, {'name': '2', 'shapes': [" + both + "]}"));
        };
        writeShapes("{'rect': [14, 18, 20, 16]}");
        QCOMPARE(openAfter(box, [&] { writeShapes(""); }), 1);
    }

    void twoFaultsWithOneSentenceAreBothListed() {
        const Sandbox box;
        QImage block = blankImage(90, 30);
        QPainter(&block).fillRect(35, 5, 20, 20, Qt::gray);
        box.write("block.png", block);
        box.write("block.hitboxes",
                  quoted("{'hitboxes': 1, 'frames': [{'name': 'block', 'shapes': [{'rect': [35, 5, "
                         "20, 20]}, {'rect': [0, 5, 10, 20]}, {'rect': [80, 5, 10, 20]}]}]}"));
        QCOMPARE(audited(box), QStringList(2, "hitbox block.hitboxes"));
    }

    void theGraverOfTwoFilesOnOnePageCounts() {
        const Sandbox box;
        box.write("page.png", page());
        for (const char* name : {"editor.json", "hero.json"})
            box.write(
                name,
                quoted("{'frames': {'a': {'frame': {'x': 48, 'y': 0, 'w': 48, 'h': 48}}}, 'meta': "
                       "{'image': 'page.png'}}"));
        const QString folder = QDir::cleanPath(box.path());
        QVERIFY(listFindings(*Auditor().run({folder}, {}), folder, Severity::Warning)
                    .contains("stray hero.json, frame a"));
    }

    void shapesWithoutArtAreAFindingUntilItComes() {
        const Sandbox box;
        box.write("slime.hitboxes", quoted("{'hitboxes': 1, 'frames': []}"));
        Auditor auditor;
        VERIFY_CONTAINS(auditor.run({box.path()}, {})->findings.at(0).fault.sentence,
                        "names no image");
        box.write("slime.png", paddedArt("slime", {48, 48}, {14, 18}));
        QVERIFY(auditor.run({box.path()}, {})->findings.empty());
    }

    void aNameMakesANoteOfWhatItCannotExcuse() {
        const Sandbox box;
        for (const char* name : {"shadow_knight.png", "ui/arrow.png", "sparks.png"})
            box.write(name, page().copy(48, 0, 48, 48));
        const auto audit = Auditor().run({box.path()}, {});
        const QString folder = QDir::cleanPath(box.path());
        QCOMPARE(listFindings(*audit, folder),
                 (QStringList{"stray shadow_knight.png", "stray ui/arrow.png"}));
        QCOMPARE(listFindings(*audit, folder, Severity::Warning),
                 QStringList("stray shadow_knight.png"));
    }

    void specksThatStayPutAreNoSparks() {
        for (const int drift : {0, 3}) {
            const Sandbox box;
            for (int number = 0; number < 3; ++number) {
                QImage frame = paddedArt("slime", {48, 48}, {14, 18});
                for (const int x : {2, 30})
                    frame.setPixel(x + drift * number, 3, 0xffffffff);
                box.write(QString("run_%1_48x48.png").arg(number), frame);
            }
            QCOMPARE(audited(box).size(), drift == 0 ? 6 : 0);
        }
    }

    void aPingPongJittersToo() {
        std::vector<AuditedFrame> frames;
        std::vector<PicturePtr> pictures;
        for (const int y : {9, 9, 4, 9, 9})
            frames.push_back(auditFrame({.picture = pictures.emplace_back(
                                             imagePicture(paddedArt("knight", {56, 52}, {10, y})))},
                                        {}, {}));
        auditAnimation(frames, {0, 1, 2, 3, 4, 3, 2, 1}, "fallen_knight",
                       [&](int index) { return pictures[index]; });
        QVERIFY(frames[2].faults.size() == 1);
        QVERIFY(frames[2].faults[0].severity == Severity::Warning);
    }

    void aBrokenAtlasIsNoPlainImage() {
        for (const char* text : {"", "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n"}) {
            const Sandbox box;
            box.write("hero.png", page());
            const QString path = box.write("hero.json", QByteArray(text));
            QCOMPARE(QFileInfo(Auditor().run({box.path()}, {})->problems.at(0).file),
                     QFileInfo(path));
        }
    }

    void whatHasGrownOrIsAnotherFaultIsNotAccepted() {
        const Sandbox box;
        const QString path = box.path("accepted.json");
        const std::array known{
            ArtFinding{
                box.path("a.png"), "a", {ArtFaultKind::Haze, Severity::Warning, Box{0, 0, 4, 4}}},
            ArtFinding{box.path("a.tscn"),
                       {},
                       {.kind = ArtFaultKind::Hitbox, .sentence = "It is not convex."}}};
        acceptFindings(path, known, {});
        const AcceptedFindings accepted(path, {});
        QVERIFY(accepted.holds(known[0]));
        QVERIFY(accepted.holds(known[1]));
        QVERIFY(!accepted.holds(
            {box.path("a.png"), "a", {ArtFaultKind::Haze, Severity::Warning, Box{0, 0, 40, 40}}}));
        QVERIFY(!accepted.holds(
            {box.path("a.png"), "a", {ArtFaultKind::Haze, Severity::Error, Box{0, 0, 4, 4}}}));
        QVERIFY(!accepted.holds({box.path("a.tscn"),
                                 "run",
                                 {.kind = ArtFaultKind::Hitbox, .sentence = "It lies far off."}}));
        box.write("x/a/1.txt", QByteArray());
        box.write("x/b/1.txt", QByteArray());
        QCOMPARE(findAcceptedFile({box.path("x/b"), box.path("x/a")}),
                 box.path("x/hitscope-accepted.json"));
    }

    void whatALevelUsesMayBeOpaque() {
        const Sandbox box;
        box.write("one.png", QImage(writeFaultyArt(box) + "/chest.png"));
        QVERIFY(QDir(box.path("art")).removeRecursively());
        QCOMPARE(audited(box), QStringList("opaque one.png"));
        box.write(
            "town.tmx",
            quoted(
                "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                "<imagelayer name='a'><image source='one.png'/></imagelayer></map>"));
        QCOMPARE(audited(box), QStringList());
    }

    void aShapeIsMissedOnOneOfSeveralFiles() {
        const Sandbox box;
        for (const QString number : {"1", "2", "3"}) {
            box.write("run" + number + ".png", paddedArt("slime", {32, 32}, {2, 4}));
            if (number != "2")
                box.write(
                    "run" + number + ".hitboxes",
                    quoted("{'hitboxes': 1, 'frames': [{'shapes': [{'rect': [2, 4, 26, 20]}]}]}"));
        }
        QCOMPARE(audited(box), QStringList("hitbox run2.png"));
    }

    void invalidShapesAreFindings() {
        const Sandbox box;
        box.write("bow.png", paddedArt("slime", {32, 32}, {2, 4}));
        box.write("bow.hitboxes", quoted("{'hitboxes': 1, 'frames': [{'shapes': [{'polygon': [[0, "
                                         "0], [9, 9], [9, 0], [0, 9]]}]}]}"));
        const QByteArray scene =
            quoted("[gd_scene format=3]\n[sub_resource type='%1' id='1']\npoints = "
                   "PackedVector2Array(0, 0, 9, 0, 4, 2, 9, 9, 0, 9)\n"
                   "[node name='A' type='Area2D']\n[node name='S' type='CollisionShape2D' "
                   "parent='.']\nshape = SubResource('1')\n");
        box.write("dent.tscn", QByteArray(scene).replace("%1", "ConvexPolygonShape2D"));
        box.write("edge.tscn", QByteArray(scene).replace("%1", "SegmentShape2D"));
        QCOMPARE(audited(box), (QStringList{"hitbox bow.hitboxes", "hitbox dent.tscn"}));
    }

    void anAcceptedInvalidShapeHidesNoOtherFault() {
        const Sandbox box;
        QImage strip(4 * 32, 32, QImage::Format_ARGB32);
        strip.fill(Qt::transparent);
        for (int cell = 0; cell < 4; ++cell)
            QPainter(&strip).drawImage(32 * cell, 0, paddedArt("slime", {32, 32}, {2, 4}));
        box.write("run.png", strip);
        const auto writeSheet = [&](const QByteArray& lastShape) {
            box.write(
                "run.hitboxes",
                quoted("{'hitboxes': 1, 'grid': {'cell': [32, 32]}, 'frames': ["
                       "{'name': 0, 'shapes': [{'rect': [2, 4, 26, 20]}]},"
                       "{'name': 1, 'shapes': [{'polygon': [[0, 0], [9, 9], [9, 0], [0, 9]]}]},"
                       "{'name': 2, 'shapes': [{'rect': [2, 4, 26, 20]}]},"
                       "{'name': 3, 'shapes': [{'rect': %1}]}]}")
                    .replace("%1", lastShape));
            return Auditor().run({box.path()}, {})->findings;
        };
        const auto before = writeSheet("[2, 4, 26, 20]");
        QCOMPARE(before.size(), 1U);
        acceptFindings(box.path("accepted.json"), before, {});
        const AcceptedFindings accepted(box.path("accepted.json"), {});

        const auto after = writeSheet("[90, 4, 26, 20]");
        QCOMPARE(after.size(), 2U);
        QVERIFY(accepted.holds(after[0]));
        QVERIFY(!accepted.holds(after[1]));
        QCOMPARE(after[1].frame, "3");
    }

    void otherFilesOfAProjectArePassedOver() {
        const Sandbox box;
        box.write("package.json", quoted("{'name': 'game'}"));
        box.write("half.json", quoted("{'name': "));
        box.write("App.tsx", QByteArray("export const App = () => <div/>;"));
        box.write("notes.txt", QByteArray("frames to do"));
        box.write(
            "Hero.cs.meta",
            QByteArray("fileFormatVersion: 2\nguid: 1\nMonoImporter:\n  serializedVersion: 2\n"));
        box.write("room.yy", quoted("{'resourceType': 'GMRoom'}"));
        box.write("menu.tscn", quoted("[gd_scene format=3]\n[node name='A' type='Control']\n"));
        QCOMPARE(audited(box), QStringList());
    }

    void aBrokenFileStopsNothingAndLoopsEnd() {
        SKIP_ON_WINDOWS("symbolic links");
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        box.write("art/cut.png", readFile(folder + "/slime.png").left(60));
        box.write("art/lost.atlas", QByteArray("gone.png\nrest\nbounds:0,0,8,8\n"));
        QVERIFY(QFile::link(folder, folder + "/hero/again"));
        QVERIFY(QFile::link(folder + "/slime.png", folder + "/twin.png"));
        const auto audit = Auditor().run({folder, folder + "/bat.png"}, {});
        QCOMPARE(audit->findings.size(), 7U);
        QCOMPARE(audit->problems.size(), 2U);
        QCOMPARE(audit->problems[0].file, folder + "/lost.atlas");
        QCOMPARE(audit->problems[1].file, folder + "/cut.png");
    }

    void aJpegWithWordsInItIsAnImage() {
        QImage photo(16, 16, QImage::Format_RGB32);
        photo.fill(Qt::red);
        photo.setText("Description", "\ntick,id,x,y\n0,a,1,2\nxy: 1, 2\n");
        QBuffer jpeg;
        QVERIFY(photo.save(&jpeg, "jpg"));
        const Sandbox box;
        QCOMPARE(readArt(box.write("a.jpg", jpeg.data())).frames.at(0).picture->box().width, 16);
    }

    void theNextRunFollowsTheFolder() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        Auditor auditor;
        const auto first = auditor.run({folder}, {});
        QVERIFY(QFile::remove(folder + "/slime.png"));
        QVERIFY(QFile::copy(folder + "/clean/slime.png", folder + "/slime.png"));
        QVERIFY(QFile::remove(folder + "/coin.png"));
        box.write("art/key.png", blankImage(4, 4));
        QCOMPARE(listFindings(*auditor.run({folder}, {}), folder),
                 listFindings(*Auditor().run({folder}, {}), folder));
        QCOMPARE(auditor.run({folder}, {})->findings.size(), first->findings.size() - 1);
        QCOMPARE(auditor.run({folder}, {}), auditor.run({folder}, {}));
        QCOMPARE(auditor.run({folder}, {4, 2})->findings.size(), first->findings.size() - 3);
    }

    void aCancelledRunCanGoOn() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        std::atomic<bool> stop = false;
        Auditor auditor;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled,
            auditor.run({folder}, {}, {&stop, [&](double done) { stop = done > 0.2; }, 1}));
        QCOMPARE(auditor.run({folder}, {})->findings.size(), 7U);
    }

    void acceptedFindingsKeepWhatPeopleWrote() {
        const Sandbox box;
        const QString folder = writeFaultyArt(box);
        const auto audit = Auditor().run({folder}, {});
        const QString path = box.write(
            "hitscope-accepted.json",
            quoted(
                R"({'team': 9007199254740993, 'findings': [{'file': 'art\\hero\\*', 'note': 'a limp'}]})"));
        QCOMPARE(findAcceptedFile({folder + "/hero"}), path);
        const auto held = [&] {
            const AcceptedFindings known(path, {});
            return std::ranges::count_if(audit->findings,
                                         [&](const ArtFinding& each) { return known.holds(each); });
        };
        QCOMPARE(held(), 1);
        acceptFindings(path, audit->findings, {});
        QCOMPARE(held(), 7);
        for (const ArtFinding& finding : audit->findings)
            QCOMPARE(catchRefusal([&] { restoreFinding(path, finding, {}); }).isEmpty(),
                     finding.fault.kind != ArtFaultKind::Jitter);
        QCOMPARE(held(), 1);
        VERIFY_CONTAINS(readFile(path), "9007199254740993");
        VERIFY_CONTAINS(readFile(path), "a limp");
        box.write("hitscope-accepted.json",
                  quoted("{'findings': [{'file': 'a.png', 'knid': 'thin'}]}"));
        VERIFY_CONTAINS(catchRefusal([&] { held(); }), "did you mean");
    }

    void realSpritesAndAtlasesAreClean() {
        if (corpusPath("sprites").isEmpty())
            QSKIP("HITSCOPE_CORPUS is not set");
        const QString corpus = QDir::cleanPath(corpusPath("."));
        const auto audit = Auditor().run(
            {corpus + "/sprites", corpus + "/atlas", corpus + "/tiled", corpus + "/ldtk"}, {});
        QVERIFY(audit->frames > 500);
        QVERIFY(audit->problems.empty());
        QCOMPARE(listFindings(*audit, corpus, Severity::Warning),
                 QStringList("opaque sprites/allegro/examples/data/alexlogo.bmp"));
    }
};

HITSCOPE_SUITE(AuditorTest)
#include "auditor_test.moc"
