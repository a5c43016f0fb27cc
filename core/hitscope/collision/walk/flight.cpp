#include <hitscope/collision/walk/flight.h>

#include <hitscope/geometry/runs.h>

namespace hitscope {

FlightRules::FlightRules(const MoveGrid& grid, const Movement& movement) : grid_(grid) {
    const JumpSchedule schedule(movement);
    height_ = schedule.height();
    beforeFall_ = schedule.sidewaysBeforeFall();
    for (int row = 0; row <= height_ + 1; ++row)
        rising_.push_back(schedule.sidewaysRising(row));
    for (int row = 0; row < grid.free.height(); ++row)
        falling_.push_back(schedule.sidewaysFalling(row));
}

int FlightRules::findSideways(const MoveStage& stage, int y) const {
    if (stage.kind == MoveStage::Kind::Rise)
        return rising_[stage.y - y];
    const bool beginsDrop = stage.kind == MoveStage::Kind::Drop && y == stage.y;
    return falling_[y - stage.y] + (beginsDrop ? beforeFall_ : 0);
}

void FlightRules::moveSideways(int y, Runs& runs, int distance) const {
    if (distance == 0)
        return;
    std::size_t count = 0;
    for (const Run run : runs) {
        Run grown = grid_.growRun(y, run, distance);
        for (; count > 0 && runs[count - 1].to >= grown.from; --count)
            grown = {std::min(grown.from, runs[count - 1].from),
                     std::max(grown.to, runs[count - 1].to)};
        runs[count] = grown;
        ++count;
    }
    runs.resize(count);
}

void FlightRules::moveVertically(int y, Runs& runs, Direction direction) const {
    const std::size_t count = runs.size();
    const auto readWord = [&](int x) { return grid_.findVerticalMoves({x, y}, direction); };
    for (std::size_t index = 0; index < count; ++index)
        forEachRunBetween(runs[index].from, runs[index].to, readWord, [&](int from, int to) {
            runs.push_back({from, to});
        });
    runs.erase(runs.begin(), runs.begin() + static_cast<std::ptrdiff_t>(count));
}

void FlightRules::moveUp(int y, Runs& runs, Runs& bumps) const {
    bumps.clear();
    const auto readStopped = [&](int x) { return ~grid_.findVerticalMoves({x, y}, Direction::Up); };
    for (const Run run : runs)
        forEachRunBetween(run.from, run.to, readStopped, [&](int from, int to) {
            bumps.push_back({from, to});
        });
    if (!bumps.empty()) {
        for (const Run bump : bumps)
            runs.push_back(grid_.growRun(y, bump, ceilingSlide));
        std::ranges::sort(runs, {}, &Run::from);
        std::size_t last = 0;
        for (const Run run : runs)
            if (run.from <= runs[last].to)
                runs[last].to = std::max(runs[last].to, run.to);
            else
                runs[++last] = run;
        runs.resize(last + 1);
    }
    moveVertically(y, runs, Direction::Up);
}

void FlightRules::moveDown(int y, Runs& runs) const {
    moveVertically(y, runs, Direction::Down);
}

} // namespace hitscope
