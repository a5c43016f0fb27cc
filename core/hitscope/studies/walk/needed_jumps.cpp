#include <hitscope/studies/walk/needed_jumps.h>

#include <hitscope/base/limits.h>
#include <hitscope/collision/walk/contact_marker.h>

#include <deque>

namespace hitscope {
namespace {

/// Three times the speed, or 500 px/s more, and within the limits.
double chooseFastestJump(const Walk& walk) {
    const Movement& movement = walk.movement();
    const Box& area = walk.space().area;
    const double spareRows =
        static_cast<double>(limits::walkPositions) / std::max(area.width, 64) - area.height;
    const double height = std::min(spareRows / (1 + movement.airJumps), 1.0 * limits::jumpHeight);
    const double wanted = std::max(3 * *movement.jump, *movement.jump + 500);
    const double possible = std::sqrt(2 * movement.gravity * std::max(height, 0.0));
    return std::floor(std::min(wanted, possible - movement.gravity / 60));
}

/// Targets that `tooSlow` does not reach and `enough` does.
struct Bracket {
    double tooSlow;
    double enough;
    std::vector<std::size_t> targets;
};

} // namespace

std::vector<std::optional<NeededJump>> findNeededJumps(const Walk& walk,
                                                       const std::vector<WalkTarget>& targets,
                                                       const Progress& progress) {
    std::vector<std::optional<NeededJump>> needed(targets.size());
    if (walk.jumps() == nullptr)
        return needed;
    const WalkLevel& level = walk.level();
    ContactMarker marker(level.body());
    const auto meets = [&](std::size_t target, const Box& area, const Bitmap& positions) {
        return findMeetingPosition(level.makeCollider(targets[target].object), level.body(), marker,
                                   area, positions)
            .has_value();
    };
    const double fastest = chooseFastestJump(walk);
    const auto isUnreached = [](const WalkTarget& target) { return target.reached == false; };
    if (fastest <= *walk.movement().jump || std::ranges::none_of(targets, isUnreached))
        return needed;

    Movement movement = walk.movement();
    movement.jump = fastest;
    const WalkSpace space =
        buildWalkSpace(level, findWalkArea(level, movement), {.isSideView = true}, progress);
    std::vector<Point> starts = walk.starts();
    for (Point& start : starts)
        start = start + walk.space().area.topLeft() - space.area.topLeft();
    const Bitmap connected = floodFill(space.grid, starts);
    Bracket all{std::floor(*walk.movement().jump), fastest, {}};
    for (std::size_t index = 0; index < targets.size(); ++index) {
        if (!isUnreached(targets[index]))
            continue;
        const bool isTooHigh =
            level.makeCollider(targets[index].object).bounds().bottom() <= space.area.y + 1;
        if (isTooHigh || meets(index, space.area, connected)) {
            needed[index] = {.fastest = fastest};
            all.targets.push_back(index);
        }
    }

    // Bisection, in which one search serves all the targets of a bracket.
    constexpr std::int64_t maxWork = 12'000'000;
    std::int64_t work = 0;
    const auto splitAt = [&](const Bracket& bracket, double speed) {
        movement.jump = speed;
        const JumpReach reach = searchJumps(space, movement, starts, progress);
        work += reach.work + space.area.area() / 256;
        progress.report(std::min(1.0, static_cast<double>(work) / maxWork));
        std::pair halves(Bracket{bracket.tooSlow, speed, {}}, Bracket{speed, bracket.enough, {}});
        for (const std::size_t target : bracket.targets) {
            const bool isReached = meets(target, space.area, reach.reached);
            if (isReached)
                needed[target]->speed = speed;
            (isReached ? halves.first : halves.second).targets.push_back(target);
        }
        return halves;
    };
    std::deque<Bracket> brackets;
    // Under a ceiling a much faster jump may go less far, so the speed first rises in steps.
    const double slowest = all.tooSlow;
    for (const double share : {0.04, 0.1, 0.2, 0.35, 0.6, 1.0})
        if (!all.targets.empty() && (work < maxWork / 2 || share == 1)) {
            auto [slower, faster] = splitAt(all, std::ceil(std::lerp(slowest, fastest, share)));
            brackets.push_back(std::move(slower));
            all = std::move(faster);
        }
    for (; !brackets.empty() && work < maxWork; brackets.pop_front()) {
        const Bracket& bracket = brackets.front();
        if (bracket.targets.empty() || bracket.enough - bracket.tooSlow <= 1)
            continue;
        auto [slower, faster] =
            splitAt(bracket, std::floor((bracket.tooSlow + bracket.enough) / 2));
        brackets.push_back(std::move(slower));
        brackets.push_back(std::move(faster));
    }
    return needed;
}

} // namespace hitscope
