#pragma once

#include <QByteArray>
#include <QString>

/// Remembers a digest of the output last written to each path, in the user's cache folder. It tells
/// Hitscope's own output from a file that someone has changed. Losing the record costs only a
/// needless backup.
namespace hitscope {

enum class Output {
    /// Hitscope did not write these bytes, or has no record of it.
    Unknown,
    /// A command made them from its inputs, and can make them again.
    Generated,
    /// A command merged its result into a file that held someone's work.
    Merged,
};

/// The file must exist. `Unknown` removes its record.
void recordOutput(const QString& path, const QByteArray& bytes, Output kind);
Output recordedOutput(const QString& path, const QByteArray& bytes);

} // namespace hitscope
