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
std::map<int, std::vector<Vec2>> findJunctionsToSplit(const WallGraph& graph,
                                                      std::size_t keptCount) {
    std::map<int, std::vector<Vec2>> joints;
    for (std::size_t line = 0; line < graph.lines().size(); ++line)
        for (const Vec2 vertex : graph.lines()[line].points)
            for (const int index : graph.segmentsNear(vertex, WallGraph::touching)) {
                const WallGraph::Segment& segment = graph.segments()[index];
                if (line < keptCount && std::cmp_less(segment.line, keptCount))
                    continue;
                if (squaredDistanceToSegment(toVec(roundToPixel(vertex)),
                                             toVec(roundToPixel(segment.from)),
                                             toVec(roundToPixel(segment.to))) > 1e-12)
                    joints[index].push_back(vertex);
            }
    return joints;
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

std::vector<std::vector<WallSegment>> roundWalls(const std::vector<WallLine>& walls,
                                                 std::size_t keptCount) {
    std::vector<std::vector<WallSegment>> rounded(walls.size());
    const WallGraph graph(walls);
    std::map<int, std::vector<Vec2>> joints = findJunctionsToSplit(graph, keptCount);
    for (int index = 0; const WallGraph::Segment& segment : graph.segments()) {
        std::vector<Vec2>& stops = joints[index];
        ++index;
        std::ranges::sort(stops, {}, [&](Vec2 stop) {
            return closestFractionOnSegment(stop, segment.from, segment.to);
        });
        stops.push_back(segment.to);
        Point from = roundToPixel(segment.from);
        for (const Vec2 stop : stops)
            if (const Point to = roundToPixel(stop); to != from)
                rounded[segment.line].emplace_back(std::exchange(from, to), to);
    }
    return rounded;
}

WallState findWallState(const Scene& scene, const WallLine& wall) {
    if (wall.sprite < 0)
        return {wall.kind != WallKind::Window, wall.collides};
    const Sprite& sprite = scene.sprites[wall.sprite];
    return {sprite.blocksSight, wall.collides, sprite.map.door, wall.rule};
}

Json makeWallJson(const WallSegment& segment, const WallState& state, bool isLegacy) {
    Json wall{{"c", {segment.first.x, segment.first.y, segment.second.x, segment.second.y}}};
    writeWallState(wall, state, std::nullopt, isLegacy);
    return wall;
}

QByteArray writeNewScene(const NewScene& header, const Scene& scene,
                         const std::vector<WallLine>& walls) {
    // Foundry migrates a file that states no version as if it were very old, and refuses one from a
    // version after its own.
    constexpr const char* coreVersion = "12.331";
    const auto& [name, map, square, background, lighting] = header;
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
    document.addMembers(
        {{"background", {{"src", background.isEmpty() ? Json() : Json(background)}}},
         {"_stats", {{"coreVersion", coreVersion}}}});
    document.addMembers(makeAmbientLightJson(lighting));
    document.beginArray("lights");
    for (const vtt::Light& light : lighting.lights)
        document.addItem(
            makeLightJson(light, map.topLeft(), static_cast<double>(gridSize) / feetPerSquare));
    document.beginArray("walls");
    const std::vector<std::vector<WallSegment>> segments = roundWalls(walls);
    for (std::size_t index = 0; index < walls.size(); ++index)
        for (const auto& [from, to] : segments[index])
            document.addItem(makeWallJson({from - map.topLeft(), to - map.topLeft()},
                                          findWallState(scene, walls[index])));
    return document.finish();
}

} // namespace hitscope::foundry
