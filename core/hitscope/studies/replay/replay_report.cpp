#include <hitscope/studies/replay/replay_report.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/replay/replay_findings.h>
#include <hitscope/studies/replay/replay_summary.h>

namespace hitscope {

QByteArray replayText(const Replay& replay, int mostOfAKind) {
    QString list;
    std::map<EventKind, int> seen;
    int unlisted = 0;
    for (const ReplayEvent& event : replay.events()) {
        // A contact's own sentence says when it ends.
        if (event.kind == EventKind::ContactEnd)
            continue;
        if (++seen[event.kind] > mostOfAKind)
            ++unlisted;
        else
            list += QString(kindWord(event.kind)).leftJustified(14) +
                    printable(sentence(replay, event)) + '\n';
    }
    if (unlisted > 0)
        list += QString("… and %1, after the first %2 of each kind.\n")
                    .arg(counted(unlisted, "more event"), grouped(mostOfAKind));
    QString head;
    for (const QString& line : headSentences(replay))
        head += printable(line) + '\n';
    const std::vector<Lesson> lessons = lessonsOf(replay);
    head += lessons.empty() ? "" : "\nSummary\n";
    for (const Lesson& lesson :
         std::span(lessons).first(std::min<std::size_t>(lessons.size(), mostOfAKind)))
        head +=
            lesson.finding.verdict.leftJustified(14) + printable(lesson.finding.sentence) + '\n';
    return (head + (list.isEmpty() ? "" : "\nEvents\n") + list).toUtf8();
}

QByteArray replayJson(const Replay& replay) {
    JsonDocumentWriter document;
    document.add("version", reportFormat);
    document.add("ticks", replay.empty() ? Json() : Json{replay.firstTick(), replay.lastTick()});
    document.add("rows", replay.trace().rows.size());
    if (const QString reason = replay.approximation(); !reason.isEmpty())
        document.addMembers({{"approximate", true}, {"reason", reason}});
    const std::vector<Lesson> lessons = lessonsOf(replay);
    addFindings(document, {.key = "summary", .size = lessons.size(), .at = [&](std::size_t index) {
                               return lessons[index].finding;
                           }});
    const GameFit& fit = replay.fit();
    Json differs{
        {"boxes", fit.againstBoxes}, {"sampled", fit.againstSampled}, {"exact", fit.againstExact}};
    if (replay.scene().settings().test == PairTest::Hitboxes)
        differs["hitboxes"] = fit.againstHitboxes;
    document.add("fit", fit.cases == 0 ? Json()
                                       : Json{{"best", bestFittingTest(replay)},
                                              {"cases", fit.cases},
                                              {"differs", differs}});
    for (const FindingList& list : listsOf(replay))
        addFindings(document, list);
    return document.finish();
}

} // namespace hitscope
