#include <hitscope/formats/file_kind.h>

#include <hitscope/formats/format.h>
#include <hitscope/scene/limits.h>

#include <QFile>
#include <QFileInfo>

namespace hitscope {

FileKind classifyFile(const QString& path) {
    QFile file(path);
    QByteArray bytes;
    if (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly))
        bytes = file.read(1 << 20);
    FileFormat format = formatOf(bytes, {});
    // The keys that tell one kind of JSON from another can come last.
    if (bytes.left(64).contains('{') && format != FileFormat::Trace && !file.atEnd() &&
        file.size() <= limits::fileBytes)
        format = formatOf(bytes + file.readAll(), path);
    else if (format == FileFormat::Unknown)
        format = formatOf({}, path);

    switch (format) {
    case FileFormat::Unknown:
        return FileKind::Unknown;
    case FileFormat::Scene:
        return FileKind::Scene;
    case FileFormat::Trace:
        return FileKind::Trace;
    case FileFormat::TiledMap:
    case FileFormat::Ldtk:
    case FileFormat::UniversalVtt:
        return FileKind::Level;
    default:
        return FileKind::Art;
    }
}

} // namespace hitscope
