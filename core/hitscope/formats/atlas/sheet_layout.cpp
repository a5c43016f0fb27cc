#include <hitscope/formats/atlas/sheet_layout.h>

#include <hitscope/base/limits.h>

#include <QDir>

namespace hitscope {

FramePlace findFramePlace(const Art& art, int frame) {
    if (const auto& place = art.frames[frame].place)
        return *place;
    Box cell{0, 0, 1, 1};
    for (const Frame& each : art.frames)
        cell = enclosing(cell, each.picture->box());
    const auto count = static_cast<int>(art.frames.size());
    const int columns = std::clamp(limits::side / cell.width, 1, count);
    const Point at{frame % columns * cell.width, frame / columns * cell.height};
    return {0, QSize(columns * cell.width, (count + columns - 1) / columns * cell.height),
            makeUntrimmedRegion(art.frames[frame].picture->box().moved(at))};
}

QString maskPagePath(const QString& path, int page) {
    const QFileInfo first(path);
    return page == 0 ? path
                     : first.dir().filePath(first.completeBaseName() + '-' +
                                            QString::number(page + 1) + '.' + first.suffix());
}

} // namespace hitscope
