#include <hitscope/collision/swept/path.h>

namespace hitscope {
namespace {

/// A run moved back by a whole number of steps.
struct FoldedRun {
    Span span;
    double steps;
};

/// A step length is safe when the runs, taken modulo that length, cover all of it (greedy interval
/// cover). If they do, this returns the longer step up to which the same chain of runs has no gap.
std::optional<double> extendSafeStep(const std::vector<Span>& runs, double step) {
    std::vector<FoldedRun> folded;
    for (const Span& run : runs) {
        const double steps = std::floor((run.from - runs.front().from) / step);
        for (const double back : {steps + 1, steps, steps - 1})
            folded.push_back({{run.from - back * step, run.to - back * step}, back});
    }
    std::ranges::sort(folded, {}, [](const FoldedRun& run) { return run.span.from; });

    // The chain goes from the first run to that same run one step later.
    const FoldedRun goal{{runs.front().from + step, runs.front().to + step}, -1};
    FoldedRun last{runs.front(), 0};
    double until = HUGE_VAL;
    const auto link = [&](const FoldedRun& next) {
        if (last.steps > next.steps)
            until =
                std::min(until, step + (last.span.to - next.span.from) / (last.steps - next.steps));
        last = next;
    };
    for (auto run = folded.begin(); last.span.to < goal.span.from;) {
        FoldedRun farthest = last;
        for (; run != folded.end() && run->span.from <= last.span.to; ++run)
            if (run->span.to > farthest.span.to)
                farthest = *run;
        if (farthest.span.to <= last.span.to)
            return std::nullopt;
        link(farthest);
    }
    link(goal);
    return until;
}

} // namespace

double longestSafeStep(const std::vector<Span>& runs) {
    double safe = 0;
    for (const Span& run : runs)
        safe = std::max(safe, run.to - run.from);
    // Stopping early leaves an answer that is lower than it might be, but still safe.
    for (int round = 0; round < 2000 && safe > 0; ++round) {
        const std::optional<double> until = extendSafeStep(runs, safe * (1 + 1e-9));
        if (!until)
            break;
        safe = *until;
    }
    return safe;
}

} // namespace hitscope
