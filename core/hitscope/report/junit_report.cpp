#include <hitscope/report/writers.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/scene/phrases.h>

#include <QXmlStreamWriter>

namespace hitscope {
namespace {

struct TestCase {
    QString name;
    QString message;
    bool failed;
};

std::vector<TestCase> casesOf(const Findings& findings, const ReportOptions& options) {
    std::vector<TestCase> cases;
    for (int index = 0; index < std::ssize(findings.judgements); ++index) {
        const Expectation& expected = findings.scene.scene().expectations[index];
        const Judgement& judgement = findings.judgements[index];
        cases.push_back(
            {sentence(expected, {.holds = true}).chopped(1), sentence(expected, judgement), !judgement.holds});
    }
    const PreparedScene& scene = findings.scene;
    const auto fails = [&](Verdict verdict) { return options.failOnMissed && verdict == Verdict::Missed; };
    for (const PairFinding& pair : findings.pairs)
        cases.push_back({QString("pair %1, %2").arg(scene.idOf({true, pair.a}), scene.idOf({true, pair.b})),
                         sentence(findings, pair), fails(pair.result.verdict())});
    for (const LineFinding& line : findings.lines)
        cases.push_back({QString("line %1 to %2").arg(scene.idOf(line.from), scene.idOf(line.to)),
                         sentence(findings, line), fails(line.result.verdict())});
    return cases;
}

/// XML has no way to hold control codes or the two non-characters, even escaped.
QString xmlText(const QString& text) {
    return printable(text)
        .replace(QChar(0xfffe), QChar::ReplacementCharacter)
        .replace(QChar(0xffff), QChar::ReplacementCharacter);
}

QXmlStreamAttributes suiteAttributes(const QString& name, qint64 tests, qint64 failures, qint64 errors) {
    QXmlStreamAttributes attributes;
    attributes.append("name", xmlText(name));
    attributes.append("tests", QString::number(tests));
    attributes.append("failures", QString::number(failures));
    attributes.append("errors", QString::number(errors));
    return attributes;
}

} // namespace

QByteArray junitReport(const std::vector<SceneReport>& scenes, const ReportOptions& options) {
    QByteArray text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", "hitscope");
    for (const SceneReport& report : scenes) {
        const std::vector<TestCase> cases = casesOf(report.findings, options);
        xml.writeStartElement("testsuite");
        xml.writeAttributes(
            suiteAttributes(report.name, std::ssize(cases), std::ranges::count(cases, true, &TestCase::failed), 0));
        for (const TestCase& test : cases) {
            xml.writeStartElement("testcase");
            xml.writeAttribute("classname", xmlText(report.name));
            xml.writeAttribute("name", xmlText(test.name));
            xml.writeStartElement(test.failed ? "failure" : "system-out");
            if (test.failed)
                xml.writeAttribute("message", xmlText(test.message));
            xml.writeCharacters(xmlText(test.message));
            xml.writeEndElement();
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    for (const Problem& problem : options.unreadable) {
        xml.writeStartElement("testsuite");
        xml.writeAttributes(suiteAttributes(problem.file, 1, 0, 1));
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", xmlText(problem.file));
        xml.writeAttribute("name", "the scene can be read");
        xml.writeEmptyElement("error");
        xml.writeAttribute("message", xmlText(problem.text()));
        xml.writeEndElement();
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return text;
}

} // namespace hitscope
