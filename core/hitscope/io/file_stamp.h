#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace hitscope {

/// Tells one state of a file from another without reading it. The size is -1 when there is no such
/// file.
struct FileStamp {
    qint64 size = -1;
    qint64 modified = 0;
    qint64 replaced = 0;

    static FileStamp of(const QString& path) {
        const QFileInfo file(path);
        if (path.isEmpty() || path.startsWith(':') || !file.exists())
            return {};
        return {file.size(), file.lastModified().toMSecsSinceEpoch(),
                file.metadataChangeTime().toMSecsSinceEpoch()};
    }

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

} // namespace hitscope
