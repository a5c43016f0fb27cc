#include <hitscope/sight/wall_graph.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>

#include <map>
#include <memory_resource>
#include <queue>
#include <set>

namespace hitscope {
namespace {

/// The limit grows with the number of walls, so that it refuses tangled maps and not large ones.
std::int64_t computeComparisonLimit(std::size_t segments) {
    return 50'000'000 + 2'000 * static_cast<std::int64_t>(segments);
}

/// Joining two points `width` apart closes an opening only if the path between them along the walls
/// is longer than this. Otherwise the join would only cut a corner, or link a short stub to its own
/// wall.
double computeMaxDetour(double width) {
    return 2.5 * width + 16;
}

Box computeSegmentBounds(Vec2 from, Vec2 to, double margin) {
    const auto [low, high] = computeMinMaxCorners({from, to});
    return pixelsBetween(low - Vec2{1, 1} * (margin + 1), high + Vec2{1, 1} * (margin + 1));
}

/// An opening between two walls is found from both.
std::vector<LooseEnd> removeDuplicateOpenings(std::vector<LooseEnd> ends) {
    std::ranges::stable_sort(
        ends, {}, [](const LooseEnd& end) { return std::pair(end.isSeam, end.width()); });
    std::multimap<std::pair<int, int>, LooseEnd> kept;
    std::erase_if(ends, [&](const LooseEnd& end) {
        const std::pair<int, int> lines = std::minmax(end.line, end.otherLine);
        for (auto [other, last] = kept.equal_range(lines); other != last; ++other) {
            const LooseEnd& known = other->second;
            const double apart =
                std::min((known.to - end.at).length() + (known.at - end.to).length(),
                         end.isSeam ? 2 * (known.at - end.at).length() : HUGE_VAL);
            if (apart + known.width() <= computeMaxDetour(end.width()))
                return true;
        }
        kept.emplace(lines, end);
        return false;
    });
    return ends;
}

} // namespace

WallGraph::WallGraph(std::vector<WallLine> lines) : lines_(std::move(lines)) {
    std::vector<BoxIndex::Item> boxes;
    for (int line = 0; line < std::ssize(lines_); ++line) {
        std::vector<Vec2>& points = lines_[line].points;
        points.erase(std::unique(points.begin(), points.end(),
                                 [](Vec2 a, Vec2 b) { return (b - a).length() <= touching; }),
                     points.end());
        for (std::size_t index = 1; index < points.size(); ++index) {
            boxes.push_back({computeSegmentBounds(points[index - 1], points[index], 0),
                             static_cast<int>(segments_.size())});
            segments_.push_back({points[index - 1], points[index], line});
        }
    }
    index_ = BoxIndex(std::move(boxes));
    contacts_.resize(segments_.size());
}

template <typename Visit>
void WallGraph::forEachMeeting(Vec2 from, Vec2 to, double margin, const Visit& visit) const {
    index_.forEachMeeting(computeSegmentBounds(from, to, margin), [&](const BoxIndex::Item& item) {
        ++comparisonCount_;
        visit(item.id, segments_[item.id]);
    });
    if (comparisonCount_ > computeComparisonLimit(segments_.size()))
        throw InputError(
            {}, {},
            "too many walls lie close together to find how they meet within the limit of " +
                counted(computeComparisonLimit(segments_.size()), "comparison") +
                "; delete walls that lie on each other, or despeckle a noisy image");
}

std::vector<int> WallGraph::segmentsNear(Vec2 point, double reach) const {
    std::vector<int> near;
    forEachMeeting(point, point, reach, [&](int index, const Segment& segment) {
        if (squaredDistanceToSegment(point, segment.from, segment.to) <= reach * reach)
            near.push_back(index);
    });
    std::ranges::sort(near);
    return near;
}

bool WallGraph::isCrossedBy(Vec2 from, Vec2 to) const {
    bool crossed = false;
    forEachMeeting(from, to, 0, [&](int, const Segment& segment) {
        crossed = crossed || segmentsCross(from, to, segment.from, segment.to);
    });
    return crossed;
}

const std::vector<WallGraph::WallPoint>& WallGraph::findContacts(int segment) const {
    if (contacts_[segment])
        return *contacts_[segment];
    std::vector<WallPoint>& contacts = contacts_[segment].emplace();
    const Segment& own = segments_[segment];
    forEachMeeting(own.from, own.to, 0, [&](int index, const Segment& other) {
        if (index == segment)
            return;
        for (const Vec2 end : {own.from, own.to, other.from, other.to}) {
            const bool isListed =
                !contacts.empty() && contacts.back().segment == index && contacts.back().at == end;
            if (!isListed &&
                squaredDistanceToSegment(end, own.from, own.to) <= touching * touching &&
                squaredDistanceToSegment(end, other.from, other.to) <= touching * touching)
                contacts.push_back({index, end});
        }
        if (segmentsCross(own.from, own.to, other.from, other.to)) {
            const Vec2 direction = own.to - own.from;
            const Vec2 otherDirection = other.to - other.from;
            const double fraction =
                cross(other.from - own.from, otherDirection) / cross(direction, otherDirection);
            contacts.push_back({index, own.from + direction * fraction});
        }
    });
    return contacts;
}

void WallGraph::visitPathsFrom(const WallPoint& start, double limit,
                               const std::function<bool(const WallPoint&)>& visit) const {
    const auto isFarther = [](const WallPoint& a, const WallPoint& b) {
        return a.distance > b.distance;
    };
    // Most searches are short, and allocating would be most of their cost.
    std::array<std::byte, 4096> storage;
    std::pmr::monotonic_buffer_resource memory(storage.data(), storage.size());
    std::priority_queue waiting(isFarther, std::pmr::vector<WallPoint>(&memory));
    std::pmr::multimap<int, WallPoint> reached(&memory);
    waiting.push(start);
    while (!waiting.empty() && comparisonCount_ <= computeComparisonLimit(segments_.size())) {
        const WallPoint current = waiting.top();
        waiting.pop();
        const auto [first, last] = reached.equal_range(current.segment);
        if (std::any_of(first, last, [&](const auto& known) {
                return known.second.distance + (known.second.at - current.at).length() <=
                       current.distance + touching;
            }))
            continue;
        if (visit(current))
            return;
        reached.emplace(current.segment, current);
        for (const WallPoint& contact : findContacts(current.segment)) {
            ++comparisonCount_;
            if (const double distance = current.distance + (contact.at - current.at).length();
                distance <= limit)
                waiting.push({contact.segment, contact.at, distance});
        }
    }
}

std::optional<LooseEnd> WallGraph::findClosingPoint(int segment, Vec2 vertex,
                                                    const std::vector<int>& near,
                                                    bool isSeam) const {
    std::vector<WallPoint> candidates;
    for (const int other : near) {
        const Vec2 closest =
            closestPointOnSegment(vertex, segments_[other].from, segments_[other].to);
        if (const double distance = (closest - vertex).length(); distance > touching)
            candidates.push_back({other, closest, distance});
    }
    if (candidates.empty())
        return std::nullopt;
    std::ranges::stable_sort(candidates, {}, &WallPoint::distance);
    // Near the tip of a wedge, every vertex is close to the other wall.
    const double slack = isSeam ? 112 : 0;
    // Most vertices have a short way to every candidate, which ends the search early.
    visitPathsFrom({segment, vertex}, computeMaxDetour(candidates.back().distance) + slack,
                   [&](const WallPoint& path) {
                       std::erase_if(candidates, [&](const WallPoint& candidate) {
                           return candidate.segment == path.segment &&
                                  path.distance + (path.at - candidate.at).length() <=
                                      computeMaxDetour(candidate.distance) + slack;
                       });
                       return candidates.empty();
                   });
    for (const WallPoint& candidate : candidates) {
        const Vec2 inset =
            (candidate.at - vertex) * std::min(2 * touching / candidate.distance, 0.5);
        if (!isCrossedBy(vertex + inset, candidate.at - inset))
            return LooseEnd{vertex, candidate.at, segments_[segment].line,
                            segments_[candidate.segment].line, isSeam};
    }
    return std::nullopt;
}

std::optional<LooseEnd> WallGraph::findLooseEnd(int segment, Vec2 vertex, double reach) const {
    const WallLine& line = lines_[segments_[segment].line];
    // Wider than this, a seam shows as a gap between the walls' pixels.
    const double widestSeam = std::min(line.thickness + 1.5, reach);
    const std::vector<int> near = segmentsNear(vertex, widestSeam + touching);
    const auto touchesVertex = [&](int index) {
        const Segment& other = segments_[index];
        return squaredDistanceToSegment(vertex, other.from, other.to) <= touching * touching;
    };
    if (std::ranges::count_if(near, touchesVertex) > 1)
        return line.rule.isTerrain ? std::nullopt : findClosingPoint(segment, vertex, near, true);
    std::vector<int> inReach = segmentsNear(vertex, reach + touching);
    // A ridge or a rock often stands near a plain wall, and is meant to be open there.
    if (line.rule.isTerrain)
        std::erase_if(inReach,
                      [&](int other) { return !lines_[segments_[other].line].rule.isTerrain; });
    return findClosingPoint(segment, vertex, inReach, false);
}

std::vector<LooseEnd> WallGraph::looseEnds(double reach,
                                           const std::function<bool(Vec2)>& mayBeLoose,
                                           const Progress& progress) const {
    std::vector<LooseEnd> ends;
    // Walls of one kind that share a vertex get the same answer there.
    std::set<std::tuple<double, double, double, bool>> examined;
    const auto examine = [&](int segment, Vec2 vertex) {
        const WallLine& line = lines_[segments_[segment].line];
        if (line.kind == WallKind::Window ||
            !examined.insert({vertex.x, vertex.y, line.thickness, line.rule.isTerrain}).second ||
            !mayBeLoose(vertex))
            return;
        if (const std::optional<LooseEnd> end = findLooseEnd(segment, vertex, reach))
            ends.push_back(*end);
    };
    for (int index = 0; index < std::ssize(segments_); ++index) {
        progress.check();
        if (index == 0 || segments_[index - 1].line != segments_[index].line)
            examine(index, segments_[index].from);
        examine(index, segments_[index].to);
    }
    return removeDuplicateOpenings(std::move(ends));
}

} // namespace hitscope
