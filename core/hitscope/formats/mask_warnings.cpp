#include <hitscope/formats/mask_warnings.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/sheet_layout.h>
#include <hitscope/scene/mask_stamp.h>

#include <map>
#include <set>

namespace hitscope {
namespace {

/// The frames, other than the shown one, that have changed since the linked sheet of masks was
/// written.
QStringList findStaleSheetFrames(const Sprite& sprite, const QString& sheet) {
    const Art& art = *sprite.loaded.art;
    QStringList changed;
    std::map<int, QString> stampsOfPage;
    for (int index = 0; index < std::ssize(art.frames); ++index) {
        const Frame& frame = art.frames[index];
        const FramePlace place = findFramePlace(art, index);
        if (!stampsOfPage.contains(place.page))
            stampsOfPage[place.page] = stampsInFile(maskPagePath(sheet, place.page));
        if (index != sprite.loaded.frame && !sprite.ownMask.frames.contains(frame.name) &&
            isForOtherArt(stampsOfPage[place.page],
                          *withAlphaRule(frame.picture, sprite.solid.alpha),
                          place.region.stored.topLeft()))
            changed << frame.name;
    }
    return changed;
}

/// Many sprites may share a sheet, so `sheetsSeen` makes sure that each is checked once.
Problems collectSpriteMaskWarnings(const Sprite& sprite,
                                   std::set<std::pair<const Art*, QString>>& sheetsSeen) {
    Problems found;
    const QString place = "sprite " + inQuotes(sprite.id);
    const Art* art = sprite.loaded.art.get();
    const QString file = art != nullptr ? art->files.value(0) : QString();
    const auto addStale = [&](const QString& what) {
        found.push_back({Severity::Warning, file, place,
                         what + " has changed since its mask was made; paint on the mask, make it "
                                "from the art again, or remove it"});
    };
    if (sprite.loaded.maskIsStale)
        addStale(sprite.loaded.hasFrames() ? "the frame " + inQuotes(sprite.loaded.frameName())
                                           : "the art");
    if (const auto* sheet = std::get_if<FileArt>(&sprite.ownMask.source);
        sheet != nullptr && sprite.ownMask.isSheet && art != nullptr &&
        sheetsSeen.emplace(art, sheet->file.path).second)
        if (const QStringList changed = findStaleSheetFrames(sprite, sheet->file.path);
            !changed.isEmpty())
            addStale("the frame " + inQuotes(changed.front()) +
                     (changed.size() > 1 ? ", like " + counted(changed.size() - 1, "other") + ','
                                         : QString()));
    for (const auto& [frame, mask] : sprite.ownMask.frames.asKeyValueRange()) {
        const int index = art != nullptr ? art->frameByName.value(frame, -1) : -1;
        if (index < 0 && sprite.loaded.picture)
            found.push_back({Severity::Warning, file, place,
                             "a mask is painted on the frame " + inQuotes(frame) +
                                 ", which the art no longer has"});
        else if (index >= 0 && index != sprite.loaded.frame && !mask.image.isNull() &&
                 isForOtherArt(*imagePicture(mask.image),
                               *withAlphaRule(art->frames[index].picture, sprite.solid.alpha)))
            addStale("the frame " + inQuotes(frame));
    }
    return found;
}

} // namespace

Problems collectMaskWarnings(const Scene& scene) {
    Problems found;
    std::set<std::pair<const Art*, QString>> sheetsSeen;
    for (const Sprite& sprite : scene.sprites)
        if (sprite.hasOwnMask())
            std::ranges::move(collectSpriteMaskWarnings(sprite, sheetsSeen),
                              std::back_inserter(found));
    return found;
}

} // namespace hitscope
