#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/studies/replay/replay.h>

/// A replay in plain English, the same in the window and the console.
namespace hitscope {

/// One or two words for a list: "contact", "parted", "missed", "disagreement", "tunnelled", "sight
/// lost", …
const char* kindWord(EventKind kind);

/// "tick 7", "ticks 7 to 9", or for tunnelling "between ticks 7 and 8".
QString describeEventTicks(const ReplayEvent& event);
/// What happened, and when.
QString sentence(const Replay& replay, const ReplayEvent& event);
/// "Ticks 0 to 600, 1,802 rows: 3 contacts, …"
QString summarySentence(const Replay& replay);

Finding makeFinding(const Replay& replay, const ReplayEvent& event);
/// Contacts, sampled misses, tunnelling, disagreements, changes of sight and missed obstacles, each
/// in order of time.
std::vector<FindingList> makeReplayLists(const Replay& replay);

} // namespace hitscope
