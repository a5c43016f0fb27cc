#include <hitscope/formats/level_import.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/reader_limits.h>
#include <hitscope/scene/phrases.h>

#include <QFileInfo>
#include <QSet>

namespace hitscope {
namespace {

class UniqueIds {
public:
    QString take(const QString& wanted) {
        QString id = wanted;
        while (taken_.contains(id))
            id = wanted + ' ' + QString::number(++repeats_[wanted] + 1);
        taken_.insert(id);
        return id;
    }

private:
    QSet<QString> taken_;
    QHash<QString, int> repeats_;
};

/// A line between every two pieces is a help with a few of them, and a thicket with more.
constexpr int mostJoinedPieces = 12;

} // namespace

LoadedScene importLevel(ArtLibrary& library, const QString& path, const QString& level, const LayerRoles& roles,
                        const Progress& progress) {
    const auto source = library.level(QFileInfo(path).absoluteFilePath(), level, progress);
    LoadedScene result{.scene = {.untestedGroups = {{levelGroup(), levelGroup()}}}, .problems = source->warnings};
    Scene& scene = result.scene;
    UniqueIds ids;
    for (const LevelLayer& layer : source->layers) {
        const LayerRole role = roles.value(layer.key, layer.guess);
        if (!role.imported)
            continue;
        for (Sprite sprite : layer.sprites) {
            sprite.id = ids.take(sprite.id);
            sprite.collides = role.collides;
            sprite.blocksSight = role.blocksSight;
            if (const QString cause = limitBroken(sprite); !cause.isEmpty())
                throw InputError(path, "layer " + inQuotes(layer.key),
                                 inQuotes(sprite.id) + " cannot be placed: " + cause);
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
