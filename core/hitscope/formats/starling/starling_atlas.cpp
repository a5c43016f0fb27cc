#include <hitscope/formats/atlas/atlas.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/xml_reader.h>

// Starling's and Sparrow's <SubTexture>, and the <sprite> of TexturePacker's generic XML.

namespace hitscope {
namespace {

class Attributes {
public:
    explicit Attributes(const XmlReader& xml) : xml_(xml), all_(xml.attributes()) {}

    bool has(const char* key) const { return all_.hasAttribute(QLatin1String(key)); }
    QString text(const char* key) const { return all_.value(QLatin1String(key)).toString(); }
    bool flag(const char* key) const {
        return QStringList{"true", "y", "1"}.contains(text(key).trimmed().toLower());
    }

    double number(const char* key) const {
        bool isNumber = false;
        const double value = text(key).toDouble(&isNumber);
        if (!has(key))
            xml_.fail(QString("<%1> lacks %2").arg(xml_.name(), QLatin1String(key)));
        if (!isNumber || !(std::abs(value) <= limits::coordinate))
            xml_.fail(QString("%1 is %2, not a number within the limit of ±%3")
                          .arg(key, inQuotes(text(key)), grouped(limits::coordinate)));
        return value;
    }
    int pixels(const char* key) const { return qRound(number(key)); }
    double numberOrZero(const char* key) const { return has(key) ? number(key) : 0; }
    int pixelsOrZero(const char* key) const { return qRound(numberOrZero(key)); }
    /// The first of two spellings that is present.
    const char* chooseKey(const char* one, const char* other) const {
        return has(other) && !has(one) ? other : one;
    }

private:
    const XmlReader& xml_;
    QXmlStreamAttributes all_;
};

Region readSubTextureRegion(const Attributes& tag, bool isGeneric) {
    const Box stored{tag.pixels("x"), tag.pixels("y"), tag.pixels(tag.chooseKey("width", "w")),
                     tag.pixels(tag.chooseKey("height", "h"))};
    Flips flips = tag.flag(isGeneric ? "r" : "rotated") ? undoClockwise : Flips{};
    flips.horizontal = flips.horizontal != tag.flag("flipX");
    flips.vertical = flips.vertical != tag.flag("flipY");
    Region whole = makeUntrimmedRegion(stored, flips);
    Region region{.stored = stored,
                  .flips = flips,
                  .width = tag.pixelsOrZero(isGeneric ? "oW" : "frameWidth"),
                  .height = tag.pixelsOrZero(isGeneric ? "oH" : "frameHeight")};
    if (region.width <= 0 || region.height <= 0)
        return whole;
    region.offset = isGeneric ? Point{tag.pixelsOrZero("oX"), tag.pixelsOrZero("oY")}
                              : -Point{tag.pixelsOrZero("frameX"), tag.pixelsOrZero("frameY")};
    if (tag.flag("flipX"))
        region.offset.x = region.width - whole.width - region.offset.x;
    if (tag.flag("flipY"))
        region.offset.y = region.height - whole.height - region.offset.y;
    return region;
}

} // namespace

static Art readStarlingAtlas(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    XmlReader xml(bytes, path);
    AtlasBuilder atlas(reading);
    const Attributes root(xml);
    atlas.openPage(root.text("imagePath"), path,
                   {root.pixelsOrZero("width"), root.pixelsOrZero("height")}, true);
    // Adobe Animate gives a pivot only to the first frame of each sequence.
    QHash<QString, Vec2> pivots;
    while (xml.nextChild(1)) {
        const bool isGeneric = xml.name() == u"sprite";
        if (!isGeneric && xml.name() != u"SubTexture") {
            reading.warn(path, "the element <" + xml.name().toString() + "> is not read");
            continue;
        }
        const Attributes tag(xml);
        const Region region = readSubTextureRegion(tag, isGeneric);
        if (region.stored.width < 0 || region.stored.height < 0)
            xml.fail("a frame's width and height must not be negative");
        Frame& frame = atlas.add(tag.text(tag.chooseKey("name", "n")), region);
        const std::optional<QString> sequence = parseSequenceName(frame.name);
        if (tag.has("pivotX") || tag.has("pivotY"))
            frame.pivot = Vec2{tag.numberOrZero("pivotX"), tag.numberOrZero("pivotY")};
        else if (tag.has("pX") || tag.has("pY"))
            frame.pivot =
                Vec2{tag.numberOrZero("pX") * region.width, tag.numberOrZero("pY") * region.height};
        else if (sequence && pivots.contains(*sequence))
            frame.pivot = pivots[*sequence];
        if (sequence && frame.pivot)
            pivots.insert(*sequence, *frame.pivot);
    }
    return atlas.finish(path);
}

extern const Format starlingFormat{
    .title = "an XML atlas",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.xmlRoot == "TextureAtlas"; },
    .otherSuffixes = "xml",
    .readArt = readStarlingAtlas,
    .isAtlas = true};

} // namespace hitscope
