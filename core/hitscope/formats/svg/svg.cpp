#include <hitscope/formats/image/decoders.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/inflate.h>
#include <hitscope/io/xml_reader.h>

#include <QGuiApplication>
#include <QPainter>
#include <QSvgRenderer>

namespace hitscope {

extern const Format svgFormat;

namespace {

/// Of the formats that are read, only .svgz is a whole gzip file.
bool isSvgz(const QByteArray& bytes) {
    return bytes.startsWith("\x1f\x8b");
}

/// Checks an SVG before Qt sees it: Qt silently drops what it cannot draw, and follows references
/// without limit.
class SvgValidator {
public:
    SvgValidator(const EncodedImage& source, const QByteArray& text) : source_(source) {
        XmlReader xml(text, source.name);
        std::vector<int> open;
        do {
            open.resize(xml.depth() - 1);
            const int index = static_cast<int>(elements_.size());
            if (!open.empty())
                elements_[open.back()].children.push_back(index);
            open.push_back(index);
            elements_.emplace_back();
            recordElement(xml, index);
        } while (xml.next());
        countDrawnElements(0, 1);
    }

private:
    struct Element {
        std::vector<int> children;
        QString reference;
        /// How many elements it draws, with its children and references; 0 until that is known.
        std::int64_t drawn = 0;
    };

    void recordElement(const XmlReader& xml, int index) {
        const QString name = xml.name().toString().section(':', -1);
        for (const QXmlStreamAttribute& attribute : xml.attributes()) {
            const QString value = attribute.value().trimmed().toString();
            const QString key = attribute.qualifiedName().toString().section(':', -1);
            if (key == "id")
                ids_.insert(value, index);
            else if (key == "href" && name == "image")
                checkPicture(xml, value);
            else if (key == "href" && name != "a")
                elements_[index].reference = value.mid(1);
        }
        if (unsupportedElements_.contains(name))
            source_.reading.warn(source_.name,
                                 "SVG's <" + name + "> is not drawn; export a PNG to include it");
        if ((name == "text" || name == "textArea") &&
            qobject_cast<QGuiApplication*>(qApp) == nullptr)
            xml.fail("text needs fonts, which only a QGuiApplication has");
    }

    void checkPicture(const XmlReader& xml, const QString& address) const {
        if (!address.startsWith("data:"))
            xml.fail("a linked picture, " + inQuotes(address) +
                     ", is not read; embed it or export a PNG");
        const QByteArray bytes = QByteArray::fromBase64(address.section("base64,", -1).toLatin1());
        if (&detectFormat(bytes, {}) == &svgFormat)
            xml.fail("an SVG embedded in another is not read");
        decodeFrames({bytes, source_.name, source_.reading, true});
    }

    std::int64_t countDrawnElements(int index, int depth) {
        if (depth > 2 * limits::nesting)
            source_.fail(QString("its references form a cycle, or nest deeper than the limit of %1")
                             .arg(limits::nesting));
        Element& element = elements_[index];
        if (element.drawn > 0)
            return element.drawn;
        std::int64_t drawn = 1;
        for (const int child : element.children)
            drawn += countDrawnElements(child, depth + 1);
        if (!element.reference.isEmpty())
            for (const int target : ids_.values(element.reference))
                drawn += countDrawnElements(target, depth + 1);
        checkCount(source_.name, drawn, limits::xmlElements, "drawn element");
        element.drawn = drawn;
        return drawn;
    }

    const EncodedImage& source_;
    const QStringList unsupportedElements_{"clipPath", "mask",   "filter",       "pattern",
                                           "symbol",   "marker", "foreignObject"};
    std::vector<Element> elements_;
    QMultiHash<QString, int> ids_;
};

/// From 6.7 on, Qt SVG draws masks, filters and more, and a verdict must not depend on its version.
/// That need not be Qt's own version, so the renderer is asked whether it has options.
template <typename Renderer>
void limitToTiny12(Renderer& renderer) {
    if constexpr (requires { renderer.options(); }) {
        using Option = typename decltype(renderer.options())::enum_type;
        renderer.setOptions(Option::Tiny12FeaturesOnly);
    }
}

} // namespace

static DecodedFrames decodeSvg(const EncodedImage& source) {
    const QByteArray text =
        isSvgz(source.bytes) ? inflateFile(source.bytes, source.name) : source.bytes;
    const SvgValidator validator(source, text);
    QSvgRenderer renderer;
    limitToTiny12(renderer);
    if (!renderer.load(text))
        source.fail("this SVG image is broken");
    if (renderer.animated())
        source.reading.warn(source.name, "an SVG's animation is not played");
    const QSizeF exactSize = QSizeF(renderer.defaultSize()) * source.vectorScale;
    source.checkLimits(qRound64(exactSize.width()), qRound64(exactSize.height()));
    const QSize size = exactSize.toSize();
    QImage image = blankImage(size.width(), size.height());
    image.reinterpretAsFormat(QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&image);
    renderer.render(&painter);
    painter.end();
    image.convertTo(QImage::Format_ARGB32);
    return {.images = {image}};
}

extern const Format svgFormat{
    .title = "an SVG image",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.xmlRoot == "svg" || isSvgz(file.bytes); },
    .suffixes = "svg",
    .otherSuffixes = "svgz",
    .decode = decodeSvg};

} // namespace hitscope
