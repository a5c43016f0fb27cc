#include <hitscope/sight/conditional_walls.h>

#include <hitscope/geometry/runs.h>
#include <hitscope/scene/walls.h>
#include <hitscope/sight/view_cone.h>

namespace hitscope {
namespace {

/// One segment, as an eye sees it. Each test is half open, so a line through the joint of two
/// segments crosses just one.
struct FacingSegment {
    Vec2 eye;
    Vec2 from;
    Vec2 to;
    bool isTerrain;
    int sprite;

    bool isOnRight(Vec2 point) const { return cross(to - from, point - from) > 0; }
    bool isBehind(Vec2 point) const { return isOnRight(point) != isOnRight(eye); }
    bool passesStart(Vec2 point) const {
        return (cross(point - eye, from - eye) > 0) != isOnRight(eye);
    }
    bool passesEnd(Vec2 point) const {
        return (cross(point - eye, to - eye) > 0) == isOnRight(eye);
    }
};

/// Those that can block a line from the start of `line`, of the walls whose boxes are `wanted`.
template <typename Wanted>
std::vector<FacingSegment> collectFacingSegments(const PreparedScene& scene, const SightLine& line,
                                                 const Wanted& wanted) {
    std::vector<FacingSegment> segments;
    scene.conditionalWalls().search(wanted, [&](const BoxIndex::Item& item) {
        if (!line.isBlockedBy(item.id))
            return;
        const Sprite& wall = scene.scene().sprites[item.id];
        const WallRule rule = computeWorldRule(wall);
        const std::vector<Vec2> path = computeWallPath(wall);
        for (std::size_t index = 1; index < path.size(); ++index) {
            const FacingSegment segment{pixelCentre(line.from), path[index - 1], path[index],
                                        rule.isTerrain, item.id};
            const BlockingSide side =
                segment.isOnRight(segment.eye) ? BlockingSide::Right : BlockingSide::Left;
            if (rule.blocksFrom == BlockingSide::Both || rule.blocksFrom == side)
                segments.push_back(segment);
        }
    });
    return segments;
}

} // namespace

std::optional<WallCrossing> findBlockingCrossing(const PreparedScene& scene,
                                                 const SightLine& line) {
    const Vec2 end = pixelCentre(line.to);
    std::vector<std::pair<WallCrossing, bool>> crossings;
    const auto isNear = [&](const Box& box) { return line.mayTouchBox(box); };
    for (const FacingSegment& segment : collectFacingSegments(scene, line, isNear))
        if (segment.isBehind(end) && segment.passesStart(end) && segment.passesEnd(end)) {
            const Vec2 along = segment.to - segment.from;
            const double fraction =
                cross(along, segment.from - segment.eye) / cross(along, end - segment.eye);
            crossings.emplace_back(
                WallCrossing{pixelAt(segment.eye + (end - segment.eye) * fraction), fraction,
                             segment.sprite},
                segment.isTerrain);
        }
    std::ranges::sort(crossings, {}, [](const auto& each) {
        return std::pair(each.first.fraction, each.first.sprite);
    });
    for (bool hasCrossedTerrain = false; const auto& [crossing, isTerrain] : crossings)
        if (!isTerrain || std::exchange(hasCrossedTerrain, true))
            return crossing;
    return std::nullopt;
}

std::optional<Bitmap> markConditionalShadows(const PreparedScene& scene, const SightLine& line,
                                             const Box& area) {
    const ViewWedge wedge(line.from, area);
    const std::vector<FacingSegment> segments =
        collectFacingSegments(scene, line, [&](const Box& box) { return wedge.mayMeet(box); });
    if (segments.empty())
        return std::nullopt;
    Bitmap hidden(area.width, area.height);
    Bitmap behindTerrain = hidden;
    for (int y = 0; y < area.height; ++y)
        for (const FacingSegment& segment : segments) {
            Box row{0, y, area.width, 1};
            for (const auto test :
                 {&FacingSegment::isBehind, &FacingSegment::passesStart, &FacingSegment::passesEnd})
                row = findRowPartWhere(row, [&](int x) {
                    return (segment.*test)(pixelCentre(area.topLeft() + Point{x, y}));
                });
            if (!segment.isTerrain) {
                hidden.fill(row);
                continue;
            }
            const auto readWord = [&](int x) { return behindTerrain.word({x, y}); };
            forEachRunBetween(row.x, row.right(), readWord, [&](int from, int to) {
                hidden.fill({from, y, to - from, 1});
            });
            behindTerrain.fill(row);
        }
    return hidden;
}

} // namespace hitscope
