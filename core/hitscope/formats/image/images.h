#pragma once

#include <hitscope/io/reader_limits.h>
#include <hitscope/scene/problem.h>

#include <QImage>

namespace hitscope {

/// The file's own pixels (its first frame) as Format_ARGB32. `name` is for messages. Throws InputError.
QImage decodeImage(const QByteArray& bytes, const QString& name);

QByteArray encodePng(const QImage& image);
/// "data:image/png;base64,…"
QString pngDataUri(const QImage& image);
/// Throws InputError, with the cause only.
QImage decodeDataUri(const QString& uri);
/// For the many that one scene may hold, which share a limit.
QImage decodeDataUri(const QString& uri, PixelBudget& pixels);

} // namespace hitscope
