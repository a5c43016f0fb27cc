#include <hitscope/formats/universal_vtt/universal_vtt.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/map_source.h>
#include <hitscope/formats/export/map_writer.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/geometry/rings.h>

namespace hitscope::vtt {
namespace {

GridPicture drawGridPicture(MapSource& map) {
    const double square = map.gridSquare();
    if (!map.scene().board.square)
        map.note("the scene has no grid, so its squares are " + decimal(square) + " px");
    const auto inWholeSquares = [&](int side) {
        return qRound(std::ceil(side / square - 0.01) * square);
    };
    Box bounds = map.findBounds();
    bounds.width = inWholeSquares(bounds.width);
    bounds.height = inWholeSquares(bounds.height);
    return {map.drawPicture(bounds), toVec({bounds.width, bounds.height}), toVec(bounds.topLeft()),
            square};
}

bool isStateAsImported(const Scene& scene, const Sprite& sprite) {
    const QString imported =
        scene.import->layers.value(sprite.source.layer).stamps.value(sprite.source.object);
    return extractDigest(imported, StampPart::State) ==
           extractDigest(computeImportStamp(sprite), StampPart::State);
}

void noteUnsupportedWalls(MapSource& map) {
    const Scene& scene = map.scene();
    QStringList openDoors, onlySight;
    for (const Sprite& sprite : scene.sprites) {
        if (sprite.map.door == Door::Open && !sprite.source.empty() &&
            isAsImported(scene, sprite) && isStateAsImported(scene, sprite))
            continue;
        if (sprite.map.door == Door::Open && isPartOfMap(sprite))
            openDoors << sprite.id;
        // A seal is too small for a token to pass anyway.
        else if (sprite.blocksSight && !blocksMovement(sprite) &&
                 !std::holds_alternative<RowsArt>(sprite.art))
            onlySight << sprite.id;
    }
    if (!openDoors.isEmpty())
        map.note("Universal VTT has no open doors, so a tabletop will load " +
                 summariseIds(openDoors) + " as closed");
    if (!onlySight.isEmpty())
        map.note("every wall in Universal VTT blocks movement, so " + summariseIds(onlySight) +
                 " will too");
}

std::vector<WallLine> collectWalls(const MapSource& map) {
    const std::vector<int> opaque =
        map.findPictures([](const Sprite& sprite) { return sprite.blocksSight; });
    const std::vector<int> seeThrough =
        map.findPictures([](const Sprite& sprite) { return !sprite.blocksSight; });
    std::vector<WallLine> walls = map.listLinesAndDoors();
    for (Ring& path : map.traceOutlines(opaque))
        walls.push_back({.points = std::move(path)});
    for (Ring& path : map.traceOutlines(seeThrough))
        walls.push_back({WallKind::Window, std::move(path)});
    map.closeNewLeaks(walls);
    return walls;
}

QByteArray writeTabletopMap(MapSource& map) {
    const std::vector<WallLine> walls = collectWalls(map);
    noteUnsupportedWalls(map);
    if (!map.isImportedFrom(universalVttFormat))
        return newMap(drawGridPicture(map), walls);
    const Scene& scene = map.scene();
    const auto level = map.importedLevel();
    std::optional<GridPicture> newPicture;
    if (std::ranges::any_of(scene.sprites, isModule) || scene.board.square != level->square)
        newPicture = drawGridPicture(map);
    return withWalls(*level, scene, walls, map.path(), newPicture);
}

/// The imported map's suffix comes first, since the meaning of an open portal depends on the
/// suffix.
QStringList listTabletopSuffixes(const Scene& scene) {
    QStringList suffixes{"uvtt", "dd2vtt", "df2vtt"};
    const qsizetype imported = suffixes.indexOf(importedSuffix(scene));
    if (imported > 0)
        suffixes.swapItemsAt(0, imported);
    return suffixes << "json";
}

} // namespace

const MapWriter mapWriter{
    .word = "uvtt",
    .order = 10,
    .suffixes = listTabletopSuffixes,
    .write = writeTabletopMap,
    .needsGrid = [](const Scene&) { return true; },
    .lacksWallRules = true,
    .menu = {.order = 10,
             .text = "&Universal VTT…",
             .hint = "The picture, walls and doors, for most virtual tabletops"},
    .fileType = "Universal VTT map",
    .nameEnding = "-walls"};

} // namespace hitscope::vtt
