#pragma once

#include <hitscope/analysis/art_fault.h>

/// What the names of a frame, its file and its folders say of it.
namespace hitscope {

/// A `Tile` may be opaque. An `Effect` may be faint, scattered and restless. `Scenery`, such as a
/// backdrop or a menu, meets nothing.
enum class ArtUse { Sprite, Tile, Effect, Scenery };

/// `names` runs from the outermost folder to the frame, and the last that says anything decides.
ArtUse useByNames(const QStringList& names);
/// Drops what is usual for such a frame. A name may mislead, so what is only likely to be meant
/// stays as a note.
void excuseFaults(std::vector<ArtFault>& faults, const Frame& frame, ArtUse use);
/// A jump, a blow or a fall moves the body on purpose.
bool isMeantToMove(const QString& animation);

bool isCutFromPage(const Frame& frame);
/// A stray speck that can be seen.
bool mayBeSpark(const ArtFault& fault);

} // namespace hitscope
