#include "studying.h"
#include "terminal.h"

#include <hitscope/report/studies/gaps.h>
#include <hitscope/scene/phrases.h>

namespace hitscope::cli {
namespace {

QStringList gapLines(const GapStudy& study) {
    QStringList lines = sentences(study);
    int rank = 0;
    for (const Gap& gap : study.gaps)
        lines << QString("  #%1: ").arg(++rank) + sentence(gap);
    return lines;
}

Exit runGaps(const Invocation& invocation) {
    const int maxWidth = invocation.integer("max-width", 1, limits::gapWidth).value_or(defaultGapWidth);
    const bool failOnGaps = !invocation.choices("fail-on", {"gaps"}).isEmpty();
    const QString& path = invocation.arguments().front();
    const PreparedScene scene = invocation.scene(path);
    const GapStudy study = studyOf(path, [&] { return findGaps(scene, maxWidth, terminalProgress("Finding gaps")); });
    deliverStudy(invocation, {[&] { return gapLines(study); },
                              [&] {
                                  // An empty list alone would pass for a sound map.
                                  if (study.walls.empty())
                                      printProblem({Severity::Warning, path, {}, sentences(study).front()});
                                  return studyJson(scene, study);
                              },
                              [&] { return studySection(scene, study); }});
    if (!failOnGaps || study.gaps.empty())
        return Exit::Done;
    printMessage("failed: " + path + ": " + sentences(study).front());
    return Exit::Failed;
}

} // namespace

Command gapsCommand() {
    return {.name = "gaps",
            .arguments = "SCENE",
            .summary = "Find the slits and cracks that let sight through walls.",
            .options = {{"max-width", "N", "the widest opening that is a gap and not a doorway (default 2)"},
                        {"fail-on", "gaps", "exit with 1 when there is a gap"}},
            .formats = {"text", "json", "png"},
            .overridesSettings = true,
            .examples = {"gaps level.hitscope --fail-on gaps", "gaps level.hitscope --corners open -o gaps.png"},
            .run = runGaps};
}

} // namespace hitscope::cli
