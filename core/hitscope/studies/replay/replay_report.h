#pragma once

#include <hitscope/studies/replay/replay.h>

namespace hitscope {

/// Lists at most `maxPerKind` events of each kind, and says how many more there are.
QByteArray writeReplayText(const Replay& replay, int maxPerKind);
QByteArray writeReplayJson(const Replay& replay);

} // namespace hitscope
