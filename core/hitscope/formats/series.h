#pragma once

#include <QStringList>

#include <optional>

/// Numbered files as one animation. "alien#.gif" stands for all that have a number there, and
/// "alien{1..3}.gif" for just those, unless a file has that very name.
namespace hitscope {

class ReadContext;

/// The files in playing order; none when `path` is no series. It notes in `reading` the missing
/// files that would extend the series, so that they are watched. Throws InputError for a series
/// with no files or too many.
QStringList seriesFiles(const QString& path, ReadContext& reading);
/// Whether `path` is a series whose first file is there.
bool isSeries(const QString& path);
/// "alien", for "art/alien.gif" and for the series "art/alien_#.gif" alike.
QString artName(const QString& path);

struct SeriesMember {
    /// The path of the series.
    QString series{};
    /// What the file is called as a frame of it.
    QString frame{};
    int files = 0;
};

/// Nothing unless another file beside this one differs from it only in a number.
std::optional<SeriesMember> findSeriesContaining(const QString& file);

} // namespace hitscope
