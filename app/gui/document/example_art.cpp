#include "example_art.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QDir>

namespace hitscope::gui {
namespace {

bool hasBuiltInArt(const Sprite& sprite) {
    const auto* art = std::get_if<FileArt>(&sprite.art);
    return art != nullptr && art->file.path.startsWith(':');
}

QString copyIn(const QDir& folder, const QString& file) {
    return folder.absoluteFilePath(QFileInfo(file).fileName());
}

/// "fight-art", or the first of "fight-art-2" and so on where the copies replace nothing.
QDir folderForCopies(const QStringList& files, const QString& scenePath) {
    const QFileInfo scene(scenePath);
    for (int number = 1;; ++number) {
        QDir folder(
            scene.absoluteDir().filePath(scene.completeBaseName() + "-art" +
                                         (number > 1 ? '-' + QString::number(number) : QString())));
        if (std::ranges::none_of(files, [&](const QString& file) {
                return QFileInfo::exists(copyIn(folder, file)) &&
                       readFile(copyIn(folder, file)) != readFile(file);
            }))
            return folder;
    }
}

} // namespace

Scene withExampleArtEmbedded(const Scene& scene) {
    Scene result = scene;
    Scene stills;
    std::vector<int> places;
    for (int index = 0; index < scene.sprites.size(); ++index) {
        if (!hasBuiltInArt(scene.sprites[index]))
            continue;
        Sprite& sprite = result.sprites.edit(index);
        if (!sprite.loaded.hasFrames()) {
            stills.sprites.push_back(sprite);
            places.push_back(index);
            continue;
        }
        std::get<FileArt>(sprite.art).file.savedAbsolute = true;
        if (sprite.hitboxes && sprite.hitboxes->file.path.startsWith(':'))
            sprite.hitboxes =
                std::make_shared<HitboxSheet>(HitboxSheet{.frames = sprite.hitboxes->frames});
    }
    stills = selfContained(stills);
    for (int index = 0; index < stills.sprites.size(); ++index)
        result.sprites.edit(places[index]) = stills.sprites[index];
    return result;
}

Scene withExampleArtCopied(const Scene& scene, const QString& path) {
    Scene result = withExampleArtEmbedded(scene);
    for (int index = 0; index < result.sprites.size(); ++index) {
        if (!hasBuiltInArt(result.sprites[index]))
            continue;
        Sprite& sprite = result.sprites.edit(index);
        const QDir folder = folderForCopies(sprite.loaded.art->files, path);
        // If this fails, writing says why.
        QDir().mkdir(folder.path());
        for (const QString& file : sprite.loaded.art->files)
            if (!QFileInfo::exists(copyIn(folder, file)))
                std::ignore =
                    writeFile(copyIn(folder, file), readFile(file), {.holdsUsersWork = true});
        FilePath& file = std::get<FileArt>(sprite.art).file;
        file = {copyIn(folder, file.path)};
    }
    return result;
}

} // namespace hitscope::gui
