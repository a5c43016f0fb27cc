#include <hitscope/io/paths.h>

namespace hitscope {
namespace {

/// macOS stores an accented letter as two code points.
QString foldedName(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

QString resolveBesideFile(const QString& reference, const QString& file) {
    const QDir folder = QFileInfo(file).absoluteDir();
    // Through a link to the folder, ".." must still lead to the folder's real parent.
    const QString real = reference.contains("../") ? folder.canonicalPath() : QString();
    const QDir base = real.isEmpty() ? folder : QDir(real);
    return QDir::cleanPath(base.absoluteFilePath(reference));
}

} // namespace

QString linkTarget(const QString& path) {
    const QFileInfo file(path);
    return file.isSymLink() && file.exists() ? file.canonicalFilePath() : path;
}

QString fileKey(const QString& path) {
    const QString real = QFileInfo(path).canonicalFilePath();
#ifdef Q_OS_WIN
    return real.toCaseFolded();
#else
    return real;
#endif
}

QString resolvePath(const QString& reference, const QString& referrer) {
    const QString slashed = QString(reference).replace('\\', '/');
    const QString besideLink = resolveBesideFile(slashed, referrer);
    const QString real = resolveBesideFile(slashed, linkTarget(referrer));
    // Where every file is a link into a store, as with git-annex, only the links stand side by
    // side.
    const bool isOnlyBesideLink =
        real != besideLink && !QFileInfo::exists(real) && QFileInfo::exists(besideLink);
    return isOnlyBesideLink ? besideLink : real;
}

QDir findReferenceFolder(const QString& file) {
    return QFileInfo(linkTarget(file)).absoluteDir();
}

QString makeRelativeReference(const QString& path, const QDir& folder) {
    const QString relative = folder.relativeFilePath(path);
    // ".." leads out of the folder where the file really is, which a link to that folder would
    // hide.
    const QString real = relative.startsWith("../") ? folder.canonicalPath() : QString();
    return real.isEmpty() ? relative : QDir(real).relativeFilePath(path);
}

FolderIndex::Listing FolderIndex::listFolder(const QString& folder) {
    const FileStamp stamp = FileStamp::forFolder(folder);
    const std::scoped_lock lock(mutex_);
    Listing& listing = listings_[folder];
    if (listing.stamp != stamp) {
        listing = {stamp, {}, QDir(folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot)};
        for (const QString& name :
             QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
            if (!listing.byFoldedName.contains(foldedName(name)))
                listing.byFoldedName.insert(foldedName(name), name);
    }
    return listing;
}

QString FolderIndex::existingFile(const QString& path) {
    if (QFileInfo(path).isFile())
        return path;
    const QString found = existingPath(path);
    return QFileInfo(found).isFile() ? found : QString();
}

QString FolderIndex::existingPath(const QString& path) {
    constexpr int longestPath = 4096;
    if (path.size() > longestPath)
        return {};
    QStringList missing;
    QFileInfo known(path);
    for (; !known.exists() && !known.fileName().isEmpty(); known = QFileInfo(known.absolutePath()))
        missing.prepend(known.fileName());
    QString found = known.absoluteFilePath();
    for (const QString& part : missing) {
        const QString name = listFolder(found).byFoldedName.value(foldedName(part));
        if (name.isEmpty())
            return {};
        found = QDir(found).filePath(name);
    }
    return found;
}

void FolderIndex::clear() {
    const std::scoped_lock lock(mutex_);
    listings_.clear();
}

} // namespace hitscope
