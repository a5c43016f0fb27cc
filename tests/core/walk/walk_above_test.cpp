#include "walk_levels.h"

#include <support/sandbox.h>
#include <support/suite.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>

#include <QTest>

#include <set>

using namespace hitscope;
using namespace hitscope::test;

namespace {

/// One position and one move at a time, against every solid.
class NaiveWalk {
public:
    NaiveWalk(const HitShape& body, Hitboxes solids)
        : body_(body.moved(body.low() * -1)), solids_(std::move(solids)) {}

    bool isFree(Point at) const {
        return std::ranges::none_of(solids_, [&](const Hitbox& solid) {
            return !solid.oneWay && meet({solid.shape}, place(at));
        });
    }

    bool canMove(Point from, Point step) const {
        return std::ranges::none_of(solids_, [&](const Hitbox& solid) {
            if (!PlacedShape{solid.shape}.box().grown(2).meets(place(from).box()))
                return false;
            if (solid.oneWay &&
                (dot(*solid.oneWay, toVec(step)) <= 0 || meet({solid.shape}, place(from))))
                return false;
            std::vector<Span> times;
            addMeetingTimes({solid.shape}, place(from), toVec(step), times);
            return std::ranges::any_of(times,
                                       [](Span span) { return span.from < 1 && span.to > 0; });
        });
    }

    /// With whether any move leaves the map.
    std::pair<std::set<std::pair<int, int>>, bool> fill(Point start, const Box& map) const {
        std::set<std::pair<int, int>> reached{{start.x, start.y}};
        bool escapes = false;
        for (std::vector waiting{start}; !waiting.empty();) {
            const Point at = waiting.back();
            waiting.pop_back();
            for (const Direction direction : allDirections) {
                const Point next = at + toStep(direction);
                if (reached.contains({next.x, next.y}) || !canMove(at, toStep(direction)))
                    continue;
                if (!place(next).box().meets(map)) {
                    escapes = true;
                    continue;
                }
                reached.emplace(next.x, next.y);
                waiting.push_back(next);
            }
        }
        return {reached, escapes};
    }

private:
    PlacedShape place(Point at) const { return {body_, {.shift = toVec(at)}}; }

    HitShape body_;
    Hitboxes solids_;
};

Hitboxes makeRandomSolids(Dice& dice) {
    Hitboxes solids;
    for (int count = dice.between(3, 9); count > 0; --count) {
        const Vec2 at = toVec({dice.between(0, 70), dice.between(0, 24)});
        Hitbox solid{dice.oneIn(4) ? HitShape::line({at, at + toVec({dice.between(-20, 20), 30})})
                                   : randomShape(dice, 12).moved(at)};
        if (dice.oneIn(4))
            solid.oneWay = toVec(toStep(allDirections[dice.between(0, 3)]));
        solids.push_back(solid);
    }
    return solids;
}

const QStringList& twoRooms() {
    static const QStringList rows{"#########", "#..###..#", "#.......#", "#..###..#", "#########"};
    return rows;
}

QString listPinches(const Scene& scene) {
    QStringList pinches;
    const Walk walk(PreparedScene(scene), 0);
    for (const WalkPinch& pinch : walk.pinches())
        pinches << decimal(pinch.passage.shortBy);
    return pinches.join(' ');
}

QString listSnags(const HitShape& body, const Hitboxes& solids) {
    QStringList snags;
    for (const Snag& snag :
         findWalkResults(makeWalkScene(body, {4, 0}, solids, {0, -20, 120, 60})).snags)
        snags << decimal(snag.height) + " at " + placeText(snag.at);
    return snags.join(", ");
}

} // namespace

class WalkAboveTest : public QObject {
    Q_OBJECT

private slots:
    void positionsAndPathsAgreeWithANaiveSearch() {
        const Box map{0, 0, 72, 26};
        int cutOffLevels = 0;
        for (unsigned seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            const HitShape body = dice.oneIn(3) ? rectShape(0, 0, 1, 1) : randomShape(dice, 5);
            const Hitboxes solids = makeRandomSolids(dice);
            const Walk walk(PreparedScene(makeWalkScene(body, {30, 12}, solids, map)), 0);
            const NaiveWalk naive(body, solids);
            const Point corner = walk.space().area.topLeft();
            const Point start = walk.starts().at(0) + corner;
            QVERIFY(naive.isFree(start));
            const auto [reached, escapes] = naive.fill(start, map);
            QVERIFY2(walk.reached().count() == std::ssize(reached),
                     qPrintable(QString::number(seed)));
            QCOMPARE(!walk.exits().empty(), escapes);
            cutOffLevels += walk.reached() != walk.space().grid.free ? 1 : 0;

            for (const auto& [x, y] : reached) {
                QVERIFY(reachesPosition(walk, {x, y}));
                if (!dice.oneIn(200))
                    continue;
                const std::vector<Point> path = walk.findPath(Point{x, y} - corner);
                Point at = start;
                for (const Point next : path) {
                    const Point way = next + corner - at;
                    QVERIFY(way.x == 0 || way.y == 0);
                    for (const Point step{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)};
                         at != next + corner; at = at + step)
                        QVERIFY2(naive.canMove(at, step), qPrintable(QString::number(seed)));
                }
                QCOMPARE(at, (Point{x, y}));
            }
        }
        QVERIFY(cutOffLevels > 10);
    }

    void aSamplingGameWalksItsPixels() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            Dice dice(seed);
            Scene scene;
            QImage art = randomArt(dice, 5, 6);
            art.setPixel(0, 0, 0xff000000);
            art.setPixel(4, 5, 0xff000000);
            scene.sprites = {makeTestSprite("hero", art, {20, 20})};
            for (int index = 0; index < 5; ++index) {
                Sprite wall = makeTestSprite(QString::number(index), randomArt(dice, 14, 9),
                                             toVec({dice.between(0, 60), dice.between(0, 40)}));
                wall.pose.rotation = dice.between(0, 359);
                wall.physics.fixed = true;
                scene.sprites.push_back(wall);
            }
            scene.board.box = {0, 0, 70, 50};
            const PreparedScene prepared(scene);
            const Walk walk(prepared, 0);
            const Box area = walk.space().area;
            for (int y = 1; y < area.height - 1; ++y)
                for (int x = 1; x < area.width - 1; ++x) {
                    const Raster hero =
                        prepared.rasters()[0].moved(Point{x - 20, y - 20} + area.topLeft());
                    const bool isBlocked =
                        std::any_of(std::next(prepared.rasters().begin()), prepared.rasters().end(),
                                    [&](const Raster& wall) { return touches(hero, wall); });
                    QCOMPARE(walk.space().grid.free.get({x, y}), !isBlocked);
                }
        }
    }

    void aPinchIsMeasuredOnTheGeometry_data() {
        QTest::addColumn<double>("side");
        QTest::addColumn<bool>("isRound");
        QTest::addColumn<double>("offset");
        QTest::addColumn<QString>("shortBy");
        QTest::newRow("fits") << 16.0 << false << 0.0 << "";
        QTest::newRow("by a fraction") << 16.3 << false << 0.0 << "0.3";
        QTest::newRow("by all the slack") << 20.0 << false << 0.0 << "4";
        QTest::newRow("the same between pixels") << 20.0 << false << 0.5 << "4";
        QTest::newRow("by more") << 20.2 << false << 0.0 << "";
        QTest::newRow("round") << 18.5 << true << 0.25 << "2.5";
        QTest::newRow("only between pixels") << 16.0 << false << 0.4 << "0";
        QTest::newRow("round, only between pixels") << 15.8 << true << 0.4 << "0";
    }
    void aPinchIsMeasuredOnTheGeometry() {
        QFETCH(const double, side);
        QFETCH(const bool, isRound);
        QFETCH(const double, offset);
        const HitShape body(isRound ? HitShapeKind::Ellipse : HitShapeKind::Rect,
                            {0, 0, side, side});
        Scene scene = makeWalkScene(body, {20, 20}, drawCells(twoRooms(), 16, {0, offset}));
        scene.pieces = {{"exit", {120, 40}}};
        QFETCH(const QString, shortBy);
        QCOMPARE(listPinches(scene), shortBy);
        const std::optional<bool> reached = findWalkResults(scene).targets[0].reached;
        QCOMPARE(reached, shortBy == "0" ? std::nullopt : std::optional(side <= 16));
    }

    void aDiagonalPinchDependsOnTheBodysShape() {
        const Hitboxes walls{{rectShape(0, 0, 40, 40)}, {rectShape(49, 52, 40, 40)}};
        Hitboxes closed = walls;
        closed.push_back({HitShape::line({{0, 0}, {89, 0}, {89, 92}, {0, 92}, {0, 0}})});
        QCOMPARE(listPinches(makeWalkScene(rectShape(0, 0, 14, 14), {60, 10}, closed)), "2");
        const HitShape ball(HitShapeKind::Circle, {8, 8, 8});
        QCOMPARE(listPinches(makeWalkScene(ball, {60, 10}, closed)), "1");
    }

    void aPassageToReachedSpaceIsNoPinch() {
        const QStringList rows{"#########", "#.......#", "#.......#", "#..###..#",
                               "#.......#", "#..###..#", "#########"};
        QCOMPARE(listPinches(makeWalkScene(rectShape(0, 0, 18, 18), {20, 20}, drawCells(rows, 16))),
                 "");
    }

    void eachPinchIntoARoomIsListed() {
        const QStringList rows{"#########", "#.......#", "#..###..#",
                               "#..###..#", "#.......#", "#########"};
        QCOMPARE(listPinches(makeWalkScene(rectShape(0, 0, 18, 18), {20, 20}, drawCells(rows, 16))),
                 "2 2");
    }

    void aSnagIsAStepThatStopsThisBody() {
        const HitShape box = rectShape(0, 0, 12, 14);
        const Hitbox floor{rectShape(0, 20.4, 48, 16)};
        const auto withStep = [&](double top) {
            return Hitboxes{floor, {rectShape(48, top, 72, 16)}};
        };
        QCOMPARE(listSnags(box, withStep(20)), "0.4 at (48, 20)");
        QCOMPARE(listSnags(box, withStep(20.4)), "");
        QCOMPARE(listSnags(box, withStep(18.4)), "2 at (48, 18.4)");
        QCOMPARE(listSnags(box, withStep(18.3)), "");
        QCOMPARE(listSnags(HitShape(HitShapeKind::Circle, {6, 6, 6}), withStep(20)), "");
        QCOMPARE(listSnags(HitShape(HitShapeKind::Circle, {2, 2, 2}),
                           {floor, {rectShape(48, 19, 72, 17.4)}}),
                 "1.4 at (48, 19)");
        const Ring bevel{{48, 20.4}, {52, 19}, {120, 19}, {120, 36.4}, {48, 36.4}};
        QCOMPARE(listSnags(box, {floor, {HitShape(bevel)}}), "");
        const Ring onePolygon{{0, 20}, {48, 20}, {48, 19}, {120, 19}, {120, 36}, {0, 36}};
        QCOMPARE(listSnags(box, {{HitShape(onePolygon)}}), "1 at (48, 19)");
    }

    void aStartIsPushedOutOfAPixel() {
        const auto startAt = [](Vec2 start) {
            const Walk walk(PreparedScene(makeWalkScene(rectShape(0, 0, 16, 16), start,
                                                        drawCells(twoRooms(), 16))),
                            0);
            return (walk.embeddedIn() ? "embedded, " : "") +
                   placeText(walk.space().toWorld(walk.starts().at(0)));
        };
        QCOMPARE(startAt({60.3, 32.4}), "(60, 32)");
        QCOMPARE(startAt({60.5, 33}), "(60, 32)");
        QCOMPARE(startAt({60, 33.1}), "embedded, (60, 32)");
    }

    void eachOpeningIsOneEscape() {
        const QStringList rows{"##.####", "#.....#", "#......", "#......", "#######"};
        QCOMPARE(
            listWalkSentences(
                makeWalkScene(rectShape(0, 0, 10, 10), {20, 20}, drawCells(rows, 16))),
            "hero can leave the map through an opening at (40, 0), between two parts of level.\n"
            "hero can leave the map through an opening at (112, 48), between two parts of level.");
    }

    void openingsInTheWallsStayApartOnALargerMap() {
        const QStringList rows{"#######", "#.....#", ".......", "#.....#", "#######"};
        const WalkResults results = findWalkResults(makeWalkScene(
            rectShape(0, 0, 10, 10), {20, 20}, drawCells(rows, 16), {-50, -50, 300, 200}));
        QCOMPARE(results.escapes.size(), 2);
        QCOMPARE(results.escapes[0].exit.step(), (Point{1, 0}));
        QCOMPARE(results.walk->space().toWorld(results.escapes[1].exit.to).x, -60);
    }

    void aPinchMayLeadOffTheMap() {
        const QStringList rows{"###.###", "#.....#", "#.....#", "#######"};
        const auto withBody = [&](double side, double offset) {
            return makeWalkScene(rectShape(0, 0, side, side), {20, 20},
                                 drawCells(rows, 16, {offset, 0}));
        };
        QCOMPARE(listPinches(withBody(16, 0)), "");
        QCOMPARE(listPinches(withBody(17, 0)), "1");
        QCOMPARE(listPinches(withBody(15.8, 0.4)), "0");
        QVERIFY(!Walk(PreparedScene(withBody(15.8, 0.4)), 0).findDoubtAboutExits(false).isEmpty());
    }

    void itGoesByWhatStopsThisBody() {
        Scene scene = makeWalkScene(rectShape(0, 0, 10, 10), {20, 20}, drawCells(twoRooms(), 16));
        scene.pieces = {{"exit", {120, 40}}};
        Sprite gate = withShapes(makeTestSprite("gate", {"#"}), {{rectShape(64, 32, 4, 16)}});
        gate.physics.fixed = true;
        gate.map.door = Door::Closed;
        const auto reachesWith = [&](const std::function<void(Sprite&, Sprite&)>& change) {
            Scene changed = scene;
            changed.sprites.push_back(gate);
            Sprite hero = changed.sprites[0];
            change(hero, changed.sprites.edit(2));
            changed.sprites.edit(0) = hero;
            return findWalkResults(changed).targets.back().reached;
        };
        QCOMPARE(reachesWith([](Sprite&, Sprite&) {}), false);
        QCOMPARE(reachesWith([](Sprite&, Sprite& door) { door.map.door = Door::Open; }), true);
        QCOMPARE(reachesWith([](Sprite&, Sprite& door) { door.physics.fixed = false; }), true);
        QCOMPARE(reachesWith([](Sprite&, Sprite& door) { door.physics.filter.isSensor = true; }),
                 true);
        QCOMPARE(reachesWith([](Sprite&, Sprite& door) { door.physics.solidInWalk = false; }),
                 true);
        QCOMPARE(reachesWith([](Sprite&, Sprite& door) { door.velocity = {0, 1}; }), std::nullopt);
        QCOMPARE(reachesWith([](Sprite& hero, Sprite&) {
                     hero.physics.movement.starts = {{100, 20}};
                 }),
                 true);
        for (const std::uint32_t mask : {1U, 2U})
            QCOMPARE(reachesWith([&](Sprite& hero, Sprite& door) {
                         hero.physics.filter.layers = {.layer = 4, .mask = mask};
                         door.physics.filter.layers = {.layer = 2, .mask = 4};
                     }),
                     mask == 1);
        QCOMPARE(reachesWith([](Sprite&, Sprite& door) {
                     door.collides = false;
                     door.physics.solidInWalk = true;
                 }),
                 false);
        scene.sprites.push_back(gate);
        QCOMPARE(listWalkSentences(scene), "hero cannot reach exit: the door gate is closed.");
    }

    void anObjectOfTheLevelIsStoppedByItAndReachesItsFellows() {
        Scene scene = makeWalkScene(rectShape(0, 0, 10, 10), {20, 20}, drawCells(twoRooms(), 16));
        scene.sprites.push_back(
            withShapes(makeTestSprite("potion", {"#"}), {{rectShape(64, 32, 16, 16)}}));
        for (int index = 0; index < 3; ++index) {
            Sprite& sprite = scene.sprites.edit(index);
            sprite.group = "level";
            sprite.physics.fixed = true;
            sprite.source = {index == 1 ? "Walls" : "Objects", QString::number(index)};
        }
        scene.untestedGroups = {{"level", "level"}};
        QCOMPARE(runWalkStudy(scene).sentences.front(),
                 "hero reaches 1 of 1 target. No escape, pinch or snag was found.");
    }

    void aPickupWhoseShapeIsOffIsATarget() {
        Scene scene = makeWalkScene(rectShape(0, 0, 10, 10), {20, 20}, drawCells(twoRooms(), 16));
        Hitbox shape{rectShape(68, 18, 4, 4), "pickup", HitboxRole::Sensor};
        shape.isOff = true;
        scene.sprites.push_back(withShapes(makeTestSprite("coin", {"#"}), {shape}));
        QCOMPARE(listWalkSentences(scene), "hero cannot reach coin: the way is blocked by level.");
    }

    void pastALimitItRefuses() {
        const Hitboxes wall{{rectShape(0, 0, 8, 8)}};
        const auto refusal = [](const Scene& scene) {
            return catchRefusal([&] { runWalkStudy(scene); });
        };
        VERIFY_CONTAINS(
            refusal(makeWalkScene(rectShape(0, 0, 8, 8), {}, wall, {0, 0, 20'000, 20'000})),
            "the limit is 268,435,456");
        VERIFY_CONTAINS(refusal(makeWalkScene(rectShape(0, 0, 3000, 8), {}, wall)),
                        "limit of 2,048 px");
        VERIFY_CONTAINS(refusal(makeWalkScene(rectShape(0, 0, 8, 8), {}, wall, {}, {1, 9000, 10})),
                        "the limit is 8,192");
    }
};

HITSCOPE_SUITE(WalkAboveTest)
#include "walk_above_test.moc"
