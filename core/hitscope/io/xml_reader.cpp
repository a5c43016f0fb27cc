#include <hitscope/io/xml_reader.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/io/text.h>

namespace hitscope {

XmlReader::XmlReader(const QByteArray& bytes, QString file)
    : file_(std::move(file)), textBudget_(4 * bytes.size() + (1 << 20)) {
    // Editors add a byte-order mark and leave the declaration. Given text, Qt heeds no declaration;
    // given bytes, it does.
    if (TextDecoder decode(bytes, u'<'); decode.isSure())
        xml_.addData(QString::fromUtf8(decode(bytes)).trimmed());
    else
        xml_.addData(bytes.trimmed());
    xml_.setNamespaceProcessing(false);
    if (!next())
        fail("it holds no XML element");
}

bool XmlReader::advance(int stopBelow, int deepest) {
    text_.clear();
    while (depth_ >= stopBelow && !xml_.atEnd()) {
        const QXmlStreamReader::TokenType token = xml_.readNext();
        if (token == QXmlStreamReader::StartDocument) {
            declaredEncoding_ = xml_.documentEncoding().toString();
        } else if (token == QXmlStreamReader::EndElement) {
            --depth_;
        } else if (token == QXmlStreamReader::Characters) {
            textBudget_ -= xml_.text().size();
            if (textBudget_ < 0)
                fail("its entities make far more text than the file holds");
            text_ += xml_.text();
        } else if (token == QXmlStreamReader::StartElement) {
            text_.clear();
            ++depth_;
            if (depth_ > limits::nesting)
                fail(QString("it is nested deeper than the limit of %1 levels")
                         .arg(limits::nesting));
            ++elementCount_;
            if (elementCount_ > limits::xmlElements)
                fail("it has more than the limit of " +
                     counted(limits::xmlElements, "XML element"));
            if (depth_ <= deepest)
                return true;
        }
    }
    if (xml_.hasError())
        fail("this is not valid XML: " + xml_.errorString() +
             (elementCount_ == 0 && !declaredEncoding_.isEmpty()
                  ? " Is it in " + declaredEncoding_ + ", as it declares?"
                  : ""));
    return false;
}

void XmlReader::fail(const QString& cause) const {
    throw InputError(file_, QString("line %1").arg(line()), cause);
}

} // namespace hitscope
