// The body may steer freely in the air, so the positions that it may have at one height are a few
// runs of one row. The search moves such runs up and down through the level, a row at a time.
//
// A rise is short, and is followed from every ledge. A fall may cross the whole level, so it ends
// wherever an earlier fall came by more slowly, since that one can go everywhere that it could.
#include <hitscope/collision/walk/jump_search.h>

#include <hitscope/geometry/runs.h>

#include <deque>
#include <map>

namespace hitscope {
namespace {

/// For one row: how far the slowest fall through each position had already fallen.
class SlowestFalls {
public:
    /// Records a fall, and adds to `slower` the parts of it that are slower than any before.
    void add(Run run, int depth, Runs& slower) {
        const auto first = std::ranges::upper_bound(
            pieces_, run.from, {}, [](const Piece& piece) { return piece.run.to; });
        const std::size_t known = slower.size();
        const auto addSlower = [&](int from, int to) {
            if (from >= to)
                return;
            if (slower.size() > known && slower.back().to == from)
                slower.back().to = to;
            else
                slower.push_back({from, to});
        };
        int x = run.from;
        for (auto piece = first; piece != pieces_.end() && piece->run.from < run.to; ++piece)
            if (piece->depth <= depth) {
                addSlower(x, piece->run.from);
                x = piece->run.to;
            }
        addSlower(x, run.to);
        for (std::size_t index = known; index < slower.size(); ++index)
            overwrite({slower[index], depth});
    }

private:
    struct Piece {
        Run run;
        int depth;
    };

    void overwrite(const Piece& added) {
        const auto first = std::ranges::upper_bound(
            pieces_, added.run.from, {}, [](const Piece& piece) { return piece.run.to; });
        const auto end = std::find_if(first, pieces_.end(), [&](const Piece& piece) {
            return piece.run.from >= added.run.to;
        });
        std::array<Piece, 3> replacement{};
        std::ptrdiff_t count = 0;
        if (first != end && first->run.from < added.run.from)
            replacement[count++] = {{first->run.from, added.run.from}, first->depth};
        replacement[count++] = added;
        if (first != end && (end - 1)->run.to > added.run.to)
            replacement[count++] = {{added.run.to, (end - 1)->run.to}, (end - 1)->depth};
        const std::ptrdiff_t reused = std::min(count, end - first);
        const auto rest = pieces_.erase(std::copy_n(replacement.begin(), reused, first), end);
        pieces_.insert(rest, replacement.begin() + reused, replacement.begin() + count);
    }

    std::vector<Piece> pieces_;
};

class JumpSearch {
public:
    JumpSearch(const WalkSpace& space, const Movement& movement)
        : space_(space), rules_(space.grid, movement),
          airJumps_(static_cast<std::uint8_t>(movement.airJumps)),
          slowestFalls_(airJumps_ + 1, std::vector<SlowestFalls>(space.area.height)),
          airJumpsTaken_(airJumps_, Bitmap(space.area.width, space.area.height)) {
        reach_.reached = Bitmap(space.area.width, space.area.height);
        reach_.stood = reach_.reached;
        reach_.arrivalsByRow.resize(space.area.height);
    }

    JumpReach run(const std::vector<Point>& starts, const Progress& progress) {
        for (const Point start : starts)
            addStage({Kind::Drop, airJumps_, -1, start.y, {start.x, start.x + 1}});
        // Breadth first, which keeps the number of jumps on a way low.
        while (!waiting_.empty() || !deepFalls_.empty()) {
            progress.check();
            if (waiting_.empty()) {
                DeepFall fall = std::move(deepFalls_.extract(deepFalls_.begin()).mapped());
                runs_ = std::move(fall.runs);
                followFall(fall.stage, fall.y);
                continue;
            }
            const int index = waiting_.front();
            waiting_.pop_front();
            const MoveStage stage = reach_.stages[index];
            runs_.assign(1, stage.run);
            if (stage.kind == Kind::Rise)
                followRise(index);
            else
                followFall(index, stage.y);
        }
        return std::move(reach_);
    }

private:
    using Kind = MoveStage::Kind;

    /// The rest of a long fall. It waits, since ledges on its way may start slower ones.
    struct DeepFall {
        int stage;
        int y;
        Runs runs;
    };

    int addStage(const MoveStage& stage) {
        const auto index = static_cast<int>(reach_.stages.size());
        reach_.stages.push_back(stage);
        if (stage.kind != Kind::Walk)
            waiting_.push_back(index);
        return index;
    }

    template <typename Visit>
    static void forEachClearRun(const Bitmap& bits, int y, Run run, const Visit& visit) {
        int from = findInRow(bits, y, run.from, run.to, false);
        while (from < run.to) {
            const int to = findInRow(bits, y, from, run.to, true);
            visit(Run{from, to});
            from = findInRow(bits, y, to, run.to, false);
        }
    }

    void markReached(int stage, int y, Run run) {
        forEachClearRun(reach_.reached, y, run, [&](Run fresh) {
            reach_.reached.fill({fresh.from, y, fresh.to - fresh.from, 1});
            reach_.arrivalsByRow[y].push_back({fresh, stage});
        });
    }

    void walkAlong(int parent, int y, Run landing) {
        const int walk = addStage({Kind::Walk, airJumps_, parent, y, landing});
        const Run open = space_.grid.growRun(y, landing, space_.area.width);
        const Run ledge{findLastInRow(space_.supported, y, open.from, landing.from, false) + 1,
                        findInRow(space_.supported, y, landing.to, open.to, false)};
        forEachClearRun(reach_.stood, y, ledge, [&](Run fresh) {
            forEachClearRun(space_.steep, y, fresh, [&](Run floor) {
                addStage({Kind::Rise, airJumps_, walk, y, floor});
            });
        });
        reach_.stood.fill({ledge.from, y, ledge.to - ledge.from, 1});
        markReached(walk, y, ledge);
        for (const int x : {ledge.from - 1, ledge.to})
            if (open.contains(x))
                addStage({Kind::Drop, airJumps_, walk, y, {x, x + 1}});
    }

    void visitRow(int stage, int y) {
        reach_.work += std::ssize(runs_);
        const auto readNewSupport = [&](int x) {
            return space_.supported.word({x, y}) & ~reach_.stood.word({x, y});
        };
        for (const Run run : runs_) {
            markReached(stage, y, run);
            // Most rows have no ledge, which is found without growing the run.
            const int left = std::max(run.from - FlightRules::landingReach, 0);
            const int right = std::min(run.to + FlightRules::landingReach, space_.area.width);
            if (findInRow(space_.supported, y, left, right, true) == right)
                continue;
            const Run near = space_.grid.growRun(y, run, FlightRules::landingReach);
            forEachRunBetween(near.from, near.to, readNewSupport, [&](int from, int to) {
                walkAlong(stage, y, {from, to});
            });
        }
    }

    void followRise(int index) {
        const MoveStage stage = reach_.stages[index];
        const int top = stage.y - rules_.jumpHeight();
        for (int y = stage.y; y >= top - 1 && !runs_.empty(); --y) {
            rules_.moveSideways(y, runs_, rules_.findSideways(stage, y));
            visitRow(index, y);
            if (y == top)
                for (const Run run : runs_)
                    addStage({Kind::Fall, stage.airJumps, index, y, run});
            rules_.moveUp(y, runs_, bumps_);
            if (y > top)
                for (const Run bump : bumps_)
                    addStage({Kind::Drop, stage.airJumps, index, y, bump});
        }
    }

    void jumpInAir(int parent, int y) {
        const auto left = static_cast<std::uint8_t>(reach_.stages[parent].airJumps - 1);
        Bitmap& taken = airJumpsTaken_[left];
        for (const Run run : runs_)
            forEachClearRun(taken, y, run, [&](Run fresh) {
                taken.fill({fresh.from, y, fresh.to - fresh.from, 1});
                addStage({Kind::Rise, left, parent, y, fresh});
            });
    }

    void followFall(int index, int firstRow) {
        // Jumps from every row would go no further than those from the top and from every fourth.
        constexpr int airJumpRows = 4;
        const MoveStage stage = reach_.stages[index];
        const int lastRow = firstRow + 2 * rules_.jumpHeight() + 64;
        int y = firstRow;
        for (; y <= lastRow && !runs_.empty(); ++y) {
            rules_.moveSideways(y, runs_, rules_.findSideways(stage, y));
            slower_.clear();
            for (const Run run : runs_)
                slowestFalls_[stage.airJumps][y].add(run, y - stage.y, slower_);
            std::swap(runs_, slower_);
            visitRow(index, y);
            if (stage.airJumps > 0 && (y == stage.y || y % airJumpRows == 0))
                jumpInAir(index, y);
            rules_.moveDown(y, runs_);
        }
        if (!runs_.empty())
            deepFalls_.emplace(y - stage.y, DeepFall{index, y, runs_});
    }

    const WalkSpace& space_;
    FlightRules rules_;
    std::uint8_t airJumps_;
    /// Both are by the number of air jumps that are left.
    std::vector<std::vector<SlowestFalls>> slowestFalls_;
    std::vector<Bitmap> airJumpsTaken_;
    JumpReach reach_;
    std::deque<int> waiting_;
    /// By how far they have fallen.
    std::multimap<int, DeepFall> deepFalls_;
    Runs runs_;
    Runs slower_;
    Runs bumps_;
};

} // namespace

JumpReach searchJumps(const WalkSpace& space, const Movement& movement,
                      const std::vector<Point>& starts, const Progress& progress) {
    return JumpSearch(space, movement).run(starts, progress);
}

} // namespace hitscope
