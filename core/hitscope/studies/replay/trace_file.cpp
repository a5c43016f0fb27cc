#include <hitscope/studies/replay/trace_file.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/formats/trace/trace_parser.h>
#include <hitscope/io/file_stamp.h>
#include <hitscope/io/files.h>
#include <hitscope/io/text.h>

namespace hitscope {
namespace {

constexpr qint64 pieceBytes = 1 << 20;
/// A file is the same one while this much of its start, and of the end of what was read, is
/// unchanged.
constexpr qint64 witnessBytes = 4096;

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
    /// As it was when it was last read.
    FileStamp stamp{};
    std::optional<Problem> failure{};
    std::optional<TextDecoder> decode{};

    bool continuesIn(QFile& file, const FileStamp& now) const {
        if (now == stamp)
            return true;
        return !failure && now.mayHaveGrownFrom(stamp) && bytesAt(file, 0, head.size()) == head &&
               bytesAt(file, offset - tail.size(), tail.size()) == tail;
    }

    void take(const QByteArray& bytes) {
        if (!decode)
            decode.emplace(bytes, u't');
        const QByteArray text = (*decode)(bytes);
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
    const auto opened = openFile(path_, limits::traceBytes);
    QFile& file = *opened;
    const FileStamp stamp = FileStamp::forGrowingFile(path_);
    const qint64 size = stamp.size();

    // The encoding is not sure until there are four bytes.
    if (!reading_->continuesIn(file, stamp) || (reading_->offset < 4 && reading_->offset < size))
        restart();
    reading_->stamp = stamp;
    for (const qint64 start = reading_->offset; reading_->offset < size && !reading_->failure;) {
        progress.report(double(reading_->offset - start) / double(size - start));
        const QByteArray bytes =
            bytesAt(file, reading_->offset, std::min(pieceBytes, size - reading_->offset));
        if (bytes.isEmpty())
            break;
        bytesRead_ += bytes.size();
        latest_.reset();
        reading_->take(bytes);
    }
    if (reading_->parser.trace().rows.empty())
        refuseOtherKind(reading_->head, path_, FileKind::Trace);
    if (reading_->failure)
        throw InputError(*reading_->failure);
}

std::shared_ptr<const Replay> TraceFile::update(const Scene& scene, ArtLibrary& library,
                                                const ReplayOptions& options,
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
        latest_ = std::make_shared<Replay>(
            ended_->extended(parser.withoutLastLine(error.problem().cause), loadFrame, rest));
    }
    return latest_;
}

FrameLoader frameLoaderOf(ArtLibrary& library, const Progress& progress) {
    return [&library, progress](const Sprite& sprite, const QByteArray& word) {
        QString frame = word;
        bool isNumber = false;
        const double number = QString(frame).replace(',', '.').toDouble(&isNumber);
        Sprite dressed = sprite;
        const auto* file = std::get_if<FileArt>(&sprite.art);
        // A game may print frame 0 for everything that it does not animate.
        if (sprite.loaded.failure || (file == nullptr && isNumber && number == 0))
            return dressed;
        if (file == nullptr)
            throw InputError({}, {},
                             "the art of " + inQuotes(sprite.id) +
                                 " has no frames, so none called " + inQuotes(frame));
        const auto art = library.art(*file, progress);
        const QString composed = frame.normalized(QString::NormalizationForm_C);
        for (auto name = art->frameByName.keyBegin();
             !art->frameByName.contains(frame) && name != art->frameByName.keyEnd(); ++name)
            if (const QString own = name->normalized(QString::NormalizationForm_C);
                own == composed || own == QLatin1String(word))
                frame = *name;
        const bool isIndex = isNumber && number >= 0 && number < double(art->frames.size()) &&
                             number == std::floor(number) &&
                             std::ranges::count(art->frames, frame, &Frame::name) == 0;
        showFrame(dressed, library, isIndex ? static_cast<int>(number) : frameIndex(*art, frame),
                  progress);
        if (dressed.loaded.failure)
            throw InputError(*dressed.loaded.failure);
        return dressed;
    };
}

} // namespace hitscope
