#include <support/sandbox.h>
#include <support/suite.h>

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/raster/prepared_scene.h>

#include <QPainter>
#include <QRegularExpression>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// Every kind of object, under every test, through every command that takes a scene, against a
/// naive answer. A new kind of object gets a row in `listKinds`, and a new command a branch in
/// `everyCommandAgrees`.
class ObjectTableTest : public QObject {
    Q_OBJECT

    /// Whether a point of the world is solid.
    using Solid = std::function<bool(Vec2)>;

    struct Kind {
        const char* name;
        /// The sprite's members, with single quotes.
        QByteArray members;
        Solid byHitboxes;
        Solid byBoxes;
    };

    static constexpr int heroSide = 3;
    /// The places of the hero's top-left at which it may meet any of the objects.
    static constexpr Box places{-4, -4, 41, 21};

    static Solid box(double x, double y, double width, double height) {
        return [=](Vec2 p) { return p.x > x && p.x < x + width && p.y > y && p.y < y + height; };
    }
    static Solid any(const std::vector<Solid>& parts) {
        return [=](Vec2 p) {
            return std::ranges::any_of(parts, [&](const Solid& part) { return part(p); });
        };
    }

    static std::vector<Kind> listKinds() {
        // Cells of 8 px: a ramp, nothing, a flagged post, and the ramp flipped.
        const Solid ramp = [](Vec2 p) { return p.x < 8 && p.y < 8 && p.y > 8.6 - p.x * 0.75; };
        const Solid flippedRamp = [=](Vec2 p) { return ramp({32 - p.x, p.y}); };
        const Solid rampBoxes = any({box(0.8, 2.6, 7.2, 5.4), box(24, 2.6, 7.2, 5.4)});
        const Solid post = box(16, 0, 8, 8);
        const Solid cells = any({box(0, 0, 8, 8), post, box(24, 0, 8, 8)});
        const Solid pixels = any({box(0, 4, 8, 4), box(16, 0, 2, 8), box(24, 4, 8, 4)});
        const Solid sheetPixels = any({box(0, 4, 8, 4), box(8, 0, 2, 8)});
        const Solid disc = [](Vec2 p) { return (p - Vec2{6, 6}).length() < 6; };
        const Solid wedge = [](Vec2 p) { return p.x < 12 && p.y < 12 && p.x + p.y > 12; };
        const Solid wall = [](Vec2 p) {
            return (p - Vec2{std::clamp(p.x, 3.0, 20.0), 3}).length() < 3;
        };
        // As wide as the naive test's step, and clear of whole pixels.
        const Solid line = box(1, 4.4, 20, 0.2);
        const Solid nothing = any({});
        const QByteArray tiles = "'levelFile': 'map.tmx', 'layer': 'Ground', 'solidBy': ";
        const QByteArray polyline =
            "'shape': 'wall', 'size': [24, 8], 'points': [[1, 4.5], [21, 4.5]], 'thickness': 2, ";
        const QByteArray offShape = "'image': 't.png', 'hitboxes': [{'rect': [10.4, 1, 5, 0.4]}, "
                                    "{'name': 'door', 'rect': [0, 0, 2, 2], 'off': true}]";
        return {
            {"tiles by shapes", tiles + "'shapes'", any({ramp, post, flippedRamp}),
             any({rampBoxes, post})},
            {"tiles by property", tiles + "'property'", post, post},
            {"tiles by cells", tiles + "'cells'", cells, cells},
            {"tiles by pixels", tiles + "'pixels'", pixels, cells},
            {"image layer", "'levelFile': 'map.tmx', 'layer': 'Sky'", sheetPixels, sheetPixels},
            {"tile object", "'levelFile': 'map.tmx', 'layer': 'tile:t:0'", ramp, box(0, 0, 8, 8)},
            {"tile object without shapes", "'levelFile': 'map.tmx', 'layer': 'tile:t:1'",
             box(0, 0, 8, 8), box(0, 0, 8, 8)},
            {"rectangle", "'shape': 'rectangle', 'size': [9, 5]", box(0, 0, 9, 5), box(0, 0, 9, 5)},
            {"sensor ellipse", "'shape': 'ellipse', 'size': [12, 12], 'sensor': true", disc,
             box(0, 0, 12, 12)},
            {"ellipse", "'shape': 'ellipse', 'size': [12, 12]", disc, box(0, 0, 12, 12)},
            {"polygon",
             "'shape': 'polygon', 'size': [12, 12], 'points': [[12, 0], [12, 12], [0, 12]]", wedge,
             box(0, 0, 12, 12)},
            {"drawn wall", "'shape': 'wall', 'points': [[3, 3], [20, 3]], 'thickness': 6", wall,
             wall},
            {"imported polyline", polyline + "'source': {'layer': 'Walls'}", line, line},
            {"map picture", "'image': 't.png', 'isModule': true", sheetPixels, sheetPixels},
            {"fixed picture", "'image': 't.png', 'fixed': true", sheetPixels, sheetPixels},
            {"picture", "'image': 't.png'", box(0, 0, 16, 8), box(0, 0, 16, 8)},
            {"hitboxes", "'image': 't.png', 'hitboxes': [{'rect': [10.4, 1, 5, 0.4]}]",
             box(10.4, 1, 5, 0.4), box(0, 0, 16, 8)},
            {"polygon with a hole",
             "'image': 't.png', 'hitboxes': [{'polygon': [[0, 0], [16, 0], [16, 8], [0, 8]], "
             "'holes': [[[2, 2], [14, 2], [14, 6], [2, 6]]]}]",
             any({box(0, 0, 16, 2), box(0, 6, 16, 2), box(0, 0, 2, 8), box(14, 0, 2, 8)}),
             box(0, 0, 16, 8)},
            {"tiles on another layer",
             tiles + "'cells', 'collisionLayers': {'layer': [2], 'mask': []}", nothing, nothing},
            {"tiles on the hero's layer",
             tiles + "'cells', 'collisionLayers': {'layer': [1], 'mask': []}", cells, cells},
            {"art with no collision object", "'image': 'decor.tscn'", nothing, nothing},
            {"Godot tile map", "'levelFile': 'level.tscn', 'layer': 'Map', 'solidBy': 'shapes'",
             any({ramp, flippedRamp}), rampBoxes},
            {"node of a Godot level", "'image': 'level.tscn', 'node': 'Wall'", box(0, 0, 9, 5),
             box(0, 0, 9, 5)},
            {"shape that is off", offShape, box(10.4, 1, 5, 0.4), box(0, 0, 16, 8)},
            {"shape that is switched on", offShape + ", 'shapesOn': ['door']",
             any({box(10.4, 1, 5, 0.4), box(0, 0, 2, 2)}), box(0, 0, 16, 8)},
        };
    }

    static bool meetsHero(const Solid& solid, Point at) {
        constexpr int steps = 25;
        for (int index = 0; index < heroSide * steps * heroSide * steps; ++index) {
            const Point step{index % (heroSide * steps), index / (heroSide * steps)};
            if (solid(toVec(at) + (toVec(step) + Vec2{0.5, 0.5}) * (1.0 / steps)))
                return true;
        }
        return false;
    }

    static Point placeAt(int index) {
        return {places.x + index % places.width, places.y + index / places.width};
    }
    static QByteArray heroAt(const QByteArray& id, Point at, const QByteArray& more = {}) {
        return ", {'id': '" + id + "', 'rows': ['###', '###', '###'], 'group': 'heroes', " + more +
               "'collisionLayers': {'layer': [1], 'mask': [1]}, 'x': " + QByteArray::number(at.x) +
               ", 'y': " + QByteArray::number(at.y) + '}';
    }

    QString writeScene(const QByteArray& heroes, const QByteArray& test) const {
        QByteArray text = "{'hitscope': 3, 'settings': {'stride': 1, 'test': '" + test +
                          "'}, 'untestedGroups': [['heroes', 'heroes']], 'board': {'square': 8},"
                          "'pieces': [{'id': 'eye', 'x': 12, 'y': -6}],"
                          "'sprites': [{'id': 'it', 'blocksSight': true, " +
                          members_ + '}' + heroes + "]}";
        return box_.write("scene.hitscope", text.replace('\'', '"'));
    }
    static Json runForJson(QStringList words) {
        const ProgramRun run = runCli(words << "--format"
                                            << "json");
        if (run.status != 0)
            qWarning().noquote() << run.err;
        return *parseJson(run.out, "the report").root;
    }
    static bool isIn(const Bitmap& map, Point at) { return map.get(at - places.topLeft()); }

    void verifyCheck(const QString& scene) const {
        Bitmap found(places.width, places.height);
        for (const Json report = runForJson({"check", scene}); const Json& pair : report["pairs"]) {
            const Point at = placeAt(std::stoi(pair["b"].get<std::string>())) - places.topLeft();
            found.fill({at.x, at.y, 1, 1}, pair["game"].get<bool>());
        }
        for (int index = 0; index < places.area(); ++index)
            QVERIFY2(isIn(found, placeAt(index)) == isIn(hits_, placeAt(index)),
                     qPrintable(QString("at %1, %2").arg(placeAt(index).x).arg(placeAt(index).y)));
    }
    QString writeEveryPlace() const {
        QByteArray heroes;
        for (int index = 0; index < places.area(); ++index)
            heroes += heroAt(QByteArray::number(index), placeAt(index));
        return writeScene(heroes, test_);
    }

    void verifyMend() const {
        const QString mended = box_.path("mended.hitscope");
        QFile::remove(mended);
        QCOMPARE(runCli({"mend", writeEveryPlace(), "-o", mended}).status, 0);
        // What it adds is another sprite.
        Scene scene = loadScene(mended).scene;
        for (int index = 1 + static_cast<int>(places.area()); index < scene.sprites.size(); ++index)
            scene.sprites.edit(index).collides = false;
        verifyCheck(box_.write("mended.hitscope", sceneText(scene, mended)));
    }

    bool isSensor() const { return members_.contains("'sensor'") && test_ != "sampled"; }

    void verifyOnePlace(const QString& command) const {

        for (const Point at : {Point{-1, -1}, {10, 2}, {19, 3}}) {
            const QString scene = writeScene(heroAt("hero", at), test_);
            if (command == "explain") {
                const QString text = runCli({command, scene, "it", "hero"}).out;
                QVERIFY2(text.startsWith(isSensor() ? "The game detects" : "The game sees a hit") ==
                             isIn(hits_, at),
                         qPrintable(text));
            } else {
                const Json canvas = runForJson({command, scene, "it", "hero"})["engines"][0];
                const Json& verdict = canvas["verdict"];
                const bool isHit =
                    isSensor() ? verdict == "detected" : verdict == "hit" || verdict == "phantom";
                QCOMPARE(isHit, isIn(hits_, at));
            }
        }
    }

    void verifyMissMap() const {
        const Json map =
            runForJson({"missmap", writeScene(heroAt("hero", {}), test_), "it", "hero"});
        if (isSensor()) {
            // A sensor need not follow its art, so only detections where the pixels touch are
            // counted.
            const Json pixels =
                runForJson({"missmap", writeScene(heroAt("hero", {}), "sampled"), "it", "hero"});
            QCOMPARE(map["hit"].get<int>(), pixels["touching"].get<int>());
            QCOMPARE(map["phantom"].get<int>(), 0);
            return;
        }
        std::int64_t gameHits = 0;
        if (map.contains("phantom"))
            gameHits = map["hit"].get<int>() + map["phantom"].get<int>();
        else
            gameHits =
                map["touching"].get<int>() + (test_ == "boxes" ? map["boxesOnly"].get<int>() : 0);
        QCOMPARE(gameHits, hits_.count());
    }

    void verifySweep() const {
        QByteArray heroes;
        for (int y = places.y; y < places.bottom(); ++y)
            heroes += heroAt(QByteArray::number(y), {places.x, y}, "'velocity': [1, 0], ");
        std::map<int, int> found;
        for (const Json report = runForJson({"sweep", writeScene(heroes, test_), "--ticks", "40"});
             const Json& event : report["events"])
            if (const Json& seen = event[test_ == "sampled" ? "sampled" : "game"]; !seen.is_null())
                found.emplace(std::stoi(event["b"].get<std::string>()), seen["tick"].get<int>());
        std::map<int, int> expected;
        for (int index = 0; index < places.area(); ++index)
            if (const Point at = placeAt(index); isIn(hits_, at))
                expected.emplace(at.y, at.x - places.x);
        QVERIFY(found == expected);
    }

    void verifyReplay() const {
        const auto countDifferences = [&](int wrongTick) {
            QByteArray trace = "tick,id,x,y,hit\n";
            for (int tick = 0; tick < places.area(); ++tick) {
                const Point at = placeAt(tick);
                const bool hit = isIn(hits_, at) != (tick == wrongTick);
                trace += QString("%1,hero,%2,%3,%4\n")
                             .arg(tick)
                             .arg(at.x)
                             .arg(at.y)
                             .arg(hit ? "it" : "")
                             .toUtf8();
            }
            const Json report = runForJson(
                {"replay", writeScene(heroAt("hero", {}), test_), box_.write("run.csv", trace)});
            return report["fit"]["differs"].value(test_.toStdString(), 0);
        };
        QCOMPARE(countDifferences(-1), 0);
        QCOMPARE(countDifferences(9 * places.width + 7), 1);
    }

    /// From a start at every place, the walk has those at which the hero is not stopped.
    void verifyWalk() const {
        const auto countPositions = [&](const QStringList& options) {
            QByteArray scene = readFile(writeScene(heroAt("hero", places.topLeft()), test_));
            const Box map = Box::fromEdges(places.x + heroSide - 1, places.y + heroSide - 1,
                                           places.right(), places.bottom());
            scene.replace("\"square\": 8", QString(R"("box": [%1, %2, %3, %4])")
                                               .arg(map.x)
                                               .arg(map.y)
                                               .arg(map.width)
                                               .arg(map.height)
                                               .toUtf8());
            QStringList words =
                QStringList{"walk", box_.write("scene.hitscope", scene), "hero"} + options;
            for (int index = 0; index < places.area(); ++index)
                words << "--start" << QString("%1,%2").arg(placeAt(index).x).arg(placeAt(index).y);
            return runForJson(words)["positions"].get<std::int64_t>();
        };
        const Sprite object = loadScene(writeScene({}, test_)).scene.sprites[0];
        // The sampled test of a pair ignores layers, and the walk never does.
        const bool stops = isFixed(object) && !object.physics.filter.isSensor &&
                           !members_.contains("'layer': [2]");
        QCOMPARE(countPositions({}), places.area() - (stops ? hits_.count() : 0));
        if (!stops && hits_.count() > 0)
            QCOMPARE(countPositions({"--solid", "it"}), places.area() - hits_.count());
    }

    /// Sight and pictures go by pixels, whatever the test for hits.
    void verifyIndependentOfTest(const QString& command) const {
        const auto output = [&](const QByteArray& test) {
            QStringList words{command, writeScene({}, test)};
            if (command == "mask" || command == "visibility")
                words << (command == "mask" ? "it" : "eye");
            const ProgramRun run = runCli(words);
            return run.status == 0 ? run.out : QByteArray();
        };
        const QByteArray own = output(test_);
        QVERIFY(!own.isEmpty());
        QCOMPARE(own, output("sampled"));
    }

    Sandbox box_;
    QStringList commands_;
    QByteArray members_;
    QByteArray test_;
    /// By the hero's place.
    Bitmap hits_;

private slots:
    void initTestCase() {
        QImage sheet = blankImage(16, 8);
        QPainter painter(&sheet);
        painter.fillRect(0, 4, 8, 4, Qt::gray);
        painter.fillRect(8, 0, 2, 8, Qt::gray);
        painter.end();
        box_.write("t.png", sheet);
        box_.write(
            "map.tmx",
            QByteArray(
                "<map width='4' height='1' tilewidth='8' tileheight='8'>"
                "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='2' "
                "columns='2'>"
                "<image source='t.png' width='16' height='8'/>"
                "<tile id='0'><objectgroup><object x='0' y='0'><polygon points='0.8,8 8,2.6 "
                "8,8'/></object></objectgroup></tile>"
                "<tile id='1'><properties><property name='collides' type='bool' "
                "value='true'/></properties></tile></tileset>"
                "<layer name='Ground' width='4' height='1'><data "
                "encoding='csv'>1,0,2,2147483649</data></layer>"
                "<imagelayer name='Sky'><image source='t.png'/></imagelayer>"
                "<objectgroup name='Things'><object id='1' gid='1' width='8' height='8'/><object "
                "id='2' gid='2' width='8' height='8'/></objectgroup></map>"));
        box_.write(
            "decor.tscn",
            QByteArray(
                "[gd_scene format=3]\n[ext_resource type='Texture2D' path='t.png' id='1']\n"
                "[node name='Decor' type='Node2D']\n[node name='Art' type='Sprite2D' parent='.']\n"
                "texture = ExtResource('1')\n")
                .replace('\'', '"'));
        box_.write("level.tscn", QByteArray(R"([gd_scene format=3]
[ext_resource type="Texture2D" path="t.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="Atlas"]
texture = ExtResource("1")
texture_region_size = Vector2i(8, 8)
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-3.2, 4, 4, -1.4, 4, 4)
[sub_resource type="TileSet" id="Tiles"]
tile_size = Vector2i(8, 8)
physics_layer_0/collision_layer = 1
sources/0 = SubResource("Atlas")
[sub_resource type="RectangleShape2D" id="Slab"]
size = Vector2(9, 5)
[node name="Level" type="Node2D"]
[node name="Map" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16)
tile_set = SubResource("Tiles")
[node name="Wall" type="StaticBody2D" parent="."]
[node name="Shape" type="CollisionShape2D" parent="Wall"]
position = Vector2(4.5, 2.5)
shape = SubResource("Slab")
)"));
        const QString help = runCli({"--help"}).out;
        for (const auto& match : QRegularExpression("\n  ([a-z]+)  ").globalMatch(help))
            if (const QString command = match.captured(1);
                command == "render" || QString(runCli({command, "--help"}).out)
                                           .contains(QRegularExpression("usage: .*SCENE")))
                commands_ << command;
        QVERIFY(commands_.contains("sweep"));
    }

    void everyCommandAgrees_data() {
        QTest::addColumn<int>("row");
        QTest::addColumn<QByteArray>("test");
        for (int row = 0; const Kind& kind : listKinds()) {
            for (const char* test : {"sampled", "boxes", "hitboxes"})
                QTest::addRow("%s, %s", kind.name, test) << row << QByteArray(test);
            ++row;
        }
    }

    void everyCommandAgrees() {
        QFETCH(const int, row);
        QFETCH(const QByteArray, test);
        const Kind kind = listKinds()[row];
        members_ = kind.members;
        test_ = test;
        const PreparedScene alone(loadScene(writeScene({}, test)).scene);
        hits_ = Bitmap(places.width, places.height);
        for (int index = 0; index < places.area(); ++index) {
            const Point at = placeAt(index);
            const bool hit =
                test == "sampled"
                    ? alone.rasters()[0].bits({at.x, at.y, heroSide, heroSide}).count() > 0
                    : meetsHero(test == "boxes" ? kind.byBoxes : kind.byHitboxes, at);
            hits_.fill({at.x - places.x, at.y - places.y, 1, 1}, hit);
        }
        for (const QString& command : std::as_const(commands_)) {
            if (command == "check")
                verifyCheck(writeEveryPlace());
            else if (command == "explain" || command == "engines")
                verifyOnePlace(command);
            else if (command == "missmap")
                verifyMissMap();
            else if (command == "sweep")
                verifySweep();
            else if (command == "replay")
                verifyReplay();
            else if (command == "walk")
                verifyWalk();
            else if (command == "mend")
                verifyMend();
            else if (!QStringList{"render", "mask", "visibility", "gaps", "safestep", "cover"}
                          .contains(command))
                QFAIL(qPrintable("This table has no answer for " + command));
            else if (test != "sampled")
                verifyIndependentOfTest(command);
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(command));
        }
    }
};

HITSCOPE_SUITE(ObjectTableTest)
#include "object_table_test.moc"
