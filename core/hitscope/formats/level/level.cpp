#include <hitscope/formats/level/level.h>

#include <hitscope/formats/format.h>
#include <hitscope/formats/level/level_builder.h>
#include <hitscope/io/json.h>

#include <QFileInfo>

namespace hitscope {

QString layerKindName(LayerKind kind) {
    return QStringList{"tiles", "IntGrid", "image", "objects", "walls", "doors"}[static_cast<int>(kind)];
}

Level readLevel(const QString& path, const QString& name, Reading& reading) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const QByteArray bytes = reading.bytes(absolute);
    const FileFormat format = formatOf(bytes, absolute);
    if (format == FileFormat::Ldtk)
        return readLdtk(bytes, absolute, name, reading);
    if (format != FileFormat::TiledMap && format != FileFormat::UniversalVtt) {
        if (format == FileFormat::Unknown && bytes.trimmed().startsWith('{'))
            parseJson(bytes, absolute);
        throw InputError(absolute, {},
                         bytes.isEmpty() ? "the file is empty"
                                         : "this is not a Tiled map, an LDtk project or a Universal VTT map");
    }
    levelIndex({QFileInfo(absolute).completeBaseName()}, name, absolute);
    return (format == FileFormat::TiledMap ? readTiledMap : readUniversalVtt)(bytes, absolute, reading);
}

Level readLevel(const QString& path, const QString& name, const Progress& progress) {
    Reading reading(progress);
    return readLevel(path, name, reading);
}

} // namespace hitscope
