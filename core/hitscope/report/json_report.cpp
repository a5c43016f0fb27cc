#include <hitscope/report/writers.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

Json::Object marked(Json::Object finding, const QString& approximation) {
    if (!approximation.isEmpty())
        finding.insert(finding.end(), {{"approximate", true}, {"reason", approximation}});
    return finding;
}

Json pairJson(const Findings& findings, const PairFinding& pair) {
    const PairResult& result = pair.result;
    return marked({{"a", findings.scene.idOf({true, pair.a})},
                   {"b", findings.scene.idOf({true, pair.b})},
                   {"c", result.c},
                   {"verdict", verdictWord(Question::Touch, result.verdict())},
                   {"exact", Json::Object{{"area", result.area}, {"first", result.first}}},
                   {"sampled", Json::Object{{"hit", result.hit}, {"reads", result.reads}}}},
                  findings.approximationOf(pair));
}

Json lineJson(const Findings& findings, const LineFinding& line) {
    const LineResult& result = line.result;
    const Json blocker = result.first ? Json(findings.scene.idOf({true, result.blocker})) : Json();
    return marked({{"from", findings.scene.idOf(line.from)},
                   {"to", findings.scene.idOf(line.to)},
                   {"crop", line.line.crop()},
                   {"boxTest", result.boxTest},
                   {"verdict", verdictWord(Question::Sight, result.verdict())},
                   {"exact", Json::Object{{"first", result.first}, {"blocker", blocker}}},
                   {"sampled", Json::Object{{"hit", result.hit}, {"reads", result.reads}}}},
                  findings.approximationOf(line));
}

Json judgementJson(const Expectation& expected, const Judgement& judgement) {
    const bool isPair = expected.question == Question::Touch;
    return Json::Object{{isPair ? "pair" : "line", Json::Array{expected.a, expected.b}},
                        {isPair ? "touch" : "sees", expected.answer},
                        {"holds", judgement.holds},
                        {"message", sentence(expected, judgement)}};
}

Json tallyJson(const Tally& tally, Question question) {
    return Json::Object{
        {verdictWord(question, Verdict::Found), tally.found}, {"missed", tally.missed}, {"clear", tally.clear}};
}

QByteArray oneSceneJson(const SceneReport& report) {
    const Findings& findings = report.findings;
    const Settings& settings = findings.scene.settings();
    JsonDocumentWriter document;
    document.add("version", reportFormat);
    document.add("scene", report.name);
    document.add("settings", Json::Object{{"threshold", settings.effectiveThreshold()},
                                          {"stride", settings.stride},
                                          {"step", settings.step},
                                          {"corners", cornerWords()[static_cast<int>(settings.corners)]},
                                          {"engine", factsOf(settings.engine).key}});
    document.add("summary", Json::Object{{"pairs", tallyJson(findings.pairTally(), Question::Touch)},
                                         {"lines", tallyJson(findings.lineTally(), Question::Sight)},
                                         {"failedExpectations", findings.failedExpectations()}});
    document.beginArray("pairs");
    for (const PairFinding& pair : findings.pairs)
        document.addItem(pairJson(findings, pair));
    document.beginArray("lines");
    for (const LineFinding& line : findings.lines)
        document.addItem(lineJson(findings, line));
    document.beginArray("expect");
    for (int index = 0; index < std::ssize(findings.judgements); ++index)
        document.addItem(judgementJson(findings.scene.scene().expectations[index], findings.judgements[index]));
    return document.finish();
}

} // namespace

QByteArray jsonReport(const std::vector<SceneReport>& scenes, const ReportOptions& options) {
    if (scenes.size() == 1 && !options.asList)
        return oneSceneJson(scenes.front());
    QByteArrayList parts;
    for (const SceneReport& scene : scenes)
        parts << oneSceneJson(scene).trimmed();
    Json::Array unreadable;
    for (const Problem& problem : options.unreadable)
        unreadable.emplace_back(problem.text());
    QByteArray head = "{\"version\": " + QByteArray::number(reportFormat) + ", \"unreadable\": ";
    appendJson(head, unreadable);
    return head + ", \"scenes\": [" + parts.join(", ") + "]}\n";
}

} // namespace hitscope
