#pragma once

#include <hitscope/scene/picture.h>

/// A mask that Hitscope makes says, in a text of its PNG, which art it was made for.
namespace hitscope {

/// Of the picture's size and alpha, and of where its mask lies on a sheet.
QString stampOf(const Picture& art, Point onSheet = {});
void stampMask(QImage& mask, const QStringList& stamps);
/// Empty for a file that Hitscope did not write.
QString stampsInFile(const QString& path);
/// False for a mask that was made elsewhere, which does not say.
bool isForOtherArt(const Picture& mask, const Picture& art, Point onSheet = {});
bool isForOtherArt(const QString& stamps, const Picture& art, Point onSheet);

} // namespace hitscope
