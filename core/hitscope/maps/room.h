#pragma once

#include <hitscope/maps/leaks.h>

namespace hitscope {

/// The space round a pixel, as far as walls, doors, windows and the listed leaks bound it.
struct Room {
    Point at{};
    /// Its index among the study's spaces; -1 in a wall or off the map.
    int space = -1;
    /// The indices of the leaks by which it opens.
    std::vector<int> leaks{};
    /// Open doors, windows and dismissed leaks round it.
    int intendedOpenings = 0;
    /// It reaches the map's edge, or with no map the space outside the walls.
    bool isOutdoors = false;
    /// The bottleneck of the widest path to the outside, and its width. Nothing when the path never
    /// narrows.
    std::optional<Point> neck{};
    int neckWidth = 0;

    bool isClosed() const { return space >= 0 && leaks.empty() && !isOutdoors; }
};

Room findRoomAt(const LeakStudy& study, Point pixel, const Progress& progress = {});

} // namespace hitscope
