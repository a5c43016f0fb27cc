#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>

#include <QTest>

#include <thread>

using namespace hitscope;
using namespace hitscope::test;

class ArtLibraryTest : public QObject {
    Q_OBJECT

private slots:
    void sharesOnePicture() {
        ArtLibrary library;
        const Sprite cell{.art = FileArt{{fixturePath("tiled/tiles.png")}, "1", Grid{2, 2}}};
        QCOMPARE(letters(*library.load(cell).picture), "ww/wk");
        QCOMPARE(library.load(cell).picture, library.load(cell).picture);
    }

    void warnsOnlyOfSolidBoxesThatMatter() {
        ArtLibrary library;
        const FileArt solid{{fixturePath("images/solid.bmp")}};
        const auto warnings = [&](const Sprite& sprite) {
            library.load(sprite);
            return joinProblems(library.warnings({.sprites = {sprite}}));
        };
        VERIFY_CONTAINS(warnings({.art = solid}),
                        "solid.bmp: it has no alpha, so every pixel is solid");
        QCOMPARE(warnings({.art = solid, .solid = {.alpha = {.colourKey = 0xff000000}}}), "");
        QCOMPARE(warnings({.art = solid, .solid = {.alpha = {.brightness = true}}}), "");
        QCOMPARE(warnings({.art = solid, .ownMask = {solid}}), "");
        QCOMPARE(warnings({.art = solid, .collides = false}), "");
    }

    void followsTheFilesOfALevel() {
        const Sandbox sandbox;
        copyFixtures("tiled", sandbox);
        QFile::remove(sandbox.path("tiles.png"));
        ArtLibrary library;
        const Sprite walls{.art = LayerArt{{sandbox.path("encoding-csv.tmx")}, {}, "Walls"}};
        VERIFY_CONTAINS(library.load(walls).failure->text(), "\"tiles.png\" is missing");
        QCOMPARE(library.files(),
                 QStringList({sandbox.path("encoding-csv.tmx"), sandbox.path("tiles.tsx"),
                              sandbox.path("tiles.png")}));

        for (const auto& [image, expected] : {std::pair("tiled/tiles.png", "rgww/b.wk/..gr/...b"),
                                              {"atlases/page.png", "rg.b/b.w./..gr/...b"}}) {
            library.forget(sandbox.write("tiles.png", fixtureBytes(image)));
            QCOMPARE(letters(*library.load(walls).picture), expected);
        }
        const Sprite mistyped{.art = LayerArt{{sandbox.path("encoding-csv.tmx")}, {}, "Wals"}};
        VERIFY_CONTAINS(library.load(mistyped).failure->text(), "did you mean \"Walls\"");
    }

    void noticesALayerThatHasGrown() {
        const Sandbox sandbox;
        copyFixtures("tiled", sandbox);
        ArtLibrary library;
        Scene ofFormat1 = importLevel(library, sandbox.path("infinite.tmx")).scene;
        ofFormat1.import.reset();
        saveScene(ofFormat1, sandbox.path("a.hitscope"));
        QCOMPARE(joinProblems(loadScene(sandbox.path("a.hitscope")).problems), "");
        sandbox.write("infinite.tmx",
                      fixtureBytes("tiled/infinite.tmx").replace("x=\"20\"", "x=\"-20\""));
        VERIFY_CONTAINS(joinProblems(loadScene(sandbox.path("a.hitscope")).problems),
                        "set the origin of \"Ground\" to [64, 32]");
    }

    void findsAFileInTheWrongCaseThatComesLater() {
        const Sandbox sandbox;
        sandbox.write("Art/One.PNG", blankImage(1, 1));
        ArtLibrary library;
        const Sprite two{.art = FileArt{{sandbox.path("art/two.png")}}};
        QVERIFY(library.load({.art = FileArt{{sandbox.path("art/one.png")}}}).picture);
        QVERIFY(library.load(two).failure);
        library.forget(sandbox.write("Art/TWO.png", blankImage(2, 1)));
        QCOMPARE(library.load(two).picture->box().width, 2);
    }

    void holdsNoLockWhileItReads() {
        ArtLibrary library;
        const FileArt film{{fixturePath("images/film.png")}};
        const FileArt flag{{fixturePath("images/flag.webp")}};
        std::atomic<bool> stop = true;
        int visits = 0;
        // The listener runs in the middle of the read, and the other thread must end before it
        // returns.
        library.art(film, {.listener = [&](double) {
                        std::thread([&] {
                            const Scene scene{.sprites = {{.art = film}}};
                            if (library.art(flag) && library.warnings(scene).empty() &&
                                !library.files().isEmpty())
                                ++visits;
                            try {
                                library.art(film, {.stop = &stop});
                            } catch (const Cancelled&) {
                                ++visits;
                            }
                        }).join();
                    }});
        QCOMPARE(visits, 2 * 3);
    }

    void readsAgainAfterACancelledRead() {
        ArtLibrary library;
        std::atomic<bool> stop = false;
        const QString path = fixturePath("tiled/town.tmx");
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, library.level(path, {}, {&stop, [&](double done) { stop = done > 0.5; }}));
        QCOMPARE(library.level(path)->layers.size(), 5U);
    }
};

HITSCOPE_SUITE(ArtLibraryTest)
#include "art_library_test.moc"
