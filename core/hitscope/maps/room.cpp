#include <hitscope/maps/room.h>

#include <hitscope/geometry/distance_transform.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

/// A neck is sought this far from the pixel, and at most this wide.
constexpr int neckReach = 3072;
constexpr int mostClearance = 512;

/// A square slides a long way through a doorway, so the neck is put between the two sides that hold
/// it.
void centreNeck(Room& room, const RunRegions& spaces, Point at, int clearance) {
    std::vector<Point> sides;
    for (int out = clearance; out <= clearance + 4; ++out)
        for (int along = -out; along <= out; ++along)
            for (const Point offset :
                 {Point{along, -out}, {along, out}, {-out, along}, {out, along}})
                if (spaces.at(at + offset) != room.space)
                    sides.push_back(at + offset);
    room.neck = at;
    room.neckWidth = 2 * clearance;
    int least = std::numeric_limits<int>::max();
    for (const Point one : sides)
        for (const Point other : sides) {
            const Box across = Box::spanning(one, other);
            const int width = std::max(across.width, across.height) - 2;
            if (width >= 2 * clearance - 1 && across.width + across.height < least) {
                least = across.width + across.height;
                room.neck = across.centre();
                room.neckWidth = width;
            }
        }
}

/// Floods from the roomiest pixel nearby, always where there is most room. The last pixel that it
/// has to take at its lowest level before it gets out is the neck.
void findNeck(Room& room, const LeakStudy& study, const Progress& progress) {
    const Box box = intersection(Box::spanning(room.at, room.at).grown(neckReach),
                                 study.spaces.regions()[room.space].box);
    const Box inner =
        intersection(Box::spanning(room.at, room.at).grown(neckReach), study.area).grown(-1);
    const auto isRoom = [&](int space) { return space == room.space; };
    const Bitmap obstacles = inverted(study.spaces.toBitmap(box, isRoom));
    DistanceField clearances =
        computeChessboardDistances(obstacles, mostClearance, [&] { progress.check(); });
    // Zeroing a pixel's clearance marks it as visited.
    const auto takeClearance = [&](Point pixel) -> int {
        return box.contains(pixel) ? std::exchange(clearances.at(pixel - box.topLeft()), 0) : 0;
    };
    std::vector<std::vector<Point>> waiting(mostClearance + 1);
    int level = takeClearance(room.at);
    waiting[level].push_back(room.at);
    // Until it first has to go down, it is still climbing to the middle of the room.
    int highest = level, lowest = level;
    bool hasPeaked = false;
    Point neck = room.at;
    while (level > 0) {
        if (waiting[level].empty()) {
            --level;
            hasPeaked = true;
            progress.check();
            continue;
        }
        const Point at = waiting[level].back();
        waiting[level].pop_back();
        if (!hasPeaked)
            highest = lowest = level;
        if (level <= lowest) {
            lowest = level;
            neck = at;
        }
        if (!inner.contains(at))
            break;
        for (const Point by :
             {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}})
            if (const int next = takeClearance(at + by); next > 0) {
                waiting[next].push_back(at + by);
                level = std::max(level, next);
            }
    }
    if (level == 0 || lowest == highest)
        return;
    centreNeck(room, study.spaces, neck, lowest);
    room.neck = Point{std::clamp(room.neck->x, study.area.x, study.area.right() - 1),
                      std::clamp(room.neck->y, study.area.y, study.area.bottom() - 1)};
}

bool opens(const Leak& leak, int space) {
    return leak.sides.size() > 1 && std::ranges::count(leak.sides, space) > 0;
}

bool bounds(const WallLine& line, const RunRegions& spaces, int space) {
    for (std::size_t index = 1; index < line.points.size(); ++index) {
        const Vec2 way = line.points[index] - line.points[index - 1];
        const Vec2 aside = Vec2{way.y, -way.x} * (3 / way.length());
        const Vec2 middle = line.points[index] - way * 0.5;
        if ((spaces.at(pixelAt(middle + aside)) == space) !=
            (spaces.at(pixelAt(middle - aside)) == space))
            return true;
    }
    return false;
}

} // namespace

Room roomAt(const LeakStudy& study, Point pixel, const Progress& progress) {
    Room room{pixel, study.spaces.at(pixel)};
    if (room.space < 0)
        return room;
    for (int index = 0; index < std::ssize(study.leaks); ++index)
        if (opens(study.leaks[index], room.space))
            room.leaks.push_back(index);
    for (std::size_t index = study.leaks.size(); index < study.openingCount(); ++index)
        room.meantOpenings += opens(study.opening(index), room.space) ? 1 : 0;
    for (const WallLine& line : study.lines)
        if (line.kind == WallKind::OpenDoor || line.kind == WallKind::Window)
            room.meantOpenings += bounds(line, study.spaces, room.space) ? 1 : 0;
    const Box box = study.spaces.regions()[room.space].box;
    room.isOutdoors = !study.area.grown(-1).encloses(box);
    if (room.isOutdoors)
        findNeck(room, study, progress);
    return room;
}

} // namespace hitscope
