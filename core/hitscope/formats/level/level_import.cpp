#include <hitscope/formats/level/level_import.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_builder.h>
#include <hitscope/scene/phrases.h>

#include <QFileInfo>

namespace hitscope {
namespace {

/// A line between every two pieces is a help with a few of them, and a thicket with more.
constexpr int mostJoinedPieces = 12;

} // namespace

LoadedScene importLevel(ArtLibrary& library, const QString& path, const QString& level, const LayerRoles& roles,
                        const Progress& progress) {
    const auto source = library.level(QFileInfo(path).absoluteFilePath(), level, progress);
    LoadedScene result{.scene = {.untestedGroups = {{levelGroup(), levelGroup()}}}, .problems = source->warnings};
    Scene& scene = result.scene;
    UniqueNames ids;
    for (const LevelLayer& layer : source->layers) {
        const LayerRole role = roles.value(layer.key, layer.guess);
        if (!role.imported)
            continue;
        for (Sprite sprite : layer.sprites) {
            sprite.id = ids.take(sprite.id);
            sprite.collides = role.collides;
            sprite.blocksSight = role.blocksSight;
            scene.sprites.push_back(std::move(sprite));
        }
        for (const Piece& piece : layer.pieces)
            scene.pieces.push_back({ids.take(piece.id), piece.position});
    }
    if (scene.pieces.size() > mostJoinedPieces) {
        scene.lines.emplace();
        result.problems.push_back({Severity::Warning,
                                   path,
                                   {},
                                   "it has " + counted(scene.pieces.size(), "point") +
                                       ", too many for a sight line between every two; add the lines that you want"});
    }
    return result;
}

} // namespace hitscope
