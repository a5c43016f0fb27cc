#include "walls.h"

#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/maps/leak_fixes.h>
#include <hitscope/studies/gaps/leak_findings.h>

#include <QFileInfo>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class LeaksTest : public QObject {
    Q_OBJECT

    static QStringList namesIn(const Scene& scene, const LeakOptions& options = {}) {
        QStringList names;
        for (const Leak& leak : findLeaks(PreparedScene(scene), options).leaks)
            names << leakName(leak) + (leak.room > 0 ? " of a room" : "");
        return names;
    }

    static QString roomIn(const Scene& scene, Point at) {
        const LeakStudy study = findLeaks(PreparedScene(scene));
        return roomSentence(study, findRoomAt(study, at));
    }

private slots:
    void aHoleOfAnyWidthIsOneLeak() {
        for (const double width : {0.05, 1.0, 2.0, 3.0, 6.0, 32.0, 70.0, 128.0})
            for (const int widestGap : {2, 16}) {
                const PreparedScene scene(wallsAlong({roomWithHole(width)}, {.square = 128}));
                const LeakStudy study = findLeaks(scene, {widestGap});
                QCOMPARE(study.leaks.size(), 1U);
                QVERIFY(std::abs(study.leaks[0].end.value().width() - width) < 1e-6);
                QVERIFY(study.leaks[0].room > 80'000);
                QCOMPARE(namesIn(fixAllLeaks(scene, {widestGap}), {widestGap}), QStringList());
            }
    }

    void theReachIsAGridSquareOr64() {
        QCOMPARE(namesIn(wallsAlong({roomWithHole(64)})),
                 QStringList("Loose end, 64 px of a room"));
        QCOMPARE(namesIn(wallsAlong({roomWithHole(65)})), QStringList());
        QCOMPARE(namesIn(wallsAlong({roomWithHole(65)}), {.reach = 70}).size(), 1);
        QCOMPARE(namesIn(wallsAlong({roomWithHole(33)}, {.square = 32})), QStringList());
    }

    void whatClosesNothingIsNoLooseEnd() {
        const std::vector<Vec2> room = roomWithHole(0);
        const auto besides = [&](const std::vector<Vec2>& path) {
            return namesIn(wallsAlong({room, path}));
        };
        QCOMPARE(besides({{100, 250}, {130, 250}}), QStringList());
        QCOMPARE(besides({{97, 250}, {403, 250}}), QStringList());
        QCOMPARE(besides({{100, 250}, {130, 250}, {130, 270}}), QStringList());
        QCOMPARE(besides({{100, 250}, {399.995, 250}}), QStringList());
        QCOMPARE(besides({{100, 250}, {399.9, 250}}), QStringList("Loose end, 0.1 px of a room"));
    }

    void doorsWindowsAndBlocksHoldAnEnd() {
        for (const WallKind kind : {WallKind::Door, WallKind::OpenDoor, WallKind::Window}) {
            Scene scene = wallsAlong({roomWithHole(40), {{200, 100}, {240, 100}}});
            setWallKind(scene.sprites.edit(1), kind);
            QCOMPARE(namesIn(scene), QStringList());
            QCOMPARE(roomIn(scene, {250, 250}).contains("except for 1 open door"),
                     kind != WallKind::Door);
        }
        Scene scene = wallsAlong({roomWithHole(40)});
        scene.sprites.push_back(makeTestWall("pillar", {200, 90, 40, 20}));
        QCOMPARE(namesIn(scene), QStringList());
    }

    void theSpaceOffTheMapCountsForNothing() {
        const std::vector<std::vector<Vec2>> corridor{
            {{0, 100}, {200, 100}, {200, 140}, {-5, 140}}};
        QCOMPARE(namesIn(wallsAlong(corridor)).size(), 1);
        QCOMPARE(namesIn(wallsAlong(corridor, {Box{0, 0, 300, 300}})), QStringList());
        QCOMPARE(namesIn(wallsAlong({roomWithHole(4)}, {Box{500, 0, 300, 300}})), QStringList());
    }

    void thoseThatCloseARoomComeFirst() {
        const std::vector<Vec2> corner{{200, 100}, {100, 100}, {100, 240}};
        const std::vector<Vec2> rest{{100, 260}, {100, 400}, {400, 400}, {400, 100}, {250, 100}};
        const Scene scene =
            wallsAlong({{{600, 100}, {700, 100}}, {{701, 100}, {800, 100}}, corner, rest});
        QCOMPARE(namesIn(scene), (QStringList{"Loose end, 20 px of a room",
                                              "Loose end, 50 px of a room", "Loose end, 1 px"}));
        QCOMPARE(roomIn(scene, {250, 250}),
                 "The room at (250, 250) opens by #1 at (100, 250) and #2 at (225, 100).");
    }

    void aRockWithOvershootingEndsDoesNotWallOffItsPassage() {
        const std::vector<Vec2> cave{{100, 100}, {900, 100}, {900, 240}, {100, 240}, {100, 100}};
        const Scene crossed =
            wallsAlong({cave, {{500, 150}, {500, 190}}, {{480, 170}, {520, 170}}});
        QCOMPARE(namesIn(crossed), QStringList());
        QCOMPARE(findLeaks(PreparedScene(crossed)).doorways.size(), 2);
        const Scene broken = wallsAlong({cave, {{500, 150}, {500, 190}}});
        QCOMPARE(namesIn(broken), QStringList(2, "Loose end, 50 px of a room"));
    }

    void aSeamIsListedWhereItOpensARoom() {
        const Scene scene = wallsAlong({roomWithHole(0), {{100, 200}, {399.5, 250}, {100, 300}}});
        QCOMPARE(namesIn(scene), QStringList("Seam, 0.5 px of a room"));
        QCOMPARE(namesIn(fixAllLeaks(PreparedScene(scene))), QStringList());
    }

    void aRoomSaysWhereItOpens() {
        QCOMPARE(roomIn(wallsAlong({roomWithHole(0)}), {103, 103}),
                 "The room at (103, 103) is closed.");
        QCOMPARE(roomIn(wallsAlong({roomWithHole(0)}), {100, 200}), "(100, 200) is in a wall.");
        const Scene scene = wallsAlong({roomWithHole(100)}, {Box{-300, -300, 1200, 1200}});
        const LeakStudy study = findLeaks(PreparedScene(scene));
        for (const Point at : {Point{103, 396}, Point{250, 250}}) {
            const Room room = findRoomAt(study, at);
            QVERIFY(!room.isClosed());
            QVERIFY(room.leaks.empty());
            QVERIFY(std::abs(room.neck.value().x - 250) <= 1);
            QVERIFY(std::abs(room.neck->y - 100) <= 6);
            QVERIFY(std::abs(room.neckWidth - 98) <= 2);
        }
        VERIFY_CONTAINS(roomIn(scene, {800, 800}), "is not in a room");
    }

    void aDismissedLeakStaysSo() {
        Scene scene = wallsAlong({roomWithHole(40)});
        findOrAddLeakNote(scene, findLeaks(PreparedScene(scene)).leaks.at(0)) = {
            {220, 100}, "An arch", true};
        const PreparedScene again(parseTestScene(sceneText(scene, {})));
        const LeakStudy study = findLeaks(again);
        QVERIFY(study.leaks.empty());
        QCOMPARE(leakList(again, study).at(0).notes, QStringList("An arch"));
        QCOMPARE(fixAllLeaks(again).sprites.size(), 1);
    }

    void aNoteIsForItsNearestLeakAlone() {
        Scene scene = wallsAlong({{{10, 100}, {100, 100}}, {{160, 100}, {260, 100}}});
        scene.sprites.push_back(makeTestWall("left", {110, 112, 19, 3}));
        scene.sprites.push_back(makeTestWall("right", {131, 112, 19, 3}));
        const std::size_t all = findLeaks(PreparedScene(scene)).leaks.size();
        scene.leakNotes = {{{130, 113}, {}, true}};
        const LeakStudy study = findLeaks(PreparedScene(scene));
        QVERIFY(all >= 2);
        QVERIFY(study.leaks.size() == all - 1);
        findOrAddLeakNote(scene, study.leaks.at(0)).text = "Another";
        QCOMPARE(scene.leakNotes.size(), 2U);
    }

    void theOutdoorsIsNoSliver() {
        const Scene scene{
            .sprites = {makeTestWall("a", {0, 0, 150, 12}), makeTestWall("b", {152, 0, 148, 12}),
                        makeTestWall("c", {0, 288, 300, 12}), makeTestWall("d", {0, 0, 12, 300}),
                        makeTestWall("e", {288, 0, 12, 300})},
            .board = {.square = 150}};
        QCOMPARE(findLeaks(PreparedScene(scene)).leaks.size(), 1U);
    }

    void aSealIsThickEnoughForTheStep() {
        Dice dice(81);
        for (const int thickness : {1, 4, 30})
            for (const int step : {3, 10, 17}) {
                const PreparedScene open({.settings = {.step = step},
                                          .sprites = {makeTestWall("a", {0, -100, thickness, 100}),
                                                      makeTestWall("b", {0, 2, thickness, 100})}});
                const PreparedScene sealed(fixAllLeaks(open));
                int through = 0;
                for (int round = 0; round < 400; ++round)
                    if (const SightLine line{{-dice.between(20, 60), dice.between(-9, 9)},
                                             {dice.between(60, 90), dice.between(-9, 9)}};
                        !testLine(open, line).first) {
                        QCOMPARE(testLine(sealed, line).verdict(), Verdict::Found);
                        ++through;
                    }
                QVERIFY(through > 5);
                QVERIFY(thickness < step || sealed.rasters()[2].box() == (Box{0, 0, thickness, 2}));
            }
    }

    void mendingRandomWallsLeavesNoLeak() {
        Dice dice(82);
        for (int round = 0; round < 25; ++round) {
            std::vector<std::vector<Vec2>> paths(dice.between(2, 9));
            for (std::vector<Vec2>& path : paths)
                for (int count = dice.between(2, 4); count > 0; --count)
                    path.push_back({dice.between(0, 3000) / 10.0, dice.between(0, 3000) / 10.0});
            Scene scene = wallsAlong(paths);
            scene.settings.sight = dice.pick({SightTest::Exact, SightTest::Stepped});
            for (const Leak& leak : findLeaks(PreparedScene(scene)).leaks)
                QVERIFY(!leak.end ||
                        (findNearestPointOnPath(paths[leak.end->otherLine], leak.end->to).first -
                         leak.end->to)
                                .length() < 1e-6);
            const PreparedScene whole(fixAllLeaks(PreparedScene(scene)));
            QVERIFY(findLeaks(whole).leaks.empty());
            QVERIFY(findAll(whole).pairs.empty());
        }
    }

    void realMapsListTheSameAtEveryWidthAndEveryPlantedHole() {
        const QString path = corpusPath("../samples/vtt-maps/the-litch-and-his-tomb.dd2vtt");
        if (!QFileInfo::exists(path))
            QSKIP("HITSCOPE_CORPUS is not set");
        ArtLibrary library;
        const Scene scene = importLevel(library, path).scene;
        QCOMPARE(scene.settings.sight, SightTest::Exact);
        const QStringList own = namesIn(scene);
        QCOMPARE(own.filter("gap"), QStringList());
        QCOMPARE(namesIn(scene, {16}), own);
        for (const int width : {1, 2, 6, 32, 70}) {
            Scene holed = scene;
            removeObjects(holed, {addDoor(holed, {3000, 512}, {3000.0 + width, 512}, 2)});
            QCOMPARE(namesIn(holed).size(), own.size() + 1);
            QVERIFY(namesIn(holed).contains(QString("Loose end, %1 px of a room").arg(width)));
        }
    }

    void aCrackIsNamedByItsCellAndTile() {
        const Sandbox box;
        QImage tiles(16, 8, QImage::Format_ARGB32);
        tiles.fill(Qt::gray);
        std::fill_n(editTexelRow(tiles, 3) + 8, 8, 0);
        box.write("tiles.png", tiles);
        const QString path = box.write(
            "map.tmx",
            QByteArray("<map width='5' height='4' tilewidth='8' tileheight='8'><tileset "
                       "firstgid='1' name='rock' "
                       "tilewidth='8' "
                       "tileheight='8'><image source='tiles.png'/></tileset><layer "
                       "name='Walls'><data encoding='csv'>"
                       "1,1,1,1,1, 1,0,2,0,1, 1,0,1073741826,0,1, 1,1,1,1,1</data></layer></map>"));
        ArtLibrary library;
        const PreparedScene scene(importLevel(library, path).scene);
        const LeakStudy study = findLeaks(scene);
        QStringList sentences;
        leakList(scene, study).forEach([&](const Finding& finding) {
            sentences << finding.sentence;
        });
        QCOMPARE(sentences.size(), 2);
        for (const char* cell : {"(2, 1)", "(2, 2)"})
            VERIFY_CONTAINS(
                sentences.join(' '),
                QString("cell %1 of Walls, tile 1 of \"rock\", used in 2 cells").arg(cell));
    }
};

HITSCOPE_SUITE(LeaksTest)
#include "leaks_test.moc"
