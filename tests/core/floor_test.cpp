#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/base/phrases.h>
#include <hitscope/maps/floor/floor_walls.h>
#include <hitscope/maps/wall_tracing.h>
#include <hitscope/sight/line.h>

#include <QPainter>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class FloorTest : public QObject {
    Q_OBJECT

    static constexpr int square = 48;
    using Kind = FloorMark::Kind;

    /// Ten squares by eight of grass, with these things on it in turn, and noise and grid lines
    /// over all.
    static Scene paintMap(const std::vector<std::pair<QRectF, QRgb>>& things) {
        QImage art(10 * square, 8 * square, QImage::Format_ARGB32);
        art.fill(0xff508040);
        QPainter painter(&art);
        for (const auto& [place, colour] : things)
            painter.fillRect(QRectF(place.topLeft() * square, place.size() * square),
                             QColor(colour));
        painter.end();
        Dice dice(1);
        for (int y = 0; y < art.height(); ++y)
            for (int x = 0; x < art.width(); ++x)
                art.setPixelColor(x, y,
                                  art.pixelColor(x, y).darker(x % square == 0 || y % square == 0
                                                                  ? 300
                                                                  : dice.between(92, 108)));
        Scene scene{.board = {.square = square}};
        scene.sprites = {makeTestSprite("map", art)};
        scene.sprites.edit(0).collides = false;
        return scene;
    }
    static FloorMark mark(Kind kind, std::vector<Vec2> squares) {
        for (Vec2& point : squares)
            point = point * square;
        return {kind, squares};
    }
    static std::vector<std::vector<Vec2>> trace(const Scene& scene,
                                                const std::vector<FloorMark>& marks,
                                                const FloorOptions& options = {}) {
        return traceFloorWalls(makeFloorImage(PreparedScene(scene)), marks, options).paths;
    }
    /// In squares, and sorted.
    static QString listSegments(const std::vector<std::vector<Vec2>>& paths) {
        QStringList segments;
        for (const std::vector<Vec2>& path : paths)
            for (std::size_t index = 1; index < path.size(); ++index) {
                QStringList ends;
                for (const Vec2 end : {path[index - 1], path[index]})
                    ends << decimal(end.x / square, 0) + ',' + decimal(end.y / square, 0);
                ends.sort();
                segments << ends.join('-');
            }
        segments.sort();
        return segments.join(' ');
    }

    static constexpr QRgb wood = 0xffb08050;
    static constexpr QRgb stone = 0xff404048;
    static constexpr QRgb carpet = 0xffa02030;
    static constexpr const char* oneRoom = "1,1-1,7 1,1-9,1 1,7-9,7 9,1-9,7";
    static constexpr const char* twoRooms =
        "1,1-1,7 1,1-5,1 1,7-5,7 5,1-5,7 5,1-9,1 5,7-9,7 9,1-9,7";
    const std::pair<QRectF, QRgb> shell_{{0.85, 0.85, 8.3, 6.3}, stone};
    const std::pair<QRectF, QRgb> boards_{{1.15, 1.15, 7.7, 5.7}, wood};

private slots:
    void aRoomBecomesFourWallsOnTheGrid() {
        const Scene scene = paintMap({shell_, boards_, {{3, 3, 2, 1}, carpet}});
        const auto paths = trace(scene, {mark(Kind::Room, {{7, 5}})});
        QCOMPARE(listSegments(paths), oneRoom);
        QVERIFY(std::ranges::all_of(paths[0], [](Vec2 corner) {
            return std::fmod(corner.x, square) + std::fmod(corner.y, square) == 0;
        }));
        QCOMPARE(trace(scene, {mark(Kind::Room, {{7, 5}})}, {.furniture = 1}).size(), 2);
    }

    void aThinWallIsOneLine() {
        const std::vector clicks{mark(Kind::Room, {{3, 4}}), mark(Kind::Room, {{7, 4}})};
        QCOMPARE(
            listSegments(trace(paintMap({shell_, boards_, {{4.85, 1, 0.3, 6}, stone}}), clicks)),
            twoRooms);
        QCOMPARE(
            listSegments(trace(paintMap({shell_, boards_, {{4.85, 1, 0.3, 3.1}, stone}}), clicks)),
            "1,1-1,7 1,1-5,1 1,7-9,7 5,1-5,4 5,1-9,1 9,1-9,7");
    }

    void twoColoursAreTwoRoomsUnlessOneIsAdded() {
        const Scene scene = paintMap({shell_, boards_, {{5, 1.15, 3.85, 5.7}, carpet}});
        QCOMPARE(
            listSegments(trace(scene, {mark(Kind::Room, {{3, 4}}), mark(Kind::Room, {{7, 4}})})),
            twoRooms);
        QCOMPARE(
            listSegments(trace(scene, {mark(Kind::Room, {{3, 4}}), mark(Kind::Add, {{7, 4}})})),
            oneRoom);
    }

    void aLassoAddsAndExcludes() {
        const Scene scene = paintMap({shell_, boards_, {{1.15, 3, 2, 2}, carpet}});
        std::vector marks{mark(Kind::Room, {{7, 5}})};
        QVERIFY(listSegments(trace(scene, marks)) != oneRoom);
        marks.push_back(mark(Kind::Add, {{1.15, 2.5}, {4, 2.5}, {4, 5.5}, {1.15, 5.5}}));
        QCOMPARE(listSegments(trace(scene, marks)), oneRoom);
        marks.push_back(mark(Kind::Exclude, {{4.9, 0}, {10, 0}, {10, 8}, {4.9, 8}}));
        marks[0].points[0] = {4.0 * square, 6.0 * square};
        QCOMPARE(listSegments(trace(scene, marks)), "1,1-1,7 1,1-5,1 1,7-5,7 5,1-5,7");
    }

    void noLineLeavesATracedCave() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            Dice dice(seed);
            std::vector<std::pair<QRectF, QRgb>> things;
            things.reserve(61);
            for (int index = 0; index < 60; ++index)
                things.emplace_back(QRectF(dice.between(5, 75) / 10.0, dice.between(5, 55) / 10.0,
                                           dice.between(2, 20) / 10.0, dice.between(2, 20) / 10.0),
                                    dice.oneIn(5) ? stone : wood);
            things.emplace_back(QRectF(4, 3, 2, 2), wood);
            Scene scene = paintMap(things);
            addWallPaths(
                scene,
                trace(scene, {mark(Kind::Room, {{5, 4}})}, {.straying = dice.between(4, 40)}), {});
            const PreparedScene walled(scene);
            for (int degrees = 0; degrees < 360; ++degrees)
                QVERIFY(testLine(walled, {{5 * square, 4 * square},
                                          pixelAt(Pose{.rotation = 1.0 * degrees}.turn() * 2000)})
                            .exact());
        }
    }
};

HITSCOPE_SUITE(FloorTest)
#include "floor_test.moc"
