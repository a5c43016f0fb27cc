#pragma once

#include <hitscope/maps/leaks.h>

/// What closes a leak is a sprite of its own, so the walls and the art stay as they are.
namespace hitscope {

/// With its art loaded and no id. It is thick enough for the scene's step.
Sprite sealingSprite(const PreparedScene& scene, const Gap& found);
/// A wall from one centre line to the other, or for a gap in anything but wall lines a seal.
Sprite mendingSprite(const PreparedScene& scene, const LeakStudy& study, const Leak& leak);
/// Adds a closed door across the opening, and gives its id.
QString addDoorAcross(Scene& scene, const LeakStudy& study, const Leak& opening);
/// Gives each an id, and adds it. Throws InputError past the limit on sprites.
QStringList addMends(Scene& scene, std::vector<Sprite> mends);

/// The scene with no leak left. Doorways and dismissed leaks stay open. A mend can narrow the space
/// beside it into a new gap, which is mended too. Throws InputError when some obstacle could not be
/// read.
Scene mended(const PreparedScene& scene, const LeakOptions& options = {},
             const Progress& progress = {});

} // namespace hitscope
