#pragma once

#include <hitscope/scene/art.h>

namespace hitscope {

QString withoutImageExtension(const QString& frameName);

/// The index of the frame called `name`, with or without an extension such as ".png". An animation's name stands for
/// its first frame, and an empty name for the file's. Throws InputError with the nearest name.
int frameIndex(const Art& art, const QString& name);
/// The same, with -1 in place of the error.
int findFrame(const Art& art, const QString& name);

/// The origin on `frame` of a sprite that has `origin` on the frame `shown`. One that is the pivot follows the pivots.
Vec2 originOn(const Art& art, int frame, int shown, Vec2 origin);

} // namespace hitscope
