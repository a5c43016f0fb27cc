#include "exports.h"

#include <support/aseprite_file.h>
#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/formats/export/map_writer.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ShapeExportTest : public QObject {
    Q_OBJECT

    /// The lines that only the first has, each after "-", and then those that only the second has,
    /// after "+".
    static QString changedLines(const QByteArray& before, const QByteArray& after) {
        QByteArrayList gone = before.split('\n');
        QStringList added;
        for (const QByteArray& line : after.split('\n'))
            if (!gone.removeOne(line))
                added << '+' + line.trimmed();
        QStringList removed;
        for (const QByteArray& line : gone)
            removed << '-' + line.trimmed();
        return (removed + added).join(' ');
    }
    /// What the fixture would become, after `change` to its shapes.
    static QByteArray copyWith(const QString& fixture, const ShapeWriter* to,
                               const std::function<void(HitboxSheet&)>& change,
                               const QString& frame = {}) {
        ShapeExport request{sheetIn(fixturePath(fixture)), to, fixturePath(fixture), frame};
        change(request.sheet);
        ArtLibrary library;
        request.original = findOriginal(request.sheet, *to, library);
        return exportShapes(request, library).text;
    }
    static QString diffAfterExport(const QString& fixture, const ShapeWriter* to,
                                   const std::function<void(HitboxSheet&)>& change,
                                   const QString& frame = {}) {
        return changedLines(fixtureBytes(fixture), copyWith(fixture, to, change, frame));
    }

private slots:
    void theTableListsEveryWriterInOrder() {
        QCOMPARE(writerWords(allShapeWriters()).join(' '),
                 "godot3 godot4 tiled phaser unity convex");
        QCOMPARE(writerWords(allMapWriters()).join(' '), "uvtt foundry tiled godot mask picture");
        // `wouldReplaceOwnFile` needs one or the other.
        for (const ShapeWriter* writer : allShapeWriters())
            QCOMPARE(writer->wouldLoseWork == nullptr, writer->canChangeFiles());
    }

    void everyFormatReadsBackToTheSameShapes() {
        const QStringList names{"a.tscn",     "a.tscn",     "a.tsx", "a.json",
                                "a.png.meta", "a.hitboxes", "a.tsj"};
        for (unsigned seed = 0; seed < 70; ++seed) {
            Dice dice(seed);
            const Sandbox box;
            const auto to = seed % 7 == 6 ? shapeWriter("tiled") : allShapeWriters()[seed % 7];
            const HitboxSheet sheet = randomSheet(dice, box);
            exportTo({sheet, to, box.path(names[seed % 7])});
            const HitboxSheet back = sheetIn(box.path(names[seed % 7]));
            QCOMPARE(back.frames.size(), 3U);
            for (int frame = 0; frame < 3; ++frame) {
                QCOMPARE(back.frames[frame].name, to == shapeWriter("tiled")
                                                      ? QString::number(frame)
                                                      : sheet.frames[frame].name);
                for (int probe = 0; probe < 200; ++probe) {
                    const Vec2 point = randomSpot(dice);
                    const Hitbox& one =
                        sheet.frames[frame].shapes[probe % sheet.frames[frame].shapes.size()];
                    const auto counts = [&](const Hitbox& hitbox) {
                        return to == shapeWriter("unity")
                                   ? hitbox.role != HitboxRole::Hit
                                   : hitbox.name == one.name && hitbox.role == one.role;
                    };
                    const double own = distanceFrom(sheet.frames[frame].shapes, point, counts);
                    QVERIFY2(std::abs(own) < 0.1 ||
                                 (own < 0) ==
                                     (distanceFrom(back.frames[frame].shapes, point, counts) <= 0),
                             qPrintable(QString("seed %1, frame %2").arg(seed).arg(frame)));
                }
            }
        }
    }

    void partsAddUpToThePolygon() {
        for (unsigned seed = 0; seed < 300; ++seed) {
            Dice dice(seed);
            const HitShape shape = randomShape(dice, 40);
            if (shape.kind() == HitShapeKind::Circle || shape.kind() == HitShapeKind::Capsule)
                continue;
            double area = 0;
            for (const HitShape& part : splitIntoPhysicsShapes(shape)) {
                QVERIFY(part.ring(0).size() <= 8);
                QVERIFY(part.convexParts(0).size() == 1);
                area += signedArea(part.ring(0));
            }
            QVERIFY2(std::abs(area - std::abs(signedArea(shape.ring(0.05)))) < 0.05,
                     qPrintable(QString::number(seed)));
        }
    }

    void unchangedShapesGiveTheSameBytes() {
        for (const auto& [fixture, to] : {std::pair("godot/knight.tscn", shapeWriter("godot4")),
                                          {"godot/bat.tscn", shapeWriter("godot3")},
                                          {"godot/big-bat.tscn", shapeWriter("godot3")},
                                          {"tilesets/shaped.tsx", shapeWriter("tiled")},
                                          {"tilesets/isometric.tsj", shapeWriter("tiled")},
                                          {"unity/tiles.png.meta", shapeWriter("unity")}})
            QCOMPARE(copyWith(fixture, to, [](HitboxSheet&) {}), fixtureBytes(fixture));
    }

    void aTilesetChangesOnlyInItsShapes() {
        const auto diff = [](const std::function<void(HitboxSheet&)>& change) {
            return diffAfterExport("tilesets/shaped.tsx", shapeWriter("tiled"), change);
        };
        QCOMPARE(diff([](HitboxSheet& sheet) {
                     sheet.frames[0].shapes[0].shape = {HitShapeKind::Rect, {0, 0, 2, 0.5}};
                 }),
                 "-<object id=\"1\" name=\"top\" type=\"oneway\" x=\"0\" y=\"0\" width=\"2\" "
                 "height=\"1\"/> "
                 "+<object id=\"1\" name=\"top\" type=\"oneway\" x=\"0\" y=\"0\" width=\"2\" "
                 "height=\"0.5\"/>");
        QCOMPARE(diff([](HitboxSheet& sheet) {
                     sheet.frames = {{"1", {{HitShape(HitShapeKind::Rect, {0, 0, 1, 1})}}}};
                 }),
                 "+<tile id=\"1\"> +<objectgroup draworder=\"index\"> +<object id=\"1\" x=\"0\" "
                 "y=\"0\" width=\"1\" "
                 "height=\"1\"/> +</objectgroup> +</tile>");
        const QByteArray cleared =
            copyWith("tilesets/shaped.tsx", shapeWriter("tiled"),
                     [](HitboxSheet& sheet) { sheet.frames[0].shapes.clear(); });
        QVERIFY(cleared.count("<object ") == 1);
        QVERIFY(cleared.contains("spawn"));
        QVERIFY(cleared.contains("stone"));

        const Sandbox box;
        copyFixtures("tilesets", box);
        HitboxSheet sheet = sheetIn(box.path("isometric.tsj"));
        sheet.frames[0].shapes[0].shape = HitShape({{0, 0}, {4, 0}, {1, 2}});
        exportTo(
            {sheet, shapeWriter("tiled"), box.path("copy.tsj"), {}, box.path("isometric.tsj")});
        QCOMPARE(describeSheetShapes(sheetIn(box.path("copy.tsj"))), describeSheetShapes(sheet));
    }

    void aMetaChangesOnlyInItsShapes() {
        QCOMPARE(
            diffAfterExport(
                "unity/tiles.png.meta", shapeWriter("unity"),
                [](HitboxSheet& sheet) {
                    sheet.frames = {{"post: tall", {{HitShape({{0, 0}, {2, 0}, {0, 1.5}})}}}};
                }),
            "-physicsShape: [] +physicsShape: +- - {x: -1, y: 1} +- {x: 1, y: 1} +- {x: -1, y: "
            "-0.5}");
        QCOMPARE(diffAfterExport("unity/tiles.png.meta", shapeWriter("unity"),
                                 [](HitboxSheet& sheet) { sheet.frames[0].shapes.clear(); }),
                 "-physicsShape: -- - {x: -1, y: 0.5} -- {x: 1, y: 0.5} -- {x: -1, y: -0.5} "
                 "+physicsShape: []");
    }

    void aSceneChangesOnlyInItsShapes() {
        const auto widen = [](HitboxSheet& sheet) {
            for (HitboxFrame& frame : sheet.frames)
                frame.shapes[0].shape = {HitShapeKind::Rect,
                                         {-1, frame.shapes[0].shape.low().y, 4, 1}};
        };
        QCOMPARE(diffAfterExport("godot/knight.tscn", shapeWriter("godot4"), widen),
                 "-size = Vector2(4, 2) +size = Vector2(8, 2)");
        QCOMPARE(diffAfterExport(
                     "godot/bat.tscn", shapeWriter("godot3"),
                     [](HitboxSheet& sheet) {
                         sheet.frames[0].shapes.erase(sheet.frames[0].shapes.begin());
                     },
                     "tiles")
                     .simplified(),
                 "-[gd_scene load_steps=6 format=2] -[sub_resource type=\"CapsuleShape2D\" id=3] "
                 "-radius = 1.0 -height "
                 "= 2.0 "
                 "-[node name=\"Trunk\" type=\"CollisionShape2D\" parent=\".\"] -shape = "
                 "SubResource( 3 ) - - "
                 "+[gd_scene load_steps=5 format=2]");
    }

    void shapesOfAnInheritedSceneAreOverridden() {
        const Sandbox box;
        copyFixtures("godot", box);
        const QString path = box.path("big-bat.tscn");
        const auto changed = [&](int shape, const HitShape& to) {
            HitboxSheet sheet = sheetIn(path);
            for (HitboxFrame& frame : sheet.frames)
                frame.shapes[shape].shape = to;
            return sheet;
        };
        const auto exported = [&](const HitboxSheet& sheet, const QString& name) {
            exportTo({sheet, shapeWriter("godot3"), box.path(name), "tiles", path});
            return sheetIn(box.path(name)).frames[0].shapes;
        };
        const HitShape triangle({{0, 0}, {3, 0}, {0, 3}});
        QVERIFY(isAlike(exported(changed(1, triangle), "copy.tscn").at(1).shape, triangle));
        VERIFY_CONTAINS(readFile(box.path("copy.tscn")), "[node name=\"Wing\" parent=\".\"]\n");

        box.write("bat.tscn",
                  readFile(box.path("bat.tscn"))
                      .replace("shape = Sub", "position = Vector2( 5, 0 )\nshape = Sub"));
        const HitShape atOrigin(HitShapeKind::Circle, {3, 0, 3});
        const Hitbox round = exported(changed(0, atOrigin), "round.tscn").front();
        QVERIFY(round.name == "Trunk");
        QVERIFY(isAlike(round.shape, atOrigin));
        VERIFY_CONTAINS(readFile(box.path("round.tscn")), "position = Vector2( 0, 0 )");

        const Hitboxes pointed = exported(changed(0, triangle), "pointed.tscn");
        QVERIFY(pointed.size() == 3);
        QVERIFY(pointed[2].isOff);
        QVERIFY(pointed[1].name == "Trunk");
        QVERIFY(isAlike(pointed[1].shape, triangle));
    }

    void namesakesKeepTheirOwnNodes() {
        const Sandbox box;
        QByteArray text = "[gd_scene format=3]\n";
        QByteArray nodes = "\n[node name=\"Bat\" type=\"Node2D\"]\n";
        for (const auto& [area, radius] : {std::pair("Sees", "70"), {"Pushes", "5"}}) {
            text += QString("\n[sub_resource type='CircleShape2D' id='%1']\nradius = %2\n")
                        .arg(area, radius)
                        .toUtf8();
            nodes += QString("\n[node name='%1' type='Area2D' parent='.']\n\n"
                             "[node name='Shape' type='CollisionShape2D' parent='%1']\nshape = "
                             "SubResource('%1')\n")
                         .arg(area)
                         .toUtf8();
        }
        const QString path = box.write("bat.tscn", QByteArray(text + nodes).replace('\'', '"'));
        QCOMPARE(sheetIn(path).frames[0].shapes[1].name, "Pushes/Shape");
        for (const QString name : {"Pushes/Shape", "Shape"}) {
            const QString copy = box.path(name.section('/', 0, 0) + ".tscn");
            const HitboxSheet sheet{
                .frames = {{"bat", {{HitShape(HitShapeKind::Circle, {0, 0, 6}), name}}}}};
            VERIFY_CONTAINS(joinProblems(exportTo({sheet, shapeWriter("godot4"), copy, {}, path})),
                            "\"Sees/Shape\" is gone");
            VERIFY_CONTAINS(readFile(copy), "id=\"Pushes\"]\nradius = 6\n");
        }
    }

    void unnamedShapesKeepTheirOwnObjectsAndFixtures() {
        const Sandbox box;
        copyFixtures("bodies", box);
        const auto shrunk = [&](const QString& name, const ShapeWriter* to, QByteArray text) {
            const QString path = box.write(name, text.replace('\'', '"'));
            HitboxSheet sheet = sheetIn(path);
            sheet.frames[0].shapes = {{HitShape(HitShapeKind::Circle, {9, 9, 1.5}),
                                       {},
                                       sheet.frames[0].shapes.back().role}};
            exportTo({sheet, to, path, {}, path});
            return readFile(path);
        };
        const QByteArray tiles =
            shrunk("a.tsx", shapeWriter("tiled"),
                   "<tileset name='a' tilewidth='4' tileheight='2' tilecount='1' columns='1'>"
                   "<image source='tiles.png' width='4' height='2'/><tile id='0'><objectgroup>"
                   "<object id='1' type='ice' x='0' y='0' width='2' height='2'/>"
                   "<object id='2' type='lava' x='7' y='7' width='4' height='4'/>"
                   "</objectgroup></tile></tileset>");
        QVERIFY(tiles.contains("lava"));
        QVERIFY(!tiles.contains("ice"));
        const QByteArray bodies =
            shrunk("a.json", shapeWriter("phaser"),
                   "{'generator_info': '', 'tiles': {'fixtures': ["
                   "{'isSensor': false, 'circle': {'x': 1, 'y': 1, 'radius': 1}},"
                   "{'isSensor': true, 'circle': {'x': 9, 'y': 9, 'radius': 2}}]}}");
        QCOMPARE(jsonAt(bodies, "tiles/fixtures/0/isSensor") + jsonAt(bodies, "tiles/fixtures/1"),
                 "true");
        QCOMPARE(sheetIn(box.path("a.json")).frames[0].shapes.at(0).role, HitboxRole::Sensor);
    }

    void aSceneGetsTracksForFramesThatDiffer() {
        for (const auto& [name, to] : {std::pair("knight.tscn", shapeWriter("godot4")),
                                       {"bat.tscn", shapeWriter("godot3")}}) {
            const Sandbox box;
            copyFixtures("godot", box);
            const QString path = box.write(name, readFile(box.path(name)).replace("\n", "\r\n"));
            HitboxSheet sheet = sheetIn(path);
            for (const double radius : {1, 2}) {
                sheet.frames[0].shapes.push_back({HitShape(HitShapeKind::Circle, {1, 1, radius}),
                                                  "Zap" + QString::number(radius),
                                                  HitboxRole::Hit});
                // Only the bat has no player, and only at first.
                QCOMPARE(
                    joinProblems(exportTo({sheet, to, path, {}, path})).contains("HitboxFrames"),
                    to == shapeWriter("godot3") && radius == 1);
                QCOMPARE(describeSheetShapes(sheetIn(path)), describeSheetShapes(sheet));
            }
            const QByteArray text = readFile(path);
            QCOMPARE(text.count("type=\"AnimationPlayer\""), 1);
            QCOMPARE(text.count('\n'), text.count("\r\n"));
        }
    }

    void bodiesKeepTheirOtherKeys() {
        const QByteArray text =
            copyWith("bodies/shapes.json", shapeWriter("phaser"), [](HitboxSheet& sheet) {
                sheet.frames[0].shapes[1].shape = {HitShapeKind::Circle, {2, 1, 4}};
            });
        QCOMPARE(jsonAt(text, "tiles/density") + jsonAt(text, "tiles/fixtures/1/circle/radius") +
                     jsonAt(text, "ghost/label"),
                 "0.74\"ghost\"");
        QCOMPARE(jsonAt(text, "tiles/fixtures/0"),
                 jsonAt(fixtureBytes("bodies/shapes.json"), "tiles/fixtures/0"));
    }

    void artThatEnginesCannotLoadGetsASheet() {
        const Sandbox box;
        const QString art =
            box.write("hero.aseprite", asepriteFile(2, {{"art", true, alphaRow({255, 0, 255})}},
                                                    {{"body", {{1, {0, 0, 2, 1}}}}}));
        const ShapeExport request{sheetIn(art), shapeWriter("unity"), box.path("hero.png.meta")};
        exportTo(request);
        QCOMPARE(listFrames(readArt(request.path)), listFrames(readArt(art)));
        box.write("own.png", alphaRow({1}));
        VERIFY_CONTAINS(catchRefusal([&] {
                            exportTo({request.sheet, request.to, box.path("own.png.meta")});
                        }),
                        "would replace this image");
        QVERIFY(!QFile::exists(box.path("own.png.meta")));
    }
};

HITSCOPE_SUITE(ShapeExportTest)
#include "shape_export_test.moc"
