#pragma once

#include <hitscope/scene/limits.h>
#include <hitscope/scene/problem.h>

namespace hitscope {

/// Throws InputError when it is missing, unreadable, not a regular file, or larger than `byteLimit`.
QByteArray readFile(const QString& path, std::int64_t byteLimit = limits::fileBytes);

/// Replaces the file in one step. A failure throws InputError and leaves the old file whole.
void writeFile(const QString& path, const QByteArray& bytes);

/// Text as UTF-8 without a byte-order mark, from UTF-8, UTF-16 or UTF-32. Line ends stay as they are.
QByteArray toUtf8(QByteArray bytes);

/// The clean absolute path that `reference`, written in the file `referrer`, stands for. Backslashes count as slashes.
QString resolvePath(const QString& reference, const QString& referrer);

/// The file that `path` names, even when its letters differ in case, as Windows and macOS allow. Empty when none does.
QString existingFile(const QString& path);

} // namespace hitscope
