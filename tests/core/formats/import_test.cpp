#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/scene/edits.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ImportTest : public QObject {
    Q_OBJECT

    static QByteArray object(int id, const QString& name, int x,
                             const char* more = "width='4' height='4'") {
        return QString("<object id='%1' name='%2' x='%3' %4/>")
            .arg(id)
            .arg(name)
            .arg(x)
            .arg(more)
            .toUtf8();
    }

    static QByteArray layer(const QByteArray& name, const QByteArray& objects) {
        return "<objectgroup name='" + name + "' draworder='index'>" + objects + "</objectgroup>";
    }

    /// By way of the scene's text, so that all it relies on is saved.
    Scene imported(const QByteArray& content, const Scene& onto = {}, const LayerRoles& roles = {},
                   const QString& file = "map.tmx") const {
        const QString path =
            box_.write(file, content.startsWith('{')
                                 ? content
                                 : "<map width='9' height='9' tilewidth='8' tileheight='8'>" +
                                       content + "</map>");
        ArtLibrary library;
        const auto [scene, problems] =
            importLevel(library, path, {}, roles, parseScene(sceneText(onto, {}), "a").scene);
        const auto reopened = parseScene(sceneText(scene, {}), "a");
        warnings_ = joinProblems(problems) + joinProblems(reopened.problems);
        return reopened.scene;
    }

    /// "id@x" for each sprite and then each piece.
    static QString places(const Scene& scene) {
        QStringList all;
        for (const Sprite& sprite : scene.sprites)
            all << sprite.id + '@' + QString::number(sprite.pose.position.x);
        for (const Piece& piece : scene.pieces)
            all << piece.id + '@' + QString::number(piece.position.x);
        return all.join(' ');
    }

    static Sprite& edit(Scene& scene, const QString& id) {
        return scene.sprites.edit(PreparedScene(scene).spriteIndex(id));
    }

    Sandbox box_;
    mutable QString warnings_;
    QByteArray two_ = layer("Walls", object(1, "a", 10) + object(2, "b", 20));

private slots:
    void followsTheLevelAndKeepsWhatTheUserDid() {
        Scene scene =
            imported(layer("Walls", object(1, "a", 10) + object(2, "b", 20) + object(3, "c", 30) +
                                        object(4, "d", 40) + object(5, "eye", 50, "")));
        scene.sprites.push_back(makeTestSprite("hero", {"#"}));
        scene.expectations = {{Question::Touch, "hero", "a", false},
                              {Question::Sight, "eye", "hero"}};
        scene.settings.stride = 3;
        renameObject(scene, "a", "mine");
        edit(scene, "mine").solid.threshold = 9;
        edit(scene, "mine").blocksSight = false;
        edit(scene, "b").pose.position.x = 25;
        removeObjects(scene, {"c"});

        scene = imported(layer("Walls", object(1, "a", 11) + object(2, "b", 20) +
                                            object(3, "c", 31) + object(6, "hero", 60)) +
                             layer("Solid", object(5, "guard", 51, "")),
                         scene);
        QCOMPARE(places(scene), "mine@11 b@25 hero 2@60 hero@0 guard@51");
        QVERIFY(scene.sprites[0].solid.threshold == 9);
        QVERIFY(!scene.sprites[0].blocksSight);
        QVERIFY(scene.settings.stride == 3);
        QVERIFY(scene.expectations ==
                (SharedList<Expectation>{{Question::Touch, "hero", "mine", false},
                                         {Question::Sight, "guard", "hero"}}));
        QVERIFY(scene.pieces[0].source == (LevelSource{"Solid", "5"}));
        QCOMPARE(warnings_, "");
    }

    void whatAPinNamesOutlivesItsObject() {
        Scene scene = imported(two_);
        scene.expectations = {{Question::Touch, "a", "b", false}};
        scene = imported(layer("Walls", object(2, "b", 20)), scene);
        QCOMPARE(places(scene), "a@10 b@20");
        VERIFY_CONTAINS(warnings_, "map.tmx: it no longer gives \"a\"");

        QCOMPARE(places(imported(layer("Walls", object(1, "a", 12) + object(2, "b", 20)), scene)),
                 "a@12 b@20");
        QCOMPARE(warnings_, "");
        QCOMPARE(
            places(imported(layer("Walls", object(1, "a", 13, "") + object(2, "b", 20)), scene)),
            "a@10 b@20 a 2@13");
        scene.expectations = {};
        QCOMPARE(places(imported(layer("Walls", object(2, "b", 20)), scene)), "b@20");
    }

    void aChosenRoleStaysAndAGuessedOneFollowsTheLevel() {
        const QByteArray others =
            layer("Rocks", object(3, "c", 30)) + layer("Trees", object(4, "d", 40));
        Scene scene = imported(two_ + others, {},
                               {{"Walls", {.collides = true}}, {"Rocks", {.imported = false}}});
        const QByteArray harmless =
            "<properties><property name='collides' value='false'/></properties>";
        scene = imported(layer("Walls", harmless + object(1, "a", 10) + object(9, "new", 90)) +
                             layer("Rocks", object(3, "c", 30)) +
                             layer("Trees", harmless + object(4, "d", 40)),
                         scene);
        QCOMPARE(places(scene), "a@10 new@90 d@40");
        QVERIFY(scene.sprites[1].collides);
        QVERIFY(!scene.sprites[1].blocksSight);
        QVERIFY(!scene.sprites[2].collides);
        QCOMPARE(places(imported(two_ + others, scene, {{"Rocks", {}}})), "a@10 b@20 c@30 d@40");
    }

    void objectsWithoutIdsAreKnownByTheirForm() {
        const auto doors = [](std::initializer_list<int> places) {
            QByteArrayList all;
            for (const int x : places)
                all << QString(R"({"bounds": [{"x": %1, "y": 0}, {"x": %1, "y": 9}]})")
                           .arg(x)
                           .toUtf8();
            return R"({"resolution": {"pixels_per_grid": 1}, "portals": [)" + all.join(',') + "]}";
        };
        Scene scene = imported(doors({11, 21, 31}));
        edit(scene, "door 2").map.door = Door::Open;
        scene = imported(doors({1, 11, 21, 31}), scene);
        QCOMPARE(places(scene), "door 4@0 door 1@10 door 2@20 door 3@30");
        QCOMPARE(scene.sprites[2].map.door, Door::Open);
    }

    void aSceneOfFormat1IsMatchedByItsIds() {
        Scene released = imported(two_, {}, {{"Walls", {.collides = true}}});
        released.import.reset();
        released.board = {};
        released.settings.test = PairTest::Sampled;
        released.expectations = {{Question::Touch, "a", "b", false}};
        edit(released, "b").display.hidden = true;
        QCOMPARE(jsonAt(sceneText(released, {}), "hitscope"), "1");
        const Scene scene = imported(
            layer("Walls", object(1, "a", 12) + object(2, "b", 20) + object(3, "c", 30)), released);
        QCOMPARE(places(scene), "a@12 b@20 c@30");
        QVERIFY(scene.expectations == released.expectations);
        QVERIFY(scene.sprites[1].display.hidden);
        QVERIFY(!scene.sprites[2].blocksSight);
        QCOMPARE(scene.untestedGroups.size(), 1U);
    }

    void inFormat1AnUnchangedFormCountsForMoreThanANumberedId() {
        Scene released =
            imported(layer("Walls", object(1, "w", 10) + object(2, "w", 20) + object(3, "w", 30)));
        released.import.reset();
        QCOMPARE(
            places(imported(layer("Walls", object(2, "w", 20) + object(3, "w", 30)), released)),
            "w@10 w 2@20 w 3@30");
        VERIFY_CONTAINS(warnings_, "It keeps \"w\", which the level lacks");
    }

    void aMoveKeepsTheUsersArtTurnAndThickness() {
        const auto map = [](int x) {
            return layer("Walls", object(1, "a", x) + "<object id='2' name='line' x='" +
                                      QByteArray::number(x) +
                                      "'><polyline points='0,0 9,0'/></object>");
        };
        Scene scene = imported(map(10));
        edit(scene, "a").art = RowsArt{{"#"}};
        edit(scene, "a").pose.rotation = 30;
        setWallThickness(edit(scene, "line"), 6);
        scene = imported(map(20), scene);
        QCOMPARE(places(scene), "a@20 line@17");
        QVERIFY(scene.sprites[0].art == ArtSource(RowsArt{{"#"}}));
        QVERIFY(scene.sprites[0].pose.rotation == 30);
        QCOMPARE(asWallShape(scene.sprites[1])->thickness, 6);
    }

    void aRenamedLayerOrFileIsStillTheSame() {
        const auto map = [](const QByteArray& name) {
            return "<layer id='7' name='" + name + "'/>" +
                   layer("Walls", object(1, "a", 10) + object(2, "b", 20));
        };
        Scene scene = imported(map("Pond"), {}, {{"Pond", {.blocksSight = true}}}, "old.tmx");
        scene.expectations = {{Question::Touch, "Pond", "a", false}};
        removeObjects(scene, {"b"});
        QVERIFY(QFile::remove(box_.path("old.tmx")));
        scene = imported(map("Lake"), scene, {}, "new.tmx");
        QCOMPARE(places(scene), "Lake@0 a@10");
        QVERIFY(scene.sprites[0].blocksSight);
        QVERIFY(!scene.sprites[0].collides);
        QVERIFY(scene.expectations[0].a == "Lake");
        QCOMPARE(warnings_, "");
    }

    void anotherLevelTakesTheFirstOnesPlace() {
        Scene scene = imported(two_);
        scene.sprites.push_back(makeTestSprite("hero", {"#"}));
        scene =
            imported(layer("Walls", object(1, "z", 5) + object(7, "b", 6)), scene, {}, "other.tmx");
        QCOMPARE(places(scene), "z@5 b@6 hero@0");
        QVERIFY(scene.sprites[1].blocksSight);
    }

    void aCopyIsTheUsersAndWhatWasCutIsTheLevels() {
        Scene scene = imported(two_);
        const Scene both = extract(scene, {"a", "b"});
        removeObjects(scene, {"a"});
        insert(scene, both);
        QCOMPARE(places(imported(layer("Walls", object(1, "a", 11) + object(2, "b", 21)), scene)),
                 "a@11 b@21 b 2@20");
    }

    void anUntouchedSceneEndsAsAFreshImportWould() {
        Dice dice(12);
        Scene scene;
        for (int round = 0; round < 60; ++round) {
            std::array<QByteArray, 2> layers;
            for (int id = 1; id <= 8; ++id)
                if (!dice.oneIn(4))
                    layers[dice.between(0, 1)].insert(
                        0, object(id, QString("%1%2").arg(dice.pick({'a', 'a', 'b'})).arg(id),
                                  dice.between(0, 2),
                                  dice.pick({"", "width='3' height='2'",
                                             "width='3' height='2' visible='0'"})));
            const QByteArray content = layer("Walls", layers[0]) + layer("Water", layers[1]);
            scene = imported(content, scene);
            QCOMPARE(sceneText(scene, {}), sceneText(imported(content), {}));
        }
    }

    void stampsNeverChange() {
        QCOMPARE(imported(two_).import->layers["Walls"].stamps["1"],
                 "6addf6.1f1bae.74180b.df3dd7.b748f4");
    }

    void aPixelNamesItsCellOrObject() {
        const auto sourceAt = [](const QString& level, const QString& id, Point pixel) {
            ArtLibrary library;
            const PreparedScene scene(importLevel(library, fixturePath(level)).scene);
            return sourcePhrase(scene, scene.spriteIndex(id), pixel);
        };
        QCOMPARE(
            sourceAt("tiled/encoding-csv.tmx", "Walls", {3, 3}),
            "encoding-csv.tmx, layer Walls, cell (1, 1), tile 0 of \"tiles\", used in 2 cells");
        QCOMPARE(sourceAt("tiled/town.tmx", "Town/Walls", {6, 2}),
                 "town.tmx, layer Town/Walls, cell (0, 0), tile 1 of \"keyed\", used in 1 cell");
        QCOMPARE(sourceAt("tiled/town.tmx", "shed", {7, 3}), "town.tmx, layer Things, object 6");
        QCOMPARE(sourceAt("levels/room.uvtt", "door 1", {}), "room.uvtt, layer doors, object #1");
    }
};

HITSCOPE_SUITE(ImportTest)
#include "import_test.moc"
