#include <hitscope/formats/level.h>

#include <hitscope/formats/detail/reading.h>

namespace hitscope {

QString layerKindName(LayerKind kind) {
    return QStringList{"tiles", "IntGrid", "image", "objects", "walls", "doors"}[static_cast<int>(kind)];
}

Level readLevel(const QString& path, const QString& /*name*/, Reading& reading) {
    reading.bytes(path);
    throw InputError(path, {}, "level files cannot be read");
}

Level readLevel(const QString& path, const QString& name, const Progress& progress) {
    Reading reading(progress);
    return readLevel(path, name, reading);
}

} // namespace hitscope
