#include <support/fixtures.h>
#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/report/findings.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class HitboxFileTest : public QObject {
    Q_OBJECT

    static QString refusalOfShape(const QByteArray& shape) {
        Problems warnings;
        return catchRefusal([&] {
            parseHitboxes("{\"hitboxes\": 1, \"frames\": [\n{\"name\": \"kick\", \"shapes\": "
                          "[{\"name\": \"foot\", " +
                              shape + "}]}]}",
                          "hero.hitboxes", warnings);
        });
    }

private slots:
    void aFileIsSavedAsItWasRead() {
        Problems warnings;
        const HitboxSheet sheet =
            readHitboxes(fixturePath("hitboxes/every-shape.hitboxes"), warnings);
        QCOMPARE(hitboxesText(sheet), fixtureBytes("hitboxes/every-shape.hitboxes"));
        QCOMPARE(sheet.frames.at(0).shapes.at(4).data,
                 "{\"damage\": 3, \"id\": 12345678901234567890123}");
        VERIFY_CONTAINS(joinProblems(warnings), "\"author\" is unknown");
    }

    void aBadShapeIsNamed_data() {
        QTest::addColumn<QByteArray>("shape");
        QTest::addColumn<QString>("cause");
        QTest::newRow("two points") << QByteArray("\"polygon\": [[0, 0], [4, 4]]") << "3";
        QTest::newRow("crossing") << QByteArray("\"polygon\": [[0, 0], [4, 4], [4, 0], [0, 4]]")
                                  << "itself";
        QTest::newRow("no radius") << QByteArray("\"circle\": [1, 1, 0]") << "radius";
        QTest::newRow("two kinds")
            << QByteArray("\"circle\": [1, 1, 1], \"rect\": [0, 0, 1, 1]") << "only one";
        QTest::newRow("role") << QByteArray("\"role\": \"hurts\", \"rect\": [0, 0, 1, 1]")
                              << "hurt";
        for (const QByteArray number : {"NaN", "-Infinity", "1e999", "null"})
            QTest::newRow(number) << "\"circle\": [1, " + number + ", 2]"
                                  << "finite";
    }
    void aBadShapeIsNamed() {
        QFETCH(const QByteArray, shape);
        QFETCH(const QString, cause);
        for (const QString& part : QStringList{"hero.hitboxes", "line 2", "kick", "foot", cause})
            VERIFY_CONTAINS(refusalOfShape(shape), part);
    }

    void aSelfContainedCopyKeepsShapesAndAnswers() {
        Scene scene = loadScene(examplePath("fighter.hitscope")).scene;
        scene.expectations.push_back(
            {.a = "fighter", .b = "fighter", .reach = ReachPin{44, {"kick_3", "kick_4"}}});
        const Findings copied =
            findAll(PreparedScene(parseScene(sceneText(selfContained(scene), {}), "copy").scene));
        QVERIFY(copied.pairs == findAll(PreparedScene(scene)).pairs);
        QVERIFY(copied.judgements.at(0).holds);
        QCOMPARE(copied.pairs.at(0).result.verdict(), Verdict::Phantom);

        Scene edited = copied.scene.scene();
        HitboxSheet sheet = *edited.sprites[1].hitboxes;
        setShapes(sheet, nullptr, 0, {});
        edited.sprites.edit(1).hitboxes = std::make_shared<HitboxSheet>(sheet);
        QVERIFY(sheet.shapesForFrame(nullptr, 0).empty());
        QVERIFY(!findAll(PreparedScene(edited)).judgements.at(0).holds);
    }

    void aMissingFileIsAnErrorAndStaysInTheScene() {
        const LoadedScene loaded = parseScene(
            R"({"hitscope": 2, "sprites": [{"id": "a", "rows": ["#"], "hitboxes": "gone.hitboxes"}]})",
            "/nowhere/scene");
        QVERIFY(hasError(loaded.problems));
        QCOMPARE(jsonAt(sceneText(loaded.scene, "/nowhere/scene"), "sprites/0/hitboxes"),
                 "\"gone.hitboxes\"");
    }
};

HITSCOPE_SUITE(HitboxFileTest)
#include "hitbox_file_test.moc"
