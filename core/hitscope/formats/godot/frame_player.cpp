#include <hitscope/formats/godot/frame_player.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/shape_plan.h>
#include <hitscope/formats/level/level_builder.h>

namespace hitscope::godot {
namespace {

/// The animations of the SpriteFrames. For a sprite sheet: one with every frame, and then those
/// that the scene's AnimationPlayers play.
std::vector<Animation> listAnimationsToExport(const ShapedScene& scene) {
    std::vector<Animation> all;
    for (int frame = 0; frame < std::ssize(scene.sprite.frames); ++frame) {
        const SpriteFrame& spriteFrame = scene.sprite.frames[frame];
        if (spriteFrame.index == 0)
            all.push_back({spriteFrame.animation.isEmpty() ? "all frames" : spriteFrame.animation});
        all.back().frames.push_back(frame);
    }
    if (scene.sprite.frames.front().animation.isEmpty())
        all.insert(all.end(), scene.played.begin(), scene.played.end());
    return all;
}

class AnimationTextBuilder {
public:
    AnimationTextBuilder(const Syntax& syntax, const ShapedScene& scene, const Animation& animation)
        : syntax_(syntax), frames_(animation.frames) {
        for (const int frame : frames_) {
            const int milliseconds = scene.sprite.frames[frame].art.milliseconds;
            times_.push_back(times_.back() + (milliseconds > 0 ? milliseconds : 100) / 1000.0);
        }
        text = "resource_name = " + quoteText(animation.name) +
               "\nlength = " + numberText(times_.back()) +
               (syntax.godot == 3 ? "\nloop = true\n" : "\nloop_mode = 1\n");
    }

    /// Adds a value track with a key at each frame where the value changes.
    void addTrack(const QString& path, const std::function<QByteArray(int frame)>& valueOnFrame) {
        std::vector<double> times;
        QByteArrayList values;
        for (std::size_t index = 0; index < frames_.size(); ++index)
            if (const QByteArray value = valueOnFrame(frames_[index]);
                values.isEmpty() || values.back() != value) {
                times.push_back(times_[index]);
                values << value;
            }
        const QByteArray key = "tracks/" + QByteArray::number(tracks_) + '/';
        ++tracks_;
        const QByteArray reals = syntax_.godot == 3 ? "PoolRealArray" : "PackedFloat32Array";
        text += key + "type = \"value\"\n" + key + "path = NodePath(" + quoteText(path) + ")\n" +
                key + "interp = 0\n" + key +
                "keys = {\n\"times\": " + syntax_.numbers(reals, times) +
                ",\n\"transitions\": " + syntax_.numbers(reals, std::vector(times.size(), 1.0)) +
                ",\n\"update\": 1,\n\"values\": " + syntax_.list(values) + "\n}\n";
    }

    QByteArray text;

private:
    const Syntax& syntax_;
    const std::vector<int>& frames_;
    std::vector<double> times_{0};
    int tracks_ = 0;
};

} // namespace

void addFramePlayer(SceneEditor& editor, const ShapedScene& scene,
                    const std::vector<SwitchedShape>& shapes, const QByteArray& settings) {
    const Syntax& syntax = editor.syntax;
    const std::vector<SpriteFrame>& frames = scene.sprite.frames;
    const QString& sprite = scene.tree.nodes()[scene.sprite.node].path;
    UniqueNames names;
    QByteArrayList entries;
    const std::vector<Animation> animations = listAnimationsToExport(scene);
    // Each animation must switch off the shapes of all the others.
    if (const std::int64_t tracks = std::ssize(animations) * std::ssize(shapes);
        tracks > limits::godotTracks)
        refuseAsTooLarge(scene, counted(tracks, "animation track"), limits::godotTracks);
    for (const Animation& animation : animations) {
        AnimationTextBuilder builder(syntax, scene, animation);
        if (!frames.front().animation.isEmpty())
            builder.addTrack(sprite + ":animation",
                             [&](int frame) { return syntax.name(frames[frame].animation); });
        builder.addTrack(sprite + ":frame",
                         [&](int frame) { return QByteArray::number(frames[frame].index); });
        for (const SwitchedShape& shape : shapes)
            builder.addTrack(shape.path + ":disabled",
                             [&](int frame) { return shape.isOn[frame] ? "false" : "true"; });
        // An animation called RESET is never played.
        const QString name = names.take(
            animation.name == "RESET" ? "reset" : sanitiseNodeName(animation.name, "animation"));
        const QByteArray reference = editor.addResource("Animation", builder.text);
        if (syntax.godot == 3)
            entries << quoteText("anims/" + name) + " = " + reference;
        else
            entries << quoteText(name) + ": " + reference;
    }
    QByteArray properties;
    if (syntax.godot == 3) {
        properties = entries.join('\n') + '\n';
    } else {
        const QByteArray library =
            editor.addResource("AnimationLibrary", "_data = {\n" + entries.join(",\n") + "\n}\n");
        properties = "libraries = {\n\"\": " + library + "\n}\n";
    }
    editor.addNode(exportedPlayerName, "AnimationPlayer", ".",
                   [&](const QString&) { return QByteArray(settings + properties); });
}

} // namespace hitscope::godot
