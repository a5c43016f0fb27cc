// Opening a Godot 4 level of 200,000 cells and 2,000 instances of the example's animated
// characters.
#include "driver/window_driver.h"
#include "section.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/io/files.h>
#include <hitscope/report/findings.h>

#include <QDataStream>
#include <QDir>
#include <QElapsedTimer>
#include <QTemporaryDir>

#include <random>

namespace hitscope::bench {
namespace {

QByteArray makeGodotCells(qint16 columns, qint16 rows) {
    std::mt19937 random(1);
    QByteArray cells;
    QDataStream stream(&cells, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    const qint16 zero = 0;
    stream << zero;
    for (qint16 y = 0; y < rows; ++y)
        for (qint16 x = 0; x < columns; ++x)
            stream << x << y << zero << static_cast<qint16>(random() % 3) << zero << zero;
    return cells;
}

QString writeGodotLevel(const QTemporaryDir& folder, int instances) {
    const QDir example(":/examples/godot");
    for (const QString& name : example.entryList(QDir::Files))
        QFile::copy(example.filePath(name), folder.filePath(name));
    QByteArray text = R"([gd_scene format=4]
[ext_resource type="TileSet" path="res://tiles.tres" id="tiles"]
[ext_resource type="PackedScene" path="res://knight.tscn" id="0"]
[ext_resource type="PackedScene" path="res://slime.tscn" id="1"]
[ext_resource type="PackedScene" path="res://coin.tscn" id="2"]
[node name="Level" type="Node2D"]
[node name="Map" type="TileMapLayer" parent="."]
tile_set = ExtResource("tiles")
)";
    text += "tile_map_data = PackedByteArray(\"" + makeGodotCells(500, 400).toBase64() + "\")\n";
    for (int index = 0; index < instances; ++index)
        text += QString("[node name=\"Thing%1\" parent=\".\" instance=ExtResource(\"%2\")]\n"
                        "position = Vector2(%3, %4)\n")
                    .arg(index)
                    .arg(index % 3)
                    .arg(index % 50 * 157 + 40)
                    .arg(index / 50 * 157 + 40)
                    .toUtf8();
    QString path = folder.filePath("large.tscn");
    std::ignore = writeFile(path, text);
    return path;
}

void measureGodotLevel(Run& run) {
    constexpr int instances = 2000;
    test::WindowDriver user({}, {1920, 1080});
    const QTemporaryDir folder;
    const QString path = writeGodotLevel(folder, instances);
    QElapsedTimer timer;
    timer.start();
    {
        ArtLibrary library;
        const PreparedScene scene(importLevel(library, path).scene);
        run.addFigure("godot.import", static_cast<double>(timer.elapsed()), "ms");
        if (scene.rasters().size() != instances + 1)
            run.addFailure("the Godot level lacks some of its instances");
    }
    timer.restart();
    user.drop({path});
    run.addFigure("godot.openInWindow", static_cast<double>(timer.elapsed()), "ms");
    if (user.findings().pairs.empty())
        run.addFailure("nothing in the Godot level was tested against its tiles");
}

} // namespace

HITSCOPE_BENCH_SECTION("window.godotLevel", measureGodotLevel)

} // namespace hitscope::bench
