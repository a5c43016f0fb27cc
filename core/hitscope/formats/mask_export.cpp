#include <hitscope/formats/mask_export.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/sheet_layout.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/mask_stamp.h>

namespace hitscope {
namespace {

QImage blankMask(const Sprite& sprite, QSize size) {
    if (std::max(size.width(), size.height()) > limits::side)
        throw InputError({}, "sprite " + inQuotes(sprite.id),
                         "its mask has a side past the limit of " + grouped(limits::side) +
                             " px for an image");
    return blankImage(size.width(), size.height());
}

/// Copying a mask that is out of date does not bring it up to date.
QString stampToExport(const Sprite& sprite, Point onSheet = {}) {
    return sprite.loaded.maskIsStale ? "stale" : computeArtStamp(*sprite.loaded.picture, onSheet);
}

} // namespace

QImage frameMask(const Sprite& sprite, int threshold) {
    const Box frame = sprite.loaded.collision->box();
    QImage image = blankMask(sprite, toRect(frame).size());
    for (int top = 0; top < frame.height; top += 256) {
        const QImage band =
            sprite.loaded.collision->read(intersection(frame, {0, top, frame.width, 256}));
        for (int y = 0; y < band.height(); ++y)
            std::transform(
                texelRow(band, y), texelRow(band, y) + frame.width, editTexelRow(image, top + y),
                [&](QRgb texel) { return qAlpha(texel) >= threshold ? 0xffffffffU : 0; });
    }
    stampMask(image, {stampToExport(sprite)});
    return image;
}

QString MaskSheet::warning() const {
    if (incompleteFrames.isEmpty())
        return {};
    return "the sheet cannot hold the mask of " + inQuotes(incompleteFrames.front()) +
           (incompleteFrames.size() > 1
                ? " and " + counted(incompleteFrames.size() - 1, "more frame")
                : QString()) +
           " whole: it reaches past what the atlas kept of the frame, or the frame shares its "
           "pixels with one that has another mask. Pack the atlas without trimming or merging "
           "frames, or export that frame alone";
}

MaskSheet maskSheet(const Sprite& sprite, ArtLibrary& library, int threshold,
                    const Progress& progress) {
    const Art& art = *sprite.loaded.art;
    const auto count = static_cast<int>(art.frames.size());
    MaskSheet sheet;
    std::vector<QStringList> stamps;
    for (int frame = 0; frame < count; ++frame) {
        progress.report(0.5 * frame / count);
        const Sprite shown = copyWithFrame(sprite, library, frame, progress);
        const auto [page, pageSize, region] = findFramePlace(art, frame);
        sheet.pages.resize(std::max<std::size_t>(sheet.pages.size(), page + 1));
        stamps.resize(sheet.pages.size());
        if (sheet.pages[page].isNull())
            sheet.pages[page] = blankMask(sprite, pageSize);
        stamps[page] << stampToExport(shown, region.stored.topLeft());
        if (region.stored.empty())
            continue;
        const QImage upright =
            copyFlippedPart(frameMask(shown, threshold), region.uprightBox(),
                            {false, region.flips.horizontal, region.flips.vertical});
        drawOver(sheet.pages[page],
                 copyFlippedPart(upright, toBox(upright.rect()), {region.flips.diagonal}),
                 region.stored.topLeft());
    }
    for (int frame = 0; frame < count; ++frame) {
        progress.report(0.5 + 0.5 * frame / count);
        const FramePlace place = findFramePlace(art, frame);
        const PicturePtr held = makeRegionPicture(sheet.pages[place.page], place.region);
        if (held->read(held->box()) !=
            frameMask(copyWithFrame(sprite, library, frame, progress), threshold))
            sheet.incompleteFrames << art.frames[frame].name;
    }
    for (std::size_t page = 0; page < stamps.size(); ++page)
        stampMask(sheet.pages[page], stamps[page]);
    return sheet;
}

WrittenMask writeMaskSheet(const MaskSheet& sheet, const QString& path, bool renews) {
    WrittenMask written;
    for (int page = 0; page < std::ssize(sheet.pages); ++page) {
        if (sheet.pages[page].isNull())
            continue;
        const QString& own = written.paths.emplace_back(maskPagePath(path, page));
        // The names of later pages are generated, so they may overwrite only masks.
        if (page > 0 && QFileInfo::exists(own) && stampsInFile(own).isEmpty())
            throw InputError(own, {},
                             "the mask of page " + grouped(page + 1) +
                                 " would replace it; choose another name");
        const bool mayReplaceInput = renews && !stampsInFile(own).isEmpty();
        append(written.notes,
               writeFile(own, encodePng(sheet.pages[page]), {.mayReplaceInput = mayReplaceInput}));
    }
    return written;
}

} // namespace hitscope
