#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/scene/art.h>

#include <set>

namespace hitscope {

QString withoutImageExtension(const QString& frameName);

/// The index of the frame called `name`, with or without an extension such as ".png". An
/// animation's name stands for its first frame, and an empty name for the one that the file shows.
/// Throws InputError with the nearest name.
int frameIndex(const Art& art, const QString& name);
/// The same, with -1 in place of the error.
int findFrame(const Art& art, const QString& name);

/// What `FileArt::frame` may name of its slices, each once however many frames show it.
QStringList sliceNames(const Art& art);
/// Those of every animation of that name, since Aseprite lets two tags have one.
std::set<int> collectFramesInAnimation(const Art& art, const QString& name);
/// A single warning that covers all of `frames`; none when the list is empty.
Problems makeFramesWarning(const QString& file, const QStringList& frames, const QString& cause);

/// The origin on `frame` of a sprite that has `origin` on the frame `shown`. An origin on the pivot
/// of `shown` moves to the pivot of `frame`; any other stays.
Vec2 computeOriginOnFrame(const Art& art, int frame, int shown, Vec2 origin);

} // namespace hitscope
