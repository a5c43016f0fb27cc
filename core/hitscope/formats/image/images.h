#pragma once

#include <hitscope/base/problem.h>

#include <QImage>

namespace hitscope {

class ReadContext;

QByteArray encodePng(const QImage& image);
/// "data:image/png;base64,…"
QString pngDataUri(const QImage& image);
/// A scene's data URIs share one `reading`, and so one pixel limit. Throws InputError, with the
/// cause only.
QImage decodeDataUri(const QString& uri, ReadContext& reading);

} // namespace hitscope
