#include <hitscope/formats/art_library.h>

#include <hitscope/formats/art_file.h>
#include <hitscope/scene/phrases.h>

namespace hitscope {

int frameIndex(const Art& art, const QString& name) {
    if (name.isEmpty())
        return 0;
    QStringList names;
    for (const Frame& frame : art.frames) {
        if (frame.name == name)
            return static_cast<int>(names.size());
        names << frame.name;
    }
    throw InputError(art.files.value(0), {}, "it has no frame called " + inQuotes(name) + didYouMean(name, names));
}

std::shared_ptr<const Art> ArtLibrary::art(const FileArt& source, const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = files_[{source.file.path, source.grid}];
    if (!entry.art && !entry.failure) {
        try {
            entry.art = std::make_shared<Art>(readArt(source.file.path, progress));
        } catch (const InputError& error) {
            entry.failure = error.problem();
        }
    }
    if (entry.failure)
        throw InputError(*entry.failure);
    return entry.art;
}

PicturePtr ArtLibrary::picture(const ArtSource& source, const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (const auto* file = std::get_if<FileArt>(&source)) {
        const auto all = art(*file, progress);
        return all->frames[frameIndex(*all, file->frame)].picture;
    }
    if (const auto* embedded = std::get_if<EmbeddedArt>(&source)) {
        if (embedded->image.isNull())
            throw InputError({}, {}, "the embedded image is broken");
        PicturePtr shared = embedded_[embedded->image.cacheKey()].lock();
        if (!shared)
            embedded_[embedded->image.cacheKey()] = shared = imagePicture(embedded->image);
        return shared;
    }
    if (const auto* rows = std::get_if<RowsArt>(&source)) {
        PicturePtr& shared = rows_[rows->rows];
        return shared ? shared : shared = rowsPicture(rows->rows);
    }
    if (const auto* shape = std::get_if<Shape>(&source))
        return shapePicture(*shape);
    if (const auto* layer = std::get_if<LayerArt>(&source))
        throw InputError(layer->file.path, {}, "level files cannot be read");
    return nullptr;
}

LoadedArt ArtLibrary::load(const Sprite& sprite, const Progress& progress) {
    try {
        const PicturePtr plain = picture(sprite.art, progress);
        if (!plain)
            return {};
        const PicturePtr shown = withAlphaRule(plain, sprite.alphaRule);
        const PicturePtr mask = picture(sprite.mask, progress);
        if (!mask)
            return {shown, shown};
        // A mask file without transparency is white on black. One painted in the editor may truly be full.
        const bool byBrightness = std::holds_alternative<FileArt>(sprite.mask) && isOpaque(*mask);
        return {shown, withMask(shown, withAlphaRule(mask, {.brightness = byBrightness}))};
    } catch (const InputError& error) {
        return {.failure = std::make_shared<Problem>(error.problem())};
    }
}

Problems ArtLibrary::warnings() const {
    const std::scoped_lock lock(mutex_);
    Problems all;
    for (const auto& [source, entry] : files_)
        if (entry.art)
            all.insert(all.end(), entry.art->warnings.begin(), entry.art->warnings.end());
    return all;
}

QStringList ArtLibrary::files() const {
    const std::scoped_lock lock(mutex_);
    QStringList all;
    for (const auto& [source, entry] : files_)
        all << source.first << (entry.art ? entry.art->files : QStringList(entry.failure.value_or(Problem()).file));
    all.removeAll(QString());
    all.removeDuplicates();
    return all;
}

void ArtLibrary::forget(const QString& path) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(files_, [&](const auto& file) { return !file.second.art || file.second.art->files.contains(path); });
}

} // namespace hitscope
