#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace hitscope {

/// Tells one state of a file from another without reading it. Compare only stamps that the same
/// function took. The default is that of a file that does not exist.
class FileStamp {
public:
    /// Changes with any write, and when the file is replaced by one of the same size and time. A
    /// built-in resource counts as missing.
    static FileStamp of(const QString& path);
    /// For a file that is appended to. It keeps the time of creation, for `mayHaveGrownFrom`.
    static FileStamp forGrowingFile(const QString& path);
    /// Changes when an entry is added, removed or renamed, even within a millisecond.
    static FileStamp forFolder(const QString& path);
    /// For a file that has not been looked at. It differs from every stamp that is taken.
    static FileStamp unknown();

    /// Two numbers and a space, which keep what `hasSameSizeAndTime` compares.
    QByteArray toText() const;
    static FileStamp fromText(const QByteArray& text);

    bool exists() const { return size_ >= 0; }
    qint64 size() const { return size_; }
    /// Unlike `==`, this ignores a change of permissions or a move.
    bool hasSameSizeAndTime(const FileStamp& other) const;
    /// Whether it is larger than before, and was not created anew.
    bool mayHaveGrownFrom(const FileStamp& earlier) const;
    /// Whether the last change of any kind came before `time`.
    bool isOlderThan(const QDateTime& time) const;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;

private:
    qint64 size_ = -1;
    /// Milliseconds since 1970, but a folder's `modified_` is in ticks of the file system's clock.
    /// Each function reads only the times that it needs, since Qt converts them slowly.
    qint64 modified_ = 0;
    qint64 metadataChanged_ = 0;
    qint64 created_ = 0;
};

} // namespace hitscope
