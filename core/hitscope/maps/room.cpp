#include <hitscope/maps/room.h>

#include <hitscope/geometry/distance_transform.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

/// A neck is sought this far from the pixel, and at most this wide.
constexpr int neckReach = 3072;
constexpr int maxClearance = 512;

/// Clearance is the same all along a doorway, so this moves the neck to midway between the nearest
/// two wall pixels on opposite sides of it.
void centreNeck(Room& room, const RunRegions& spaces, Point at, int clearance) {
    std::vector<Point> sides;
    for (int radius = clearance; radius <= clearance + 4; ++radius)
        for (int along = -radius; along <= radius; ++along)
            for (const Point offset :
                 {Point{along, -radius}, {along, radius}, {-radius, along}, {radius, along}})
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

/// A widest-path search over the distance transform, with a bucket queue: it always expands the
/// pixel with the most clearance. The neck is the last pixel of least clearance before the way out.
void findNeck(Room& room, const LeakStudy& study, const Progress& progress) {
    const Box box = intersection(Box::spanning(room.at, room.at).grown(neckReach),
                                 study.spaces.regions()[room.space].box);
    const Box inner =
        intersection(Box::spanning(room.at, room.at).grown(neckReach), study.area).grown(-1);
    const auto isRoom = [&](int space) { return space == room.space; };
    const Bitmap obstacles = inverted(study.spaces.toBitmap(box, isRoom));
    DistanceField clearances =
        computeChessboardDistances(obstacles, maxClearance, [&] { progress.check(); });
    // Zeroing a pixel's clearance marks it as visited.
    const auto takeClearance = [&](Point pixel) -> int {
        return box.contains(pixel) ? std::exchange(clearances.at(pixel - box.topLeft()), 0) : 0;
    };
    std::vector<std::vector<Point>> buckets(maxClearance + 1);
    int level = takeClearance(room.at);
    buckets[level].push_back(room.at);
    // Until the clearance first drops, the search is still moving to the middle of the room.
    int highest = level, lowest = level;
    bool hasPeaked = false;
    Point neck = room.at;
    while (level > 0) {
        if (buckets[level].empty()) {
            --level;
            hasPeaked = true;
            progress.check();
            continue;
        }
        const Point at = buckets[level].back();
        buckets[level].pop_back();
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
                buckets[next].push_back(at + by);
                level = std::max(level, next);
            }
    }
    if (level == 0 || lowest == highest)
        return;
    centreNeck(room, study.spaces, neck, lowest);
    room.neck = Point{std::clamp(room.neck->x, study.area.x, study.area.right() - 1),
                      std::clamp(room.neck->y, study.area.y, study.area.bottom() - 1)};
}

bool leakOpensSpace(const Leak& leak, int space) {
    return leak.sides.size() > 1 && std::ranges::count(leak.sides, space) > 0;
}

bool lineBordersSpace(const WallLine& line, const RunRegions& spaces, int space) {
    for (std::size_t index = 1; index < line.points.size(); ++index) {
        const Vec2 direction = line.points[index] - line.points[index - 1];
        const Vec2 aside = Vec2{direction.y, -direction.x} * (3 / direction.length());
        const Vec2 middle = line.points[index] - direction * 0.5;
        if ((spaces.at(pixelAt(middle + aside)) == space) !=
            (spaces.at(pixelAt(middle - aside)) == space))
            return true;
    }
    return false;
}

} // namespace

Room findRoomAt(const LeakStudy& study, Point pixel, const Progress& progress) {
    Room room{pixel, study.spaces.at(pixel)};
    if (room.space < 0)
        return room;
    for (int index = 0; index < std::ssize(study.leaks); ++index)
        if (leakOpensSpace(study.leaks[index], room.space))
            room.leaks.push_back(index);
    for (std::size_t index = study.leaks.size(); index < study.openingCount(); ++index)
        if (leakOpensSpace(study.opening(index), room.space))
            ++room.intendedOpenings;
    for (const WallLine& line : study.lines) {
        const bool isSeeThrough = line.isSeeThrough();
        if (isSeeThrough && lineBordersSpace(line, study.spaces, room.space))
            ++room.intendedOpenings;
    }
    const Box box = study.spaces.regions()[room.space].box;
    room.isOutdoors = !study.area.grown(-1).encloses(box);
    if (room.isOutdoors)
        findNeck(room, study, progress);
    return room;
}

} // namespace hitscope
