#include <hitscope/maps/room.h>

namespace hitscope {
namespace {

/// A neck is sought this far from the pixel, and at most this wide.
constexpr int neckReach = 3072;
constexpr int mostClearance = 512;

/// For each pixel of a box, how far it is from the nearest that is not in the space, on the longer
/// axis.
class Clearances {
public:
    Clearances(const RunRegions& spaces, int space, const Box& box, const Progress& progress)
        : box_(box), values_(box.area()) {
        spaces.forEachRun(box, [&](const Box& run, int region) {
            const Box part = region == space ? intersection(run, box) : Box();
            for (int y = part.y; y < part.bottom(); ++y)
                std::fill_n(&of({part.x, y}), part.width, mostClearance);
        });
        for (const int way : {1, -1})
            for (int row = 0; row < box.height; ++row) {
                progress.check();
                sweepRow(way > 0 ? box.y + row : box.bottom() - 1 - row, way, row > 0);
            }
    }

    std::uint16_t& of(Point pixel) {
        return values_[std::size_t(pixel.y - box_.y) * box_.width + (pixel.x - box_.x)];
    }

private:
    void sweepRow(int y, int way, bool hasEarlierRow) {
        std::uint16_t* row = &of({box_.x, y});
        const std::uint16_t* earlier = hasEarlierRow ? &of({box_.x, y - way}) : row;
        const int last = box_.width - 1;
        for (int count = 0, x = way > 0 ? 0 : last; count <= last; ++count, x += way) {
            const int left = std::max(x - 1, 0), right = std::min(x + 1, last);
            row[x] = std::min<int>(row[x], 1 + std::min({earlier[left], earlier[x], earlier[right],
                                                         row[way > 0 ? left : right]}));
        }
    }

    Box box_;
    std::vector<std::uint16_t> values_;
};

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
    Clearances clearances(study.spaces, room.space, box, progress);
    std::vector<std::vector<Point>> waiting(mostClearance + 1);
    int level = std::exchange(clearances.of(room.at), 0);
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
            if (const int next =
                    box.contains(at + by) ? std::exchange(clearances.of(at + by), 0) : 0;
                next > 0) {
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
