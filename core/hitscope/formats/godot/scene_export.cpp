#include <hitscope/formats/godot/scene_writer.h>

#include <hitscope/formats/export/new_file.h>
#include <hitscope/formats/godot/text_resource.h>

#include <QFileInfo>

namespace hitscope::godot {
namespace {

template <int Version>
QByteArray newSceneForExport(const ShapeExport& request, const Art* art, NewShapes& shapes,
                             ExportedShapes& exported) {
    const QString& artFile = request.sheet.image.path;
    if (artFile.endsWith(".tscn"))
        shapes.note("a new scene keeps only the frames and shapes of " +
                    QFileInfo(artFile).fileName() +
                    ": the sprite has a scale of 1, and the root is a StaticBody2D");
    const NewFile file = planNewFile(request, art, shapes, exported);
    return writeNewScene(file, Version, shapes);
}

template <int Version>
QString findVersionMismatch(const QByteArray& text, const QString& path) {
    const int version = parseTextResource(text, path)->godot;
    if (version == 0 || version == Version)
        return {};
    return QString("it is a scene of Godot %1; export to godot%1").arg(version);
}

template <int Version>
constexpr ShapeWriter makeSceneWriter(const char* word, int order, const char* engineName) {
    return {
        .word = word,
        .order = order,
        .suffixes = "tscn",
        .engineName = engineName,
        .fileType = "Godot scene",
        .description =
            "A scene with the sprite and its shapes. Hit, hurt and sensor shapes go into areas.",
        .newFile = newSceneForExport<Version>,
        .withShapes = withShapes,
        .findMismatch = findVersionMismatch<Version>,
        .holdsOneCharacter = true};
}

} // namespace

const ShapeWriter godot3Writer = makeSceneWriter<3>("godot3", 10, "Godot 3");
const ShapeWriter godot4Writer = makeSceneWriter<4>("godot4", 20, "Godot 4");

} // namespace hitscope::godot
