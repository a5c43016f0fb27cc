#pragma once

#include <hitscope/maps/gaps.h>
#include <hitscope/sight/wall_graph.h>

/// Everything that lets sight through a map's walls, as pixels or as lines, in one list.
namespace hitscope {

namespace limits {
constexpr int looseReach = 4096;
} // namespace limits

struct LeakOptions {
    int maxWidth = defaultGapWidth;
    /// How far from a loose end a wall is sought. The default is `squareOrDefault`.
    std::optional<double> reach{};
};

/// The side of the board's grid square, or 64 px.
double squareOrDefault(const Scene& scene);

/// It has an end or a gap, or both when they are one opening.
struct Leak {
    std::optional<LooseEnd> end{};
    std::optional<Gap> gap{};
    /// The indices among `LeakStudy::spaces` of those on its sides; -1 stands for what lies off the
    /// map.
    std::vector<int> sides{};
    /// The area of the room that it closes once the others are closed too; 0 when that is none.
    std::int64_t room = 0;
    /// Its index among the scene's notes, or -1.
    int note = -1;
    /// It is an opening of about a grid square between enclosed spaces, and so is assumed to be
    /// intentional.
    bool isDoorway = false;

    double width() const { return end ? end->width() : gap->width; }
    Vec2 middle() const { return end ? (end->at + end->to) * 0.5 : pixelCentre(gap->at); }
    Box box() const;
};

struct LeakStudy {
    /// Its gaps are moved into the leaks.
    GapStudy pixels{};
    std::vector<WallLine> lines{};
    double reach = 0;
    std::optional<Box> map{};
    /// Those that close a room first, and the narrowest first among equals.
    std::vector<Leak> leaks{};
    /// Neither is a fault.
    std::vector<Leak> doorways{};
    std::vector<Leak> dismissed{};
    /// The map, or else the walls and a margin; and its free pixels when every leak, door and
    /// window is shut.
    Box area{};
    RunRegions spaces{false};
    /// Names the obstacles that could not be read. Unless it is empty, nothing was searched.
    QString whyUndecided{};

    /// The leaks, then the doorways, then those that are dismissed.
    std::size_t openingCount() const { return leaks.size() + doorways.size() + dismissed.size(); }
    const Leak& opening(std::size_t index) const;
};

/// Throws InputError past a limit.
LeakStudy findLeaks(const PreparedScene& scene, const LeakOptions& options = {},
                    const Progress& progress = {});

/// The scene's note on the leak, which is added if it has none.
LeakNote& findOrAddLeakNote(Scene& scene, const Leak& leak);

} // namespace hitscope
