// The studies, in CPU time on one thread.
#include "shapes.h"
#include "timing.h"

#include <hitscope/maps/leaks.h>
#include <hitscope/studies/engines/engine_comparison.h>
#include <hitscope/studies/offset_map/sampled_map.h>
#include <hitscope/studies/safe_step/safe_step.h>
#include <hitscope/studies/visibility/visibility_field.h>

namespace hitscope::bench {
namespace {

Progress oneThread() {
    return {.threads = 1};
}

Sprite studiedSprite(const QString& id, const QImage& image, Vec2 position = {}) {
    const PicturePtr picture = imagePicture(image);
    return {.id = id,
            .loaded = {picture, picture},
            .pose = {.position = position},
            .blocksSight = true};
}

void measurePairStudies(Run& run) {
    const std::vector<QImage> shapes = spriteShapes(256, 256);
    const Scene scene{.sprites = {studiedSprite("blob", shapes[0]),
                                  studiedSprite("ring", shapes[1], {60.5, 40.5})}};
    const PreparedScene prepared(scene);
    const Raster& a = prepared.rasters()[0];
    const Raster& b = prepared.rasters()[1];
    const StrideScan map = scanStrides(a, b);
    constexpr int oneIn = 257;
    const auto inTurn = [&] {
        std::int64_t reads = 0;
        for (std::int64_t index = 0; index < pairSampleCount(map.moves, oneIn); ++index)
            for (int stride = 1; stride <= chartedStrides; ++stride)
                reads += testPair(a, b.moved(pairSample(map.moves, oneIn, index)), stride).reads;
        return reads;
    };
    const std::vector<double> seconds =
        race(run, {[&] { return scanStrides(a, b, 1, oneThread()).touching; }, inTurn,
                   [&] { return compareEngines(PreparedScene(scene), 0, 1).disputed.count(); }});
    run.addFigure("studies.missMap256", seconds[0] * 1e3, "ms");
    run.addFigure("studies.missMap256.overTestsInTurn", seconds[1] * oneIn / seconds[0], "x");
    run.addFigure("studies.engines256", seconds[2] * 1e3, "ms");
}

void measureVisibilityStudy(Run& run) {
    const Box area{0, 0, 1920, 1080};
    for (const ObstacleMap& map : obstacleMaps(area.width, area.height)) {
        Point eye = area.centre();
        while (map.bits.get(eye))
            ++eye.x;
        const PreparedScene scene(Scene{.sprites = {studiedSprite("walls", renderBitmap(map.bits))},
                                        .pieces = {{"eye", toVec(eye)}}});
        const auto study = [&](LeakChart chart) {
            return Contender([&, chart] {
                return studyVisibility(scene, {false, 0}, area, {}, chart, oneThread())
                    .leaked.count();
            });
        };
        const Contender field = [&] {
            return computeVisibleField(scene, {false, 0}, area).visible.count();
        };
        const std::vector<double> seconds =
            race(run, {field, study(LeakChart::Without), study(LeakChart::With)});
        run.addFigure("studies.field" + map.name, seconds[0] * 1e3, "ms");
        run.addFigure("studies.leak" + map.name, seconds[1] * 1e3, "ms");
        run.addFigure("studies.leakChart" + map.name, seconds[2] * 1e3, "ms");
    }
}

void measureGaps(Run& run) {
    constexpr int side = 4096;
    Bitmap walls = obstacleMaps(side, side).front().bits;
    Dice dice(6);
    for (int y = 0; y < side; y += 256)
        for (int x = 0; x < side; x += 256)
            for (int row = 0, start = dice.between(16, 230), slant = dice.between(0, 2); row < 4;
                 ++row)
                walls.fill({x + start + row * slant / 2, y + row, 2, 1}, false);
    const Scene scene{.sprites = {studiedSprite("walls", renderBitmap(walls))}};
    std::int64_t found = 0;
    const std::vector<double> seconds = race(
        run,
        {[&] { return found = std::ssize(findGaps(PreparedScene(scene), 2, oneThread()).gaps); }});
    run.addFigure("studies.gaps4096", seconds[0] * 1e3, "ms");
    run.addFigure("studies.gaps4096.found", static_cast<double>(found), "gaps");
}

/// Smooth noise in cells of this side.
QImage makeNoiseImage(Dice& dice, int side, int cell) {
    QImage coarse(side / cell + 1, side / cell + 1, QImage::Format_Grayscale8);
    for (int y = 0; y < coarse.height(); ++y)
        std::generate_n(coarse.scanLine(y), coarse.width(), [&] { return dice.between(0, 255); });
    return coarse.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_Grayscale8);
}

void measureCave(Run& run) {
    constexpr int side = 4096;
    Dice dice(7);
    const QImage chambers = makeNoiseImage(dice, side, 96), bumps = makeNoiseImage(dice, side, 8),
                 grit = makeNoiseImage(dice, side, 2);
    Bitmap rock(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            rock.set({x, y}, 40 * chambers.constScanLine(y)[x] + 4 * bumps.constScanLine(y)[x] +
                                     grit.constScanLine(y)[x] >
                                 45 * 128);
    const Scene scene{.sprites = {studiedSprite("rock", renderBitmap(rock))}};
    std::int64_t found = 0;
    const std::vector<double> seconds = race(
        3, {[&] {
                return found = std::ssize(findLeaks(PreparedScene(scene), {16}, oneThread()).leaks);
            },
            [&] { return std::ssize(findLeaks(PreparedScene(scene), {2}, oneThread()).leaks); },
            [&] { return findSafeStep(PreparedScene(scene), oneThread()).step; }});
    run.addFigure("studies.cave4096.width16", seconds[0] * 1e3, "ms");
    run.addFigure("studies.cave4096.width16.found", static_cast<double>(found), "gaps");
    run.addFigure("studies.cave4096.width16.overWidth2", seconds[0] / seconds[1], "x");
    run.addFigure("studies.cave4096.safeStep", seconds[2] * 1e3, "ms");
}

void measureStudies(Run& run) {
    measurePairStudies(run);
    measureVisibilityStudy(run);
    measureGaps(run);
    measureCave(run);
}

} // namespace

HITSCOPE_BENCH_SECTION("studies", measureStudies)

} // namespace hitscope::bench
