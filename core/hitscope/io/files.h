#pragma once

#include <hitscope/scene/limits.h>
#include <hitscope/scene/problem.h>

#include <QFile>

#include <memory>

/// Every file is read and written through here. What is opened goes into the process's ledger of inputs, which
/// `writeFile` consults, so no caller has to remember what it must not replace.
namespace hitscope {

/// Both throw InputError when the file is missing, unreadable, not a regular file, or larger than `byteLimit`.
std::unique_ptr<QFile> openFile(const QString& path, std::int64_t byteLimit);
QByteArray readFile(const QString& path, std::int64_t byteLimit = limits::fileBytes);
/// For learning what a file is, without making it an input. Empty when it cannot be read.
QByteArray peekAtFile(const QString& path);

enum class Replace { NoInput, EvenAnInput };

/// Replaces the file in one step. Throws InputError, and leaves the old file whole, when that fails or when the file
/// has been read, under this or any other name.
void writeFile(const QString& path, const QByteArray& bytes, Replace replace = Replace::NoInput);

/// The files with one of these suffixes in and below a folder, in order. Links are followed, each folder is visited
/// once, and hidden entries are left out. A folder that cannot be listed is an error, and a link that leads nowhere a
/// warning.
QStringList filesUnder(const QString& folder, const QStringList& suffixes, Problems& problems);

} // namespace hitscope
