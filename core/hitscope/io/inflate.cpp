#include <hitscope/io/inflate.h>

#include <hitscope/base/phrases.h>
#include <hitscope/base/problem.h>
#include <hitscope/io/reader_limits.h>

#include <QScopeGuard>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <optional>

namespace hitscope {
namespace {

// Both unpackers grow their result as it comes, so a size that a file merely claims allocates
// nothing. They stop once it is longer than `maxSize`, and give nothing for broken data.

qsizetype growOutputBuffer(QByteArray& unpacked, std::int64_t maxSize) {
    const qsizetype filled = unpacked.size();
    unpacked.resize(
        std::min<std::int64_t>(maxSize + 1, std::max<std::int64_t>(1 << 16, 4 * filled)));
    return filled;
}

std::optional<QByteArray> unpackDeflate(QByteArrayView packed, std::int64_t maxSize) {
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlibOrGzip) != Z_OK)
        throw std::bad_alloc();
    const auto finish = qScopeGuard([&] { inflateEnd(&stream); });
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    QByteArray unpacked;
    int status = Z_OK;
    while (status == Z_OK && stream.avail_out == 0 && unpacked.size() <= maxSize) {
        const qsizetype filled = growOutputBuffer(unpacked, maxSize);
        stream.next_out = reinterpret_cast<Bytef*>(unpacked.data() + filled);
        stream.avail_out = static_cast<uInt>(unpacked.size() - filled);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    unpacked.chop(stream.avail_out);
    return status == Z_STREAM_END || unpacked.size() > maxSize ? std::optional(unpacked)
                                                               : std::nullopt;
}

std::optional<QByteArray> unpackZstandard(QByteArrayView packed, std::int64_t maxSize) {
    const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                            ZSTD_freeDStream);
    if (!stream)
        throw std::bad_alloc();
    ZSTD_inBuffer input{packed.data(), static_cast<std::size_t>(packed.size()), 0};
    ZSTD_outBuffer output{};
    QByteArray unpacked;
    std::size_t pending = 1;
    while (pending != 0 && ZSTD_isError(pending) == 0 && output.pos == output.size &&
           unpacked.size() <= maxSize) {
        growOutputBuffer(unpacked, maxSize);
        output = {unpacked.data(), static_cast<std::size_t>(unpacked.size()), output.pos};
        pending = ZSTD_decompressStream(stream.get(), &output, &input);
    }
    unpacked.truncate(static_cast<qsizetype>(output.pos));
    return pending == 0 || unpacked.size() > maxSize ? std::optional(unpacked) : std::nullopt;
}

QString describeUnpackLimit() {
    return QString("it unpacks to more than the limit of %1 MB").arg(limits::inflatedBytes >> 20);
}

} // namespace

QByteArray inflateExactly(QByteArrayView packed, Compression compression, std::int64_t size,
                          const QString& file, const QString& place) {
    if (size > limits::inflatedBytes)
        throw InputError(file, place, describeUnpackLimit());
    const auto unpacked = compression == Compression::Deflate ? unpackDeflate(packed, size)
                                                              : unpackZstandard(packed, size);
    if (!unpacked)
        throw InputError(file, place, "the compressed data is broken or cut short");
    if (unpacked->size() != size)
        throw InputError(
            file, place,
            QString("the compressed data holds %1 than the %2 that its size calls for")
                .arg(unpacked->size() > size ? "more" : "less", counted(size, "byte")));
    return *unpacked;
}

QByteArray inflateFile(QByteArrayView packed, const QString& file) {
    const auto unpacked = unpackDeflate(packed, limits::inflatedBytes);
    if (!unpacked || unpacked->size() > limits::inflatedBytes)
        throw InputError(file, {},
                         unpacked ? describeUnpackLimit()
                                  : "the compressed data is broken or cut short");
    return *unpacked;
}

} // namespace hitscope
