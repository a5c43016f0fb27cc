#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_file.h>
#include <hitscope/formats/format.h>
#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class AtlasTest : public QObject {
    Q_OBJECT

    static Art atlas(const QString& name) { return readArt(fixturePath("atlases/" + name)); }
    static QString frame(const Art& art, const QString& name) {
        return letters(*art.frames[frameIndex(art, name)].picture);
    }

    const QStringList sameFrames{"object.json", "starling.xml", "generic.xml", "old.atlas",
                                 "new.atlas"};
    const QString trimmedFlag = "....../....../.rg.../.b.w../......";

private slots:
    void undoesTrimsAndTurns() {
        for (const QString& name : sameFrames) {
            const Art art = atlas(name);
            QCOMPARE(name + frame(art, "walk_2"), name + "rg./b.w");
            QCOMPARE(name + frame(art, "walk_1.png"), name + trimmedFlag);
            QCOMPARE(frameIndex(art, "walk_2"), 0);
            QCOMPARE(joinProblems(art.warnings), "");
        }
        QCOMPARE(frame(atlas("new.atlas"), "bar"), "wk");
    }

    void readsAnyPartOfAFrame() {
        Dice dice(5);
        for (const QString& name : sameFrames) {
            const PicturePtr picture = atlas(name).frames[1].picture;
            for (int round = 0; round < 100; ++round) {
                const Box part = Box::spanning({dice.between(0, 5), dice.between(0, 4)},
                                               {dice.between(0, 5), dice.between(0, 4)});
                QCOMPARE(picture->read(part), picture->read(picture->box()).copy(toRect(part)));
            }
        }
    }

    void readsPivots() {
        for (const QString name : {"object.json", "starling.xml", "generic.xml"})
            QCOMPARE(atlas(name).frames[0].pivot, Vec2({1.5, 2}));
        QCOMPARE(atlas("pixi-0.json").frames[0].pivot, Vec2({3, 1}));
        QVERIFY(!atlas("aseprite.json").frames[0].pivot);
        QCOMPARE(atlas("aseprite.json").frames[2].pivot, Vec2({1, 3}));
    }

    void takesAMissingHalfOfAPivotFor0() {
        const Sandbox sandbox;
        copyFixtures("atlases", sandbox);
        const Art art =
            readArt(sandbox.write("half.xml", QByteArray(R"(<TextureAtlas imagePath="page.png">
            <SubTexture name="a" x="0" y="0" width="3" height="2" pivotY="2"/>
            <SubTexture name="b" x="0" y="0" width="3" height="2" pivotX="1.5"/></TextureAtlas>)")));
        QCOMPARE(art.frames[0].pivot, Vec2({0, 2}));
        QCOMPARE(art.frames[1].pivot, Vec2({1.5, 0}));
    }

    void keepsAllOfAPaddedFrame() {
        const Sandbox sandbox;
        QImage page = blankImage(4, 3);
        page.setPixel(1, 1, qRgb(255, 0, 0));
        page.setPixel(2, 1, qRgb(0, 0, 255));
        sandbox.write("padded.png", page);
        const Art art = readArt(sandbox.write("padded.json", QByteArray(R"({"frames": {
            "whole": {"frame": {"x": 0, "y": 0, "w": 4, "h": 3}, "sourceSize": {"w": 2, "h": 1},
                      "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 1}},
            "trimmed": {"frame": {"x": 0, "y": 0, "w": 4, "h": 3}, "sourceSize": {"w": 3, "h": 4},
                        "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 1}}},
            "meta": {"slices": [{"keys": [{"bounds": {"x": 0, "y": 0}, "pivot": {"x": 1, "y": 0}}]}]}})")));
        QCOMPARE(listFrames(art),
                 QStringList({"whole=..../.rb./....", "trimmed=...../..rb./...../....."}));
        QCOMPARE(art.frames[0].pivot, Vec2({2, 1}));
    }

    void saysHowPixiShowsAScaledPage() {
        const Sandbox sandbox;
        copyFixtures("atlases", sandbox);
        const auto scaled = [&](const QByteArray& scale) {
            return readArt(sandbox.write(
                "scaled.json", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}}},
                "meta": {"image": "page.png", "scale": )" +
                                   scale + "}}"));
        };
        QCOMPARE(listFrames(scaled("2")), QStringList("a=rg./b.w"));
        VERIFY_CONTAINS(joinProblems(scaled("2").warnings),
                        "PixiJS shows a frame of 3×2 px at 1.5×1");
        VERIFY_CONTAINS(joinProblems(scaled("\"0.5\"").warnings),
                        "at 6×4; for a PixiJS game, scale the sprite by 2");
        QCOMPARE(joinProblems(scaled("\"1\"").warnings), "");
    }

    void readsAnimatesSpritemap() {
        QCOMPARE(listFrames(atlas("spritemap.json")),
                 QStringList({"0000=rg./b.w", "0001=rg./b.w"}));
    }

    void saysWhatOtherJsonOfArtToolsIs() {
        const Sandbox sandbox;
        const QString dump =
            sandbox.write("sprite.json", QByteArray(R"({"filename": "a.aseprite", "width": 3,
            "height": 2, "frames": [{"duration": 0.2}], "tilesets": [], "layers": [{"name": "body"}]})"));
        QCOMPARE(classifyFile(dump), FileKind::Unknown);
        VERIFY_CONTAINS(catchRefusal([&] { readArt(dump); }),
                        "sprite.json: this is not an image or an atlas, but the JSON of Aseprite's "
                        "export script");
        VERIFY_CONTAINS(catchRefusal([&] { renderedLevel(dump); }),
                        "but the JSON of Aseprite's export script");
        const QString timeline =
            sandbox.write("Animation.json", QByteArray(R"({"AN": {}, "MD": {"FRT": 24}})"));
        VERIFY_CONTAINS(catchRefusal([&] { readArt(timeline); }),
                        "Adobe Animate texture atlas; open spritemap1.json");
    }

    void readsAnimations() {
        QCOMPARE(describeAnimations(atlas("object.json")), QStringList("walk=0,1"));
        QCOMPARE(describeAnimations(atlas("old.atlas")), QStringList("walk=1,0"));
        const Art tagged = atlas("aseprite.json");
        QCOMPARE(describeAnimations(tagged), QStringList({"bounce=0,1,2,1", "back=2,1"}));
        QCOMPARE(tagged.frames[1].milliseconds, 250);
        QCOMPARE(frameIndex(tagged, "back"), 2);
    }

    void readsEveryPage() {
        QCOMPARE(listFrames(atlas("phaser.json")),
                 QStringList({"flag=rg./b.w", "corner=rg./b..", "bar=kw"}));
        const Art packs = atlas("pixi-0.json");
        QCOMPARE(listFrames(packs), QStringList({"flag=rg./b.w", "bar=kw"}));
        QCOMPARE(describeAnimations(packs), QStringList("wave=1,0"));
        QCOMPARE(packs.files.size(), 4);
    }

    void takesFilesAsWindowsWritesThem() {
        const Sandbox sandbox;
        sandbox.write("Bilder ü/Page.PNG", fixtureBytes("atlases/page.png"));
        sandbox.write("other.png", fixtureBytes("atlases/other.png"));
        for (const QString& name : sameFrames) {
            QByteArray text =
                "\xef\xbb\xbf" + fixtureBytes("atlases/" + name).replace("\n", "\r\n");
            text.replace("page.png",
                         name.endsWith("json") ? "bilder ü\\\\page.png" : "bilder ü\\page.png");
            sandbox.write("Atlas.TXT", text.replace("\"w\": 3", "\"w\": \"3\""));
            const Art art = readArt(sandbox.path("atlas.txt"));
            QCOMPARE(frame(art, "walk_1"), trimmedFlag);
            QCOMPARE(joinProblems(art.warnings), "");
        }
    }

    void findsAnImageThatHasMoved() {
        const Sandbox sandbox;
        const QString path = sandbox.write("game/hero.xml", fixtureBytes("atlases/starling.xml"));
        sandbox.write("another game/page.png", fixtureBytes("atlases/other.png"));
        VERIFY_CONTAINS(catchRefusal([&] { readArt(path); }),
                        "hero.xml: the image \"page.png\" is missing");
        sandbox.write("game/images/hero.png", fixtureBytes("atlases/page.png"));
        const Art art = readArt(path);
        QCOMPARE(frame(art, "walk_1"), trimmedFlag);
        VERIFY_CONTAINS(joinProblems(art.warnings), "\"images/hero.png\" is used in its place");
        QVERIFY(art.files.contains(sandbox.path("game/page.png")));
    }

    void namesWhatIsWrong() {
        const Sandbox sandbox;
        copyFixtures("atlases", sandbox);
        const auto changed = [&](const QString& name, const char* from, const char* to) {
            return readArt(sandbox.write(name, fixtureBytes("atlases/" + name).replace(from, to)));
        };
        VERIFY_CONTAINS(catchRefusal([&] { changed("object.json", "\"w\": 3,", ""); }),
                        "line 2, frames.walk_2.png.frame.w");
        VERIFY_CONTAINS(catchRefusal([&] { changed("starling.xml", "x=\"3\"", "x=\"three\""); }),
                        "line 5: x is \"three\"");
        VERIFY_CONTAINS(catchRefusal([&] { changed("old.atlas", "xy: 5, 0", "xy: 5"); }),
                        "line 16: xy must be 2 numbers");
        VERIFY_CONTAINS(catchRefusal([&] { frameIndex(atlas("starling.xml"), "wlak_1"); }),
                        "did you mean \"walk_1\"");
        VERIFY_CONTAINS(joinProblems(changed("starling.xml", "x=\"3\"", "x=\"6\"").warnings),
                        "\"walk_1\" reaches past its page");
        const Art repeated = changed("starling.xml", "walk_1", "walk_2");
        QCOMPARE(frame(repeated, "walk_2 (2)"), trimmedFlag);
        VERIFY_CONTAINS(joinProblems(repeated.warnings),
                        "more than one frame is called \"walk_2\"");
    }

    void cutsGrids() {
        QVERIFY(gridCells({2, 3, 1, 2}, 9, 9) ==
                std::vector<Box>({{1, 1, 2, 3}, {5, 1, 2, 3}, {1, 6, 2, 3}, {5, 6, 2, 3}}));
        const Art sheet = readArt(fixturePath("tiled/tiles.png"));
        QCOMPARE(listFrames(sliceArt(sheet, {2, 2})), QStringList({"0=rg/b.", "1=ww/wk"}));
        VERIFY_CONTAINS(catchRefusal([&] {
                            sliceArt(sheet, {3, 3});
                        }),
                        "no cell of 3×3 px fits this sheet of 4×2 px");
    }

    void opensATilesetAsArt() {
        QCOMPARE(listFrames(readArt(fixturePath("tiled/things.tsj"))),
                 QStringList({"4=rg./b.w", "7=g./.w"}));
    }
};

HITSCOPE_SUITE(AtlasTest)
#include "atlas_test.moc"
