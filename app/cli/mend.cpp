#include "invocation.h"
#include "terminal.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/report/studies/gaps.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/naming.h>
#include <hitscope/scene/phrases.h>
#include <hitscope/sight/mending.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

Exit runMend(const Invocation& invocation) {
    const QString& path = invocation.arguments().front();
    const LeakOptions options = leakOptionsOf(invocation);
    const PreparedScene scene = invocation.scene(path);
    const Scene whole = naming(path, [&] { return mended(scene, options, terminalProgress("Mending")); });
    if (invocation.has("output") && invocation.text("output") != "-")
        exportScene(whole, invocation.text("output"));
    else
        invocation.deliver(sceneText(whole, {}));
    int joins = 0, seals = 0;
    for (int index = scene.scene().sprites.size(); index < whole.sprites.size(); ++index)
        ++(wallShapeOf(whole.sprites[index]) != nullptr ? joins : seals);
    printMessage(joins + seals == 0 ? "Found no leak to mend."
                                    : "Added " + counted(joins, "join") + " and " + counted(seals, "seal") + '.');
    return Exit::Done;
}

} // namespace

Command mendCommand() {
    return {.name = "mend",
            .arguments = "SCENE",
            .summary = "Write a copy of a scene with every gap sealed and every loose end joined.",
            .options = leakOptions(),
            .formats = {"json"},
            .product = "scene",
            .overridesSettings = true,
            .examples = {"mend level.hitscope -o mended.hitscope",
                         "mend level.hitscope --reach 16 --max-width 4 -o mended.hitscope"},
            .run = runMend};
}

} // namespace hitscope::cli
