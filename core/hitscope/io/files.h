#pragma once

#include <hitscope/base/limits.h>
#include <hitscope/base/problem.h>

#include <QFile>

#include <functional>
#include <memory>

/// Every file is read and written through here. What is opened goes into a process-wide registry of
/// input files, which `writeFile` consults, so no caller has to remember what it must not replace.
namespace hitscope {

/// Both throw InputError when the file is missing, unreadable, not a regular file, or larger than
/// `byteLimit`.
std::unique_ptr<QFile> openFile(const QString& path, std::int64_t byteLimit);
QByteArray readFile(const QString& path, std::int64_t byteLimit = limits::fileBytes);
/// For learning what a file is, without making it an input. Empty when it cannot be read.
QByteArray peekAtFile(const QString& path);

struct WriteOptions {
    /// Whether the file may be one that this process has read.
    bool mayReplaceInput = false;
    /// Whether the bytes hold the user's own work, as a saved scene does. A later write then keeps
    /// a backup of them, which it does not for the output of a command.
    bool holdsUsersWork = false;
    /// Given the file's present content, tells whether nothing is lost when that goes.
    std::function<bool(const QByteArray&)> isDispensable{};
};

/// Replaces the file in one step. Unless the old content is dispensable, or is unchanged output of
/// Hitscope's, it is kept as a backup, and the result is a warning that says where. Throws
/// InputError, and leaves the old file whole, when the write fails or when the file has been read,
/// under this or any other name.
[[nodiscard]] Problems writeFile(const QString& path, const QByteArray& bytes,
                                 const WriteOptions& options = {});

/// For a file that `writeFile` has begun. Throws InputError.
void appendToFile(const QString& path, const QByteArray& bytes);

/// The files with one of these suffixes in and below a folder, in order. Links are followed, each
/// folder is visited once, and hidden entries are left out. A folder that cannot be listed is an
/// error, and a link that leads nowhere a warning.
QStringList listFilesRecursively(const QString& folder, const QStringList& suffixes,
                                 Problems& problems);

} // namespace hitscope
