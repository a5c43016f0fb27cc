#include "godot_import.h"
#include "invocation.h"
#include "terminal.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

/// The layers that a key, a name or a group's key stands for; failing that, those of each part
/// between commas.
QStringList findLayerKeys(const QString& option, const QString& name, const Level& level) {
    QStringList all;
    QStringList found;
    for (const LevelLayer& layer : level.layers) {
        if (layer.key == name)
            return {name};
        all << layer.key;
        if (name == "*" || layer.name.compare(name, Qt::CaseInsensitive) == 0 ||
            (layer.key + '/').startsWith(name + '/', Qt::CaseInsensitive))
            found << layer.key;
    }
    if (found.isEmpty() && !name.contains(',')) {
        const QString nearest = didYouMean(name, all);
        Options::refuse(option, "there is no layer called " + inQuotes(name) +
                                    (nearest.isEmpty() ? "; --list shows the layers" : nearest));
    }
    if (found.isEmpty())
        for (const QString& part : name.split(','))
            found << findLayerKeys(option, part.trimmed(), level);
    return found;
}

void applySolidByOptions(LayerRoles& roles, const Invocation& invocation, const Level& level,
                         const Scene& earlier) {
    for (const LevelLayer& layer : level.layers)
        if (roles.contains(layer.key))
            roles[layer.key].solidBy = chooseLayerRole(earlier, layer).solidBy;
    for (const QString& given : invocation.texts("solid-by")) {
        const QString named = given.section('=', 0, -2);
        const auto way = static_cast<SolidBy>(
            Options::choice("solid-by", given.section('=', -1), solidByWords()));
        const QStringList keys = findLayerKeys("solid-by", named.isEmpty() ? "*" : named, level);
        bool isUsed = false;
        for (const LevelLayer& layer : level.layers) {
            if (!keys.contains(layer.key) || std::ranges::count(layer.ways, way) == 0)
                continue;
            isUsed = true;
            LayerRole role = roles.value(layer.key, chooseLayerRole(earlier, layer));
            if (!named.isEmpty() && !roles.contains(layer.key) && !role.collides &&
                !role.blocksSight)
                role = {.collides = true, .blocksSight = true};
            role.solidBy = way;
            roles[layer.key] = role;
        }
        if (!isUsed)
            Options::refuse("solid-by",
                            (named.isEmpty() ? "no layer can" : inQuotes(named) + " cannot") +
                                " be solid by " + solidByPhrase(way) +
                                "; --list --format json shows each layer's ways");
    }
}

LayerRoles parseLayerRoles(const Invocation& invocation, const Level& level, const Scene& earlier) {
    LayerRoles roles;
    // In this order, so that --backdrop '*' leaves only what the other options name.
    for (const QString option : {"backdrop", "collide", "block-sight", "skip"})
        for (const QString& name : invocation.texts(option))
            for (const QString& key : findLayerKeys(option, name, level)) {
                LayerRole& role = roles[key];
                role.collides = role.collides || option == "collide";
                role.blocksSight = role.blocksSight || option == "block-sight";
                role.imported = option != "skip";
            }
    applySolidByOptions(roles, invocation, level, earlier);
    return roles;
}

QString describeLayerRole(const LayerRole& role) {
    if (!role.imported)
        return "skipped";
    if (role.collides)
        return role.blocksSight ? "collides and blocks sight" : "collides";
    return role.blocksSight ? "blocks sight" : "backdrop";
}

/// `chosen` has the layers whose roles are no guess.
QStringList describeLayers(const Level& level, const LayerRoles& roles, const QStringList& chosen) {
    QStringList lines;
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = roles.value(layer.key, layer.guess);
        const bool isSolid =
            role.imported && (role.collides || role.blocksSight) && !layer.ways.empty();
        QString kind = layerKindName(layer.kind);
        if (!layer.visible)
            kind += ", hidden";
        QString description = describeLayerRole(role);
        if (isSolid)
            description += ", by " + solidByPhrase(role.solidBy);
        if (layer.isUnsure && !chosen.contains(layer.key))
            description += "; unsure, so check it";
        lines << QString("  %1 (%2): %3").arg(printable(layer.key), kind, description);
    }
    return lines;
}

QByteArray listingText(const Level& level, const LayerRoles& roles) {
    QStringList lines{counted(level.levelNames.size(), "level")};
    for (const QString& name : level.levelNames)
        lines << "  " + printable(name);
    lines << counted(std::ssize(level.layers), "layer") + " in " + printable(level.name) +
                 ", back to front"
          << describeLayers(level, roles, roles.keys());
    return lines.join('\n').toUtf8() + '\n';
}

QByteArray listingJson(const Level& level, const LayerRoles& roles) {
    Json layers = Json::array();
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = roles.value(layer.key, layer.guess);
        layers.push_back({{"key", layer.key},
                          {"kind", layerKindName(layer.kind)},
                          {"visible", layer.visible},
                          {"imported", role.imported},
                          {"collides", role.collides},
                          {"blocksSight", role.blocksSight},
                          {"unsure", layer.isUnsure && !roles.contains(layer.key)}});
        if (!layer.ways.empty())
            layers.back()["solidBy"] = solidByWords()[static_cast<int>(role.solidBy)];
        for (const SolidBy way : layer.ways)
            layers.back()["ways"].push_back(solidByWords()[static_cast<int>(way)]);
    }
    return jsonDocument(
        {{"levels", level.levelNames}, {"level", level.name}, {"layers", std::move(layers)}});
}

/// Also true for a scene that no longer parses, as after a merge conflict.
bool holdsScene(const QString& path) {
    QFile file(path);
    const FileKind kind = classifyFile(path);
    if (!QFileInfo(path).isFile() || file.size() <= 0)
        return false;
    if (kind != FileKind::Unknown)
        return kind == FileKind::Scene;
    return file.open(QIODevice::ReadOnly) && file.read(1 << 16).contains("\"hitscope\"");
}

Scene loadSceneToUpdate(const QString& path, ArtLibrary& library) {
    try {
        return loadScene(path, library, terminalProgress("Reading " + path)).scene;
    } catch (const InputError& error) {
        const Problem& problem = error.problem();
        throw InputError(
            problem.file, problem.place,
            problem.cause +
                "; so that nothing in it is lost, it was left as it is. Fix it, or give --fresh");
    }
}

Exit runImport(const Invocation& invocation) {
    QString path = QFileInfo(invocation.arguments()[0]).absoluteFilePath();
    const bool isProject = isGodotProject(path);
    if (isProject) {
        const GodotProjectListing project =
            listGodotProject(path, terminalProgress("Reading " + path));
        if (invocation.has("list") && !invocation.has("level") && invocation.format() != "scene") {
            reportProblems(project.warnings);
            invocation.deliver(listProjectScenes(project, invocation.format() == "json"));
            return Exit::Done;
        }
        path = chooseProjectLevel(project, invocation.text("level"));
    }
    const QString output = invocation.text("output") == "-" ? QString() : invocation.text("output");
    if (invocation.has("list") && invocation.format() == "scene")
        Options::refuse("output", "--list writes text or json, and no scene");
    ArtLibrary library;
    const bool updates = !invocation.has("list") && !invocation.has("fresh") && holdsScene(output);
    const Scene earlier = updates ? loadSceneToUpdate(output, library) : Scene();
    const std::optional<LayerArt> own = findSourceLevel(earlier);
    const bool isSameFile = own && QFileInfo(own->file.path) == QFileInfo(path);
    QString name = isSameFile && !invocation.has("level") ? own->level : invocation.text("level");
    if (isProject)
        name.clear();
    const auto level = library.level(path, name, terminalProgress("Reading " + path));
    LayerRoles roles = parseLayerRoles(invocation, *level, earlier);
    if (invocation.has("list")) {
        reportProblems(level->warnings);
        invocation.deliver(invocation.format() == "json" ? listingJson(*level, roles)
                                                         : listingText(*level, roles));
        return Exit::Done;
    }
    LoadedScene imported = importLevel(library, path, name, roles, earlier);
    if (invocation.has("sight-by"))
        chooseSightBlockers(imported.scene, *level, invocation.text("sight-by"));
    reportProblems(imported.problems);
    reportProblems(collectImportWarnings(imported.scene, level.get()));
    if (output.isEmpty())
        invocation.deliver(sceneText(imported.scene, {}));
    else
        reportProblems(updates ? saveUpdatedScene(imported.scene, output, earlier)
                               : saveScene(imported.scene, output));
    QStringList chosen;
    for (const auto& [key, layer] : imported.scene.import->layers.asKeyValueRange()) {
        roles[key] = layer.role;
        if (layer.chosen)
            chosen << key;
    }
    const QString levelCountClause =
        level->levelNames.size() > 1
            ? ", one of " + counted(level->levelNames.size(), "level") + ','
            : "";
    printMessage(
        QString(updates ? "Updated the scene from %1 and kept what you added; it has %2 and %3:"
                        : "Imported %1 as %2 and %3:")
            .arg(inQuotes(level->name) + levelCountClause,
                 counted(imported.scene.sprites.size(), "sprite"),
                 counted(imported.scene.pieces.size(), "piece")));
    for (const QString& line : describeLayers(*level, roles, chosen))
        printMessage(line);
    for (const QString& line : describeSightBlockers(imported.scene, *level))
        printMessage(line);
    return Exit::Done;
}

} // namespace

Command importCommand() {
    return {
        .name = "import",
        .arguments = "LEVEL",
        .summary = "Make a scene of a Godot, Tiled, LDtk or Universal VTT level, or update one.",
        .options =
            {{"level", "NAME",
              "the level of a file or a Godot project that has several; the default is the first"},
             {"list", "", "list the levels, the layers and their roles, and write no scene"},
             {"fresh", "", "replace the scene that --output names, with all that was added to it"},
             {"collide", "LAYERS",
              "these layers collide; a layer that no option names has its role guessed"},
             {"block-sight", "LAYERS", "these layers block sight"},
             {"backdrop", "LAYERS",
              "these layers are only shown; * stands for all that are not named otherwise"},
             {"skip", "LAYERS", "leave these layers out"},
             {"solid-by", "[LAYERS=]WAY",
              "which part of a tile layer is solid: shapes, property, cells or pixels"},
             {"sight-by", "WHAT",
              "in a Godot level, what blocks sight: physics layers by number or name, occluders, "
              "or the path of a RayCast2D"}},
        .formats = {"text", "json"},
        .extraOutput = "scene",
        .examples = {"import town.tmx -o town.hitscope", "import world.ldtk --list",
                     "import game/project.godot --sight-by 1,Walls -o cave.hitscope",
                     "import town.tmx --solid-by Walls=cells -o town.hitscope",
                     "import town.tmx --backdrop '*' --collide Walls,Water -o town.hitscope"},
        .run = runImport};
}

} // namespace hitscope::cli
