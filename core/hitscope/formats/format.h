#pragma once

#include <hitscope/scene/art.h>

#include <initializer_list>
#include <set>

namespace hitscope {

class ReadContext;
struct DecodedFrames;
struct EncodedImage;
struct Level;
struct MapWriter;
struct ShapeWriter;

enum class FileKind { Scene, Art, Level, Trace, GameLog, Hitboxes, Unknown };

/// The parts of a file that format detection looks at. Constructing it never fails, so the format
/// of a broken file is still detected.
struct FileSample {
    explicit FileSample(QByteArray content);

    QByteArray bytes;
    /// The start of a text that is not XML.
    QString head;
    QString xmlRoot;
    /// The keys of the outermost JSON object.
    std::set<std::string, std::less<>> keys;

    bool has(auto... wanted) const { return (keys.contains(wanted) || ...); }
};

/// What an art file mainly describes. A `Shapes` or `Tiles` file may refer to whole images, which
/// can also be opened as art on their own.
enum class ArtContent { Frames, Shapes, Tiles };

/// A row of the table in format.cpp. Each is defined in its format's folder, with its readers and
/// writers.
struct Format {
    /// "a Tiled map"
    const char* title;
    /// What it can be read as, the usual one first. Empty for a format that is not read.
    std::initializer_list<FileKind> kinds{};
    bool (*sniff)(const FileSample&);
    /// Separated by spaces. `suffixes` decide the format when the content matches none;
    /// `otherSuffixes` are only for dialogs.
    const char* suffixes = "";
    const char* otherSuffixes = "";
    /// Art needs one of these two: `decode` if the file holds the pixels itself.
    DecodedFrames (*decode)(const EncodedImage&) = nullptr;
    Art (*readArt)(const QByteArray& bytes, const QString& path, ReadContext&) = nullptr;
    Level (*readLevel)(const QByteArray& bytes, const QString& path, const QString& level,
                       ReadContext&) = nullptr;
    /// What to do with such a file, where its kind does not say.
    const char* advice = nullptr;
    ArtContent holds = ArtContent::Frames;
    /// Whether it names whole frames that are packed into images.
    bool isAtlas = false;
    std::initializer_list<const ShapeWriter*> shapeWriters{};
    std::initializer_list<const MapWriter*> mapWriters{};

    bool canBeReadAs(FileKind kind) const;
    /// Unknown for a format that is not read.
    FileKind usualKind() const;
};

/// Detects the format by content. The suffix is only a fallback, so that a broken file still
/// reaches the reader that can say what is wrong.
const Format& detectFormat(const QByteArray& bytes, QStringView path);
/// The usual kind of a file's format. This does not make the file an input, and never throws:
/// `readArt` says why a file is Unknown.
FileKind classifyFile(const QString& path);
QStringList listSuffixes(FileKind kind);
/// The suffixes of the formats that hold pixels themselves.
QStringList imageSuffixes();
/// "*.tmx *.tmj …"
QString makeFilePatterns(FileKind kind);

/// The writers of all formats, sorted by their `order`.
const std::vector<const ShapeWriter*>& allShapeWriters();
const std::vector<const MapWriter*>& allMapWriters();
const Format& formatWrittenBy(const ShapeWriter& writer);

/// The values of `--to` that choose these writers.
template <typename Writer>
QStringList writerWords(const std::vector<const Writer*>& writers) {
    QStringList words;
    for (const Writer* writer : writers)
        words << writer->word;
    return words;
}

/// Null when none has that word.
template <typename Writer>
const Writer* findWriter(const std::vector<const Writer*>& writers, const QString& word) {
    const qsizetype index = writerWords(writers).indexOf(word);
    return index < 0 ? nullptr : writers[index];
}

/// Throws InputError, which says what the file is and what to do with it, if its format is known
/// and cannot be read as `wanted`.
void refuseOtherKind(const QByteArray& bytes, const QString& path, FileKind wanted);
/// For a file that no reader of that kind takes.
[[noreturn]] void refuseFile(const QByteArray& bytes, const QString& path, FileKind wanted);

bool looksLikeXml(const QByteArray& bytes);

} // namespace hitscope
