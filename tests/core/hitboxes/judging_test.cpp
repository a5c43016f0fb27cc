#include <core/studies/traces.h>
#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/analysis/explanation.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/collision/pair.h>
#include <hitscope/collision/separation.h>
#include <hitscope/studies/offset_map/hitbox_map.h>
#include <hitscope/studies/sweep/sweep_findings.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class JudgingTest : public QObject {
    Q_OBJECT

    static Hitbox rect(const char* name, HitboxRole role, std::vector<double> numbers) {
        return {{HitShapeKind::Rect, std::move(numbers)}, name, role};
    }
    static Sprite withRandomShapes(Dice& dice, Sprite sprite) {
        Hitboxes shapes;
        for (int count = dice.between(0, 3); count > 0; --count)
            shapes.push_back(
                {randomShape(dice, 12), {}, static_cast<HitboxRole>(dice.between(0, 2))});
        return withShapes(std::move(sprite), shapes);
    }
    static Scene tested(const Sprite& a, const Sprite& b) {
        return {.settings = {.test = PairTest::Hitboxes}, .sprites = {a, b}};
    }
    static QString describeFirstPair(const Scene& scene) {
        const Findings findings = findAll(PreparedScene(scene));
        return findings.pairs.empty() ? "no pair" : sentence(findings, findings.pairs.front());
    }
    /// Its foot reaches 4 px past its art.
    static Sprite kicker() {
        return withShapes(makeTestSprite("hero", {"##", "##"}),
                          {rect("torso", HitboxRole::Body, {0, 0, 1, 2}),
                           rect("foot", HitboxRole::Hit, {3, 0, 3, 1})});
    }

private slots:
    void rolesSayWhatIsTestedAgainstWhat() {
        using enum HitboxRole;
        const auto hits = [](const std::vector<HitboxRole>& ofA,
                             const std::vector<HitboxRole>& ofB) {
            std::array<Hitboxes, 2> shapes;
            // Only the first shape of each lies where the other's does.
            for (int side = 0; side < 2; ++side)
                for (const HitboxRole role : side == 0 ? ofA : ofB)
                    shapes[side].push_back(
                        rect("", role, {shapes[side].empty() ? 0 : 10.0 + 10 * side, 0, 1, 1}));
            return evaluatePair(
                       PreparedScene(tested(withShapes(makeTestSprite("a", {"#"}), shapes[0]),
                                            withShapes(makeTestSprite("b", {"#"}), shapes[1]))),
                       0, 1)
                .result.game();
        };
        QVERIFY(hits({Hit}, {Hurt}));
        QVERIFY(hits({Hurt}, {Hit}));
        QVERIFY(hits({Body}, {Body}));
        QVERIFY(hits({Hit}, {Body}));
        QVERIFY(hits({Body, Hurt}, {Body}));
        QVERIFY(hits({Hit}, {}));
        QVERIFY(!hits({Hit}, {Hit}));
        QVERIFY(!hits({Hurt}, {Hurt}));
        QVERIFY(!hits({Body}, {Hurt}));
        QVERIFY(!hits({Hit}, {Body, Hurt}));
        QVERIFY(!hits({Hurt}, {}));
    }

    void eachVerdictNamesItsShapes() {
        const auto at = [](Vec2 position) {
            return describeFirstPair(tested(kicker(), makeTestSprite("bee", {"#"}, position)));
        };
        QCOMPARE(at({5, 0}), "The game sees a hit, yet hero and bee do not touch: hero's foot and "
                             "bee's box overlap, 3 px short of the art.");
        QCOMPARE(at({0, 1}), "The game sees a hit: hero's torso and bee's box overlap, and their "
                             "pixels touch by 1 px.");
        QCOMPARE(at({1, 1}), "The game sees no hit, yet hero and bee touch by 1 px: none of the "
                             "tested shapes overlap.");
        QCOMPARE(at({4, 1}), "no pair");
        Sprite turned = kicker();
        turned.pose.scale = {-2, 1};
        VERIFY_CONTAINS(describeFirstPair(tested(turned, makeTestSprite("bee", {"#"}, {-12, 0}))),
                        "7 px short of the art");
    }

    void everyPairIsFoundAndKeptUpToDate() {
        Dice dice(6);
        for (int round = 0; round < 15; ++round) {
            Scene scene = randomScene(dice, 14, 50, 12);
            scene.settings.test = PairTest::Hitboxes;
            Findings findings = findAll(PreparedScene(scene));
            for (int index = 0; index < scene.sprites.size(); ++index)
                scene.sprites.edit(index) = withRandomShapes(dice, scene.sprites[index]);
            const PreparedScene edited = findings.scene.updated(scene);
            std::vector<PairFinding> naive;
            for (int a = 0; a < scene.sprites.size(); ++a)
                for (int b = a + 1; b < scene.sprites.size(); ++b)
                    if (const PairFinding pair = evaluatePair(edited, a, b);
                        !pair.result.place().empty() &&
                        scene.testsPair(scene.sprites[a], scene.sprites[b]))
                        naive.push_back(pair);
            QVERIFY(findAll(edited).pairs == naive);
            QVERIFY(findAll(edited, {}, &findings).pairs == naive);
        }
    }

    void theMapIsTheVerdictAtEveryMove() {
        Dice dice(7);
        for (int round = 0; round < 12; ++round) {
            Scene scene = tested(
                withRandomShapes(dice, makeTestSprite("a", randomArt(dice, 11, 9))),
                withRandomShapes(dice, makeTestSprite("b", randomArt(dice, 6, 8), {2.25, 1})));
            scene.sprites.edit(1).pose.rotation = dice.pick({0.0, 20.0});
            const PreparedScene prepared(scene);
            const OffsetMap map = mapHitboxTest({prepared.rasters()[0]}, {prepared.rasters()[1]});
            double area = 0;
            double gap = 0;
            const Box tried = map.moves.grown(2);
            for (int index = 0; index < tried.area(); ++index) {
                const Point move = pairSample(tried, 1, index);
                const PairResult result = testPairWithSettings(
                    prepared.rasters()[0], prepared.rasters()[1].moved(move), scene.settings);
                const Point pixel = move - map.moves.topLeft();
                QCOMPARE(map.hitMoves.get(pixel), result.verdict() == Verdict::Found);
                QCOMPARE(map.missed.moves.get(pixel), result.verdict() == Verdict::Missed);
                QCOMPARE(map.phantom.moves.get(pixel), result.verdict() == Verdict::Phantom);
                area = std::max(area, result.game() ? 0 : static_cast<double>(result.area));
                gap = std::max(gap, result.gap.value_or(0));
            }
            QCOMPARE(map.missed.size, area);
            QCOMPARE(map.phantom.size, gap);
        }
    }

    void theMapCanBeOfOneShapeOrSide() {
        // The head has no shape over it, and the toe none either.
        const Sprite hero = withShapes(makeTestSprite("hero", {"##......", "##......", "########"}),
                                       {rect("torso", HitboxRole::Body, {0, 2, 2, 1}),
                                        rect("foot", HitboxRole::Hit, {2, 2, 5, 1})});
        const PreparedScene scene(tested(hero, makeTestSprite("bee", {"##", "##"})));
        const auto worstMiss = [&](const HitboxFocus& focus) {
            return mapHitboxTest({scene.rasters()[0]}, {scene.rasters()[1]}, focus)
                .missed.worst->move;
        };
        QCOMPARE(worstMiss({}), (Point{0, 0}));
        QCOMPARE(worstMiss({"foot"}).x, 7);
        QCOMPARE(worstMiss({{}, Side::Right}).x, 7);
        VERIFY_CONTAINS(catchRefusal([&] { worstMiss({"fot"}); }), "did you mean \"foot\"");
    }

    void aSweepGoesByTheShapes() {
        const auto swept = [](Vec2 start, double speed) {
            Sprite bee = makeTestSprite("bee", {"#"}, start);
            bee.velocity = {0, speed};
            return sweep(PreparedScene(tested(kicker(), bee)), 20);
        };
        const Sweep fast = swept({4, -5}, 10);
        QCOMPARE(fast.events.at(0).kind(), SweepKind::Tunnelled);
        QCOMPARE(fast.events[0].safeSpeed, 2.0);
        QCOMPARE(sentence(fast, fast.events[0]),
                 "The game sees no hit, yet hero's foot and bee's box overlap between ticks 0 and "
                 "1. hero and bee never touch.");
        QCOMPARE(swept({4, -5}, 1).events.at(0).kind(), SweepKind::Phantom);
        QCOMPARE(swept({0, -5}, 1).events.at(0).kind(), SweepKind::Caught);
        QCOMPARE(swept({0, -5}, 10).events.at(0).kind(), SweepKind::Tunnelled);
        QCOMPARE(swept({1, -5}, 1).events.at(0).kind(), SweepKind::Missed);
        QVERIFY(swept({2, -5}, 1).events.empty());
        Sprite bee = makeTestSprite("bee", {"#"}, {9, 0});
        bee.velocity = {-1, 0};
        QCOMPARE(
            summarySentence(sweep(PreparedScene(tested(kicker(), bee)), 20)),
            "From tick 0 to 20, 1 pair touches: 0 caught, 0 missed, 0 tunnelled, 1 hit too early.");
    }

    void aReplayGoesByTheShapes() {
        const Scene scene = tested(kicker(), makeTestSprite("bee", {"#"}));
        const Replay replay = runReplay("tick,id,x,y,hit\n0,bee,4,-5,\n1,bee,4,5,\n2,bee,4,0,"
                                        "hero\n3,bee,4,9,\n4,bee,1,9,\n5,bee,1,1,\n",
                                        scene);
        const QString all = describeEvents(replay).join('\n');
        VERIFY_CONTAINS(
            all,
            "the shapes of hero and bee pass through each other between ticks 0 and 1. They first "
            "touch on (4, 0) at tick 0.4.");
        VERIFY_CONTAINS(all, "The game sees a hit on tick 2, yet hero and bee do not touch: hero's "
                             "foot and bee's box overlap.");
        VERIFY_CONTAINS(all,
                        "touch on tick 5, by 1 px from (1, 1): none of the tested shapes overlap.");
        QCOMPARE(replay.count(EventKind::Tunnelled), 1);
        QCOMPARE(replay.count(EventKind::GameInvented), 0);
        QVERIFY(replay.fit().cases == 2);
        QVERIFY(replay.fit().againstHitboxes == 0);
        QVERIFY(replay.fit().againstExact == 2);
    }
};

HITSCOPE_SUITE(JudgingTest)
#include "judging_test.moc"
