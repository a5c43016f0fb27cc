#include <hitscope/formats/foundry/foundry_writer.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/io/json.h>
#include <hitscope/sight/wall_graph.h>

namespace hitscope::foundry {
namespace {

Point wholePixelsOf(Vec2 at) {
    return pixelAt(at + Vec2{0.5, 0.5});
}

/// For each segment, the vertices of others that lie on it and that rounding would take off it.
std::map<int, std::vector<Vec2>> jointsToKeep(const WallGraph& graph) {
    std::map<int, std::vector<Vec2>> joints;
    for (const WallLine& line : graph.lines())
        for (const Vec2 vertex : line.points)
            for (const int index : graph.segmentsNear(vertex, WallGraph::touching)) {
                const WallGraph::Segment& segment = graph.segments()[index];
                if (squaredDistanceToSegment(toVec(wholePixelsOf(vertex)), toVec(wholePixelsOf(segment.from)),
                                             toVec(wholePixelsOf(segment.to))) > 1e-12)
                    joints[index].push_back(vertex);
            }
    return joints;
}

Json foundryWall(Point from, Point to, WallKind kind) {
    constexpr int none = 0, normal = 20;
    const int senses = kind == WallKind::Window ? none : normal;
    return {{"c", {from.x, from.y, to.x, to.y}},
            {"move", normal},
            {"sight", senses},
            {"light", senses},
            {"sound", normal},
            {"dir", 0},
            {"door", kind == WallKind::Door || kind == WallKind::OpenDoor ? 1 : 0},
            {"ds", kind == WallKind::OpenDoor ? 1 : 0}};
}

} // namespace

QByteArray sceneWithWalls(const QString& name, const Box& map, std::optional<double> square,
                          const std::vector<WallLine>& walls) {
    const bool hasGrid = square && *square >= leastSquare;
    JsonDocumentWriter document;
    document.addMembers({{"name", name},
                         {"width", map.width},
                         {"height", map.height},
                         {"padding", 0},
                         {"grid", {{"type", hasGrid ? 1 : 0}, {"size", hasGrid ? std::lround(*square) : 100}}}});
    document.beginArray("walls");
    const WallGraph graph(walls);
    std::map<int, std::vector<Vec2>> joints = jointsToKeep(graph);
    for (int index = 0; const WallGraph::Segment& segment : graph.segments()) {
        std::vector<Vec2>& stops = joints[index++];
        std::ranges::sort(stops, {}, [&](Vec2 stop) { return shareAlong(stop, segment.from, segment.to); });
        stops.push_back(segment.to);
        Point from = wholePixelsOf(segment.from);
        for (const Vec2 stop : stops)
            if (const Point to = wholePixelsOf(stop); to != from)
                document.addItem(foundryWall(std::exchange(from, to) - map.topLeft(), to - map.topLeft(),
                                             graph.lines()[segment.line].kind));
    }
    return document.finish();
}

} // namespace hitscope::foundry
