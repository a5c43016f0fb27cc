#include "support/faulty_levels.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include <hitscope/paint/marks.h>
#include <hitscope/studies/audit/audit_report.h>
#include <hitscope/studies/audit/fault_picture.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class LevelAuditTest : public QObject {
    Q_OBJECT

    static AuditReport report(const QString& path, const QString& accepted = {}) {
        return {{}, Auditor().run({path}, {}), AcceptedFindings(accepted, {})};
    }

    /// Such as "missing room.tmx (2, 3) x2", for each cause.
    static QStringList causes(const QString& path, Severity least = Severity::Warning) {
        const AuditReport audited = report(path);
        QStringList all = joinProblems(audited.audit->problems).split('\n', Qt::SkipEmptyParts);
        for (const ArtFinding& finding : audited.open) {
            if (finding.fault.severity < least)
                continue;
            QStringList words{finding.isInLevel ? finding.check() : finding.fault.kindWord(),
                              QFileInfo(finding.file).fileName()};
            const std::vector<Figure>& figures = finding.fault.figures;
            const char* place = findFigure(figures, "cells") != nullptr ? "cell" : "subject";
            if (finding.isInLevel)
                words << findFigure(figures, place)->text();
            if (finding.countPlaces() > 1)
                words << 'x' + QString::number(finding.countPlaces());
            all << words.join(' ');
        }
        all.sort();
        return all;
    }

    static QByteArrayList room() { return {"######", "#....#", "#....#", "######"}; }

    static QByteArray placeHero(const QByteArray& name, const QByteArray& properties) {
        return "[node name='" + name + "' parent='.' instance=ExtResource('hero')]\n" + properties +
               '\n';
    }

    static void writeFighter(const Sandbox& box, const QByteArray& name, const QByteArray& hurt,
                             const QByteArray& hit) {
        writeGodotScene(box, name.toLower() + ".tscn",
                        makeGodotObject(name, "CharacterBody2D", {}) +
                            makeGodotObject("Hurtbox", "Area2D", ".", hurt) +
                            makeGodotObject("Hitbox", "Area2D", ".", hit));
    }

    /// Walls in an IntGrid, and their art in a layer of tiles. `s` is a spawn point.
    static QByteArray makeLdtkLevel(const QByteArray& name, const QByteArrayList& rows) {
        QByteArrayList values;
        QByteArrayList tiles;
        QByteArrayList entities;
        for (int y = 0; y < rows.size(); ++y)
            for (int x = 0; x < rows[y].size(); ++x) {
                const char cell = rows[y][x];
                const QByteArray at = "{'px': [" + QByteArray::number(16 * x) + ", " +
                                      QByteArray::number(16 * y) + "], ";
                values << (QByteArray("#?s").contains(cell) ? "1" : "0");
                if (QByteArray("#os").contains(cell))
                    tiles << at + "'src': [0, 0], 't': 0}";
                if (cell == 's')
                    entities << at + "'__identifier': 'Player', 'defUid': 5, 'width': 16, "
                                     "'height': 16, '__pivot': [0, 0]}";
            }
        const QByteArray grid =
            "'__gridSize': 16, '__cWid': " + QByteArray::number(rows.front().size()) +
            ", '__cHei': " + QByteArray::number(rows.size());
        return "{'identifier': '" + name +
               "', 'pxWid': " + QByteArray::number(16 * rows.front().size()) +
               ", 'pxHei': " + QByteArray::number(16 * rows.size()) +
               ", 'layerInstances': [{'__identifier': 'Entities', '__type': 'Entities', "
               "'layerDefUid': 4, " +
               grid + ", 'entityInstances': [" + entities.join(',') +
               "]}, {'__identifier': 'Collisions', '__type': 'IntGrid', 'layerDefUid': 2, " + grid +
               ", 'intGridCsv': [" + values.join(',') +
               "]}, {'__identifier': 'Art', '__type': 'Tiles', 'layerDefUid': 3, "
               "'__tilesetDefUid': 1, " +
               grid + ", 'gridTiles': [" + tiles.join(',') + "]}]}";
    }

private slots:
    void tilesOfTiledAndGodot_data() {
        QTest::addColumn<QByteArray>("picture");
        QTest::addColumn<QString>("expected");
        QTest::newRow("sound") << QByteArray("###### #....# ######") << "";
        QTest::newRow("wall") << QByteArray("###### #....o ######") << "missing %1 (5, 1)";
        QTest::newRow("floor") << QByteArray("...... #oo#o#") << "missing %1 (1, 1) x3";
        QTest::newRow("end") << QByteArray("...... .###o.") << "missing %1 (4, 1)";
        QTest::newRow("seen from above") << QByteArray(",,,,, ##o## ,,,,,") << "missing %1 (2, 1)";
        QTest::newRow("doorway") << QByteArray(",,,,, ##,## ,,,,,") << "";
        QTest::newRow("inside of a wall") << QByteArray("..... ##### #ooo# #ooo# #####") << "";
        QTest::newRow("seam") << QByteArray("...... ##_###") << "seam %1 (2, 1)";
        QTest::newRow("buried seam") << QByteArray("###### ##_###") << "";
        QTest::newRow("no art") << QByteArray("###### #....# #.?..# #....# ######")
                                << "invisible %1 (2, 2)";
        QTest::newRow("no art on a floor")
            << QByteArray("###### #,,,,# #,?,,# #,,,,# ######") << "invisible %1 (2, 2)";
        QTest::newRow("border") << QByteArray("?.......? #########") << "";
    }
    void tilesOfTiledAndGodot() {
        QFETCH(const QByteArray, picture);
        QFETCH(const QString, expected);
        const Sandbox box;
        for (const QString& path : {writeTiledLevel(box, "tiled/a.tmx", picture.split(' ')),
                                    writeGodotLevel(box, "godot/a.tscn", picture.split(' '))})
            QCOMPARE(causes(path).join('\n'),
                     QString(expected).replace("%1", QFileInfo(path).fileName()));
    }

    void eachLevelOfAnLdtkProject() {
        const Sandbox box;
        box.write("tiles.png", makeLevelTiles());
        const QByteArrayList levels{
            makeLdtkLevel("Sound", room()),
            makeLdtkLevel("Hole", {"######", "#....#", "#....#", "###o##"}),
            makeLdtkLevel("Ghost", {"######", "#....#", "#.?..#", "#....#", "######"}),
            makeLdtkLevel("Stuck", {"######", "#....#", "s....#", "######"})};
        const QString path = box.write(
            "a.ldtk",
            QByteArray(
                "{'jsonVersion': '1.5.3', 'defs': {'tilesets': [{'uid': 1, 'identifier': 't', "
                "'relPath': "
                "'tiles.png', 'tileGridSize': 16}], 'entities': [{'uid': 5, 'identifier': "
                "'Player'}], "
                "'layers': [{'uid': 2, 'intGridValues': [{'value': 1, 'identifier': 'wall'}]}, "
                "{'uid': "
                "3}, {'uid': 4}]}, 'levels': [" +
                levels.join(',') + "]}")
                .replace('\'', '"'));
        QCOMPARE(causes(path), (QStringList{"embedded a.ldtk (0, 2)", "invisible a.ldtk (2, 2)",
                                            "missing a.ldtk (3, 3)"}));
        const AuditReport audited = report(path);
        QCOMPARE(audited.audit->levels, 4);
        QCOMPARE(audited.open.front().title(), path + ", level Hole");
    }

    void oneTileIsOneCauseInAllLevels() {
        const Sandbox box;
        writeTiledLevel(box, "a.tmx", {".....", "#o#o#"});
        writeTiledLevel(box, "b.tmx", {".....", "##o##"});
        QCOMPARE(causes(box.path()), QStringList("missing a.tmx (1, 1) x3"));
    }

    void anInstancedLevelIsListedOnce() {
        const Sandbox box;
        writeGodotLevel(box, "cave.tscn", {".....", "##o##"});
        writeGodotScene(box, "game.tscn",
                        "[node name='Game' type='Node2D']\n[node name='Cave' parent='.' "
                        "instance=ExtResource('cave')]\n",
                        "[ext_resource type='PackedScene' path='res://cave.tscn' id='cave']\n");
        QCOMPARE(causes(box.path()), QStringList("missing cave.tscn (2, 1)"));
    }

    void aCharacterIsAuditedInItsOwnFileOnly() {
        const Sandbox box;
        const QByteArray hero = makeGodotObject("Hero", "CharacterBody2D", {});
        writeGodotScene(box, "hero.tscn", hero);
        writeGodotLevel(box, "a.tscn", room(),
                        placeHero("Hero", "position = Vector2(24, 24)") +
                            placeHero("Twin", "position = Vector2(70, 24)"));
        QCOMPARE(causes(box.path(), Severity::Note), QStringList());
        writeGodotScene(box, "hero.tscn", hero + "position = Vector2(0, 20)\n");
        QCOMPARE(causes(box.path()), QStringList("hitbox hero.tscn"));
    }

    void bodiesInWallsAndWithoutShapes() {
        const Sandbox box;
        writeGodotScene(box, "hero.tscn", makeGodotObject("Hero", "CharacterBody2D", {}));
        writeGodotLevel(box, "a.tscn", room(),
                        placeHero("Deep", "position = Vector2(8, 24)") +
                            placeHero("Shallow", "position = Vector2(40, 45)") +
                            placeHero("Touching", "position = Vector2(60, 42.5)") +
                            "[node name='Crate' type='StaticBody2D' parent='.']\n");
        QCOMPARE(causes(box.path()),
                 (QStringList{"embedded a.tscn (0, 1) x2", "shapeless a.tscn Crate"}));
    }

    void aSpawnPointInAWall() {
        const Sandbox box;
        const auto withSpawn = [&](const QByteArray& place) {
            return causes(
                writeTiledLevel(box, "a.tmx", room(),
                                "<objectgroup id='2' name='Things'><object id='1' name='Player' " +
                                    place + "><point/></object></objectgroup>"));
        };
        QCOMPARE(withSpawn("x='40' y='48'"), QStringList());
        QCOMPARE(withSpawn("x='40' y='56'"), QStringList("embedded a.tmx (2, 3)"));
    }

    void aTemplateIsAtFaultOnlyWhereItIsLeftBare() {
        const Sandbox box;
        writeGodotScene(box, "hurtbox.tscn", "[node name='Hurtbox' type='Area2D']\n");
        const QByteArray resource =
            "[ext_resource type='PackedScene' path='res://hurtbox.tscn' id='hurt']\n";
        const QByteArray bare = makeGodotObject("Slime", "CharacterBody2D", {}) +
                                "[node name='Hurtbox' parent='.' instance=ExtResource('hurt')]\n";
        writeGodotScene(box, "bare.tscn", bare, resource);
        writeGodotScene(box, "whole.tscn",
                        bare + "[node name='S' type='CollisionShape2D' parent='Hurtbox']\nshape = "
                               "SubResource('box')\n",
                        resource);
        QCOMPARE(causes(box.path()), QStringList("shapeless bare.tscn Hurtbox"));
    }

    void anAttackThatMeetsNoHurtShape() {
        const Sandbox box;
        writeFighter(box, "Hero", "collision_layer = 2\ncollision_mask = 0",
                     "collision_layer = 0\ncollision_mask = 4");
        writeFighter(box, "Slime", "collision_layer = 4\ncollision_mask = 0",
                     "collision_layer = 0\ncollision_mask = 2");
        QCOMPARE(causes(box.path(), Severity::Note), QStringList());
        // Its own hurt shape is no target.
        writeFighter(box, "Slime", "collision_layer = 4\ncollision_mask = 0",
                     "collision_layer = 0\ncollision_mask = 4");
        QCOMPARE(causes(box.path()), QStringList("attack slime.tscn Hitbox"));
        // One file is judged by its whole project.
        QCOMPARE(causes(box.path("hero.tscn")), QStringList());
    }

    void aMaskOfAVacantLayer() {
        const Sandbox box;
        writeGodotScene(box, "hero.tscn",
                        makeGodotObject("Hero", "CharacterBody2D", {}, "collision_mask = 17"));
        writeGodotScene(box, "coin.tscn",
                        makeGodotObject("Coin", "Area2D", {}, "collision_mask = 8"));
        QCOMPARE(causes(box.path()), QStringList("mask coin.tscn Coin"));
        QCOMPARE(causes(box.path(), Severity::Note).size(), 2);
        box.write("dash.gd", QByteArray("# set_collision_layer_value(4, true)\n"));
        QCOMPARE(causes(box.path()).size(), 1);
        for (const char* line : {"set_collision_layer_value(4, true)", "collision_layer = 8",
                                 "collision_layer = chosen"}) {
            box.write("dash.gd", "func dash():\n\t" + QByteArray(line) + '\n');
            QCOMPARE(causes(box.path()), QStringList());
        }
    }

    void aBodyThatNoFloorStops() {
        const Sandbox box;
        const QByteArray sound = "position = Vector2(24, 24)\ncollision_layer = 2";
        writeGodotScene(box, "hero.tscn",
                        makeGodotObject("Hero", "CharacterBody2D", {}, "collision_layer = 2"));
        writeGodotLevel(box, "a.tscn", room(),
                        placeHero("Hero", sound) +
                            placeHero("Ghost", sound + "\ncollision_mask = 2"));
        Auditor auditor;
        QCOMPARE(auditor.run({box.path()}, {})->findings.size(), 1U);
        QCOMPARE(causes(box.path()), QStringList("floor a.tscn Ghost"));
        writeGodotScene(box, "hero.tscn",
                        makeGodotObject("Hero", "CharacterBody2D", {},
                                        "collision_layer = 2\ncollision_mask = 2"));
        QCOMPARE(causes(box.path()), QStringList("floor hero.tscn Hero"));
        QCOMPARE(QFileInfo(auditor.run({box.path()}, {})->findings.at(0).file).fileName(),
                 "hero.tscn");
    }

    void anAcceptedCauseIsNewOnceItSpreads() {
        const Sandbox box;
        const QString accepted = box.path("accepted.json");
        const QString path = writeTiledLevel(box, "a.tmx", {".......", "#o###_#"});
        acceptFindings(accepted, report(path).open, {});
        QCOMPARE(report(path, accepted).accepted.size(), 2U);
        writeTiledLevel(box, "a.tmx", {".......", "#o#o#_#"});
        const AuditReport later = report(path, accepted);
        QCOMPARE(later.open.size(), 1U);
        QCOMPARE(later.open.front().check(), "missing");
    }

    void aBrokenLevelIsNoPass() {
        const Sandbox box;
        box.write("a.tmx", QByteArray("<map><layer"));
        QVERIFY(hasError(Auditor().run({box.path()}, {})->problems));
        writeTiledLevel(box, "a.tmx", room());
        QVERIFY(QFile::remove(box.path("tiles.png")));
        VERIFY_CONTAINS(causes(box.path()).join('\n'), "a part of the level is not audited");
    }

    void thePictureMarksThePlace() {
        const Sandbox box;
        const AuditReport audited = report(writeTiledLevel(box, "a.tmx", {".....", "##o##"}));
        // The cell lies in the middle, at twice its size, and only its neighbours are tinted.
        const QImage picture = FaultPictures().picture(audited.open.at(0), 1, {160, 160});
        QCOMPARE(picture.pixelColor(80, 70), QColor(150, 90, 60));
        QVERIFY(picture.pixelColor(40, 70).blue() > 60);
        QCOMPARE(picture.pixelColor(80, 61), toColour(Mark::Miss));
    }
};

HITSCOPE_SUITE(LevelAuditTest)
#include "level_audit_test.moc"
