#include "faulty_levels.h"

#include <hitscope/scene/picture.h>

#include <QFileInfo>
#include <QPainter>

namespace hitscope::test {
namespace {

constexpr QByteArrayView tileLetters = "#o_?,";

QByteArray withDoubleQuotes(QByteArray text) {
    return text.replace('\'', '"');
}

QString besideFile(const QString& name, const QString& other) {
    return QFileInfo(name).path() + '/' + other;
}

} // namespace

QImage makeLevelTiles() {
    QImage tiles = blankImage(80, 16);
    QPainter painter(&tiles);
    for (int x = 0; x < 48; x += 16) {
        painter.fillRect(x, 0, 16, 16, QColor(150, 90, 60));
        painter.fillRect(x, 7, 16, 2, QColor(90, 50, 40));
    }
    painter.fillRect(64, 0, 16, 16, QColor(60, 120, 70));
    return tiles;
}

QString writeTiledLevel(const Sandbox& box, const QString& name, const QByteArrayList& rows,
                        const QByteArray& more) {
    box.write(besideFile(name, "tiles.png"), makeLevelTiles());
    QByteArrayList cells;
    for (const char letter : rows.join())
        cells << QByteArray::number(tileLetters.indexOf(letter) + 1);
    const QByteArray size = " width='" + QByteArray::number(rows.front().size()) + "' height='" +
                            QByteArray::number(rows.size()) + '\'';
    const auto shapeTile = [](const QByteArray& id, const QByteArray& place) {
        return "<tile id='" + id + "'><objectgroup><object id='1' x='0' width='16' " + place +
               "/></objectgroup></tile>";
    };
    return box.write(
        name,
        withDoubleQuotes(
            "<map orientation='orthogonal' tilewidth='16' tileheight='16'" + size +
            "><tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='5' "
            "columns='5'><image source='tiles.png' width='80' height='16'/>" +
            shapeTile("0", "y='0' height='16'") + shapeTile("2", "y='0.4' height='15.6'") +
            shapeTile("3", "y='0' height='16'") + "</tileset><layer id='1' name='Walls'" + size +
            "><data encoding='csv'>" + cells.join(',') + "</data></layer>" + more + "</map>"));
}

QString writeGodotScene(const Sandbox& box, const QString& name, const QByteArray& nodes,
                        const QByteArray& resources) {
    QImage figure = blankImage(16, 16);
    QPainter(&figure).fillRect(2, 2, 12, 12, QColor(80, 140, 220));
    box.write(besideFile(name, "figure.png"), figure);
    box.write(besideFile(name, "project.godot"), QByteArray("config_version=5\n"));
    return box.write(
        name,
        withDoubleQuotes("[gd_scene format=3]\n"
                         "[ext_resource type='Texture2D' path='res://figure.png' id='art']\n" +
                         resources +
                         "[sub_resource type='RectangleShape2D' id='box']\n"
                         "size = Vector2(12, 12)\n" +
                         nodes));
}

QString writeGodotLevel(const Sandbox& box, const QString& name, const QByteArrayList& rows,
                        const QByteArray& more) {
    box.write(besideFile(name, "tiles.png"), makeLevelTiles());
    QByteArrayList numbers;
    for (int y = 0; y < rows.size(); ++y)
        for (int x = 0; x < rows[y].size(); ++x)
            if (const qsizetype tile = tileLetters.indexOf(rows[y][x]); tile >= 0)
                numbers << QByteArray::number(y << 16 | x) << QByteArray::number(tile << 16) << "0";
    const auto shapeTile = [](const QByteArray& id, const QByteArray& top) {
        return id + ":0/0 = 0\n" + id +
               ":0/0/physics_layer_0/polygon_0/points = " + "PackedVector2Array(-8, " + top +
               ", 8, " + top + ", 8, 8, -8, 8)\n";
    };
    return writeGodotScene(
        box, name,
        "[sub_resource type='TileSetAtlasSource' id='atlas']\ntexture = ExtResource('tiles')\n"
        "1:0/0 = 0\n4:0/0 = 0\n" +
            shapeTile("0", "-8") + shapeTile("2", "-7.6") + shapeTile("3", "-8") +
            "[sub_resource type='TileSet' id='set']\nphysics_layer_0/collision_layer = 1\n"
            "sources/0 = SubResource('atlas')\n[node name='Level' type='Node2D']\n"
            "[node name='Walls' type='TileMap' parent='.']\ntile_set = SubResource('set')\n"
            "format = 2\nlayer_0/tile_data = PackedInt32Array(" +
            numbers.join(", ") + ")\n" + more,
        "[ext_resource type='Texture2D' path='res://tiles.png' id='tiles']\n"
        "[ext_resource type='PackedScene' path='res://hero.tscn' id='hero']\n");
}

QByteArray makeGodotObject(const QByteArray& name, const QByteArray& type, const QByteArray& parent,
                           const QByteArray& properties) {
    QByteArray text = "[node name='" + name + "' type='" + type + '\'';
    text += parent.isEmpty() ? "]\n" : " parent='" + parent + "']\n";
    text += properties + '\n';
    if (parent.isEmpty())
        text += "[node name='Sprite' type='Sprite2D' parent='.']\ntexture = ExtResource('art')\n";
    return text + "[node name='Shape' type='CollisionShape2D' parent='" +
           (parent.isEmpty() ? "." : name) + "']\nshape = SubResource('box')\n";
}

} // namespace hitscope::test
