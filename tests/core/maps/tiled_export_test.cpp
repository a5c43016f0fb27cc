#include "support/fixtures.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/io/files.h>
#include <hitscope/maps/map_export.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/walls.h>
#include <hitscope/sight/obstacle_layer.h>

#include <QStandardPaths>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// A copy of a Tiled map, imported again, must have the walls of the scene that it was exported
/// from.
class TiledExportTest : public QObject {
    Q_OBJECT

    static constexpr Box area{-100, -100, 400, 400};

    static Scene imported(const QString& path) {
        ArtLibrary library;
        return importLevel(library, path).scene;
    }

    static QByteArray exported(const Scene& scene, const QString& path) {
        ArtLibrary library;
        return exportMap(PreparedScene(scene), *findWriter(allMapWriters(), "tiled"), path, library)
            .bytes;
    }

    static Bitmap pixelsThatBlockSight(const Scene& scene) {
        return obstacleBits(PreparedScene(scene), area);
    }

    static Bitmap pixelsThatCollide(Scene scene) {
        for (int index = 0; index < scene.sprites.size(); ++index)
            scene.sprites.edit(index).blocksSight = scene.sprites[index].collides;
        return pixelsThatBlockSight(scene);
    }

    static QString writeMap(const Sandbox& box, const QByteArray& orientation) {
        copyFixtures("tiled", box);
        return box.write("walls.tmx", "<map orientation='" + orientation +
                                          R"(' width='20' height='20' tilewidth='8' tileheight='8'>
 <tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>
 <group name="Town" offsetx="4" offsety="2">
  <objectgroup id="2" name="Walls" offsetx="1">
   <object id="1" name="box" x="10" y="50" width="30" height="6"><properties><property name="hp" value="7"/></properties></object>
   <object id="2" name="turned" x="60" y="10" width="20" height="4" rotation="90"/>
   <object id="3" name="round" x="80" y="40" width="14" height="10"><ellipse/></object>
   <object id="4" name="wedge" x="20" y="90"><polygon points="0,0 30,0 0,20"/></object>
   <object id="5" name="line" x="100" y="80"><polyline points="0,0 20,0 20,30"/></object>
   <object name="bare" x="4" y="4" width="8" height="8"/>
  </objectgroup>
 </group>
 <objectgroup id="3" name="Start"><object id="9" name="start" x="5" y="5"><point/></object></objectgroup>
</map>
)");
    }

    static void editAtRandom(Scene& scene, Dice& dice) {
        const int index = dice.between(0, scene.sprites.size() - 1);
        Sprite& sprite = scene.sprites.edit(index);
        switch (dice.between(0, 6)) {
        case 0:
            return removeObjects(scene, {sprite.id});
        case 1:
            sprite.pose.position =
                sprite.pose.position + toVec({dice.between(-20, 20), dice.between(-20, 20)});
            return;
        case 2:
            sprite.collides = dice.oneIn(2);
            sprite.blocksSight = dice.oneIn(2);
            return;
        case 3:
            sprite.map.door = Door::Open;
            return;
        case 4:
            if (asWallShape(sprite) != nullptr) {
                setPath(sprite, {toVec({dice.between(0, 99), 120}), {130, 120}, {130, 140}});
                setWallThickness(sprite, 4);
                sprite.loaded.picture = sprite.loaded.collision =
                    shapePicture(std::get<Shape>(sprite.art));
            }
            return;
        case 5:
            // The pixels of a scaled line or polygon depend on whether it is drawn before or after
            // scaling.
            if (std::get<Shape>(sprite.art).kind == ShapeKind::Rectangle) {
                sprite.pose.rotation = dice.pick({0, 90, 180});
                sprite.pose.scale = {dice.pick({1.0, -1.0, 2.0}), dice.pick({1.0, -2.0})};
            }
            return;
        default:
            Sprite window = makeWallSprite({{140, 10}, {140, 40}});
            setWallKind(window, WallKind::Window);
            window.id = UniqueIdGenerator(scene).take("window");
            scene.sprites.push_back(window);
        }
    }

private slots:
    void theCopyHasTheScenesWalls_data() {
        QTest::addColumn<QByteArray>("orientation");
        QTest::addColumn<QString>("suffix");
        QTest::newRow("XML") << QByteArray("orthogonal") << "tmx";
        QTest::newRow("isometric") << QByteArray("isometric") << "tmx";
        QTest::newRow("JSON") << QByteArray("orthogonal") << "json";
    }
    void theCopyHasTheScenesWalls() {
        QFETCH(const QByteArray, orientation);
        QFETCH(const QString, suffix);
        if (QStandardPaths::findExecutable("tiled").isEmpty())
            QSKIP("tiled is not installed");
        const Sandbox box;
        const auto convert = [&](const QString& from, const QString& to) {
            return runProgram("env",
                              {"HOME=" + box.path(), "tiled", "--export-map", "json", from, to})
                .status;
        };
        QString map = writeMap(box, orientation);
        if (suffix == "json")
            QCOMPARE(convert(std::exchange(map, box.path("walls.json")), box.path("walls.json")),
                     0);
        Dice dice(25);
        for (int round = 0; round < 40; ++round) {
            Scene scene = imported(map);
            for (int edit = 0; edit < 4; ++edit)
                editAtRandom(scene, dice);
            QStringList copies{
                box.write("copy." + suffix, exported(scene, box.path("copy." + suffix)))};
            if (round % 20 == 0) {
                QCOMPARE(convert(copies.front(), box.path("theirs.json")), 0);
                copies << box.path("theirs.json");
            }
            for (const QString& copy : copies) {
                const Scene back = imported(copy);
                QVERIFY2(pixelsThatBlockSight(back) == pixelsThatBlockSight(scene),
                         readFile(copy).constData());
                QVERIFY2(pixelsThatCollide(back) == pixelsThatCollide(scene),
                         readFile(copy).constData());
            }
        }
    }

    void aMovedWallKeepsAllElse() {
        const Sandbox box;
        const QString map = writeMap(box, "orthogonal");
        Scene scene = imported(map);
        scene.sprites.edit(PreparedScene(scene).spriteIndex("box")).pose.position.x += 20;
        removeObjects(scene, {"round"});
        // Pieces are dragged about to try things out.
        scene.pieces.edit(0).position = {70, 70};
        QByteArray expected = readFile(map);
        expected.replace(R"(name="box" x="10")", R"(name="box" x="30")");
        expected.replace(R"(
   <object id="3" name="round" x="80" y="40" width="14" height="10"><ellipse/></object>)",
                         "");
        QCOMPARE(exported(scene, box.path("copy.tmx")), expected);
    }

    void sensorsLayersAndOneWayObjectsAreReadFollowedAndWritten() {
        const Sandbox box;
        const QString map = writeMap(box, "orthogonal");
        const Scene plain = imported(map);
        QByteArray text = readFile(map);
        text.replace(R"(name="round")", R"(name="round" type="Trigger")");
        text.replace(R"(name="hp" value="7")", R"(name="one_way" type="bool" value="true")");
        text.replace(
            R"(offsetx="1">)",
            R"(offsetx="1"><properties><property name="collision_layer" type="int" value="4"/></properties>)");
        box.write("walls.tmx", text);
        ArtLibrary library;
        Scene scene = importLevel(library, map, {}, {}, plain).scene;
        const auto find = [](Scene& in, const QString& id) -> Sprite& {
            return in.sprites.edit(PreparedScene(in).spriteIndex(id));
        };
        const CollisionLayers third{4, 1};
        QVERIFY(find(scene, "box").physics.filter == (CollisionFilter{third, false, true}));
        QVERIFY(find(scene, "round").physics.filter == (CollisionFilter{third, true, false}));
        QVERIFY(!find(scene, "round").blocksSight);
        QCOMPARE(exported(scene, box.path("copy.tmx")), text);

        find(scene, "box").physics.filter = {CollisionLayers{2, 3}};
        find(scene, "round").physics.filter.isSensor = false;
        find(scene, "line").physics.filter.isOneWay = true;
        find(scene, "wedge").blocksSight = false;
        Sprite ledge = makeWallSprite({{0, 0}, {9, 0}});
        ledge.id = "ledge";
        ledge.physics.filter.isOneWay = true;
        scene.sprites.push_back(ledge);
        Scene back = imported(box.write("copy.tmx", exported(scene, box.path("copy.tmx"))));
        for (const Sprite& sprite : scene.sprites)
            QVERIFY2(find(back, sprite.id).physics.filter == sprite.physics.filter,
                     qPrintable(sprite.id));
        QVERIFY(pixelsThatBlockSight(back) == pixelsThatBlockSight(scene));
    }

    void aRoleThatWasChosenOnImportIsStated() {
        const Sandbox box;
        ArtLibrary library;
        Scene scene = importLevel(library, writeMap(box, "orthogonal"), {},
                                  {{"Town/Walls", {.collides = true}}})
                          .scene;
        removeObjects(scene, {"round"});
        const Scene back = imported(box.write("copy.tmx", exported(scene, box.path("copy.tmx"))));
        QCOMPARE(pixelsThatBlockSight(back).count(), 0);
        QVERIFY(pixelsThatCollide(back) == pixelsThatCollide(scene));
    }

    void aTileLayerMovesOrLosesItsRole() {
        const Sandbox box;
        const QString map = writeShapedMap(box, "Walls", "1,2");
        Scene scene = imported(map);
        const auto copied = [&] {
            return imported(box.write("copy.tmx", exported(scene, box.path("copy.tmx"))));
        };
        scene.sprites.edit(0).pose.position = {7, 9};
        QVERIFY(pixelsThatBlockSight(scene).count() > 0);
        QVERIFY(pixelsThatBlockSight(copied()) == pixelsThatBlockSight(scene));
        scene.sprites.edit(0).blocksSight = false;
        QCOMPARE(pixelsThatBlockSight(copied()).count(), 0);
        QVERIFY(pixelsThatCollide(copied()) == pixelsThatCollide(scene));
        scene.sprites.edit(0).pose.rotation = 90;
        VERIFY_CONTAINS(catchRefusal(copied), "a copy of the map cannot hold");
        scene.sprites = {};
        QCOMPARE(pixelsThatCollide(copied()).count(), 0);
        QCOMPARE(renderedLevel(box.path("copy.tmx")), renderedLevel(map));
    }
};

HITSCOPE_SUITE(TiledExportTest)
#include "tiled_export_test.moc"
