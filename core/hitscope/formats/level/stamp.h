#pragma once

#include <hitscope/scene/scene.h>

namespace hitscope {

/// The parts of an object that a level decides, each of which a new import updates only if the
/// level has changed it.
enum class StampPart { Name, Art, Position, Turn, State, Filter };

/// A digest of each part, joined by dots. Scenes keep it, so it must be the same in every release.
QString computeImportStamp(const Sprite& sprite);
/// A piece's size, team and view are its state.
QString computeImportStamp(const Piece& piece);
/// A stamp with only these two digests, whose other parts match no object's.
QString makePartialStamp(const QString& name, const QString& state);

inline QString extractDigest(const QString& stamp, StampPart part) {
    return stamp.section('.', static_cast<int>(part), static_cast<int>(part));
}

/// The digests of the art and the pose together.
inline QString extractGeometryDigest(const QString& stamp) {
    return stamp.section('.', static_cast<int>(StampPart::Art), static_cast<int>(StampPart::Turn));
}

} // namespace hitscope
