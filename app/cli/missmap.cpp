#include "studying.h"
#include "terminal.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/report/studies/miss_map.h>
#include <hitscope/scene/phrases.h>

namespace hitscope::cli {
namespace {

MissMapStudy missesAskedFor(const Invocation& invocation, const PreparedScene& scene, ArtLibrary& library) {
    const int a = scene.spriteIndex(invocation.arguments()[1]);
    const int b = scene.spriteIndex(invocation.arguments()[2]);
    const QString animation = invocation.text("animation");
    if (invocation.has("animation")) {
        const QStringList known =
            animationsOf(scene.scene().sprites[a], library) + animationsOf(scene.scene().sprites[b], library);
        if (!known.contains(animation))
            invocation.refuse("animation", "neither sprite has an animation called " + inQuotes(animation) +
                                               didYouMean(animation, known));
    }
    const auto framesOf = [&](int sprite) {
        const bool plays =
            invocation.has("frames") ||
            (invocation.has("animation") && animationsOf(scene.scene().sprites[sprite], library).contains(animation));
        return plays ? animatedFrames(scene, sprite, library, animation) : shownFrame(scene, sprite);
    };
    return studyMisses(scene, framesOf(a), framesOf(b), terminalProgress("Mapping misses"));
}

QStringList strideTable(const MissMap& map) {
    std::vector<QStringList> rows{{"stride", "missed", "miss rate", "largest missed", "at move", "mean reads"}};
    for (const StrideMisses& stride : map.strides)
        rows.push_back({QString::number(stride.stride), grouped(stride.missed),
                        QString::number(100 * stride.missRate, 'f', 2) + '%', grouped(stride.largestMissed),
                        stride.worst ? pointText(stride.worst->move) : "-", QString::number(stride.meanReads, 'f', 1)});
    return tableLines(rows, Qt::AlignRight);
}

Exit runMissmap(const Invocation& invocation) {
    const int tolerance = invocation.integer("tolerance", 0, 1'000'000'000).value_or(0);
    const QString& path = invocation.arguments().front();
    ArtLibrary library;
    const PreparedScene scene = invocation.scene(path, library);
    const MissMapStudy study = studyOf(path, [&] { return missesAskedFor(invocation, scene, library); });
    deliverStudy(invocation, {[&] { return sentences(study, study.sceneStride(), tolerance) + strideTable(study.map); },
                              [&] { return studyJson(study, tolerance); },
                              [&] { return studySection(study, study.sceneStride(), tolerance); }});
    return Exit::Done;
}

} // namespace

Command missmapCommand() {
    return {
        .name = "missmap",
        .arguments = "SCENE A B",
        .fewestArguments = 3,
        .mostArguments = 3,
        .summary = "Try B at every position round A, and count what each stride misses.",
        .options = {{"tolerance", "N", "the largest overlap, in pixels, that the advised stride may miss (default 0)"},
                    {"frames", {}, "try every frame of each sprite's animation"},
                    {"animation", "NAME", "try every frame of this animation"}},
        .formats = {"text", "json", "png"},
        .overridesSettings = true,
        .examples = {"missmap level.hitscope ship laser --tolerance 4",
                     "missmap level.hitscope hero spike --animation walk -o misses.png"},
        .run = runMissmap};
}

} // namespace hitscope::cli
