#include <hitscope/formats/godot/export/scene_export.h>

#include <hitscope/formats/export/new_file.h>
#include <hitscope/formats/godot/export/frame_player.h>
#include <hitscope/formats/godot/export/scene_writer.h>
#include <hitscope/formats/godot/export/tile_set_writer.h>

#include <QFileInfo>

namespace hitscope::godot {
namespace {

template <int Version>
QByteArray newSceneForExport(const ShapeExport& request, const Art* art, NewShapes& shapes,
                             ExportedShapes& exported) {
    const QString& artFile = request.sheet.image.path;
    if (artFile.endsWith(".tscn"))
        shapes.note("a new scene keeps only the frames and shapes of " +
                    QFileInfo(artFile).fileName() + ", and its root is a StaticBody2D");
    const NewFile file = planNewFile(request, art, shapes, exported);
    return writeNewScene(file, Version, shapes);
}

bool showsFrames(const Moment& moment) {
    return moment.animation >= 0 && moment.setsPicture;
}

QByteArray writeShapes(const QByteArray& text, const QString& path, int version, NewShapes& shapes,
                       bool mayAddPlayer) {
    ReadContext reading;
    Project project(path, reading);
    project.setVersion(version);
    const TextResource& file = project.parse(text, path);
    SpriteReader sprites(project);
    if (const std::optional<TileSet> tileSet = readTileSetFile(file, project, sprites.textures())) {
        EditedFiles files(tileSet->version);
        writeTileShapes(*tileSet, project, shapes, files);
        return shapes.takeChanges(files.finish(file));
    }
    const NodeTree tree(project, file, RootPosition::AtOrigin);
    const ShapedScene scene(tree, findSceneCharacter(tree), sprites);
    SceneEditor editor(tree);
    NewShapes attempt = shapes;
    const QStringList unplayed = writeCharacterShapes(scene, attempt, editor);
    if (!unplayed.isEmpty() && mayAddPlayer && scene.cellCount > 1 &&
        std::ranges::none_of(scene.moments, showsFrames)) {
        SceneEditor withPlayer(tree);
        addFramePlayer(withPlayer, scene);
        shapes.note(
            QString("the frames have different shapes and no AnimationPlayer shows them, so \"%1\" "
                    "is added; play that in "
                    "place of the sprite's own animation, or export one frame's shapes for all")
                .arg(exportedPlayerName));
        return writeShapes(withPlayer.finish().front().after, path, version, shapes, false);
    }
    shapes = attempt;
    noteUnplayedFrames(unplayed, shapes);
    return shapes.takeChanges(editor.finish());
}

template <int Version>
QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    return writeShapes(text, path, Version, shapes, true);
}

template <int Version>
QString findVersionMismatch(const QByteArray& text, const QString& path) {
    ReadContext reading;
    const int version =
        std::max(parseTextResource(text, path)->godot, Project(path, reading).version());
    if (version == Version)
        return {};
    return QString("it is a scene of Godot %1; export to godot%1").arg(version);
}

template <int Version>
constexpr ShapeWriter makeSceneWriter(const char* word, int order, const char* engineName) {
    return {
        .word = word,
        .order = order,
        .suffixes = "tscn tres",
        .engineName = engineName,
        .fileType = "Godot scene",
        .description =
            "A scene with the sprite and its shapes. Hit, hurt and sensor shapes go into areas.",
        .newFile = newSceneForExport<Version>,
        .withShapes = withShapes<Version>,
        .findMismatch = findVersionMismatch<Version>,
        .asCopy = removeUid,
        .holdsOneCharacter = true};
}

} // namespace

const ShapeWriter godot3Writer = makeSceneWriter<3>("godot3", 10, "Godot 3");
const ShapeWriter godot4Writer = makeSceneWriter<4>("godot4", 20, "Godot 4");

} // namespace hitscope::godot
