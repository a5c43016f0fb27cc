#include "support/fixtures.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QDir>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// A check of a level or a trace passes only when it has tested what it was asked about.
class LevelChecksTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Sandbox> box_;

    static QByteArray toJson(QByteArray text) { return text.replace('\'', '"'); }

    /// A room with an opening in its right wall, and a closed cell in its top-left corner.
    void writeRoom(const QByteArray& moreWalls, const QByteArray& moreLayers = {}) const {
        box_->write(
            "room.tmx",
            "<map width='20' height='10' tilewidth='10' tileheight='10'><objectgroup name='Walls'>"
            "<object id='1' width='200' height='10'/><object id='2' y='90' width='200' "
            "height='10'/>"
            "<object id='3' width='10' height='100'/><object id='4' x='190' width='10' "
            "height='40'/>"
            "<object id='5' x='190' y='60' width='10' height='40'/>"
            "<object id='6' x='40' y='10' width='4' height='24'/>"
            "<object id='7' x='10' y='30' width='34' height='4'/>" +
                moreWalls + "</objectgroup>" + moreLayers + "</map>");
    }

    void importRoomWithHero(const QByteArray& pins = "[]") const {
        box_->write("room.hitscope",
                    toJson("{'hitscope': 3, 'settings': {'test': 'hitboxes'}, 'sprites': [{'id': "
                           "'hero', 'rows': ['##', '##'], 'x': 100, 'y': 50}]}"));
        QCOMPARE(runCli({"import", "room.tmx", "-o", "room.hitscope"}).status, 0);
        QByteArray text = peekAtFile("room.hitscope");
        text.replace(toJson("'hitscope': 2"), toJson("'hitscope': 3"));
        box_->write("room.hitscope", text.insert(1, toJson("'expect': " + pins + ',')));
    }

    void copyGodotExample() const {
        for (const QFileInfo& file : QDir(examplePath("godot")).entryInfoList(QDir::Files))
            box_->write("game/" + file.fileName(), peekAtFile(file.filePath()));
    }

private slots:
    void init() {
        box_ = std::make_unique<Sandbox>();
        QVERIFY(QDir::setCurrent(box_->path()));
    }

    void cleanup() { QDir::setCurrent(QDir::rootPath()); }

    void aPinnedObjectThatTheLevelDropsBlocksNothing() {
        const QByteArray gate =
            "<object id='8' name='gate' x='190' y='40' width='10' height='20'/>";
        const QByteArray exit = "<objectgroup name='Marks'><object id='9' name='exit' x='150' "
                                "y='50'><point/></object></objectgroup>";
        writeRoom(gate, exit);
        importRoomWithHero("[{'pair': ['hero', 'gate'], 'touch': false}, {'walk': 'hero', "
                           "'target': 'exit', 'reached': true}]");
        const QStringList walk{"walk", "room.hitscope", "hero", "--fail-on", "escape"};
        QCOMPARE(runCli({"check", "room.hitscope"}).status, 0);
        QCOMPARE(runCli(walk).status, 0);

        writeRoom({});
        QCOMPARE(runCli(walk).status, 1);
        const ProgramRun check = runCli({"check", "room.hitscope"});
        QCOMPARE(check.status, 2);
        VERIFY_CONTAINS(check.out, "the level no longer has gate");
        VERIFY_CONTAINS(check.out, "the level no longer has exit");

        QCOMPARE(runCli({"import", "room.tmx", "-o", "room.hitscope"}).status, 0);
        writeRoom(gate, exit);
        QCOMPARE(runCli(walk).status, 0);
        QCOMPARE(runCli({"check", "room.hitscope"}).status, 0);
    }

    void pickupsAndCharactersAreNoWalls_data() {
        QTest::addColumn<QByteArray>("layer");
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<int>("escapeStatus");
        QTest::newRow("by the object") << QByteArray("Objects") << QByteArray("checkpoint") << 1;
        QTest::newRow("by the layer") << QByteArray("Pickups") << QByteArray("thing") << 1;
        QTest::newRow("a character") << QByteArray("Entities") << QByteArray("slime") << 1;
        QTest::newRow("a door among entities") << QByteArray("Entities") << QByteArray("door") << 0;
        QTest::newRow("on a layer of walls") << QByteArray("Collision") << QByteArray("exit") << 0;
        QTest::newRow("no telling name") << QByteArray("Objects") << QByteArray("thing") << 0;
    }
    void pickupsAndCharactersAreNoWalls() {
        QFETCH(const QByteArray, layer);
        QFETCH(const QByteArray, name);
        QFETCH(const int, escapeStatus);
        writeRoom({}, "<objectgroup name='" + layer + "'><object id='8' name='" + name +
                          "' x='182' y='38' width='8' height='24'/></objectgroup>");
        importRoomWithHero();
        const ProgramRun walk =
            runCli({"walk", "room.hitscope", "hero", "--fail-on", "escape", "--format", "json"});
        QCOMPARE(walk.status, escapeStatus);
        QCOMPARE(jsonAt(walk.out, "targets/0/reached"), escapeStatus == 1 ? "true" : "");
    }

    void tileObjectsBlockOnALayerOfWalls() {
        box_->write("tree.png", alphaRow({255}));
        for (const QByteArray layer : {"Trees", "Objects"}) {
            writeRoom({}, "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1'><image "
                          "source='tree.png'/></tileset><objectgroup name='" +
                              layer +
                              "'><object id='8' gid='1' x='190' y='60' width='10' "
                              "height='20'/></objectgroup>");
            importRoomWithHero();
            const ProgramRun walk =
                runCli({"walk", "room.hitscope", "hero", "--fail-on", "escape"});
            QCOMPARE(walk.status, layer == "Trees" ? 0 : 1);
            QCOMPARE(walk.out.contains("The tile objects of"), layer == "Objects");
        }
    }

    void anUndecidedEscapeOrNoTargetIsNoPass() {
        box_->write("gate.hitscope",
                    toJson("{'hitscope': 3, 'settings': {'test': 'boxes'}, 'sprites': ["
                           "{'id': 'top', 'shape': 'rectangle', 'size': [200, 8]},"
                           "{'id': 'bottom', 'shape': 'rectangle', 'size': [200, 8], 'y': 92},"
                           "{'id': 'left', 'shape': 'rectangle', 'size': [8, 100]},"
                           "{'id': 'gate', 'shape': 'rectangle', 'size': [8, 100], 'x': 150, "
                           "'velocity': [0, 1]},"
                           "{'id': 'hero', 'rows': ['##', '##'], 'x': 20, 'y': 80}]}"));
        const QStringList walk{"walk", "gate.hitscope", "hero", "--format", "json", "--fail-on"};
        const ProgramRun undecided = runCli(walk + QStringList{"escape"});
        QCOMPARE(undecided.status, 2);
        VERIFY_CONTAINS(undecided.err, "the movement of gate is not modelled");
        QCOMPARE(jsonAt(undecided.out, "undecided/0"), toJson("'escape'"));
        QCOMPARE(runCli(walk + QStringList{"escape,unreachable", "--solid", "gate"}).status, 0);
        QCOMPARE(runCli(walk + QStringList{"escape", "--passable", "gate"}).status, 1);
        VERIFY_CONTAINS(runCli(walk + QStringList{"unreachable"}).err, "nothing to test");
    }

    void anAuditFailsOnALevelThatItCannotRead() {
        copyGodotExample();
        QCOMPARE(runCli({"audit", "game/cellar.tscn"}).status, 0);
        QVERIFY(QFile::remove("game/tiles.tres"));
        const ProgramRun audit = runCli({"audit", "game/cellar.tscn", "--format", "json"});
        QCOMPARE(audit.status, 2);
        VERIFY_CONTAINS(jsonAt(audit.out, "unreadable"), "a part of the level is not audited");
    }

    void anAttackInBinaryAnimationsIsUndecided() {
        copyGodotExample();
        box_->write("game/fight.hitscope",
                    toJson("{'hitscope': 3, 'settings': {'test': 'hitboxes'}, 'sprites': ["
                           "{'id': 'knight', 'image': 'knight.tscn'}, {'id': 'slime', 'image': "
                           "'slime.tscn', 'x': 20, 'y': 10}]}"));
        QCOMPARE(runCli({"check", "game/fight.hitscope"}).status, 0);
        QByteArray knight = peekAtFile("game/knight.tscn");
        knight.replace(toJson("SubResource('Library')"), toJson("ExtResource('9')"));
        knight.insert(
            knight.indexOf("[ext_resource"),
            toJson("[ext_resource type='AnimationLibrary' path='res://moves.res' id='9']\n"));
        box_->write("game/knight.tscn", knight);
        const ProgramRun check = runCli({"check", "game/fight.hitscope"});
        QCOMPARE(check.status, 2);
        VERIFY_CONTAINS(check.err, "moves.res");
    }

    void anOpenRingOfTerrainLeaks() {
        box_->write(
            "rock.hitscope",
            toJson("{'hitscope': 3, 'settings': {'sight': 'exact'}, 'board': {'box': [0, 0, 400, "
                   "300], 'square': 50}, 'sprites': ["
                   "{'id': 'rock', 'shape': 'wall', 'points': [[1, 21], [1, 1], [101, 1], [101, "
                   "101], [1, 101], [1, 27]], "
                   "'thickness': 2, 'x': 99, 'y': 99, 'blocksSight': true, 'terrain': true}]}"));
        for (const QString command : {"gaps", "check"})
            QCOMPARE(runCli({command, "rock.hitscope", "--fail-on", "leaks"}).status, 1);
        QCOMPARE(runCli({"mend", "rock.hitscope", "-o", "closed.hitscope"}).status, 0);
        QCOMPARE(peekAtFile("closed.hitscope").count(toJson("'terrain': true")), 2);
        QCOMPARE(runCli({"gaps", "closed.hitscope", "--fail-on", "leaks"}).status, 0);
    }

    void aTraceThatCannotShowTunnellingIsNoPass() {
        box_->write(
            "range.hitscope",
            toJson("{'hitscope': 1, 'sprites': [{'id': 'bolt', 'rows': ['##']},"
                   "{'id': 'wall', 'shape': 'rectangle', 'size': [2, 20], 'x': 48, 'y': 40}]}"));
        box_->write("ones.csv",
                    QByteArray("tick,id,x,y\n0,bolt#1,20,50\n1,bolt#1,40,50\n2,bolt#1,60,50\n"));
        box_->write("twos.csv",
                    QByteArray("tick,id,x,y\n0,bolt#1,20,50\n2,bolt#1,40,50\n4,bolt#1,60,50\n"));
        QCOMPARE(runCli({"replay", "range.hitscope", "ones.csv", "--fail-on", "tunnelled"}).status,
                 1);
        QCOMPARE(runCli({"replay", "range.hitscope", "twos.csv", "--fail-on", "tunnelled"}).status,
                 2);
        QCOMPARE(runCli({"replay", "range.hitscope", "twos.csv", "--fail-on", "missed"}).status, 0);
    }

    void importingIntoAFormat1SceneKeepsABackup() {
        writeRoom({});
        const QByteArray before =
            toJson("{'hitscope': 1, 'untestedGroups': [['level', 'level']], 'sprites': ["
                   "{'id': 'object 1', 'shape': 'rectangle', 'size': [200, 10], 'y': 5, 'group': "
                   "'level'}]}");
        // Only a file that is just as Hitscope writes it could be replaced with no backup.
        box_->write("old.hitscope",
                    sceneText(parseScene(before, "old.hitscope").scene, "old.hitscope"));
        const QByteArray saved = peekAtFile("old.hitscope");
        QCOMPARE(runCli({"import", "room.tmx", "-o", "old.hitscope"}).status, 0);
        QCOMPARE(peekAtFile("old.hitscope.bak"), saved);
    }

    void aMissingVertexIsRefused() {
        box_->write("wall.hitscope", toJson("{'hitscope': 2, 'sprites': [{'id': 'wall', 'shape': "
                                            "'wall', 'points': [[100, 0], null, [100, 100]]}]}"));
        const ProgramRun check = runCli({"check", "wall.hitscope"});
        QCOMPARE(check.status, 2);
        VERIFY_CONTAINS(check.err, "points");
    }
};

HITSCOPE_SUITE(LevelChecksTest)
#include "level_checks_test.moc"
