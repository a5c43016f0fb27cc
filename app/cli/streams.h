#pragma once

#include <QByteArray>

#include <cstdio>

/// Standard output and standard error, alike on every system.
namespace hitscope::cli {

bool isTerminal(std::FILE* stream);
/// Whether it is a terminal that obeys the codes for colour and for erasing a line.
bool takesEscapeCodes(std::FILE* stream);
/// A terminal shows the bytes as UTF-8 text, and a file or pipe gets them unchanged. Returns false,
/// with the cause in the system's last error, when they were not all written.
bool writeToStream(std::FILE* stream, const QByteArray& bytes);

} // namespace hitscope::cli
