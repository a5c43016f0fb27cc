#include "exports.h"

#include <support/aseprite_file.h>
#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/analysis/explanation.h>
#include <hitscope/formats/reading.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// What each engine's files say besides geometry, and where its geometry is not the obvious one.
class EnginePhysicsTest : public QObject {
    Q_OBJECT

    static QString writeQuoted(const Sandbox& box, const QString& name, QByteArray text) {
        return box.write(name, text.replace('\'', '"'));
    }
    static QImage opaque(int width, int height) {
        QImage image = blankImage(width, height);
        image.fill(Qt::gray);
        return image;
    }
    /// A GameMaker sprite of 32×8 px with its origin in the middle.
    static QString writePlank(const Sandbox& box, const QByteArray& members) {
        box.write("a.png", opaque(32, 8));
        box.write("b.png", opaque(32, 8));
        return writeQuoted(box, "plank.yy",
                           "{'$GMSprite': '', 'width': 32, 'height': 8, 'bbox_left': 0, "
                           "'bbox_top': 0, 'bbox_right': 31, 'bbox_bottom': 7,"
                           "'frames': [{'name': 'a'}, {'name': 'b'}], " +
                               members + '}');
    }
    static bool gameHits(const Sandbox& box, const QByteArray& engine, const QByteArray& sprites) {
        const QString path =
            writeQuoted(box, "s.hitscope",
                        "{'hitscope': 3, 'settings': {'test': 'hitboxes', 'engine': '" + engine +
                            "'}, 'sprites': [" + sprites + "]}");
        return evaluatePair(PreparedScene(loadScene(path).scene), 0, 1).result.game();
    }

private slots:
    void sensorsLayersAndOneWayShapesSurviveAnExport_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("holdsAll");
        QTest::newRow("godot4") << "a.tscn" << true;
        QTest::newRow("godot3") << "a.tscn" << true;
        QTest::newRow("tiled") << "a.tsx" << true;
        QTest::newRow("convex") << "a.hitboxes" << true;
        QTest::newRow("phaser") << "a.json" << false;
    }
    void sensorsLayersAndOneWayShapesSurviveAnExport() {
        QFETCH(const QString, file);
        QFETCH(const bool, holdsAll);
        const Sandbox box;
        const HitShape square(HitShapeKind::Rect, {0, 0, 8, 4});
        const Hitboxes shapes{{.shape = square,
                               .name = "ledge",
                               .layers = CollisionLayers{0b100, 0b11},
                               .oneWay = Vec2{0, 1}},
                              {.shape = HitShape::line({{0, 6}, {4, 7}, {8, 6}}),
                               .name = "rope",
                               .layers = CollisionLayers{0b100, 0b11}},
                              {.shape = square.moved({0, 9}),
                               .name = "zone",
                               .role = HitboxRole::Sensor,
                               .layers = CollisionLayers{0, 0x8000'0000}}};
        const HitboxSheet sheet{.image = {box.write("art.png", opaque(8, 8))},
                                .frames = {{"art", shapes}}};
        const Problems notes =
            exportTo({sheet, shapeWriter(QTest::currentDataTag()), box.path(file)});
        const Hitboxes read = sheetIn(box.path(file)).frames.at(0).shapes;
        QCOMPARE(read.size(), holdsAll ? 3U : 2U);
        for (const Hitbox& hitbox : read) {
            const Hitbox& own = *std::ranges::find(shapes, hitbox.name, &Hitbox::name);
            QCOMPARE(hitbox.role, own.role);
            QCOMPARE(hitbox.shape.isRegion(), own.shape.isRegion());
            const CollisionLayers& expected = holdsAll ? *own.layers : *shapes[0].layers;
            QCOMPARE(hitbox.layers.value().layer, expected.layer);
            QCOMPARE(hitbox.layers.value().mask, expected.mask);
            QCOMPARE(haveSameOneWay(hitbox, own), holdsAll || !own.oneWay);
        }
        QCOMPARE(joinProblems(notes).contains("no one-way shapes"), !holdsAll);
    }

    void aGodotSceneHasItsProjectsLayerNamesAndKeepsItsZoneThroughAFit() {
        const Sandbox box;
        box.write("art.png", opaque(8, 8));
        writeQuoted(box, "project.godot",
                    "config_version=5\n\n[layer_names]\n\n2d_physics/layer_3='Enemies'\n");
        const QString path = writeQuoted(
            box, "bat.tscn",
            "[gd_scene format=3]\n[ext_resource type='Texture2D' path='res://art.png' id='1']\n"
            "[sub_resource type='CircleShape2D' id='c']\nradius = 30.0\n"
            "[node name='Bat' type='CharacterBody2D']\ncollision_layer = 4\n"
            "[node name='Art' type='Sprite2D' parent='.']\ntexture = ExtResource('1')\n"
            "[node name='Body' type='CollisionShape2D' parent='.']\nshape = SubResource('c')\n"
            "[node name='Aggro' type='Area2D' parent='.']\nmonitorable = false\n"
            "[node name='Zone' type='CollisionShape2D' parent='Aggro']\nshape = "
            "SubResource('c')\n");
        const Art art = readArt(path);
        QVERIFY(art.engine == Engine::Godot);
        HitboxSheet sheet = *art.shapes;
        QCOMPARE(sheet.layerNames.value(3), "Enemies");
        const Hitbox zone = sheet.frames.at(0).shapes.at(1);
        QCOMPARE(zone.role, HitboxRole::Sensor);
        QVERIFY(!zone.layers.value().isMonitorable);
        applyFittedShapes(sheet, &art, HitboxRole::Body,
                          {{0, {HitShape(HitShapeKind::Rect, {0, 0, 8, 8})}}});
        QCOMPARE(sheet.frames[0].shapes.at(0).layers.value().layer, 4U);
        QVERIFY(sheet.frames[0].shapes.at(1) == zone);
    }

    void aGameMakerRectangleGrowsAndDoesNotTurn() {
        const Sandbox box;
        const QByteArray sprites =
            "{'id': 'plank', 'image': 'plank.yy', 'origin': [16, 4], 'rotation': 45}, {'id': "
            "'dot', 'rows': ['#'], 'x': 10, 'y': -11}";
        writePlank(box, "'collisionKind': 1");
        QVERIFY(gameHits(box, "gamemaker", sprites));
        writePlank(box, "'collisionKind': 5");
        QVERIFY(!gameHits(box, "gamemaker", sprites));
    }

    void gameMakerBoxesMeetByPixelCentres() {
        const Sandbox box;
        writePlank(box, "'collisionKind': 1");
        const auto at = [](const QByteArray& x) {
            return "{'id': 'a', 'image': 'plank.yy'}, {'id': 'b', 'image': 'plank.yy', 'x': " + x +
                   '}';
        };
        QVERIFY(!gameHits(box, "gamemaker", at("31.7")));
        QVERIFY(gameHits(box, "gamemaker", at("31.3")));
        QVERIFY(gameHits(box, "canvas", at("31.7")));
    }

    void gameMakerFramesHaveLengths() {
        const Sandbox box;
        const auto key = [](const QByteArray& name, const QByteArray& at,
                            const QByteArray& length) {
            return "{'Key': " + at + ", 'Length': " + length +
                   ", 'Channels': {'0': {'Id': {'name': '" + name + "'}}}}";
        };
        const Art art = readArt(
            writePlank(box, "'collisionKind': 6, 'sequence': {'playbackSpeed': 10, "
                            "'playbackSpeedType': 0, 'tracks': [{'keyframes': {'Keyframes': [" +
                                key("a", "0", "3") + ',' + key("b", "3", "1") + "]}}]}"));
        QCOMPARE(art.frames.at(0).milliseconds, 300);
        QCOMPARE(art.frames.at(1).milliseconds, 100);
        VERIFY_CONTAINS(joinProblems(art.warnings), "Spine mesh");
    }

    void aUnityHoleIsFree() {
        const Sandbox box;
        box.write("ring.png", opaque(16, 16));
        const auto ring = [](int half) {
            return QString("    - - {x: -%1, y: -%1}\n      - {x: %1, y: -%1}\n      - {x: %1, y: "
                           "%1}\n      - {x: -%1, y: %1}\n")
                .arg(half)
                .toUtf8();
        };
        const QString path =
            box.write("ring.png.meta",
                      QByteArray("fileFormatVersion: 2\nTextureImporter:\n  spriteMode: 1\n  "
                                 "spritePixelsToUnits: 16\n  spriteSheet:\n    physicsShape:\n" +
                                 ring(8) + ring(4)));
        QVERIFY(sheetIn(path).pixelsPerUnit == 16.0);
        const QByteArray sprites =
            "{'id': 'ring', 'image': 'ring.png.meta'}, {'id': 'dot', 'rows': ['#'], 'y': 7, 'x': ";
        QVERIFY(!gameHits(box, "canvas", sprites + "7}"));
        QVERIFY(gameHits(box, "canvas", sprites + "3}"));
    }

    void phaserHasItsOriginAtTheCentreOfMassAndPolygonsForCircles() {
        const Sandbox box;
        box.write("wedge.png", opaque(12, 12));
        box.write("ball.png", opaque(20, 20));
        const QString path =
            writeQuoted(box, "bodies.json",
                        "{'generator_info': '', 'wedge': {'fixtures': [{'vertices': [[{'x': 0, "
                        "'y': 12}, {'x': 12, 'y': 0}, {'x': 12, 'y': 12}]]}]},"
                        "'ball': {'fixtures': [{'circle': {'x': 10, 'y': 10, 'radius': 10}}]}}");
        QCOMPARE(readArt(path).frames.at(0).pivot, (Vec2{8, 8}));
        // Ten sides leave the right of the ball flat, at 10 + 10 cos 18°.
        const QByteArray sprites =
            "{'id': 'ball', 'image': 'bodies.json', 'frame': 'ball'}, {'id': 'dot', 'rows': ['#'], "
            "'y': 10, 'hitboxes': [{'rect': [0, 0, 1, 1]}], 'x': ";
        QVERIFY(!gameHits(box, "canvas", sprites + "19.6}"));
        QVERIFY(gameHits(box, "canvas", sprites + "19.4}"));
    }

    void aSliceKeyMayLastOneFrame() {
        const Sandbox box;
        const QString path =
            box.write("a.aseprite", asepriteFile(3, {{"art", true, opaque(4, 4)}},
                                                 {{"hitbox", {{1, Box{0, 0, 2, 2}}}}}));
        const auto countShapes = [&](bool lastOneFrame) {
            const auto art =
                ArtLibrary().art({.file = {path}, .sliceKeysLastOneFrame = lastOneFrame});
            QString counts;
            for (int frame = 0; frame < 3; ++frame)
                counts += QString::number(art->shapes->shapesForFrame(art.get(), frame).size());
            return counts;
        };
        QCOMPARE(countShapes(false), "011");
        QCOMPARE(countShapes(true), "010");
    }

    void aTiledObjectKeepsItsClassWhenItBecomesASensor() {
        const Sandbox box;
        box.write("t.png", opaque(4, 4));
        const QString path = writeQuoted(
            box, "t.tsx",
            "<tileset name='t' tilewidth='4' tileheight='4' tilecount='1' columns='1'>"
            "<image source='t.png' width='4' height='4'/><tile id='0'><objectgroup>"
            "<object id='7' type='Lava' width='2' height='2'/></objectgroup></tile></tileset>");
        HitboxSheet sheet = sheetIn(path);
        sheet.frames.at(0).shapes.at(0).role = HitboxRole::Sensor;
        exportTo({sheet, shapeWriter("tiled"), box.path("copy.tsx"), {}, path});
        VERIFY_CONTAINS(readFile(box.path("copy.tsx")), R"(id="7" type="Lava")");
        QCOMPARE(sheetIn(box.path("copy.tsx")).frames.at(0).shapes.at(0).role, HitboxRole::Sensor);
    }

    void aTiledClassPropertyIsData() {
        const Sandbox box;
        box.write("t.png", opaque(4, 4));
        const QString path =
            writeQuoted(box, "t.tsx",
                        "<tileset name='t' tilewidth='4' tileheight='4' tilecount='1' "
                        "columns='1'><image source='t.png' width='4' height='4'/>"
                        "<tile id='0'><objectgroup><object id='1' width='2' "
                        "height='2'><properties><property name='damage' type='class'>"
                        "<properties><property name='amount' type='int' "
                        "value='5'/></properties></property></properties></object></objectgroup></"
                        "tile></tileset>");
        QCOMPARE(jsonAt(sheetIn(path).frames.at(0).shapes.at(0).data, "damage/amount"), "5");
    }
};

HITSCOPE_SUITE(EnginePhysicsTest)
#include "engine_physics_test.moc"
