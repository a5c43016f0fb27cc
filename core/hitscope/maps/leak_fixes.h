#pragma once

#include <hitscope/maps/leaks.h>

/// Closes leaks by adding new sprites, so the walls and the art stay as they are.
namespace hitscope {

/// With its art loaded and no id. It is thick enough for the scene's step.
Sprite makeSealSprite(const PreparedScene& scene, const Gap& found);
/// Between two wall lines, a wall that joins their centre lines. For any other gap, a pixel seal.
Sprite makeLeakFixSprite(const PreparedScene& scene, const LeakStudy& study, const Leak& leak);
/// Adds a closed door across the opening, and gives its id.
QString addDoorAcross(Scene& scene, const LeakStudy& study, const Leak& opening);
/// Gives each an id, and adds it. Throws InputError past the limit on sprites.
QStringList addLeakFixes(Scene& scene, std::vector<Sprite> fixes);

/// The scene with no leak left. Doorways and dismissed leaks stay open. A fix can narrow the space
/// beside it into a new gap, which is then fixed too. Throws InputError when some obstacle could
/// not be read.
Scene fixAllLeaks(const PreparedScene& scene, const LeakOptions& options = {},
                  const Progress& progress = {});

} // namespace hitscope
