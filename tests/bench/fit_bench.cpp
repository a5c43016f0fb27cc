// Fitted polygons against the two usual simplifiers, on the sprites and atlas frames under
// HITSCOPE_CORPUS.
#include "fit_peers.h"
#include "real_art.h"
#include "timing.h"

#include <hitscope/analysis/fitting.h>
#include <hitscope/geometry/coverage.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/pixel/bit_algebra.h>

#include <QElapsedTimer>

namespace hitscope::bench {
namespace {

constexpr int fitThreshold = 128;

std::map<int, PicturePtr> listFrames(const Art& art, std::size_t step) {
    std::map<int, PicturePtr> frames;
    for (std::size_t index = 0; index < art.frames.size(); index += step)
        frames[static_cast<int>(index)] = art.frames[index].picture;
    return frames;
}

/// A peer traces one outline, so holes and further pieces count against it. Here they make up 1% at
/// most.
bool isPlain(const Bitmap& solid) {
    const Bitmap framed = cropped(solid, solid.box().grown(1));
    const Coverage traced = SolidArea(framed).coverage({traceLargestOutline(framed, true)});
    return traced.wrong() <= traced.solid / 100;
}

/// As the command fits them, so with the shapes of animations kept steady.
void measureError(Run& run, const std::vector<Art>& corpus, int vertices) {
    // Ours and the peers', of all frames and of the plain ones.
    std::array<std::array<double, 2>, 2> shares{};
    std::array<int, 2> counts{};
    for (const Art& art : corpus) {
        const std::map<int, PicturePtr> frames = listFrames(art, run.quick ? 8 : 1);
        for (const auto& [frame, shapes] :
             fitFrames(frames, &art, fitThreshold, {.vertices = vertices})) {
            const Bitmap solid = computeSolidBitmap(*frames.at(frame), fitThreshold);
            const Coverage coverage = measureCoverage(solid, shapes);
            if (coverage.solid == 0)
                continue;
            const double peers = peersWrongArea(solid, vertices);
            for (int set = 0; set < (isPlain(solid) ? 2 : 1); ++set) {
                shares[set][0] += coverage.wrong() / coverage.solid;
                shares[set][1] += peers / coverage.solid;
                ++counts[set];
            }
        }
    }
    const std::string name = "fit" + std::to_string(vertices);
    run.addRatio(name, shares[0][0] / shares[0][1]);
    run.addRatio(name + "Plain", shares[1][0] / shares[1][1]);
    run.addFigure(name + ".frames", counts[0], "frames");
    run.addFigure(name + "Plain.frames", counts[1], "frames");
    run.addFigure(name + ".wrongArea", 100 * shares[0][0] / counts[0], "%");
}

void measureTimes(Run& run, const std::vector<Art>& corpus) {
    std::map<int, PicturePtr> atlas;
    std::vector<double> times;
    for (const Art& art : corpus)
        for (const auto& [index, picture] : listFrames(art, run.quick ? 8 : 1)) {
            const int side = std::max(picture->box().width, picture->box().height);
            if (atlas.size() < 300)
                atlas.emplace(static_cast<int>(atlas.size()), picture);
            if (side < 64 || side > 128)
                continue;
            QElapsedTimer clock;
            clock.start();
            fitShapes(computeSolidBitmap(*picture, fitThreshold), {.vertices = 16});
            times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
        }
    std::ranges::sort(times);
    run.addFigure("fit.sprite128.median", times.empty() ? 0 : times[times.size() / 2], "ms");
    run.addFigure("fit.sprite128.slowest", times.empty() ? 0 : times.back(), "ms");
    QElapsedTimer clock;
    clock.start();
    fitFrames(atlas, nullptr, fitThreshold, {.vertices = 16});
    run.addFigure("fit.atlasOf" + std::to_string(atlas.size()),
                  static_cast<double>(clock.elapsed()), "ms");
}

void measureFitting(Run& run) {
    const std::vector<Art> corpus = corpusArt();
    if (corpus.empty())
        return run.addMissing("HITSCOPE_CORPUS, for fitting");
    for (const int vertices : {8, 16, 32})
        measureError(run, corpus, vertices);
    measureTimes(run, corpus);
}

} // namespace

HITSCOPE_BENCH_SECTION("fit", measureFitting)

} // namespace hitscope::bench
