#include "naive.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/analysis/explanation.h>
#include <hitscope/analysis/pixel_history.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ExplanationTest : public QObject {
    Q_OBJECT

    static std::vector<Point> collectSolidPixels(const Scene& scene, int sprite) {
        std::vector<Point> solids;
        const Box box = naive::box(scene.sprites[sprite]);
        for (int k = 0; k < box.area(); ++k)
            if (const Point pixel = pairSample(box, 1, k); naive::solid(scene, sprite, pixel))
                solids.push_back(pixel);
        return solids;
    }

    static double gapBetween(Point p, Point q) {
        return std::hypot(std::max(std::abs(p.x - q.x) - 1, 0),
                          std::max(std::abs(p.y - q.y) - 1, 0));
    }

    static QString notesOnLine(const Scene& scene) {
        const PreparedScene prepared(scene);
        return explain(prepared, evaluateLine(prepared, {false, 0}, {false, 1})).notes.join(' ');
    }

    static QString notesOnPair(const Scene& scene) {
        const PreparedScene prepared(scene);
        return explain(prepared, evaluatePair(prepared, 0, 1)).notes.join(' ');
    }

private slots:
    void gapsAndPartingMovesEqualBruteForce() {
        int touching = 0;
        for (unsigned seed = 0; seed < 1000; ++seed) {
            Dice dice(seed);
            const Scene scene = randomScene(dice, 2, dice.pick({4, 10, 90}), 18);
            const PreparedScene prepared(scene);
            const Raster& a = prepared.rasters()[0];
            const Raster& b = prepared.rasters()[1];
            if (touches(a, b)) {
                ++touching;
                double shortest = 1e9;
                for (int k = 0; k < 81 * 81; ++k)
                    if (const Point move = pairSample({-40, -40, 81, 81}, 1, k);
                        toVec(move).length() < shortest && !touches(a, b.moved(move)))
                        shortest = toVec(move).length();
                const Separation found = parting(a, b).value();
                QCOMPARE(toVec(found.move).length(), shortest);
                QVERIFY(!touches(a, b.moved(found.move)));
                continue;
            }
            double nearest = 1e9;
            const std::vector<Point> ofB = collectSolidPixels(scene, 1);
            for (const Point p : collectSolidPixels(scene, 0))
                for (const Point q : ofB)
                    nearest = std::min(nearest, gapBetween(p, q));
            const std::optional<Clearance> found = clearance(a, b);
            QCOMPARE(found ? found->distance : 1e9, nearest);
            if (found) {
                QVERIFY(a.solidAt(found->ofA));
                QVERIFY(b.solidAt(found->ofB));
                QVERIFY(qFuzzyCompare(1 + gapBetween(found->ofA, found->ofB), 1 + nearest));
            }
        }
        QVERIFY(touching > 20);
    }

    void theNormalPointsOutOfAFloor() {
        const PreparedScene scene({.sprites = {makeTestWall("floor", {0, 0, 100, 20}),
                                               makeTestWall("crate", {40, -8, 10, 10})}});
        const Separation found = parting(scene.rasters()[0], scene.rasters()[1]).value();
        QVERIFY(found.move == (Point{0, -2}));
        QVERIFY(found.normal == (Vec2{0, -1}));
    }

    void thresholdLimitsForetellEveryVerdict() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            Scene scene = randomScene(dice, 4, 20, 24);
            const PreparedScene first(scene);
            const ThresholdLimits ofPair = computeThresholdLimits(first, evaluatePair(first, 0, 1));
            const LineFinding line = evaluateLine(first, {false, 0}, {false, 1});
            const ThresholdLimits ofLine = computeThresholdLimits(first, line);
            for (const int threshold : {1, 2, 26, 27, 127, 128, 129, 255}) {
                scene.settings.threshold = threshold;
                QCOMPARE(ofPair.verdictAt(threshold), naive::pair(scene, 0, 1).verdict());
                QCOMPARE(ofLine.verdictAt(threshold), naive::line(scene, line.line).verdict());
            }
        }
    }

    void namesTheCausesOfAPair() {
        VERIFY_CONTAINS(notesOnPair({.sprites = {makeTestSprite("a", {".........#"}),
                                                 makeTestSprite("b", {"##########"})}}),
                        "only 2 of its 10 columns");
        const QString glow = notesOnPair({.sprites = {makeTestSprite("a", alphaRow({0, 24, 255})),
                                                      makeTestSprite("b", alphaRow({255, 255}))}});
        VERIFY_CONTAINS(glow, "only faint glow");
        VERIFY_CONTAINS(glow, "clear at threshold 25 or more");
        VERIFY_CONTAINS(glow, "image of b is fully opaque");
        QVERIFY(!glow.contains("image of a"));
        QVERIFY(!glow.contains("share the factor"));
        VERIFY_CONTAINS(notesOnPair({.sprites = {makeTestSprite("a", {"#"}),
                                                 makeTestSprite("b", {"#"}, {4, 5})}}),
                        "a gap of 5 px");
    }

    void namesTheCausesOfALine() {
        const QString thin = notesOnLine(
            {.sprites = {makeTestWall("wall", {4, -5, 2, 10})}, .pieces = {{"a"}, {"b", {25, 0}}}});
        VERIFY_CONTAINS(thin, "2 px thick along this line, thinner than the step of 10");
        VERIFY_CONTAINS(thin, "two directions disagree: stepping from b finds");
        Scene crack{{.corners = Corners::Open},
                    {makeTestWall("up", {1, 0, 1, 1}), makeTestWall("down", {0, 1, 1, 1})},
                    {{"a"}, {"b", {3, 3}}}};
        VERIFY_CONTAINS(notesOnLine(crack), "slips through a corner beside (1, 0)");
        crack.sprites = {makeTestWall("thick", {1, -9, 30, 30})};
        QCOMPARE(notesOnLine(crack).contains("corner"), false);
    }

    void aPixelsHistoryNamesTexelAlphaAndReading() {
        Scene scene{{.threshold = 100, .stride = 2},
                    {makeTestSprite("glow", alphaRow({255, 255, 40, 40, 40}), {15, 0}),
                     makeTestSprite("bar", {"#####"}, {10, 0})}};
        scene.sprites.edit(0).pose.scale.x = -1;
        const Findings findings = findAll(PreparedScene(scene));
        const auto wordsAt = [&](int x) {
            return describePixelHistory(findings, pixelHistory(findings, {x, 0}));
        };
        QCOMPARE(wordsAt(12)[0].account, "texel (2, 0), alpha 40 < threshold 100: not solid");
        QCOMPARE(wordsAt(12)[2].account, "k = 2 in the overlap box: read as sample 2");
        QCOMPARE(wordsAt(13)[2].account, "k = 3 in the overlap box: skipped by stride 2");
        QCOMPARE(wordsAt(14)[2].account,
                 "k = 4 in the overlap box: read as sample 3, which is the hit");
        QVERIFY(wordsAt(15).empty());
    }
};

HITSCOPE_SUITE(ExplanationTest)
#include "explanation_test.moc"
