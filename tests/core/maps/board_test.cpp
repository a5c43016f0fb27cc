#include "walls.h"

#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/maps/leaks.h>
#include <hitscope/maps/modules.h>
#include <hitscope/maps/wall_tracing.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/report/findings.h>
#include <hitscope/scene/obstacle_rule.h>
#include <hitscope/studies/visibility/visibility_field.h>

#include <QPainter>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class BoardTest : public QObject {
    Q_OBJECT

    static Bitmap randomBits(Dice& dice) {
        Bitmap bits(dice.pick({5, 64, 66, 130}), dice.between(3, 20));
        const int rarity = dice.between(2, 4);
        for (int y = 1; y + 1 < bits.height(); ++y)
            for (int x = 1; x + 1 < bits.width(); ++x)
                bits.set({x, y}, dice.oneIn(rarity));
        return bits;
    }

    static Scene twoModules() {
        QImage floor(100, 60, QImage::Format_ARGB32);
        floor.fill(Qt::white);
        Scene scene{
            .sprites = {makeTestSprite("west", floor), makeTestSprite("east", floor, {100, 0})}};
        makeModule(scene, 0);
        makeModule(scene, 1);
        return scene;
    }

    static Scene edited(const Scene& before, const std::function<void(Scene&)>& change) {
        Scene after = before;
        change(after);
        updateModuleAttachments(before, after);
        return after;
    }

private slots:
    void regionsOfRunsAreThoseOfPixels() {
        Dice dice(84);
        for (int round = 0; round < 60; ++round) {
            const Bitmap bits = randomBits(dice);
            const bool byCorners = dice.oneIn(2);
            const PixelPieces pixels(bits, byCorners);
            const RunRegions runs(bits, true, byCorners),
                ofInverse(inverted(bits), false, byCorners);
            QCOMPARE(runs.regions().size(), pixels.sizes().size());
            for (int y = 0; y < bits.height(); ++y)
                for (int x = 0; x < bits.width(); ++x) {
                    QCOMPARE(ofInverse.at({x, y}), runs.at({x, y}));
                    QCOMPARE(runs.at({x, y}) < 0 ? -1 : runs.regions()[runs.at({x, y})].area,
                             pixels.at({x, y}) < 0 ? -1 : pixels.sizes()[pixels.at({x, y})]);
                }
        }
    }

    void outlinesHoldJustTheSolidPixels() {
        Dice dice(85);
        for (int round = 0; round < 60; ++round) {
            const Bitmap bits = randomBits(dice);
            const Coverage coverage = SolidArea(bits).coverage(tracePixelOutlines(bits));
            QCOMPARE(coverage.wrong(), 0);
        }
    }

    void rulesFindWallsInAJpeg() {
        QImage map(120, 80, QImage::Format_RGB32);
        map.fill(0xffd8c8a0);
        QPainter painter(&map);
        painter.fillRect(16, 0, 16, 80, QColor(0xff202028));
        painter.fillRect(64, 0, 16, 80, QColor(0xffa03020));
        painter.fillRect(100, 40, 3, 3, Qt::black);
        painter.fillRect(23, 40, 2, 2, Qt::white);
        painter.end();
        const Sandbox box;
        QVERIFY(map.save(box.path("map.jpg"), nullptr, 90));
        const PicturePtr art = readArt(box.path("map.jpg")).frames[0].picture;
        const auto found = [&](const ObstacleRule& rule) {
            const Bitmap bits = findObstacleTexels(*art, rule);
            QString row;
            for (const Point at : {Point{4, 40}, {20, 10}, {23, 40}, {72, 40}, {101, 41}})
                row += bits.get(at) ? '#' : '.';
            return row;
        };
        QCOMPARE(found({.level = 55}), ".##..");
        QCOMPARE(found({.level = 55, .specks = 0}), ".#..#");
        QCOMPARE(found({.level = computeOtsuThreshold({art})}), ".###.");
        QCOMPARE(found({.by = ObstaclesBy::Lightness, .level = 150}), "#...#");
        QCOMPARE(found({.by = ObstaclesBy::Wand, .colours = {0xffa03020}}), "...#.");
        QCOMPARE(
            found({.by = ObstaclesBy::Wand, .colours = {0xffa03020, 0xff202028}, .tolerance = 40}),
            ".###.");
        QCOMPARE(found({.by = ObstaclesBy::Wand,
                        .colours = {0xffd8c8a0},
                        .tolerance = 50,
                        .inverted = true}),
                 ".###.");
    }

    void theExampleTracesIntoFewClosedWalls() {
        ArtLibrary library;
        Scene scene = loadScene(examplePath("crypt.hitscope"), library).scene;
        const std::vector<int> modules{0, 1, 2, 3};
        for (const int module : modules) {
            makeModule(scene, module, std::make_shared<ObstacleRule>(ObstacleRule{.level = 110}));
            scene.sprites.edit(module).loaded = library.load(scene.sprites[module]);
        }
        const PreparedScene painted(parseTestScene(sceneText(scene, {})));
        QVERIFY(findAll(painted).pairs.empty());
        QCOMPARE(findLeaks(painted).leaks.size(), 1U);

        const PreparedScene traced(withTracedWalls(painted, modules, defaultTraceTolerance));
        std::size_t corners = 0;
        for (const WallLine& wall : collectWallLines(traced.scene())) {
            QCOMPARE(wall.points.front(), wall.points.back());
            corners += wall.points.size() - 1;
            for (const Vec2 corner : wall.points) {
                const Box near = Box::spanning(pixelAt(corner), pixelAt(corner)).grown(3);
                const std::int64_t solid = obstacleBits(painted, near).count();
                const bool isOnSeam = corner.x == 320 || corner.y == 320;
                QVERIFY(solid > 0);
                QVERIFY((solid < near.area() || isOnSeam));
            }
        }
        QVERIFY2(corners < 220, qPrintable(QString::number(corners)));
        QVERIFY(findAll(traced).pairs.empty());
        QVERIFY(testLine(traced, {{100, 100}, {400, 20}}).first);
        QVERIFY(!testLine(traced, {{200, 160}, {450, 160}}).first);
    }

    void tracingThinLinesOpensNoGap() {
        Dice dice(86);
        for (int round = 0; round < 8; ++round) {
            const auto corner = [&](int x, int y) {
                return toVec({x + dice.between(0, 40), y + dice.between(0, 40)});
            };
            const Vec2 first = corner(0, 0);
            Scene scene;
            addObstacle(
                scene,
                makeWallSprite({first, corner(150, 0), corner(150, 150), corner(0, 150), first},
                               dice.between(2, 7)),
                "ink");
            const PreparedScene traced(
                wallsAlong(traceWallPaths(PreparedScene(scene), {0}, defaultTraceTolerance)));
            QVERIFY(findLeaks(traced).leaks.empty());
            for (int degrees = 0; degrees < 360; degrees += 5)
                QVERIFY(testLine(traced, {{95, 95},
                                          pixelAt(Vec2{95, 95} +
                                                  Pose{.rotation = 1.0 * degrees}.turn() * 200)})
                            .first);
        }
    }

    void whatLiesOnAModuleGoesWithIt() {
        Scene scene = edited(twoModules(), [](Scene& now) {
            addObstacle(now, makeWallSprite({{110, 10}, {150, 10}}), "wall");
            now.pieces.push_back({.id = "guard", .position = {120, 30}, .view = {.angle = 90}});
            now.pieces.push_back({"thief", {20, 30}});
            now.leakNotes.push_back({{130, 20}, {}, true});
        });
        scene = edited(scene, [](Scene& now) {
            now.sprites.edit(1).pose = rotatePose(now.sprites[1].pose, 90, {100, 0});
        });
        QCOMPARE(computeWallPath(scene.sprites[2]), (std::vector<Vec2>{{90, 10}, {90, 50}}));
        QCOMPARE(scene.pieces[0].position, (Vec2{70, 20}));
        QCOMPARE(scene.pieces[0].view.facing, 90);
        QCOMPARE(scene.pieces[1].position, (Vec2{20, 30}));
        QCOMPARE(scene.leakNotes[0].at, (Vec2{80, 30}));
        // It lay over the other module meanwhile, and takes nothing of that one's along.
        scene = edited(scene, [](Scene& now) { now.sprites.edit(1).pose.position = {60, 0}; });
        scene = edited(scene, [](Scene& now) { renameObject(now, "east", "south"); });
        scene = edited(scene, [](Scene& now) {
            now.sprites.edit(1).pose = flipPose(now.sprites[1].pose, false, {0, 100});
        });
        QCOMPARE(computeWallPath(scene.sprites[2]), (std::vector<Vec2>{{50, 190}, {50, 150}}));
        QCOMPARE(scene.pieces[1].position, (Vec2{20, 30}));
    }

    void modulesSnapEdgeToEdge() {
        const Scene scene = twoModules();
        QCOMPARE(computeModuleSnap(scene, {"east"}, {7, -3}, 10), (Vec2{-7, 3}));
        QCOMPARE(computeModuleSnap(scene, {"east"}, {-60, 65}, 10), (Vec2{0, -5}));
        QCOMPARE(computeModuleSnap(scene, {"east"}, {40, 3}, 10), Vec2());
    }

    void aDoorTakesThePlaceOfPartOfAWall() {
        Scene scene = wallsAlong({roomWithHole(0), {{100, 250}, {400, 250}}});
        addDoor(scene, {300, 400}, {260, 400}, 9);
        addDoor(scene, {200, 250}, {240, 250}, 9);
        QCOMPARE(scene.sprites.size(), 5);
        QVERIFY(findLeaks(PreparedScene(scene)).leaks.empty());
        QVERIFY(testLine(PreparedScene(scene), {{280, 350}, {280, 450}}).first);
        scene.sprites.edit(2).map.door = Door::Open;
        QVERIFY(!testLine(PreparedScene(scene), {{280, 350}, {280, 450}}).first);
        QVERIFY(testLine(PreparedScene(scene), {{250, 350}, {250, 450}}).first);
    }

    void anEditedWallHasThePixelsThatItOpensWith() {
        Sprite wall = makeWallSprite({{0, 0}, {20, 0}});
        wall.solid.alpha.brightness = true;
        const auto isAsLoaded = [&] {
            const Picture& own = *wall.loaded.collision;
            return own.read(own.box()) == ArtLibrary().load(wall).collision->read(own.box());
        };
        setPath(wall, {{0, 0}, {9, 9}});
        QVERIFY(isAsLoaded());
        setWallKind(wall, WallKind::Door);
        QVERIFY(isAsLoaded());
    }

    void verdictsRespectAPiecesView() {
        Dice dice(87);
        for (int round = 0; round < 40; ++round) {
            const ViewCone view{dice.between(3, 12), 15.0 * dice.between(0, 23),
                                15.0 * dice.between(1, 24)};
            Scene scene{.pieces = {{.id = "guard", .view = view}, {"thief"}}};
            const VisibleField field =
                computeVisibleField(PreparedScene(scene), {false, 0}, {-15, -15, 31, 31}, view);
            scene.pieces.edit(1).position = toVec({dice.between(-8, 8), dice.between(-8, 8)});
            const bool sees =
                field.visible.get(pixelAt(scene.pieces[1].position) - field.area.topLeft());
            scene.expectations = {{Question::Sight, "guard", "thief", sees},
                                  {Question::Sight, "guard", "thief", sees, {}, true},
                                  {Question::Sight, "thief", "guard", true}};
            const Findings findings = findAll(PreparedScene(parseTestScene(sceneText(scene, {}))));
            QCOMPARE(findings.lines[0].result.verdict(), sees ? Verdict::Clear : Verdict::Found);
            QCOMPARE(findings.failedExpectations(), 0);
        }
    }

    void inFormat1TheNewKeysAreTheUsers() {
        Scene scene = parseTestScene(
            R"({"hitscope": 1, "board": "oak", "pieces": [{"id": "a", "range": "long"}]})");
        QVERIFY(scene.pieces[0].view == ViewCone());
        VERIFY_CONTAINS(sceneText(scene, {}), R"("range": "long")");
        scene.pieces.edit(0).view.range = 5;
        VERIFY_CONTAINS(sceneText(scene, {}), R"x("range": 5, "range (format 1)": "long")x");
        VERIFY_CONTAINS(sceneText(scene, {}), R"x("board (format 1)": "oak")x");
    }

    void aWatchCountsWhatEachSeesAndWhatNoneDoes() {
        Dice dice(88);
        for (int round = 0; round < 10; ++round) {
            Scene scene{.pieces = {{"a", {2, 2}}, {"b", {25, 3}}, {"c", {12, 25}}}};
            for (int wall = 0; wall < 5; ++wall)
                scene.sprites.push_back(
                    makeTestWall(QString::number(wall), {dice.between(0, 25), dice.between(5, 20),
                                                         dice.between(1, 9), 3}));
            const PreparedScene prepared(scene);
            const std::vector<std::pair<ObjectRef, ViewCone>> eyes{
                {{false, 0}, {}}, {{false, 1}, {12}}, {{false, 2}, {{}, -90, 80}}};
            const SightCoverage watch = studySightCoverage(prepared, eyes, {0, 0, 30, 30});
            std::vector<std::int64_t> alone(3);
            for (int y = 0; y < 30; ++y)
                for (int x = 0; x < 30; ++x) {
                    std::vector<int> seeing;
                    for (const auto& [eye, view] : eyes)
                        if (const Point from = prepared.eyePixel(eye);
                            view.misses(Point{x, y} - from) == OutOfView::No &&
                            !testLine(prepared, {from, {x, y}}).first)
                            seeing.push_back(eye.index);
                    QCOMPARE(watch.unseen.get({x, y}),
                             seeing.empty() && !isObstacleAt(prepared, {x, y}));
                    if (seeing.size() == 1)
                        ++alone[seeing[0]];
                }
            QCOMPARE(watch.alone, alone);
        }
    }
};

HITSCOPE_SUITE(BoardTest)
#include "board_test.moc"
