#include <hitscope/report/studies/sweep.h>

#include <hitscope/io/json.h>

namespace hitscope {

constexpr int usualTicks = 60;

Study sweepStudy() {
    return {.command = "sweep",
            .id = "sweep",
            .title = "Sweep",
            .shortcut = "Ctrl+Shift+W",
            .summary = "Move sprites by their velocities and find pairs that tunnel or are missed.",
            .advice =
                "Nothing moves yet. Select a sprite and drag its yellow arrow, or type its velocity in Properties.",
            .options = {{"ticks", "N", "the last tick (default 60)", Control{"Ticks", 1, mostSweepTicks, usualTicks}}},
            .faults = {"missed", "tunnelled"},
            .columns = {"Result", "Pair", "First contact", "Exact test", "Sampled test", "Safe speed"},
            .hasPictures = false,
            .examples = {"sweep level.hitscope --ticks 120", "sweep level.hitscope --ticks 120 --format json",
                         "sweep level.hitscope --fail-on tunnelled,missed"},
            .run = [](const StudyRequest& request, const Progress& progress) -> StudyResultPtr {
                const int ticks = request.options.integer("ticks", 0, mostSweepTicks).value_or(usualTicks);
                return std::make_shared<SweepResult>(sweep(request.scene, ticks, progress));
            }};
}

bool SweepResult::anyMoves(const Scene& scene) {
    return std::ranges::any_of(scene.sprites, [](const Sprite& sprite) { return sprite.velocity != Vec2(); });
}

QStringList SweepResult::sentences() const {
    return (isIdle() ? QStringList("No sprite has a velocity, so every tick is the same.") : QStringList())
           << summarySentence(sweep);
}

void SweepResult::addJson(JsonDocumentWriter& document) const {
    Json summary;
    for (const SweepKind kind : {SweepKind::Caught, SweepKind::Missed, SweepKind::Tunnelled})
        summary[kindWord(kind)] = sweep.count(kind);
    document.addMembers({{"ticks", sweep.ticks}, {"summary", summary}});
}

} // namespace hitscope
