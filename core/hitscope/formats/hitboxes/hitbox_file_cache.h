#pragma once

#include <hitscope/scene/hitbox.h>

#include <QMap>

#include <map>
#include <mutex>

namespace hitscope {

/// Each `.hitboxes` file as it was last read or written, so that sprites share one sheet. Any
/// thread may use it.
class HitboxFileCache {
public:
    /// A file that cannot be read gives a sheet with a `failure`.
    HitboxSheetPtr sheet(const QString& path);
    /// Returns `own` if it is the latest version read from its file, or was edited from that.
    /// Otherwise returns the latest version.
    HitboxSheetPtr current(const HitboxSheetPtr& own);
    /// The shapes that were saved beside this art for it; null when there are none.
    HitboxSheetPtr beside(const FileArt& art);
    /// Those shapes, or else an empty sheet with an unused file name.
    HitboxSheet findOrCreateBeside(const FileArt& art, const QStringList& taken = {});

    /// This cache's version of a sheet from another cache. Shapes that have no file yet are kept.
    HitboxSheetPtr adopted(const HitboxSheetPtr& foreign);

    /// Whether the sheet differs from its file as last read or written, or the file is missing.
    bool isUnsaved(const HitboxSheetPtr& own);
    /// Whether another program has given the file other shapes since then, or broken it.
    bool isChangedOnDisk(const QString& path);
    /// Throws InputError, and then keeps the shapes that it had.
    void readAgain(const QString& path);
    /// Records that the sheet has been written to its file.
    void noteSaved(const HitboxSheetPtr& saved);
    /// Records the sheet as it was before an edit. Only the first call since the file was read
    /// counts.
    void noteEdited(const HitboxSheet& before);
    /// The sheets recorded by `noteEdited`, by path. Undoing all edits restores these.
    QMap<QString, HitboxSheetPtr> unedited() const;
    Problems warnings(const QString& path) const;

private:
    struct Entry {
        HitboxSheetPtr sheet{};
        Problems warnings{};
        HitboxSheetPtr unedited{};
    };

    Entry read(const QString& path);

    mutable std::mutex mutex_;
    std::map<QString, Entry> entries_;
    int lastLoadId_ = 0;
};

} // namespace hitscope
