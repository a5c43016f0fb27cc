#include <hitscope/formats/format.h>

#include <hitscope/formats/image/decoders.h>
#include <hitscope/io/files.h>

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>
#include <QRegularExpression>

#include <set>

namespace hitscope {
namespace {

constexpr qsizetype headBytes = 1 << 16;

QString headText(const QByteArray& bytes) {
    return QString::fromUtf8(toUtf8(bytes.left(headBytes))).trimmed();
}

/// The keys of the outermost objects. It never fails, so that a broken file is still known for what it is.
std::set<std::string_view> outerKeys(std::string_view text) {
    constexpr std::size_t mostKeys = 1000;
    std::set<std::string_view> keys;
    std::string_view lastText;
    std::int64_t depth = 0;
    for (std::size_t at = 0; at < text.size() && keys.size() < mostKeys; ++at) {
        const char letter = text[at];
        if (letter == '"') {
            const std::size_t start = ++at;
            while (at < text.size() && text[at] != '"')
                at += text[at] == '\\' ? 2 : 1;
            lastText = text.substr(start, at - start);
        } else if (letter == '/' && at + 1 < text.size() && (text[at + 1] == '/' || text[at + 1] == '*')) {
            const std::string_view closer = text[at + 1] == '/' ? "\n" : "*/";
            at = std::min(text.find(closer, at + 2), text.size()) + closer.size() - 1;
        } else if (letter == ':' && depth == 1) {
            keys.insert(lastText);
        } else if (letter == '{') {
            ++depth;
        } else if (letter == '}' && --depth == 0) {
            break;
        }
    }
    return keys;
}

FileFormat jsonFormat(const QByteArray& bytes) {
    const QByteArray text = toUtf8(bytes);
    const auto keys = outerKeys({text.constData(), static_cast<std::size_t>(text.size())});
    const auto has = [&](auto... wanted) { return (keys.contains(wanted) || ...); };
    if (has("hitscope"))
        return FileFormat::Scene;
    if (has("__header__", "jsonVersion", "layerInstances"))
        return FileFormat::Ldtk;
    if (has("line_of_sight", "portals") || (has("resolution") && has("format")))
        return FileFormat::UniversalVtt;
    if (has("layers") && has("orientation", "tilesets", "infinite", "tilewidth"))
        return FileFormat::TiledMap;
    if (has("tilewidth", "tilecount", "imagewidth"))
        return FileFormat::TiledTileset;
    if (has("frames", "textures"))
        return FileFormat::JsonAtlas;
    if (has("sprites", "pieces") && !has("tick"))
        return FileFormat::Scene;
    return has("tick") || (has("x") && has("y")) ? FileFormat::Trace : FileFormat::Unknown;
}

FileFormat xmlFormat(QString head) {
    head.remove(QRegularExpression("<!--.*?-->", QRegularExpression::DotMatchesEverythingOption));
    const QString root = QRegularExpression(R"(<(?:\w+:)?(\w+))").match(head).captured(1);
    return root == "svg"            ? FileFormat::Svg
           : root == "TextureAtlas" ? FileFormat::StarlingAtlas
           : root == "map"          ? FileFormat::TiledMap
           : root == "tileset"      ? FileFormat::TiledTileset
                                    : FileFormat::Unknown;
}

FileFormat plainTextFormat(const QString& head) {
    if (head.contains(QRegularExpression(R"([\r\n][ \t]*(xy|bounds)[ \t]*:[ \t]*-?\d+[ \t]*,)")))
        return FileFormat::GdxAtlas;
    constexpr int titleLines = 30;
    for (const QString& line : head.toLower().split(QRegularExpression("[\r\n]+")).mid(0, titleLines)) {
        const QStringList words = line.split(QRegularExpression("[^a-z]+"));
        if (words.contains("x") && words.contains("y") && (words.contains("tick") || words.contains("id")))
            return FileFormat::Trace;
    }
    return FileFormat::Unknown;
}

FileFormat binaryFormat(const QByteArray& bytes) {
    if (bytes.startsWith("\x89PNG"))
        return FileFormat::Png;
    if (bytes.startsWith("GIF8"))
        return FileFormat::Gif;
    if (bytes.startsWith("RIFF") && bytes.mid(8, 4) == "WEBP")
        return FileFormat::WebP;
    if (bytes.mid(4, 2) == "\xe0\xa5")
        return FileFormat::Aseprite;
    // Of the formats read here, only .svgz is a whole gzip file.
    if (bytes.startsWith("\x1f\x8b"))
        return FileFormat::Svg;
    // TGA has no signature, and Qt takes some of its headers for an icon's.
    return looksLikeTga(bytes) ? FileFormat::Tga : FileFormat::Unknown;
}

FileFormat formatOfContent(const QByteArray& bytes) {
    if (const FileFormat format = binaryFormat(bytes); format != FileFormat::Unknown)
        return format;
    const QString head = headText(bytes);
    if (head.startsWith('<'))
        return xmlFormat(head);
    const bool opensAsJson = head.startsWith('{') || head.startsWith('[');
    if (opensAsJson || head.startsWith("//") || head.startsWith("/*"))
        if (const FileFormat format = jsonFormat(bytes); format != FileFormat::Unknown)
            return format;
    if (const FileFormat format = plainTextFormat(head); format != FileFormat::Unknown)
        return format;
    QBuffer buffer;
    buffer.setData(bytes);
    const QByteArray name = QImageReader(&buffer).format();
    // Qt's readers for these three would skip the checks that ours make.
    const bool isOurs = name.startsWith("svg") || name == "tga" || name == "webp";
    return name.isEmpty() || isOurs ? FileFormat::Unknown : FileFormat::OtherImage;
}

} // namespace

bool looksLikeXml(const QByteArray& bytes) {
    return headText(bytes).startsWith('<');
}

FileFormat formatOf(const QByteArray& bytes, const QString& path) {
    if (const FileFormat format = formatOfContent(bytes); format != FileFormat::Unknown)
        return format;
    const QHash<QString, FileFormat> byExtension{{"hitscope", FileFormat::Scene},
                                                 {"tmx", FileFormat::TiledMap},
                                                 {"tmj", FileFormat::TiledMap},
                                                 {"tsx", FileFormat::TiledTileset},
                                                 {"tsj", FileFormat::TiledTileset},
                                                 {"ldtk", FileFormat::Ldtk},
                                                 {"uvtt", FileFormat::UniversalVtt},
                                                 {"dd2vtt", FileFormat::UniversalVtt},
                                                 {"df2vtt", FileFormat::UniversalVtt},
                                                 {"atlas", FileFormat::GdxAtlas},
                                                 {"svg", FileFormat::Svg},
                                                 {"csv", FileFormat::Trace},
                                                 {"tsv", FileFormat::Trace},
                                                 {"jsonl", FileFormat::Trace},
                                                 {"ndjson", FileFormat::Trace}};
    return byExtension.value(QFileInfo(path).suffix().toLower(), FileFormat::Unknown);
}

} // namespace hitscope
