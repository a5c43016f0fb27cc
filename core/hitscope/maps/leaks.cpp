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
    const Vec2 epsilon{WallGraph::touching, WallGraph::touching};
    const Box under = Box::spanning(pixelAt(at - epsilon), pixelAt(at + epsilon));
    bool isBuried = false;
    scene.obstacles().forEachMeeting(under, [&](const BoxIndex::Item& item) {
        if (!isBuried && asWallShape(scene.scene().sprites[item.id]) == nullptr)
            isBuried = scene.obstacle(item.id).bits(under).count() > 0;
    });
    return !isBuried;
}

/// One leak for each loose end and each gap. A gap and an end at the same opening share one.
std::vector<Leak> mergeEndsAndGaps(const std::vector<LooseEnd>& ends, std::vector<Gap> gaps,
                                   const WallGraph& walls) {
    std::vector<Leak> leaks;
    std::vector<BoxIndex::Item> boxes;
    for (const LooseEnd& end : ends) {
        leaks.push_back({end});
        boxes.push_back({leaks.back().box(), static_cast<int>(boxes.size())});
    }
    const BoxIndex index(std::move(boxes));
    for (Gap& gap : gaps) {
        int matchingEnd = -1;
        index.forEachMeeting(gap.witness.crop(), [&](const BoxIndex::Item& item) {
            const LooseEnd& end = ends[item.id];
            if (!leaks[item.id].gap &&
                segmentsCross(end.at, end.to, pixelCentre(gap.witness.from),
                              pixelCentre(gap.witness.to)) &&
                distanceToSegment(pixelCentre(gap.at), end.at, end.to) <=
                    gap.width + walls.lines()[end.line].thickness + 4)
                matchingEnd = item.id;
        });
        if (matchingEnd < 0)
            leaks.emplace_back().gap = std::move(gap);
        else
            leaks[matchingEnd].gap = std::move(gap);
    }
    return leaks;
}

void closeAllOpenings(SparseBitmap& walls, const std::vector<Leak>& leaks, const WallGraph& lines) {
    const auto draw = [&](Vec2 from, Vec2 to) {
        for (const Point pixel : listPixelsAlong(pixelAt(from), pixelAt(to), Corners::Closed))
            walls.set(pixel);
    };
    for (const WallGraph::Segment& segment : lines.segments())
        if (lines.lines()[segment.line].isSeeThrough())
            draw(segment.from, segment.to);
    for (const Leak& leak : leaks) {
        if (leak.end)
            draw(leak.end->at, leak.end->to);
        if (leak.gap)
            for (const Point pixel : leak.gap->seal)
                walls.set(pixel);
    }
}

/// The spaces that the leak connects. For a loose end, rays are cast from its middle, and each
/// gives the first space that it reaches without crossing a wall line.
std::vector<int> findAdjacentSpaces(const Leak& leak, const LeakStudy& study,
                                    const WallGraph& walls) {
    std::vector<int> sides;
    const auto addSpaceAt = [&](Point pixel) {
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
            const Vec2 direction = Pose{.rotation = 1.0 * degrees}.turn();
            for (int step = 1; step <= farthest; ++step)
                if (const Vec2 at = leak.middle() + direction * step;
                    walls.isCrossedBy(leak.middle(), at) || addSpaceAt(pixelAt(at)))
                    break;
        }
    } else {
        const std::vector<Point> path =
            listPixelsAlong(leak.gap->witness.from, leak.gap->witness.to, Corners::Open);
        // Each end of the witness is in its room, unless another seal covers it.
        for (const Point pixel : path)
            if (addSpaceAt(pixel))
                break;
        for (std::size_t index = path.size(); index > 0; --index)
            if (addSpaceAt(path[index - 1]))
                break;
    }
    std::ranges::sort(sides);
    sides.erase(std::unique(sides.begin(), sides.end()), sides.end());
    return sides;
}

/// Without a map, the first space is the thin margin that stands for all outdoors.
std::int64_t measureSpaceArea(const LeakStudy& study, int space) {
    return !study.map && space == 0 ? std::numeric_limits<std::int64_t>::max()
                                    : study.spaces.regions()[space].area;
}

/// The area of the second largest space beside the leak, or 0 if that is under a quarter of a grid
/// square.
std::int64_t measureClosedRoom(const Leak& leak, const LeakStudy& study, double square) {
    std::vector<std::int64_t> areas;
    for (const int space : leak.sides)
        if (space >= 0)
            areas.push_back(measureSpaceArea(study, space));
    std::ranges::sort(areas, std::greater());
    const bool isRoom = areas.size() > 1 && static_cast<double>(areas[1]) >= square * square / 4;
    return isRoom ? areas[1] : 0;
}

/// Drops each gap that is the only exit of a space smaller than 1/16 of a grid square.
void dropGapsIntoSlivers(std::vector<Leak>& leaks, const LeakStudy& study, double square) {
    std::map<int, int> exitCounts;
    for (const Leak& leak : leaks)
        if (leak.gap || leak.width() > study.lines[leak.end->line].thickness + 1)
            for (const int space : leak.sides)
                ++exitCounts[space];
    const auto isSliver = [&](int space) {
        return space >= 0 && exitCounts[space] == 1 &&
               static_cast<double>(measureSpaceArea(study, space)) < square * square / 16;
    };
    std::erase_if(leaks, [&](const Leak& leak) {
        return !leak.end && std::ranges::any_of(leak.sides, isSliver);
    });
}

/// For each space, how many pixels of it lie along the edge of the study's area.
std::map<int, std::int64_t> measureEdgeLengths(const LeakStudy& study) {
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

/// Whether the end has crossed another wall by less than the width of its opening. Such an end was
/// drawn too long, and is not meant to go on.
bool isOvershoot(const LooseEnd& end, const WallGraph& walls) {
    const std::vector<Vec2>& points = walls.lines()[end.line].points;
    if (end.isSeam)
        return false;
    const Vec2 back = (end.at == points.front() ? points[1] : points[points.size() - 2]) - end.at;
    return walls.isCrossedBy(end.at, end.at + back * std::min(end.width() / back.length(), 1.0));
}

/// A space on the map's edge counts as enclosed if its length along the edge is small for its size.
bool liesBetweenEnclosedSpaces(const Leak& leak, const LeakStudy& study,
                               const std::map<int, std::int64_t>& onEdge, double square) {
    const auto isEnclosed = [&](int space) {
        if (space < 0 || !onEdge.contains(space))
            return space >= 0;
        const auto edgeLength = static_cast<double>(onEdge.at(space));
        const Box box = study.spaces.regions()[space].box;
        return edgeLength <= 6 * square && std::min(box.width, box.height) > 1.5 * edgeLength;
    };
    return !leak.sides.empty() && std::ranges::all_of(leak.sides, isEnclosed);
}

double distanceTo(const Leak& leak, const LeakNote& note) {
    return (note.at - leak.middle()).length();
}

bool isNoteOnLeak(const LeakNote& note, const Leak& leak) {
    return distanceTo(leak, note) <= 1.5 + leak.width() / 4;
}

/// A note is for the one leak that is nearest to it, so dismissing that one hides no other.
void attachNotes(std::vector<Leak>& leaks, const std::vector<LeakNote>& notes) {
    for (int index = 0; index < std::ssize(notes); ++index) {
        Leak* nearest = nullptr;
        for (Leak& leak : leaks)
            if (isNoteOnLeak(notes[index], leak) &&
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
                    .map = computeMapBounds(scene)};
    study.whyUndecided = whyUntestable(scene.scene(), Question::Sight);
    if (!study.whyUndecided.isEmpty())
        return study;
    SparseBitmap walls = buildObstacleLayer(scene, progress.stage(0, 0.2));
    study.pixels = findGaps(scene, walls, options.maxWidth, progress.stage(0.2, 0.9));
    const WallGraph graph(collectWallLines(scene.scene()));
    study.lines = graph.lines();
    const auto mayBeLoose = [&](Vec2 at) { return isInTheOpen(scene, study.map, at); };
    std::vector<Leak> leaks = mergeEndsAndGaps(graph.looseEnds(study.reach, mayBeLoose, progress),
                                               std::exchange(study.pixels.gaps, {}), graph);

    closeAllOpenings(walls, leaks, graph);
    study.area = study.map.value_or(computeSparseBounds(walls).grown(1));
    study.spaces = findFreeRegions(walls, study.area, scene.settings().corners, progress);
    const std::map<int, std::int64_t> onEdge = measureEdgeLengths(study);
    for (Leak& leak : leaks) {
        progress.check();
        leak.sides = findAdjacentSpaces(leak, study, graph);
        leak.room = measureClosedRoom(leak, study, square);
        const bool isWide =
            scene.scene().board.square && leak.width() >= 0.75 * square - WallGraph::touching;
        const bool isBesideOvershoot =
            leak.end && leak.width() >= square / 4 && isOvershoot(*leak.end, graph);
        leak.isDoorway =
            (isWide || isBesideOvershoot) && liesBetweenEnclosedSpaces(leak, study, onEdge, square);
    }
    if (scene.scene().board.square)
        dropGapsIntoSlivers(leaks, study, square);
    // Parallel walls give a false seam at many vertices, so keep only the seams that close a room.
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

LeakNote& findOrAddLeakNote(Scene& scene, const Leak& leak) {
    std::vector<LeakNote>& notes = scene.leakNotes;
    if (leak.note >= 0 && leak.note < std::ssize(notes) && isNoteOnLeak(notes[leak.note], leak))
        return notes[leak.note];
    // A note may have been added since the study ran.
    const Vec2 at = snapped(leak.middle(), 100);
    const auto own = std::ranges::find(notes, at, &LeakNote::at);
    return own != notes.end() ? *own : notes.emplace_back(LeakNote{at});
}

} // namespace hitscope
