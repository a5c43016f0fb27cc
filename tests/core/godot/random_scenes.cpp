#include "random_scenes.h"

#include <functional>

namespace hitscope::test {
namespace {

class RandomSceneText {
public:
    RandomSceneText(Dice& dice, int version) : dice_(dice), isGodot3_(version == 3) {}

    QString character() {
        QString text = header() + "[sub_resource type='CircleShape2D' id=1]\nradius = 5.0\n\n" +
                       "[sub_resource type='RectangleShape2D' id=2]\n" +
                       (isGodot3_ ? "extents" : "size") + " = Vector2(9, 6)\n\n" +
                       "[sub_resource type='CapsuleShape2D' id=3]\nradius = 3.0\nheight = 14.0\n\n";
        const std::vector<RandomTrack> tracks = chooseTracks();
        for (const int id : {4, 5}) {
            text += QString("[sub_resource type='Animation' id=%1]\nlength = 0.4\n").arg(id);
            if (dice_.oneIn(2))
                text += isGodot3_ ? "loop = true\n" : "loop_mode = 1\n";
            text += valueTrack(0, "Pivot/Sprite:frame", {0, 1, 2, 3}, 1, 1,
                               id == 4 ? QStringList{"0", "1", "2", "3"}
                                       : QStringList{"3", "1", "1", "0"});
            for (int number = 1; const RandomTrack& track : tracks) {
                text += writeTrack(number, track);
                ++number;
            }
            text += '\n';
        }
        if (!isGodot3_)
            text += "[sub_resource type='AnimationLibrary' id=6]\n_data = {\n'a': "
                    "SubResource(4),\n'b': SubResource(5)\n}\n\n";
        return text +
               QString("[node name='Hero' type='%1']\n\n[node name='Pivot' type='Node2D' "
                       "parent='.']\nposition = %2\n\n")
                   .arg(isGodot3_ ? "KinematicBody2D" : "CharacterBody2D", vector(4)) +
               QString("[node name='Sprite' type='%1' parent='Pivot']\nscale = Vector2(%2, "
                       "%2)\ntexture = ExtResource(1)\nhframes = 4\n\n")
                   .arg(isGodot3_ ? "Sprite" : "Sprite2D", dice_.pick({"1", "0.5", "2"})) +
               "[node name='Body' type='CollisionShape2D' parent='.']\nshape = SubResource(3)\n\n"
               "[node name='Attack' type='Area2D' parent='Pivot']\ncollision_layer = 2\n\n"
               "[node name='Sword' type='CollisionShape2D' parent='Pivot/Attack']\nposition = "
               "Vector2(12, 0)\nshape = SubResource(" +
               (swordIsRound_ ? '1' : '2') +
               ")\n\n[node name='Hurt' type='Area2D' parent='.']\ncollision_layer = 4\n\n"
               "[node name='Cape' type='CollisionPolygon2D' parent='Hurt']\npolygon = " +
               triangle() +
               "\n\n[node name='AnimationPlayer' type='AnimationPlayer' parent='.']\n" +
               (isGodot3_ ? "anims/a = SubResource(4)\nanims/b = SubResource(5)\n"
                          : "libraries = {\n'': SubResource(6)\n}\n");
    }

    QString tileLevel() {
        QStringList words;
        for (int y = -3; y < 3; ++y)
            for (int x = -3; x < 3; ++x) {
                const int tile = dice_.between(0, 2);
                const unsigned flips = dice_.between(0, 7);
                words << word(x, y);
                if (isGodot3_)
                    words << QString::number(static_cast<int>(flips << 29 | (tile == 2 ? 1 : 0)))
                          << word(tile % 2, 0);
                else
                    words << word(0, tile) << word(0, static_cast<int>(flips << 12));
            }
        const QString cell =
            QString("(%1, %2)").arg(dice_.between(15, 24)).arg(dice_.between(15, 24));
        const QString placing =
            QString("position = %1\nrotation = %2\nscale = Vector2(%3, %3)\n")
                .arg(vector(9), dice_.pick({"0.0", "0.0", "0.4"}), dice_.pick({"1", "1", "1.5"}));
        return header() + (isGodot3_ ? godot3Tiles(cell, placing, words.join(", "))
                                     : godot4Tiles(cell, placing, words.join(", ")));
    }

private:
    struct RandomTrack {
        QString path;
        std::function<QString()> makeValue;
        bool canBlend = true;
    };

    static QString word(int low, int high) {
        return QString::number(static_cast<int>((static_cast<unsigned>(low) & 0xffff) |
                                                static_cast<unsigned>(high) << 16));
    }
    QString header() const {
        return QString(
                   "[gd_scene format=%1]\n\n[ext_resource path='res://art.png' type='%2' id=1]\n\n")
            .arg(isGodot3_ ? 2 : 3)
            .arg(isGodot3_ ? "Texture" : "Texture2D");
    }
    QString number(int least, int most, double unit = 1) {
        return QString::number(dice_.between(least, most) * unit, 'f', 2);
    }
    QString vector(int extent) {
        const QString x = number(-extent, extent);
        return "Vector2(" + x + ", " + number(-extent, extent) + ')';
    }
    QString triangle() {
        QStringList numbers;
        for (const int corner : {-8, -8, 8, -6, -4, 8})
            numbers << number(corner - 3, corner + 3);
        return (isGodot3_ ? "PoolVector2Array(" : "PackedVector2Array(") + numbers.join(", ") + ')';
    }
    QString reals(const QStringList& numbers) const {
        return (isGodot3_ ? "PoolRealArray(" : "PackedFloat32Array(") + numbers.join(", ") + ')';
    }

    std::vector<RandomTrack> chooseTracks() {
        swordIsRound_ = dice_.oneIn(2);
        const auto flag = [this] { return QString(dice_.oneIn(3) ? "true" : "false"); };
        const QString sword = "Pivot/Attack/Sword:";
        const std::vector<RandomTrack> all{
            dice_.oneIn(3) ? RandomTrack{sword + "position:x", [this] { return number(-20, 20); }}
                           : RandomTrack{sword + "position", [this] { return vector(20); }},
            dice_.oneIn(2)
                ? RandomTrack{sword + "rotation", [this] { return number(-30, 30, 0.1); }}
                : RandomTrack{sword + "rotation_degrees", [this] { return number(-170, 170); }},
            swordIsRound_ && dice_.oneIn(2)
                ? RandomTrack{sword + "shape:radius", [this] { return number(5, 9); }}
                : RandomTrack{sword + "shape",
                              [this] {
                                  return QString("SubResource(%1)").arg(dice_.between(1, 3));
                              },
                              false},
            {sword + "disabled", flag, false},
            {"Pivot/Attack:rotation", [this] { return number(-30, 30, 0.1); }},
            {"Pivot:scale",
             [this] {
                 return QString(dice_.pick({"Vector2(1, 1)", "Vector2(-1, 1)", "Vector2(2, 2)"}));
             },
             false},
            {"Pivot/Sprite:flip_h", flag, false},
            {"Hurt/Cape:polygon", [this] { return triangle(); }, false},
            {"Body:position", [this] { return vector(6); }}};
        std::vector<RandomTrack> chosen;
        std::ranges::copy_if(all, std::back_inserter(chosen),
                             [this](const RandomTrack&) { return dice_.oneIn(2); });
        return chosen;
    }

    QString valueTrack(int number, const QString& path, const std::vector<int>& frames, int update,
                       int interpolation, const QStringList& values) {
        QStringList times;
        QStringList transitions;
        for (const int frame : frames) {
            times << QString::number(frame / 10.0);
            transitions << (update == 0 ? dice_.pick({"1", "1", "0.5", "2", "-2"}) : "1");
        }
        return QString("tracks/%1/type = 'value'\ntracks/%1/path = "
                       "NodePath('%2')\ntracks/%1/interp = %3\ntracks/%1/keys = {\n"
                       "'times': %4,\n'transitions': %5,\n'update': %6,\n'values': [%7]\n}\n")
            .arg(QString::number(number), path, QString::number(interpolation), reals(times),
                 reals(transitions), QString::number(update), values.join(", "));
    }

    QString writeTrack(int number, const RandomTrack& track) {
        std::vector<int> frames{0};
        for (int frame = 1; frame < 4; ++frame)
            if (dice_.oneIn(2))
                frames.push_back(frame);
        QStringList values;
        while (values.size() < std::ssize(frames))
            values << track.makeValue();
        if (!track.path.endsWith(":x")) {
            const int update = track.canBlend && dice_.oneIn(2) ? 0 : 1;
            return valueTrack(
                number, track.path, frames, update,
                update == 0 && !track.path.endsWith("radius") ? dice_.pick({1, 1, 2}) : 1, values);
        }
        QStringList times;
        QStringList points;
        for (qsizetype key = 0; key < values.size(); ++key) {
            times << QString::number(frames[key] / 10.0);
            points << values[key] << "-0.03"
                   << "4"
                   << "0.04"
                   << "-6";
        }
        return QString("tracks/%1/type = 'bezier'\ntracks/%1/path = NodePath('%2')\ntracks/%1/keys "
                       "= {\n'points': %3,\n'times': %4\n}\n")
            .arg(QString::number(number), track.path, reals(points), reals(times));
    }

    QString godot3Tiles(const QString& cell, const QString& placing, const QString& cells) {
        const auto shape = [this](int id, int subtile) {
            return QString("{\n'autotile_coord': Vector2(%1, 0),\n'shape': "
                           "SubResource(%2),\n'shape_transform': Transform2D(1, 0, 0, 1, %3, 7)\n}")
                .arg(subtile)
                .arg(id)
                .arg(dice_.between(5, 9));
        };
        QString text = "[sub_resource type='ConvexPolygonShape2D' id=1]\npoints = " + triangle() +
                       "\n\n[sub_resource type='CircleShape2D' id=2]\nradius = "
                       "5.0\n\n[sub_resource type='TileSet' id=3]\n"
                       "0/texture = ExtResource(1)\n0/region = Rect2(0, 0, 32, 16)\n0/tile_mode = "
                       "2\n0/autotile/tile_size = Vector2(16, 16)\n";
        text += "0/shapes = [ " + shape(1, 0);
        text += ", " + shape(2, 1) +
                " ]\n1/texture = ExtResource(1)\n1/region = Rect2(32, 0, 21, 13)\n";
        text +=
            "1/shapes = [ " + shape(1, 0) + " ]\n\n[node name='Map' type='TileMap']\n" + placing;
        text += "mode = " + QString::number(dice_.between(0, 2)) +
                "\ntile_set = SubResource(3)\ncell_size = Vector2" + cell +
                "\ncell_custom_transform = Transform2D(20, 3, -5, 18, 0, 0)\n";
        for (const auto& [key, most] : {std::pair("cell_half_offset", 4), {"cell_tile_origin", 2}})
            text += QString("%1 = %2\n").arg(key).arg(dice_.between(0, most));
        for (const char* key : {"cell_y_sort", "centered_textures"})
            text += QString("%1 = %2\n").arg(key, dice_.oneIn(2) ? "true" : "false");
        return text + "collision_layer = 2\nformat = 1\ntile_data = PoolIntArray(" + cells + ")\n";
    }

    QString godot4Tiles(const QString& cell, const QString& placing, const QString& cells) {
        QString text = "[sub_resource type='TileSetAtlasSource' id=1]\ntexture = ExtResource(1)\n";
        for (int tile = 0; tile < 3; ++tile)
            text += QString("%1:0/0 = 0\n%1:0/0/physics_layer_%2/polygon_0/points = %3\n")
                        .arg(tile)
                        .arg(tile % 2)
                        .arg(triangle());
        text += "\n[sub_resource type='TileSet' id=2]\n";
        for (const auto& [key, most] :
             {std::pair("tile_shape", 3), {"tile_layout", 5}, {"tile_offset_axis", 1}})
            text += QString("%1 = %2\n").arg(key).arg(dice_.between(0, most));
        return text + "tile_size = Vector2i" + cell +
               "\nphysics_layer_0/collision_layer = 1\nphysics_layer_1/collision_layer = "
               "4\nsources/0 = SubResource(1)\n\n"
               "[node name='Map' type='TileMap']\n" +
               placing +
               "tile_set = SubResource(2)\nformat = 2\nlayer_0/tile_data = PackedInt32Array(" +
               cells + ")\n";
    }

    Dice& dice_;
    bool isGodot3_;
    bool swordIsRound_ = false;
};

} // namespace

QString makeRandomCharacter(Dice& dice, int version) {
    return RandomSceneText(dice, version).character();
}

QString makeRandomTileLevel(Dice& dice, int version) {
    return RandomSceneText(dice, version).tileLevel();
}

} // namespace hitscope::test
