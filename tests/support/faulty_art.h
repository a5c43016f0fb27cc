#pragma once

#include "sandbox.h"

namespace hitscope::test {

/// One of the examples' pictures, at `at` in a clear frame of `size`.
QImage paddedArt(const QString& name, QSize size, QPoint at);

/// Writes a folder "art" with clean pictures and one fault of each kind, and gives its path.
QString writeFaultyArt(const Sandbox& box);

} // namespace hitscope::test
