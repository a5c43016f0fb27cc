#include <hitscope/formats/godot/export/frame_player.h>

#include <hitscope/formats/godot/export/track_editor.h>
#include <hitscope/formats/level/level_builder.h>

namespace hitscope::godot {
namespace {

/// `cells` are those of one animation of the sprite, or all of its sheet.
QByteArray writeFrameAnimation(const Syntax& syntax, const QString& sprite, const QString& name,
                               std::span<const Moment> cells) {
    std::vector<TrackKey> frames;
    double length = 0;
    for (const Moment& cell : cells) {
        frames.push_back({length, QByteArray::number(cell.sprite.cell.index)});
        // Frames shorter than this could not be told apart by their keys.
        const int milliseconds = cell.sprite.art.milliseconds;
        length += milliseconds > 0 ? std::max(milliseconds / 1000.0, 2 * sameTime) : 0.1;
    }
    QByteArray text = "resource_name = " + quoteText(name) + "\nlength = " + numberText(length) +
                      (syntax.godot == 3 ? "\nloop = true\n" : "\nloop_mode = 1\n");
    const QString& animation = cells.front().sprite.cell.animation;
    if (!animation.isEmpty())
        text += writeDiscreteTrack(syntax, 0, sprite + ":animation", {{0, syntax.name(animation)}});
    return text +
           writeDiscreteTrack(syntax, animation.isEmpty() ? 0 : 1, sprite + ":frame", frames);
}

} // namespace

void addFramePlayer(SceneEditor& editor, const ShapedScene& scene) {
    const Syntax& syntax = editor.syntax;
    const std::span<const Moment> cells = std::span(scene.moments).first(scene.cellCount);
    UniqueNames names;
    QByteArrayList entries;
    for (auto first = cells.begin(), end = first; first != cells.end(); first = end) {
        end = std::find_if(first + 1, cells.end(),
                           [](const Moment& cell) { return cell.sprite.cell.index == 0; });
        const QString& own = first->sprite.cell.animation;
        // An animation called RESET is never played.
        const QString name =
            names.take(own == "RESET" ? "reset" : sanitiseNodeName(own, "all frames"));
        const QByteArray reference = editor.resources().addResource(
            "Animation", writeFrameAnimation(syntax, scene.tree[scene.nodes.mainSprite].path, name,
                                             {first, end}));
        entries << (syntax.godot == 3 ? quoteText("anims/" + name) + " = "
                                      : quoteText(name) + ": ") +
                       reference;
    }
    QByteArray properties = entries.join('\n') + '\n';
    if (syntax.godot == 4) {
        const QByteArray library = editor.resources().addResource(
            "AnimationLibrary", "_data = {\n" + entries.join(",\n") + "\n}\n");
        properties = "libraries = {\n\"\": " + library + "\n}\n";
    }
    editor.addNode(exportedPlayerName, "AnimationPlayer", ".",
                   [&](const QString&) { return properties; });
}

} // namespace hitscope::godot
