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

constexpr qint64 traceChunkBytes = 1 << 20;
/// A file counts as only appended to while this many bytes at its start, and at the end of what was
/// read, are unchanged.
constexpr qint64 fingerprintBytes = 4096;

QByteArray readBytesAt(QFile& file, qint64 offset, qint64 count) {
    const QByteArray bytes = file.seek(offset) ? file.read(count) : QByteArray();
    if (file.error() != QFileDevice::NoError)
        throw InputError(file.fileName(), {}, "it cannot be read: " + file.errorString());
    return bytes;
}

/// The art's own spelling of a frame name that the trace may give decomposed or in Latin-1.
QString matchFrameSpelling(const Art& art, const QByteArray& word) {
    QString frame = word;
    if (art.frameByName.contains(frame))
        return frame;
    const QString composed = frame.normalized(QString::NormalizationForm_C);
    for (auto name = art.frameByName.keyBegin(); name != art.frameByName.keyEnd(); ++name) {
        const QString candidate = name->normalized(QString::NormalizationForm_C);
        if (candidate == composed || candidate == QLatin1String(word))
            return *name;
    }
    return frame;
}

/// The sprite with the art of "FILE" or "FILE:FRAME", where the file is relative to the sprite's
/// own. Nothing when there is no such file.
std::optional<Sprite> switchArtFile(Sprite sprite, const QString& word, ArtLibrary& library,
                                    const Progress& progress) {
    const FileArt own = std::get<FileArt>(sprite.art);
    const QDir folder = QFileInfo(own.file.path).dir();
    const bool namesFrame = !QFileInfo(folder.filePath(word)).isFile();
    const QString path =
        QDir::cleanPath(folder.filePath(namesFrame ? word.section(':', 0, -2) : word));
    if (!QFileInfo(path).isFile())
        return std::nullopt;
    // Only a row that names a cell takes the other file for a sheet.
    sprite.art = FileArt{.file = {path},
                         .frame = namesFrame ? word.section(':', -1) : QString(),
                         .grid = namesFrame ? own.grid : std::nullopt};
    const LoadedArt before = sprite.loaded;
    sprite.setLoaded(library.load(sprite, progress));
    if (sprite.loaded.failure)
        throw InputError(*sprite.loaded.failure);
    if (before.art->frames[before.frame].pivot == sprite.pose.origin)
        sprite.pose.origin =
            sprite.loaded.art->frames[sprite.loaded.frame].pivot.value_or(sprite.pose.origin);
    return sprite;
}

} // namespace

struct TraceFile::ReadState {
    TraceParser parser;
    qint64 offset = 0;
    QByteArray head{};
    QByteArray tail{};
    /// As it was when it was last read.
    FileStamp stamp{};
    std::optional<Problem> failure{};
    std::optional<TextDecoder> decode{};

    bool canResume(QFile& file, const FileStamp& now) const {
        if (now == stamp)
            return true;
        return !failure && now.mayHaveGrownFrom(stamp) &&
               readBytesAt(file, 0, head.size()) == head &&
               readBytesAt(file, offset - tail.size(), tail.size()) == tail;
    }

    void take(const QByteArray& bytes) {
        if (!decode)
            decode.emplace(bytes, u't');
        const QByteArray text = (*decode)(bytes);
        offset += bytes.size();
        head += bytes.left(fingerprintBytes - head.size());
        tail = (tail + bytes.right(fingerprintBytes)).right(fingerprintBytes);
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
    readState_ = std::make_unique<ReadState>(ReadState{TraceParser(path_)});
    ended_.reset();
    latest_.reset();
}

void TraceFile::read(const Progress& progress) {
    const auto opened = openFile(path_, limits::traceBytes);
    QFile& file = *opened;
    const FileStamp stamp = FileStamp::forGrowingFile(path_);
    const qint64 size = stamp.size();

    // The encoding is not sure until there are four bytes.
    if (!readState_->canResume(file, stamp) ||
        (readState_->offset < 4 && readState_->offset < size))
        restart();
    readState_->stamp = stamp;
    const qint64 start = readState_->offset;
    while (readState_->offset < size && !readState_->failure) {
        progress.report(double(readState_->offset - start) / double(size - start));
        const QByteArray bytes = readBytesAt(file, readState_->offset,
                                             std::min(traceChunkBytes, size - readState_->offset));
        if (bytes.isEmpty())
            break;
        bytesRead_ += bytes.size();
        latest_.reset();
        readState_->take(bytes);
    }
    if (readState_->parser.trace().rows.empty())
        refuseOtherKind(readState_->head, path_, FileKind::Trace);
    if (readState_->failure)
        throw InputError(*readState_->failure);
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
    const TraceParser& parser = readState_->parser;
    const Trace whole = parser.finished();
    const FrameLoader loadFrame = makeFrameLoader(library, progress.stage(0.35, 0.35));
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

FrameLoader makeFrameLoader(ArtLibrary& library, const Progress& progress) {
    return [&library, progress](const Sprite& sprite, const QByteArray& word) {
        QString frame = word;
        bool isNumber = false;
        const double number = QString(frame).replace(',', '.').toDouble(&isNumber);
        Sprite withFrame = sprite;
        const auto* file = std::get_if<FileArt>(&sprite.art);
        // A game may print frame 0 for everything that it does not animate.
        if (sprite.loaded.failure || (file == nullptr && isNumber && number == 0))
            return withFrame;
        if (file == nullptr)
            throw InputError({}, {},
                             "the art of " + inQuotes(sprite.id) +
                                 " has no frames, so none called " + inQuotes(frame));
        const auto art = library.art(*file, progress);
        frame = matchFrameSpelling(*art, word);
        const bool isIndex = isNumber && number >= 0 && number < double(art->frames.size()) &&
                             number == std::floor(number) &&
                             std::ranges::count(art->frames, frame, &Frame::name) == 0;
        if (!isIndex && findFrame(*art, frame) < 0)
            if (std::optional<Sprite> other = switchArtFile(sprite, frame, library, progress))
                return *other;
        showFrame(withFrame, library, isIndex ? static_cast<int>(number) : frameIndex(*art, frame),
                  progress);
        if (withFrame.loaded.failure)
            throw InputError(*withFrame.loaded.failure);
        return withFrame;
    };
}

} // namespace hitscope
