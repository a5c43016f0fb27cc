#include <hitscope/report/writers.h>

#include <hitscope/base/phrases.h>

#include <QXmlStreamWriter>

namespace hitscope {
namespace {

/// XML has no way to hold control codes or the two non-characters, even escaped.
QString toXmlText(const QString& text) {
    return printable(text)
        .replace(QChar(0xfffe), QChar::ReplacementCharacter)
        .replace(QChar(0xffff), QChar::ReplacementCharacter);
}

class JunitWriter final : public ReportWriter {
public:
    explicit JunitWriter(QStringList failOn) : failOn_(std::move(failOn)) {
        xml_.setAutoFormatting(true);
        xml_.writeStartDocument();
        xml_.writeStartElement("testsuites");
        xml_.writeAttribute("name", "hitscope");
    }

    void add(const ReportPart& part, const Progress& progress) override {
        QHash<QString, qint64> counts;
        for (const FindingList& list : part.lists)
            list.forEach([&](const Finding& finding) { ++counts[chooseOutcomeElement(finding)]; });
        xml_.writeStartElement("testsuite");
        xml_.writeAttribute("name", toXmlText(part.name));
        xml_.writeAttribute(
            "tests", QString::number(std::accumulate(counts.cbegin(), counts.cend(), qint64{0})));
        xml_.writeAttribute("failures", QString::number(counts.value("failure")));
        xml_.writeAttribute("errors", QString::number(counts.value("error")));
        for (const FindingList& list : part.lists)
            list.forEach([&](const Finding& finding) {
                progress.check();
                xml_.writeStartElement("testcase");
                xml_.writeAttribute("classname", toXmlText(part.name));
                xml_.writeAttribute("name", toXmlText(finding.name));
                xml_.writeStartElement(chooseOutcomeElement(finding));
                if (finding.fails(failOn_))
                    xml_.writeAttribute("message", toXmlText(finding.sentence));
                xml_.writeCharacters(toXmlText(finding.sentence));
                xml_.writeEndElement();
                xml_.writeEndElement();
            });
        xml_.writeEndElement();
    }

    QByteArray finish() override {
        xml_.writeEndDocument();
        return text_;
    }

private:
    QString chooseOutcomeElement(const Finding& finding) const {
        if (finding.severity == Severity::Undecided)
            return "error";
        return finding.fails(failOn_) ? "failure" : "system-out";
    }

    QStringList failOn_;
    QByteArray text_;
    QXmlStreamWriter xml_{&text_};
};

} // namespace

std::unique_ptr<ReportWriter> makeJunitWriter(const ReportOptions& options) {
    return std::make_unique<JunitWriter>(listFailingFaults(options));
}

} // namespace hitscope
