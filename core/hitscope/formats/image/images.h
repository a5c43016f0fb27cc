#pragma once

#include <hitscope/base/problem.h>

#include <QImage>

namespace hitscope {

class Reading;

QByteArray encodePng(const QImage& image);
/// "data:image/png;base64,…"
QString pngDataUri(const QImage& image);
/// The many that one scene may hold share a `reading`, and so a limit. Throws InputError, with the
/// cause only.
QImage decodeDataUri(const QString& uri, Reading& reading);

} // namespace hitscope
