#include "studying.h"
#include "terminal.h"

#include <hitscope/report/studies/engines.h>

namespace hitscope::cli {
namespace {

QStringList engineTable(const EngineComparison& comparison) {
    std::vector<QStringList> rows{{"engine", "solid when", "answer", ""}};
    for (const EngineAnswer& answer : comparison.answers)
        rows.push_back({factsOf(answer.engine).key, answer.notation, answerPhrase(answer),
                        answer.approximation.isEmpty() ? QString() : "approximate: " + answer.approximation});
    return tableLines(rows, Qt::AlignLeft);
}

Exit runEngines(const Invocation& invocation) {
    const QStringList& arguments = invocation.arguments();
    const PreparedScene scene = invocation.scene(arguments[0]);
    const EngineComparison comparison = studyOf(arguments[0], [&] {
        const int a = scene.spriteIndex(arguments[1]);
        return compareEngines(scene, a, scene.spriteIndex(arguments[2]), terminalProgress("Comparing engines"));
    });
    deliverStudy(invocation,
                 {[&] { return sentences(scene, comparison) + engineTable(comparison); },
                  [&] { return studyJson(scene, comparison); }, [&] { return studySection(scene, comparison); }});
    return Exit::Done;
}

} // namespace

Command enginesCommand() {
    return {.name = "engines",
            .arguments = "SCENE A B",
            .fewestArguments = 3,
            .mostArguments = 3,
            .summary = "Test two sprites under every engine's rules, and show where they disagree.",
            .formats = {"text", "json", "png"},
            .overridesSettings = true,
            .examples = {"engines level.hitscope ship laser", "engines level.hitscope ship laser -o engines.png"},
            .run = runEngines};
}

} // namespace hitscope::cli
