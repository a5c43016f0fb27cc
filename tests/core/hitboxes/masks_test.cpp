#include <support/fixtures.h>
#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/mask_export.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/io/files.h>
#include <hitscope/report/findings.h>
#include <hitscope/scene/stroke.h>

#include <QDirIterator>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class MasksTest : public QObject {
    Q_OBJECT

    static Sprite loaded(ArtLibrary& library, Sprite sprite) {
        sprite.loaded = library.load(sprite);
        return sprite;
    }
    static void checkRoundTrip(const QString& path) {
        const Sandbox box;
        ArtLibrary library;
        const Sprite sprite = loaded(library, {.art = FileArt{{path}}});
        QVERIFY2(sprite.loaded.picture, qPrintable(path));
        const MaskSheet sheet = maskSheet(sprite, library, 100);
        QVERIFY2(sheet.incompleteFrames.isEmpty(), qPrintable(path));
        Sprite linked = sprite;
        linked.ownMask.source =
            FileArt{{writeMaskSheet(sheet, box.path("mask.png")).paths.front()}};
        linked.ownMask.isSheet = true;
        for (int frame = 0; frame < std::ssize(sprite.loaded.art->frames); ++frame) {
            const Sprite masked = copyWithFrame(linked, library, frame);
            QVERIFY2(frameMask(masked, 255) ==
                         frameMask(copyWithFrame(sprite, library, frame), 100),
                     qPrintable(path));
            QVERIFY2(!masked.loaded.maskIsStale, qPrintable(path));
        }
    }

private slots:
    void aStrokeMasksOnlyItsFrame() {
        ArtLibrary library;
        const Sprite plain = loaded(
            library, {.id = "a", .art = FileArt{{examplePath("art/brawler.json")}, "kick_3"}});
        Sprite painted = plain;
        QVERIFY(paintMask(painted, {{{2.5, 2.5}}, 1}, true));
        painted =
            parseScene(sceneText({.sprites = {painted}}, {}), "scene", library).scene.sprites[0];
        QCOMPARE(qAlpha(frameMask(painted, 1).pixel(2, 2)), 255);
        QCOMPARE(frameMask(copyWithFrame(painted, library, 4), 1),
                 frameMask(copyWithFrame(plain, library, 4), 1));
    }

    void theMaskOfFormat1IsEveryFrames() {
        const Sandbox box;
        box.write("mask.png", alphaRow({255, 0, 255}));
        ArtLibrary library;
        const QString text =
            R"({"hitscope": 1, "sprites": [{"id": "a", "mask": "mask.png", "image": "%1"}]})";
        const Sprite sprite = parseScene(text.arg(examplePath("art/brawler.json")).toUtf8(),
                                         box.path("scene"), library)
                                  .scene.sprites[0];
        QCOMPARE(frameMask(copyWithFrame(sprite, library, 4), 1), frameMask(sprite, 1));
        QCOMPARE(letters(frameMask(sprite, 1).copy(0, 0, 4, 1)), "w.w.");
    }

    void aSheetOfMasksIsLaidOutAsItsAtlas() {
        for (const QFileInfo& file :
             QDir(fixturePath("atlases")).entryInfoList({"*.json", "*.xml", "*.atlas"}))
            checkRoundTrip(file.filePath());
    }

    void realAtlasesAndTheirMasks() {
        if (corpusPath("atlas").isEmpty())
            QSKIP("HITSCOPE_CORPUS is not set");
        const QString player = corpusPath("atlas/aseprite-flixel/player.json");
        checkRoundTrip(player);
        ArtLibrary library;
        const Sprite kick = loaded(library, {.art = FileArt{{player}, "kick:15"}});
        Sprite masked = kick;
        masked.ownMask.source = FileArt{{player}};
        QCOMPARE(frameMask(loaded(library, masked), 1), frameMask(kick, 1));
    }

    void aLinkedSheetIsStaleOnAnyFrameEvenWhenCopied() {
        const Sandbox box;
        const FileArt strip{{box.write("a.png", alphaRow({255, 0, 255, 0}))}, "0", Grid{2, 1}};
        Sprite sprite{.id = "a", .art = strip};
        const auto link = [&](const QString& name) {
            ArtLibrary library;
            sprite.ownMask.source = FileArt{
                {writeMaskSheet(maskSheet(loaded(library, sprite), library, 1), box.path(name))
                     .paths.front()}};
            sprite.ownMask.isSheet = true;
        };
        const auto warnings = [&] {
            return joinProblems(parseScene(sceneText({.sprites = {sprite}}, {}), "scene").problems);
        };
        link("mask.png");
        QCOMPARE(warnings(), "");
        box.write("a.png", alphaRow({255, 0, 255, 255}));
        VERIFY_CONTAINS(warnings(), "the frame \"1\" has changed");
        link("copy.png");
        VERIFY_CONTAINS(warnings(), "the frame \"1\" has changed");
    }

    void onlyAMaskOfOursIsRenewed() {
        const Sandbox box;
        ArtLibrary library;
        const QString art = box.write("a.png", alphaRow({255, 0}));
        const MaskSheet sheet{{frameMask(loaded(library, {.art = FileArt{{art}}}), 1)}};
        const QString mask = writeMaskSheet(sheet, box.path("mask.png")).paths.front();
        QVERIFY(library.art({{mask}}));
        QCOMPARE(writeMaskSheet(sheet, mask, true).paths, QStringList(mask));
        QVERIFY_THROWS_EXCEPTION(InputError, writeMaskSheet(sheet, mask));
        QVERIFY_THROWS_EXCEPTION(InputError, writeMaskSheet(sheet, art, true));
    }

    void artThatChangesUnderAMaskIsWarnedOf() {
        const Sandbox box;
        ArtLibrary library;
        const Sprite sprite = loaded(
            library, {.id = "a", .art = FileArt{{box.write("a.png", alphaRow({255, 0, 0}))}}});
        Sprite painted = sprite;
        QVERIFY(paintMask(painted, {{{2.5, 0.5}}, 1}, true));
        Sprite linked = sprite;
        linked.ownMask.source =
            FileArt{{writeMaskSheet({{frameMask(sprite, 1)}}, box.path("mask.png")).paths.front()}};
        for (const Sprite& masked : {painted, linked}) {
            box.write("a.png", alphaRow({255, 0, 0}));
            QCOMPARE(
                joinProblems(parseScene(sceneText({.sprites = {masked}}, {}), "scene").problems),
                "");
            box.write("a.png", alphaRow({255, 255, 0}));
            VERIFY_CONTAINS(
                joinProblems(parseScene(sceneText({.sprites = {masked}}, {}), "scene").problems),
                "the art has changed since its mask was made");
        }
    }
};

HITSCOPE_SUITE(MasksTest)
#include "masks_test.moc"
