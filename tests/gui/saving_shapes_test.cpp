#include "document/placing.h"
#include "document/recovery.h"
#include "document/shape_edits.h"
#include "shape_drawing.h"

#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/io/files.h>

#include <QMessageBox>
#include <QSlider>
#include <QStandardPaths>
#include <QTabWidget>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class SavingShapesTest : public QObject {
    Q_OBJECT

    static QByteArray savedRect(const QString& path) {
        return jsonAt(peekAtFile(path), "frames/0/shapes/0/rect");
    }

private slots:
    void theFileIsFollowedAndNeverLost() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        user.press("Ctrl+S");
        const QString path = box.write("block.hitboxes", sheetWith(R"({"circle": [5, 5, 3]})"));
        QTRY_COMPARE(readShapeNumbers(user, "b", 0), (std::vector<double>{5, 5, 3}));
        QVERIFY(!user.document.isModified());
        box.write("block.hitboxes", sheetWith("{\"circle\": [5]}"));
        QTRY_COMPARE(user.rows("problems").size(), 1);
        QCOMPARE(readShapeNumbers(user, "b", 0).size(), 3U);
        box.write("block.hitboxes", sheetWith(R"({"circle": [5, 5, 3]})"));
        QTRY_COMPARE(user.rows("problems").size(), 0);

        user.click({5, 5});
        user.type("shapeNumber2", "4");
        box.write("block.hitboxes", sheetWith(R"({"circle": [6, 6, 2.25]})"));
        QTRY_VERIFY(user.find("banner")->isVisible());
        user.expectQuestion(QMessageBox::Cancel);
        user.press("Ctrl+S");
        VERIFY_CONTAINS(readFile(path), "2.25");
        user.push("loadTheirShapes");
        QCOMPARE(readShapeNumbers(user, "a", 0)[2], 2.25);

        user.press("Ctrl+S");
        QVERIFY(QFile::remove(path));
        QTRY_VERIFY(user.document.isModified());
        user.press("Ctrl+S");
        VERIFY_CONTAINS(readFile(path), "2.25");
    }

    void unsavedShapesSurviveACrash() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                          "/recovery");
        QTRY_COMPARE(folder.entryList({"*.hitscope"}, QDir::Files).size(), 1);
        const gui::Document::Contents recovered = gui::Recovery::read(
            folder.entryInfoList({"*.hitscope"}, QDir::Files).at(0).filePath(), {});
        user.document.replace(recovered);
        QVERIFY(!QFile::exists(box.path("block.hitboxes")));
        QVERIFY(user.sprite("b").loaded.picture);
        user.press("Ctrl+S");
        QCOMPARE(jsonAt(readFile(box.path("block.hitboxes")), "frames/0/shapes/0/rect"),
                 "[2, 2, 10, 22]");
    }

    void shapesThatNoSpriteUsesAreStillUnsavedWork() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        const QStringList edited{box.path("block.hitboxes")};
        gui::Document& document = user.document;
        QVERIFY(document.edit("Delete", [](Scene& scene) { scene.sprites = {}; }));
        document.history().setIndex(0);
        QCOMPARE(document.editedSheets().keys(), QStringList());
        document.history().setIndex(document.history().count());
        QCOMPARE(document.editedSheets().keys(), edited);

        QVERIFY(!document.edit("Fail", [&](Scene&) {
            document.unmarkSheetEdited(edited[0]);
            throw InputError({}, {}, "refused");
        }));
        QCOMPARE(document.editedSheets().keys(), edited);

        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                          "/recovery");
        const auto copies = [&] { return folder.entryInfoList({"*.hitscope"}, QDir::Files); };
        QTRY_COMPARE(copies().size(), 1);
        QTRY_VERIFY(gui::Recovery::read(copies().at(0).filePath(), {}).scene.sprites.empty());
        document.replace(gui::Recovery::read(copies().at(0).filePath(), {}));
        user.press("Ctrl+S");
        QCOMPARE(savedRect(edited[0]), "[2, 2, 10, 22]");
    }

    void aSpriteThatIsPlacedGetsTheEditedShapesOfItsFile() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        Sprite outdated = user.sprite("a");
        const HitboxSheetPtr edited = outdated.hitboxes;
        outdated.hitboxes = std::make_shared<HitboxSheet>(HitboxSheet{.file = edited->file});
        QVERIFY(user.document.edit("Delete", [](Scene& scene) { scene.sprites = {}; }));
        QVERIFY(gui::place(user.workspace, "Paste", {.sprites = {outdated}}, {}));
        QVERIFY(user.sprite("a").hitboxes == edited);
    }

    void aCancelledGestureLeavesNoEditedShapes() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        gui::Document& document = user.document;
        const Scene start = document.scene();
        const gui::Gesture gesture = document.newGesture();
        const auto draw = [&](Scene& scene) {
            gui::changeShapes(scene, document, start.sprites[0], [](Hitboxes& shapes) {
                shapes.push_back({HitShape(HitShapeKind::Circle, {5, 5, 3})});
            });
        };
        QVERIFY(document.editFrom(start, "Draw", draw, gesture));
        QCOMPARE(document.editedSheets().size(), 1);
        const auto cancel = [](Scene&) {};
        QVERIFY(document.editFrom(start, {}, cancel, gesture));
        QCOMPARE(document.editedSheets().size(), 0);
        QCOMPARE(document.history().count(), 0);
    }

    void theSceneIsSavedEvenWhenItsShapesCannotBe() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        box.write("block.hitboxes/in the way", QByteArray());
        user.expectQuestion(QMessageBox::Save);
        user.press("Ctrl+S");
        VERIFY_CONTAINS(peekAtFile(box.path("block.hitscope")), "block.hitboxes");
        QVERIFY(user.document.isModified());
        VERIFY_CONTAINS(user.rows("problems").join('\n'), "block.hitboxes");
    }

    void locatingArtBringsItsShapesAlong() {
        const Sandbox box;
        box.write("art/block.png", blankImage(20, 20));
        WindowDriver user({box.write(
            "a.hitscope",
            QByteArray(R"({"hitscope": 1, "sprites": [{"id": "a", "image": "art/block.png"}]})"))});
        drawRect(user);
        QVERIFY(QDir(box.path()).rename("art", "gfx"));
        QTRY_VERIFY(user.sprite("a").loaded.failure);
        user.expectFileDialog(box.path("gfx/block.png"));
        user.push("locate");
        user.press("Ctrl+S");
        QCOMPARE(savedRect(box.path("gfx/block.hitboxes")), "[2, 2, 10, 22]");
        QCOMPARE(jsonAt(peekAtFile(box.path("gfx/block.hitboxes")), "image"), "\"block.png\"");
        QVERIFY(!user.document.isModified());
    }

    void placingTheArtAgainCostsNoUnsavedShape() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        box.write("block.hitboxes", sheetWith(R"({"circle": [5, 5, 3]})"));
        gui::loadSpriteForFrame(*user.document.library(), {{box.path("block.png")}}, {});
        user.document.refreshArt();
        QCOMPARE(readShapeNumbers(user, "a", 0), (std::vector<double>{2, 2, 10, 22}));
    }

    void undoingWhatWasSavedIsUnsavedWork() {
        for (const char* keys : {"Ctrl+S", "Ctrl+Alt+S"}) {
            const Sandbox box;
            WindowDriver user({squareScene(box)});
            drawRect(user);
            user.press(keys);
            QCOMPARE(savedRect(box.path("block.hitboxes")), "[2, 2, 10, 22]");
            user.document.history().setIndex(0);
            QVERIFY(user.document.isModified());
            user.press("Ctrl+S");
            QCOMPARE(savedRect(box.path("block.hitboxes")), "");
        }
    }

    void aSpriteWithAnotherEngineFileKeepsIt() {
        const Sandbox box;
        squareScene(box);
        for (const char* name : {"a.json", "b.json"})
            box.write(
                name,
                QByteArray(
                    R"({"block": {"type": "fromPhysicsEditor", "fixtures": [{"circle": {"x": 16, "y": 5, "radius": 2}}]}})"));
        WindowDriver user({box.write("two.hitscope", QByteArray(R"({"hitscope": 2, "sprites": [
            {"id": "a", "image": "block.png", "hitboxes": "a.json"}, {"id": "b", "image": "block.png", "x": 30, "hitboxes": "b.json"}]})"))});
        drawRect(user);
        QCOMPARE(user.sprite("a").hitboxes->file.path, box.path("block.hitboxes"));
        QCOMPARE(user.sprite("b").hitboxes->file.path, box.path("b.json"));
    }

    void aFitIsNotExportedUntilItIsApplied() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        user.find<QTabWidget>("hitboxTabs")->setCurrentIndex(1);
        user.settle();
        QVERIFY(readShapeNumbers(user, "a", 0) != (std::vector<double>{2, 2, 10, 22}));
        user.expectDialog([](QDialog& dialog) { dialog.accept(); });
        user.expectFileDialog(box.path("block.tscn"));
        user.trigger("exportHitboxes");
        QTRY_VERIFY(QFile::exists(box.path("block.tscn")));
        VERIFY_CONTAINS(peekAtFile(box.path("block.tscn")), "Vector2(10, 22)");
    }

    void aQuestionWaitsBehindALaterOne() {
        const Sandbox box;
        WindowDriver user({squareScene(box)});
        drawRect(user);
        box.write("block.hitscope", QByteArray(R"({"hitscope": 1})"));
        QTRY_VERIFY(user.find("banner")->isVisible());
        box.write("block.hitboxes", sheetWith(R"({"circle": [5, 5, 3]})"));
        QTRY_VERIFY(user.window.findChild<QWidget*>("keepMyShapes"));
        user.push("keepMyShapes");
        user.push("keepMine");
        QVERIFY(!user.find("banner")->isVisible());
    }
};

HITSCOPE_SUITE(SavingShapesTest)
#include "saving_shapes_test.moc"
