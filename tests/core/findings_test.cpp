#include "naive.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/analysis/sentences.h>
#include <hitscope/raster/raster_cache.h>
#include <hitscope/report/report.h>
#include <hitscope/scene/edits.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class FindingsTest : public QObject {
    Q_OBJECT

    static bool equalsNaive(const Scene& scene) {
        const Findings findings = findAll(PreparedScene(scene));
        return findings.pairs == naive::pairs(scene) &&
               std::ranges::all_of(findings.lines, [&](const LineFinding& found) {
                   LineResult expected = naive::line(scene, found.line);
                   expected.share = countSeenPixels(findings.scene, found.line);
                   return found.result == expected;
               });
    }

    /// By one line to each pixel.
    static std::optional<VisibleShare> countSeenPixels(const PreparedScene& scene,
                                                       const SightLine& line) {
        if (!line.target)
            return std::nullopt;
        const Box area = line.target->area;
        const Bitmap solid = scene.rasters()[line.toSprite].bits(area);
        VisibleShare share{0, static_cast<int>(solid.count())};
        for (int index = 0; index < area.area(); ++index)
            if (const Point at{index % area.width, index / area.width}; solid.get(at))
                share.seen += testLine(scene, {line.from, at + area.topLeft(), line.fromSprite,
                                               line.toSprite})
                                      .first
                                  ? 0
                                  : 1;
        return share.total > 0 ? std::optional(share) : std::nullopt;
    }

    static void editAtRandom(Scene& scene, Dice& dice) {
        Sprite& sprite = scene.sprites.edit(dice.between(0, scene.sprites.size() - 1));
        const std::vector<std::function<void()>> edits{
            [&] { sprite.pose.position.x += dice.between(-20, 20); },
            [&] { sprite.pose.position.y += dice.between(-20, 20) / 4.0; },
            [&] { sprite.pose.rotation += 30; },
            [&] { sprite.blocksSight = !sprite.blocksSight; },
            [&] { sprite.collides = !sprite.collides; },
            [&] { sprite.solid.threshold = dice.between(1, 255); },
            [&] {
                sprite.group = dice.pick({"", "a"});
            },
            [&] {
                sprite.map.door = dice.pick({Door::Open, Door::Closed});
            },
            [&] {
                scene.untestedGroups.assign(dice.between(0, 1), {"a", ""});
            },
            [&] { scene.pieces.edit(0).position.x += dice.between(-9, 9); },
            [&] { scene.settings.threshold = dice.between(1, 255); },
            [&] { scene.settings.stride = dice.between(1, 9); },
            [&] { scene.settings.step = dice.between(1, 9); },
            [&] {
                scene.settings.corners = dice.pick({Corners::Open, Corners::Closed});
            },
            [&] {
                scene.settings.engine = dice.pick({Engine::Canvas, Engine::Pygame});
            },
            [&] { restack(scene, {sprite.id}, Restack::Forward); },
            [&] {
                addLine(scene, {"p1", sprite.id});
            },
            [&] {
                insert(scene, extract(scene, {sprite.id}), {3, 3});
            },
        };
        edits[dice.between(0, static_cast<int>(edits.size()) - 1)]();
    }

private slots:
    void placesSpritesByTheRules_data() {
        QTest::addColumn<QByteArray>("pose");
        QTest::addColumn<QRect>("box");
        QTest::newRow("a half goes right") << QByteArray(R"("x": 0.5)") << QRect(1, 0, 3, 2);
        QTest::newRow("minus a half goes to 0") << QByteArray(R"("x": -0.5)") << QRect(0, 0, 3, 2);
        QTest::newRow("a quarter turn") << QByteArray(R"("rotation": 90)") << QRect(-2, 0, 2, 3);
        QTest::newRow("a flip") << QByteArray(R"("scale": [-1, 1])") << QRect(-3, 0, 3, 2);
        QTest::newRow("one number scales both")
            << QByteArray(R"("scale": 2, "origin": [1, 1])") << QRect(-2, -2, 6, 4);
    }
    void placesSpritesByTheRules() {
        QFETCH(const QByteArray, pose);
        QFETCH(const QRect, box);
        const PreparedScene scene(parseTestScene(
            "{\"hitscope\": 1, \"sprites\": [{\"id\": \"a\", \"rows\": [\"###\", \"#\"], " + pose +
            "}]}"));
        QCOMPARE(toRect(scene.rasters()[0].box()), box);
    }

    void readsRunOnAcrossRows_data() {
        QTest::addColumn<int>("width");
        QTest::addColumn<QString>("words");
        QTest::newRow("5 wide reads one column") << 5
                                                 << "The game sees no hit, yet bar and block touch "
                                                    "by 5 px: reading every 5th pixel misses it.";
        QTest::newRow("6 wide drifts") << 6
                                       << "The game sees a hit: bar and block touch by 5 px, and "
                                          "reading every 5th pixel finds it after 5 reads.";
    }
    void readsRunOnAcrossRows() {
        QFETCH(const int, width);
        QFETCH(const QString, words);
        const Findings findings = findAll(PreparedScene(
            {.sprites = {
                 makeTestSprite("bar", QStringList(5, QString("..#").leftJustified(width, '.'))),
                 makeTestSprite("block", QStringList(5, QString(width, '#')))}}));
        QCOMPARE(sentence(findings, findings.pairs.at(0)), words);
    }

    void aStepJumpsAThinWall() {
        Scene scene{.sprites = {makeTestWall("wall", {16, 2, 14, 14})},
                    .pieces = {{"a"}, {"b", {95, 38}}}};
        QVERIFY(findAll(PreparedScene(scene)).lines.at(0).result ==
                (LineResult{true, Point{16, 6}, 0, Point{20, 8}, 3}));
        scene.sprites = {makeTestWall("wall", {16, 2, 2, 14})};
        QVERIFY(findAll(PreparedScene(scene)).lines.at(0).result ==
                (LineResult{true, Point{16, 6}, 0, {}, 10}));
    }

    void smallScenesEqualTheNaiveVersion() {
        for (unsigned seed = 0; seed < 300; ++seed) {
            Dice dice(seed);
            QVERIFY2(
                equalsNaive(randomScene(dice, dice.between(1, 12), 60, dice.pick({8, 30, 70}))),
                qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void spritesOfManyChunksEqualTheNaiveVersion() {
        for (unsigned seed = 0; seed < 8; ++seed) {
            Dice dice(seed);
            Scene scene = randomScene(dice, 3, 900, 700);
            // One that is read in parts, as a tile layer is.
            const PositionedShape path =
                makeShapeFromPoints(ShapeKind::Wall, {{-400, -300}, {500, 80}, {-100, 420}}, 3);
            scene.sprites.push_back({.id = "path",
                                     .art = path.shape,
                                     .loaded = {shapePicture(path.shape), shapePicture(path.shape)},
                                     .pose = {path.position, seed * 45.0},
                                     .collides = false,
                                     .blocksSight = true});
            QVERIFY2(equalsNaive(scene), qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void updatesEqualFreshAnswers() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            Scene scene = randomScene(dice, 70, 150, 24);
            Findings kept = findAll(PreparedScene(scene));
            for (int round = 0; round < 40; ++round) {
                for (int edits = dice.pick({1, 1, 3}); edits > 0; --edits)
                    editAtRandom(scene, dice);
                kept = findAll(kept.scene.updated(scene), {}, &kept);
                const Findings fresh = findAll(PreparedScene(scene));
                QVERIFY2(kept.pairs == fresh.pairs,
                         qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
                QVERIFY2(kept.lines == fresh.lines,
                         qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
            }
        }
    }

    void oneThreadEqualsSeveral() {
        Dice dice(1);
        const Scene scene = randomScene(dice, 900, 400, 40);
        const Findings one = findAll(PreparedScene(scene), {.threads = 1});
        QVERIFY(one.pairs.size() > 3000);
        for (const int threads : {2, 5}) {
            const Findings several = findAll(PreparedScene(scene), {.threads = threads});
            QVERIFY(one.pairs == several.pairs);
            QVERIFY(one.lines == several.lines);
        }
    }

    void aTinyCacheChangesNoAnswer() {
        Dice dice(2);
        const Scene scene = randomScene(dice, 60, 100, 60);
        const auto cache = std::make_shared<RasterCache>(30'000);
        QVERIFY(findAll(PreparedScene(scene, cache)).pairs == naive::pairs(scene));
        QVERIFY(cache->bytes() <= 30'000);
    }

    void spritesOfOnePictureKeepTheirOwnPixels() {
        Dice dice(12);
        const std::array kinds{makeTestSprite("", randomArt(dice, 14, 9)),
                               makeTestSprite("", randomArt(dice, 8, 12))};
        Scene scene;
        for (int index = 0; index < 60; ++index) {
            Sprite sprite = kinds[index % 2];
            sprite.id = QString::number(index);
            sprite.pose = {{dice.between(0, 60) / 2.0, 1.0 * dice.between(0, 30)},
                           dice.pick({0.0, 0.0, 90.0, 30.0})};
            sprite.solid.threshold =
                dice.pick<std::optional<int>>({std::nullopt, std::nullopt, 200});
            scene.sprites.push_back(sprite);
        }
        QVERIFY(equalsNaive(scene));
    }

    void aThresholdStepGivesWhatTestingAfreshDoes() {
        Dice dice(5);
        Scene scene = randomScene(dice, 30, 60, 16);
        scene.sprites.removeIf([](const Sprite& sprite) { return sprite.blocksSight; });
        QImage wall = blankImage(130, 130);
        for (int y = 0; y < wall.height(); ++y)
            std::fill_n(editTexelRow(wall, y) + 60, 3, qRgba(0, 0, 0, 100));
        scene.sprites.push_back(makeTestSprite("wall", wall, {-40, -40}));
        scene.sprites.edit(scene.sprites.size() - 1).blocksSight = true;
        scene.pieces = {{"west", {0, 0}}, {"east", {50, 9}}, {"south", {50, 60}}};
        scene.lines.reset();
        Findings kept = findAll(PreparedScene(scene));
        for (int step = 0; step < 40; ++step) {
            scene.settings.threshold = dice.between(1, 255);
            kept = findAll(kept.scene.updated(scene), {}, &kept);
            const Findings fresh = findAll(PreparedScene(scene));
            QVERIFY(kept.pairs == fresh.pairs);
            QVERIFY(kept.lines == fresh.lines);
        }
    }

    void aThresholdRebuildsALargeMaskOnlyWhereItsPixelsChange() {
        QImage art = blankImage(200, 200);
        for (int at = 0; const int alpha : {40, 41, 200, 255})
            art.setPixel(at++, 7, qRgba(0, 0, 0, alpha));
        const Raster raster = PreparedScene({.sprites = {makeTestSprite("a", art)}}).rasters()[0];
        const auto maskAt = [&](int threshold) {
            return raster.withThreshold(threshold).mask(raster.box());
        };
        for (int threshold = 255; threshold >= 1; --threshold)
            QVERIFY(maskAt(threshold)->toBitmap() ==
                    Bitmap::fromAlpha(toAlphaView(art), threshold));
        QVERIFY(maskAt(1) == maskAt(40));
        QVERIFY(maskAt(201) == maskAt(255));
    }

    void oneFaintPixelOfALargeMaskFollowsTheThresholdInAnyColumn() {
        for (int width = 128; width < 132; ++width)
            for (const int column : {0, 1, 2, 3, width - 3, width - 2, width - 1}) {
                QImage art = blankImage(width, 130);
                art.fill(qRgba(7, 120, 250, 0));
                art.setPixel(column, 129, qRgba(7, 120, 250, 90));
                const Raster raster =
                    PreparedScene({.sprites = {makeTestSprite("a", art)}}).rasters()[0];
                const auto maskAt = [&](int threshold) {
                    return raster.withThreshold(threshold).mask(raster.box());
                };
                QVERIFY(maskAt(90)->toBitmap() == Bitmap::fromAlpha(toAlphaView(art), 90));
                QVERIFY(maskAt(91)->toBitmap() == Bitmap::fromAlpha(toAlphaView(art), 91));
                QVERIFY(maskAt(1) == maskAt(90));
                QVERIFY(maskAt(91) == maskAt(255));
            }
    }

    void rastersAreEqualByValue() {
        Scene scene{.settings = {.engine = Engine::Flixel},
                    .sprites = {makeTestSprite("a", {"#"}, {0.25, 0})}};
        const PreparedScene before(scene);
        QVERIFY(PreparedScene(scene, before.cache()).rasters()[0] == before.rasters()[0]);
        scene.sprites.edit(0).pose.position.x = 0.5;
        QVERIFY(before.updated(scene).rasters()[0] != before.rasters()[0]);
    }

    void aWholePixelMoveRendersNothing() {
        Dice dice(3);
        Scene scene{.sprites = {makeTestSprite("a", randomArt(dice, 40, 40), {0.25, 0})}};
        scene.sprites.edit(0).pose.rotation = 33;
        const PreparedScene before(scene);
        scene.sprites.edit(0).pose.position = {1000.25, -77};
        const Raster moved = before.updated(scene).rasters()[0];
        QCOMPARE(moved.mask(moved.box()), before.rasters()[0].mask(before.rasters()[0].box()));
    }

    void groupsAndDoorsDecideWhatIsTested() {
        Scene scene{.sprites = {makeTestSprite("a", {"#"}), makeTestSprite("b", {"#"}),
                                makeTestSprite("c", {"#"})},
                    .untestedGroups = {{"", "shots"}}};
        scene.sprites.edit(0).group = "shots";
        QCOMPARE(findAll(PreparedScene(scene)).pairs.size(), 1U);
        scene.sprites.edit(1).display.hidden = true;
        QCOMPARE(findAll(PreparedScene(scene)).pairs.size(), 1U);
        scene.sprites.edit(1).map.door = Door::Open;
        QCOMPARE(findAll(PreparedScene(scene)).pairs.size(), 0U);
    }

    void aHugeSparseOverlapCanBePainted() {
        const PositionedShape path = makeShapeFromPoints(ShapeKind::Wall, {{0, 0}, {600, 0}}, 3);
        Shape sparse = path.shape;
        sparse.width = sparse.height = 1'000'000;
        const Sprite layer{
            .id = "a", .art = LayerArt{}, .loaded = {shapePicture(sparse), shapePicture(sparse)}};
        Scene scene{.sprites = {layer, layer}};
        scene.sprites.edit(1).id = "b";
        // Three rows of 600, and two pixels in each round end.
        VERIFY_CONTAINS(
            writeReport({{"layers", findAll(PreparedScene(scene))}}, ReportFormat::Html),
            "a and b touch by 1,804 px");
    }

    void refusesTooManyPairs() {
        Scene scene;
        for (Sprite dot = makeTestSprite("", {"#"}); scene.sprites.size() < 1415;
             scene.sprites.push_back(dot))
            dot.id = QString::number(scene.sprites.size());
        VERIFY_CONTAINS(catchRefusal([&] { findAll(PreparedScene(scene)); }),
                        "limit of 1,000,000 pairs");
    }

    void stopsWhenAsked() {
        Dice dice(4);
        const std::atomic<bool> stop = true;
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 findAll(PreparedScene(randomScene(dice, 20, 50, 20)), {&stop}));
    }
};

HITSCOPE_SUITE(FindingsTest)
#include "findings_test.moc"
