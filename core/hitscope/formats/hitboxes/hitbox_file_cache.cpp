#include <hitscope/formats/hitboxes/hitbox_file_cache.h>

#include <hitscope/formats/hitboxes/hitbox_file.h>

#include <QFileInfo>

namespace hitscope {

HitboxFileCache::Entry HitboxFileCache::read(const QString& path) {
    Entry entry;
    HitboxSheet loaded{.file = {path}};
    try {
        loaded = readHitboxes(path, entry.warnings);
        loaded.file.path = path;
    } catch (const InputError& error) {
        loaded.failure = error.problem();
    }
    ++lastLoadId_;
    loaded.loadId = lastLoadId_;
    entry.sheet = std::make_shared<HitboxSheet>(std::move(loaded));
    return entry;
}

HitboxSheetPtr HitboxFileCache::sheet(const QString& path) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[path];
    if (!entry.sheet)
        entry = read(path);
    return entry.sheet;
}

HitboxSheetPtr HitboxFileCache::current(const HitboxSheetPtr& own) {
    if (!own || own->file.path.isEmpty())
        return own;
    HitboxSheetPtr latest = sheet(own->file.path);
    if (latest->loadId == own->loadId)
        return own;
    if (latest->file == own->file)
        return latest;
    const auto withSamePath = std::make_shared<HitboxSheet>(*latest);
    withSamePath->file = own->file;
    noteSaved(withSamePath);
    return withSamePath;
}

HitboxSheetPtr HitboxFileCache::beside(const FileArt& art) {
    for (const QString& path : listSheetPaths(art)) {
        if (!QFileInfo::exists(path))
            continue;
        // The file may have been created since the last attempt, so retry, unless shapes have been
        // drawn for it meanwhile: reading it again would make those out of date.
        if (sheet(path)->failure && !unedited().contains(path)) {
            const std::scoped_lock lock(mutex_);
            if (Entry entry = read(path); !entry.sheet->failure)
                entries_[path] = std::move(entry);
        }
        if (HitboxSheetPtr found = sheet(path); !found->failure && isSheetFor(*found, art))
            return found;
    }
    return nullptr;
}

HitboxSheet HitboxFileCache::findOrCreateBeside(const FileArt& art, const QStringList& taken) {
    for (const QString& path : listSheetPaths(art))
        if (!taken.contains(path) && unedited().contains(path) && sheet(path)->failure) {
            const std::scoped_lock lock(mutex_);
            entries_[path].unedited = nullptr;
        }
    if (const HitboxSheetPtr found = beside(art))
        return *found;
    for (const QString& path : listSheetPaths(art)) {
        if (!QFileInfo::exists(path) && !taken.contains(path))
            return {.file = {path},
                    .image = {art.file.path},
                    .grid = art.grid,
                    .loadId = sheet(path)->loadId};
        if (const HitboxSheetPtr other = sheet(path); other->failure && QFileInfo::exists(path))
            throw InputError(*other->failure);
    }
    throw InputError(listSheetPaths(art).back(), {},
                     "it holds the shapes of other art, so there is no name left for these");
}

HitboxSheetPtr HitboxFileCache::adopted(const HitboxSheetPtr& foreign) {
    if (!foreign || foreign->file.path.isEmpty())
        return foreign;
    const HitboxSheetPtr known = sheet(foreign->file.path);
    const auto own =
        std::make_shared<HitboxSheet>(QFileInfo::exists(known->file.path) ? *known : *foreign);
    own->file.savedAbsolute = false;
    own->loadId = known->loadId;
    return own;
}

bool HitboxFileCache::isUnsaved(const HitboxSheetPtr& own) {
    const QString& path = own->file.path;
    if (own->failure || own->isForeign || path.startsWith(':'))
        return false;
    const HitboxSheetPtr known = sheet(path);
    return !QFileInfo::exists(path) || (known != own && hitboxesText(*known) != hitboxesText(*own));
}

bool HitboxFileCache::isChangedOnDisk(const QString& path) {
    const HitboxSheetPtr known = sheet(path);
    try {
        Problems warnings;
        return QFileInfo::exists(path) &&
               (known->failure ||
                hitboxesText(readHitboxes(path, warnings)) != hitboxesText(*known));
    } catch (const InputError&) {
        return true;
    }
}

void HitboxFileCache::readAgain(const QString& path) {
    const std::scoped_lock lock(mutex_);
    Entry entry = read(path);
    if (entry.sheet->failure)
        throw InputError(*entry.sheet->failure);
    entries_[path] = std::move(entry);
}

void HitboxFileCache::noteSaved(const HitboxSheetPtr& saved) {
    const std::scoped_lock lock(mutex_);
    entries_[saved->file.path].sheet = saved;
}

void HitboxFileCache::noteEdited(const HitboxSheet& before) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = entries_.find(before.file.path);
        found != entries_.end() && !found->second.unedited)
        found->second.unedited = std::make_shared<HitboxSheet>(before);
}

QMap<QString, HitboxSheetPtr> HitboxFileCache::unedited() const {
    const std::scoped_lock lock(mutex_);
    QMap<QString, HitboxSheetPtr> sheets;
    for (const auto& [path, entry] : entries_)
        if (entry.unedited)
            sheets.insert(path, entry.unedited);
    return sheets;
}

Problems HitboxFileCache::warnings(const QString& path) const {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(path);
    return found != entries_.end() ? found->second.warnings : Problems();
}

} // namespace hitscope
