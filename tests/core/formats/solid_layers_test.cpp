#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/scene/words.h>

#include <QRegularExpression>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class SolidLayersTest : public QObject {
    Q_OBJECT

    Sandbox box_;

    /// Its tileset has two tiles of 2×2 px: "rg/b." and "ww/wk".
    QString makeMap(const QString& tiles, const QString& layers,
                    const QString& attributes = "width='2' height='1'",
                    const QString& image = "tiles.png") const {
        return box_.write(
            "map.tmx",
            QString(
                "<map tilewidth='2' tileheight='2' %1><tileset firstgid='1' name='t' tilewidth='2' "
                "tileheight='2'><image source='%2'/>%3</tileset>%4</map>")
                .arg(attributes, image, tiles, layers)
                .toUtf8());
    }
    static QString layer(const QString& name, const QString& gids) {
        return "<layer name='" + name + "'><data encoding='csv'>" + gids + "</data></layer>";
    }
    static QString solidText(const Picture& picture) {
        return letters(picture).replace(QRegularExpression("[^./]"), "#");
    }
    /// Of the front sprite, after saving and opening.
    QString describeSolidPixels(const QString& map, const LayerRoles& roles = {}) const {
        ArtLibrary library;
        const Scene scene = importLevel(library, map, {}, roles).scene;
        const Scene again =
            parseScene(sceneText(scene, box_.path("a.hitscope")), box_.path("a.hitscope")).scene;
        const QString first = solidText(*scene.sprites[scene.sprites.size() - 1].loaded.collision);
        return first == solidText(*again.sprites[again.sprites.size() - 1].loaded.collision)
                   ? first
                   : "differs when saved";
    }
    /// Each solid layer with its way, and "?" after any that is unsure.
    static QString guesses(const QString& path) {
        QStringList all;
        for (const LevelLayer& one : readLevel(path).layers)
            if (one.guess.collides || one.isUnsure)
                all << one.key +
                           (one.guess.collides
                                ? '=' + solidByWords()[static_cast<int>(one.guess.solidBy)]
                                : "") +
                           (one.isUnsure ? "?" : "");
        return all.join(' ');
    }

private slots:
    void initTestCase() { box_.write("tiles.png", fixtureBytes("tiled/tiles.png")); }

    void choosesFromWhatTheFileHolds() {
        const QString shaped = "<tile id='1'><objectgroup><object x='0' y='1' width='2' "
                               "height='1'/></objectgroup></tile>";
        const QString flagged = "<tile id='0'><properties><property name='Collides' type='bool' "
                                "value='true'/></properties></tile>";
        QCOMPARE(describeSolidPixels(makeMap(shaped, layer("Ground", "1,2"))), "..../..##");
        QCOMPARE(describeSolidPixels(makeMap(flagged, layer("main", "1,2"))), "##../##..");
        QCOMPARE(describeSolidPixels(makeMap({}, layer("Walls", "1,2"))), "####/#.##");
        QCOMPARE(describeSolidPixels(makeMap({}, layer("Collision", "1,0"))), "##../##..");
        const QString both = makeMap(flagged + shaped, layer("a", "1,2"));
        QStringList ways;
        for (const SolidBy way :
             {SolidBy::Pixels, SolidBy::Shapes, SolidBy::Property, SolidBy::Cells})
            ways << describeSolidPixels(both, {{"a", {true, true, true, way}}});
        QCOMPARE(ways.join(' '), "####/#.## ##../#### ##../##.. ####/####");
    }

    /// The tile's pixels are its shape, so the two must be the same wherever and however it is
    /// drawn.
    void shapesFlipAsPixelsDo() {
        QImage art = blankImage(6, 4);
        for (const Point texel : {Point{0, 0}, {1, 0}, {2, 0}, {0, 1}, {5, 3}})
            art.setPixel(texel.x, texel.y, 0xffffffff);
        box_.write("ell.png", art);
        for (unsigned seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            QStringList gids;
            for (int cell = 0; cell < 9; ++cell)
                gids << QString::number(1U | static_cast<unsigned>(dice.between(0, 7)) << 29);
            const QString map = box_.write(
                "ell.tmx",
                QString("<map orientation='%1' skewx='3' skewy='-1' width='3' height='3' "
                        "tilewidth='12' tileheight='8'>"
                        "<tileset firstgid='1' tilewidth='6' tileheight='4' "
                        "tilerendersize='%2'><tileoffset x='%3' "
                        "y='-1'/><image source='ell.png'/>"
                        "<tile id='0'><objectgroup><object x='0' y='0'><polygon points='0,0 3,0 "
                        "3,1 1,1 1,2 0,2'/></object>"
                        "<object x='6' y='3' width='1' height='1' "
                        "rotation='90'/></objectgroup></tile></tileset>%4</map>")
                    .arg(dice.pick({"orthogonal", "isometric", "staggered", "oblique"}),
                         dice.pick({"tile", "grid"}), QString::number(dice.between(-3, 3)),
                         layer("a", gids.join(',')))
                    .toUtf8());
            QCOMPARE(describeSolidPixels(map),
                     describeSolidPixels(map, {{"a", {true, true, true}}}));
        }
    }

    void cellsOfEveryOrientationLeaveNoCrack() {
        for (const QString orientation : {"isometric", "staggered", "hexagonal", "oblique"}) {
            const QString map = box_.write(
                "full.tmx", QString("<map orientation='%1' hexsidelength='4' skewx='3' width='5' "
                                    "height='5' tilewidth='16' "
                                    "tileheight='10'>"
                                    "<tileset firstgid='1' tilewidth='2' tileheight='2'><image "
                                    "source='tiles.png'/></tileset>%2</map>")
                                .arg(orientation, layer("collision", QString("1,").repeated(25)))
                                .toUtf8());
            QCOMPARE(describeSolidPixels(map).count('#'), 25 * (orientation == "oblique"     ? 160
                                                                : orientation == "hexagonal" ? 112
                                                                                             : 80));
        }
    }

    void aCollisionLayerMakesTheOthersArt() {
        QCOMPARE(guesses(makeMap({}, layer("Trees", "1,0") + layer("Wall features", "0,1") +
                                         layer("collision", "0,1"))),
                 "collision=cells");
        QCOMPARE(
            guesses(makeMap(
                {},
                layer("Walls", "1,0") +
                    "<objectgroup name='Collisions'><object width='1' height='1'/></objectgroup>")),
            "Collisions=pixels");
        QCOMPARE(guesses(makeMap({}, layer("Walls", "1,0") + layer("collision", "0,0"))),
                 "Walls=pixels collision=pixels");
    }

    void floorsAreNotWalls() {
        QCOMPARE(guesses(makeMap({}, layer("Ground", "1,1"))), "Ground?");
        QCOMPARE(guesses(makeMap({}, layer("Ground", "0,1"))), "Ground=pixels?");
        QCOMPARE(guesses(makeMap({}, layer("Ground", "0,1") + layer("Walls", "1,0"))),
                 "Ground? Walls=pixels");
        QCOMPARE(guesses(makeMap({}, layer("Tile Layer 1", QString("1,").repeated(144)),
                                 "width='12' height='12'")),
                 "Tile Layer 1?");
        QCOMPARE(
            guesses(box_.write(
                "a.ldtk",
                QByteArray("{'jsonVersion': '1.5', 'defs': {'layers': [{'uid': 1, 'intGridValues': "
                           "[{'identifier': 'Wall'}, {'identifier': 'Grassland'},"
                           "{'identifier': 'Soil'}, {'identifier': 'Ice'}, {'identifier': "
                           "'Empty'}, {'identifier': 'Ladder'}, {'identifier': 'Goo'}]}]},"
                           "'levels': [{'identifier': 'L', 'pxWid': 14, 'pxHei': 2, "
                           "'layerInstances': [{'__identifier': 'G', '__type': 'IntGrid',"
                           "'__gridSize': 2, '__cWid': 7, '__cHei': 1, 'layerDefUid': 1, "
                           "'intGridCsv': [1, 2, 3, 4, 5, 6, 7]}]}]}")
                    .replace('\'', '"'))),
            "G/Wall=pixels G/Goo=pixels?");
    }

    void aMissingImageLeavesTheRest() {
        const QString map =
            makeMap({},
                    layer("Walls", "0,1") +
                        "<objectgroup name='Doors'><object width='1' height='1'/></objectgroup>",
                    "width='2' height='1'", "gone.png");
        ArtLibrary library;
        const LoadedScene loaded = importLevel(library, map);
        VERIFY_CONTAINS(joinProblems(loaded.problems), "the image \"gone.png\" is missing");
        QCOMPARE(loaded.scene.sprites.size(), 2);
        const Scene byCells =
            importLevel(library, map, {}, {{"Walls", {true, true, true, SolidBy::Cells}}}).scene;
        QCOMPARE(solidText(*byCells.sprites[0].loaded.collision), "..##/..##");
        QVERIFY(!byCells.sprites[0].loaded.failure);
        // A scene that tests the pixels must not pass on a stand-in.
        QCOMPARE(solidText(*loaded.scene.sprites[0].loaded.picture), "..##/..##");
        QVERIFY(loaded.scene.sprites[0].loaded.failure);
        const LoadedScene old = parseScene(
            R"({"hitscope": 1, "sprites": [{"id": "a", "levelFile": "map.tmx", "layer": "Walls"}]})",
            box_.path("a.hitscope"));
        QVERIFY(hasError(old.problems));
    }

    void aReleasedSceneKeepsItsPixels() {
        const QString map =
            makeMap("<tile id='1'><objectgroup><object width='1' height='1'/></objectgroup></tile>",
                    layer("Walls", "1,2"));
        const QByteArray text =
            R"({"hitscope": 1, "untestedGroups": [["level", "level"]], "sprites": [{"id": "Walls",
            "levelFile": "map.tmx", "layer": "Walls", "blocksSight": true, "group": "level", "locked": true, "solidBy": "mine"}]})";
        ArtLibrary library;
        const Scene scene = parseScene(text, box_.path("a.hitscope"), library).scene;
        QCOMPARE(solidText(*scene.sprites[0].loaded.collision), "####/#.##");
        const Scene updated = importLevel(library, map, {}, {}, scene).scene;
        QCOMPARE(solidText(*updated.sprites[0].loaded.collision), "####/#.##");
        const Scene changed =
            importLevel(library, map, {}, {{"Walls", {true, true, true, SolidBy::Shapes}}}, updated)
                .scene;
        QCOMPARE(solidText(*changed.sprites[0].loaded.collision), "..#./....");
        QCOMPARE(solidText(*loadArt(selfContained(changed)).scene.sprites[0].loaded.collision),
                 "..#./....");
    }

    void ldtkMirrorsAboutTheCellAndClipsToTheLevel() {
        const auto project = [&](const char* tags) {
            return box_.write(
                "b.ldtk",
                QByteArray(
                    QByteArray("{'jsonVersion': '1.5', 'defs': {'layers': [{'uid': 1}], "
                               "'tilesets': [{'uid': 2, 'relPath': 'tiles.png',"
                               "'tileGridSize': 2, 'enumTags': [") +
                    tags +
                    "]}]}, 'levels': [{'identifier': 'L', 'pxWid': 5, 'pxHei': 2, "
                    "'layerInstances': [{'__identifier': 'Walls',"
                    "'__type': 'Tiles', '__gridSize': 1, '__tilesetDefUid': 2, 'layerDefUid': 1, "
                    "'gridTiles': [{'px': [2, 0], 'src': [0, 0], 'f': 1, 't': 0},"
                    "{'px': [4, 0], 'src': [2, 0], 't': 1}]}]}]}")
                    .replace('\'', '"'));
        };
        QCOMPARE(describeSolidPixels(project("")), ".##.#./..#.#.");
        QCOMPARE(describeSolidPixels(project("{'enumValueId': 'Solid', 'tileIds': [1]}")),
                 "....#./......");
    }

    void placesOddHexagonsAndObliqueMaps() {
        const auto readTopRow = [&](const QString& attributes, const QString& gids) {
            const Level level = readLevel(box_.write(
                "c.tmx", QString("<map %1><tileset firstgid='1' tilewidth='2' "
                                 "tileheight='2'><image source='tiles.png'/></tileset>%2</map>")
                             .arg(attributes, layer("a", gids))
                             .toUtf8()));
            const QStringList rows = letters(*level.pictures["a"]).split('/');
            const auto row =
                std::ranges::find_if(rows, [](const QString& one) { return one.contains('r'); });
            return Point{static_cast<int>(row->indexOf('r')), static_cast<int>(row - rows.begin())};
        };
        QCOMPARE(readTopRow("orientation='hexagonal' hexsidelength='17' width='1' height='21' "
                            "tilewidth='28' tileheight='33'",
                            QString("0,").repeated(20) + '1'),
                 (Point{0, 531}));
        QCOMPARE(readTopRow("orientation='oblique' skewx='4' skewy='1' width='2' height='2' "
                            "tilewidth='8' tileheight='8'",
                            "0,0,0,1"),
                 (Point{16, 15}));
    }
};

HITSCOPE_SUITE(SolidLayersTest)
#include "solid_layers_test.moc"
