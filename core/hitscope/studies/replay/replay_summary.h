#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/studies/replay/replay.h>

/// Groups a replay's events into a short summary.
namespace hitscope {

/// All faults of one kind between the same two characters or pieces.
struct FaultGroup {
    /// Its subjects are those two, and its figures are the counts.
    Finding finding{};
    /// The index of the event with the widest gap or the largest overlap.
    int worstEvent = 0;
    double worstTime = 0;
};

/// The most frequent first.
std::vector<FaultGroup> groupReplayFaults(const Replay& replay, const Progress& progress = {});

/// "boxes", "sampled", "exact" or, if the scene tests them, "hitboxes": the test that differs least
/// from the trace's `hit`, and of equals the scene's own. Empty when the trace says nothing to
/// compare.
QString findBestFittingTest(const Replay& replay);
/// What to read first: the counts, whether they are approximate, and which test fits.
QStringList describeReplayOverview(const Replay& replay);

} // namespace hitscope
