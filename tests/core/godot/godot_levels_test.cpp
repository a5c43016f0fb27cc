#include "godot_support.h"

#include <support/suite.h>

#include <hitscope/formats/godot/project_listing.h>
#include <hitscope/scene/unread.h>
#include <hitscope/sight/line.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class GodotLevelsTest : public QObject {
    Q_OBJECT

    struct Game : Sandbox {
        Game() {
            copyFixtures("godot-levels", *this);
            write(
                "project.godot",
                QByteArray("config_version=5\n[application]\nrun/main_scene=\"uid://blevel4\"\n"));
        }

        QString level() const { return path("level4.tscn"); }
        void replace(const QString& name, const QByteArray& before, const QByteArray& after) const {
            if (!readFile(path(name)).contains(before))
                throw std::logic_error("the fixture lacks " + before.toStdString());
            write(name, readFile(path(name)).replace(before, after));
        }
    };

    static Sprite& find(Scene& scene, const QString& id) {
        return scene.sprites.edit(PreparedScene(scene).spriteIndex(id));
    }
    /// Along a row of pixels, across x = 40.
    static bool isBlocked(const Scene& scene, int y) {
        return testLine(PreparedScene(scene), {{20, y}, {60, y}}).first.has_value();
    }

private slots:
    void eachBodyIsASpriteAtItsPath() {
        const Game game;
        const Scene scene = importGodotLevel(game.level());
        QStringList described;
        for (const Sprite& sprite : scene.sprites) {
            const auto* file = std::get_if<FileArt>(&sprite.art);
            described << QString("%1 at %2,%3%4%5 %6")
                             .arg(sprite.id)
                             .arg(sprite.pose.position.x)
                             .arg(sprite.pose.position.y)
                             .arg(sprite.collides ? " collides" : "",
                                  isFixed(sprite) ? " fixed" : "",
                                  file != nullptr ? QFileInfo(file->file.path).fileName() : "")
                             .trimmed();
        }
        QCOMPARE(described.join('\n'),
                 QStringList({"Moss at 5,5", "Map at 0,0 collides fixed",
                              "Light occluders/Map at 0,0 fixed",
                              "Map/crate (0, 6) at 8,104 collides crate.tscn",
                              "Things/Crate at 110,20 collides crate.tscn",
                              "Things/Frozen at 140,20 collides fixed level4.tscn",
                              "Things/Bush/Hurtbox at 170,21 collides bush.tscn",
                              "Wall at 40,72 collides fixed level4.tscn", "Rug at 0,0"})
                     .join('\n'));
        QVERIFY(scene.settings.test == PairTest::Hitboxes &&
                scene.settings.sight == SightTest::Exact && scene.settings.engine == Engine::Godot);
        const PreparedScene prepared(scene);
        QCOMPARE(findLayersIn(prepared, {115.9, 25.9}, {1, 1}), 1U);
        QCOMPARE(findLayersIn(prepared, {116.1, 20}, {1, 1}), 0U);
    }

    void aOneWayTileFollowsItsFlipOnlyInGodot3() {
        const auto listDirections = [](const QString& path) {
            const PreparedScene scene(importGodotLevel(path));
            std::vector<Vec2> directions;
            for (const PlacedHitbox& part : Collider(scene.rasters()[scene.spriteIndex("Map")])
                                                .listPartsIn({-99, -99, 200, 200}))
                if (part.oneWay != Vec2())
                    directions.push_back(part.oneWay);
            return directions;
        };
        QCOMPARE(listDirections(fixturePath("godot-levels/level4.tscn")),
                 (std::vector<Vec2>{{0, 1}}));
        QCOMPARE(listDirections(fixturePath("godot-levels/level3.tscn")),
                 (std::vector<Vec2>{{0, 1}, {0, -1}}));
    }

    void theChosenLayersOrOccludersBlockSight() {
        const Game game;
        Scene scene = importGodotLevel(game.level());
        // A tile on layer 1, a tile on layer 3 with an occluder, and a body on layer 2.
        const auto listBlocked = [&] {
            return std::array{isBlocked(scene, 8), isBlocked(scene, 40), isBlocked(scene, 72)};
        };
        QCOMPARE(listBlocked(), (std::array{true, true, true}));
        scene.settings.sightLayers = 0b011;
        QCOMPARE(listBlocked(), (std::array{true, false, true}));
        find(scene, "Wall").pose.position.x = 90;
        QCOMPARE(listBlocked(), (std::array{true, false, false}));
        scene = parseScene(sceneText(selfContained(scene), game.path("s")), game.path("s")).scene;
        QCOMPARE(listBlocked(), (std::array{true, false, false}));

        scene = importGodotLevel(game.level());
        scene.settings.sightLayers = 0;
        setLayersBlockSight(scene, occluderGroup(), true);
        QCOMPARE(listBlocked(), (std::array{false, true, false}));
    }

    void onlyARayThatIsNamedForSightChoosesTheLayers() {
        const Game game;
        QCOMPARE(importGodotLevel(game.level()).settings.sightLayers, allCollisionLayers);
        game.replace("level4.tscn", "name=\"Floor\"", "name=\"LineOfSight\"");
        QCOMPARE(importGodotLevel(game.level()).settings.sightLayers, 4U);
    }

    void theSceneFollowsTheProjectAndKeepsItsPins() {
        const Game game;
        Scene scene = importGodotLevel(game.level());
        scene.expectations.push_back({.a = "Things/Crate", .b = "Wall", .answer = false});
        find(scene, "Wall").pose.position.y = 90;
        std::ignore = saveScene(scene, game.path("s.hitscope"));
        game.replace("level4.tscn", "position = Vector2(10, 20)",
                     "position = Vector2(12, 20)\nfreeze = true");
        game.replace("crate.tscn", "scale = Vector2(2, 2)",
                     "position = Vector2(0, -4)\nscale = Vector2(4, 4)");

        ArtLibrary library;
        scene = importLevel(library, game.level(), {}, {},
                            loadScene(game.path("s.hitscope"), library).scene)
                    .scene;
        QCOMPARE(scene.expectations.size(), 1);
        QCOMPARE(find(scene, "Wall").pose.position.y, 90);
        Scene fresh = importGodotLevel(game.level());
        for (const char* id : {"Things/Crate", "Map/crate (0, 6)"}) {
            QVERIFY(find(scene, id).pose == find(fresh, id).pose);
            QVERIFY(find(scene, id).art == find(fresh, id).art);
        }
        QVERIFY(isFixed(find(scene, "Things/Crate")));
    }

    void whatCannotBeReadLeavesTheAnswersUndecided_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("a binary TileSet") << QByteArray("tiles4.tres") << QByteArray("tiles4.res");
        QTest::newRow("a binary scene") << QByteArray("bush.tscn") << QByteArray("bush.scn");
        QTest::newRow("a binary shape")
            << QByteArray("SubResource(\"Slab\")") << QByteArray("ExtResource(\"4\")");
    }
    void whatCannotBeReadLeavesTheAnswersUndecided() {
        QFETCH(const QByteArray, before);
        QFETCH(const QByteArray, after);
        const Game game;
        QVERIFY(whyLevelIsUntestable(importGodotLevel(game.level()), Question::Touch).isEmpty());
        game.replace("level4.tscn", before, after);
        QVERIFY(!whyLevelIsUntestable(importGodotLevel(game.level()), Question::Touch).isEmpty());
        VERIFY_CONTAINS(joinProblems(readLevel(game.level()).warnings), "missing or not text");
    }

    void scriptsAreMentionedOnce() {
        const Game game;
        QCOMPARE(joinProblems(readLevel(game.level()).warnings), "");
        game.replace("crate.tscn", "type=\"RigidBody2D\"]",
                     "type=\"RigidBody2D\"]\nscript = ExtResource(\"1\")");
        QCOMPARE(joinProblems(readLevel(game.level()).warnings).count("scripts cannot be read"), 1);
    }

    void aMissingImageChangesNoShape() {
        const Game game;
        QFile::remove(game.path("tiles.png"));
        const PreparedScene scene(importGodotLevel(game.level()));
        QCOMPARE(findLayersIn(scene, {115.9, 25.9}, {1, 1}), 1U);
        QCOMPARE(findLayersIn(scene, {40, 40}, {1, 1}), 4U);
    }

    void brokenCellsAreRefusedWithTheirLine() {
        const Game game;
        game.replace("level4.tscn", "PackedByteArray(0, 0, 2,", "PackedByteArray(0, 2,");
        VERIFY_CONTAINS(catchRefusal([&] { readLevel(game.level()); }),
                        "level4.tscn: line 14: the cells are broken");
    }

    void aProjectListsItsLevelsAndCharacters() {
        const Game game;
        game.write("addons/demo.tscn", readFile(game.level()).replace("blevel4", "bdemo"));
        game.write("broken.tscn", QByteArray("[gd_scene format=3]\n<<<<<<< HEAD\n"));
        game.write("chest.tscn", readFile(game.path("bush.tscn")) +
                                     "\n[node name=\"Base\" type=\"StaticBody2D\" parent=\".\"]\n");
        const GodotProjectListing project = listGodotProject(game.path());
        QCOMPARE(project.levels, QStringList({game.path("level3.tscn"), game.level()}));
        QCOMPARE(project.characters, QStringList({game.path("bush.tscn"), game.path("chest.tscn"),
                                                  game.path("crate.tscn")}));
        QCOMPARE(project.firstLevel(), game.level());
        VERIFY_CONTAINS(joinProblems(project.warnings), "broken.tscn: line 2");
    }

    void movedAndReshapedCollidersGoBackIntoTheLevel() {
        const Game game;
        Scene scene = importGodotLevel(game.level());
        QCOMPARE(exportIntoGodotLevel(scene), "");
        find(scene, "Things/Crate").pose.position.x += 5;
        find(scene, "Things/Bush/Hurtbox").pose.position.y += 2;
        Sprite& wall = find(scene, "Wall");
        HitboxSheet sheet{.frames = wall.sheet()->frames};
        sheet.frames[0].shapes[0].shape = {HitShapeKind::Rect, {-4, 0, 12, 16}};
        wall.hitboxes = std::make_shared<HitboxSheet>(sheet);
        find(scene, "Map/crate (0, 6)").pose.position.x += 1;
        QString notes;
        QCOMPARE(listChangedLines(exportIntoGodotLevel(scene, &notes)),
                 "-size = Vector2(8, 16) | +size = Vector2(12, 16) | -position = Vector2(10, 20) | "
                 "+position = Vector2(15, 20) | "
                 "-position = Vector2(70, 20) | +position = Vector2(70, 22) | +position = "
                 "Vector2(-2, 0)");
        VERIFY_CONTAINS(notes, "is a tile");

        ArtLibrary library;
        scene = importLevel(library, game.level(), {}, {}, scene).scene;
        const PreparedScene followed(scene);
        QCOMPARE(findLayersIn(followed, {32.1, 72}, {0.1, 0.1}), 2U);
        QCOMPARE(findLayersIn(followed, {31.5, 72}, {0.1, 0.1}), 0U);
        QCOMPARE(exportIntoGodotLevel(scene), "");
    }

    void aBodyStaysWhenOnlyItsParentIsMoved() {
        const Game game;
        game.replace("level4.tscn", "name=\"Things\" type=\"Node2D\"",
                     "name=\"Things\" type=\"StaticBody2D\"");
        Scene scene = importGodotLevel(game.level());
        Sprite& parent = find(scene, "Things");
        parent.pose.position = {0, 0};
        parent.pose.rotation = 90;
        exportIntoGodotLevel(scene);
        Scene exported = importGodotLevel(game.level());
        QCOMPARE(find(exported, "Things").pose.rotation, 90);
        QCOMPARE(find(exported, "Things/Crate").pose.position, (Vec2{110, 20}));
        QVERIFY(std::abs(find(exported, "Things/Crate").pose.rotation) < 1e-5);
    }

    void aTileSetFileTakesEditedShapes() {
        const Game game;
        HitboxSheet sheet = *readArt(game.path("tiles4.tres")).shapes;
        QCOMPARE(exportIntoGodotFile(sheet, 4), "");
        sheet.frames[0].shapes[0].shape = {HitShapeKind::Rect, {0, 0, 2, 1}};
        sheet.frames[2].shapes.push_back(
            {.shape = HitShape({{0, 0}, {2, 0}, {0, 2}}), .layers = CollisionLayers{16, 1}});
        QCOMPARE(
            listChangedLines(exportIntoGodotFile(sheet, 4)),
            "-0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, "
            "8) | "
            "+0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-1, -1, 1, -1, 1, 0, -1, "
            "0) | "
            "+1:0/1/physics_layer_2/polygon_0/points = PackedVector2Array(-1, -1, 1, -1, -1, 1) | "
            "+physics_layer_2/collision_layer = 16");
    }
};

HITSCOPE_SUITE(GodotLevelsTest)
#include "godot_levels_test.moc"
