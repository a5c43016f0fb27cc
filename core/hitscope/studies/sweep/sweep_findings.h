#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/studies/sweep/sweep.h>

/// A sweep in plain English, the same in the window and the console.
namespace hitscope {

/// "caught", "missed", "tunnelled"
const char* kindWord(SweepKind kind);

/// What happens to the pair, and when each test sees it.
QString sentence(const Sweep& sweep, const SweepEvent& event);

/// "Ticks 0 to 60: 3 pairs touch: 1 caught, 1 missed, 1 tunnelled."
QString summarySentence(const Sweep& sweep);

FindingList listSweepFindings(const Sweep& sweep);

/// Why the real engine might find other pairs; empty when it would not.
QString describeSweepApproximation(const Sweep& sweep);

} // namespace hitscope
