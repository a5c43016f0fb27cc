#pragma once

#include <QByteArray>

namespace hitscope {

/// The hunks of a unified diff, with three lines of context. Empty when only line ends differ.
QByteArray formatHunks(const QByteArray& before, const QByteArray& after);

} // namespace hitscope
