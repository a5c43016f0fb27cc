#include <hitscope/formats/export/map_source.h>
#include <hitscope/formats/export/map_writer.h>
#include <hitscope/formats/foundry/foundry_copy.h>
#include <hitscope/formats/foundry/foundry_reader.h>
#include <hitscope/formats/foundry/foundry_writer.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/scene/edits.h>

#include <QDir>
#include <QFileInfo>
#include <QUrl>

namespace hitscope {

extern const Format foundryFormat;

namespace foundry {
namespace {

/// What is in both lists blocks both sight and movement.
std::vector<WallLine> mergeOutlines(const std::vector<Ring>& sightPaths,
                                    const std::vector<Ring>& movementPaths) {
    using Segment = std::array<double, 4>;
    const auto toSegment = [](const Ring& path, std::size_t end) {
        return Segment{path[end - 1].x, path[end - 1].y, path[end].x, path[end].y};
    };
    std::set<Segment> onlyMovement;
    for (const Ring& path : movementPaths)
        for (std::size_t index = 1; index < path.size(); ++index)
            onlyMovement.insert(toSegment(path, index));
    std::vector<WallLine> lines;
    for (const Ring& path : sightPaths)
        for (std::size_t index = 1; index < path.size(); ++index) {
            const bool collides = onlyMovement.erase(toSegment(path, index)) > 0;
            if (index == 1 || lines.back().collides != collides)
                lines.push_back({.points = {path[index - 1]}, .collides = collides});
            lines.back().points.push_back(path[index]);
        }
    for (const Segment& segment : onlyMovement)
        lines.push_back({WallKind::Window, {{segment[0], segment[1]}, {segment[2], segment[3]}}});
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

/// As an import gives them: single segments on whole pixels, in the order of its layers.
std::vector<WallLine> roundWallLines(const std::vector<WallLine>& walls) {
    std::vector<WallLine> rounded;
    const std::vector<std::vector<WallSegment>> segments = roundWalls(walls);
    for (std::size_t index = 0; index < walls.size(); ++index)
        for (const auto& [from, to] : segments[index]) {
            const WallLine& wall = walls[index];
            rounded.push_back({wall.kind,
                               {toVec(from), toVec(to)},
                               wallThickness,
                               wall.sprite,
                               wall.collides,
                               wall.rule});
        }
    std::ranges::stable_sort(rounded, {}, [](const WallLine& wall) {
        const bool isDoor = wall.kind == WallKind::Door || wall.kind == WallKind::OpenDoor;
        return std::tuple(isDoor, !wall.collides, wall.kind == WallKind::Window);
    });
    return rounded;
}

/// Adds the picture as a file beside the export, and returns its name. Empty when there is none.
QString addBackground(MapSource& map, const Box& bounds) {
    const QFileInfo file(map.path());
    const auto isArt = [](const Sprite& sprite) {
        return !sprite.display.hidden && asWallShape(sprite) == nullptr &&
               !std::holds_alternative<RowsArt>(sprite.art);
    };
    if (file.suffix().isEmpty() || std::ranges::none_of(map.scene().sprites, isArt))
        return {};
    const QString name = file.completeBaseName() + "-background.png";
    try {
        map.companions.emplace_back(file.dir().filePath(name), map.drawPicture(bounds));
    } catch (const InputError& error) {
        map.note("it has no background: " + error.problem().text());
        return {};
    }
    return QUrl::toPercentEncoding(name);
}

QByteArray writeWalls(MapSource& map) {
    std::vector<WallLine> walls = collectWalls(map);
    if (map.isImportedFrom(foundryFormat)) {
        if (map.scene().board.square != map.importedLevel()->square)
            map.note("only walls are written to an imported scene, so it keeps its own grid");
        map.closeNewLeaks(walls);
        return writeSceneCopy(*map.importedLevel(), map.scene(), std::move(walls));
    }
    map.closeNewLeaks(walls, roundWallLines);
    const std::optional<double> square = map.scene().board.square;
    if (!square)
        map.note("the scene has no grid");
    else if (*square < minGridSquare)
        map.note(
            QString("Foundry takes no grid under %1 px, so the scene has none").arg(minGridSquare));
    vtt::Lighting lighting;
    if (map.isImportedFrom(universalVttFormat))
        lighting = vtt::readLighting(*map.importedLevel());
    const QString name = QFileInfo(map.path()).completeBaseName();
    const Box bounds = map.findBounds();
    return writeNewScene({name, bounds, square, addBackground(map, bounds), lighting}, map.scene(),
                         walls);
}

constexpr MapWriter wallsWriter{
    .word = "foundry",
    .order = 20,
    .suffixes = [](const Scene&) { return QStringList{"json"}; },
    .write = writeWalls,
    .needsGrid = [](const Scene& scene) { return !isImportedFrom(scene, foundryFormat); },
    .menu = {.order = 20,
             .text = "&Foundry VTT Scene…",
             .hint = "The walls and the background, for a scene's Import Data"},
    .fileType = "Foundry VTT scene",
    .nameEnding = "-foundry",
    .nextStep = "In Foundry, right-click a scene and choose Import Data."};

} // namespace
} // namespace foundry

extern const Format foundryFormat{.title = "a Foundry VTT scene",
                                  .kinds = {FileKind::Level},
                                  .sniff =
                                      [](const FileSample& file) {
                                          return file.has("walls") &&
                                                 file.has("grid", "gridType") &&
                                                 file.has("width", "padding");
                                      },
                                  .otherSuffixes = "json",
                                  .readLevel = foundry::readScene,
                                  .mapWriters = {&foundry::wallsWriter}};

} // namespace hitscope
