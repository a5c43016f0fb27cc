#include <hitscope/studies/replay/replay_report.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/replay/replay_findings.h>
#include <hitscope/studies/replay/replay_summary.h>

namespace hitscope {

QByteArray writeReplayText(const Replay& replay, int maxPerKind) {
    QString list;
    std::map<EventKind, int> countByKind;
    int unlisted = 0;
    for (const ReplayEvent& event : replay.events()) {
        // A contact's own sentence says when it ends.
        if (event.kind == EventKind::ContactEnd)
            continue;
        ++countByKind[event.kind];
        if (countByKind[event.kind] > maxPerKind)
            ++unlisted;
        else
            list += QString(kindWord(event.kind)).leftJustified(14) +
                    printable(sentence(replay, event)) + '\n';
    }
    if (unlisted > 0)
        list += QString("… and %1, after the first %2 of each kind.\n")
                    .arg(counted(unlisted, "more event"), grouped(maxPerKind));
    QString head;
    for (const QString& line : describeReplayOverview(replay))
        head += printable(line) + '\n';
    const std::vector<FaultGroup> groups = groupReplayFaults(replay);
    head += groups.empty() ? "" : "\nSummary\n";
    const std::size_t listedCount = std::min<std::size_t>(groups.size(), maxPerKind);
    for (const FaultGroup& group : std::span(groups).first(listedCount))
        head += group.finding.verdict.leftJustified(14) + printable(group.finding.sentence) + '\n';
    return (head + (list.isEmpty() ? "" : "\nEvents\n") + list).toUtf8();
}

QByteArray writeReplayJson(const Replay& replay) {
    JsonDocumentWriter document;
    document.add("version", reportFormat);
    document.add("ticks", replay.empty() ? Json() : Json{replay.firstTick(), replay.lastTick()});
    document.add("rows", replay.trace().rows.size());
    if (const QString reason = replay.approximation(); !reason.isEmpty())
        document.addMembers({{"approximate", true}, {"reason", reason}});
    const std::vector<FaultGroup> groups = groupReplayFaults(replay);
    addFindings(document, {.key = "summary", .size = groups.size(), .at = [&](std::size_t index) {
                               return groups[index].finding;
                           }});
    const GameFit& fit = replay.fit();
    Json differs{
        {"boxes", fit.againstBoxes}, {"sampled", fit.againstSampled}, {"exact", fit.againstExact}};
    if (replay.scene().settings().test == PairTest::Hitboxes)
        differs["hitboxes"] = fit.againstHitboxes;
    document.add("fit", fit.cases == 0 ? Json()
                                       : Json{{"best", findBestFittingTest(replay)},
                                              {"cases", fit.cases},
                                              {"differs", differs}});
    for (const FindingList& list : makeReplayLists(replay))
        addFindings(document, list);
    return document.finish();
}

} // namespace hitscope
