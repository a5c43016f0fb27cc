// Everywhere that a body of 14×22 px can go in a level of tiles: against OpenCV, and in the window.

#include "latency.h"
#include "timing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/pixel/blocked_positions.h>
#include <hitscope/studies/walk/walk_study.h>

#include <QApplication>

#include <random>

#ifdef HITSCOPE_HAS_OPENCV
#include <opencv2/imgproc.hpp>
#endif

namespace hitscope::bench {
namespace {

constexpr int walkTileSide = 16;
constexpr Point walkBodySize{14, 22};
constexpr Point walkStart{33, 40};

/// Solid cells: a border, and platforms and walls of up to eight cells all over.
Bitmap makeWalkCells(int side) {
    std::mt19937 random(11);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    Bitmap cells(side, side);
    cells.fill(cells.box());
    cells.fill(cells.box().grown(-1), false);
    for (int count = side * side / 40; count > 0; --count) {
        const int length = 2 + below(7);
        const bool isWall = below(4) == 0;
        cells.fill({below(side), below(side), isWall ? 1 : length, isWall ? length : 1});
    }
    cells.fill({1, 1, 12, 12}, false);
    return cells;
}

#ifdef HITSCOPE_HAS_OPENCV
cv::Mat toOpenCv(const Bitmap& bits) {
    cv::Mat image(bits.height(), bits.width(), CV_8U);
    for (int y = 0; y < bits.height(); ++y)
        for (int x = 0; x < bits.width(); ++x)
            image.at<uchar>(y, x) = bits.get({x, y}) ? 1 : 0;
    return image;
}

Bitmap drawWalkBody(bool isRound) {
    Bitmap body(walkBodySize.x, walkBodySize.y);
    for (int y = 0; y < body.height(); ++y)
        for (int x = 0; x < body.width(); ++x)
            body.set({x, y}, !isRound || std::hypot((2.0 * x + 1) / body.width() - 1,
                                                    (2.0 * y + 1) / body.height() - 1) <= 1);
    return body;
}

void measureWalkFill(Run& run) {
    const Bitmap cells = makeWalkCells(256);
    Bitmap obstacles(cells.width() * walkTileSide, cells.height() * walkTileSide);
    for (int y = 0; y < cells.height(); ++y)
        for (int x = 0; x < cells.width(); ++x)
            if (cells.get({x, y}))
                obstacles.fill({x * walkTileSide, y * walkTileSide, walkTileSide, walkTileSide});
    const cv::Mat theirObstacles = toOpenCv(obstacles);
    cv::setNumThreads(1);
    for (const bool isRound : {false, true}) {
        const Bitmap body = drawWalkBody(isRound);
        const cv::Mat kernel = toOpenCv(body);
        cv::Mat blocked;
        const auto byPeer = [&]() -> std::int64_t {
            cv::dilate(theirObstacles, blocked, kernel, {0, 0});
            return cv::floodFill(blocked, {walkStart.x, walkStart.y}, 2);
        };
        const auto byUs = [&] {
            return floodFill({inverted(markBlockedPositions(obstacles, body))}, {walkStart})
                .count();
        };
        const std::string name = isRound ? "walkRound" : "walkRect";
        if (byPeer() != byUs())
            run.addFailure(name + " differs from OpenCV");
        const std::vector<double> seconds = race(run, {byPeer, byUs});
        run.addRatio(name, seconds[0] / seconds[1]);
        run.addFigure(name, seconds[1] * 1e3, "ms");
    }
}
#else
void measureWalkFill(Run& run) {
    run.addMissing("OpenCV");
}
#endif

/// A Tiled map with a hero and a coin for every 300 cells.
Scene makeWalkBenchScene(const QTemporaryDir& folder, int side) {
    const Bitmap cells = makeWalkCells(side);
    Json tiles = Json::array();
    for (int index = 0; index < side * side; ++index)
        tiles.push_back(cells.get({index % side, index / side}) ? 1 : 0);
    Json map = Json::parse(
        R"({"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "rock", "image": "rock.png", "imagewidth": 16, "imageheight": 16,
            "tilewidth": 16, "tileheight": 16, "columns": 1, "tilecount": 1, "tiles": [{"id": 0,
            "objectgroup": {"objects": [{"id": 1, "x": 0, "y": 0, "width": 16, "height": 16}]}}]}]})");
    map.update({{"width", side}, {"height", side}});
    map["layers"].push_back({{"type", "tilelayer"},
                             {"name", "rock"},
                             {"width", side},
                             {"height", side},
                             {"data", tiles}});
    QImage rock(walkTileSide, walkTileSide, QImage::Format_ARGB32);
    rock.fill(Qt::gray);
    rock.save(folder.filePath("rock.png"));
    const QString path = folder.filePath(QString("level-%1.tmj").arg(side));
    std::ignore = writeFile(path, QByteArray::fromStdString(map.dump()), {});

    ArtLibrary library;
    Scene scene = importLevel(library, path).scene;
    const auto addBox = [&](const QString& id, Point size, Point at) {
        Sprite sprite{id, Shape{ShapeKind::Rectangle, size.x, size.y}};
        sprite.pose.position = toVec(at);
        sprite.physics.fixed = false;
        sprite.physics.filter.isSensor = id != "hero";
        scene.sprites.push_back(sprite);
    };
    addBox("hero", walkBodySize, walkStart);
    std::mt19937 random(3);
    std::uniform_int_distribution<int> anywhere(1, side - 2);
    for (int coin = 0; coin < side * side / 300; ++coin)
        addBox(QString("coin %1").arg(coin), {8, 8},
               {anywhere(random) * walkTileSide + 4, anywhere(random) * walkTileSide + 4});
    return loadArt(scene).scene;
}

void measureWalkStudy(Run& run) {
    const QTemporaryDir folder;
    const std::array scenes{makeWalkBenchScene(folder, 81), makeWalkBenchScene(folder, 256)};
    for (const bool isSideView : {false, true}) {
        std::vector<Contender> studies;
        for (Scene scene : scenes) {
            if (isSideView)
                scene.sprites.edit(1).physics.movement = {160, 420, 980};
            studies.emplace_back([request = StudyRequest{PreparedScene(scene), {"hero"}}] {
                const StudyResult result = walkStudy().runFirstPart(request, {.threads = 1});
                return static_cast<std::int64_t>(result.findings.size);
            });
        }
        const std::string name = isSideView ? "walk.side" : "walk.above";
        const std::vector<double> seconds = race(run.quick ? 1 : 5, studies);
        run.addFigure(name, seconds[1] * 1e3, "ms");
        run.addFigure(name + ".tenTimesTheArea", seconds[1] / seconds[0], "x");
    }
}

void measureWalkInWindow(Run& run) {
    test::WindowDriver user({}, {1920, 1080});
    const QTemporaryDir folder;
    user.document.replace({.scene = makeWalkBenchScene(folder, 256)});
    user.trigger("show:walk");
    user.workspace.selection.select({"hero"});
    const auto moveHero = [&](int step) {
        user.document.edit(
            "Move", [&](Scene& scene) { scene.sprites.edit(1).pose.position.x = 40 + step; });
        while (!user.workspace.studies.contains(walkStudyId))
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        user.window.canvas().viewport()->repaint();
    };
    addLatency(run, "walk.moveBody.above", user, run.quick ? 3 : 20, moveHero);
    user.document.edit("Jump", [](Scene& scene) {
        scene.sprites.edit(1).physics.movement = {160, 420, 980};
    });
    addLatency(run, "walk.moveBody.side", user, run.quick ? 1 : 5, moveHero);
}

} // namespace

HITSCOPE_BENCH_SECTION("walk.fill", measureWalkFill)
HITSCOPE_BENCH_SECTION("walk.study", measureWalkStudy)
HITSCOPE_BENCH_SECTION("window.walk", measureWalkInWindow)

} // namespace hitscope::bench
