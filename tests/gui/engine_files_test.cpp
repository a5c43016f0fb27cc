#include <driver/window_driver.h>
#include <support/aseprite_file.h>
#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <document/shape_edits.h>

#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/io/files.h>

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QRadioButton>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class EngineFilesTest : public QObject {
    Q_OBJECT

    static void moveFirstShape(WindowDriver& driver) {
        const Sprite sprite = driver.document.scene().sprites[0];
        driver.workspace.selection.select({sprite.id});
        QVERIFY(driver.document.edit("Move", [&](Scene& scene) {
            gui::changeShapes(scene, driver.document, sprite, [](Hitboxes& shapes) {
                shapes[0].shape = shapes[0].shape.moved({0, 0.5});
            });
        }));
        driver.settle();
    }

private slots:
    void aDroppedFileIsReadyToJudge() {
        for (const QString name :
             {"godot/knight.tscn", "unity/tiles.png.meta", "gamemaker/sprite.yy",
              "bodies/shapes.json", "tilesets/shaped.tsx"}) {
            WindowDriver driver({fixturePath(name)});
            QCOMPARE(driver.document.scene().settings.test, PairTest::Hitboxes);
            QVERIFY(!driver.document.scene().sprites[0].shapes()->empty());
        }
    }

    void editsGoBackOnlyByAnExport() {
        const Sandbox box;
        copyFixtures("tilesets", box);
        const QByteArray before = readFile(box.path("shaped.tsx"));
        WindowDriver driver({box.path("shaped.tsx")});
        moveFirstShape(driver);
        driver.trigger("saveHitboxes");
        QVERIFY(QFile::exists(box.path("shaped.hitboxes")));

        driver.expectDialog([](QDialog& dialog) { dialog.accept(); });
        driver.expectFileDialog(box.path("copy.tsx"));
        driver.trigger("exportHitboxes");
        const QByteArray after = QByteArray(before).replace("\"oneway\" x=\"0\" y=\"0\"",
                                                            "\"oneway\" x=\"0\" y=\"0.5\"");
        QTRY_VERIFY(QFile::exists(box.path("copy.tsx")));
        QCOMPARE(readFile(box.path("copy.tsx")), after);
        QCOMPARE(readFile(box.path("shaped.tsx")), before);

        driver.expectDialog([](QDialog& dialog) {
            dialog.findChild<QRadioButton*>("exportReplace")->click();
            dialog.accept();
        });
        driver.trigger("exportHitboxes");
        QTRY_COMPARE(readFile(box.path("shaped.tsx")), after);
        QCOMPARE(readFile(box.path("shaped.tsx.bak")), before);
    }

    void theDialogWarnsOfMoreThanMovedShapes() {
        const Sandbox box;
        copyFixtures("godot", box);
        WindowDriver driver({box.path("bat.tscn")});
        moveFirstShape(driver);
        QStringList warnings;
        QString confirmText;
        driver.expectDialog([&](QDialog& dialog) {
            confirmText = dialog.findChild<QDialogButtonBox*>()->buttons().front()->text();
            for (const int frames : {0, 1}) {
                dialog.findChild<QComboBox*>("exportFrames")->setCurrentIndex(frames);
                dialog.findChild<gui::JobLane*>()->finish();
                warnings << dialog.findChild<QLabel*>("exportWarnings")->text();
            }
            dialog.reject();
        });
        driver.trigger("exportHitboxes");
        QCOMPARE(confirmText, "Overwrite");
        VERIFY_CONTAINS(warnings.value(0), "AnimationPlayer");
        QCOMPARE(warnings.value(1, "none"), "");
    }

    void aLayerBecomesTheMaskAndASliceTheSprite() {
        const Sandbox box;
        WindowDriver driver(
            {box.write("room.aseprite", asepriteFile(1,
                                                     {{"art", true, alphaRow({255, 255, 255})},
                                                      {"solid", false, alphaRow({0, 255, 0})}},
                                                     {{"post", {{0, {1, 0, 2, 1}}}}}))});
        driver.expectDialog([](QDialog& dialog) {
            dialog.findChild<QComboBox*>("maskLayer")->setCurrentText("solid");
            dialog.findChild<QComboBox*>("artSlice")->setCurrentText("post");
            dialog.accept();
        });
        driver.trigger("chooseLayers");
        const Sprite& sprite = driver.sprite("room");
        QCOMPARE(letters(*sprite.loaded.picture).count('.') * 10 +
                     letters(*sprite.loaded.collision).indexOf('.'),
                 1);
        QCOMPARE(sprite.loaded.picture->box().width, 2);
    }

    void theImportDialogAsksAndPreviews() {
        const Sandbox box;
        const QString map = writeShapedMap(box, "Ground", "2,2");
        WindowDriver driver;
        driver.expectDialog([](QDialog& dialog) {
            const auto redInTheMiddle = [preview = dialog.findChild<QWidget*>("solidPreview")] {
                const QColor colour = preview->grab().toImage().pixelColor(
                    preview->width() / 2 + 4, preview->height() / 2 - 4);
                return colour.red() > 100 ? colour.red() - colour.blue() : -100;
            };
            [&] {
                VERIFY_CONTAINS(dialog.findChild<QLabel*>("importAdvice")->text(),
                                "Is \"Ground\" solid?");
                QTRY_VERIFY(std::abs(redInTheMiddle()) < 20);
                dialog.findChild<QComboBox*>("solidBy:Ground")->setCurrentText("whole cells");
                QTRY_VERIFY(redInTheMiddle() > 100);
            }();
            dialog.accept();
        });
        driver.drop({map});
        QCOMPARE(std::get<LayerArt>(driver.sprite("Ground").art).solidBy, SolidBy::Cells);
        QVERIFY(driver.sprite("Ground").collides);
    }
};

HITSCOPE_SUITE(EngineFilesTest)
#include "engine_files_test.moc"
