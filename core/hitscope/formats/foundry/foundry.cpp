#include <hitscope/formats/export/map_source.h>
#include <hitscope/formats/export/map_writer.h>
#include <hitscope/formats/foundry/foundry_writer.h>

#include <QFileInfo>

namespace hitscope {
namespace foundry {
namespace {

/// A wall for each segment of these paths. One that is in both lists blocks both sight and
/// movement.
std::vector<WallLine> mergeOutlines(const std::vector<Ring>& sightPaths,
                                    const std::vector<Ring>& movementPaths) {
    using Segment = std::array<double, 4>;
    const auto collectSegments = [](const std::vector<Ring>& paths) {
        std::set<Segment> segments;
        for (const Ring& path : paths)
            for (std::size_t index = 1; index < path.size(); ++index)
                segments.insert(
                    {path[index - 1].x, path[index - 1].y, path[index].x, path[index].y});
        return segments;
    };
    const std::set<Segment> sight = collectSegments(sightPaths);
    const std::set<Segment> movement = collectSegments(movementPaths);
    std::vector<WallLine> lines;
    lines.reserve(sight.size() + movement.size());
    for (const Segment& segment : sight)
        lines.push_back({.points = {{segment[0], segment[1]}, {segment[2], segment[3]}},
                         .collides = movement.contains(segment)});
    for (const Segment& segment : movement)
        if (!sight.contains(segment))
            lines.push_back(
                {WallKind::Window, {{segment[0], segment[1]}, {segment[2], segment[3]}}});
    return lines;
}

std::vector<WallLine> collectWalls(const MapSource& map) {
    const std::vector<int> sightBlockers =
        map.findPictures([](const Sprite& sprite) { return sprite.blocksSight; });
    const std::vector<int> colliders = map.findPictures(blocksMovement);
    // Each set is traced whole, so that no crack opens where sprites of different roles meet.
    const std::vector<Ring> sightPaths = map.traceOutlines(sightBlockers);
    const std::vector<Ring> movementPaths =
        colliders == sightBlockers ? sightPaths : map.traceOutlines(colliders);
    std::vector<WallLine> walls = map.listLinesAndDoors();
    std::ranges::move(mergeOutlines(sightPaths, movementPaths), std::back_inserter(walls));
    return walls;
}

QByteArray writeWalls(MapSource& map) {
    const std::optional<double> square = map.scene().board.square;
    if (!square)
        map.note("the scene has no grid");
    else if (*square < minGridSquare)
        map.note(
            QString("Foundry takes no grid under %1 px, so the scene has none").arg(minGridSquare));
    vtt::Lighting lighting;
    if (map.isImportedFrom(universalVttFormat))
        lighting = vtt::readLighting(*map.importedLevel());
    const std::vector<WallLine> walls = collectWalls(map);
    const QString name = QFileInfo(map.path()).completeBaseName();
    return sceneWithWalls(name, map.findBounds(), square, walls, lighting);
}

constexpr MapWriter wallsWriter{.word = "foundry",
                                .order = 20,
                                .suffixes = [](const Scene&) { return QStringList{"json"}; },
                                .write = writeWalls,
                                .needsGrid = true,
                                .menu = {.order = 20,
                                         .text = "&Foundry VTT Walls…",
                                         .hint = "For a scene's Import Data. It holds no picture"},
                                .fileType = "Foundry VTT scene",
                                .nameEnding = "-foundry",
                                .nextStep = "Export Map also writes its picture."};

} // namespace
} // namespace foundry

extern const Format foundryFormat{
    .title = "a Foundry VTT scene",
    .sniff =
        [](const FileSample& file) {
            return file.has("walls") && file.has("grid") && file.has("padding");
        },
    .advice = "that is written but not read, so open the map as Universal VTT",
    .mapWriters = {&foundry::wallsWriter}};

} // namespace hitscope
