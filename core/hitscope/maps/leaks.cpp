#include <hitscope/maps/leaks.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/maps/gap_witness.h>
#include <hitscope/raster/board.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/unread.h>

namespace hitscope {
namespace {

/// An end that is on or past the map's edge, or stands in an obstacle that is no wall line, is not
/// loose.
bool isInTheOpen(const PreparedScene& scene, const std::optional<Box>& map, Vec2 at) {
    if (map && std::min({at.x - map->x, at.y - map->y, map->right() - at.x,
                         map->bottom() - at.y}) <= WallGraph::touching)
        return false;
    const Vec2 hair{WallGraph::touching, WallGraph::touching};
    const Box under = Box::spanning(pixelAt(at - hair), pixelAt(at + hair));
    bool isBuried = false;
    scene.obstacles().forEachMeeting(under, [&](const BoxIndex::Item& item) {
        isBuried = isBuried || (wallShapeOf(scene.scene().sprites[item.id]) == nullptr &&
                                scene.rasters()[item.id].bits(under).count() > 0);
    });
    return !isBuried;
}

std::vector<Leak> mergedLeaks(const std::vector<LooseEnd>& ends, std::vector<Gap> gaps,
                              const WallGraph& walls) {
    std::vector<Leak> leaks;
    std::vector<BoxIndex::Item> boxes;
    for (const LooseEnd& end : ends) {
        leaks.push_back({end});
        boxes.push_back({leaks.back().box(), static_cast<int>(boxes.size())});
    }
    const BoxIndex index(std::move(boxes));
    for (Gap& gap : gaps) {
        int same = -1;
        index.forEachMeeting(gap.witness.crop(), [&](const BoxIndex::Item& item) {
            const LooseEnd& end = ends[item.id];
            if (!leaks[item.id].gap &&
                segmentsCross(end.at, end.to, centreOf(gap.witness.from),
                              centreOf(gap.witness.to)) &&
                distanceToSegment(centreOf(gap.at), end.at, end.to) <=
                    gap.width + walls.lines()[end.line].thickness + 4)
                same = item.id;
        });
        (same < 0 ? leaks.emplace_back() : leaks[same]).gap = std::move(gap);
    }
    return leaks;
}

void shutEverything(SparseBitmap& walls, const std::vector<Leak>& leaks, const WallGraph& lines) {
    const auto draw = [&](Vec2 from, Vec2 to) {
        for (const Point pixel : pixelsAlong(pixelAt(from), pixelAt(to), Corners::Closed))
            walls.set(pixel);
    };
    for (const WallGraph::Segment& segment : lines.segments())
        if (const WallKind kind = lines.lines()[segment.line].kind;
            kind == WallKind::OpenDoor || kind == WallKind::Window)
            draw(segment.from, segment.to);
    for (const Leak& leak : leaks) {
        if (leak.end)
            draw(leak.end->at, leak.end->to);
        for (const Point pixel : leak.gap ? leak.gap->seal : std::vector<Point>())
            walls.set(pixel);
    }
}

/// For a loose end, the first space in each direction from its middle that no wall line stands
/// before.
std::vector<int> spacesBeside(const Leak& leak, const LeakStudy& study, const WallGraph& walls) {
    std::vector<int> sides;
    const auto add = [&](Point pixel) {
        const int space = study.spaces.at(pixel);
        const bool isFree = space >= 0 || !study.area.contains(pixel);
        if (isFree)
            sides.push_back(space >= 0 || study.map ? space : 0);
        return isFree;
    };
    if (leak.end) {
        const double farthest = std::max(study.lines[leak.end->line].thickness,
                                         study.lines[leak.end->otherLine].thickness) +
                                24;
        // An odd angle, so that no ray runs along an upright or level wall.
        for (int degrees = 7; degrees < 360; degrees += 15) {
            const Vec2 way = Pose{.rotation = 1.0 * degrees}.turn();
            for (int step = 1; step <= farthest; ++step)
                if (const Vec2 at = leak.middle() + way * step;
                    walls.isCrossedBy(leak.middle(), at) || add(pixelAt(at)))
                    break;
        }
    } else {
        const std::vector<Point> path =
            pixelsAlong(leak.gap->witness.from, leak.gap->witness.to, Corners::Open);
        // Each end of the witness is in its room, unless another seal covers it.
        for (std::size_t index = 0; index < path.size() && !add(path[index]);)
            ++index;
        for (std::size_t index = path.size(); index > 0 && !add(path[index - 1]);)
            --index;
    }
    std::ranges::sort(sides);
    sides.erase(std::unique(sides.begin(), sides.end()), sides.end());
    return sides;
}

/// Without a map, the first space is the thin margin that stands for all outdoors.
std::int64_t areaOfSpace(const LeakStudy& study, int space) {
    return !study.map && space == 0 ? std::numeric_limits<std::int64_t>::max()
                                    : study.spaces.regions()[space].area;
}

/// The smaller of the two largest spaces that it parts. A nook smaller than a quarter of a grid
/// square is no room.
std::int64_t roomClosedBy(const Leak& leak, const LeakStudy& study, double square) {
    std::vector<std::int64_t> areas;
    for (const int space : leak.sides)
        if (space >= 0)
            areas.push_back(areaOfSpace(study, space));
    std::ranges::sort(areas, std::greater());
    return areas.size() > 1 && static_cast<double>(areas[1]) >= square * square / 4 ? areas[1] : 0;
}

/// On a grid, a gap whose one side is a sliver between two walls, with no other way out, leads
/// nowhere.
void dropGapsIntoSlivers(std::vector<Leak>& leaks, const LeakStudy& study, double square) {
    std::map<int, int> ways;
    for (const Leak& leak : leaks)
        if (leak.gap || leak.width() > study.lines[leak.end->line].thickness + 1)
            for (const int space : leak.sides)
                ++ways[space];
    const auto isSliver = [&](int space) {
        return space >= 0 && ways[space] == 1 &&
               static_cast<double>(areaOfSpace(study, space)) < square * square / 16;
    };
    std::erase_if(leaks, [&](const Leak& leak) {
        return !leak.end && std::ranges::any_of(leak.sides, isSliver);
    });
}

/// For each space, how many pixels of it lie along the edge of the study's area.
std::map<int, std::int64_t> lengthsOnEdge(const LeakStudy& study) {
    const Box& area = study.area;
    std::map<int, std::int64_t> lengths;
    for (const Box& edge :
         {Box{area.x, area.y, area.width, 1}, Box{area.x, area.bottom() - 1, area.width, 1},
          Box{area.x, area.y, 1, area.height}, Box{area.right() - 1, area.y, 1, area.height}})
        study.spaces.forEachRun(edge, [&](const Box& run, int space) {
            lengths[space] += intersection(run, edge).area();
        });
    return lengths;
}

/// An opening to the outdoors, or into a passage that only leads off the map, is a leak however
/// wide it is. A room with a way out of the map is still enclosed.
bool isDoorway(const Leak& leak, const LeakStudy& study, const std::map<int, std::int64_t>& onEdge,
               double square) {
    const auto isEnclosed = [&](int space) {
        if (space < 0 || !onEdge.contains(space))
            return space >= 0;
        const auto waysOut = static_cast<double>(onEdge.at(space));
        const Box box = study.spaces.regions()[space].box;
        return waysOut <= 6 * square && std::min(box.width, box.height) > 1.5 * waysOut;
    };
    return leak.width() >= 0.75 * square - WallGraph::touching && !leak.sides.empty() &&
           std::ranges::all_of(leak.sides, isEnclosed);
}

double distanceTo(const Leak& leak, const LeakNote& note) {
    return (note.at - leak.middle()).length();
}

bool liesOn(const LeakNote& note, const Leak& leak) {
    return distanceTo(leak, note) <= 1.5 + leak.width() / 4;
}

/// A note is for the one leak that is nearest to it, so dismissing that one hides no other.
void attachNotes(std::vector<Leak>& leaks, const std::vector<LeakNote>& notes) {
    for (int index = 0; index < std::ssize(notes); ++index) {
        Leak* nearest = nullptr;
        for (Leak& leak : leaks)
            if (liesOn(notes[index], leak) &&
                (nearest == nullptr ||
                 distanceTo(leak, notes[index]) < distanceTo(*nearest, notes[index])))
                nearest = &leak;
        if (nearest != nullptr &&
            (nearest->note < 0 ||
             distanceTo(*nearest, notes[index]) < distanceTo(*nearest, notes[nearest->note])))
            nearest->note = index;
    }
}

} // namespace

double squareOrDefault(const Scene& scene) {
    return scene.board.square.value_or(64);
}

Box Leak::box() const {
    return enclosing(end ? Box::spanning(pixelAt(end->at), pixelAt(end->to)) : Box(),
                     gap ? gap->sealBox() : Box());
}

const Leak& LeakStudy::opening(std::size_t index) const {
    if (index < leaks.size())
        return leaks[index];
    index -= leaks.size();
    return index < doorways.size() ? doorways[index] : dismissed[index - doorways.size()];
}

LeakStudy findLeaks(const PreparedScene& scene, const LeakOptions& options,
                    const Progress& progress) {
    const double square = squareOrDefault(scene.scene());
    LeakStudy study{.reach = options.reach.value_or(std::min<double>(square, limits::looseReach)),
                    .map = mapBoxOf(scene)};
    study.whyUndecided = whyUntestable(scene.scene(), Question::Sight);
    if (!study.whyUndecided.isEmpty())
        return study;
    SparseBitmap walls = obstacleLayerOf(scene, progress.stage(0, 0.2));
    study.pixels = findGaps(scene, walls, options.maxWidth, progress.stage(0.2, 0.9));
    const WallGraph graph(wallLinesOf(scene.scene()));
    study.lines = graph.lines();
    const auto mayBeLoose = [&](Vec2 at) { return isInTheOpen(scene, study.map, at); };
    std::vector<Leak> leaks = mergedLeaks(graph.looseEnds(study.reach, mayBeLoose, progress),
                                          std::exchange(study.pixels.gaps, {}), graph);

    shutEverything(walls, leaks, graph);
    study.area = study.map.value_or(boundsOf(walls).grown(1));
    study.spaces = spacesIn(walls, study.area, scene.settings().corners, progress);
    const std::map<int, std::int64_t> onEdge = lengthsOnEdge(study);
    for (Leak& leak : leaks) {
        progress.check();
        leak.sides = spacesBeside(leak, study, graph);
        leak.room = roomClosedBy(leak, study, square);
        leak.isDoorway = scene.scene().board.square && isDoorway(leak, study, onEdge, square);
    }
    if (scene.scene().board.square)
        dropGapsIntoSlivers(leaks, study, square);
    // Two walls that run side by side are as near as this at many a vertex.
    std::erase_if(leaks,
                  [](const Leak& leak) { return !leak.gap && leak.end->isSeam && leak.room == 0; });
    attachNotes(leaks, scene.scene().leakNotes);
    std::vector<Leak*> ranked;
    std::ranges::transform(leaks, std::back_inserter(ranked), [](Leak& leak) { return &leak; });
    std::ranges::stable_sort(ranked, {}, [](const Leak* leak) {
        return std::tuple(leak->room == 0,
                          std::max<double>(std::round(leak->width()), defaultGapWidth),
                          leak->gap ? -leak->gap->exposed : 0, -leak->room);
    });
    for (Leak* next : ranked) {
        Leak& leak = *next;
        if (leak.note >= 0 && scene.scene().leakNotes[leak.note].dismissed)
            study.dismissed.push_back(std::move(leak));
        else if (leak.isDoorway)
            study.doorways.push_back(std::move(leak));
        else
            study.leaks.push_back(std::move(leak));
    }
    return study;
}

LeakNote& noteOn(Scene& scene, const Leak& leak) {
    std::vector<LeakNote>& notes = scene.leakNotes;
    if (leak.note >= 0 && leak.note < std::ssize(notes) && liesOn(notes[leak.note], leak))
        return notes[leak.note];
    // It may have got one since it was found.
    const Vec2 at = snapped(leak.middle(), 100);
    const auto own = std::ranges::find(notes, at, &LeakNote::at);
    return own != notes.end() ? *own : notes.emplace_back(LeakNote{at});
}

} // namespace hitscope
