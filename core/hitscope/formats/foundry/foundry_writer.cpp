#include <hitscope/formats/foundry/foundry_writer.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/io/json.h>
#include <hitscope/sight/wall_graph.h>

#include <QColor>

namespace hitscope::foundry {
namespace {

Point roundToPixel(Vec2 at) {
    return pixelAt(at + Vec2{0.5, 0.5});
}

/// For each segment, the T-junctions that rounding to whole pixels would open. The segment is split
/// at these vertices.
std::map<int, std::vector<Vec2>> findJunctionsToSplit(const WallGraph& graph) {
    std::map<int, std::vector<Vec2>> joints;
    for (const WallLine& line : graph.lines())
        for (const Vec2 vertex : line.points)
            for (const int index : graph.segmentsNear(vertex, WallGraph::touching)) {
                const WallGraph::Segment& segment = graph.segments()[index];
                if (squaredDistanceToSegment(toVec(roundToPixel(vertex)),
                                             toVec(roundToPixel(segment.from)),
                                             toVec(roundToPixel(segment.to))) > 1e-12)
                    joints[index].push_back(vertex);
            }
    return joints;
}

Json makeWallJson(Point from, Point to, const WallLine& line) {
    constexpr int none = 0, normal = 20;
    const WallKind kind = line.kind;
    const int senses = kind == WallKind::Window ? none : normal;
    const int bodies = line.collides ? normal : none;
    return {{"c", {from.x, from.y, to.x, to.y}},
            {"move", bodies},
            {"sight", senses},
            {"light", senses},
            {"sound", bodies},
            {"dir", 0},
            {"door", kind == WallKind::Door || kind == WallKind::OpenDoor ? 1 : 0},
            {"ds", kind == WallKind::OpenDoor ? 1 : 0}};
}

/// Foundry measures a light's reach in the grid's units.
Json makeLightJson(const vtt::Light& light, Point corner, double pixelsPerUnit) {
    const Point at = roundToPixel(light.position) - corner;
    const double reach = snapped(light.range / pixelsPerUnit, 100);
    // Foundry's own default for the strength of a light's colour is 0.5.
    const double alpha = std::clamp(light.intensity / 2, 0.0, 1.0);
    return {{"x", at.x},
            {"y", at.y},
            {"walls", light.castsShadows},
            {"config",
             {{"dim", reach},
              {"bright", reach / 2},
              {"color", QColor(light.colour).name()},
              {"alpha", alpha}}}};
}

/// `darkness` is for Foundry 11 and earlier, and `environment` for later versions.
Json makeAmbientLightJson(const vtt::Lighting& lighting) {
    const QColor colour(lighting.ambient);
    if (colour == Qt::white)
        return Json::object();
    // A picture with baked lighting is dark already.
    const double darkness = lighting.isBaked ? 0 : snapped(1 - colour.valueF(), 100);
    const double tint = lighting.isBaked ? 0 : snapped(colour.saturationF(), 100);
    const double hue = snapped(std::max<double>(colour.hueF(), 0), 1000);
    return {{"darkness", darkness},
            {"environment",
             {{"darknessLevel", darkness},
              {"globalLight", {{"color", colour.name()}}},
              {"base", {{"hue", hue}, {"intensity", tint}}}}}};
}

} // namespace

QByteArray sceneWithWalls(const QString& name, const Box& map, std::optional<double> square,
                          const std::vector<WallLine>& walls, const vtt::Lighting& lighting) {
    constexpr int feetPerSquare = 5;
    const bool hasGrid = square && *square >= minGridSquare;
    const long gridSize = hasGrid ? std::lround(*square) : 100;
    JsonDocumentWriter document;
    document.addMembers({{"name", name},
                         {"width", map.width},
                         {"height", map.height},
                         {"padding", 0},
                         {"grid",
                          {{"type", hasGrid ? 1 : 0},
                           {"size", gridSize},
                           {"distance", feetPerSquare},
                           {"units", "ft"}}}});
    document.addMembers(makeAmbientLightJson(lighting));
    document.beginArray("lights");
    for (const vtt::Light& light : lighting.lights)
        document.addItem(
            makeLightJson(light, map.topLeft(), static_cast<double>(gridSize) / feetPerSquare));
    document.beginArray("walls");
    const WallGraph graph(walls);
    std::map<int, std::vector<Vec2>> joints = findJunctionsToSplit(graph);
    for (int index = 0; const WallGraph::Segment& segment : graph.segments()) {
        std::vector<Vec2>& stops = joints[index];
        ++index;
        std::ranges::sort(stops, {}, [&](Vec2 stop) {
            return closestFractionOnSegment(stop, segment.from, segment.to);
        });
        stops.push_back(segment.to);
        Point from = roundToPixel(segment.from);
        for (const Vec2 stop : stops) {
            const Point to = roundToPixel(stop);
            if (to == from)
                continue;
            document.addItem(makeWallJson(from - map.topLeft(), to - map.topLeft(),
                                          graph.lines()[segment.line]));
            from = to;
        }
    }
    return document.finish();
}

} // namespace hitscope::foundry
