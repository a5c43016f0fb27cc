#include "studying.h"
#include "terminal.h"

#include <hitscope/report/studies/visibility.h>
#include <hitscope/scene/phrases.h>

namespace hitscope::cli {
namespace {

ViewCone coneAskedFor(const Invocation& invocation) {
    ViewCone cone;
    if (invocation.has("range"))
        cone.range = invocation.numbers("range", 1).front();
    if (invocation.has("cone"))
        cone.angle = invocation.numbers("cone", 1).front();
    if (invocation.has("facing"))
        cone.facing = invocation.numbers("facing", 1).front();
    if (cone.range.value_or(0) < 0)
        invocation.refuse("range", "it cannot be negative");
    if (cone.angle <= 0 || cone.angle > 360)
        invocation.refuse("cone", "it must be above 0 and within the limit of 360 degrees");
    if (invocation.has("facing") && !invocation.has("cone"))
        invocation.refuse("facing", "it needs --cone as well");
    return cone;
}

std::optional<Box> areaAskedFor(const Invocation& invocation) {
    const std::vector<int> sides = invocation.integers("area", 4);
    if (sides.empty())
        return std::nullopt;
    if (sides[2] < 1 || sides[3] < 1)
        invocation.refuse("area", "its width and height must be at least 1");
    return Box{sides[0], sides[1], sides[2], sides[3]};
}

QStringList stepTable(const VisibilityStudy& study) {
    if (std::ranges::all_of(study.chart, [](StepLeak at) { return at.leaked == 0; }))
        return {};
    std::vector<QStringList> rows{{"step", "leaked"}};
    for (const StepLeak& at : study.chart)
        rows.push_back({QString::number(at.step), grouped(at.leaked)});
    return tableLines(rows, Qt::AlignRight);
}

Exit runVisibility(const Invocation& invocation) {
    const ViewCone cone = coneAskedFor(invocation);
    const std::optional<Box> area = areaAskedFor(invocation);
    const QString& path = invocation.arguments().front();
    const PreparedScene scene = invocation.scene(path);
    const VisibilityStudy study = studyOf(path, [&] {
        return studyVisibility(scene, scene.object(invocation.arguments()[1]), area.value_or(scene.bounds().grown(32)),
                               cone, LeakChart::With, terminalProgress("Looking round"));
    });
    deliverStudy(invocation, {[&] { return sentences(scene, study) + stepTable(study); },
                              [&] { return studyJson(scene, study); }, [&] { return studySection(scene, study); }});
    return Exit::Done;
}

} // namespace

Command visibilityCommand() {
    return {.name = "visibility",
            .arguments = "SCENE ID",
            .fewestArguments = 2,
            .mostArguments = 2,
            .summary = "Find all that a piece or sprite sees, and what each step wrongly sees.",
            .options = {{"area", "X,Y,W,H", "the pixels to look at (default: the scene and 32 px round it)"},
                        {"range", "PIXELS", "how far it sees"},
                        {"cone", "DEGREES", "how wide its view is"},
                        {"facing", "DEGREES", "the middle of the cone, clockwise from the right (default 0)"}},
            .formats = {"text", "json", "png"},
            .overridesSettings = true,
            .examples = {"visibility level.hitscope guard --area 0,0,640,360",
                         "visibility level.hitscope guard --range 200 --cone 90 --facing 45 -o view.png"},
            .run = runVisibility};
}

} // namespace hitscope::cli
