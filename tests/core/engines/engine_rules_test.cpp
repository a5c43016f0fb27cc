#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/analysis/explanation.h>
#include <hitscope/formats/scene_file.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class EngineRulesTest : public QObject {
    Q_OBJECT

    static Raster getRaster(Sprite sprite, const Pose& pose, Engine engine) {
        sprite.pose = pose;
        return PreparedScene(Scene{.settings = {.engine = engine}, .sprites = {sprite}})
            .rasters()[0];
    }

    /// Of the first row, from x = 0.
    static QList<int> readAlphas(const Raster& raster, int count) {
        QList<int> alphas;
        for (int x = 0; x < count; ++x)
            alphas << qAlpha(raster.colourAt({x, 0}));
        return alphas;
    }

private slots:
    void eachRoundsAPositionInItsOwnWay() {
        const auto lefts = [](Engine engine) {
            QList<int> all;
            for (const double x : {-2.5, -1.7, 0.5, 1.5, 2.5, 2.7})
                all << getRaster(makeTestSprite("a", {"###"}), {.position = {x, 0}}, engine)
                           .box()
                           .x;
            return all;
        };
        QCOMPARE(lefts(Engine::Canvas), QList({-2, -2, 1, 2, 3, 3}));
        QCOMPARE(lefts(Engine::Pygame), QList({-2, -1, 0, 1, 2, 2}));
        QCOMPARE(lefts(Engine::Pygame23), QList({-3, -2, 1, 2, 3, 3}));
        QCOMPARE(lefts(Engine::GameMaker), QList({-2, -2, 0, 2, 2, 3}));
        QCOMPARE(lefts(Engine::Flash), lefts(Engine::Pygame));
    }

    void mirroringInPlaceKeepsTheBox() {
        const Sprite bar = makeTestSprite("a", {"###"});
        for (const Engine engine :
             {Engine::Flash, Engine::Flixel, Engine::Pygame, Engine::GameMaker})
            QCOMPARE(
                getRaster(bar, {.position = {3.6, 0}, .scale = {-1, 1}, .origin = {3, 0}}, engine)
                    .box(),
                getRaster(bar, {.position = {3.6, 0}}, engine).box());
    }

    void pygamePlacesByTheCentreWhenTheOriginIsThere() {
        const Pose pose{.position = {7.4, 0.5}, .origin = {2.5, 0.5}};
        QCOMPARE(getRaster(makeTestSprite("a", {"#####"}), pose, Engine::Pygame).box(),
                 (Box{5, 0, 5, 1}));
    }

    void gameMakerTakesTheLaterTexelOnAnEdge() {
        const Sprite comb = makeTestSprite("a", {"#.#.", "#.#."});
        QCOMPARE(readAlphas(getRaster(comb, {.scale = {0.5, 0.5}}, Engine::Canvas), 2),
                 QList({255, 255}));
        QCOMPARE(readAlphas(getRaster(comb, {.scale = {0.5, 1}}, Engine::GameMaker), 2),
                 QList({0, 0}));
    }

    void gameMakerTestsAllFramesAtOnce() {
        const Sandbox sandbox;
        const FileArt strip{
            {sandbox.write("strip.png", alphaRow({255, 0, 0, 0, 0, 255}))}, "0", Grid{3, 1}};
        Sprite sprite = loadArt({.sprites = {{"a", strip}}}).scene.sprites[0];
        QCOMPARE(readAlphas(getRaster(sprite, {}, Engine::GameMaker), 3), QList({255, 0, 255}));
        QCOMPARE(readAlphas(getRaster(sprite, {}, Engine::Canvas), 3), QList({255, 0, 0}));
        const Scene scene{.settings = {.engine = Engine::GameMaker},
                          .sprites = {sprite, makeTestSprite("b", {"#"}, {2, 0})}};
        const PreparedScene prepared(scene);
        VERIFY_CONTAINS(explain(prepared, evaluatePair(prepared, 0, 1)).notes.join(' '),
                        "The current frame of a does not touch.");
        QCOMPARE(readAlphas(PreparedScene(loadArt(selfContained(scene)).scene).rasters()[0], 3),
                 QList({255, 0, 255}));
        sprite.solid.maskPerFrame = true;
        QCOMPARE(readAlphas(getRaster(sprite, {}, Engine::GameMaker), 3), QList({255, 0, 0}));
    }

    void flixelCutsTheOffsetAndNotThePositions() {
        const auto pairsAt = [](double a, double b) {
            const Scene scene{.settings = {.engine = Engine::Flixel},
                              .sprites = {makeTestSprite("a", {"##"}, {a, 0}),
                                          makeTestSprite("b", {"##"}, {b, 0})}};
            return findAll(PreparedScene(scene)).pairTally().found;
        };
        QCOMPARE(pairsAt(0.4, 2.3), 1);
        QCOMPARE(pairsAt(2.3, 0.4), 1);
        QCOMPARE(pairsAt(0.6, 2.6), 0);
    }

    void smoothingBleedsAndAHalvedImageIsAveragedFirst() {
        const Sprite dot = makeTestSprite("a", {".#..", ".#.."});
        QCOMPARE(readAlphas(getRaster(dot, {.position = {0.25, 0}}, Engine::CanvasSmooth), 4),
                 QList({0, 191, 63, 0}));
        QCOMPARE(readAlphas(getRaster(dot, {.position = {0.25, 0}, .scale = {0.5, 0.5}},
                                      Engine::CanvasSmooth),
                            2),
                 QList({127, 31}));
    }

    void theNotesSayWhenSmoothingDecides() {
        Scene scene{.settings = {.stride = 1},
                    .sprites = {makeTestSprite("a", {".#.."}, {0.25, 0}),
                                makeTestSprite("b", {"#"}, {2, 0})}};
        const auto explained = [&] {
            const PreparedScene prepared(scene);
            return explain(prepared, evaluatePair(prepared, 0, 1));
        };
        QVERIFY(explained().smoothingDecides);
        VERIFY_CONTAINS(explained().notes.join(' '), "under the engine canvas-smooth this is hit");
        scene.sprites.edit(1).pose.position.x = 3;
        QVERIFY(!explained().smoothingDecides);
        QVERIFY(!explained().notes.join(' ').contains("Approximate"));
        scene.sprites.edit(1).pose = {.position = {1, 0}, .rotation = 10};
        VERIFY_CONTAINS(explained().notes.join(' '), "Approximate: \"b\" is rotated");
    }

    void movingByWholePixelsRendersNothing() {
        Dice dice(3);
        for (const EngineTraits& facts : engines)
            for (int round = 0; round < 20; ++round) {
                Scene scene = randomScene(dice, 1, 30, 20);
                scene.settings.engine = facts.engine;
                scene.sprites.edit(0).pose.position =
                    Vec2{1.0 * dice.between(0, 80), 1.0 * dice.between(0, 80)} * 0.125;
                const PreparedScene before(scene);
                const Raster& first = before.rasters()[0];
                if (first.box().empty())
                    continue;
                const auto mask = first.mask(first.box());
                scene.sprites.edit(0).pose.position = scene.sprites[0].pose.position + Vec2{101, 7};
                const Raster moved = before.updated(scene).rasters()[0];
                QVERIFY2(moved.mask(moved.box()) == mask, facts.key);
            }
    }
};

HITSCOPE_SUITE(EngineRulesTest)
#include "engine_rules_test.moc"
