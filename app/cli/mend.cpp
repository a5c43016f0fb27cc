#include "invocation.h"
#include "terminal.h"

#include <hitscope/base/error_context.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/maps/leak_fixes.h>
#include <hitscope/maps/modules.h>
#include <hitscope/scene/edits.h>
#include <hitscope/studies/gaps/gaps_study.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

/// The doorway that lies within half its own width of the point that the option gives.
const Leak& findDoorwayAt(const LeakStudy& study, const QString& option, const QString& value) {
    Options one;
    one.add(option, value);
    const std::vector<double> numbers = one.numbers(option, 2);
    const auto distance = [at = Vec2{numbers[0], numbers[1]}](const Leak& leak) {
        return (leak.middle() - at).length();
    };
    const auto nearest = std::ranges::min_element(study.doorways, {}, distance);
    if (nearest == study.doorways.end() || distance(*nearest) > nearest->width() / 2 + 1)
        Options::refuse(option,
                        "there is no open doorway at " + value + "; hitscope-cli gaps lists them");
    return *nearest;
}

PreparedScene withDoorwaysClosed(const Invocation& invocation, PreparedScene scene,
                                 const LeakOptions& options) {
    for (const QString option : {"door", "wall"}) {
        for (const QString& value : invocation.texts(option)) {
            const LeakStudy study = findLeaks(scene, options, terminalProgress("Searching"));
            const Leak& doorway = findDoorwayAt(study, option, value);
            Scene closed = scene.scene();
            if (option == "door")
                addDoorAcross(closed, study, doorway);
            else
                addLeakFixes(closed, {makeLeakFixSprite(scene, study, doorway)});
            updateModuleAttachments(scene.scene(), closed);
            scene = scene.updated(std::move(closed));
        }
    }
    return scene;
}

QString describeAdditions(const Scene& before, const Scene& after) {
    int joins = 0, seals = 0, doors = 0;
    for (int index = before.sprites.size(); index < after.sprites.size(); ++index) {
        const Sprite& added = after.sprites[index];
        if (added.map.door != Door::None)
            ++doors;
        else if (asWallShape(added) != nullptr)
            ++joins;
        else
            ++seals;
    }
    if (joins + seals + doors == 0)
        return "Found no leaks to fix.";
    QStringList counts{counted(joins, "join"), counted(seals, "seal")};
    if (doors > 0)
        counts << counted(doors, "door");
    return "Added " + listed(counts) + '.';
}

Exit runMend(const Invocation& invocation) {
    const QString& path = invocation.arguments().front();
    const LeakOptions options = readLeakOptions(invocation);
    ArtLibrary library;
    const PreparedScene scene = invocation.scene(path, library, Question::Sight);
    const Scene fixed = withFileInErrors(path, [&] {
        return fixAllLeaks(withDoorwaysClosed(invocation, scene, options), options,
                           terminalProgress("Fixing"));
    });
    if (invocation.has("output") && invocation.text("output") != "-")
        reportProblems(exportScene(fixed, invocation.text("output")));
    else
        invocation.deliver(sceneText(fixed, {}));
    printMessage(describeAdditions(scene.scene(), fixed));
    return Exit::Done;
}

} // namespace

Command mendCommand() {
    std::vector<Option> options = leakOptions();
    options.push_back(
        {"door", "X,Y", "put a closed door in the doorway at this point; may be repeated"});
    options.push_back({"wall", "X,Y", "wall up the doorway at this point; may be repeated"});
    return {.name = "mend",
            .arguments = "SCENE",
            .summary = "Write a copy of a scene with every gap sealed and every loose end joined. "
                       "Doorways stay open.",
            .options = options,
            .formats = {"json"},
            .extraOutput = "scene",
            .overridesSettings = true,
            .examples = {"mend level.hitscope -o mended.hitscope",
                         "mend level.hitscope --reach 16 --max-width 4 -o mended.hitscope",
                         "mend level.hitscope --door 320,160 -o mended.hitscope"},
            .run = runMend};
}

} // namespace hitscope::cli
