#include <hitscope/studies/sweep/sweep_study.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/report/writers.h>

namespace hitscope {
namespace {

constexpr int defaultSweepTicks = 60;

std::vector<Figure> sweepFigures(const Sweep& sweep) {
    const PairTest test = sweep.scene.settings().test;
    std::vector<Figure> all{{nullptr, sweep.count(SweepKind::Caught), "Caught"}};
    if (test != PairTest::Boxes || sweep.count(SweepKind::Missed) > 0)
        all.push_back({nullptr, sweep.count(SweepKind::Missed),
                       test == PairTest::Sampled ? "Missed by sampling" : "Missed by the shapes"});
    if (test != PairTest::Sampled)
        all.push_back({nullptr, sweep.count(SweepKind::Phantom), "False hits"});
    all.push_back({nullptr, sweep.count(SweepKind::Tunnelled), "Tunnelled between ticks"});
    for (const auto& [kind, label] : {std::pair(SweepKind::Detected, "Detected by a sensor"),
                                      {SweepKind::Filtered, "Filtered"}})
        if (sweep.count(kind) > 0)
            all.push_back({nullptr, sweep.count(kind), label});
    return all;
}

QString sweepConclusion(const Sweep& sweep) {
    if (sweep.events.empty())
        return summarySentence(sweep);
    const std::int64_t unseen =
        std::ranges::count_if(sweep.events, isSweepFault, &SweepEvent::kind);
    const std::int64_t pairs = std::ssize(sweep.events);
    const QString met = counted(pairs, "pair meets", "pairs meet");
    QString judgement = "right about " + QString(pairs == 1 ? "it" : "all of them");
    if (unseen > 0)
        judgement = "wrong about " + (pairs == 1 ? "it" : grouped(unseen));
    return QString("By tick %1, %2. The game is %3.").arg(grouped(sweep.ticks), met, judgement);
}

void addSweepJson(JsonDocumentWriter& document, const Sweep& sweep) {
    Json summary;
    for (const SweepKind kind : {SweepKind::Caught, SweepKind::Missed, SweepKind::Tunnelled,
                                 SweepKind::Phantom, SweepKind::Detected, SweepKind::Filtered})
        if (kind < SweepKind::Phantom || sweep.scene.settings().test != PairTest::Sampled)
            summary[kindWord(kind)] = sweep.count(kind);
    document.addMembers({{"ticks", sweep.ticks}, {"summary", summary}});
    if (const QString reason = describeSweepApproximation(sweep); !reason.isEmpty())
        document.addMembers({{"approximate", true}, {"reason", reason}});
    addFindings(document, listSweepFindings(sweep));
}

StudyResult runSweep(const StudyRequest& request, const Progress& progress) {
    const int ticks =
        request.options.integer("ticks", 0, maxSweepTicks).value_or(defaultSweepTicks);
    const auto found = std::make_shared<const Sweep>(sweep(request.scene, ticks, progress));

    StudyResult result{.scene = found->scene, .title = "Sweep", .computed = found};
    result.isIdle = !hasMovingSprite(found->scene.scene());
    if (result.isIdle)
        result.sentences << "No sprite has a velocity, so every tick is the same.";
    result.sentences << summarySentence(*found);
    result.conclusion = sweepConclusion(*found);
    if (const QString reason = describeSweepApproximation(*found); !reason.isEmpty()) {
        const QString caveat = "Approximate: " + reason + '.';
        result.sentences << caveat;
        result.conclusion += ' ' + caveat;
    }
    result.figures = sweepFigures(*found);
    result.findings = listSweepFindings(*found);
    result.addJson = [found](JsonDocumentWriter& document) { addSweepJson(document, *found); };
    return result;
}

} // namespace

Study sweepStudy() {
    return {.id = sweepStudyId,
            .command = "sweep",
            .title = "Sweep",
            .shortcut = "Ctrl+Shift+W",
            .summary = "Move sprites by their velocities and find pairs that tunnel or are missed.",
            .offer = "Sweep",
            .advice = "Nothing moves yet. Select a sprite and drag its yellow arrow, or type its "
                      "velocity in Properties.",
            .options = {{"ticks", "N", "the last tick (default 60)",
                         OptionControl{"Ticks", 1, maxSweepTicks, defaultSweepTicks}}},
            .faults = {"missed", "tunnelled", "phantom"},
            .columns = {"Result", "Pair", "First contact", "Exact test", "The game", "Safe speed"},
            .hasPictures = false,
            .examples = {"sweep level.hitscope --ticks 120",
                         "sweep level.hitscope --ticks 120 --format json",
                         "sweep level.hitscope --fail-on tunnelled,missed"},
            .run = runSweep};
}

bool hasMovingSprite(const Scene& scene) {
    return std::ranges::any_of(scene.sprites,
                               [](const Sprite& sprite) { return sprite.velocity != Vec2(); });
}

} // namespace hitscope
