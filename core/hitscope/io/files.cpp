#include <hitscope/io/files.h>

#include <hitscope/scene/phrases.h>

#include <QDir>
#include <QSaveFile>
#include <QStringDecoder>

namespace hitscope {

QByteArray readFile(const QString& path, std::int64_t byteLimit) {
    const QFileInfo info(path);
    if (!info.exists())
        throw InputError(path, {}, "there is no such file");
    if (!info.isFile())
        throw InputError(path, {}, info.isDir() ? "this is a folder, not a file" : "this is not a regular file");
    if (info.size() > byteLimit)
        throw InputError(
            path, {},
            QString("it has %1, and the limit is %2 MB").arg(counted(info.size(), "byte"), grouped(byteLimit >> 20)));
    QFile file(path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFileDevice::NoError)
        throw InputError(path, {}, "it cannot be read: " + file.errorString());
    return bytes;
}

void writeFile(const QString& path, const QByteArray& bytes) {
    const QFileInfo info(path);
    const auto failure = [&](const QString& why) { return InputError(path, {}, "it could not be written: " + why); };
    if (info.isDir())
        throw failure("this is a folder");
    // A device or a pipe must be written to, not replaced.
    if (info.exists() && !info.isFile()) {
        QFile device(path);
        if (!device.open(QIODevice::WriteOnly) || device.write(bytes) != bytes.size() || !device.flush())
            throw failure(device.errorString());
        return;
    }
    // QSaveFile::commit does not notice a failure of its own last flush, so flush first.
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        throw failure(file.errorString());
}

QByteArray toUtf8(QByteArray bytes) {
    std::optional<QStringConverter::Encoding> encoding = QStringConverter::encodingForData(bytes);
    // Without a mark, UTF-16 shows as a zero byte beside each of the first two ASCII letters.
    if (!encoding && bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
        (bytes[1] == 0) == (bytes[3] == 0))
        encoding = bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    if (!encoding)
        return bytes;
    if (*encoding == QStringConverter::Utf8)
        return bytes.mid(3);
    return QString(QStringDecoder(*encoding).decode(bytes)).toUtf8();
}

QString resolvePath(const QString& reference, const QString& referrer) {
    const QString slashed = QString(reference).replace('\\', '/');
    const QDir folder = QFileInfo(referrer).absoluteDir();
    // Through a link to the folder, ".." must still lead to the folder's real parent.
    const QString real = slashed.contains("../") ? folder.canonicalPath() : QString();
    return QDir::cleanPath((real.isEmpty() ? folder : QDir(real)).absoluteFilePath(slashed));
}

QString existingFile(const QString& path) {
    if (QFileInfo(path).isFile())
        return path;
    constexpr int longestPath = 4096;
    if (path.size() > longestPath)
        return {};
    QStringList missing;
    QFileInfo known(path);
    for (; !known.exists() && !known.fileName().isEmpty(); known = QFileInfo(known.absolutePath()))
        missing.prepend(known.fileName());
    QString found = known.absoluteFilePath();
    for (const QString& part : missing) {
        // macOS stores an accented letter as two code points.
        const QString wanted = part.normalized(QString::NormalizationForm_C);
        const QStringList names = QDir(found).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        const auto match = std::ranges::find_if(names, [&](const QString& name) {
            return wanted.compare(name.normalized(QString::NormalizationForm_C), Qt::CaseInsensitive) == 0;
        });
        if (match == names.end())
            return {};
        found = QDir(found).filePath(*match);
    }
    return QFileInfo(found).isFile() ? found : QString();
}

} // namespace hitscope
