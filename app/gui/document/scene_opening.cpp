#include "document/scene_opening.h"

#include <hitscope/formats/art_library.h>

#include <QFileInfo>

namespace hitscope::gui {

Document::Contents readSceneFile(const QString& path, const Progress& progress) {
    const auto library = std::make_shared<ArtLibrary>();
    const FileStamp stamp = FileStamp::of(path);
    LoadedScene loaded = loadScene(path, *library, progress);
    return {.scene = std::move(loaded.scene),
            .path = path,
            .library = library,
            .warnings = std::move(loaded.problems),
            .stamp = stamp};
}

Document::Contents readExampleScene(const QString& path, const Progress& progress) {
    Document::Contents contents = readSceneFile(path, progress);
    contents.title = QFileInfo(path).fileName();
    contents.path.clear();
    return contents;
}

Document::Contents readUntitledScene(Scene scene, const QString& title, const Progress& progress) {
    const auto library = std::make_shared<ArtLibrary>();
    for (int index = 0; index < scene.sprites.size(); ++index) {
        Sprite& sprite = scene.sprites.edit(index);
        if (sprite.hitboxes)
            sprite.hitboxes = library->sheets().sheet(sprite.hitboxes->file.path);
        sprite.setLoaded(library->load(sprite, progress));
    }
    return {.scene = std::move(scene), .title = title, .library = library};
}

Document::Contents readLevelScene(const std::shared_ptr<ArtLibrary>& library, const QString& path,
                                  const QString& name, const LayerRoles& roles,
                                  const Progress& progress) {
    LoadedScene loaded = importLevel(*library, path, name, roles, {}, progress);
    return {.scene = std::move(loaded.scene),
            .title = QFileInfo(path).completeBaseName(),
            .library = library,
            .warnings = std::move(loaded.problems)};
}

Level withChosenRoles(Level level, const Scene& scene, const QString& path) {
    if (!wasImportedFrom(scene, path))
        return level;
    for (LevelLayer& layer : level.layers) {
        if (!scene.import->layers.value(layer.key).chosen)
            continue;
        layer.guess = chooseLayerRole(scene, layer);
        layer.isUnsure = false;
    }
    return level;
}

void updateFromLevel(Workspace& workspace, const Level& offered, LayerRoles roles) {
    // A role that is given overrides what the user has set on single sprites, so only changed ones
    // are.
    for (const LevelLayer& layer : offered.layers)
        if (roles.value(layer.key) == layer.guess)
            roles.remove(layer.key);
    Document& document = workspace.document;
    const bool done = document.commit("Update from Level", [&](Scene& scene) {
        const QString path = scene.import->file.path;
        scene = importLevel(*document.library(), path, offered.savedName, roles, scene).scene;
    });
    if (done)
        emit workspace.noticed("Updated the scene from its level, and kept what you added.");
}

bool isOnlyMoved(const Document& document, const Scene& opened) {
    Scene scene = document.scene();
    scene.settings = opened.settings;
    for (int index = 0; index < std::min(scene.sprites.size(), opened.sprites.size()); ++index) {
        scene.sprites.edit(index).pose = opened.sprites[index].pose;
        scene.sprites.edit(index).loaded = opened.sprites[index].loaded;
    }
    return scene == opened && document.editedSheets().isEmpty();
}

} // namespace hitscope::gui
