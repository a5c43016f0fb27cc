#pragma once

#include <hitscope/maps/room.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/paint/sheet.h>

/// What the gaps study paints over a map, on the canvas and in reports alike.
namespace hitscope {

void paintThinWalls(QPainter& painter, const Viewport& view, const GapStudy& study);
/// Each leak's opening and cross, and the rank of the first few. Where ranks would cover each
/// other, `preferredRank` is shown.
void paintLeaks(QPainter& painter, const Viewport& view, const LeakStudy& study,
                int preferredRank = 0);
std::vector<LegendEntry> leakLegend(const LeakStudy& study);
/// Fills the room, and rings the places where it opens.
void paintRoom(QPainter& painter, const Viewport& view, const LeakStudy& study, const Room& room);

/// A leak among its surroundings, and close up.
Illustration renderLeakCloseUps(const PreparedScene& scene, const LeakStudy& study,
                                const Finding& leak, int side);

} // namespace hitscope
