// What the user has set in an engine's file outlives an export, or a warning tells of it.
#include "exports.h"

#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class UsersWorkTest : public QObject {
    Q_OBJECT

    struct Copy {
        QByteArray text;
        QString notes;
    };

    /// Of a file that is written here beside art.png, after `change` to the shapes of its first
    /// frame.
    static Copy makeCopy(const Sandbox& box, const QString& name, QByteArray text,
                         const ShapeWriter* to, const std::function<void(Hitboxes&)>& change) {
        box.write("art.png", blankImage(32, 32));
        const QString own = box.write(name, text.replace('\'', '"'));
        ShapeExport request{sheetIn(own), to, box.path("copy-" + name), {}, own};
        change(request.sheet.frames.at(0).shapes);
        const Problems notes = exportTo(request);
        return {peekAtFile(request.path), joinProblems(notes)};
    }
    static void resize(Hitboxes& shapes) {
        shapes.at(0).shape = {HitShapeKind::Rect, {2, 2, 28, 12}};
    }
    static void rename(Hitboxes& shapes) { shapes.at(0).name = "ledge"; }

    static QByteArray sceneWith(const QByteArray& rest) {
        return "[gd_scene format=2]\n\n[ext_resource path='art.png' type='Texture' id=1]\n\n"
               "[sub_resource type='RectangleShape2D' id=1]\nextents = Vector2( 8, 4 )\n\n"
               "[node name='P' type='StaticBody2D']\n\n[node name='Sprite' type='Sprite' "
               "parent='.']\n"
               "texture = ExtResource( 1 )\n\n[node name='Shape' type='CollisionShape2D' "
               "parent='.']\n"
               "shape = SubResource( 1 )\n" +
               rest;
    }

    /// Frames called 1, 2 and so on, in animations of five, each with a shape of its own
    /// size, and in animations of its own name too.
    static HitboxSheet numberedSheet(const Sandbox& box, int count, bool isAnimated = false) {
        box.write("page.png", blankImage(8, 8));
        HitboxSheet sheet;
        QByteArrayList frames;
        for (int index = 0; index < count; ++index) {
            const QString name = isAnimated ? QString("move%1x_%2").arg(index / 5).arg(index % 5)
                                            : QString::number(index + 1);
            frames << QString(R"("%1": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}})")
                          .arg(name)
                          .toUtf8();
            sheet.frames.push_back(
                {name,
                 {{{HitShapeKind::Rect, {0, 0, 1.0 + index, 2}}, isAnimated ? name : QString()}}});
        }
        sheet.image = {box.write("hero.json", R"({"frames": {)" + frames.join(',') +
                                                  R"(}, "meta": {"image": "page.png"}})")};
        return sheet;
    }

private slots:
    void anEditedTiledObjectKeepsAllButItsShape() {
        const QByteArray xml =
            "<tileset tilewidth='32' tileheight='32' tilecount='1' columns='1'>\r\n"
            " <image source='art.png' width='32' height='32'/>\r\n <tile id='0'>\r\n  "
            "<objectgroup>\r\n"
            "   <object id='4' type='platform' x='0' y='0' width='16' height='8' visible='0'>\r\n  "
            "  <properties>\r\n"
            "     <property name='friction' type='float' value='1'/>\r\n"
            "     <property name='kind' propertytype='Surface' value='ice'/>\r\n"
            "    </properties>\r\n   </object>\r\n  </objectgroup>\r\n </tile>\r\n</tileset>\r\n";
        const auto copied = [&](const std::function<void(Hitboxes&)>& change) {
            return makeCopy(Sandbox(), "t.tsx", xml, shapeWriter("tiled"), change);
        };
        const auto xmlWith = [&](const char* before, const char* after) {
            return QByteArray(xml).replace(before, after).replace('\'', '"');
        };
        QCOMPARE(copied(resize).text, xmlWith("x='0' y='0' width='16' height='8'",
                                              "x='2' y='2' width='28' height='12'"));
        QCOMPARE(copied(rename).text, xmlWith("id='4'", "id='4' name='ledge'"));
        VERIFY_CONTAINS(
            copied([](Hitboxes& shapes) { shapes[0].data = R"({"friction": 2})"; }).text,
            R"(type="float" value="2")");
        QVERIFY(
            !copied([](Hitboxes& shapes) { shapes[0].data.clear(); }).text.contains("properties"));
        VERIFY_CONTAINS(copied([](Hitboxes& shapes) { shapes.clear(); }).notes,
                        "\"platform\" is gone");

        const QByteArray json =
            makeCopy(Sandbox(), "t.tsj",
                     "{'type': 'tileset', 'tilewidth': 32, 'tileheight': 32, "
                     "'tilecount': 1, 'columns': 1, 'image': "
                     "'art.png', 'tiles': "
                     "[{'id': 0, 'objectgroup': {'objects': [{'id': 4, 'x': 0, "
                     "'y': 0, 'width': 9, 'height': 8, "
                     "'ellipse': true, "
                     "'visible': false, 'properties': [{'name': 'tint', 'type': "
                     "'color', 'value': '#ffff0000'}]}]}}]}",
                     shapeWriter("tiled"), resize)
                .text;
        const QString object = "tiles/0/objectgroup/objects/0/";
        QCOMPARE(jsonAt(json, object + "visible") + jsonAt(json, object + "properties/0/type") +
                     jsonAt(json, object + "ellipse"),
                 "false\"color\"");
    }

    void aRenamedFixtureStaysASensor() {
        const Copy copy = makeCopy(
            Sandbox(), "b.json",
            "{'art': {'type': 'fromPhysicsEditor', 'fixtures': [{'label': 'zone', 'isSensor': "
            "true, 'circle': {'x': 5, 'y': 5, 'radius': 3}}]}}",
            shapeWriter("phaser"), rename);
        QCOMPARE(jsonAt(copy.text, "art/fixtures/0/label") +
                     jsonAt(copy.text, "art/fixtures/0/isSensor"),
                 "\"ledge\"true");
    }

    void aGodotNodeKeepsTheTransformThatOthersDependOn() {
        for (const QByteArray rest : {"rotation = 1.5707963267949\none_way_collision = true\n",
                                      "position = Vector2( 3, 5 )\n\n[node name='Tip' "
                                      "type='Position2D' parent='Shape']\n"}) {
            const Sandbox box;
            VERIFY_CONTAINS(
                makeCopy(box, "p.tscn", sceneWith(rest), shapeWriter("godot3"), resize).text,
                rest.left(rest.indexOf('\n')));
            const HitShape back = sheetIn(box.path("copy-p.tscn")).frames.at(0).shapes.at(0).shape;
            QVERIFY((back.low() - Vec2{2, 2}).length() + (back.high() - Vec2{30, 14}).length() <
                    1e-4);
        }
    }

    void anAreaThatWasAlreadyEmptyStays() {
        VERIFY_CONTAINS(makeCopy(Sandbox(), "p.tscn",
                                 sceneWith("\n[node name='Hurt' type='Area2D' parent='.']\n"),
                                 shapeWriter("godot3"), resize)
                            .text,
                        "\"Hurt\"");
    }

    void areasThatMeetEachOtherAreWarnedOf() {
        const auto addBoth = [](Hitboxes& shapes) {
            for (const HitboxRole role : {HitboxRole::Hit, HitboxRole::Hurt})
                shapes.push_back({shapes.front().shape, {}, role});
        };
        VERIFY_CONTAINS(
            makeCopy(Sandbox(), "p.tscn", sceneWith(""), shapeWriter("godot3"), addBoth).notes,
            "its own hurt");
    }

    void aHoleSurvivesAnEditOfItsOutline() {
        const QByteArray meta =
            "fileFormatVersion: 2\nTextureImporter:\n  spriteMode: 1\n  spriteSheet:\n    "
            "physicsShape:\n"
            "    - - {x: -9, y: -9}\n      - {x: 9, y: -9}\n      - {x: 0, y: 9}\n"
            "    - - {x: -1, y: -1}\n      - {x: 1, y: -1}\n      - {x: 0, y: 1}\n";
        const Sandbox box;
        makeCopy(box, "art.png.meta", meta, shapeWriter("unity"), [](Hitboxes& shapes) {
            shapes.at(0).shape = shapes[0].shape.withPoints({{2, 28}, {30, 28}, {16, 2}});
        });
        box.write("copy-art.png", blankImage(32, 32));
        const Hitboxes copied = sheetIn(box.path("copy-art.png.meta")).frames.at(0).shapes;
        QCOMPARE(copied.size(), 1U);
        QCOMPARE(copied[0].shape.low(), (Vec2{2, 2}));
        QCOMPARE(copied[0].shape.holes().size(), 1U);
    }

    void anAreaKeepsAShapeThatIsRenamedOrGetsAnotherRole() {
        const QByteArray coin = sceneWith("").replace("StaticBody2D", "Area2D");
        for (const bool isRenamed : {true, false}) {
            const Copy copy =
                makeCopy(Sandbox(), "p.tscn", coin, shapeWriter("godot3"), [&](Hitboxes& shapes) {
                    shapes.at(0).layers->mask = 3;
                    if (isRenamed)
                        rename(shapes);
                    else
                        shapes[0].role = HitboxRole::Hurt;
                });
            QCOMPARE(copy.text.count("Area2D"), 1);
            VERIFY_CONTAINS(copy.text, "type=\"Area2D\"]\ncollision_mask = 3\n");
        }
    }

    void aTiledPropertyIsSwitchedOffInItsOwnType() {
        const Copy copy = makeCopy(
            Sandbox(), "t.tsx",
            "<tileset name='t' tilewidth='32' tileheight='32' tilecount='1' columns='1'><image "
            "source='art.png' width='32' height='32'/>"
            "<tile id='0'><objectgroup><object id='1' width='2' height='2'><properties><property "
            "name='oneway' value='true'/></properties></object></objectgroup></tile></tileset>",
            shapeWriter("tiled"), [](Hitboxes& shapes) {
                shapes.at(0).oneWay.reset();
                shapes[0].layers = CollisionLayers{0x8000'0000, 1};
            });
        VERIFY_CONTAINS(copy.text, "value=\"false\"");
        VERIFY_CONTAINS(copy.text, "type=\"int\" value=\"-2147483648\"");
    }

    void onlyFormat1LeavesAOneWayShapeAsItIs() {
        for (const QByteArray format : {"1", "2"}) {
            const Sandbox box;
            box.write("art.png", blankImage(32, 32));
            const QString own =
                box.write("p.tscn", sceneWith("one_way_collision = true\n").replace('\'', '"'));
            const QString plain =
                box.write("p.hitboxes", QByteArray("{'hitboxes': " + format +
                                                   ", 'image': 'p.tscn', 'frames': [{'shapes': "
                                                   "[{'name': 'Shape', 'rect': [0, 0, 9, 9]}]}]}")
                                            .replace('\'', '"'));
            const Problems notes =
                exportTo({sheetIn(plain), shapeWriter("godot3"), box.path("copy.tscn"), {}, own});
            QCOMPARE(peekAtFile(box.path("copy.tscn")).contains("one_way_collision"),
                     format == "1");
            QCOMPARE(joinProblems(notes).contains("keeps its own"), format == "1");
        }
    }

    void anExportThatWasEditedIsNotWrittenOver() {
        const std::vector<std::tuple<const ShapeWriter*, QString, QByteArray, QByteArray>> edits{
            {shapeWriter("godot3"), "a.tscn", "shape = Sub",
             "one_way_collision = true\nshape = Sub"},
            {shapeWriter("godot3"), "a.tscn", "\"anims/", "autoplay = \"idle\"\n\"anims/"},
            {shapeWriter("phaser"), "a.json", "\"isSensor\": false", "\"isSensor\": true"}};
        for (const auto& [to, name, before, after] : edits) {
            const Sandbox box;
            ShapeExport request{numberedSheet(box, 3), to, box.path(name)};
            exportTo(request);
            resize(request.sheet.frames[0].shapes);
            exportTo(request);
            QByteArray text = peekAtFile(request.path);
            box.write(name, text.replace(text.indexOf(before), before.size(), after));
            VERIFY_CONTAINS(catchRefusal([&] { exportTo(request); }), "more than these shapes");
            request.original = request.path;
            rename(request.sheet.frames[0].shapes);
            exportTo(request);
            VERIFY_CONTAINS(peekAtFile(request.path), after.left(16));
        }
    }

    void exportsOfOneNameShareNoSheet() {
        const Sandbox box;
        HitboxSheet sheet = numberedSheet(box, 3);
        exportTo({sheet, shapeWriter("tiled"), box.path("a.tsx")});
        const QByteArray first = peekAtFile(box.path("a-frames.png"));
        exportTo({sheet, shapeWriter("tiled"), box.path("a.tsj"), "2"});
        QVERIFY(!first.isEmpty());
        QVERIFY(peekAtFile(box.path("a-frames.png")) == first);
        VERIFY_CONTAINS(peekAtFile(box.path("a.tsj")), "a-tsj-frames.png");
    }

    void convexPartsReplaceNoOtherArtsShapes() {
        const Sandbox box;
        const QString other = box.write(
            "other.hitboxes", QByteArray(R"({"hitboxes": 1, "image": "other.png", "frames": []})"));
        VERIFY_CONTAINS(catchRefusal([&] {
                            exportTo({numberedSheet(box, 1), shapeWriter("convex"), other});
                        }),
                        "not written");
    }

    void aTilesetIsMatchedByItsFramesOrItsIds() {
        const Sandbox box;
        const QString path = box.path("a.tsx");
        const HitboxSheet sheet = numberedSheet(box, 3);
        exportTo({sheet, shapeWriter("tiled"), path});
        const QByteArray first = peekAtFile(path);
        for (const HitboxSheet& again : {sheet, sheetIn(path)}) {
            exportTo({again, shapeWriter("tiled"), path, {}, path});
            QCOMPARE(peekAtFile(path), first);
        }
    }

    void aTrackThatIsSwitchedOffIsNotFollowed() {
        const Sandbox box;
        exportTo({numberedSheet(box, 2), shapeWriter("godot3"), box.path("a.tscn")});
        QCOMPARE(sheetIn(box.path("a.tscn")).frames.at(1).shapes.at(0).shape.high().x, 2);
        QByteArray text = peekAtFile(box.path("a.tscn"));
        for (const QByteArray track : {"tracks/2/", "tracks/3/"})
            text.replace(track + "type", track + "enabled = false\n" + track + "type");
        QCOMPARE(sheetIn(box.write("b.tscn", text)).frames.at(1).shapes.at(0).shape.high().x, 1);
    }

    void aSceneTooLargeToReadBackIsRefused() {
        for (const auto& [count, limit] :
             {std::pair(600, "limit is 50,000"), {2100, "limit is 2,000"}}) {
            const Sandbox box;
            const ShapeExport request{numberedSheet(box, count, true), shapeWriter("godot4"),
                                      box.path("a.tscn")};
            VERIFY_CONTAINS(catchRefusal([&] { exportTo(request); }), limit);
        }
    }
};

HITSCOPE_SUITE(UsersWorkTest)
#include "users_work_test.moc"
