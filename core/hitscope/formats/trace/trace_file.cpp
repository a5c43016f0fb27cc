#include <hitscope/formats/trace/trace_file.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/trace/trace_parser.h>
#include <hitscope/scene/phrases.h>

#include <QDateTime>
#include <QFileInfo>
#include <QStringDecoder>
#include <QStringEncoder>

namespace hitscope {
namespace {

constexpr qint64 pieceBytes = 1 << 20;
/// A file is the same one while this much of its start, and of the end of what was read, is unchanged.
constexpr qint64 witnessBytes = 4096;

QStringConverter::Encoding traceEncoding(const QByteArray& start) {
    if (const auto marked = QStringConverter::encodingForData(start))
        return *marked;
    // Without a mark, UTF-16 shows as a zero byte beside the first letter.
    if (start.size() >= 2 && (start[0] == 0) != (start[1] == 0))
        return start[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    return QStringConverter::Utf8;
}

QByteArray bytesAt(QFile& file, qint64 offset, qint64 count) {
    const QByteArray bytes = file.seek(offset) ? file.read(count) : QByteArray();
    if (file.error() != QFileDevice::NoError)
        throw InputError(file.fileName(), {}, "it cannot be read: " + file.errorString());
    return bytes;
}

} // namespace

struct TraceFile::Reading {
    TraceParser parser;
    qint64 offset = 0;
    QByteArray head{};
    QByteArray tail{};
    /// As they were when it was last read.
    qint64 size = 0;
    QDateTime born{};
    QDateTime modified{};
    std::optional<Problem> failure{};
    /// Unset for UTF-8.
    std::optional<QStringDecoder> decoder{};
    QStringEncoder encoder{QStringConverter::Utf8};

    bool continuesIn(QFile& file, const QFileInfo& info) const {
        if (info.size() == size && info.lastModified() == modified && info.birthTime() == born)
            return true;
        return !failure && info.size() > size && info.birthTime() == born && bytesAt(file, 0, head.size()) == head &&
               bytesAt(file, offset - tail.size(), tail.size()) == tail;
    }

    void take(const QByteArray& bytes) {
        if (const auto encoding = traceEncoding(bytes); offset == 0 && encoding != QStringConverter::Utf8)
            decoder.emplace(encoding);
        const bool isMarked = offset == 0 && bytes.startsWith("\xef\xbb\xbf");
        const QByteArray text = decoder ? QByteArray(encoder(QString((*decoder)(bytes)))) : bytes.mid(isMarked ? 3 : 0);
        offset += bytes.size();
        head += bytes.left(witnessBytes - head.size());
        tail = (tail + bytes.right(witnessBytes)).right(witnessBytes);
        try {
            parser.feed({text.constData(), static_cast<std::size_t>(text.size())});
        } catch (const InputError& error) {
            failure = error.problem();
        }
    }
};

TraceFile::TraceFile(const QString& path) : path_(path) {
    restart();
}

TraceFile::~TraceFile() = default;

void TraceFile::restart() {
    reading_ = std::make_unique<Reading>(Reading{TraceParser(path_)});
    ended_.reset();
    latest_.reset();
}

void TraceFile::read(const Progress& progress) {
    QFileInfo info(path_);
    info.stat();
    if (!info.exists())
        throw InputError(path_, {}, "there is no such file");
    if (!info.isFile())
        throw InputError(path_, {}, info.isDir() ? "this is a folder, not a file" : "this is not a regular file");
    const qint64 size = info.size();
    if (size > limits::traceBytes)
        throw InputError(path_, {},
                         QString("it has %1, and the limit for a trace is %2 GB")
                             .arg(counted(size, "byte"), grouped(limits::traceBytes >> 30)));
    QFile file(path_);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw InputError(path_, {}, "it cannot be read: " + file.errorString());
    // The encoding is not sure until there are four bytes.
    if (!reading_->continuesIn(file, info) || (reading_->offset < 4 && reading_->offset < size))
        restart();
    reading_->size = size;
    reading_->born = info.birthTime();
    reading_->modified = info.lastModified();
    for (const qint64 start = reading_->offset; reading_->offset < size && !reading_->failure;) {
        progress.report(double(reading_->offset - start) / double(size - start));
        const QByteArray bytes = bytesAt(file, reading_->offset, std::min(pieceBytes, size - reading_->offset));
        if (bytes.isEmpty())
            break;
        bytesRead_ += bytes.size();
        latest_.reset();
        reading_->take(bytes);
    }
    if (reading_->failure)
        throw InputError(*reading_->failure);
}

std::shared_ptr<const Replay> TraceFile::update(const Scene& scene, ArtLibrary& library, const ReplayOptions& options,
                                                const Progress& progress) {
    read(progress.stage(0, 0.35));
    if (!ended_ || ended_->options() != options || !(ended_->scene().scene() == scene)) {
        ended_.emplace(PreparedScene(scene), options);
        latest_.reset();
    }
    if (latest_)
        return latest_;
    const TraceParser& parser = reading_->parser;
    const Trace whole = parser.finished();
    const FrameLoader loadFrame = frameLoaderOf(library, progress.stage(0.35, 0.35));
    ended_ = ended_->extended(parser.trace(), loadFrame, progress.stage(0.35, 1));
    const Progress rest = progress.stage(1, 1);
    try {
        latest_ = std::make_shared<Replay>(ended_->extended(whole, loadFrame, rest));
    } catch (const InputError& error) {
        // Only the unended line is new, and an id or a frame in it may be cut short.
        latest_ =
            std::make_shared<Replay>(ended_->extended(parser.withoutLastLine(error.problem().cause), loadFrame, rest));
    }
    return latest_;
}

FrameLoader frameLoaderOf(ArtLibrary& library, const Progress& progress) {
    return [&library, progress](const Sprite& sprite, const QString& frame) {
        bool isNumber = false;
        const double number = QString(frame).replace(',', '.').toDouble(&isNumber);
        Sprite dressed = sprite;
        auto* file = std::get_if<FileArt>(&dressed.art);
        // A game may print frame 0 for everything that it does not animate.
        if (sprite.loaded.failure || (file == nullptr && isNumber && number == 0))
            return dressed;
        if (file == nullptr)
            throw InputError({}, {},
                             "the art of " + inQuotes(sprite.id) + " has no frames, so none called " + inQuotes(frame));
        const auto art = library.art(*file, progress);
        const bool isIndex = isNumber && number >= 0 && number < double(art->frames.size()) &&
                             number == std::floor(number) && std::ranges::count(art->frames, frame, &Frame::name) == 0;
        file->frame = isIndex ? art->frames[static_cast<std::size_t>(number)].name : frame;
        dressed.loaded = library.load(dressed, progress);
        if (dressed.loaded.failure)
            throw InputError(*dressed.loaded.failure);
        return dressed;
    };
}

} // namespace hitscope
