// Fifty pieces of 64 px on a map of 4096² px, while one is dragged.

#include "latency.h"
#include "timing.h"

#include <hitscope/maps/wall_tracing.h>
#include <hitscope/studies/cover/cover_study.h>

#include <QApplication>

#include <random>

namespace hitscope::bench {
namespace {

Scene makeCoverScene() {
    constexpr int side = 4096;
    std::mt19937 random(5);
    std::uniform_real_distribution<double> anywhere(100, side - 100);
    std::uniform_real_distribution<double> aside(-150, 150);
    Scene scene{.settings = {.sight = SightTest::Exact}, .board = {Box{0, 0, side, side}, 64}};
    std::vector<std::vector<Vec2>> walls(150);
    for (std::vector<Vec2>& wall : walls) {
        const Vec2 from{anywhere(random), anywhere(random)};
        wall = {from, from + Vec2{aside(random), aside(random)}};
    }
    addWallPaths(scene, walls, {});
    for (int index = 0; index < 50; ++index)
        scene.pieces.push_back({.id = QString("piece %1").arg(index),
                                .position = {anywhere(random), anywhere(random)},
                                .size = 64,
                                .team = index % 2 == 0 ? "blue" : "red"});
    return scene;
}

void measureCoverDrag(Run& run) {
    test::WindowDriver user({}, {1920, 1080});
    user.document.replace({.scene = makeCoverScene()});
    user.workspace.selection.select({"piece 0"});
    user.settle();
    const auto movePiece = [&](int step) {
        user.document.edit("Move", [&](Scene& scene) {
            scene.pieces.edit(0).position = {1000.0 + 17 * step, 2000};
        });
    };
    const int count = run.quick ? 10 : 100;
    addLatency(run, "cover.dragPiece", user, count, movePiece);
    user.trigger("show:cover");
    addLatency(run, "cover.dragPieceWithTable", user, count, [&](int step) {
        movePiece(step);
        while (!user.workspace.studies.contains(coverStudyId))
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    });
}

void measureCoverTable(Run& run) {
    const PreparedScene scene(makeCoverScene());
    const CoverTable whole = computeCoverTable(scene);
    Scene edited = scene.scene();
    edited.pieces.edit(0).position = {2000, 2000};
    const PreparedScene moved = scene.updated(edited);
    const std::vector<double> seconds =
        race(run, {[&] { return computeCoverTable(scene, {.threads = 1}).size(); },
                   [&] { return computeCoverTable(moved, {.threads = 1}, &whole).size(); }});
    run.addFigure("cover.wholeTable", seconds[0] * 1e3, "ms");
    run.addFigure("cover.afterOneMove", seconds[1] * 1e3, "ms");
}

} // namespace

HITSCOPE_BENCH_SECTION("studies.cover", measureCoverTable)
HITSCOPE_BENCH_SECTION("window.cover", measureCoverDrag)

} // namespace hitscope::bench
