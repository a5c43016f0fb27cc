#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/maps/room.h>

/// A map's leaks in words. The scene and the study must outlive the lists.
namespace hitscope {

/// "2 px gap", "Loose end, 14 px"
QString leakName(const Leak& leak);
/// `rank` counts from 1, and is 0 for a doorway or a leak that is dismissed.
Finding makeLeakFinding(const PreparedScene& scene, const LeakStudy& study, const Leak& leak,
                        int rank);
/// For `LeakStudy::opening` with this index.
Finding makeOpeningFinding(const PreparedScene& scene, const LeakStudy& study, std::size_t index);

/// Every opening: the leaks by rank, the doorways, and those that are dismissed.
FindingList leakList(const PreparedScene& scene, const LeakStudy& study);
/// The arrays of `gaps`: a leak that is both a gap and a loose end is in two of them.
std::vector<FindingList> leakArrays(const PreparedScene& scene, const LeakStudy& study);

QString summariseLeaks(const LeakStudy& study);
QString roomSentence(const LeakStudy& study, const Room& room);

} // namespace hitscope
