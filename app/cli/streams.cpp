#include "streams.h"

#include <QString>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace hitscope::cli {
namespace {

bool writeBytes(std::FILE* stream, const QByteArray& bytes) {
    const auto size = static_cast<std::size_t>(bytes.size());
    return std::fwrite(bytes.constData(), 1, size, stream) == size && std::fflush(stream) == 0;
}

} // namespace

#ifdef _WIN32

static HANDLE toHandle(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

// isatty would count NUL as a terminal.
bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(toHandle(stream), &mode) != 0;
}

bool takesEscapeCodes(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(toHandle(stream), &mode) != 0 &&
           SetConsoleMode(toHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool writeToStream(std::FILE* stream, const QByteArray& bytes) {
    if (!isTerminal(stream)) {
        _setmode(_fileno(stream), _O_BINARY);
        return writeBytes(stream, bytes);
    }
    // The console would read bytes in its own code page.
    const std::wstring text = QString::fromUtf8(bytes).toStdWString();
    return WriteConsoleW(toHandle(stream), text.data(), static_cast<DWORD>(text.size()), nullptr,
                         nullptr) != 0;
}

#else

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

bool takesEscapeCodes(std::FILE* stream) {
    return isTerminal(stream) && qgetenv("TERM") != "dumb";
}

bool writeToStream(std::FILE* stream, const QByteArray& bytes) {
    return writeBytes(stream, bytes);
}

#endif

} // namespace hitscope::cli
