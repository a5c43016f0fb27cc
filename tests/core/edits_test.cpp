#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/raster/prepared_scene.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/stroke.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class EditsTest : public QObject {
    Q_OBJECT

    static Scene linked() {
        return {.sprites = {makeTestSprite("a", {"#"}), makeTestSprite("b", {"#"}),
                            makeTestSprite("c", {"#"})},
                .pieces = {{"p"}, {"q"}},
                .lines = SharedList<Line>{{"p", "a"}, {"p", "q"}},
                .expectations = {{Question::Touch, "b", "a"}}};
    }

    static QString describeOrder(const Scene& scene) {
        QString order;
        for (const Sprite& sprite : scene.sprites)
            order += sprite.id;
        return order;
    }

    static Bitmap collectSolidPixels(Sprite sprite, const Box& area) {
        sprite.loaded = ArtLibrary().load(sprite);
        return PreparedScene({.sprites = {sprite}}).rasters()[0].bits(area);
    }

private slots:
    void referencesFollowARename() {
        Scene scene = linked();
        renameObject(scene, "a", "hero");
        QCOMPARE((*scene.lines)[0].to, "hero");
        QCOMPARE(scene.expectations[0].b, "hero");
        VERIFY_CONTAINS(catchRefusal([&] { renameObject(scene, "b", "q"); }), "is taken");
        VERIFY_CONTAINS(catchRefusal([&] { renameObject(scene, "b", " "); }), "empty");
    }

    void referencesGoWithTheirObject() {
        Scene scene = linked();
        removeObjects(scene, {"a"});
        QCOMPARE(scene.lines->size(), 1);
        QVERIFY(scene.expectations.empty());
    }

    void copiesGetFreeIdsAndTheirLines() {
        Scene scene = linked();
        QCOMPARE(insert(scene, extract(scene, {"a", "p"})), QStringList({"a 2", "p 2"}));
        QVERIFY(hasLine(scene, "a 2", "p 2"));
        QCOMPARE(insert(scene, extract(scene, {"a 2"})), QStringList("a 3"));
    }

    void removingOneImpliedLineKeepsTheRest() {
        Scene scene{.pieces = {{"p"}, {"q"}, {"r"}}};
        removeLine(scene, "r", "p");
        QVERIFY(hasLine(scene, "p", "q"));
        QVERIFY(hasLine(scene, "q", "r"));
        QVERIFY(!hasLine(scene, "p", "r"));
    }

    void restacks() {
        Scene scene = linked();
        restack(scene, {"a"}, Restack::Forward);
        QCOMPARE(describeOrder(scene), "bac");
        restack(scene, {"a", "c"}, Restack::Back);
        QCOMPARE(describeOrder(scene), "acb");
    }

    void flipsTurnsAndOriginsKeepWhatTheyShould() {
        const Pose pose{{10, 20}, 30, {2, 1}, {3, 4}};
        const Vec2 corner = pose.toWorld({7, 1});
        QVERIFY((flipPose(pose, true, {50, 0}).toWorld({7, 1}) - Vec2{100 - corner.x, corner.y})
                    .length() < 1e-8);
        QVERIFY((rotatePose(pose, 90, {}).toWorld({7, 1}) - Vec2{-corner.y, corner.x}).length() <
                1e-8);
        QVERIFY((withOrigin(pose, {9, 9}).toWorld({7, 1}) - corner).length() < 1e-8);
    }

    void aWallIsAsThickAsAsked() {
        for (const int width : {1, 2, 3, 4, 7}) {
            const PositionedShape wall = Stroke{{{0.3, 10.6}, {40.3, 10.6}}, width}.shape();
            QCOMPARE(
                collectSolidPixels({.art = wall.shape, .pose = {wall.position}}, {20, 0, 1, 30})
                    .count(),
                width);
        }
    }

    void aDrawingGrowsAndIsRubbedOut() {
        Sprite drawing;
        for (const double y : {5.0, -20.0}) {
            drawOn(drawing, {{{0, y}, {9, y}}, 1});
            drawing.loaded = ArtLibrary().load(drawing);
        }
        QVERIFY(isDrawing(drawing));
        QVERIFY(erase(drawing, {{{4, 5}}, 1}));
        QCOMPARE(collectSolidPixels(drawing, {-30, -30, 60, 60}).count(), 19);
    }

    void aMaskIsPaintedInTheFrameAndLeavesTheArt() {
        Sprite sprite = makeTestSprite("a", {"#..", "..."});
        sprite.pose.scale.x = -1;
        const ArtSource art = sprite.art;
        QVERIFY(paintMask(sprite, {{{-2.5, 1.5}}, 1}, true));
        QVERIFY(sprite.art == art);
        QCOMPARE(qAlpha(std::get<EmbeddedArt>(sprite.ownMask.source).image.pixel(2, 1)), 255);
        QCOMPARE(collectSolidPixels(sprite, {-3, 0, 3, 2}).count(), 2);
    }
};

HITSCOPE_SUITE(EditsTest)
#include "edits_test.moc"
