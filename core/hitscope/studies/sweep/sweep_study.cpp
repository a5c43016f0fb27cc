#include <hitscope/studies/sweep/sweep_study.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>

namespace hitscope {

constexpr int usualTicks = 60;

Study sweepStudy() {
    return {.command = "sweep",
            .id = "sweep",
            .title = "Sweep",
            .shortcut = "Ctrl+Shift+W",
            .summary = "Move sprites by their velocities and find pairs that tunnel or are missed.",
            .offer = "In motion?",
            .advice = "Nothing moves yet. Select a sprite and drag its yellow arrow, or type its "
                      "velocity in Properties.",
            .options = {{"ticks", "N", "the last tick (default 60)",
                         Control{"Ticks", 1, mostSweepTicks, usualTicks}}},
            .faults = {"missed", "tunnelled", "phantom"},
            .columns = {"Result", "Pair", "First contact", "Exact test", "The game", "Safe speed"},
            .hasPictures = false,
            .examples = {"sweep level.hitscope --ticks 120",
                         "sweep level.hitscope --ticks 120 --format json",
                         "sweep level.hitscope --fail-on tunnelled,missed"},
            .run = [](const StudyRequest& request, const Progress& progress) -> StudyResultPtr {
                const int ticks =
                    request.options.integer("ticks", 0, mostSweepTicks).value_or(usualTicks);
                return std::make_shared<SweepResult>(sweep(request.scene, ticks, progress));
            }};
}

bool SweepResult::anyMoves(const Scene& scene) {
    return std::ranges::any_of(scene.sprites,
                               [](const Sprite& sprite) { return sprite.velocity != Vec2(); });
}

QStringList SweepResult::sentences() const {
    QStringList all{summarySentence(sweep)};
    if (isIdle())
        all.prepend("No sprite has a velocity, so every tick is the same.");
    if (const QString reason = approximationOf(sweep); !reason.isEmpty())
        all << "Approximate: " + reason + '.';
    return all;
}

std::vector<Figure> SweepResult::figures() const {
    const PairTest test = scene.settings().test;
    std::vector<Figure> all{{nullptr, sweep.count(SweepKind::Caught), "Caught"}};
    if (test != PairTest::Boxes)
        all.push_back({nullptr, sweep.count(SweepKind::Missed),
                       test == PairTest::Sampled ? "Missed by sampling" : "Missed by the shapes"});
    if (test != PairTest::Sampled)
        all.push_back({nullptr, sweep.count(SweepKind::Phantom), "Phantom hits"});
    all.push_back({nullptr, sweep.count(SweepKind::Tunnelled), "Tunnelled between ticks"});
    return all;
}

QString SweepResult::conclusion() const {
    const std::int64_t unseen = std::ssize(sweep.events) - sweep.count(SweepKind::Caught);
    const QString reason = approximationOf(sweep);
    return (sweep.events.empty()
                ? summarySentence(sweep)
                : QString("The game is wrong about %1 of the %2 by tick %3.")
                      .arg(unseen == 0 ? "none" : grouped(unseen),
                           counted(std::ssize(sweep.events), "pair that meets", "pairs that meet"),
                           grouped(sweep.ticks))) +
           (reason.isEmpty() ? QString() : " Approximate: " + reason + '.');
}

void SweepResult::addJson(JsonDocumentWriter& document) const {
    Json summary;
    for (const SweepKind kind :
         {SweepKind::Caught, SweepKind::Missed, SweepKind::Tunnelled, SweepKind::Phantom})
        if (kind != SweepKind::Phantom || scene.settings().test != PairTest::Sampled)
            summary[kindWord(kind)] = sweep.count(kind);
    document.addMembers({{"ticks", sweep.ticks}, {"summary", summary}});
    if (const QString reason = approximationOf(sweep); !reason.isEmpty())
        document.addMembers({{"approximate", true}, {"reason", reason}});
}

} // namespace hitscope
