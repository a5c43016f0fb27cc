#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/raster/prepared_scene.h>
#include <hitscope/studies/offset_map/hitbox_map.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ShapeLimitsTest : public QObject {
    Q_OBJECT

    /// Discs of 1,000 points each.
    static Hitboxes discs(std::size_t count) {
        std::vector<Vec2> ring(1000);
        for (int point = 0; Vec2 & corner : ring)
            corner = Pose{.rotation = 0.36 * point++}.turn() * 100;
        return Hitboxes(count, {HitShape(ring)});
    }

private slots:
    void aFrameHasAtMostTenThousandPoints() {
        const auto refusalAt = [](std::size_t count) {
            Problems warnings;
            return catchRefusal([&] {
                parseHitboxes(hitboxesText({.frames = {{"a", discs(count)}}}), "a.hitboxes",
                              warnings);
            });
        };
        QCOMPARE(refusalAt(10), "");
        VERIFY_CONTAINS(refusalAt(11), "limit of 10,000 points");
    }

    void aMapOfTooManyPointsIsRefused() {
        const PreparedScene scene({.settings = {.test = PairTest::Hitboxes},
                                   .sprites = {withShapes(makeTestSprite("a", {"#"}), discs(5))}});
        const std::vector frames{scene.rasters()[0]};
        VERIFY_CONTAINS(catchRefusal([&] { mapHitboxTest(frames, frames, {}, {}); }),
                        "limit is 16,777,216");
    }
};

HITSCOPE_SUITE(ShapeLimitsTest)
#include "shape_limits_test.moc"
