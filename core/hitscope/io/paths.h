#pragma once

#include <hitscope/io/file_stamp.h>

#include <QDir>
#include <QHash>
#include <QStringList>

#include <memory>
#include <mutex>

/// Finding the file that another file names.
namespace hitscope {

/// The file itself, when `path` is a link to it. Links to folders on the way stay as they are.
QString linkTarget(const QString& path);

/// For comparing: the same text for every path to one file, through links or, on Windows, in other
/// letter case. Empty when there is no such file.
QString fileKey(const QString& path);

/// The clean absolute path that `reference`, written in the file `referrer`, stands for.
/// Backslashes count as slashes.
QString resolvePath(const QString& reference, const QString& referrer);

/// The folder from which the paths in a file count.
QDir findReferenceFolder(const QString& file);
/// What to write in a file of that folder for `resolvePath` to find the absolute `path`.
QString makeRelativeReference(const QString& path, const QDir& folder);

/// Lists each folder once for as long as it is unchanged, so that thousands of paths in the wrong
/// case, or missing, cost one listing. Any thread may use it.
class FolderIndex {
public:
    /// The file that `path` names, even when its letters differ in case, as Windows and macOS
    /// allow. Empty when none does.
    QString existingFile(const QString& path);
    /// The same for a file or a folder.
    QString existingPath(const QString& path);
    /// Their names, in order.
    QStringList foldersIn(const QString& folder) { return listFolder(folder).folders; }
    void clear();

private:
    struct Listing {
        FileStamp stamp = FileStamp::unknown();
        QHash<QString, QString> byFoldedName{};
        QStringList folders{};
    };

    Listing listFolder(const QString& folder);

    std::mutex mutex_;
    QHash<QString, Listing> listings_;
};

} // namespace hitscope
