#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/analysis/explanation.h>
#include <hitscope/analysis/fitting.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/export/shape_export.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/geometry/coverage.h>
#include <hitscope/report/report.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/studies/audit/shape_faults.h>
#include <hitscope/studies/study.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// Takes shapes that the readers accept, however small, large or thin, through all that comes after
/// the readers. Each step must give an answer, or an InputError where it has a limit. Any other
/// exception fails the test.
class ExtremeShapesTest : public QObject {
    Q_OBJECT

    static double extremeNumber(Dice& dice) {
        const double size = dice.pick({0.0, 1e-300, 1e-14, 1e-9, 1e-4, 0.1, 1.0, 3.0, 10.0,
                                       10.0000000000001, 30000.1, 65536.0});
        return dice.oneIn(4) ? -size : size;
    }

    static HitShape extremeShape(Dice& dice) {
        for (;;) {
            const auto kind = static_cast<HitShapeKind>(dice.between(0, 4));
            const std::array counts{4, 3, 4, 5, 2 * dice.between(3, 6)};
            std::vector<double> numbers(counts.at(static_cast<std::size_t>(kind)));
            std::ranges::generate(numbers, [&] { return extremeNumber(dice); });
            try {
                return {kind, numbers};
            } catch (const std::invalid_argument&) {
                continue;
            }
        }
    }

    static Hitboxes extremeShapes(Dice& dice) {
        Hitboxes shapes;
        for (int count = dice.between(1, 3); count > 0; --count)
            shapes.push_back({extremeShape(dice), QString::number(count),
                              static_cast<HitboxRole>(dice.between(0, 2))});
        return shapes;
    }

    static int rounds(int usual) {
        return qEnvironmentVariableIsSet("HITSCOPE_ROUNDS")
                   ? qEnvironmentVariableIntValue("HITSCOPE_ROUNDS")
                   : usual;
    }

    const QImage art_ = [] {
        Dice dice(1);
        return randomArt(dice, 12, 12);
    }();

private slots:
    void theyAreMeasuredAndFitted() {
        Dice dice(25);
        const PicturePtr picture = imagePicture(art_);
        const Bitmap solid = computeSolidBitmap(*picture, 1);
        for (int round = 0; round < rounds(60); ++round) {
            const Hitboxes shapes = extremeShapes(dice);
            const Coverage coverage = measureCoverage(solid, collectShapesForArt(shapes, true));
            QVERIFY(coverage.uncovered >= 0);
            QVERIFY(coverage.uncovered <= coverage.solid + 0.01);
            QVERIFY(std::isfinite(coverage.empty));
            for (const ArtFault& fault : findShapeFaults(solid, shapes))
                QVERIFY(!fault.sentence.contains("nan"));

            const PicturePtr part = clipPictureToShapes(*picture, {shapes.front().shape});
            HitboxSheet sheet{.frames = {{{}, shapes}}};
            const FitOptions options{.kind = static_cast<FitKind>(round % 5)};
            applyFittedShapes(sheet, nullptr, HitboxRole::Body,
                              fitFrames({{0, part}}, nullptr, 1, options));
            QVERIFY(sheet.frames.size() <= 1);
        }
    }

    void theyAreTestedAndReported() {
        Dice dice(26);
        const Study& sweep = *std::ranges::find(allStudies(), "sweep", &Study::command);
        for (int round = 0; round < rounds(40); ++round) {
            Sprite moving = withShapes(makeTestSprite("b", art_, {3.5, 2}), extremeShapes(dice));
            moving.pose.rotation = dice.pick({0.0, 90.0, 33.0});
            moving.pose.scale = {dice.pick({1.0, -2.0}), dice.pick({1.0, 0.25})};
            moving.velocity = {7, 1};
            const Sprite still = withShapes(makeTestSprite("a", art_), extremeShapes(dice));
            const PreparedScene scene(
                {.settings = {.test = PairTest::Hitboxes}, .sprites = {still, moving}});
            const PreparedScene swapped(
                {.settings = {.test = PairTest::Hitboxes}, .sprites = {moving, still}});
            const PairFinding pair = evaluatePair(scene, 0, 1);
            QVERIFY2(pair.result.game() == evaluatePair(swapped, 0, 1).result.game(),
                     sceneText(scene.scene(), {}).constData());
            explain(scene, pair);
            QVERIFY(!writeReport({{"scene", findAll(scene)}}, ReportFormat::Text).contains("nan"));
            Options ticks;
            ticks.add("ticks", "2");
            QVERIFY(!sweep.run({scene, {}, ticks}, {}).sentences.isEmpty());
        }
    }

    void theyAreExportedOrRefusedWithTheFilesName() {
        Dice dice(27);
        const Sandbox box;
        const QString image = box.write("art.png", art_);
        ArtLibrary library;
        for (int round = 0; round < rounds(60); ++round) {
            ShapeExport request{.to = allShapeWriters()[round % 6], .path = box.path("out")};
            request.sheet = {.file = {box.path("art.hitboxes")},
                             .image = {image},
                             .frames = {{{}, extremeShapes(dice)}}};
            QByteArray text;
            const QString refusal =
                catchRefusal([&] { text = exportShapes(request, library).text; });
            QVERIFY2(refusal.isEmpty() || refusal.startsWith(box.path()), qPrintable(refusal));
            QVERIFY2(!text.contains("nan"), text.constData());
            QVERIFY2(!text.contains(" inf"), text.constData());
        }
    }
};

HITSCOPE_SUITE(ExtremeShapesTest)
#include "extreme_shapes_test.moc"
