#include <hitscope/formats/format.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/map_writer.h>
#include <hitscope/formats/export/shape_writer.h>
#include <hitscope/io/json_field.h>
#include <hitscope/io/text.h>

#include <QFileInfo>
#include <QRegularExpression>

namespace hitscope {

extern const Format pngFormat, gifFormat, webpFormat, asepriteFormat, svgFormat, tgaFormat,
    hitscopeFormat, tiledMapFormat, ldtkFormat, universalVttFormat, tiledTilesetFormat,
    jsonAtlasFormat, starlingFormat, gdxFormat, spritemapFormat, traceFormat, gameLogFormat,
    hitboxesFormat, binaryImageFormat, otherImageFormat, godotFormat, gameMakerFormat, unityFormat,
    physicsEditorFormat, foundryFormat, godotProjectFormat, binaryGodotFormat;

namespace {

constexpr Format lfsPointer{
    .title = "a Git LFS pointer",
    .sniff = [](const FileSample& file) { return file.head.startsWith("version https://git-lfs"); },
    .advice = "run git lfs pull to get the file itself"};
constexpr Format plistAtlas{.title = "a Cocos2d .plist atlas",
                            .sniff = [](const FileSample& file) { return file.xmlRoot == "plist"; },
                            .advice = "that is not read, so export it as JSON"};
constexpr Format asepriteDump{
    .title = "the JSON of Aseprite's export script, which lists layers and cels",
    .sniff =
        [](const FileSample& file) {
            return file.has("frames") && file.has("layers") && file.has("width") &&
                   !file.has("meta", "orientation", "tilewidth");
        },
    .advice = "open the .aseprite file itself, or export a sprite sheet with JSON data"};
constexpr Format animateTimeline{
    .title = "the timeline of an Adobe Animate texture atlas",
    .sniff =
        [](const FileSample& file) {
            return file.has("AN", "ANIMATION") &&
                   file.has("SD", "SYMBOL_DICTIONARY", "MD", "metadata");
        },
    .advice = "open spritemap1.json for its parts, or export a sprite sheet for whole frames"};
constexpr Format unknownFormat{.title = "", .sniff = nullptr};

/// Tried in order; the first match wins. TGA has no signature, and Qt mistakes some TGA headers for
/// icons, so TGA comes before the formats that Qt detects.
constexpr std::array allFormats{
    &pngFormat,           &gifFormat,          &webpFormat,        &asepriteFormat,
    &svgFormat,           &tgaFormat,          &binaryImageFormat, &godotFormat,
    &godotProjectFormat,  &binaryGodotFormat,  &unityFormat,       &gameMakerFormat,
    &physicsEditorFormat, &gameLogFormat,      &hitscopeFormat,    &hitboxesFormat,
    &asepriteDump,        &tiledMapFormat,     &ldtkFormat,        &universalVttFormat,
    &foundryFormat,       &tiledTilesetFormat, &jsonAtlasFormat,   &spritemapFormat,
    &animateTimeline,     &starlingFormat,     &gdxFormat,         &traceFormat,
    &lfsPointer,          &plistAtlas,         &otherImageFormat};

constexpr qsizetype headBytes = 1 << 16;

QString headText(const QByteArray& bytes, char16_t firstLetter) {
    return QString::fromUtf8(toUtf8(bytes.left(headBytes), firstLetter)).trimmed();
}

std::set<std::string, std::less<>> scanTopLevelKeys(std::string_view text) {
    constexpr std::size_t mostKeys = 1000;
    std::set<std::string, std::less<>> keys;
    std::string_view lastText;
    std::int64_t depth = 0;
    for (std::size_t at = 0; at < text.size() && keys.size() < mostKeys; ++at) {
        const char letter = text[at];
        if (letter == '"') {
            ++at;
            const std::size_t start = at;
            while (at < text.size() && text[at] != '"')
                at += text[at] == '\\' ? 2 : 1;
            lastText = text.substr(start, at - start);
        } else if (letter == '/' && at + 1 < text.size() &&
                   (text[at + 1] == '/' || text[at + 1] == '*')) {
            const std::string_view closer = text[at + 1] == '/' ? "\n" : "*/";
            at = std::min(text.find(closer, at + 2), text.size()) + closer.size() - 1;
        } else if (letter == ':' && depth == 1) {
            keys.emplace(lastText);
        } else if (letter == '{') {
            ++depth;
        } else if (letter == '}') {
            --depth;
            if (depth == 0)
                break;
        }
    }
    return keys;
}

QStringList collectSuffixes(const std::function<bool(const Format&)>& wanted) {
    QStringList suffixes;
    for (const Format* format : allFormats)
        if (wanted(*format))
            suffixes << (QString(format->suffixes) + ' ' + format->otherSuffixes)
                            .split(' ', Qt::SkipEmptyParts);
    suffixes.removeDuplicates();
    return suffixes;
}

QString describeKind(FileKind kind) {
    QStringList titles;
    for (const bool isUsual : {true, false})
        for (const Format* format : allFormats)
            if (format->canBeReadAs(kind) && (format->usualKind() == kind) == isUsual)
                titles << format->title;
    return kind == FileKind::Art ? "an image or an atlas" : listed(titles, "or");
}

QString describeHowToOpen(const Format& format, const QString& path) {
    const QStringList byKind{"open it in the window, or report on it with hitscope-cli check",
                             "name it in a scene, or test two images with hitscope-cli pair",
                             "make a scene of it with hitscope-cli import " + inQuotes(path) +
                                 " -o level.hitscope",
                             "give it after its scene, as in hitscope-cli replay SCENE TRACE"};
    return format.advice != nullptr ? format.advice : byKind[static_cast<int>(format.usualKind())];
}

template <typename Writer>
std::vector<const Writer*> collectWriters(std::initializer_list<const Writer*> Format::*list) {
    std::vector<const Writer*> writers;
    for (const Format* format : allFormats)
        writers.insert(writers.end(), format->*list);
    std::ranges::stable_sort(writers, {}, &Writer::order);
    return writers;
}

} // namespace

bool Format::canBeReadAs(FileKind kind) const {
    return std::ranges::find(kinds, kind) != kinds.end();
}

FileKind Format::usualKind() const {
    return kinds.size() == 0 ? FileKind::Unknown : *kinds.begin();
}

FileSample::FileSample(QByteArray content)
    : bytes(std::move(content)), head(headText(bytes, u'{')) {
    if (looksLikeXml(bytes)) {
        const QRegularExpression comment("<!--.*?-->",
                                         QRegularExpression::DotMatchesEverythingOption);
        xmlRoot = QRegularExpression(R"(<(?:\w+:)?(\w+))")
                      .match(headText(bytes, u'<').remove(comment))
                      .captured(1);
        head.clear();
    } else if (head.startsWith('{') || head.startsWith('[') || head.startsWith("//") ||
               head.startsWith("/*")) {
        const QByteArray text = toUtf8(bytes);
        keys = scanTopLevelKeys({text.constData(), static_cast<std::size_t>(text.size())});
    }
}

bool looksLikeXml(const QByteArray& bytes) {
    return headText(bytes, u'<').startsWith('<');
}

const Format& detectFormat(const QByteArray& bytes, QStringView path) {
    const FileSample sample(bytes);
    for (const Format* format : allFormats)
        if (format->sniff(sample))
            return *format;
    for (const Format* format : allFormats)
        if (QString(format->suffixes)
                .split(' ', Qt::SkipEmptyParts)
                .contains(QFileInfo(path.toString()).suffix().toLower()))
            return *format;
    return unknownFormat;
}

FileKind classifyFile(const QString& path) {
    QFile file(path);
    QByteArray start = "";
    if (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly))
        start = file.read(1 << 20);
    const FileKind kind = detectFormat(start, path).usualKind();
    // The keys that tell one kind of JSON from another can come last.
    if (start.left(64).contains('{') && kind != FileKind::Trace && !file.atEnd() &&
        file.size() <= limits::fileBytes)
        return detectFormat(start + file.readAll(), path).usualKind();
    return kind;
}

QStringList listSuffixes(FileKind kind) {
    return collectSuffixes([&](const Format& format) { return format.canBeReadAs(kind); });
}

QStringList imageSuffixes() {
    return collectSuffixes([](const Format& format) { return format.decode != nullptr; });
}

QString makeFilePatterns(FileKind kind) {
    return "*." + listSuffixes(kind).join(" *.");
}

const std::vector<const ShapeWriter*>& allShapeWriters() {
    static const auto writers = collectWriters(&Format::shapeWriters);
    return writers;
}

const std::vector<const MapWriter*>& allMapWriters() {
    static const auto writers = collectWriters(&Format::mapWriters);
    return writers;
}

const Format& formatWrittenBy(const ShapeWriter& writer) {
    for (const Format* format : allFormats)
        if (std::ranges::count(format->shapeWriters, &writer) > 0)
            return *format;
    return unknownFormat;
}

void refuseOtherKind(const QByteArray& bytes, const QString& path, FileKind wanted) {
    if (const Format& format = detectFormat(bytes, {});
        !format.canBeReadAs(wanted) && &format != &unknownFormat)
        throw InputError(
            path, {},
            QString("this is not %1, but %2; %3")
                .arg(describeKind(wanted), format.title, describeHowToOpen(format, path)));
}

void refuseFile(const QByteArray& bytes, const QString& path, FileKind wanted) {
    if (bytes.isEmpty())
        throw InputError(path, {}, "the file is empty");
    refuseOtherKind(bytes, path, wanted);
    const bool isJson = headText(bytes, u'{').startsWith('{');
    if (isJson)
        parseJson(bytes, path);
    if (isJson || looksLikeXml(bytes))
        throw InputError(
            path, {},
            QString("this %1 is not %2").arg(isJson ? "JSON" : "XML", describeKind(wanted)));
    throw InputError(
        path, {}, "this is not " + describeKind(wanted) + ": it is broken or of an unknown kind");
}

} // namespace hitscope
