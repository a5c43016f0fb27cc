#include <hitscope/formats/godot/project_listing.h>

#include <hitscope/formats/godot/level/level_nodes.h>
#include <hitscope/io/files.h>

#include <QFileInfo>

namespace hitscope {
namespace {

enum class SceneUse { Level, Character, Other };

SceneUse classifyScene(godot::Project& project, const QString& path) {
    const godot::TextResource* file = project.load(path);
    if (file == nullptr)
        return SceneUse::Other;
    const godot::LevelNodes nodes(project, *file);
    if (nodes.isLevel())
        return SceneUse::Level;
    const bool hasShapes = std::ranges::any_of(nodes.tree.nodes(), &godot::Node::isShape);
    return hasShapes && std::ranges::any_of(nodes.tree.nodes(), godot::isSprite)
               ? SceneUse::Character
               : SceneUse::Other;
}

ReadContext makeMeasuringContext(const Progress& progress = {}) {
    ReadContext reading(progress);
    reading.onlyMeasures = true;
    return reading;
}

} // namespace

bool isGodotProject(const QString& path) {
    const QFileInfo file(path);
    return file.isDir() ? QFileInfo::exists(path + "/project.godot")
                        : file.fileName() == "project.godot";
}

GodotProjectListing listGodotProject(const QString& path, const Progress& progress) {
    const QFileInfo given(path);
    const QString folder =
        QDir::cleanPath(given.isDir() ? given.absoluteFilePath() : given.absolutePath());
    const QString settingsFile = folder + "/project.godot";
    readFile(settingsFile);
    ReadContext reading(progress);
    godot::Project settings(settingsFile, reading);
    GodotProjectListing listing{
        folder, settings.name().isEmpty() ? QDir(folder).dirName() : settings.name(),
        settings.mainScene()};

    QStringList scenes = godot::listProjectFiles(folder, {"tscn"});
    // Add-ons bring scenes for the editor, and demos of their own.
    scenes.removeIf([&](const QString& scene) {
        return scene.startsWith(folder + "/addons/") && scene != listing.mainScene;
    });
    std::vector<SceneUse> uses(scenes.size(), SceneUse::Other);
    std::vector<std::optional<Problem>> failures(scenes.size());
    parallelFor(uses.size(), progress, [&](std::size_t index) {
        const QString& scene = scenes.at(static_cast<qsizetype>(index));
        try {
            ReadContext ofScene = makeMeasuringContext(progress.stage(0, 0));
            godot::Project project(scene, ofScene);
            uses[index] = classifyScene(project, scene);
        } catch (const InputError& error) {
            failures[index] = error.problem();
            failures[index]->severity = Severity::Warning;
        }
    });
    for (std::size_t index = 0; index < uses.size(); ++index) {
        if (uses[index] != SceneUse::Other)
            (uses[index] == SceneUse::Level ? listing.levels : listing.characters)
                << scenes[static_cast<qsizetype>(index)];
        if (failures[index])
            listing.unread << scenes[static_cast<qsizetype>(index)];
        if (failures[index] && std::ranges::count(listing.warnings, *failures[index]) == 0)
            listing.warnings.push_back(*failures[index]);
    }
    return listing;
}

bool isGodotLevel(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    try {
        ReadContext reading = makeMeasuringContext();
        godot::Project project(absolute, reading);
        return path.endsWith(".tscn") && classifyScene(project, absolute) == SceneUse::Level;
    } catch (const InputError&) {
        // Whoever reads the file next reports the error.
        return false;
    }
}

} // namespace hitscope
