// Walls traced round the floor of real maps, against those that their authors drew.

#include "section.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/maps/floor/floor_walls.h>
#include <hitscope/scene/walls.h>

#include <QElapsedTimer>
#include <QFileInfo>

namespace hitscope::bench {
namespace {

struct TracedMap {
    const char* name;
    /// From the corpus folder.
    const char* path;
    /// In squares. They are model-labelled.
    std::vector<FloorMark> marks;
};

std::vector<TracedMap> listTracedMaps() {
    const auto room = [](double x, double y) { return FloorMark{FloorMark::Kind::Room, {{x, y}}}; };
    const auto add = [](double x, double y) { return FloorMark{FloorMark::Kind::Add, {{x, y}}}; };
    const auto lasso = [](double left, double top, double right, double bottom) {
        return FloorMark{FloorMark::Kind::Add,
                         {{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
    };
    return {{"tower",
             "../samples/vtt-maps/Red Tower - Base.dd2vtt",
             {room(5, 5), room(3.4, 1.3), room(6.6, 1.3), room(1.2, 3.5), room(8.8, 3.5),
              add(1.3, 7.5), add(8.7, 7.5)}},
            {"quarters",
             "../samples/vtt-maps/headmasters-quarters.dd2vtt",
             {room(2.5, 4.5), lasso(3.8, 1.2, 6.2, 3), lasso(0.1, 6, 3.2, 9.9),
              lasso(6.8, 6, 9.9, 9.9)}},
            {"tomb",
             "../samples/vtt-maps/the-litch-and-his-tomb.dd2vtt",
             {room(25, 13.5), lasso(44, 4.2, 46.8, 18.8)}},
            {"house", "uvtt/uvtt2fgu/sampleMap.dd2vtt", {room(3, 5), room(7, 5)}}};
}

/// From points along each of `paths` that lie on the map, to the nearest of `others`. Sorted.
std::vector<double> measureWallDistances(const std::vector<Ring>& paths,
                                         const std::vector<Ring>& others, const Box& map) {
    constexpr double spacing = 8;
    std::vector<double> distances;
    for (const Ring& path : paths)
        for (std::size_t index = 1; index < path.size(); ++index) {
            const Vec2 along = path[index] - path[index - 1];
            for (int step = 0; step * spacing < along.length(); ++step) {
                const Vec2 point = path[index - 1] + along * (step * spacing / along.length());
                const auto measure = [&](const Ring& other) {
                    return (findNearestPointOnPath(other, point).first - point).length();
                };
                if (map.contains(pixelAt(point)))
                    distances.push_back(measure(std::ranges::min(others, {}, measure)));
            }
        }
    std::ranges::sort(distances);
    return distances;
}

void measureFloorTracing(Run& run) {
    for (TracedMap map : listTracedMaps()) {
        const QString path = qEnvironmentVariable("HITSCOPE_CORPUS") + '/' + map.path;
        if (!QFileInfo::exists(path))
            return run.addMissing("the maps of HITSCOPE_CORPUS");
        ArtLibrary library;
        const PreparedScene scene(importLevel(library, path).scene);
        const double square = *scene.scene().board.square;
        for (FloorMark& mark : map.marks)
            for (Vec2& point : mark.points)
                point = point * square;
        QElapsedTimer clock;
        clock.start();
        const FloorImage image = makeFloorImage(scene);
        const std::vector<Ring> traced = traceFloorWalls(image, map.marks, {}).paths;
        const std::string name = std::string("floor.") + map.name;
        run.addFigure(name + ".time", static_cast<double>(clock.elapsed()), "ms");

        std::vector<Ring> drawn;
        for (const WallLine& line : collectWallLines(scene.scene()))
            drawn.push_back(line.points);
        for (const auto& [whose, paths] :
             {std::pair(".segments", traced), {".authorsSegments", drawn}}) {
            double count = 0;
            for (const Ring& each : paths)
                count += static_cast<double>(each.size() - 1);
            run.addFigure(name + whose, count, "");
        }
        const std::vector<double> off = measureWallDistances(traced, drawn, image.map.grown(-1));
        run.addFigure(name + ".medianDistance", off[off.size() / 2] / square, "squares");
        run.addFigure(name + ".p90Distance", off[off.size() * 9 / 10] / square, "squares");
        const std::vector<double> back = measureWallDistances(drawn, traced, image.map.grown(1));
        const auto found = std::ranges::upper_bound(back, square / 4) - back.begin();
        run.addFigure(name + ".authorsWallsFound",
                      100.0 * static_cast<double>(found) / static_cast<double>(back.size()), "%");
    }
}

} // namespace

HITSCOPE_BENCH_SECTION("maps.floor", measureFloorTracing)

} // namespace hitscope::bench
