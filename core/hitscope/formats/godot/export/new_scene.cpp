#include <hitscope/formats/godot/export/scene_export.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/export/syntax.h>
#include <hitscope/formats/godot/project.h>
#include <hitscope/formats/level/level_builder.h>

namespace hitscope::godot {
namespace {

class NewSceneWriter {
public:
    NewSceneWriter(const NewFile& file, int version, NewShapes& shapes)
        : file_(file), syntax_{version}, shapes_(shapes),
          project_(findProjectFolder(findReferenceFolder(file.path).path())) {}

    QByteArray text() {
        const Frame& first = file_.frames.front();
        const bool isGodot3 = syntax_.godot == 3;
        QByteArray sprite;
        if (file_.frames.size() > 1)
            sprite = writeAnimatedSprite();
        else if (first.picture)
            sprite = Syntax::nodeHeading(isGodot3 ? "Sprite" : "Sprite2D",
                                         isGodot3 ? "Sprite" : "Sprite2D", ".") +
                     "texture = " + addFrameTexture(first) + '\n';
        if (!sprite.isEmpty())
            sprite = '\n' + sprite + "centered = false\n";
        if (first.pivot.value_or(Vec2()) != Vec2())
            sprite += "offset = " + syntax_.vector(Vec2() - *first.pivot) + '\n';
        if (!sprite.isEmpty() && first.scale != Vec2{1, 1})
            sprite += "scale = " + syntax_.vector(first.scale) + '\n';
        if (std::ranges::any_of(file_.frames,
                                [&](const Frame& frame) { return frame.pivot != first.pivot; }))
            shapes_.note("a Godot sprite has one offset, so every frame has the pivot of " +
                         inQuotes(first.name));
        return "[gd_scene load_steps=" + QByteArray::number(images_.size() + resources_ + 1) +
               (isGodot3 ? " format=2]\n" : " format=3]\n") +
               (external_.isEmpty() ? "" : '\n' + external_) + internal_ + '\n' +
               Syntax::nodeHeading(sanitiseNodeName(file_.name, "Body"), "StaticBody2D", {}) +
               sprite;
    }

private:
    QByteArray referenceImage(const QString& file) {
        if (!images_.contains(file)) {
            images_.insert(file, QString::number(images_.size() + 1));
            const QString inProject =
                project_.isEmpty() ? QString() : QDir(project_).relativeFilePath(file);
            if (inProject.startsWith("../"))
                shapes_.note(QFileInfo(file).fileName() +
                             " lies outside the Godot project, which cannot load it from there");
            const QByteArray path = quoteText(
                project_.isEmpty() ? makeRelativeReference(file, findReferenceFolder(file_.path))
                                   : "res://" + inProject);
            external_ += "[ext_resource " +
                         (syntax_.godot == 3 ? "path=" + path + " type=\"Texture\""
                                             : "type=\"Texture2D\" path=" + path) +
                         " id=" + syntax_.id(images_[file]) + "]\n";
        }
        return syntax_.call("ExtResource", {syntax_.id(images_[file])});
    }

    QByteArray addResource(const QByteArray& type, const QByteArray& properties) {
        ++resources_;
        const QString id = QString::number(resources_);
        internal_ += '\n' + syntax_.subResourceHeading(type, id) + properties;
        return syntax_.subResource(id);
    }

    QByteArray addFrameTexture(const Frame& frame) {
        QByteArray properties = "resource_name = " + quoteText(frame.name) + '\n';
        if (!frame.picture)
            return addResource("AtlasTexture", properties);
        if (isWholeImage(frame) && frame.name == QFileInfo(frame.imageFile).completeBaseName())
            return referenceImage(frame.imageFile);
        const auto rect = [&](const Box& box) {
            return syntax_.numbers("Rect2",
                                   {1.0 * box.x, 1.0 * box.y, 1.0 * box.width, 1.0 * box.height});
        };
        const Region& region = frame.place->region;
        const Box margin{region.offset.x, region.offset.y, region.width - region.stored.width,
                         region.height - region.stored.height};
        // To Godot, an empty region means the whole image.
        if (!region.stored.empty())
            properties += "atlas = " + referenceImage(frame.imageFile) +
                          "\nregion = " + rect(region.stored) + '\n';
        if (margin != Box())
            properties += "margin = " + rect(margin) + '\n';
        return addResource("AtlasTexture", properties);
    }

    QByteArray writeAnimatedSprite() {
        QByteArrayList textures;
        for (const Frame& frame : file_.frames)
            textures << addFrameTexture(frame);
        std::vector<Animation> animations = file_.animations;
        std::vector<bool> isPlayed(file_.frames.size());
        for (const Animation& animation : animations)
            for (const int frame : animation.frames)
                isPlayed[frame] = true;
        Animation unplayed{"default"};
        for (int frame = 0; frame < std::ssize(isPlayed); ++frame)
            if (!isPlayed[frame])
                unplayed.frames.push_back(frame);
        if (!unplayed.frames.empty())
            animations.insert(animations.begin(), unplayed);

        UniqueNames names;
        QByteArrayList all;
        for (Animation& animation : animations) {
            animation.name = names.take(animation.name.isEmpty() ? "animation" : animation.name);
            const auto frameDuration = [&](int frame) {
                return file_.frames[frame].milliseconds > 0 ? file_.frames[frame].milliseconds
                                                            : 100.0;
            };
            const double firstDuration = frameDuration(animation.frames.front());
            QByteArrayList frames;
            for (const int frame : animation.frames) {
                if (syntax_.godot == 3)
                    frames << textures[frame];
                else
                    frames << "{\n\"duration\": " +
                                  numberText(frameDuration(frame) / firstDuration) +
                                  ",\n\"texture\": " + textures[frame] + "\n}";
            }
            all << "{\n\"frames\": " + syntax_.list(frames) +
                       ",\n\"loop\": true,\n\"name\": " + syntax_.name(animation.name) +
                       ",\n\"speed\": " + QByteArray::number(1000 / firstDuration, 'f', 4) + "\n}";
        }
        const QByteArray type = syntax_.godot == 3 ? "AnimatedSprite" : "AnimatedSprite2D";
        return Syntax::nodeHeading(type, type, ".") +
               (syntax_.godot == 3 ? "frames = " : "sprite_frames = ") +
               addResource("SpriteFrames", "animations = " + syntax_.list(all) + '\n') +
               "\nanimation = " + syntax_.name(animations.front().name) + '\n';
    }

    const NewFile& file_;
    Syntax syntax_;
    NewShapes& shapes_;
    QString project_;
    QHash<QString, QString> images_;
    int resources_ = 0;
    QByteArray external_;
    QByteArray internal_;
};

} // namespace

QByteArray writeNewScene(const NewFile& file, int version, NewShapes& shapes) {
    return NewSceneWriter(file, version, shapes).text();
}

} // namespace hitscope::godot
