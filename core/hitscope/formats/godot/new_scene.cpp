#include <hitscope/formats/godot/scene_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/node_tree.h>
#include <hitscope/formats/godot/spelling.h>
#include <hitscope/formats/level/level_builder.h>

namespace hitscope::godot {
namespace {

class NewScene {
public:
    NewScene(const NewFile& file, int version, NewShapes& shapes)
        : file_(file), spell_{version}, shapes_(shapes),
          project_(projectFolder(folderOf(file.path).path())) {}

    QByteArray text() {
        const Frame& first = file_.frames.front();
        const bool isOld = spell_.godot == 3;
        QByteArray sprite;
        if (file_.frames.size() > 1)
            sprite = animatedSprite();
        else if (first.picture)
            sprite = Spelling::nodeHeading(isOld ? "Sprite" : "Sprite2D",
                                           isOld ? "Sprite" : "Sprite2D", ".") +
                     "texture = " + textureOf(first) + '\n';
        if (!sprite.isEmpty())
            sprite = '\n' + sprite + "centered = false\n";
        if (first.pivot.value_or(Vec2()) != Vec2())
            sprite += "offset = " + spell_.vector(Vec2() - *first.pivot) + '\n';
        if (std::ranges::any_of(file_.frames,
                                [&](const Frame& frame) { return frame.pivot != first.pivot; }))
            shapes_.note("a Godot sprite has one offset, so every frame has the pivot of " +
                         inQuotes(first.name));
        return "[gd_scene load_steps=" + QByteArray::number(images_.size() + resources_ + 1) +
               (isOld ? " format=2]\n" : " format=3]\n") +
               (external_.isEmpty() ? "" : '\n' + external_) + internal_ + '\n' +
               Spelling::nodeHeading(nodeName(file_.name, "Body"), "StaticBody2D", {}) + sprite;
    }

private:
    QByteArray imageOf(const QString& file) {
        if (!images_.contains(file)) {
            images_.insert(file, QString::number(images_.size() + 1));
            const QString inProject =
                project_.isEmpty() ? QString() : QDir(project_).relativeFilePath(file);
            if (inProject.startsWith("../"))
                shapes_.note(QFileInfo(file).fileName() +
                             " lies outside the Godot project, which cannot load it from there");
            const QByteArray path =
                quotedText(project_.isEmpty() ? referenceTo(file, folderOf(file_.path))
                                              : "res://" + inProject);
            external_ += "[ext_resource " +
                         (spell_.godot == 3 ? "path=" + path + " type=\"Texture\""
                                            : "type=\"Texture2D\" path=" + path) +
                         " id=" + spell_.id(images_[file]) + "]\n";
        }
        return spell_.call("ExtResource", {spell_.id(images_[file])});
    }

    QByteArray addResource(const QByteArray& type, const QByteArray& properties) {
        const QString id = QString::number(++resources_);
        internal_ += '\n' + spell_.subResourceHeading(type, id) + properties;
        return spell_.subResource(id);
    }

    QByteArray textureOf(const Frame& frame) {
        QByteArray properties = "resource_name = " + quotedText(frame.name) + '\n';
        if (!frame.picture)
            return addResource("AtlasTexture", properties);
        if (isWholeImage(frame) && frame.name == QFileInfo(frame.imageFile).completeBaseName())
            return imageOf(frame.imageFile);
        const auto rect = [&](const Box& box) {
            return spell_.numbers("Rect2",
                                  {1.0 * box.x, 1.0 * box.y, 1.0 * box.width, 1.0 * box.height});
        };
        const Region& region = frame.place->region;
        const Box margin{region.offset.x, region.offset.y, region.width - region.stored.width,
                         region.height - region.stored.height};
        // Godot takes an empty region for the whole image.
        if (!region.stored.empty())
            properties +=
                "atlas = " + imageOf(frame.imageFile) + "\nregion = " + rect(region.stored) + '\n';
        if (margin != Box())
            properties += "margin = " + rect(margin) + '\n';
        return addResource("AtlasTexture", properties);
    }

    QByteArray animatedSprite() {
        QByteArrayList textures;
        for (const Frame& frame : file_.frames)
            textures << textureOf(frame);
        std::vector<Animation> animations = file_.animations;
        std::vector<bool> isPlayed(file_.frames.size());
        for (const Animation& animation : animations)
            for (const int frame : animation.frames)
                isPlayed[frame] = true;
        Animation rest{"default"};
        for (int frame = 0; frame < std::ssize(isPlayed); ++frame)
            if (!isPlayed[frame])
                rest.frames.push_back(frame);
        if (!rest.frames.empty())
            animations.insert(animations.begin(), rest);

        UniqueNames names;
        QByteArrayList all;
        for (Animation& animation : animations) {
            animation.name = names.take(animation.name.isEmpty() ? "animation" : animation.name);
            const auto durationOf = [&](int frame) {
                return file_.frames[frame].milliseconds > 0 ? file_.frames[frame].milliseconds
                                                            : 100.0;
            };
            const double unit = durationOf(animation.frames.front());
            QByteArrayList frames;
            for (const int frame : animation.frames)
                frames << (spell_.godot == 3
                               ? textures[frame]
                               : "{\n\"duration\": " + numberText(durationOf(frame) / unit) +
                                     ",\n\"texture\": " + textures[frame] + "\n}");
            all << "{\n\"frames\": " + spell_.list(frames) +
                       ",\n\"loop\": true,\n\"name\": " + spell_.name(animation.name) +
                       ",\n\"speed\": " + QByteArray::number(1000 / unit, 'f', 4) + "\n}";
        }
        const QByteArray type = spell_.godot == 3 ? "AnimatedSprite" : "AnimatedSprite2D";
        return Spelling::nodeHeading(type, type, ".") +
               (spell_.godot == 3 ? "frames = " : "sprite_frames = ") +
               addResource("SpriteFrames", "animations = " + spell_.list(all) + '\n') +
               "\nanimation = " + spell_.name(animations.front().name) + '\n';
    }

    const NewFile& file_;
    Spelling spell_;
    NewShapes& shapes_;
    QString project_;
    QHash<QString, QString> images_;
    int resources_ = 0;
    QByteArray external_;
    QByteArray internal_;
};

} // namespace

QByteArray newScene(const NewFile& file, int version, NewShapes& shapes) {
    return NewScene(file, version, shapes).text();
}

} // namespace hitscope::godot
