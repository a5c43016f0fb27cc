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

// Both grow their result as it comes, so a size that a file merely claims allocates nothing. They
// stop once it is longer than `most`, and give nothing for broken data.

qsizetype grow(QByteArray& plain, std::int64_t most) {
    const qsizetype filled = plain.size();
    plain.resize(std::min<std::int64_t>(most + 1, std::max<std::int64_t>(1 << 16, 4 * filled)));
    return filled;
}

std::optional<QByteArray> unpackDeflate(QByteArrayView packed, std::int64_t most) {
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlibOrGzip) != Z_OK)
        throw std::bad_alloc();
    const auto finish = qScopeGuard([&] { inflateEnd(&stream); });
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    QByteArray plain;
    int status = Z_OK;
    while (status == Z_OK && stream.avail_out == 0 && plain.size() <= most) {
        const qsizetype filled = grow(plain, most);
        stream.next_out = reinterpret_cast<Bytef*>(plain.data() + filled);
        stream.avail_out = static_cast<uInt>(plain.size() - filled);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    plain.chop(stream.avail_out);
    return status == Z_STREAM_END || plain.size() > most ? std::optional(plain) : std::nullopt;
}

std::optional<QByteArray> unpackZstandard(QByteArrayView packed, std::int64_t most) {
    const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                            ZSTD_freeDStream);
    if (!stream)
        throw std::bad_alloc();
    ZSTD_inBuffer input{packed.data(), static_cast<std::size_t>(packed.size()), 0};
    ZSTD_outBuffer output{};
    QByteArray plain;
    std::size_t pending = 1;
    while (pending != 0 && ZSTD_isError(pending) == 0 && output.pos == output.size &&
           plain.size() <= most) {
        grow(plain, most);
        output = {plain.data(), static_cast<std::size_t>(plain.size()), output.pos};
        pending = ZSTD_decompressStream(stream.get(), &output, &input);
    }
    plain.truncate(static_cast<qsizetype>(output.pos));
    return pending == 0 || plain.size() > most ? std::optional(plain) : std::nullopt;
}

QString tooMuchToUnpack() {
    return QString("it unpacks to more than the limit of %1 MB").arg(limits::inflatedBytes >> 20);
}

} // namespace

QByteArray inflateExactly(QByteArrayView packed, Compression compression, std::int64_t size,
                          const QString& file, const QString& place) {
    if (size > limits::inflatedBytes)
        throw InputError(file, place, tooMuchToUnpack());
    const auto plain =
        (compression == Compression::Deflate ? unpackDeflate : unpackZstandard)(packed, size);
    if (!plain)
        throw InputError(file, place, "the compressed data is broken or cut short");
    if (plain->size() != size)
        throw InputError(file, place,
                         QString("the compressed data holds %1 than the %2 that its size calls for")
                             .arg(plain->size() > size ? "more" : "less", counted(size, "byte")));
    return *plain;
}

QByteArray inflateFile(QByteArrayView packed, const QString& file) {
    const auto plain = unpackDeflate(packed, limits::inflatedBytes);
    if (!plain || plain->size() > limits::inflatedBytes)
        throw InputError(file, {},
                         plain ? tooMuchToUnpack() : "the compressed data is broken or cut short");
    return *plain;
}

} // namespace hitscope
