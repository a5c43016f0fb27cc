#include "godot_import.h"

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/io/json.h>
#include <hitscope/studies/options.h>

#include <QDir>

namespace hitscope::cli {
namespace {

QStringList makeRelative(const GodotProjectListing& project, QStringList paths) {
    for (QString& path : paths)
        path = QDir(project.folder).relativeFilePath(path);
    return paths;
}

std::uint32_t parseSightLayer(const QString& word, const Level& level) {
    if (const auto ray = std::ranges::find(level.rays, word, &LevelRay::name);
        ray != level.rays.end())
        return ray->mask;
    int number = word.toInt();
    for (const auto& [named, name] : level.layerNames.asKeyValueRange())
        if (number == 0 && name.compare(word, Qt::CaseInsensitive) == 0)
            number = named;
    if (number < 1 || number > collisionLayerCount)
        Options::refuse("sight-by",
                        inQuotes(word) +
                            " is not a layer from 1 to 32, or the name of a layer or a ray" +
                            didYouMean(word, level.layerNames.values() << "occluders"));
    return std::uint32_t{1} << (number - 1);
}

} // namespace

QByteArray listProjectScenes(const GodotProjectListing& project, bool asJson) {
    const QString main = project.mainScene.isEmpty()
                             ? QString()
                             : QDir(project.folder).relativeFilePath(project.mainScene);
    const QStringList levels = makeRelative(project, project.levels);
    const QStringList characters = makeRelative(project, project.characters);
    if (asJson)
        return jsonDocument({{"project", project.name},
                             {"mainScene", main},
                             {"levels", levels},
                             {"characters", characters}});
    QStringList lines{printable(project.name)};
    for (const auto& [noun, paths] : {std::pair("level", levels), {"character", characters}}) {
        lines << counted(paths.size(), noun);
        for (const QString& path : paths)
            lines << "  " + printable(path) + (path == main ? " (the main scene)" : "");
    }
    return lines.join('\n').toUtf8() + '\n';
}

QString chooseProjectLevel(const GodotProjectListing& project, const QString& name) {
    if (name.isEmpty() && project.firstLevel().isEmpty())
        throw InputError(project.folder + "/project.godot", {},
                         "none of its scenes is a level: none has tiles or several bodies");
    if (name.isEmpty())
        return project.firstLevel();
    if (const QFileInfo file(
            QDir(project.folder).filePath(name.startsWith("res://") ? name.mid(6) : name));
        file.isFile())
        return file.absoluteFilePath();
    for (const QString& level : project.levels)
        if (QFileInfo(level).completeBaseName() == name)
            return level;
    const QString nearest = didYouMean(name, makeRelative(project, project.levels));
    Options::refuse("level", "the project has no level called " + inQuotes(name) +
                                 (nearest.isEmpty() ? "; --list shows its levels" : nearest));
}

void chooseSightBlockers(Scene& scene, const Level& level, const QString& choice) {
    if (!level.engine)
        Options::refuse("sight-by", "this is for a Godot level; for others, give --block-sight");
    std::uint32_t mask = 0;
    bool usesOccluders = false;
    for (const QString& word : choice.split(',')) {
        if (word.trimmed() == "occluders")
            usesOccluders = true;
        else
            mask |= parseSightLayer(word.trimmed(), level);
    }
    if (usesOccluders && !hasImportedLayers(scene, occluderGroup()))
        Options::refuse("sight-by", "the level has no light occluders");
    scene.settings.sightLayers = mask;
    setLayersBlockSight(scene, occluderGroup(), usesOccluders);
}

QStringList describeSightBlockers(const Scene& scene, const Level& level) {
    if (!level.engine || !scene.settings.sightLayers)
        return {};
    QStringList lines{"Sight is blocked by " +
                      printable(layersPhrase(*scene.settings.sightLayers, level.layerNames)) + '.'};
    for (const LevelRay& ray : level.rays)
        lines << "  The RayCast2D " + printable(ray.name) + " scans " +
                     printable(layersPhrase(ray.mask, level.layerNames)) + '.';
    return lines;
}

} // namespace hitscope::cli
