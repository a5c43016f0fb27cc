#pragma once

#include <hitscope/base/problem.h>

#include <QtEndian>

namespace hitscope {

/// Reads a binary file's fields in order. Reading past the end throws InputError.
class ByteReader {
public:
    /// `bytes` must outlive the reader.
    ByteReader(QByteArrayView bytes, QString file) : rest_(bytes), file_(std::move(file)) {}

    qsizetype left() const { return rest_.size(); }

    QByteArrayView take(std::int64_t count) {
        if (count < 0 || count > rest_.size())
            throw InputError(
                file_, {},
                "the file is cut short or broken: a part of it claims more bytes than it has");
        const QByteArrayView taken = rest_.first(count);
        rest_ = rest_.sliced(count);
        return taken;
    }
    ByteReader part(std::int64_t count) { return {take(count), file_}; }

    int byte() { return static_cast<quint8>(take(1).front()); }
    template <typename T>
    T little() {
        return qFromLittleEndian<T>(take(sizeof(T)).data());
    }
    template <typename T>
    T big() {
        return qFromBigEndian<T>(take(sizeof(T)).data());
    }

private:
    QByteArrayView rest_;
    QString file_;
};

} // namespace hitscope
