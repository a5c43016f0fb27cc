#include <hitscope/formats/art_file.h>

#include <hitscope/base/error_context.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/formats/image/decoders.h>
#include <hitscope/formats/series.h>
#include <hitscope/scene/hitbox.h>

#include <QFileInfo>

namespace hitscope {
namespace {

Art readImageArt(const EncodedImage& source) {
    DecodedFrames decoded = decodeFrames(source);
    Art art{.animations = std::move(decoded.animations),
            .hasAlpha = decoded.hasAlpha,
            .layers = decoded.layers};
    decoded.milliseconds.resize(decoded.images.size());
    const QString name =
        decoded.images.size() == 1 ? QFileInfo(source.name).completeBaseName() : QString();
    for (std::size_t index = 0; index < decoded.images.size(); ++index)
        art.frames.push_back({name,
                              imagePicture(std::move(decoded.images[index])),
                              {},
                              decoded.milliseconds[index]});
    if (art.frames.size() == 1)
        art.frames.front().imageFile = QFileInfo(source.name).absoluteFilePath();
    addSlices(art, decoded.slices, {}, source.name, source.reading);
    return art;
}

Art readFileArt(const QString& path, ReadContext& reading) {
    const QByteArray bytes = reading.bytes(path);
    const auto readAtlas = detectFormat(bytes, path).readArt;
    return readAtlas != nullptr ? readAtlas(bytes, path, reading)
                                : readImageArt({bytes, path, reading});
}

Art readSeriesArt(const QString& path, const QStringList& files, ReadContext& reading) {
    Art art{.animations = {{artName(path)}}, .hasAlpha = false};
    for (const QString& file : files) {
        const Art one = readImageArt({reading.bytes(file), file, reading});
        if (one.frames.size() > 1)
            reading.warn(file,
                         "as one of a series of numbered files, it gives only its first frame");
        art.animations.front().frames.push_back(static_cast<int>(art.frames.size()));
        art.frames.emplace_back(one.frames.front()).name = QFileInfo(file).completeBaseName();
        art.hasAlpha = art.hasAlpha || one.hasAlpha;
    }
    return art;
}

/// Names the art's shapes and slices. Call it after `nameFrames`, since it uses the frames' names.
void nameShapesAndSlices(Art& art) {
    if (art.shapes) {
        HitboxSheet sheet = *art.shapes;
        sheet.file = sheet.image = {art.files.value(0)};
        sheet.isForeign = true;
        sheet.unreadShapes = art.unreadShapes;
        for (std::size_t index = 0; index < sheet.frames.size(); ++index)
            if (sheet.frames[index].name.isEmpty())
                sheet.frames[index].name = art.frames[index].name;
        art.shapes = std::make_shared<HitboxSheet>(std::move(sheet));
    }
    if (art.slices) {
        Art sliced = *art.slices;
        for (int index = 0; index < std::ssize(sliced.frames); ++index)
            if (QString& name = sliced.frames[index].name;
                findFrame(art, name) >= 0 || name.isEmpty())
                name = "slice " + (name.isEmpty() ? QString::number(index) : name);
        // Slices often share a name, so the warnings about that are discarded.
        ReadContext discardedWarnings;
        nameFrames(sliced, {}, discardedWarnings);
        sliced.files = art.files;
        sliced.layers = art.layers;
        art.slices = std::make_shared<Art>(std::move(sliced));
    }
}

} // namespace

void nameFrames(Art& art, const QString& path, ReadContext& reading) {
    QHash<QString, int> uses;
    for (int index = 0; index < std::ssize(art.frames); ++index) {
        QString& name = art.frames[index].name;
        const QString given = name.isEmpty() ? QString::number(index) : name;
        name = given;
        while (art.frameByName.contains(name)) {
            ++uses[given];
            name = QString("%1 (%2)").arg(given, QString::number(uses[given] + 1));
        }
        if (name != given)
            reading.warn(path, "more than one frame is called " + inQuotes(given) +
                                   ", so the later ones are numbered");
        art.frameByName.insert(name, index);
    }
    const auto alias = [&](const QString& name, int index) {
        if (!name.isEmpty() && !art.frameByName.contains(name))
            art.frameByName.insert(name, index);
    };
    for (int index = 0; index < std::ssize(art.frames); ++index)
        alias(withoutImageExtension(art.frames[index].name), index);
    for (const Animation& animation : art.animations)
        alias(animation.name, animation.frames.front());
    // A scene that names frame 0 of an animation must still open when only that frame is left.
    if (art.frames.size() == 1)
        alias("0", 0);
}

Art readArt(const QString& path, ReadContext& reading) {
    const QStringList series = seriesFiles(path, reading);
    Art art = series.isEmpty() ? readFileArt(path, reading) : readSeriesArt(path, series, reading);
    nameFrames(art, path, reading);
    art.files = reading.files();
    art.warnings = reading.warnings();
    art.unreadShapes = reading.unreadShapes();
    nameShapesAndSlices(art);
    if (!reading.layer.isEmpty() && art.layers.isEmpty())
        throw InputError(path, {},
                         "it has no layers, so there is none called " + inQuotes(reading.layer));
    return art;
}

Art readArt(const QString& path, const Progress& progress) {
    ReadContext reading(progress);
    return readArt(path, reading);
}

std::vector<Box> gridCells(const Grid& grid, int width, int height) {
    if (grid.cellWidth < 1 || grid.cellHeight < 1 || grid.margin < 0 || grid.spacing < 0)
        return {};
    const int columns = grid.columnsIn(width);
    const int rows = grid.rowsIn(height);
    checkCount({}, std::int64_t{columns} * rows, limits::frames, "cell");
    std::vector<Box> cells;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            cells.push_back(grid.cell(column, row));
    return cells;
}

Art sliceArt(const Art& sheet, const Grid& grid) {
    const QString path = sheet.files.value(0);
    const Picture& picture = *sheet.frames.front().picture;
    const std::vector<Box> cells = withFileInErrors(
        path, [&] { return gridCells(grid, picture.box().width, picture.box().height); });
    if (cells.empty())
        throw InputError(path, {},
                         QString("no cell of %1 px fits this sheet of %2 px")
                             .arg(sizeText(grid.cellWidth, grid.cellHeight),
                                  sizeText(picture.box().width, picture.box().height)));
    Art art{.files = sheet.files,
            .warnings = sheet.warnings,
            .hasAlpha = !isSolidBox(sheet, 0),
            .layers = sheet.layers};
    if (sheet.frames.size() > 1)
        art.warnings.push_back(
            {Severity::Warning, path, {}, "the grid cuts up only the first of its frames"});
    const QImage page = picture.read(picture.box());
    for (const Box& cell : cells) {
        const QString name = QString::number(art.frames.size());
        art.frameByName.insert(name, static_cast<int>(art.frames.size()));
        art.frames.push_back(
            {.name = name,
             .picture = makeRegionPicture(page, makeUntrimmedRegion(cell)),
             .place = std::make_shared<FramePlace>(
                 FramePlace{0, page.size(), makeUntrimmedRegion(cell)}),
             .imageFile = sheet.frames.front().place ? QString() : sheet.frames.front().imageFile});
    }
    return art;
}

bool isSolidBox(const Art& art, int frame) {
    return !art.hasAlpha && frame >= 0 && !art.frames[frame].isTrimmed;
}

Problem noAlphaWarning(const Art& art) {
    return {Severity::Warning,
            art.files.value(0),
            {},
            "it has no alpha, so every pixel is solid; to cut out its shape, give the sprite a "
            "colour key (colourKey) or use its brightness as the mask (brightnessAsAlpha)"};
}

} // namespace hitscope
