#pragma once

namespace hitscope::bench {

/// Writes the files that the commands are timed on into the current folder. At `scale` 10 each has
/// ten times the frames, length, area or walls that it has at 1.
void writeCommandInputs(int scale);

} // namespace hitscope::bench
