#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/pixel/geometry.h>

#include <QImage>

namespace hitscope {

QByteArray toBigEndianBytes(std::uint32_t value);
QByteArray makePngChunk(const QByteArray& type, const QByteArray& data);

/// A PNG of `area`, which may be too large to hold as pixels. `draw` gives one strip of it in
/// Format_ARGB32, and is called on several threads.
QByteArray encodePngInStrips(const Box& area, const std::function<QImage(const Box&)>& draw,
                             const Progress& progress = {});

} // namespace hitscope
