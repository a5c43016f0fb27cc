#include "godot_support.h"

#include <support/suite.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json_field.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// Public levels, against what the real engine answered for them.
class RecordedLevelsTest : public QObject {
    Q_OBJECT

private slots:
    void everyProbeAndBodyAgrees_data() {
        QTest::addColumn<QString>("project");
        for (const char* name :
             {"first-game", "isometric-3", "platformer-3", "platformer-4", "scene-tiles"})
            QTest::newRow(name) << corpusPath(QString("../godot/") + name);
    }
    void everyProbeAndBodyAgrees() {
        QFETCH(const QString, project);
        if (project.isEmpty())
            QSKIP("HITSCOPE_CORPUS is not set");
        const JsonFile file = parseJson(readFile(project + ".json"), project);
        const JsonField answers(file);
        const Sandbox box;
        // Through a saved scene, as users have it.
        std::ignore = saveScene(importGodotLevel(project + '/' + answers["level"].text()),
                                box.path("level.hitscope"));
        const LoadedScene loaded = loadScene(box.path("level.hitscope"));
        QVERIFY2(!hasError(loaded.problems), qPrintable(joinProblems(loaded.problems)));
        const PreparedScene scene(loaded.scene);

        QVERIFY(answers["probes"].items().size() > 400);
        for (const JsonField& probe : answers["probes"].items()) {
            const std::vector<JsonField> numbers = probe.items();
            const Vec2 corner{numbers[0].number(), numbers[1].number()};
            const std::uint32_t bits =
                findLayersIn(scene, corner, {numbers[2].number(), numbers[3].number()});
            QVERIFY2(bits == numbers[4].number(), qPrintable(placeText(corner)));
        }
        for (const auto& [path, body] : answers["bodies"].members()) {
            // That level's only area lies in a tile that is a scene.
            if (project.endsWith("scene-tiles"))
                continue;
            const Vec2 position = scene.scene().sprites[scene.spriteIndex(path)].pose.position;
            QVERIFY2((position - body["at"].point(1e6)).length() < 0.01, qPrintable(path));
        }
    }
};

HITSCOPE_SUITE(RecordedLevelsTest)
#include "recorded_levels_test.moc"
