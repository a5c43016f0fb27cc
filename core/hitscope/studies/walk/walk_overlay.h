#pragma once

#include <hitscope/paint/sheet.h>
#include <hitscope/studies/walk/walk_findings.h>

namespace hitscope {

/// What is drawn of a walk, in the world, and made once.
struct WalkOverlay {
    /// The pixels that the body can cover, from `corner`.
    Bitmap covered{};
    Point corner{};
    /// In a side view: where the middle of its feet can stand, and where it could if it got there.
    std::vector<QLineF> ledges{};
    std::vector<QLineF> unreachedLedges{};
    /// Of the body's positions.
    std::vector<std::vector<Vec2>> arcs{};
};

WalkOverlay makeWalkOverlay(const Walk& walk, const Progress& progress);

void paintWalk(QPainter& painter, const Viewport& view, const WalkResults& results,
               const WalkOverlay& overlay, const std::vector<WalkFinding>& findings);
void paintWalkView(QPainter& painter, const Viewport& view, const Walk& walk,
                   const WalkView& shown);
std::vector<LegendEntry> walkLegend(const Walk& walk);

} // namespace hitscope
