#include <support/aseprite_file.h>
#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/geometry/rings.h>

#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class OwnShapesTest : public QObject {
    Q_OBJECT

    Problems warnings_;

    QStringList shapesIn(const QString& path, const QString& art = {}) {
        warnings_.clear();
        return describeSheetShapes(readHitboxes(path, warnings_, art));
    }
    static QImage stripe(const char* row) {
        QImage image = blankImage(static_cast<int>(qstrlen(row)), 1);
        for (int x = 0; x < image.width(); ++x)
            image.setPixel(x, 0, row[x] == 'r' ? 0xffff0000 : row[x] == 'g' ? 0xff00ff00 : 0);
        return image;
    }
    static Sprite spriteIn(const Sandbox& box, const QByteArray& keys) {
        const QByteArray text =
            QByteArray("{'hitscope': 2, 'sprites': [{'id': 'a', " + keys + "}]}")
                .replace('\'', '"');
        const LoadedScene loaded = parseScene(text, box.path("scene.hitscope"));
        if (hasError(loaded.problems))
            throw InputError(loaded.problems.back());
        return parseScene(sceneText(loaded.scene, box.path("scene.hitscope")),
                          box.path("scene.hitscope"))
            .scene.sprites[0];
    }

private slots:
    void namesGiveRoles() {
        using enum HitboxRole;
        QCOMPARE(inferRoles({"HurtBox2", "hitbox", "attack_1", "white", "body"}),
                 (std::vector{Hurt, Hit, Hit, Body, Body}));
        QCOMPARE(inferRoles({"hitbox", "pivot"}), (std::vector{Body, Body}));
        QCOMPARE(inferRoles({"hit", "attack hitbox"}), (std::vector{Hit, Hit}));
    }

    void slicesHoldUntilTheirNextKey() {
        const Sandbox box;
        const QString path = box.write(
            "hero.aseprite", asepriteFile(4, {{"art", true, stripe("rg.r")}},
                                          {{"hurt", {{0, {0, 0, 2, 1}}}},
                                           {"hit", {{1, {1, 0, 3, 1}}, {3, {0, 0, 0, 0}}}}}));
        QCOMPARE(shapesIn(path), QStringList({"0: hurt rect hurt 0 0 2 1",
                                              "1: hurt rect hurt 0 0 2 1; hit rect hit 1 0 3 1",
                                              "2: hurt rect hurt 0 0 2 1; hit rect hit 1 0 3 1",
                                              "3: hurt rect hurt 0 0 2 1"}));
        QCOMPARE(spriteIn(box, "'image': 'hero.aseprite', 'frame': '2'").shapes()->size(), 2U);
        QVERIFY(!spriteIn(box, "'image': 'hero.aseprite', 'hitboxes': []").shapes());
        QCOMPARE(readArt(path).frames.size(), 4U);
        QCOMPARE(letters(*spriteIn(box, "'image': 'hero.aseprite', 'frame': 'hit'").loaded.picture),
                 "g.r");
        QCOMPARE(listFrames(*readArt(path).slices).back(), "hit:2=g.r");
    }

    void slicesOfJsonFollowTheirFrames() {
        const Sandbox box;
        box.write("page.png", stripe("rgrg"));
        const QByteArray json =
            QByteArray(
                "{'frames': {'a (ink) 0': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}}, 'a (solid) "
                "0': {'frame': "
                "{'x': 3, 'y': 0, 'w': 1, 'h': 1}}},"
                "'meta': {'image': 'page.png', 'layers': [{'name': 'ink'}, {'name': 'solid'}],"
                "'slices': [{'name': 'body', 'data': 'soft', 'keys': [{'frame': 0, 'bounds': {'x': "
                "1, 'y': 0, "
                "'w': 1, 'h': 1}}]}]}}")
                .replace('\'', '"');
        const QString path = box.write("a.json", json);
        QCOMPARE(shapesIn(path).front(), "a (ink) 0: body rect body 1 0 1 1");
        const Sprite sprite = spriteIn(
            box, "'image': 'a.json', 'imageLayer': 'ink', 'mask': 'a.json', 'maskLayer': 'solid'");
        QCOMPARE(letters(*sprite.loaded.picture) + ' ' + letters(*sprite.loaded.collision),
                 "rg r.");
        QCOMPARE(sprite.shapes()->front().data, "\"soft\"");
        // The art opened before its slices were read, so a broken one must not refuse it.
        box.write("a.json", QByteArray(json).replace("\"x\": 1,", "\"x\": true,"));
        VERIFY_CONTAINS(joinProblems(readArt(path).warnings), "its shapes are not read");
        VERIFY_CONTAINS(catchRefusal([&] { shapesIn(path); }),
                        "a.json: line 1, meta.slices[0].keys[0].bounds.x");
    }

    void aLayerIsTheArtOrTheMask() {
        const Sandbox box;
        box.write("room.aseprite", asepriteFile(2, {{"art", true, stripe("rrrr")},
                                                    {"collisions", false, stripe("gg..")}}));
        QCOMPARE(letters(*spriteIn(box, "'image': 'room.aseprite', 'imageLayer': 'collisions'")
                              .loaded.picture),
                 "gg..");
        const Sprite masked = spriteIn(box, "'image': 'room.aseprite', 'frame': '1', 'mask': "
                                            "'room.aseprite', 'maskLayer': 'collisions'");
        QCOMPARE(letters(*masked.loaded.picture) + ' ' + letters(*masked.loaded.collision),
                 "rrrr rr..");
        VERIFY_CONTAINS(catchRefusal([&] {
                            spriteIn(box, "'image': 'room.aseprite', 'imageLayer': 'colisions'");
                        }),
                        "did you mean \"collisions\"");
        box.write("plain.png", stripe("r"));
        VERIFY_CONTAINS(
            catchRefusal([&] { spriteIn(box, "'image': 'plain.png', 'imageLayer': 'a'"); }),
            "it has no layers");
    }

    void tilesHaveTurnedAndIsometricShapes() {
        QCOMPARE(shapesIn(fixturePath("tilesets/shaped.tsx")),
                 QStringList("0: body rect top 0 0 2 1; body rect 1 0 1 2"));
        QCOMPARE(readArt(fixturePath("tilesets/shaped.tsx")).shapes->frames[0].shapes[1].data,
                 "{\"friction\": 0.5}");
        QCOMPARE(shapesIn(fixturePath("tilesets/isometric.tsj")),
                 QStringList("0: body polygon 2 0 4 1 2 2 0 1"));
        const Sandbox box;
        const QString alone = box.write("deep/er/shaped.tsx", fixtureBytes("tilesets/shaped.tsx"));
        QCOMPARE(shapesIn(alone).size(), 1);
        VERIFY_CONTAINS(catchRefusal([&] { readArt(alone); }),
                        "the image \"tiles.png\" is missing");
    }

    void godotShapesFollowTheirParentsAndTracks() {
        const QString path = fixturePath("godot/knight.tscn");
        QCOMPARE(shapesIn(path),
                 QStringList({"0: body rect Feet 0 2 2 1; body line Wire 1 2 1 7; hurt circle "
                              "CollisionShape2D 1 2 1.5",
                              "1: body rect Feet 0 2 2 1; body line Wire 1 2 1 7; hit capsule "
                              "Blade 4 1 2 1 0.5; hurt circle CollisionShape2D 1 2 1.5",
                              "1 (saved): body rect Feet 0 1 2 1; body line Wire 1 2 1 7; hurt "
                              "circle CollisionShape2D 1 2 1.5"}));
        QCOMPARE(joinProblems(warnings_), "");
        const Art art = readArt(path);
        QCOMPARE(listFrames(art) + describeAnimations(art),
                 QStringList({"0=rg/b.", "1=ww/wk", "1 (saved)=ww/wk", "swing=0,1"}));
        QCOMPARE(findFrame(art, {}), 1);
        QCOMPARE(art.frames[0].pivot, (Vec2{1, 2}));
    }

    void godot3HasSpriteFramesAndInheritedScenes() {
        const Art art = readArt(fixturePath("godot/bat.tscn"));
        QCOMPARE(listFrames(art) + describeAnimations(art),
                 QStringList({"tiles=rgww/b.wk", "fly_1=.ww./.wk.", "fly=0,1", "rest=1"}));
        QCOMPARE(describeSheetShapes(*art.shapes).front(),
                 "tiles: body capsule Trunk 3 -1 3 1 1; body polygon Wing 2 0 0 0 2 2");
        VERIFY_CONTAINS(shapesIn(fixturePath("godot/big-bat.tscn")).front(), "Trunk 3 -2 3 2 2;");
    }

    void gameMakerMasksAreTheGames() {
        const Sandbox box;
        copyFixtures("gamemaker", box);
        const QByteArray text = fixtureBytes("gamemaker/sprite.yy");
        const auto ofKind = [&](int kind) {
            return box.write(
                "s.yy", QByteArray(text).replace("Kind\":3", "Kind\":" + QByteArray::number(kind)));
        };
        QCOMPARE(shapesIn(ofKind(1)) + shapesIn(ofKind(2)) + shapesIn(ofKind(3)),
                 QStringList({"sprGem: body rect rectangle 1 0 2 2",
                              "sprGem: body ellipse ellipse 1 0 2 2",
                              "sprGem: body polygon diamond 2 0 3 1 2 2 1 1"}));
        QCOMPARE(readArt(ofKind(1)).frames[0].pivot, (Vec2{2, 1}));

        box.write("a.png", alphaRow({255, 11, 10, 0}));
        box.write("b.png", alphaRow({0, 0, 0, 255}));
        for (const auto& [kind, solid] : {std::pair("0", ".w.w"), {"4", ".w.."}}) {
            box.write("s.yy",
                      QByteArray("{'bbox_left': 1, 'bbox_right': 3, 'bbox_top': 0, 'bbox_bottom': "
                                 "0, 'collisionTolerance': 10,"
                                 "'frames': [{'name': 'a'}, {'name': 'b'}], 'collisionKind': ")
                              .replace('\'', '"') +
                          kind + '}');
            const Sprite sprite = spriteIn(box, "'image': 's.yy'");
            QCOMPARE(letters(*sprite.testedPicture(Engine::GameMaker))
                         .replace(QRegularExpression("[^.]"), "w"),
                     solid);
        }
    }

    void unityHasYUpFromTheCentre() {
        const QString path = fixturePath("unity/tiles.png.meta");
        QCOMPARE(shapesIn(path), QStringList({"007: body polygon 0 0 2 0 0 1",
                                              "post: tall: body polygon 2 0 2 2 0 2 0 0"}));
        QVERIFY(readArt(path).shapes->frames[1].shapes.at(0).isApproximate);
        const Art art = readArt(path);
        QCOMPARE(listFrames(art), QStringList({"007=rg", "post: tall=ww/wk"}));
        QCOMPARE(art.frames[0].pivot, (Vec2{1, 1}));
        QCOMPARE(art.frames[1].pivot, (Vec2{0.5, 0.5}));

        const Sandbox box;
        const QString single = box.write(
            "deep/er/one.png.meta",
            QByteArray("fileFormatVersion: 2\nTextureImporter:\n  spriteSheet:\n"
                       "    physicsShape:\n    - [{x: -2, y: 1}, {x: 2, y: 1}, {x: 0, y: -1}]\n"));
        QCOMPARE(shapesIn(single, fixturePath("unity/tiles.png")),
                 QStringList("one: body polygon 0 0 4 0 2 2"));
        shapesIn(single);
        VERIFY_CONTAINS(joinProblems(warnings_), "measured from its centre");
    }

    void bodiesFindTheirArtByName() {
        const Sandbox box;
        copyFixtures("bodies", box);
        const QString path = box.path("shapes.json");
        const QStringList all = shapesIn(path);
        QCOMPARE(all.size(), 2);
        QCOMPARE(all[0].section(';', 1), " hurt circle hurtbox 2 1 1.5");
        QCOMPARE(signedArea(readArt(path).shapes->frames[0].shapes[0].shape.ring(0)), 5.0);
        VERIFY_CONTAINS(joinProblems(readArt(path).warnings), "is called \"ghost\"");
        box.write(
            "atlas.json",
            QByteArray("{'frames': {'ghost.png': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}}}, "
                       "'meta': {'image': 'tiles.png'}}")
                .replace('\'', '"'));
        QCOMPARE(listFrames(readArt(path)), QStringList({"tiles=rgww/b.wk", "ghost=rg"}));
        QCOMPARE(spriteIn(box, "'image': 'tiles.png', 'hitboxes': 'shapes.json'").shapes()->size(),
                 2U);
    }

    void takesFilesAsPeopleSaveThem() {
        for (const QString name : {"godot/knight.tscn", "unity/tiles.png.meta",
                                   "gamemaker/sprite.yy", "bodies/shapes.json"}) {
            const Sandbox box;
            copyFixtures(name.section('/', 0, 0), box);
            const QByteArray text = fixtureBytes(name);
            const QByteArray utf16 = QStringEncoder(
                QStringConverter::Utf16, QStringConverter::Flag::WriteBom)(QString::fromUtf8(text));
            for (const QByteArray& variant :
                 {QByteArray("\xef\xbb\xbf" + text), QByteArray(text).replace("\n", "\r\n"),
                  text.trimmed(), utf16})
                QCOMPARE(shapesIn(box.write(name.section('/', 1), variant)),
                         shapesIn(fixturePath(name)));
        }
    }

    void refusalsNameTheLineAndTheCause() {
        const Sandbox box;
        copyFixtures("godot", box);
        const auto refusal = [&](const QString& name, const QByteArray& text) {
            return catchRefusal([&] { shapesIn(box.write(name, text)); }).section('/', -1);
        };
        const QByteArray knight = fixtureBytes("godot/knight.tscn");
        QCOMPARE(refusal("a.tscn", QByteArray(knight).replace("Vector2(4, 2)", "Vector2(4 2)")),
                 "a.tscn: line 7: a comma or \")\" should come here, not \"2)\"");
        VERIFY_CONTAINS(
            refusal("a.tscn", QByteArray(knight).replace("Vector2(4, 2)", "Vector2(4)")),
            "line 7: this must hold 2 numbers");
        VERIFY_CONTAINS(refusal("a.tscn", QByteArray(knight).replace("id=\"Rect_a\"", "id=\"x\"")),
                        "no SubResource with the id \"Rect_a\"");
        VERIFY_CONTAINS(refusal("a.tscn", "[gd_scene format=3]\n<<<<<<< HEAD\n"),
                        "line 2: \"<<<<<<< HEAD\" is neither");
        VERIFY_CONTAINS(refusal("a.tscn", "[gd_scene format=3]\n[node name=\"a\"]\nx = " +
                                              QByteArray(500, '[')),
                        "nested deeper");
        VERIFY_CONTAINS(
            refusal("a.tscn",
                    "[gd_scene format=2]\n[ext_resource path=\"a.tscn\" id=1]\n[node name=\"a\" "
                    "instance=ExtResource(1)]\n"),
            "instance each other");
        VERIFY_CONTAINS(refusal("a.png.meta", "fileFormatVersion: 2\nTextureImporter: {a: [\n"),
                        "line 3: this is not valid YAML");
        VERIFY_CONTAINS(
            refusal("a.png.meta", "fileFormatVersion: 2\nTextureImporter: &a {b: *a}\n"),
            "nested too deep");
        VERIFY_CONTAINS(refusal("a.cs.meta", "fileFormatVersion: 2\nMonoImporter: {}\n"),
                        "not the .meta of an image");
        VERIFY_CONTAINS(
            refusal("a.png.meta",
                    fixtureBytes("unity/tiles.png.meta").replace("width: 2", "width: two")),
            "line 17, TextureImporter.spriteSheet.sprites[0].rect.width: this must be a number");
        VERIFY_CONTAINS(refusal("o.yy", "{\"resourceType\": \"GMObject\"}"),
                        "not the .yy of a sprite");
    }
};

HITSCOPE_SUITE(OwnShapesTest)
#include "own_shapes_test.moc"
