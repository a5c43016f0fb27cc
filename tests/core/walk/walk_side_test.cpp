#include "walk_levels.h"

#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json_field.h>

#include <QTest>

#include <numbers>
#include <set>

using namespace hitscope;
using namespace hitscope::test;

namespace {

constexpr int cellSide = 8;
constexpr Point naiveBody{5, 7};

/// Plays every input on every tick, on a level of cells. The run is a whole number of pixels a
/// tick.
class NaivePlayer {
public:
    /// It may also jump faster by any of `boosts`.
    NaivePlayer(QStringList rows, const Movement& movement, std::vector<double> boosts = {})
        : rows_(std::move(rows)), movement_(movement), boosts_(std::move(boosts)) {}

    std::set<std::pair<int, int>> findStood(Point start) const {
        std::set<std::pair<int, int>> stood;
        std::set<std::tuple<int, int, int, int>> seen;
        std::vector<State> waiting{{start.x, 1.0 * start.y, 0, movement_.airJumps}};
        const auto run = static_cast<int>(movement_.run / 60);
        while (!waiting.empty()) {
            State now = waiting.back();
            waiting.pop_back();
            const bool isOnFloor =
                now.speed >= 0 && std::fmod(now.y, 1) == 0 && stopsDown(now.x, qRound(now.y));
            std::vector<State> choices;
            if (isOnFloor) {
                stood.emplace(now.x, qRound(now.y));
                choices = {{now.x, now.y, 0, movement_.airJumps},
                           {now.x, now.y, -*movement_.jump / 60, movement_.airJumps}};
                for (const double boost : boosts_)
                    choices.push_back(
                        {now.x, now.y, -(*movement_.jump + boost) / 60, movement_.airJumps});
            } else {
                choices = {{now.x, now.y, now.speed + movement_.gravity / 3600, now.airJumps}};
                if (now.airJumps > 0)
                    choices.push_back({now.x, now.y, -*movement_.jump / 60, now.airJumps - 1});
            }
            for (const State& choice : choices)
                for (int move = -run; move <= run; ++move)
                    if (const State next = playTick(choice, move);
                        seen.emplace(next.x, qRound(next.y * 64), qRound(next.speed * 64),
                                     next.airJumps)
                            .second)
                        waiting.push_back(next);
        }
        return stood;
    }

private:
    struct State {
        int x;
        double y;
        double speed;
        int airJumps;
    };

    bool hasCell(int x, int top, int bottom, char kind) const {
        for (int row = top / cellSide; row <= bottom / cellSide; ++row)
            for (int column = x / cellSide; column <= (x + naiveBody.x - 1) / cellSide; ++column)
                if (rows_[row][column] == kind)
                    return true;
        return false;
    }
    bool isBlocked(int x, double y) const {
        return hasCell(x, qFloor(y), qCeil(y) + naiveBody.y - 1, '#');
    }
    bool stopsDown(int x, int y) const {
        const int feet = y + naiveBody.y;
        return isBlocked(x, y + 1) || (feet % cellSide == 0 && hasCell(x, feet, feet, '-'));
    }

    State playTick(State state, int move) const {
        for (int step = 0;
             step < std::abs(move) && !isBlocked(state.x + move / std::abs(move), state.y); ++step)
            state.x += move / std::abs(move);
        const double goal = state.y + state.speed;
        for (int y = qCeil(state.y); y < goal; ++y)
            if (stopsDown(state.x, y))
                return {state.x, 1.0 * y, 0, state.airJumps};
        for (int y = qFloor(state.y); y > goal; --y)
            if (isBlocked(state.x, y - 1))
                return {state.x, 1.0 * y, 0, state.airJumps};
        state.y = goal;
        return state;
    }

    QStringList rows_;
    Movement movement_;
    std::vector<double> boosts_;
};

QStringList makeRandomCells(Dice& dice, int columns, int rowCount) {
    QStringList rows(rowCount, QString(columns, '#'));
    for (int y = 1; y < rowCount - 1; ++y)
        for (int x = 1; x < columns - 1; ++x)
            rows[y][x] = dice.pick({'#', '-', '.', '.', '.', '.', '.', '.', '.', '.'});
    rows[2][2] = '.';
    return rows;
}

/// Whether the hero gets to stand on a ledge that is this much higher, across a pit this wide.
bool crosses(const Movement& movement, int height, int width) {
    const Hitboxes solids{{rectShape(-40, 0, 40, 50)}, {rectShape(width, -height, 600, 300)}};
    const Walk walk(
        PreparedScene(makeWalkScene(rectShape(0, 0, 10, 14), {-30, -14}, solids, {}, movement)), 0);
    return walk.jumps()->stood.get(Point{width + 100, -height - 14} - walk.space().area.topLeft());
}

/// The slope is in pieces, as that of tiles is, and is much higher than the jump.
bool climbs(const HitShape& body, double degrees) {
    const double run = 16 / std::tan(degrees * std::numbers::pi / 180);
    Hitboxes solids{{rectShape(-60, 0, 500, 20)}};
    for (int piece = 0; piece < 8; ++piece) {
        const Vec2 foot{piece * run, -16.0 * piece};
        solids.push_back({HitShape(Ring{foot, foot + Vec2{run, -16}, foot + Vec2{run, 0}})});
        solids.push_back({rectShape(foot.x + run, foot.y - 16, 100, 16)});
    }
    Scene scene = makeWalkScene(body, {-40, -20}, solids, {}, {120, 150});
    scene.pieces = {{"top", {8 * run + 30, -130}}};
    return findWalkResults(scene).targets[0].reached.value();
}

} // namespace

class WalkSideTest : public QObject {
    Q_OBJECT

private slots:
    void itLiesBetweenANaiveSearchAndOneWithABetterJump() {
        std::int64_t naiveCount = 0;
        std::int64_t extraCount = 0;
        for (unsigned seed = 0; seed < 24; ++seed) {
            Dice dice(seed);
            const bool hasAirJump = seed % 8 == 0;
            const QStringList rows =
                makeRandomCells(dice, hasAirJump ? 9 : 16, hasAirJump ? 10 : 12);
            const Movement movement{60.0 * dice.between(1, 2), 30.0 * dice.between(5, 8), 1800,
                                    hasAirJump ? 1 : 0};
            const Point start{17, 16};
            const Walk walk(
                PreparedScene(makeWalkScene(rectShape(0, 0, naiveBody.x, naiveBody.y), toVec(start),
                                            drawCells(rows, cellSide), {}, movement)),
                0);
            const Point corner = walk.space().area.topLeft();
            const auto stood = NaivePlayer(rows, movement).findStood(start);
            for (const auto& [x, y] : stood)
                QVERIFY2(walk.jumps()->stood.get(Point{x, y} - corner),
                         qPrintable(QString("seed %1 at ").arg(seed) + pointText({x, y})));
            naiveCount += std::ssize(stood);
            extraCount += walk.jumps()->stood.count() - std::ssize(stood);

            Movement better = movement;
            better.run += 60;
            const auto possible = NaivePlayer(rows, better, {15, 45}).findStood(start);
            for (int y = 0; y < walk.space().area.height; ++y)
                for (int x = 0; x < walk.space().area.width; ++x) {
                    QVERIFY2(!walk.jumps()->stood.get({x, y}) ||
                                 possible.contains({x + corner.x, y + corner.y}),
                             qPrintable(QString("seed %1 at ").arg(seed) +
                                        pointText(Point{x, y} + corner)));
                    if (!walk.reached().get({x, y}) || !dice.oneIn(50))
                        continue;
                    const std::vector<Point> path = walk.findPath({x, y});
                    QCOMPARE(path.front() + corner, start);
                    QCOMPARE(path.back(), (Point{x, y}));
                    QVERIFY(std::ranges::all_of(
                        path, [&](Point at) { return walk.space().grid.free.get(at); }));
                }
        }
        QVERIFY(naiveCount > 3000);
        QVERIFY2(extraCount < naiveCount / 4,
                 qPrintable(QString("%1 of %2").arg(extraCount).arg(naiveCount)));
    }

    /// The highest ledge and the widest pit that a CharacterBody2D of 10×14 px managed in
    /// Godot 4.6.
    void theLimitsAreThoseOfGodot_data() {
        QTest::addColumn<int>("run");
        QTest::addColumn<int>("jump");
        QTest::addColumn<int>("gravity");
        QTest::addColumn<int>("height");
        QTest::addColumn<int>("width");
        QTest::newRow("usual") << 120 << 330 << 980 << 58 << 92;
        QTest::newRow("large") << 300 << 725 << 2100 << 131 << 222;
        QTest::newRow("slow") << 60 << 200 << 500 << 41 << 58;
        QTest::newRow("long") << 400 << 400 << 980 << 85 << 343;
        QTest::newRow("heavy") << 200 << 900 << 4000 << 108 << 103;
        QTest::newRow("fast") << 600 << 500 << 1500 << 87 << 419;
    }
    void theLimitsAreThoseOfGodot() {
        QFETCH(const int, run);
        QFETCH(const int, jump);
        QFETCH(const int, gravity);
        QFETCH(const int, height);
        QFETCH(const int, width);
        const Movement movement{1.0 * run, jump, 1.0 * gravity};
        QVERIFY(crosses(movement, height, 0));
        QVERIFY(!crosses(movement, height + 4, 0));
        QVERIFY(crosses(movement, 0, width));
        QVERIFY(!crosses(movement, 0, width + 9));
    }

    void anAirJumpDoublesTheHeight() {
        const Movement movement{120, 330, 980, 1};
        QVERIFY(crosses(movement, 116, 0));
        QVERIFY(!crosses(movement, 122, 0));
    }

    void itClimbsSlopesOfUpTo45Degrees() {
        for (const HitShape& body :
             {rectShape(0, 0, 10, 14), HitShape(HitShapeKind::Capsule, {5, 5, 5, 12, 5})}) {
            QVERIFY(climbs(body, 20));
            QVERIFY(climbs(body, 45));
            QVERIFY(!climbs(body, 50));
            QVERIFY(!climbs(body, 63.43));
        }
    }

    void itNamesTheJumpThatATargetNeeds() {
        const Hitboxes solids =
            drawCells({"#......#", "#......#", "#......#", "#......#", "#......#", "#....###",
                       "#....###", "#....###", "########"},
                      16);
        Scene scene = makeWalkScene(rectShape(0, 0, 10, 14), {20, 114}, solids, {}, {120, 200});
        scene.pieces = {{"coin", {104, 70}}, {"moon", {60, -900}}, {"buried", {100, 100}}};
        const WalkResults results = findWalkResults(scene);
        const double needed = results.neededJumps[0].value().speed.value();
        QCOMPARE(listWalkSentences(scene),
                 "hero cannot reach coin: no jump gets there. A jump of " + decimal(needed) +
                     " px/s would reach it.\n"
                     "hero cannot reach moon: no jump gets there. Nor did faster jumps, up to 700 "
                     "px/s.\n"
                     "hero cannot reach buried: the way is blocked by level.");
        for (const double jump : {needed - 1, needed}) {
            scene.sprites.edit(0).physics.movement.jump = jump;
            QCOMPARE(findWalkResults(scene).targets[0].reached, jump == needed);
        }
    }

    void aFallSaysWhatSensorItMeets() {
        const Hitboxes solids = drawCells({"#.....#", "#.....#", "#.....#", "##..###"}, 16);
        Scene scene = makeWalkScene(rectShape(0, 0, 10, 14), {18, 34}, solids, {}, {120, 150});
        QCOMPARE(listWalkSentences(scene), "hero can fall out of the map at (48, 64).");
        scene.sprites.push_back(
            withShapes(makeTestSprite("lava", {"#"}),
                       {{rectShape(-100, 300, 400, 20), {}, HitboxRole::Sensor}}));
        QCOMPARE(listWalkSentences(scene),
                 "hero can fall out of the map at (48, 64). On the way it meets the sensor lava.");
    }

    void eachPitIsAFallAndOnlyAKillZoneExcusesIt() {
        const Hitboxes solids =
            drawCells({"#.........#", "#.........#", "#.........#", "##..###..##"}, 16);
        Scene scene =
            makeWalkScene(rectShape(0, 0, 10, 14), {18, 34}, solids, {0, 0, 176, 300}, {240, 150});
        for (const auto& [id, x] : {std::pair("killzone", 32), {"coin", 124}})
            scene.sprites.push_back(
                withShapes(makeTestSprite(id, {"#"}),
                           {{rectShape(x, 58, x == 32 ? 32 : 8, 4), {}, HitboxRole::Sensor}}));
        const StudyResult result = runWalkStudy(scene);
        QCOMPARE(result.findings.size, 4);
        VERIFY_CONTAINS(listWalkSentences(scene),
                        "(128, 71). On the way it meets the sensor coin.");
        QCOMPARE(result.findings.at(2).severity, Severity::Warning);
        QCOMPARE(
            result.findings.at(3).sentence,
            "hero can fall out of the map at (48, 71). On the way it meets the sensor killzone.");
    }

    void aTunnelThatFitsOnlyBetweenPixelsIsUndecided() {
        const Hitboxes solids{{rectShape(0, 100.5, 200, 16)}, {rectShape(80, 0, 32, 84.2)}};
        Scene scene = makeWalkScene(rectShape(0, 0, 16, 16), {20, 84}, solids, {}, {120, 150});
        scene.pieces = {{"coin", {150, 90}}};
        QCOMPARE(findWalkResults(scene).targets[0].reached, std::nullopt);
    }

    void aMovingPlatformLeavesOpenSpaceUndecided() {
        const Hitboxes solids =
            drawCells({"########", "#....#.#", "#....###", "#....###", "#....###", "########"}, 16);
        Scene scene = makeWalkScene(rectShape(0, 0, 10, 14), {18, 66}, solids, {}, {120, 100});
        scene.pieces = {{"high", {40, 20}}, {"walled in", {104, 24}}};
        Hitbox deck{rectShape(50, 74, 20, 3)};
        deck.layers = {.layer = 1, .bodyType = BodyType::Animatable};
        Sprite lift = withShapes(makeTestSprite("lift", {"#"}), {deck});
        lift.physics.fixed = true;
        scene.sprites.push_back(lift);
        QCOMPARE(listWalkSentences(scene),
                 "hero cannot reach walled in: the way is blocked by level.\n"
                 "Whether hero reaches high is undecided: the movement of lift is not modelled.");
        scene.sprites.edit(2).physics.solidInWalk = true;
        QCOMPARE(findWalkResults(scene).targets[0].reached, false);

        // A character that a script moves is a platform only by its shape or its name.
        const auto reachesWith = [&](const QString& id, double height) {
            scene.sprites.edit(2) =
                withShapes(makeTestSprite(id, {"#"}), {{rectShape(50, 60, 20, height)}});
            return findWalkResults(scene).targets.end()[-2].reached;
        };
        QCOMPARE(reachesWith("slime", 14), false);
        QCOMPARE(reachesWith("raft", 4), std::nullopt);
        QCOMPARE(reachesWith("MovingPlatform", 14), std::nullopt);
    }

    void aLowTunnelUnderOpenSkyIsAPinch() {
        const Hitboxes solids =
            drawCells({"#...#...#", "#...#...#", "#...#...#", "#.......#", "#########"}, 16);
        const Scene scene =
            makeWalkScene(rectShape(0, 0, 10, 17), {20, 47}, solids, {}, {120, 150});
        QCOMPARE(listWalkSentences(scene),
                 "The passage between two parts of level is 1 px too narrow for hero.");
    }

    void itReachesWhereGodotsPlayersStood_data() {
        QTest::addColumn<QString>("project");
        for (const char* name : {"first-game", "platformer-4"})
            QTest::newRow(name) << corpusPath(QString("../godot/") + name);
    }
    void itReachesWhereGodotsPlayersStood() {
        QFETCH(const QString, project);
        if (project.isEmpty())
            QSKIP("HITSCOPE_CORPUS is not set");
        const JsonFile file = parseJson(readFile(project + ".json"), project);
        const JsonField jumps = JsonField(file)["jumps"];
        ArtLibrary library;
        Scene scene = importLevel(library, project + '/' + JsonField(file)["level"].text()).scene;
        const Vec2 size = jumps["size"].point(100);
        Sprite probe = withShapes(makeTestSprite("probe", {"#"}, jumps["start"].point(1e6)),
                                  {{rectShape(-size.x / 2, -size.y / 2, size.x, size.y)}});
        probe.physics.movement = {jumps["run"].number(), jumps["jump"].number(),
                                  jumps["gravity"].number()};
        scene.sprites.push_back(probe);
        const Walk walk(PreparedScene(scene), scene.sprites.size() - 1);
        QVERIFY(jumps["stood"].items().size() > 30);
        for (const JsonField& centre : jumps["stood"].items()) {
            const Vec2 wanted = centre.point(1e6) - size * 0.5 - toVec(walk.space().area.topLeft());
            const Point nearest =
                findNearestSetPixel(walk.jumps()->stood, wanted.x, wanted.y).value();
            QVERIFY2((toVec(nearest) - wanted).length() < 1.5,
                     qPrintable(placeText(centre.point(1e6))));
        }
    }
};

HITSCOPE_SUITE(WalkSideTest)
#include "walk_side_test.moc"
