#pragma once

#include <hitscope/sight/leaks.h>

/// What closes a leak is a sprite of its own, so the walls and the art stay as they are.
namespace hitscope {

/// With its art loaded and no id. It is thick enough for the scene's step.
Sprite sealingSprite(const PreparedScene& scene, const Gap& found);
/// A wall from one centre line to the other, or for a gap in anything but wall lines a seal.
Sprite mendingSprite(const PreparedScene& scene, const LeakStudy& study, const Leak& leak);
/// Gives each an id, and adds it. Throws InputError past the limit on sprites.
QStringList addMends(Scene& scene, std::vector<Sprite> mends);

/// The scene with no leak left but those that are dismissed. A mend can narrow the space beside it into a new gap,
/// which is mended too.
Scene mended(const PreparedScene& scene, const LeakOptions& options = {}, const Progress& progress = {});

} // namespace hitscope
