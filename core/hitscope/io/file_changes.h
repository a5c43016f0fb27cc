#pragma once

#include <hitscope/base/problem.h>

#include <QByteArray>
#include <span>

namespace hitscope {

/// What an export would make of a text file of the user's.
struct FileChange {
    QString path{};
    QByteArray before{};
    QByteArray after{};
};

using FileChanges = std::vector<FileChange>;

/// In the unified format, with each file's name. Empty when nothing changes.
QByteArray formatDiff(const FileChanges& changes);
/// Writes the files that change, and keeps a backup of each. Throws InputError, and writes none,
/// when one no longer holds `before`.
[[nodiscard]] Problems writeChanges(const FileChanges& changes);

/// A copy is one file, so this throws InputError if there are others that must change with it.
void refuseCopyOfSeveralFiles(std::span<const FileChange> others);

} // namespace hitscope
