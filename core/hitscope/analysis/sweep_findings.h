#pragma once

#include <hitscope/motion/sweep.h>

/// A sweep in plain English, the same in the window and the console, and as JSON.
namespace hitscope {

/// "caught", "missed", "tunnelled"
const char* kindWord(SweepKind kind);

/// What happens to the pair, and when each test sees it.
QString sentence(const Sweep& sweep, const SweepEvent& event);
/// How fast the pair may go; empty when it has no safe speed.
QString speedSentence(const SweepEvent& event);
/// "Ticks 0 to 60: 3 pairs touch: 1 caught, 1 missed, 1 tunnelled."
QString summarySentence(const Sweep& sweep);

QByteArray sweepText(const Sweep& sweep);
QByteArray sweepJson(const Sweep& sweep);

} // namespace hitscope
