#include <hitscope/io/output_record.h>
#include <hitscope/io/paths.h>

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
    return cache + "/hitscope/outputs/" + hexDigest(fileKey(path).toUtf8());
}

QByteArray recordText(const QByteArray& digest, Output kind) {
    return (kind == Output::Merged ? "merged " : "generated ") + digest;
}

} // namespace

void recordOutput(const QString& path, const QByteArray& bytes, Output kind) {
    QFile record(recordPath(path));
    if (kind == Output::Unknown)
        record.remove();
    else if (QDir().mkpath(QFileInfo(record).path()) && record.open(QIODevice::WriteOnly))
        record.write(recordText(hexDigest(bytes), kind));
}

Output recordedOutput(const QString& path, const QByteArray& bytes) {
    QFile record(recordPath(path));
    if (!record.open(QIODevice::ReadOnly))
        return Output::Unknown;
    const QByteArray text = record.readAll();
    const QByteArray digest = hexDigest(bytes);
    for (const Output kind : {Output::Generated, Output::Merged})
        if (text == recordText(digest, kind))
            return kind;
    return Output::Unknown;
}

} // namespace hitscope
