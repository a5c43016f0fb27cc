#pragma once

#include <hitscope/scene/art.h>

#include <set>

namespace hitscope {

class Reading;
struct DecodedFrames;
struct EncodedImage;
struct Level;

enum class FileKind { Scene, Art, Level, Trace, Hitboxes, Unknown };

/// What a format looks at to know its own files. Making it never fails, so a broken file is still
/// known for what it is.
struct Sample {
    explicit Sample(QByteArray content);

    QByteArray bytes;
    /// The start of a text that is not XML.
    QString head;
    QString xmlRoot;
    /// Of the outermost JSON object.
    std::set<std::string, std::less<>> keys;

    bool has(auto... wanted) const { return (keys.contains(wanted) || ...); }
};

/// What an art file's frames are. Those of `Shapes` and `Tiles` may be whole images, which are art
/// without it too.
enum class Holds { Frames, Shapes, Tiles };

/// A row of the table in format.cpp. Each is defined in its format's folder, and has at most one
/// reader.
struct Format {
    /// "a Tiled map"
    const char* title;
    FileKind kind;
    bool (*sniff)(const Sample&);
    /// Parted by spaces. A file whose content says nothing goes by `suffixes`; `otherSuffixes` are
    /// only for dialogs.
    const char* suffixes = "";
    const char* otherSuffixes = "";
    DecodedFrames (*decode)(const EncodedImage&) = nullptr;
    Art (*readArt)(const QByteArray& bytes, const QString& path, Reading&) = nullptr;
    Level (*readLevel)(const QByteArray& bytes, const QString& path, const QString& level,
                       Reading&) = nullptr;
    /// What to do with such a file, where its kind does not say.
    const char* advice = nullptr;
    Holds holds = Holds::Frames;
};

/// By content. The suffix counts only when that says nothing, so that a broken file still reaches
/// the reader that can say what is wrong.
const Format& formatOf(const QByteArray& bytes, const QString& path);
/// The same for a file, which this does not make an input. It never throws: `readArt` says why a
/// file is Unknown.
FileKind classifyFile(const QString& path);
QStringList suffixesOf(FileKind kind);
/// Of the formats that hold pixels themselves.
QStringList imageSuffixes();
/// "*.tmx *.tmj …"
QString patternsOf(FileKind kind);

/// Throws InputError, which says what the file is and what to do with it, if it is known to be of
/// another kind.
void refuseOtherKind(const QByteArray& bytes, const QString& path, FileKind wanted);
/// For a file that no reader of that kind takes.
[[noreturn]] void refuseFile(const QByteArray& bytes, const QString& path, FileKind wanted);

bool looksLikeXml(const QByteArray& bytes);

} // namespace hitscope
