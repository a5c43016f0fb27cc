#pragma once

#include <QString>

namespace hitscope {

/// `Deflate` is zlib or gzip, told apart by content.
enum class Compression { Deflate, Zstandard };

/// Unpacks data that must come to exactly `size` bytes. Throws InputError with `file` and `place`.
QByteArray inflateExactly(QByteArrayView packed, Compression compression, std::int64_t size,
                          const QString& file, const QString& place);
/// Unpacks a whole gzip file, up to the limit.
QByteArray inflateFile(QByteArrayView packed, const QString& file);

} // namespace hitscope
