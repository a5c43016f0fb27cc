#include <hitscope/io/xml_reader.h>

#include <hitscope/io/files.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/scene/phrases.h>

#include <QStringDecoder>

namespace hitscope {
namespace {

/// Editors change the encoding and leave the declaration, so the bytes decide.
QString decodedXml(const QByteArray& bytes) {
    const QByteArray plain = toUtf8(bytes).trimmed();
    QStringDecoder utf8(QStringDecoder::Utf8);
    QString text = utf8.decode(plain);
    return utf8.hasError() ? QString::fromLatin1(plain) : text;
}

} // namespace

XmlReader::XmlReader(const QByteArray& bytes, QString file)
    : xml_(decodedXml(bytes)), file_(std::move(file)), textLeft_(4 * bytes.size() + (1 << 20)) {
    xml_.setNamespaceProcessing(false);
    if (!next())
        fail("it holds no XML element");
}

bool XmlReader::advance(int stopBelow, int deepest) {
    text_.clear();
    while (depth_ >= stopBelow && !xml_.atEnd()) {
        const QXmlStreamReader::TokenType token = xml_.readNext();
        if (token == QXmlStreamReader::EndElement) {
            --depth_;
        } else if (token == QXmlStreamReader::Characters) {
            textLeft_ -= xml_.text().size();
            if (textLeft_ < 0)
                fail("its entities make far more text than the file holds");
            text_ += xml_.text();
        } else if (token == QXmlStreamReader::StartElement) {
            text_.clear();
            if (++depth_ > limits::nesting)
                fail(QString("it is nested deeper than the limit of %1 levels").arg(limits::nesting));
            if (++count_ > limits::xmlElements)
                fail("it has more than the limit of " + counted(limits::xmlElements, "XML element"));
            if (depth_ <= deepest)
                return true;
        }
    }
    if (xml_.hasError())
        fail("this is not valid XML: " + xml_.errorString());
    return false;
}

bool XmlReader::nextChild(int parentDepth) {
    return advance(parentDepth, parentDepth + 1);
}

bool XmlReader::next() {
    return advance(0, limits::nesting);
}

void XmlReader::fail(const QString& cause) const {
    throw InputError(file_, QString("line %1").arg(line()), cause);
}

} // namespace hitscope
