#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/scene/frames.h>

namespace hitscope {

class ReadContext;

/// The frames of an image, animation or atlas, told apart by content. Their names are unique and
/// never empty: a still image's is its file's, and those of an animation are "0", "1", …. `path`
/// may be a series, as in series.h. Throws InputError.
Art readArt(const QString& path, const Progress& progress = {});
Art readArt(const QString& path, ReadContext& reading);
/// Gives each frame a unique name, and fills in `frameByName`. `readArt`
/// does this.
void nameFrames(Art& art, const QString& path, ReadContext& reading);

/// The whole cells that fit a sheet of this size, in reading order. Throws InputError past the
/// limit on frames.
std::vector<Box> gridCells(const Grid& grid, int width, int height);
/// The first frame of `sheet`, cut into cells. Throws InputError when none fits.
Art sliceArt(const Art& sheet, const Grid& grid);

/// Whether every pixel of the frame is solid because its file has no alpha. False for the -1 of
/// `findFrame`.
bool isSolidBox(const Art& art, int frame);
/// Says that every pixel is solid, and how to change that.
Problem noAlphaWarning(const Art& art);

} // namespace hitscope
