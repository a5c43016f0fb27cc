#pragma once

#include <hitscope/studies/replay/replay.h>

namespace hitscope {

/// Lists at most `mostOfAKind` events of each kind, and says how many more there are.
QByteArray replayText(const Replay& replay, int mostOfAKind);
QByteArray replayJson(const Replay& replay);

} // namespace hitscope
