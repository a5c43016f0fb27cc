#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/studies/visibility/visibility_field.h>

#include <QTest>

#include <numbers>

using namespace hitscope;
using namespace hitscope::test;

class VisibilityStudyTest : public QObject {
    Q_OBJECT

    static bool inCone(const ViewCone& cone, Point offset) {
        const double turn = std::atan2(offset.y, offset.x) * 180 / std::numbers::pi - cone.facing;
        return toVec(offset).length() <= cone.range.value_or(1e9) &&
               (offset == Point{} || std::abs(std::remainder(turn, 360)) <= cone.angle / 2 + 1e-9);
    }

    /// Tests the line to each pixel of `area` on its own.
    static std::pair<Bitmap, Bitmap>
    lineByLine(const PreparedScene& scene, const VisibleField& field, const Box& area, int step) {
        Bitmap visible(area.width, area.height), leaked = visible;
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x) {
                const SightLine line{field.eye, {x, y}, field.viewer.sprite()};
                if (!inCone(field.cone, line.to - line.from))
                    continue;
                const Verdict verdict =
                    testLine(scene, line, step, scene.settings().corners).verdict();
                visible.set(line.to - area.topLeft(), verdict == Verdict::Clear);
                leaked.set(line.to - area.topLeft(),
                           verdict == Verdict::Missed && !isObstacleAt(scene, line.to, line));
            }
        return {visible, leaked};
    }

private slots:
    void equalsEveryLineInTurn() {
        Dice dice(63);
        std::int64_t leaks = 0;
        for (int round = 0; round < 120; ++round) {
            Scene scene = randomScene(dice, 8, 50, 14);
            scene.settings.step = dice.pick({1, 2, 3, 7, 10, 40});
            scene.settings.corners = dice.pick({Corners::Closed, Corners::Open});
            const PreparedScene prepared(scene);
            const Box area{dice.between(-60, 10), dice.between(-60, 10), dice.between(1, 90),
                           dice.between(1, 90)};
            const ViewCone cone =
                dice.oneIn(2)
                    ? ViewCone{}
                    : ViewCone{dice.pick({20.0, 35.5, 500.0}), 15.0 * dice.between(-30, 30),
                               dice.pick({1.0, 30.0, 90.0, 180.0, 270.0, 360.0})};
            const ObjectRef eye{dice.oneIn(3), 0};
            const VisibilityStudy study = studyVisibility(prepared, eye, area, cone);
            const auto [visible, leaked] = lineByLine(prepared, study.field, area, study.step);
            const auto overArea = [&](const Bitmap& bits) {
                Bitmap whole(area.width, area.height);
                whole.draw(bits, study.field.area.topLeft() - area.topLeft());
                return whole;
            };
            QVERIFY2(overArea(study.field.visible) == visible, qPrintable(QString::number(round)));
            QVERIFY2(overArea(study.leaked) == leaked, qPrintable(QString::number(round)));
            QVERIFY(computeVisibleField(prepared, eye, area, cone).visible == study.field.visible);
            QCOMPARE(study.example && leaked.get(*study.example - area.topLeft()),
                     leaked.count() > 0);
            const StepLeak charted = study.chart[dice.between(0, int(study.chart.size()) - 1)];
            QCOMPARE(charted.leaked,
                     lineByLine(prepared, study.field, area, charted.step).second.count());
            leaks += leaked.count();
        }
        QVERIFY(leaks > 5000);
    }

    void aWallIsSafeUpToItsThickness() {
        const PreparedScene scene(
            Scene{.sprites = {makeTestWall("wall", {10, -100, 4, 200})}, .pieces = {{"eye"}}});
        const VisibilityStudy study = studyVisibility(scene, {false, 0}, {0, -5, 60, 11});
        QCOMPARE(study.field.visible.count(), 110);
        QCOMPARE(study.safeUpTo(), 6);
        QCOMPARE(study.largestSafeStep(), 13);
        QCOMPARE(study.chart[6].leaked, 46 * 11);
    }

    void aBuriedEyeSeesNothing() {
        const PreparedScene scene(
            Scene{.sprites = {makeTestWall("wall", {0, 0, 1, 1})}, .pieces = {{"eye"}}});
        const VisibilityStudy study = studyVisibility(scene, {false, 0}, {-9, -9, 30, 30});
        QVERIFY(study.field.buried);
        QCOMPARE(study.field.visible.count() + study.leaked.count(), 0);
        QCOMPARE(computeVisibleField(scene, {true, 0}, {-9, -9, 30, 30}).visible.count(), 900);
    }

    void refusesAHugeAreaUnlessARangeCutsIt() {
        const PreparedScene scene(Scene{.pieces = {{"eye"}}});
        const Box area{-1'000'000, -1'000'000, 2'000'000, 2'000'000};
        VERIFY_CONTAINS(catchRefusal([&] {
                            computeVisibleField(scene, {false, 0}, area);
                        }),
                        "268,435,456");
        QCOMPARE(computeVisibleField(scene, {false, 0}, area, {.range = 2}).visible.count(), 13);
    }
};

HITSCOPE_SUITE(VisibilityStudyTest)
#include "visibility_study_test.moc"
