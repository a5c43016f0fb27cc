#include <hitscope/formats/reading.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/decoders.h>
#include <hitscope/io/files.h>

#include <QDir>

namespace hitscope {
namespace {

/// Where a file that has moved may be, the likeliest first. Sibling folders of `home` count only if
/// their name suggests art: a file of the same name in any other may belong to another game.
std::array<QStringList, 3> listNearbyFolders(const QDir& home, const QString& statedFolder,
                                             FolderIndex& index) {
    constexpr int mostFolders = 200;
    std::array<QStringList, 3> folders{QStringList(home.path())};
    for (const QString& inner : index.foldersIn(home.path()).mid(0, mostFolders))
        folders[1] << home.filePath(inner);
    for (const QString& name : QStringList{statedFolder, "images", "img", "textures", "sprites",
                                           "tilesets", "gfx", "art"})
        folders[2] << QDir::cleanPath(home.filePath("../" + name));
    return folders;
}

} // namespace

void ReadContext::note(const QString& path) {
    if (noted_.contains(path))
        return;
    checkCount(files_.value(0), files_.size(), limits::referencedFiles, "reference");
    noted_.insert(path);
    files_ << path;
}

QByteArray ReadContext::bytes(const QString& path) {
    progress_.check();
    note(QFileInfo(path).absoluteFilePath());
    const QString found = folders_->existingFile(path);
    if (found.isEmpty())
        return readFile(path);
    note(QFileInfo(found).absoluteFilePath());
    return readFile(found);
}

JsonFile ReadContext::json(const QByteArray& bytes, const QString& path) {
    if (const auto kept = keptJson_.constFind(path); kept != keptJson_.cend())
        return *kept;
    JsonFile file = parseJson(bytes, path, [this](const Problem& repeat) {
        warn(repeat.file, repeat.cause, repeat.place);
    });
    if (keepsJson)
        keptJson_.insert(path, file);
    return file;
}

QImage ReadContext::image(const QString& reference, const QString& referrer,
                          const QStringList& otherNames) {
    const bool isEmbedded = reference.startsWith("data:");
    const QString key = isEmbedded ? reference : locate(reference, referrer, "image", otherNames);
    if (!images_.contains(key)) {
        const QByteArray content =
            isEmbedded ? QByteArray::fromBase64(reference.section(',', 1).toLatin1()) : bytes(key);
        images_.insert(
            key, decodeFrames({content, isEmbedded ? referrer : key, *this, true}).images.front());
        if (!isEmbedded)
            imageFiles_.insert(images_[key].cacheKey(), key);
    }
    return images_[key];
}

std::optional<Problem> ReadContext::findMissingImage(const QString& reference,
                                                     const QString& referrer) {
    try {
        if (!reference.startsWith("data:"))
            locate(reference, referrer, "image");
        return std::nullopt;
    } catch (const InputError& error) {
        return error.problem();
    }
}

QString ReadContext::locate(const QString& reference, const QString& referrer, const QString& noun,
                            const QStringList& otherNames) {
    if (!located_.contains({reference, referrer}))
        located_.insert({reference, referrer}, search(reference, referrer, noun, otherNames));
    return located_[{reference, referrer}];
}

QString ReadContext::search(const QString& reference, const QString& referrer, const QString& noun,
                            const QStringList& otherNames) {
    const QString stated = resolvePath(reference, referrer);
    if (QString found = folders_->existingFile(stated); !found.isEmpty())
        return found;
    note(stated);
    const QDir home = QFileInfo(linkTarget(referrer)).absoluteDir();
    const QStringList names =
        QStringList(reference.isEmpty() ? QString() : QFileInfo(stated).fileName()) + otherNames;
    for (const QStringList& folders :
         listNearbyFolders(home, QFileInfo(stated).dir().dirName(), *folders_))
        for (const QString& name : names)
            for (const QString& folder : folders) {
                const QString guess = folder + '/' + name;
                const QString found = folders.size() == 1 ? folders_->existingFile(guess) : guess;
                if (!QFileInfo(found).isFile())
                    continue;
                if (!reference.isEmpty())
                    warn(referrer, QString("the %1 %2 is missing, so %3 is used in its place")
                                       .arg(noun, inQuotes(reference),
                                            inQuotes(home.relativeFilePath(found))));
                return found;
            }
    throw InputError(
        referrer, {},
        reference.isEmpty()
            ? QString("it names no %1, and none with its own name is near it").arg(noun)
            : QString("the %1 %2 is missing: there is no file %3")
                  .arg(noun, inQuotes(reference), stated));
}

void ReadContext::warn(const QString& file, const QString& cause, const QString& place) {
    constexpr std::size_t mostWarnings = 100;
    const Problem warning{Severity::Warning, file, place, cause};
    if (warnings_.size() > mostWarnings || std::ranges::count(warnings_, warning) > 0)
        return;
    warnings_.push_back(warning);
    if (warnings_.size() > mostWarnings)
        warnings_.back().cause = "it has more warnings than these";
}

void ReadContext::warnOfInvalidShape(const QString& file, const QString& cause,
                                     const QString& place) {
    const std::size_t before = warnings_.size();
    warn(file, cause, place);
    if (warnings_.size() > before)
        invalidShapes_.push_back(warnings_.back());
}

} // namespace hitscope
