#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/maps/room.h>
#include <hitscope/report/findings.h>
#include <hitscope/studies/safe_step/safe_step.h>

/// A map's leaks in words. The scene and the study must outlive the lists.
namespace hitscope {

/// "2 px gap", "Loose end, 14 px"
QString leakName(const Leak& leak);
/// What to open in the map's editor to change a pixel of a wall: its layer, cell and tile, or else
/// its sprite.
QString obstaclePhrase(const PreparedScene& scene, Point pixel);
/// `rank` counts from 1, and is 0 for a doorway or a leak that is dismissed.
Finding findingOf(const PreparedScene& scene, const LeakStudy& study, const Leak& leak, int rank);
/// For `LeakStudy::opening` with this index.
Finding findingOfOpening(const PreparedScene& scene, const LeakStudy& study, std::size_t index);

/// Every opening: the leaks by rank, the doorways, and those that are dismissed.
FindingList leakList(const PreparedScene& scene, const LeakStudy& study);
/// The arrays of `gaps`: a leak that is both a gap and a loose end is in two of them.
std::vector<FindingList> leakArrays(const PreparedScene& scene, const LeakStudy& study);
/// The words of --fail-on with what they imply: every gap is a leak.
QStringList withImpliedFaults(QStringList failOn);

QString leakSummary(const LeakStudy& study);
/// The scene's, with the leaks first where they were sought, and then no count of nothing.
QString summarySentence(const Findings& findings, const LeakStudy* leaks);
QString roomSentence(const LeakStudy& study, const Room& room);
/// "The safe step is 4: …"
QString safeStepSentence(const PreparedScene& scene, const SafeStep& safe);

} // namespace hitscope
