#include <hitscope/io/output_record.h>

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace hitscope {
namespace {

QByteArray hexDigest(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

/// Each path has a file of its own, so that processes which run side by side need no lock.
QString recordPath(const QString& path) {
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    return cache + "/hitscope/outputs/" + hexDigest(QFileInfo(path).canonicalFilePath().toUtf8());
}

} // namespace

void recordOutput(const QString& path, const QByteArray& bytes) {
    QFile record(recordPath(path));
    if (QDir().mkpath(QFileInfo(record).path()) && record.open(QIODevice::WriteOnly))
        record.write(hexDigest(bytes));
}

void forgetOutput(const QString& path) {
    QFile::remove(recordPath(path));
}

bool isRecordedOutput(const QString& path, const QByteArray& bytes) {
    QFile record(recordPath(path));
    return record.open(QIODevice::ReadOnly) && record.readAll() == hexDigest(bytes);
}

} // namespace hitscope
