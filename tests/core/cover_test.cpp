#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/collision/walk/walk.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/scene/walls.h>
#include <hitscope/sight/cover.h>
#include <hitscope/studies/cover/cover_table.h>
#include <hitscope/studies/visibility/visibility_field.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class CoverTest : public QObject {
    Q_OBJECT

    static Sprite makeRuledWall(const QString& id, const std::vector<Vec2>& path,
                                WallRule rule = {}) {
        Sprite wall = makeWallSprite(path);
        wall.id = id;
        wall.map.wall = rule;
        return wall;
    }

    /// Specks, pictures and walls of every kind, and three pieces, within 120 px.
    static Scene makeRandomMap(Dice& dice) {
        const auto anywhere = [&] { return toVec({dice.between(-60, 60), dice.between(-60, 60)}); };
        Scene scene{.settings = {.corners = dice.oneIn(2) ? Corners::Open : Corners::Closed}};
        for (int index = dice.between(0, 30); index > 0; --index) {
            Sprite speck = makeTestSprite(
                QString("speck %1").arg(index),
                dice.oneIn(8) ? randomArt(dice, 9, 9) : randomArt(dice, 2, 2), anywhere());
            speck.blocksSight = true;
            scene.sprites.push_back(speck);
        }
        for (int index = dice.between(0, 4); index > 0; --index)
            scene.sprites.push_back(
                makeRuledWall(QString("wall %1").arg(index),
                              {anywhere(), anywhere() + Vec2{0.5, 0.5}, anywhere()},
                              {dice.oneIn(2), static_cast<BlockingSide>(dice.between(0, 2))}));
        for (const char* id : {"a", "b", "c"}) {
            Piece piece{
                .id = id, .position = anywhere(), .size = dice.pick({1.0, 4.0, 7.5, 20.0, 51.0})};
            if (dice.oneIn(4))
                piece.view = {80, 1.0 * dice.between(0, 359), 200};
            scene.pieces.push_back(piece);
        }
        return scene;
    }

    static LineResult look(const std::vector<Sprite>& walls, Point from, Point to) {
        Scene scene;
        for (const Sprite& wall : walls)
            scene.sprites.push_back(wall);
        return testLine(PreparedScene(scene), {from, to});
    }

    /// An ogre of 41 px whose upper part is behind a wall that ends at this height.
    static Scene makeOgreScene(double wallEnd) {
        Scene scene{.settings = {.step = 1}};
        scene.sprites = {makeRuledWall("wall", {{300, -100}, {300, wallEnd}})};
        scene.pieces = {{.id = "archer"},
                        {.id = "ogre", .position = {330, 0}, .size = 41, .team = "red"}};
        return scene;
    }
    static QString describeFirstLine(const Scene& scene) {
        const Findings findings = findAll(PreparedScene(scene));
        return sentence(findings, findings.lines[0]);
    }

private slots:
    void theSeenPixelsAreThoseWithAClearLine() {
        int partlySeen = 0;
        for (unsigned seed = 0; seed < 400; ++seed) {
            Dice dice(seed);
            const PreparedScene scene(makeRandomMap(dice));
            const Piece& target = scene.scene().pieces[1];
            const SightLine line = lineBetween(scene, {false, 0}, {false, 1});
            const CoverField field = computeCoverField(scene, line);
            const Box around = Box::spanning(line.to, line.to).grown(27);
            const VisibleField whole =
                computeVisibleField(scene, {false, 0}, around, scene.scene().pieces[0].view);
            for (int y = around.y; y < around.bottom(); ++y)
                for (int x = around.x; x < around.right(); ++x) {
                    const Point pixel{x, y};
                    const bool isTarget = toVec(pixel - line.to).length() <= target.size / 2;
                    QCOMPARE(field.target.get(pixel - field.area.topLeft()), isTarget);
                    if (!isTarget)
                        continue;
                    const bool isSeen =
                        !testLine(scene, {line.from, pixel}).first &&
                        line.target->view.misses(pixel - line.from) == OutOfView::No;
                    QVERIFY2(field.seen.get(pixel - field.area.topLeft()) == isSeen,
                             qPrintable(QString::number(seed)));
                    QVERIFY2(whole.visible.get(pixel - whole.area.topLeft()) == isSeen,
                             qPrintable(QString::number(seed)));
                }
            partlySeen += field.share().seen > 0 && field.seen != field.target ? 1 : 0;
        }
        QVERIFY(partlySeen > 60);
    }

    void editsUpdateTheFindingsAndTheTable() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            Scene scene = makeRandomMap(dice);
            scene.sprites.push_back(makeTestSprite("token", randomArt(dice, 12, 12), {5, 5}));
            scene.lines = SharedList<Line>{{"a", "b"}, {"c", "token"}};
            const PreparedScene before(scene);
            const Findings findings = findAll(before);
            const CoverTable table = computeCoverTable(before);
            if (dice.oneIn(3))
                scene.settings.threshold = dice.between(1, 255);
            else if (dice.oneIn(2))
                scene.pieces.edit(1).size += 9;
            else
                scene.sprites.edit(dice.between(0, scene.sprites.size() - 1)).pose.rotation = 90;
            const PreparedScene after = before.updated(scene);
            QVERIFY(findAll(after, {}, &findings).lines == findAll(after).lines);
            QVERIFY(std::ranges::equal(computeCoverTable(after, {}, &table).cells,
                                       computeCoverTable(after).cells, {},
                                       &CoverTable::Cell::result, &CoverTable::Cell::result));
        }
    }

    void coverGoesByQuarters() {
        QCOMPARE((VisibleShare{0, 100}.cover()), Cover::Total);
        QCOMPARE((VisibleShare{25, 100}.cover()), Cover::ThreeQuarters);
        QCOMPARE((VisibleShare{26, 100}.cover()), Cover::Half);
        QCOMPARE((VisibleShare{50, 100}.cover()), Cover::Half);
        QCOMPARE((VisibleShare{51, 100}.cover()), Cover::None);
    }

    void theSentenceSaysWhereTheCentreLineMisleads() {
        QVERIFY(describeFirstLine(makeOgreScene(1))
                    .contains(QRegularExpression("^The game hides.* Yet much of ogre shows: 4\\d% "
                                                 "is visible, which is half cover.$")));
        QVERIFY(!describeFirstLine(makeOgreScene(-50)).contains("visible"));
        Scene slit = makeOgreScene(-2);
        slit.sprites.push_back(makeRuledWall("lower", {{300, 3}, {300, 100}}));
        QVERIFY(describeFirstLine(slit).contains(
            QRegularExpression("^The game lets.* Yet little of ogre shows")));
    }

    void anyPixelDecidesTheVerdictAndThePins() {
        Scene scene = makeOgreScene(1);
        scene.expectations = {
            {Question::Sight, "archer", "ogre", true},
            {.question = Question::Sight, .a = "archer", .b = "ogre", .cover = Cover::Half}};
        QCOMPARE(findAll(PreparedScene(scene)).failedExpectations(), 1);
        scene.settings.sight = SightTest::Any;
        const Scene saved = parseScene(sceneText(scene, {}), "memory").scene;
        QVERIFY(saved.pieces == scene.pieces && saved.expectations == scene.expectations &&
                saved.settings == scene.settings);
        const Findings findings = findAll(PreparedScene(saved));
        QCOMPARE(findings.lines[0].result.verdict(), Verdict::Clear);
        QCOMPARE(findings.failedExpectations(), 0);
        scene.sprites.edit(0).pose.position.y += 50;
        QCOMPARE(findAll(PreparedScene(scene)).failedExpectations(), 2);
    }

    void aPinOfBothSightAndCoverIsRefusedUnlessTheFileIsOlder() {
        QByteArray text = R"({"hitscope": 2, "pieces": [{"id": "a"}, {"id": "b"}],
            "expect": [{"line": ["a", "b"], "sees": true, "cover": "total"}]})";
        Scene older = parseScene(text, "memory").scene;
        older.pieces.edit(0).size = 20;
        QVERIFY(!parseScene(sceneText(older, {}), "memory").scene.expectations[0].cover);
        QVERIFY_THROWS_EXCEPTION(InputError, parseScene(text.replace(": 2,", ": 3,"), "memory"));
    }

    void aTerrainWallBlocksFromTheSecondCrossing() {
        const Sprite rock = makeRuledWall(
            "rock", {{10, 0.5}, {20, -9.5}, {30, 0.5}, {20, 10.5}, {10, 0.5}}, {.isTerrain = true});
        // The line passes exactly through two of its corners.
        QVERIFY(!look({rock}, {0, 0}, {20, 0}).exact());
        QCOMPARE(look({rock}, {0, 0}, {40, 0}).first, (Point{30, 0}));
        QVERIFY(look({rock}, {0, 0}, {40, 0}).game());
        QVERIFY(!look({rock}, {20, 0}, {40, 0}).exact());
    }

    void aOneWayWallBlocksSightAndMovementFromOneSide() {
        // Going down the screen, left is to the east.
        Sprite wall =
            makeRuledWall("wall", {{20, -30}, {20, 30}}, {.blocksFrom = BlockingSide::Left});
        QVERIFY(!look({wall}, {0, 0}, {40, 0}).exact());
        QVERIFY(look({wall}, {40, 0}, {0, 0}).exact());
        for (const PairTest test : {PairTest::Sampled, PairTest::Hitboxes})
            for (const double x : {5.0, 35.0}) {
                Scene scene{.settings = {.test = test}, .board = {Box{0, -10, 40, 20}}};
                scene.sprites = {makeTestSprite("hero", {"##", "##"}, {x, 0}), wall};
                scene.pieces = {{"goal", {40 - x, 0}}};
                const Walk walk(PreparedScene(scene), 0);
                QCOMPARE(walk.judgeTargets({{false, 0}})[0].reached, x == 5);
            }
        wall.pose.scale.x = -1;
        QVERIFY(look({wall}, {0, 0}, {40, 0}).exact());
        setPath(wall, computeWallPath(wall));
        QVERIFY(look({wall}, {0, 0}, {40, 0}).exact());
    }
};

HITSCOPE_SUITE(CoverTest)
#include "cover_test.moc"
