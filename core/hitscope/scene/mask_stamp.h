#pragma once

#include <hitscope/scene/picture.h>

/// A mask that Hitscope makes stores a hash of its art, the stamp, in a PNG text chunk. That shows
/// when the art has changed since.
namespace hitscope {

/// A hash of the picture's size and alpha, and of where its mask lies on a sheet.
QString computeArtStamp(const Picture& art, Point onSheet = {});
void stampMask(QImage& mask, const QStringList& stamps);
/// Empty for a file that Hitscope did not write.
QString stampsInFile(const QString& path);
/// False for a mask that was made elsewhere, which has no stamp.
bool isForOtherArt(const Picture& mask, const Picture& art, Point onSheet = {});
bool isForOtherArt(const QString& stamps, const Picture& art, Point onSheet);

} // namespace hitscope
