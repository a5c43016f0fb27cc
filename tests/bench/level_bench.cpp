// Opening, and dragging a sprite across, a Tiled map of 1000×1000 tiles of 16 px, which is 256
// million pixels a layer.
#include "latency.h"
#include "timing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/io/files.h>
#include <hitscope/raster/prepared_scene.h>

#include <QElapsedTimer>
#include <QTemporaryDir>

#include <hitscope/formats/scene_file.h>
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

/// Each tile has a polygon that leaves out its clear corner.
QByteArray notchedTileShapes() {
    QByteArray text;
    for (int tile = 0; tile < 256; ++tile)
        text += QString("<tile id='%1'><objectgroup><object><polygon points='%2,0 16,0 16,16 0,16 "
                        "0,%2'/></object></objectgroup></tile>")
                    .arg(tile)
                    .arg(tile % 16 + 0.4)
                    .toUtf8();
    return text;
}

QString writeTiledMap(const QTemporaryDir& folder, const QByteArray& tileShapes) {
    QString path = folder.filePath("map.tmx");
    std::ignore = writeFile(folder.filePath("tiles.png"), encodePng(notchedTiles()));
    std::ignore = writeFile(
        path, "<map width='1000' height='1000' tilewidth='16' tileheight='16'>"
              "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/>" +
                  tileShapes + "</tileset>" + csvLayer("Floor", 100) + csvLayer("Walls", 30) +
                  csvLayer("Decor", 5) + "</map>");
    return path;
}

void measureDragAcrossShapes(Run& run) {
    const QTemporaryDir folder;
    ArtLibrary library;
    Scene scene = importLevel(library, writeTiledMap(folder, notchedTileShapes())).scene;
    const Vec2 start{8000, 8000};
    scene.sprites.push_back(
        {.id = "hero", .art = RowsArt{QStringList(22, QString(14, '#'))}, .pose = {start}});
    const QString path = folder.filePath("map.hitscope");
    saveScene(scene, path);
    test::WindowDriver user({path}, {1920, 1080});
    gui::Canvas& canvas = user.window.canvas();
    for (const auto& [name, zoom] : {std::pair("level.close.drag", 2.0), {"level.far.drag", 0.5}}) {
        canvas.showView(Viewport{{}, zoom}.anchored(start, {300, 300}));
        user.settle();
        const QPoint from = user.screenPoint(start + Vec2{7, 11});
        user.dragOnScreen(from, from + QPoint(6, 0), {}, false);
        if (user.sprite("hero").pose.position == start)
            run.addFailure("the drag across the level moved nothing");
        addLatency(run, name, user, run.quick ? 40 : 300, [&](int index) {
            test::WindowDriver::movePointer(canvas.viewport(), from + QPoint(8 + 2 * index, index),
                                            Qt::LeftButton);
        });
        user.press("Escape");
    }
}

void measureTiledMap(Run& run) {
    const QTemporaryDir folder;
    const QString path = writeTiledMap(folder, {});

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
// Named to run last, since the memory that it leaves behind would count in later peaks.
HITSCOPE_BENCH_SECTION("window.level", measureDragAcrossShapes)

} // namespace hitscope::bench
