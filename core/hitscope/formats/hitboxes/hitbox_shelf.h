#pragma once

#include <hitscope/scene/hitbox.h>

#include <QMap>

#include <map>
#include <mutex>

namespace hitscope {

/// Each `.hitboxes` file as it was last read or written, so that sprites share one sheet. Any
/// thread may use it.
class HitboxShelf {
public:
    /// A file that cannot be read gives a sheet with a `failure`.
    HitboxSheetPtr sheet(const QString& path);
    /// `own` while it is, or was edited from, the latest reading of its file; otherwise that
    /// reading.
    HitboxSheetPtr current(const HitboxSheetPtr& own);
    /// The shapes that were saved beside this art for it; null when there are none.
    HitboxSheetPtr beside(const FileArt& art);
    /// That, or else an empty sheet under a name that is free.
    HitboxSheet besideOrNew(const FileArt& art, const QStringList& taken = {});

    /// A sheet from another shelf as this one has it. Shapes that have no file yet are kept.
    HitboxSheetPtr adopted(const HitboxSheetPtr& foreign);

    /// Whether the sheet holds what its file did not when that was last read or written, or the
    /// file is not there.
    bool isUnsaved(const HitboxSheetPtr& own);
    /// Whether another program has given the file other shapes since then, or broken it.
    bool isChangedOnDisk(const QString& path);
    /// Throws InputError, and then keeps the shapes that it had.
    void readAgain(const QString& path);
    /// Says that its file now holds this.
    void noteSaved(const HitboxSheetPtr& saved);
    /// Says what an edit started from. Only the first since the file was read counts.
    void noteEdited(const HitboxSheet& before);
    /// Those sheets, by path: what their files are to hold again once the edits are undone.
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
    int readings_ = 0;
};

} // namespace hitscope
