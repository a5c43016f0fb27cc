#pragma once

#include <hitscope/analysis/art_fault.h>

/// Guesses what a frame is used for from the names of the frame, its file and its folders.
namespace hitscope {

/// A `Tile` may be opaque. An `Effect` may be faint, scattered and jittery. `Scenery`, such as a
/// backdrop or a menu, never collides.
enum class ArtUse { Sprite, Tile, Effect, Scenery };

/// `names` runs from the outermost folder to the frame. The last one with a known keyword decides.
ArtUse guessArtUse(const QStringList& names);
/// Removes the faults that are normal for this use. A name may mislead, so those that are only
/// probably intended become notes.
void dropExpectedFaults(std::vector<ArtFault>& faults, const Frame& frame, ArtUse use);
/// Whether the name is that of a jump, an attack, a fall or the like, which moves the body on
/// purpose.
bool isMeantToMove(const QString& animation);

bool isCutFromPage(const Frame& frame);
/// Whether an opaque fault's background is white, black or a colour key, which stand for none.
bool hasColourOfNoBackground(const ArtFault& opaque);
/// A stray speck that can be seen.
bool mayBeSpark(const ArtFault& fault);

} // namespace hitscope
