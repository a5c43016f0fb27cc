#include <hitscope/formats/godot/frame_player.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/shape_plan.h>
#include <hitscope/formats/level/level_builder.h>

namespace hitscope::godot {
namespace {

/// Those of the SpriteFrames; or for a sheet, those that the scene plays and one of every frame.
std::vector<Animation> animationsToPlay(const ShapedScene& scene) {
    std::vector<Animation> all;
    for (int frame = 0; const SpriteFrame& own : scene.sprite.frames) {
        if (own.index == 0)
            all.push_back({own.animation.isEmpty() ? "all frames" : own.animation});
        all.back().frames.push_back(frame++);
    }
    if (scene.sprite.frames.front().animation.isEmpty())
        all.insert(all.end(), scene.played.begin(), scene.played.end());
    return all;
}

class AnimationText {
public:
    AnimationText(const Spelling& spell, const ShapedScene& scene, const Animation& animation)
        : spell_(spell), frames_(animation.frames) {
        for (const int frame : frames_) {
            const int milliseconds = scene.sprite.frames[frame].art.milliseconds;
            times_.push_back(times_.back() + (milliseconds > 0 ? milliseconds : 100) / 1000.0);
        }
        text = "resource_name = " + quotedText(animation.name) +
               "\nlength = " + numberText(times_.back()) +
               (spell.godot == 3 ? "\nloop = true\n" : "\nloop_mode = 1\n");
    }

    /// It has a key where the value changes.
    void addTrack(const QString& path, const std::function<QByteArray(int frame)>& valueOn) {
        std::vector<double> times;
        QByteArrayList values;
        for (std::size_t index = 0; index < frames_.size(); ++index)
            if (const QByteArray value = valueOn(frames_[index]);
                values.isEmpty() || values.back() != value) {
                times.push_back(times_[index]);
                values << value;
            }
        const QByteArray key = "tracks/" + QByteArray::number(tracks_++) + '/';
        const QByteArray reals = spell_.godot == 3 ? "PoolRealArray" : "PackedFloat32Array";
        text += key + "type = \"value\"\n" + key + "path = NodePath(" + quotedText(path) + ")\n" +
                key + "interp = 0\n" + key +
                "keys = {\n\"times\": " + spell_.numbers(reals, times) +
                ",\n\"transitions\": " + spell_.numbers(reals, std::vector(times.size(), 1.0)) +
                ",\n\"update\": 1,\n\"values\": " + spell_.list(values) + "\n}\n";
    }

    QByteArray text;

private:
    const Spelling& spell_;
    const std::vector<int>& frames_;
    std::vector<double> times_{0};
    int tracks_ = 0;
};

} // namespace

void addFramePlayer(SceneEditor& editor, const ShapedScene& scene,
                    const std::vector<SwitchedShape>& shapes, const QByteArray& settings) {
    const Spelling& spell = editor.spell;
    const std::vector<SpriteFrame>& frames = scene.sprite.frames;
    const QString& sprite = scene.tree.nodes()[scene.sprite.node].path;
    UniqueNames names;
    QByteArrayList entries;
    const std::vector<Animation> animations = animationsToPlay(scene);
    // Each animation must switch off the shapes of all the others.
    if (const std::int64_t tracks = std::ssize(animations) * std::ssize(shapes);
        tracks > limits::godotTracks)
        refuseAsTooLarge(scene, counted(tracks, "animation track"), limits::godotTracks);
    for (const Animation& animation : animations) {
        AnimationText own(spell, scene, animation);
        if (!frames.front().animation.isEmpty())
            own.addTrack(sprite + ":animation",
                         [&](int frame) { return spell.name(frames[frame].animation); });
        own.addTrack(sprite + ":frame",
                     [&](int frame) { return QByteArray::number(frames[frame].index); });
        for (const SwitchedShape& shape : shapes)
            own.addTrack(shape.path + ":disabled",
                         [&](int frame) { return shape.isOn[frame] ? "false" : "true"; });
        // An animation called RESET is never played.
        const QString name =
            names.take(animation.name == "RESET" ? "reset" : nodeName(animation.name, "animation"));
        entries << (spell.godot == 3 ? quotedText("anims/" + name) + " = "
                                     : quotedText(name) + ": ") +
                       editor.addResource("Animation", own.text);
    }
    const QByteArray properties =
        spell.godot == 3 ? entries.join('\n') + '\n'
                         : "libraries = {\n\"\": " +
                               editor.addResource("AnimationLibrary",
                                                  "_data = {\n" + entries.join(",\n") + "\n}\n") +
                               "\n}\n";
    editor.addNode(ownPlayer, "AnimationPlayer", ".",
                   [&](const QString&) { return QByteArray(settings + properties); });
}

} // namespace hitscope::godot
