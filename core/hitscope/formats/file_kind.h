#pragma once

#include <QString>

namespace hitscope {

enum class FileKind { Scene, Art, Level, Trace, Unknown };

/// What a file holds, by its content. Its extension counts only when the content says nothing, so that a broken file
/// still reaches the reader that can say what is wrong. It never throws: `readArt` gives the cause for an Unknown file.
FileKind classifyFile(const QString& path);

} // namespace hitscope
