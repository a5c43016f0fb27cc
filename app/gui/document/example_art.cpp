#include "example_art.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QDir>
#include <QStandardPaths>

namespace hitscope::gui {
namespace {

bool hasBuiltInArt(const Sprite& sprite) {
    const auto* art = std::get_if<FileArt>(&sprite.art);
    return art != nullptr && art->file.path.startsWith(':');
}

QString makeCopyPath(const QDir& folder, const QString& file) {
    return folder.absoluteFilePath(QFileInfo(file).fileName());
}

/// "fight-art", or the first of "fight-art-2" and so on where the copies replace nothing.
QDir chooseCopyFolder(const QStringList& files, const QString& scenePath) {
    const QFileInfo scene(scenePath);
    for (int number = 1;; ++number) {
        QString name = scene.completeBaseName() + "-art";
        if (number > 1)
            name += '-' + QString::number(number);
        QDir folder(scene.absoluteDir().filePath(name));
        const auto wouldOverwrite = [&](const QString& file) {
            const QString copy = makeCopyPath(folder, file);
            return QFileInfo::exists(copy) && readFile(copy) != readFile(file);
        };
        if (std::ranges::none_of(files, wouldOverwrite))
            return folder;
    }
}

} // namespace

Scene withExampleArtEmbedded(const Scene& scene) {
    Scene result = scene;
    Scene stills;
    std::vector<int> stillIndices;
    for (int index = 0; index < scene.sprites.size(); ++index) {
        if (!hasBuiltInArt(scene.sprites[index]))
            continue;
        Sprite& sprite = result.sprites.edit(index);
        if (!sprite.loaded.hasFrames()) {
            stills.sprites.push_back(sprite);
            stillIndices.push_back(index);
            continue;
        }
        std::get<FileArt>(sprite.art).file.savedAbsolute = true;
        if (sprite.hitboxes && sprite.hitboxes->file.path.startsWith(':'))
            sprite.hitboxes =
                std::make_shared<HitboxSheet>(HitboxSheet{.frames = sprite.hitboxes->frames});
    }
    stills = selfContained(stills);
    for (int index = 0; index < stills.sprites.size(); ++index)
        result.sprites.edit(stillIndices[index]) = stills.sprites[index];
    return result;
}

Scene withExampleArtCopied(const Scene& scene, const QString& path) {
    Scene result = withExampleArtEmbedded(scene);
    for (int index = 0; index < result.sprites.size(); ++index) {
        if (!hasBuiltInArt(result.sprites[index]))
            continue;
        Sprite& sprite = result.sprites.edit(index);
        const QDir folder = chooseCopyFolder(sprite.loaded.art->files, path);
        // If this fails, writing says why.
        QDir().mkdir(folder.path());
        for (const QString& file : sprite.loaded.art->files)
            if (!QFileInfo::exists(makeCopyPath(folder, file)))
                std::ignore =
                    writeFile(makeCopyPath(folder, file), readFile(file), {.holdsUsersWork = true});
        FilePath& file = std::get<FileArt>(sprite.art).file;
        file = {makeCopyPath(folder, file.path)};
    }
    return result;
}

QString copyExampleFolder(const QString& name, const QString& copyName) {
    const QDir builtIn(":/examples/" + name);
    const QDir copy(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + '/' +
                    copyName);
    copy.mkpath(".");
    for (const QString& file : builtIn.entryList(QDir::Files))
        if (!copy.exists(file))
            std::ignore = writeFile(copy.filePath(file), readFile(builtIn.filePath(file)),
                                    {.holdsUsersWork = true});
    return copy.path();
}

} // namespace hitscope::gui
