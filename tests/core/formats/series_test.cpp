#include <core/studies/traces.h>
#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/series.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class SeriesTest : public QObject {
    Q_OBJECT

    /// Each is a pixel wider than the one before, and solid only in its last.
    static void writeImages(const Sandbox& sandbox, const QStringList& names) {
        for (int index = 0; index < names.size(); ++index) {
            QImage image = blankImage(index + 1, 1);
            image.setPixel(index, 0, qRgb(255, 0, 0));
            sandbox.write(names[index], image);
        }
    }

private slots:
    void readsEveryNumberInOrder() {
        const Sandbox sandbox;
        writeImages(sandbox, {"Art/bat_1.png", "Art/Bat_2.PNG", "Art/bat_10.png", "Art/bat_.png",
                              "Art/bat_3b.png"});
        const Art art = readArt(sandbox.path("art/bat_#.png"));
        QCOMPARE(listFrames(art), QStringList({"bat_1=r", "Bat_2=.r", "bat_10=..r"}));
        QCOMPARE(describeAnimations(art), QStringList("bat=0,1,2"));
        QCOMPARE(frameIndex(art, "bat_10.png"), 2);
        QCOMPARE(joinProblems(art.warnings), "");
    }

    void readsJustARange() {
        const Sandbox sandbox;
        writeImages(sandbox, {"a08.png", "a09.png", "a10.png", "a11.png"});
        QCOMPARE(listFrames(readArt(sandbox.path("a{09..10}.png"))),
                 QStringList({"a09=.r", "a10=..r"}));
        QCOMPARE(listFrames(readArt(sandbox.path("a{11..10}.png"))),
                 QStringList({"a11=...r", "a10=..r"}));
        VERIFY_CONTAINS(catchRefusal([&] { readArt(sandbox.path("a{10..12}.png")); }),
                        "a12.png: there is no such file");
        VERIFY_CONTAINS(catchRefusal([&] { readArt(sandbox.path("a{1..999999999}.png")); }),
                        "limit");
    }

    void isNeverGuessed() {
        const Sandbox sandbox;
        writeImages(sandbox, {"c1.png", "c12.png", "c#.png"});
        QCOMPARE(listFrames(readArt(sandbox.path("c1.png"))), QStringList("c1=r"));
        QCOMPARE(listFrames(readArt(sandbox.path("c#.png"))), QStringList("c#=..r"));
        VERIFY_CONTAINS(catchRefusal([&] { readArt(sandbox.path("c#2.png")); }),
                        "c#2.png: there is no such file");
        VERIFY_CONTAINS(catchRefusal([&] { readArt(sandbox.path("d#.png")); }),
                        "none with a number in place of the #");
    }

    void namesTheFileAtFault() {
        const Sandbox sandbox;
        sandbox.write("a1.gif", fixtureBytes("images/disposal.gif"));
        VERIFY_CONTAINS(joinProblems(readArt(sandbox.path("a#.gif")).warnings),
                        "a1.gif: as one of a series");
        sandbox.write("a2.gif", QByteArray());
        VERIFY_CONTAINS(catchRefusal([&] { readArt(sandbox.path("a#.gif")); }),
                        "a2.gif: the file is empty");
    }

    void watchesAndGuardsEveryFile() {
        const Sandbox sandbox;
        writeImages(sandbox, {"a08.png", "a09.png"});
        ArtLibrary library;
        const FileArt source{{sandbox.path("a#.png")}};
        QCOMPARE(library.art(source)->frames.size(), 2U);
        for (const char* name : {"a#.png", "a07.png", "a08.png", "a09.png", "a10.png"})
            QVERIFY2(library.files().contains(sandbox.path(name)), name);
        QVERIFY(
            !catchRefusal([&] { return writeFile(sandbox.path("a09.png"), "lost"); }).isEmpty());
        library.forget(sandbox.write("a10.png", alphaRow({255})));
        QCOMPARE(library.art(source)->frames.size(), 3U);
    }

    void findsTheSeriesOfAFile() {
        const Sandbox sandbox;
        writeImages(sandbox,
                    {"orc1_walk1@2x.png", "orc1_walk2@2x.png", "orc2_walk2@2x.png", "lone7.png"});
        const SeriesMember member =
            findSeriesContaining(sandbox.path("orc1_walk2@2x.png")).value_or(SeriesMember());
        QCOMPARE(member.series, sandbox.path("orc1_walk#@2x.png"));
        QCOMPARE(member.frame, "orc1_walk2@2x");
        QCOMPARE(member.files, 2);
        QVERIFY(!findSeriesContaining(sandbox.path("lone7.png")));
        QCOMPARE(artName(sandbox.path("Run (#).png")), "Run");
        QCOMPARE(artName(sandbox.path("jump/#.png")), "jump");
    }

    void playsInASceneAStudyAndATrace() {
        const Sandbox sandbox;
        writeImages(sandbox, {"art/bat1.png", "art/bat2.png", "art/bat3.png"});
        const QString path = sandbox.write(
            "a.hitscope", sceneText({.settings = {.stride = 1},
                                     .sprites = {{"bat", FileArt{{sandbox.path("art/bat#.png")}}},
                                                 makeTestSprite("nail", {"#"}, {2, 0})}},
                                    sandbox.path("a.hitscope")));
        ArtLibrary library;
        const Scene scene = loadScene(path, library).scene;
        QCOMPARE(animatedFrames(PreparedScene(scene), 0, library).names,
                 QStringList({"bat1", "bat2", "bat3"}));
        QCOMPARE(describeEvents(
                     runReplay("tick,id,x,y,frame\n0,bat,0,0,1\n1,bat,0,0,2\n2,bat,0,0,bat3.png\n",
                               scene))
                     .at(0),
                 "bat and nail touch on ticks 1 to 2, at first by 1 px from (2, 0).");
    }
};

HITSCOPE_SUITE(SeriesTest)
#include "series_test.moc"
