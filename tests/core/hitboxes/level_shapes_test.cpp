#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/collision/shape_contact.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/geometry/convex_overlap.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class LevelShapesTest : public QObject {
    Q_OBJECT

    static HitShape randomShapeOrLine(Dice& dice, int extent) {
        if (!dice.oneIn(4))
            return randomShape(dice, extent);
        const Vec2 start{dice.between(0, 4 * extent) / 4.0, dice.between(0, 4 * extent) / 4.0};
        return HitShape::line({start, start + Vec2{dice.between(1, 9) / 2.0, 0},
                               start + Vec2{1, dice.between(1, 9) / 2.0}});
    }
    static Affine randomTransform(Dice& dice, int extent) {
        return toAffine({{dice.between(0, 4 * extent) / 4.0, dice.between(0, 4 * extent) / 4.0},
                         dice.pick({0.0, 0.0, 90.0, 33.0}),
                         {dice.pick({1.0, 1.0, -1.0}), dice.pick({1.0, 1.0, 2.0})}});
    }

private slots:
    void theFastTestAgreesWithTheMinkowskiDifference() {
        Dice dice(11);
        int answered = 0;
        for (int round = 0; round < 3000; ++round) {
            const PlacedShape a{randomShapeOrLine(dice, 8), randomTransform(dice, 4)};
            const PlacedShape b{randomShape(dice, 8), randomTransform(dice, 4)};
            const std::optional<bool> fast = meetByCores(a, b);
            if (!fast)
                continue;
            ++answered;
            Bitmap slow(1, 1);
            markMeetingMoves(a, b, slow, {});
            QVERIFY2(*fast == slow.get({}), qPrintable(QString::number(round)));
        }
        QVERIFY(answered > 1000);
    }

    void aQueryFindsWhatTestingEveryTileFinds() {
        Dice dice(12);
        int met = 0;
        for (int round = 0; round < 12; ++round) {
            std::vector<Hitboxes> shapes{{},
                                         {{randomShapeOrLine(dice, 8)}},
                                         {{randomShape(dice, 30)}, {randomShape(dice, 6)}}};
            std::vector<Box> reaches;
            reaches.reserve(shapes.size());
            for (const Hitboxes& own : shapes)
                reaches.push_back(computeShapeBounds(own, {}));
            std::vector<TilePlacement> placements;
            for (int index = 0; index < 1600; ++index)
                if (const Point cell{index % 80, index / 80}; dice.oneIn(12))
                    placements.push_back({{cell.x * 16 - 90, cell.y * 16},
                                          static_cast<std::uint32_t>(dice.between(0, 2)),
                                          cell});
            const Affine toWorld = randomTransform(dice, 9);
            const auto tiles = std::make_shared<TileShapes>(
                std::make_shared<PlacedTiles>(placements, reaches, QStringList()), shapes, Point());
            const Collider level({.kind = ColliderGeometry::Kind::Tiles, .tiles = tiles}, toWorld,
                                 {});
            for (int probe = 0; probe < 60; ++probe) {
                const Vec2 at =
                    toWorld({dice.between(-400, 4800) / 4.0, dice.between(-40, 1300) / 4.0});
                const PlacedShape body{randomShape(dice, dice.pick({10, 40, 700})),
                                       {{1, 0}, {0, 1}, at}};
                std::int64_t expected = 0;
                for (const TilePlacement& tile : placements)
                    for (const Hitbox& hitbox : shapes[tile.imageIndex])
                        expected +=
                            meet({hitbox.shape, toWorld * Affine{{1, 0}, {0, 1}, toVec(tile.at)}},
                                 body)
                                ? 1
                                : 0;
                const Collider other({.kind = ColliderGeometry::Kind::Shapes,
                                      .shapes = std::make_shared<Hitboxes>(Hitboxes{{body.shape}})},
                                     body.toWorld, {});
                QCOMPARE(listShapeOverlaps(level, other)[ShapeRelation::Tested].count, expected);
                QCOMPARE(testedShapesMeet(other, level), expected > 0);
                met += expected > 0 ? 1 : 0;
            }
        }
        QVERIFY(met > 50);
    }

    void aLineMeetsOnlyAnInterior() {
        const PlacedShape square{{HitShapeKind::Rect, {0, 0, 4, 4}}};
        QVERIFY(!meet(square, {HitShape::line({{-2, 4}, {9, 4}})}));
        QVERIFY(meet(square, {HitShape::line({{-2, 3.99}, {9, 3.99}})}));
        QVERIFY(!meet({HitShape::line({{0, 0}, {4, 4}})}, {HitShape::line({{4, 0}, {0, 4}})}));
        QVERIFY(meet(square, {{HitShapeKind::HalfPlane, {60'000, 3.9, 0, -1}}}));
        QVERIFY(!meet(square, {{HitShapeKind::HalfPlane, {60'000, 4, 0, -1}}}));
    }

    void anImportedLevelIsTestedByItsShapesAndTheFindingNamesThem() {
        const Sandbox box;
        ArtLibrary library;
        Scene scene = importLevel(library, writeShapedMap(box, "Walls", "0,1")).scene;
        QCOMPARE(scene.settings.test, PairTest::Hitboxes);
        scene.sprites.push_back(withShapes(makeTestSprite("hero", {"#"}, {2, -1}),
                                           {{{HitShapeKind::Rect, {0, 0, 0.5, 1.4}}, "foot"}}));
        const auto describe = [](const Scene& tested) {
            const Findings findings = findAll(PreparedScene(tested));
            return sentence(findings, findings.pairs.at(0));
        };
        const QString named = "hero's foot and the one-way top of tile 0 of \"shaped\" in cell (1, "
                              "0) of Walls overlap";
        VERIFY_CONTAINS(describe(scene), named);
        VERIFY_CONTAINS(describe(parseTestScene(sceneText(selfContained(scene), {}))), named);
    }
};

HITSCOPE_SUITE(LevelShapesTest)
#include "level_shapes_test.moc"
