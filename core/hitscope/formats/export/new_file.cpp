#include <hitscope/formats/export/new_file.h>

#include <hitscope/formats/series.h>

#include <QImageReader>
#include <QtMath>

#include <numeric>

namespace hitscope {
namespace {

constexpr const char* sheetMarkKey = "Software";

QString makeSheetMarker(const QString& exportPath) {
    return "Hitscope export " + QFileInfo(exportPath).suffix().toLower();
}

bool isSidecarSuffix(const QString& suffix) {
    return std::ranges::any_of(allShapeWriters(), [&](const ShapeWriter* writer) {
        return writer->isSidecar && writer->suffixList().contains(suffix);
    });
}

/// Exports of one name in two formats may show different frames, so they share no sheet.
QString sheetPathFor(const QString& path) {
    const QString suffix = QFileInfo(path).suffix();
    const QString stem = suffix.isEmpty() ? path : path.chopped(suffix.size() + 1);
    if (isSidecarSuffix(suffix))
        return stem.endsWith(".png") ? stem : stem + ".png";
    const QString usual = stem + "-frames.png";
    const QString mark = QImageReader(usual).text(sheetMarkKey);
    return mark.startsWith(makeSheetMarker({})) && mark != makeSheetMarker(path)
               ? stem + '-' + suffix + "-frames.png"
               : usual;
}

/// Of a large atlas, a file for one character takes only the animations that have shapes.
std::vector<int> selectFramesToShow(const ShapeExport& request, const Art& art,
                                    const NewShapes& shapes) {
    std::vector<int> all(art.frames.size());
    std::iota(all.begin(), all.end(), 0);
    std::set<int> named;
    for (const HitboxFrame& frame : shapes.frames)
        if (const int index = findFrame(art, frame.name); index >= 0)
            named.insert(index);
    if (named.empty() || (!request.to->holdsOneCharacter && !shapes.isOneFrame))
        return all;
    std::set<int> shown = named;
    for (const Animation& animation : art.animations)
        if (named.size() > 1 &&
            std::ranges::any_of(animation.frames, [&](int frame) { return named.contains(frame); }))
            shown.insert(animation.frames.begin(), animation.frames.end());
    return {shown.begin(), shown.end()};
}

bool canEngineLoad(const NewFile& file, FrameCheck canLoad) {
    const auto loads = [&](const Frame& frame) {
        const Region& region = frame.place->region;
        if (!QStringList{"png", "jpg", "jpeg", "bmp", "tga", "webp"}.contains(
                QFileInfo(frame.imageFile).suffix().toLower()) ||
            frame.imageFile.startsWith(':') || region.flips != Flips() ||
            !region.triangles.isEmpty())
            return false;
        return canLoad == nullptr || canLoad(file, frame);
    };
    return std::ranges::all_of(file.frames, loads);
}

void layOutSheet(NewFile& file, ExportedShapes& exported) {
    Box cell;
    for (const Frame& frame : file.frames)
        cell = enclosing(cell, frame.picture->box());
    const auto count = static_cast<int>(file.frames.size());
    const int columns =
        std::clamp(qCeil(std::sqrt(1.0 * count * cell.height / cell.width)), 1, count);
    const int rows = (count + columns - 1) / columns;
    PixelBudget().spend("a sheet of the frames", std::int64_t{columns} * cell.width,
                        std::int64_t{rows} * cell.height);
    file.grid = {cell.width, cell.height};
    exported.image = blankImage(columns * cell.width, rows * cell.height);
    exported.image.setText(sheetMarkKey, makeSheetMarker(file.path));
    exported.imagePath = sheetPathFor(file.path);
    for (int index = 0; index < count; ++index) {
        Frame& frame = file.frames[index];
        const Point at = file.grid->cell(index % columns, index / columns).topLeft();
        copyTexels(exported.image, frame.picture->read(frame.picture->box()), at);
        frame.place = std::make_shared<FramePlace>(FramePlace{
            0, exported.image.size(), makeUntrimmedRegion(frame.picture->box().moved(at))});
        frame.imageFile = exported.imagePath;
    }
}

} // namespace

NewFile planNewFile(const ShapeExport& request, const Art* art, NewShapes& shapes,
                    ExportedShapes& exported, FrameCheck canLoad) {
    const QString& source = art != nullptr ? request.sheet.image.path : request.sheet.file.path;
    NewFile file{request.path, artName(source.isEmpty() ? request.path : source)};
    if (art == nullptr) {
        for (const HitboxFrame& frame : shapes.frames)
            file.frames.push_back({frame.name});
        return file;
    }
    QHash<int, int> indices;
    for (const int index : selectFramesToShow(request, *art, shapes)) {
        indices.insert(index, static_cast<int>(file.frames.size()));
        Frame& frame = file.frames.emplace_back(art->frames[index]);
        if (const Box& box = frame.picture->box(); !frame.place)
            frame.place = std::make_shared<FramePlace>(
                FramePlace{0, toRect(box).size(), makeUntrimmedRegion(box)});
    }
    for (Animation animation : art->animations)
        if (std::ranges::all_of(animation.frames,
                                [&](int frame) { return indices.contains(frame); })) {
            std::ranges::transform(animation.frames, animation.frames.begin(),
                                   [&](int frame) { return indices[frame]; });
            file.animations.push_back(std::move(animation));
        }
    file.grid = request.sheet.grid;
    if (canEngineLoad(file, canLoad)) {
        shapes.imageFile = file.frames.front().imageFile;
    } else {
        layOutSheet(file, exported);
        shapes.note("the engine cannot load this art as it is, so its frames are in " +
                    QFileInfo(exported.imagePath).fileName());
    }
    return file;
}

bool isSheetOfExport(const QString& image, const QString& exportPath) {
    return QImageReader(image).text(sheetMarkKey) == makeSheetMarker(exportPath);
}

} // namespace hitscope
