#include <hitscope/io/file_stamp.h>

#include <filesystem>

namespace hitscope {

FileStamp FileStamp::of(const QString& path) {
    const QFileInfo file(path);
    if (path.isEmpty() || path.startsWith(':') || !file.exists())
        return {};
    FileStamp stamp;
    stamp.size_ = file.size();
    stamp.modified_ = file.lastModified().toMSecsSinceEpoch();
    stamp.metadataChanged_ = file.metadataChangeTime().toMSecsSinceEpoch();
    return stamp;
}

FileStamp FileStamp::forGrowingFile(const QString& path) {
    QFileInfo file(path);
    // All at once, so that the size and the times are of the same moment.
    file.stat();
    FileStamp stamp;
    stamp.size_ = file.size();
    stamp.modified_ = file.lastModified().toMSecsSinceEpoch();
    stamp.created_ = file.birthTime().toMSecsSinceEpoch();
    return stamp;
}

FileStamp FileStamp::forFolder(const QString& path) {
    std::error_code error;
    const auto modified =
        std::filesystem::last_write_time(QFileInfo(path).filesystemFilePath(), error);
    if (error)
        return {};
    FileStamp stamp;
    stamp.size_ = 0;
    stamp.modified_ = static_cast<qint64>(modified.time_since_epoch().count());
#ifdef __MINGW32__
    // Its standard library keeps whole seconds only.
    stamp.modified_ = QFileInfo(path).lastModified().toMSecsSinceEpoch();
#endif
    return stamp;
}

FileStamp FileStamp::unknown() {
    FileStamp stamp;
    stamp.size_ = -2;
    return stamp;
}

QByteArray FileStamp::toText() const {
    return QByteArray::number(size_) + ' ' + QByteArray::number(modified_);
}

FileStamp FileStamp::fromText(const QByteArray& text) {
    const QByteArrayList numbers = text.split(' ');
    FileStamp stamp;
    stamp.size_ = numbers.value(0).toLongLong();
    stamp.modified_ = numbers.value(1).toLongLong();
    return stamp;
}

bool FileStamp::hasSameSizeAndTime(const FileStamp& other) const {
    return size_ == other.size_ && modified_ == other.modified_;
}

bool FileStamp::mayHaveGrownFrom(const FileStamp& earlier) const {
    return size_ > earlier.size_ && created_ == earlier.created_;
}

bool FileStamp::isOlderThan(const QDateTime& time) const {
    return metadataChanged_ < time.toMSecsSinceEpoch();
}

} // namespace hitscope
