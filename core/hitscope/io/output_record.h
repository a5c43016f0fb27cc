#pragma once

#include <QByteArray>
#include <QString>

/// Remembers a digest of the output last written to each path, in the user's cache folder. It tells
/// Hitscope's own output from a file that someone has changed. Losing the record costs only a
/// needless backup.
namespace hitscope {

/// The file must exist.
void recordOutput(const QString& path, const QByteArray& bytes);
void forgetOutput(const QString& path);
bool isRecordedOutput(const QString& path, const QByteArray& bytes);

} // namespace hitscope
