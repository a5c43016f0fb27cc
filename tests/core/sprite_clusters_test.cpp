#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/paint/sprite_clusters.h>
#include <hitscope/report/writers.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class SpriteClustersTest : public QObject {
    Q_OBJECT

    /// Pieces that all see each other, which makes `count` × (`count` − 1) / 2 lines.
    static SceneReport reportOnPieces(int count) {
        Scene scene;
        for (int index = 0; index < count; ++index)
            scene.pieces.push_back(
                {QString("p%1").arg(index), toVec({index % 16 * 3, index / 16 * 3})});
        return {"lines", findAll(PreparedScene(scene))};
    }

private slots:
    void aPilesOverlapIsThatOfItsPairs() {
        for (int seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            Scene scene;
            if (seed % 2 == 1)
                scene.untestedGroups = {{"a", "a"}, {"a", ""}};
            for (int index = 0; index < 60; ++index) {
                Sprite sprite =
                    makeTestSprite(QString::number(index),
                                   randomArt(dice, dice.between(20, 70), dice.between(20, 40)),
                                   toVec({dice.between(-40, 10), dice.between(480, 515)}));
                sprite.group = dice.pick({"", "a", "b"});
                scene.sprites.push_back(sprite);
            }
            const Findings findings = findAll(PreparedScene(scene));
            const SpriteClusters clusters(findings);
            QVERIFY(!clusters.empty());
            const Box area{-30, 470, 90, 70};
            Bitmap byPairs(area.width, area.height);
            for (const PairFinding& pair : findings.pairs)
                if (clusters.holds(pair))
                    byPairs.draw(overlapBits(findings.scene.rasters()[pair.a],
                                             findings.scene.rasters()[pair.b], area),
                                 {});
            Bitmap bySprites(area.width, area.height);
            clusters.forEachOverlap(findings.scene, area, [&](const Bitmap& bits, Point at) {
                bySprites.draw(bits, at - area.topLeft());
            });
            QVERIFY(bySprites == byPairs);
            QVERIFY(byPairs.count() > 0);
        }
    }

    void aLevelAmongItsSpritesIsNoPile() {
        Scene scene{.sprites = {makeTestSprite("ground", blankImage(400, 8)),
                                makeTestSprite("walls", blankImage(400, 8))}};
        for (int index = 0; index < 40; ++index)
            scene.sprites.push_back(
                makeTestSprite(QString::number(index), {"#"}, {index * 10.0, 0}));
        QVERIFY(SpriteClusters(findAll(PreparedScene(scene))).empty());
    }

    void aPageIsBoundedAndSaysSo() {
        const QByteArray page = writeReport({reportOnPieces(202)}, ReportFormat::Html);
        QCOMPARE(page.count("<article "), 20'000);
        QCOMPARE(page.count("<div class=\"slices\">"), 1'000);
        VERIFY_CONTAINS(page, "The worst 20,000 of 20,301 are listed.");
    }

    void cancellingStopsAPageAtTheNextFinding() {
        const SceneReport report = reportOnPieces(40);
        ReportPart part = makeReportPart(report);
        std::atomic<bool> stop = false;
        int made = 0;
        part.lists[2].at = [&, make = part.lists[2].at](std::size_t index) {
            stop = ++made == 5;
            return make(index);
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, makeHtmlWriter({})->add(part, {&stop}));
        QCOMPARE(made, 5);
    }
};

HITSCOPE_SUITE(SpriteClustersTest)
#include "sprite_clusters_test.moc"
