// The visibility field beside libtcod's fields of view. Their rules differ, so the answers are not
// compared.
#include "peer_library.h"
#include "shapes.h"
#include "timing.h"

#include <hitscope/pixel/sight.h>

#include <memory>

namespace hitscope::bench {
namespace {

struct Libtcod {
    struct Map;
    /// Values of TCOD_fov_algorithm_t. The diamond and permissive ones are slower than the best of
    /// these on every map.
    static constexpr int basic = 0, shadow = 2, restrictive = 12, symmetricShadowcast = 13;

    /// Loads the file that HITSCOPE_LIBTCOD names, or else the system's.
    bool load() {
        QLibrary library(qEnvironmentVariable("HITSCOPE_LIBTCOD", "tcod"), 1);
        return resolve(library, "TCOD_map_new", create) &&
               resolve(library, "TCOD_map_delete", destroy) &&
               resolve(library, "TCOD_map_set_properties", setCell) &&
               resolve(library, "TCOD_map_compute_fov", computeView);
    }

    std::shared_ptr<Map> makeCopy(const Bitmap& obstacles) const {
        std::shared_ptr<Map> map(create(obstacles.width(), obstacles.height()), destroy);
        for (int y = 0; y < obstacles.height(); ++y)
            for (int x = 0; x < obstacles.width(); ++x)
                setCell(map.get(), x, y, !obstacles.get({x, y}), true);
        return map;
    }

    Map* (*create)(int width, int height) = nullptr;
    void (*destroy)(Map*) = nullptr;
    void (*setCell)(Map*, int x, int y, bool transparent, bool walkable) = nullptr;
    int (*computeView)(Map*, int x, int y, int radius, bool lightWalls, int algorithm) = nullptr;
};

/// libtcod's views from all the eyes, by the algorithm that is fastest on this map.
Contender fastestLibtcod(Run& run, const Libtcod& tcod, const Bitmap& obstacles,
                         std::span<const Point> eyes) {
    const auto viewsBy = [&tcod, map = tcod.makeCopy(obstacles)](int algorithm,
                                                                 std::span<const Point> from) {
        return Contender([&tcod, map, algorithm, from] {
            return std::ranges::count_if(from, [&](Point eye) {
                return tcod.computeView(map.get(), eye.x, eye.y, 0, false, algorithm) < 0;
            });
        });
    };
    const std::vector algorithms{Libtcod::basic, Libtcod::shadow, Libtcod::restrictive,
                                 Libtcod::symmetricShadowcast};
    std::vector<Contender> trials;
    trials.reserve(algorithms.size());
    for (const int algorithm : algorithms)
        trials.push_back(viewsBy(algorithm, eyes.first(run.quick ? 4 : eyes.size())));
    const std::vector<double> seconds = race(run.quick ? 1 : 2, trials);
    const auto best = std::ranges::min_element(seconds) - seconds.begin();
    if (trials[best]() != 0)
        run.addFailure("libtcod reported an error");
    return viewsBy(algorithms[best], eyes);
}

void measureVisibility(Run& run) {
    Libtcod tcod;
    const bool hasPeer = tcod.load();
    if (!hasPeer)
        run.addMissing("libtcod (Debian: libtcod-dev)");
    std::vector<double> ratios;
    for (const ObstacleMap& map : obstacleMaps(1920, 1080)) {
        Dice dice(4);
        std::vector<Point> eyes;
        while (eyes.size() < 12)
            if (const Point eye = dice.within(map.bits.box()); !map.bits.get(eye))
                eyes.push_back(eye);
        std::vector<Contender> contenders{[&] {
            return std::ranges::count_if(
                eyes, [&](Point eye) { return visibility(map.bits, eye).get(eye); });
        }};
        if (hasPeer)
            contenders.push_back(fastestLibtcod(run, tcod, map.bits, eyes));
        const std::vector<double> seconds = race(run, contenders);
        const double microsEach = 1e6 / static_cast<double>(eyes.size());
        run.addFigure("visibility" + map.name + ".ours", seconds[0] * microsEach, "us");
        if (hasPeer) {
            run.addFigure("visibility" + map.name + ".libtcod", seconds[1] * microsEach, "us");
            ratios.push_back(seconds[1] / seconds[0]);
        }
    }
    if (hasPeer)
        run.addRatio("visibility", geometricMean(ratios));
}

} // namespace

HITSCOPE_BENCH_SECTION("pixel.visibility", measureVisibility)

} // namespace hitscope::bench
