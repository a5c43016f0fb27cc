#include <hitscope/formats/export/map_source.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/io/files.h>

#include <QFileInfo>

namespace hitscope {

bool isImportedFrom(const Scene& scene, const Format& format) {
    const auto& record = scene.import;
    if (!record)
        return false;
    const QByteArray bytes = peekAtFile(record->file.path);
    return !bytes.isEmpty() && &detectFormat(bytes, record->file.path) == &format;
}

std::shared_ptr<const Level> MapSource::importedLevel() const {
    const auto& record = scene().import;
    auto level = library_.level(record->file.path, record->level, progress_);
    if (isOutdated(scene(), *level))
        throw InputError(record->file.path, {},
                         "it has changed since it was imported; import it onto the scene again");
    return level;
}

QString importedSuffix(const Scene& scene) {
    return scene.import ? QFileInfo(scene.import->file.path).suffix().toLower() : QString();
}

QString summariseIds(const QStringList& ids) {
    QString summary = inQuotes(ids.front());
    if (ids.size() > 1)
        summary += " and " + counted(ids.size() - 1, "other");
    return summary;
}

} // namespace hitscope
