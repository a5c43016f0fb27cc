// Opening a Tiled map of 1000×1000 tiles of 16 px, which is 256 million pixels a layer.
#include "timing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/io/files.h>
#include <hitscope/raster/prepared_scene.h>

#include <QElapsedTimer>
#include <QTemporaryDir>

#include <random>

namespace hitscope::bench {
namespace {

constexpr int tilesAcross = 1000;

/// Tiles of 16 px, each with a clear corner of its own size.
QImage notchedTiles() {
    QImage sheet = blankImage(256, 256);
    for (int y = 0; y < 256; ++y)
        for (int x = 0; x < 256; ++x)
            editTexelRow(sheet, y)[x] = x % 16 + y % 16 < x / 16 ? 0 : qRgb(x, y, 128);
    return sheet;
}

QByteArray csvLayer(const QByteArray& name, unsigned filledPercent) {
    std::mt19937 random(filledPercent);
    QByteArray text = "<layer name='" + name + "'><data encoding='csv'>";
    for (int cell = 0; cell < tilesAcross * tilesAcross; ++cell)
        text += QByteArray::number(
                    random() % 100 < filledPercent ? static_cast<uint>(random() % 256 + 1) : 0) +
                ',';
    return text + "</data></layer>";
}

void measureTiledMap(Run& run) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("map.tmx");
    std::ignore = writeFile(folder.filePath("tiles.png"), encodePng(notchedTiles()));
    std::ignore = writeFile(path, "<map width='1000' height='1000' tilewidth='16' tileheight='16'>"
                                  "<tileset firstgid='1' tilewidth='16' tileheight='16'><image "
                                  "source='tiles.png'/></tileset>" +
                                      csvLayer("Floor", 100) + csvLayer("Walls", 30) +
                                      csvLayer("Decor", 5) + "</map>");

    resetPeakMemory();
    QElapsedTimer timer;
    timer.start();
    ArtLibrary library;
    const PreparedScene scene(importLevel(library, path).scene);
    run.addFigure("level.open", static_cast<double>(timer.restart()), "ms");
    const Raster& walls = scene.rasters()[scene.spriteIndex("Walls")];
    int chunks = 0;
    walls.forEachChunkIn(run.quick ? Box{0, 0, 4096, 4096} : walls.box(),
                         [&](const Box& chunk) { chunks += walls.mask(chunk) ? 1 : 0; });
    run.addFigure("level.maskOfChunk", static_cast<double>(timer.elapsed()) / chunks, "ms");
    if (const auto peak = peakMegabytes())
        run.addFigure("level.peakMemory", *peak, "MB");
}

} // namespace

HITSCOPE_BENCH_SECTION("level.tiledMap", measureTiledMap)

} // namespace hitscope::bench
