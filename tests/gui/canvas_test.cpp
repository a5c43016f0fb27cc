#include "canvas/grab_items.h"
#include "driver/window_driver.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/paint/art_painter.h>

#include <QScreen>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class CanvasTest : public QObject {
    Q_OBJECT

    template <typename Item>
    static QList<Item*> findItems(WindowDriver& user) {
        QList<Item*> found;
        for (QGraphicsItem* item : user.window.canvas().scene()->items())
            if (auto* wanted = dynamic_cast<Item*>(item))
                found << wanted;
        return found;
    }

    /// What Qt has put on the screen by repainting only the damage. `grab` would paint the uncached
    /// layers anew.
    static QImage onScreen(WindowDriver& user) {
        QWidget* canvas = user.window.canvas().viewport();
        return user.window.screen()
            ->grabWindow(user.window.winId())
            .toImage()
            .copy(QRect(canvas->mapTo(&user.window, QPoint()), canvas->size()));
    }

    static QImage repainted(WindowDriver& user) {
        for (QGraphicsItem* item : user.window.canvas().scene()->items())
            item->update();
        user.settle();
        return onScreen(user);
    }

    static int largestDifference(const QImage& one, const QImage& other) {
        int largest = 0;
        for (qsizetype byte = 0; byte < one.sizeInBytes(); ++byte)
            largest = std::max(largest, std::abs(one.constBits()[byte] - other.constBits()[byte]));
        return largest;
    }

    static Scene makeOverlappingSprites(int count) {
        Dice dice(3);
        const QImage art = randomArt(dice, 30, 30);
        Scene scene;
        for (int index = 0; index < count; ++index)
            scene.sprites.push_back(makeTestSprite(
                QString("s%1").arg(index), art, toVec({dice.between(0, 15), dice.between(0, 15)})));
        return scene;
    }

private slots:
    void whatIsGrabbedIsAnItemUnderTheViewsTransform() {
        WindowDriver user;
        gui::Canvas& canvas = user.window.canvas();
        QCOMPARE(findItems<gui::PieceItem>(user).size(), 4);
        QVERIFY(findItems<gui::HandleItem>(user).isEmpty());
        user.click({30.5, 40.5});
        QCOMPARE(findItems<gui::SpriteItem>(user).value(0)->pos(), QPointF(22, 28));
        QCOMPARE(findItems<gui::HandleItem>(user).size(), 9);
        for (const Vec2 origin : {Vec2{-7, 3}, Vec2{16'000'000, -16'000'000}}) {
            canvas.showView({origin, 64});
            QCOMPARE(canvas.mapFromScene(origin.x + 2, origin.y + 1), QPoint(128, 64));
        }
        user.press("F");
        const QPoint archer = user.screenPoint({126.5, 30.5});
        QVERIFY(std::ranges::any_of(canvas.items(archer), [](QGraphicsItem* item) {
            return dynamic_cast<gui::PieceItem*>(item) != nullptr;
        }));
    }

    void theDamageCoversAllThatChanges_data() {
        QTest::addColumn<QString>("example");
        for (const char* example : {"first-look", "tactics", "shooter", "pile"})
            QTest::newRow(example) << example;
    }
    void theDamageCoversAllThatChanges() {
        QFETCH(const QString, example);
        WindowDriver user;
        if (example == "pile")
            user.document.replace({makeOverlappingSprites(30)});
        else
            user.trigger("example:" + example);
        Dice dice(7);
        for (int round = 0; round < 24; ++round) {
            const PreparedScene shown = user.document.shown();
            const bool onPiece = !shown.scene().pieces.empty() && dice.oneIn(3);
            const Vec2 at = pixelCentre(shown.eyePixel(
                {!onPiece,
                 dice.between(0, (onPiece ? shown.scene().pieces.size() : shown.rasters().size()) -
                                     1)}));
            if (round % 6 == 5)
                user.window.canvas().zoomBySteps(dice.between(-3, 3), user.screenPoint(at));
            user.drag(at, at + toVec({dice.between(-12, 12), dice.between(-12, 12)}));
            const QImage patched = onScreen(user);
            QVERIFY(!patched.isNull());
            QVERIFY(!patched.allGray());
            // Qt rounds the smoothing of a line a little otherwise under another clip.
            QVERIFY(largestDifference(patched, repainted(user)) <= 8);
        }
    }

    void aThresholdStepRepaintsAllThatItChanges() {
        Dice dice(8);
        Scene scene;
        for (int index = 0; index < 150; ++index)
            scene.sprites.push_back(
                makeTestSprite(QString::number(index), randomArt(dice, 12, 12),
                               toVec({dice.between(0, 200), dice.between(0, 120)})));
        Sprite& masked = scene.sprites.edit(0);
        masked.ownMask.source = EmbeddedArt{randomArt(dice, 12, 12)};
        WindowDriver user;
        user.document.loadArt(masked);
        user.document.replace({scene});
        for (const double zoom : {0.5, 2.0, 4.0, 8.0})
            for (int turn = 0; turn < 6; ++turn) {
                user.window.canvas().showView({{-5, -5}, zoom});
                user.settle();
                user.document.editSettings("Set Threshold", [&](Settings& settings) {
                    settings.threshold = dice.between(1, 255);
                });
                user.settle();
                const QImage patched = onScreen(user);
                QVERIFY(largestDifference(patched, repainted(user)) <= 2);
            }
    }

    void onlyWhatIsDrawnIsPicked() {
        WindowDriver user;
        user.press("Ctrl+N");
        user.window.canvas().showView({{-20, -20}, 3});
        user.press("W");
        user.drag({0, 0}, {100, 100});
        user.press("V");
        const Scene drawn = user.document.scene();
        user.drag({80, 10}, {90, 30});
        QVERIFY(user.document.scene() == drawn);
        QVERIFY(user.workspace.selection.ids().isEmpty());
        user.drag({80, 10}, {40, 60});
        QCOMPARE(user.workspace.selection.ids(), QStringList("wall"));
        user.drag({52.5, 50}, {62.5, 50});
        QVERIFY(user.sprite("wall").pose.position ==
                drawn.sprites[0].pose.position + (Vec2{10, 0}));
    }

    void theSelectedSpriteOfAPileIsTheOneThatIsDragged() {
        WindowDriver user;
        user.document.replace({makeOverlappingSprites(30)});
        user.workspace.selection.select({"s0"});
        user.settle();
        const Vec2 start = user.sprite("s0").pose.position;
        user.drag(user.findGrip("s0"), user.findGrip("s0") + Vec2{3, 0});
        QVERIFY(user.sprite("s0").pose.position == start + (Vec2{3, 0}));
    }

    void piecesPastTheLimitOfItemsAreStillPicked() {
        Scene scene{.lines = SharedList<Line>()};
        for (int index = 0; index < 900; ++index)
            scene.pieces.push_back(
                {QString("p%1").arg(index), toVec({index % 45 * 20, index / 45 * 20})});
        WindowDriver user;
        user.document.replace({scene});
        user.settle();
        QVERIFY(findItems<gui::PieceItem>(user).isEmpty());
        user.click({40.5, 20.5});
        QCOMPARE(user.workspace.selection.ids(), QStringList("p47"));
    }

    void namesCoverNoArtNoContactAndNoOtherName() {
        WindowDriver user;
        for (const char* example : {"first-look", "shooter", "tactics", "miss-map"}) {
            user.trigger(QString("example:") + example);
            user.trigger("closeStudy");
            const std::vector<NameTag> tags = user.window.canvas().nameTags();
            const PreparedScene& shown = user.document.shown();
            QVERIFY(tags.size() >= 2);
            for (const NameTag& tag : tags) {
                const Box under = user.window.canvas().view().under(tag.rect);
                QCOMPARE(std::ranges::count_if(
                             tags,
                             [&](const NameTag& other) { return other.rect.intersects(tag.rect); }),
                         1);
                for (int index = 0; index < shown.rasters().size(); ++index)
                    QVERIFY(shown.scene().sprites[index].display.locked ||
                            !drawsIn(shown, index, under));
                for (const LineFinding& line : user.findings().lines)
                    QVERIFY(!line.result.first || !under.contains(*line.result.first));
            }
        }
    }

    void theViewFollowsTheWindowsSize() {
        WindowDriver user;
        gui::Canvas& canvas = user.window.canvas();
        user.drag({30.5, 40.5}, {33.5, 40.5});
        const double small = canvas.view().zoom;
        user.window.resize(1900, 1060);
        user.settle();
        QVERIFY(canvas.view().zoom > small);
        QVERIFY(intersection(canvas.view().visible(), user.document.shown().bounds()) ==
                user.document.shown().bounds());

        user.press("+");
        const Viewport chosen = canvas.view();
        const Vec2 middle = canvas.middle();
        user.window.resize(1300, 740);
        user.settle();
        QVERIFY(canvas.view().zoom == chosen.zoom);
        QVERIFY((canvas.middle() - middle).length() < 1);
    }
};

HITSCOPE_SUITE(CanvasTest)
#include "canvas_test.moc"
