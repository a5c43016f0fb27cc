// Opening a scene whose 3,000 image paths are in the wrong case, or missing, against the same with
// the right ones.
#include "timing.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QTemporaryDir>

namespace hitscope::bench {
namespace {

void measurePaths(Run& run) {
    constexpr int images = 3000;
    const QTemporaryDir folder;
    const QByteArray png = encodePng(blankImage(8, 8));
    // Not through writeFile, which waits for the disk.
    for (int index = 0; index < images; ++index)
        if (QFile file(folder.filePath(QString("tile%1.png").arg(index)));
            file.open(QIODevice::WriteOnly))
            file.write(png);
    const auto opening = [&](const QString& name) {
        Scene scene;
        for (int index = 0; index < images; ++index)
            scene.sprites.push_back(
                {QString::number(index), FileArt{{folder.filePath(name.arg(index))}}});
        return [scene] { return std::ssize(loadArt(scene).problems); };
    };
    const std::vector<double> seconds =
        race(run, {opening("tile%1.png"), opening("TILE%1.PNG"), opening("gone%1.png")});
    run.addFigure("paths.right", seconds[0] * 1e3, "ms");
    run.addRatio("rightPathsVsWrongCase", seconds[0] / seconds[1]);
    run.addRatio("rightPathsVsMissing", seconds[0] / seconds[2]);
}

} // namespace

HITSCOPE_BENCH_SECTION("level.paths", measurePaths)

} // namespace hitscope::bench
