#include "godot_support.h"

#include <support/suite.h>

#include <hitscope/analysis/explanation.h>
#include <hitscope/formats/godot/export/scene_editor.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/scene/engine_shapes.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class GodotCharactersTest : public QObject {
    Q_OBJECT

    /// A project of Godot 4 with art.png, of 96×32 px.
    struct Game : Sandbox {
        Game() {
            QImage art = blankImage(96, 32);
            art.fill(Qt::gray);
            write("art.png", art);
            write("project.godot", QByteArray("config_version=5\n"));
        }

        /// The resources "dot", a circle of radius 4, and the sprite, a sheet of three, come first.
        QString character(const QString& resources, const QString& nodes,
                          const QString& sprite = {}) const {
            return writeGodotFile(*this, "hero.tscn",
                                  "[gd_scene format=3 uid='uid://bhero']\n\n[ext_resource "
                                  "type='Texture2D' path='res://art.png' id='1']\n\n"
                                  "[sub_resource type='CircleShape2D' id='dot']\nradius = 4.0\n\n" +
                                      resources +
                                      "[node name='Hero' type='CharacterBody2D']\n\n[node "
                                      "name='Sprite' type='Sprite2D' parent='.']\n"
                                      "texture = ExtResource('1')\nhframes = 3\n" +
                                      sprite + '\n' + nodes);
        }
        /// With a sword at (16, 0) in the area "Attack", and animations by their names and tracks.
        QString fighter(const QList<std::pair<QString, QStringList>>& animations,
                        const QString& more = {}) const {
            QString resources;
            QStringList entries;
            for (const auto& [name, tracks] : animations) {
                resources += "[sub_resource type='Animation' id='" + name + "']\nlength = 0.3\n";
                for (int number = 0; number < tracks.size(); ++number)
                    resources += QString(tracks[number]).replace('#', QString::number(number));
                resources += '\n';
                entries << QString("&'%1': SubResource('%1')").arg(name);
            }
            return character(
                resources + "[sub_resource type='AnimationLibrary' id='all']\n_data = {\n" +
                    entries.join(",\n") + "\n}\n\n",
                "[node name='Attack' type='Area2D' parent='.']\n\n[node name='Sword' "
                "type='CollisionShape2D' parent='Attack']\n"
                "position = Vector2(16, 0)\nshape = SubResource('dot')\ndisabled = true\n\n"
                "[node name='Player' type='AnimationPlayer' parent='.']\nlibraries/ = "
                "SubResource('all')\n" +
                    more);
        }
        Scene scene(int format, const QString& sprites) const {
            return loadScene(writeGodotFile(*this, "s.hitscope",
                                            QString("{'hitscope': %1, 'settings': {'test': "
                                                    "'hitboxes'}, 'sprites': [%2]}")
                                                .arg(format)
                                                .arg(sprites)))
                .scene;
        }
    };

    static QString track(const QString& path, const QString& times, const QString& values) {
        const QString transitions = QStringList(times.count(',') + 1, "1").join(", ");
        return QString("tracks/#/type = 'value'\ntracks/#/path = NodePath('%1')\ntracks/#/keys = "
                       "{\n'times': PackedFloat32Array(%2),\n"
                       "'transitions': PackedFloat32Array(%3),\n'update': 1,\n'values': [%4]\n}\n")
            .arg(path, times, transitions, values);
    }
    static QString frames() { return track("Sprite:frame", "0, 0.1, 0.2", "0, 1, 2"); }
    static QString swing() { return track("Attack/Sword:disabled", "0, 0.1", "true, false"); }
    static HitboxSheet sheetOf(const QString& path) { return *readArt(path).shapes; }
    /// Only the frames that have shapes.
    static QString describe(const HitboxSheet& sheet) {
        return describeSheetShapes(sheet).filter(QRegularExpression(": .")).join(" / ");
    }
    static QString describe(const QString& path) { return describe(sheetOf(path)); }

private slots:
    void oneCellHasOtherShapesInAnotherAnimation() {
        const Game game;
        const QString path = game.fighter(
            {{"right", {frames(), swing()}},
             {"left",
              {frames(), swing(), track("Attack/Sword:position", "0", "Vector2(-16, 0)")}}});
        QCOMPARE(describe(path),
                 "1: hit circle Sword 32 16 4 / 2: hit circle Sword 32 16 4 / "
                 "1 (left): hit circle Sword 0 16 4 / 2 (left): hit circle Sword 0 16 4");
        const Art art = readArt(path);
        QCOMPARE(describeAnimations(art), QStringList({"right=0,1,2", "left=0,3,4"}));
        QCOMPARE(joinProblems(art.warnings), "");
    }

    void aShapeThatIsOnBetweenTwoFramesGetsOne() {
        const Game game;
        const Art art = readArt(game.fighter(
            {{"jab",
              {frames(), track("Attack/Sword:disabled", "0, 0.12, 0.17", "true, false, true")}}}));
        QCOMPARE(describeAnimations(art), QStringList("jab=0,1,3,1,2"));
        QCOMPARE(describe(*art.shapes), "1 (jab): hit circle Sword 32 16 4");
        QCOMPARE(art.frames[3].milliseconds, 50);
    }

    void anAttackIsOnOnlyWhileItsAreaMonitors() {
        const Game game;
        const QString path =
            game.fighter({{"a",
                           {frames(), track("Attack/Sword:disabled", "0", "false"),
                            track("Attack:monitoring", "0, 0.1, 0.2", "false, true, false")}}});
        QCOMPARE(describe(path), "1: hit circle Sword 32 16 4");
        HitboxSheet sheet = sheetOf(path);
        sheet.frames[2].shapes = sheet.frames[1].shapes;
        QCOMPARE(listChangedLines(exportIntoGodotFile(sheet, 4)),
                 "-\"values\": [false, true, false] | +\"values\": [false, true, true]");
    }

    void anAnimationMaySwapTheSheetAndFlipTheSprite() {
        const Game game;
        game.write("other.png", blankImage(20, 10));
        const QString path = game.fighter(
            {{"a",
              {track("Sprite:texture", "0", "ExtResource('2')"), track("Sprite:hframes", "0", "2"),
               track("Sprite:frame", "0, 0.1", "0, 1"), track("Sprite:flip_h", "0", "true"),
               swing()}}});
        game.write("hero.tscn", readFile(path).replace(
                                    "id=\"1\"]\n", "id=\"1\"]\n[ext_resource type=\"Texture2D\" "
                                                   "path=\"res://other.png\" id=\"2\"]\n"));
        QCOMPARE(describe(path), "other_1: hit circle Sword -11 5 4");
        const Sprite flipped =
            game.scene(2, "{'id': 'a', 'image': 'hero.tscn', 'frame': 'other_1', 'origin': [5, 5]}")
                .sprites[0];
        QCOMPARE(flipped.pose.toWorld({-11, 5}), (Vec2{16, 0}));
    }

    void aShapeThatAScriptEnablesIsOffUntilItIsSwitchedOn() {
        const Game game;
        const QString path = game.fighter({{"a", {frames()}}});
        QVERIFY(sheetOf(path).frames[0].shapes.at(0).isOff);
        QCOMPARE(joinProblems(readArt(path).warnings), "");
        const auto hits = [&](const QString& keys) {
            const Scene scene =
                game.scene(3, "{'id': 'a', 'image': 'hero.tscn'" + keys +
                                  "}, {'id': 'b', 'rows': ['#'], 'x': 33, 'y': 16}");
            return evaluatePair(
                       PreparedScene(
                           parseScene(sceneText(scene, game.path("t")), game.path("t")).scene),
                       0, 1)
                .result.game();
        };
        QVERIFY(!hits(""));
        QVERIFY(hits(", 'shapesOn': ['Sword']"));

        HitboxSheet sheet = sheetOf(path);
        for (HitboxFrame& frame : sheet.frames)
            frame.shapes[0].shape = frame.shapes[0].shape.moved({2, 0});
        QCOMPARE(listChangedLines(exportIntoGodotFile(sheet, 4)),
                 "-position = Vector2(16, 0) | +position = Vector2(18, 0)");
    }

    void theScaleOfTheFileMultipliesTheSprites_data() {
        QTest::addColumn<int>("format");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<double>("whole");
        QTest::addColumn<int>("savedFormat");
        QTest::newRow("an older scene") << 2 << "" << 0.5 << 2;
        QTest::newRow("an older flip") << 2 << ", 'scale': [-1, 1]" << -0.5 << 2;
        QTest::newRow("an older typed size") << 2 << ", 'scale': 0.75" << 0.75 << 2;
        QTest::newRow("format 3") << 3 << ", 'scale': 3" << 1.5 << 3;
        QTest::newRow("format 3, at the art's size") << 3 << ", 'scale': 2" << 1.0 << 3;
    }
    void theScaleOfTheFileMultipliesTheSprites() {
        QFETCH(const int, format);
        QFETCH(const QString, keys);
        QFETCH(const double, whole);
        QFETCH(const int, savedFormat);
        const Game game;
        game.character({}, {}, "scale = Vector2(0.5, 0.5)\n");
        Scene scene = game.scene(format, "{'id': 'a', 'image': 'hero.tscn'" + keys + '}');
        QCOMPARE(scene.sprites[0].pose.scale.x, whole);
        const auto reopen = [&](const Scene& saved) {
            return parseScene(sceneText(saved, game.path("t")), game.path("t"))
                .scene.sprites[0]
                .pose.scale.x;
        };
        QCOMPARE(jsonAt(sceneText(scene, {}), "hitscope").toInt(), savedFormat);
        QCOMPARE(reopen(scene), whole);
        QCOMPARE(reopen(selfContained(scene)), whole);
        scene.sprites.edit(0).physics.fixed = true;
        QCOMPARE(reopen(scene), whole);
    }

    void nodesAndResourcesAreFoundAsGodotFindsThem_data() {
        QTest::addColumn<QString>("resources");
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("expected");
        const QString shape = "[node name='S' type='CollisionShape2D' parent='.']\nshape = ";
        const QString area = "[node name='A' type='Area2D' parent='T']\n%1[node name='S' "
                             "type='CollisionShape2D' parent='T/A']\nshape = SubResource('dot')\n";
        QTest::newRow("uid before path")
            << "[ext_resource uid='uid://bsmall' path='res://large.tres' id='2']\n"
            << shape + "ExtResource('2')"
            << "body circle S 16 16 1";
        QTest::newRow("uid as path") << "[ext_resource path='uid://bsmall' id='2']\n"
                                     << shape + "ExtResource('2')"
                                     << "body circle S 16 16 1";
        QTest::newRow("unknown uid")
            << "[ext_resource uid='uid://bnone' path='large.tres' id='2']\n"
            << shape + "ExtResource('2')"
            << "body circle S 16 16 9";
        QTest::newRow("short capsule")
            << "[sub_resource type='CapsuleShape2D' id='c']\nheight = 8.0\n"
            << shape + "SubResource('c')"
            << "body capsule S 16 16 16 16 4";
        QTest::newRow("two chains")
            << "[sub_resource type='ConcavePolygonShape2D' id='c']\nsegments = "
               "PackedVector2Array(0, 0, 1, 0, 2, 2, 3, 3)\n"
            << shape + "SubResource('c')"
            << "body line S 16 16 17 16; body line S 18 18 19 19";
        QTest::newRow("control")
            << ""
            << "[node name='T' type='Control' parent='.']\noffset_left = 10.0\n" + area.arg("")
            << "sensor circle S 26 16 4";
        QTest::newRow("top level")
            << ""
            << "[node name='T' type='Node2D' parent='.']\nposition = Vector2(9, 9)\n" +
                   area.arg("top_level = true\n")
            << "sensor circle S 16 16 4";
        QTest::newRow("plain node") << ""
                                    << "[node name='P' type='Node2D' parent='.']\nposition = "
                                       "Vector2(9, 9)\n[node name='T' type='Node' parent='P']\n" +
                                           area.arg("").replace("parent='T", "parent='P/T")
                                    << "sensor circle S 16 16 4";
        QTest::newRow("renamed")
            << "[ext_resource path='part.tscn' id='2']\n"
            << "[node name='Part' parent='.' instance=ExtResource('2')]\n[node name='Old' "
               "parent='Part' unique_id=7]\nposition = Vector2(3, 0)\n"
            << "sensor circle New 19 16 9";
    }
    void nodesAndResourcesAreFoundAsGodotFindsThem() {
        QFETCH(const QString, resources);
        QFETCH(const QString, nodes);
        QFETCH(const QString, expected);
        const Game game;
        writeGodotFile(game, "moved/small.tres",
                       "[gd_resource type='CircleShape2D' format=3 "
                       "uid='uid://bsmall']\n[resource]\nradius = 1.0\n");
        writeGodotFile(game, "large.tres",
                       "[gd_resource type='CircleShape2D' format=3 "
                       "uid='uid://blarge']\n[resource]\nradius = 9.0\n");
        writeGodotFile(game, "part.tscn",
                       "[gd_scene format=3]\n[ext_resource path='large.tres' id='1']\n[node "
                       "name='Part' type='Area2D']\n"
                       "[node name='New' type='CollisionShape2D' parent='.' unique_id=7]\nshape = "
                       "ExtResource('1')\n");
        QCOMPARE(describeSheetShapes(sheetOf(game.character(resources, nodes))).value(0),
                 "0: " + expected);
    }

    void aConvertedProjectAndItsImportSettingsCount() {
        const Game game;
        const QString path = game.character(
            "[sub_resource type='CapsuleShape2D' id='c']\nradius = 2.0\nheight = 10.0\n",
            "[node name='S' type='CollisionShape2D' parent='.']\nshape = SubResource('c')\n");
        game.write("hero.tscn", readFile(path).replace("format=3", "format=2"));
        game.write("art.png.import", QByteArray("[remap]\n\n[params]\n\nprocess/size_limit=48\n"));
        QCOMPARE(describeSheetShapes(sheetOf(path)).value(0), "0: body capsule S 8 5 8 11 2");
        game.write("art.svg",
                   QByteArray("<svg xmlns='http://www.w3.org/2000/svg' width='30' height='10'/>"));
        game.write("art.svg.import", QByteArray("[params]\r\nsvg/scale=4.0\r\n"));
        game.write("hero.tscn", readFile(path).replace("art.png", "art.svg"));
        QCOMPARE(readArt(path).frames[0].picture->box(), (Box{0, 0, 40, 40}));
    }

    void whatIsLeftOutIsReportedOnceForEachCause() {
        const Game game;
        QString nodes = "[node name='Other' type='AnimationPlayer' parent='.']\nlibraries/ = "
                        "ExtResource('2')\n";
        for (const char* name : {"A", "B", "C"})
            nodes += QString("[node name='%1' type='CollisionShape2D' parent='Sprite']\nshape = "
                             "SubResource('dot')\n")
                         .arg(name);
        const Problems warnings =
            readArt(game.character("[ext_resource path='moves.res' id='2']\n", nodes)).warnings;
        QCOMPARE(warnings.size(), 2U);
        VERIFY_CONTAINS(joinProblems(warnings), "moves.res are binary or missing");
        VERIFY_CONTAINS(joinProblems(warnings),
                        "\"Sprite/A\", \"Sprite/B\" and \"Sprite/C\" are left out");
    }

    void anEditOfOneFrameIsOneTrackInTheGamesAnimation() {
        const Game game;
        const QString path = game.fighter(
            {{"attack", {frames(), swing()}}, {"idle", {track("Sprite:frame", "0", "0")}}});
        HitboxSheet sheet = sheetOf(path);
        sheet.frames[1].shapes[0].shape = {HitShapeKind::Circle, {38, 16, 4}};
        const QString changed = listChangedLines(exportIntoGodotFile(sheet, 4));
        QCOMPARE(changed.count(" | "), 8);
        VERIFY_CONTAINS(changed, "+tracks/2/path = NodePath(\"Attack/Sword:position\")");
        VERIFY_CONTAINS(changed, "[Vector2(16, 0), Vector2(22, 0), Vector2(16, 0)]");
        QCOMPARE(describeSheetShapes(sheetOf(path)), describeSheetShapes(sheet));
        QCOMPARE(exportIntoGodotFile(sheet, 4), "");
    }

    void anEditOfAllFramesGoesIntoTheNodeAndItsReset() {
        const Game game;
        const QString path =
            game.fighter({{"attack", {frames(), swing()}},
                          {"RESET", {track("Attack/Sword:position", "0", "Vector2(16, 0)")}}});
        HitboxSheet sheet = sheetOf(path);
        for (const int frame : {1, 2})
            sheet.frames[frame].shapes[0].shape = {HitShapeKind::Circle, {38, 16, 5}};
        QCOMPARE(listChangedLines(exportIntoGodotFile(sheet, 4)),
                 "-radius = 4.0 | +radius = 5 | -\"values\": [Vector2(16, 0)] | +\"values\": "
                 "[Vector2(22, 0)] | "
                 "-position = Vector2(16, 0) | +position = Vector2(22, 0)");
    }

    void aShapeWithANewRoleStaysInItsArea() {
        const Game game;
        const QString path = game.character(
            {}, "[node name='Reach' type='Area2D' parent='.']\n\n[node name='Far' "
                "type='CollisionShape2D' parent='Reach']\nshape = SubResource('dot')\n\n"
                "[node name='SwordArea' type='Area2D' parent='.']\n\n[node name='Near' "
                "type='CollisionShape2D' parent='SwordArea']\nshape = SubResource('dot')\n");
        HitboxSheet sheet = sheetOf(path);
        QCOMPARE(sheet.frames[0].shapes[0].role, HitboxRole::Sensor);
        QCOMPARE(sheet.frames[0].shapes[1].role, HitboxRole::Hit);
        sheet.frames[1].shapes[0].role = HitboxRole::Hit;
        const QString changed = listChangedLines(exportIntoGodotFile(sheet, 4));
        QVERIFY2(changed.startsWith("+metadata/") && !changed.contains(" | "), qPrintable(changed));
        const HitboxSheet written = sheetOf(path);
        for (const HitboxFrame& frame : written.frames)
            QCOMPARE(frame.shapes[0].role, HitboxRole::Hit);
    }

    void aNodeWithoutANameIsRefused() {
        const Game game;
        const QString path = game.character({}, "[node type='Node2D']\n");
        VERIFY_CONTAINS(catchRefusal([&] { readArt(path); }), "this node has no name");
    }

    void aRemovedShapeTakesItsTracksAlong() {
        const Game game;
        const QString path = game.fighter({{"attack", {swing(), frames()}}});
        HitboxSheet sheet = sheetOf(path);
        for (HitboxFrame& frame : sheet.frames)
            frame.shapes.clear();
        exportIntoGodotFile(sheet, 4);
        QVERIFY(!readFile(path).contains("Sword"));
        VERIFY_CONTAINS(readFile(path), "tracks/0/path = NodePath(\"Sprite:frame\")");
    }

    void anAnimationInAnotherFileIsChangedThereButNotByACopy() {
        const Game game;
        writeGodotFile(game, "attack.tres",
                       "[gd_resource type='Animation' format=3]\n\n[resource]\nlength = 0.3\n" +
                           frames().replace('#', '0') + swing().replace('#', '1'));
        const QString path = game.fighter({{"attack", {}}});
        game.write("hero.tscn",
                   readFile(path)
                       .replace("SubResource(\"attack\")", "ExtResource(\"2\")")
                       .replace("id=\"1\"]\n",
                                "id=\"1\"]\n[ext_resource path=\"attack.tres\" id=\"2\"]\n"));
        HitboxSheet sheet = sheetOf(path);
        sheet.frames[1].shapes[0].shape = {HitShapeKind::Circle, {32, 16, 7}};
        ArtLibrary library;
        const ShapeExport copy{
            sheet, findWriter(allShapeWriters(), "godot4"), game.path("copy.tscn"), {}, path};
        VERIFY_CONTAINS(catchRefusal([&] { exportShapes(copy, library); }),
                        "attack.tres: this file must change too");
        VERIFY_CONTAINS(exportIntoGodotFile(sheet, 4), "+++ attack.tres");
        QCOMPARE(describeSheetShapes(sheetOf(path)), describeSheetShapes(sheet));
    }

    void aCopyHasNoUid() {
        const Game game;
        const QString path = game.fighter({{"attack", {frames(), swing()}}});
        ArtLibrary library;
        const ShapeExport copy{sheetOf(path),
                               findWriter(allShapeWriters(), "godot4"),
                               game.path("copy.tscn"),
                               {},
                               path};
        QCOMPARE(exportShapes(copy, library).text,
                 readFile(path).replace(" uid=\"uid://bhero\"", ""));
        QCOMPARE(godot::removeUid("[gd_scene format=3 uid=\"a\"load_steps=1]\n", path),
                 "[gd_scene format=3 load_steps=1]\n");
    }

    void aFrameThatNothingPlaysIsNamed() {
        const Game game;
        const QString path =
            game.fighter({{"attack", {track("Sprite:frame", "0, 0.1", "0, 0"), swing()}}});
        HitboxSheet sheet = sheetOf(path);
        sheet.frames[2].shapes.push_back({HitShape(HitShapeKind::Circle, {1, 1, 1}), "Spark"});
        QString notes;
        exportIntoGodotFile(sheet, 4, &notes);
        VERIFY_CONTAINS(notes, "no AnimationPlayer shows the frame \"2\"");
    }

    void anExportGrowsWithItsFrames() {
        const auto measure = [](int count) {
            const Game game;
            HitboxSheet sheet{.image = {game.write("strip.png", blankImage(count, 1))},
                              .grid = Grid{1, 1}};
            for (int frame = 0; frame < count; ++frame)
                sheet.frames.push_back({QString::number(frame),
                                        {{{HitShapeKind::Rect, {0, 0, 1.0 + frame, 2}}, "body"}}});
            ArtLibrary library;
            return exportShapes(
                       {sheet, findWriter(allShapeWriters(), "godot4"), game.path("a.tscn")},
                       library)
                .text.size();
        };
        QVERIFY(measure(200) < 12 * measure(20));
    }
};

HITSCOPE_SUITE(GodotCharactersTest)
#include "godot_characters_test.moc"
