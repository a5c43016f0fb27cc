#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/analysis/fitting.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/geometry/coverage.h>
#include <hitscope/geometry/fit_targets.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>

#include <QTest>

#include <set>

using namespace hitscope;
using namespace hitscope::test;

class FitTest : public QObject {
    Q_OBJECT

    static Bitmap makeBitmap(const QStringList& rows, int scale = 1) {
        Bitmap bits(static_cast<int>(rows[0].size()) * scale,
                    static_cast<int>(rows.size()) * scale);
        for (int y = 0; y < bits.height(); ++y)
            for (int x = 0; x < bits.width(); ++x)
                bits.set({x, y}, rows[y / scale][x / scale] == '#');
        return bits;
    }
    static Bitmap blobs(Dice& dice, int side) {
        Bitmap bits(side, side);
        for (int blob = dice.between(1, 7); blob > 0; --blob) {
            const Vec2 middle = toVec({dice.between(0, side), dice.between(0, side)});
            const double radius = dice.between(1, side / 3 + 1);
            const bool isSolid = blob == 1 || !dice.oneIn(4);
            for (int index = 0; index < side * side; ++index)
                if (const Point pixel{index % side, index / side};
                    (pixelCentre(pixel) - middle).length() < radius)
                    bits.set(pixel, isSolid);
        }
        return bits;
    }
    static double sharpestCorner(const Ring& ring) {
        double cosine = -1;
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const Vec2 one = ring[(index + 1) % ring.size()] - ring[index];
            const Vec2 other = ring[(index + ring.size() - 1) % ring.size()] - ring[index];
            cosine = std::max(cosine, dot(one, other) / one.length() / other.length());
        }
        return std::acos(cosine) * 180 / M_PI;
    }
    static double measureFitError(const Bitmap& solid, const FitOptions& options) {
        return measureCoverage(solid, fitShapes(solid, options)).wrong();
    }

private slots:
    void everyFitKeepsToWhatWasAsked() {
        Dice dice(4);
        for (int round = 0; round < 150; ++round) {
            const Bitmap solid = blobs(dice, dice.pick({3, 9, 24, 40}));
            const FitOptions options{static_cast<FitKind>(round % 5),
                                     static_cast<FitMode>(round / 5 % 3), dice.pick({3, 5, 8, 14}),
                                     dice.pick({1, 1, 3}), dice.pick({0.0, 1.0})};
            const std::vector<HitShape> shapes = fitShapes(solid, options);
            const QByteArray where = QByteArray::number(round);
            std::size_t vertices = 0;
            for (const HitShape& shape : shapes) {
                if (!options.hasVertices())
                    continue;
                const Ring ring = shape.ring(0);
                vertices += ring.size();
                QVERIFY2(!findSelfIntersection(ring), where);
                QVERIFY2(sharpestCorner(ring) > 14.9, where);
                QVERIFY2(options.kind != FitKind::Convex ||
                             signedArea(convexHull(ring)) < std::abs(signedArea(ring)) + 1e-9,
                         where);
            }
            QVERIFY2(std::ssize(shapes) <= options.parts, where);
            QVERIFY2(static_cast<int>(vertices) <= options.vertices, where);
            QVERIFY2(options.mode == FitMode::Inside || shapes.empty() == (solid.count() == 0),
                     where);
            const Coverage coverage = measureCoverage(solid, shapes);
            QVERIFY2(options.mode != FitMode::Cover || coverage.uncovered < 1e-6, where);
            QVERIFY2(options.mode != FitMode::Inside || coverage.empty < 1e-6, where);
        }
    }

    void noRectangleIsBetter() {
        Dice dice(5);
        for (int round = 0; round < 25; ++round) {
            const Bitmap solid = blobs(dice, 9);
            auto least = static_cast<double>(solid.count());
            for (int one = 0; one < 81; ++one)
                for (int other = 0; other < 81; ++other) {
                    const Box box = Box::spanning({one % 9, one / 9}, {other % 9, other / 9});
                    least = std::min(least, static_cast<double>(solid.count() + box.area() -
                                                                2 * cropped(solid, box).count()));
                }
            QCOMPARE(measureFitError(solid, {FitKind::Rect}), least);
        }
    }

    void aMarginKeepsShapesFromTheEdge() {
        const std::vector<HitShape> shapes =
            fitShapes(makeBitmap({"##", "##"}, 10), {FitKind::Rect, FitMode::Inside, 12, 1, 3});
        QCOMPARE(shapes.at(0).numbers(), (std::vector<double>{3, 3, 14, 14}));
    }

    void piecesHolesAndCornersAreFitted() {
        QCOMPARE(measureFitError(makeBitmap({"#..", "#..", "###"}, 8), {.vertices = 6}), 0);
        QCOMPARE(measureFitError(makeBitmap({"#..#"}, 8), {.vertices = 8, .parts = 2}), 0);
        // One ring joins them by a neck, which is 2 px wide so as to be no sliver.
        QCOMPARE(measureFitError(makeBitmap({"#..#"}, 16), {.vertices = 12}), 2 * 32);
        QVERIFY(measureFitError(makeBitmap({"#.", ".#"}, 16), {.vertices = 8}) < 25);
        QVERIFY(measureFitError(makeBitmap({"####", "#..#", "#..#", "####"}, 8), {.vertices = 16}) <
                20);
        QVERIFY(fitShapes(Bitmap(5, 5), {}).empty());
        QCOMPARE(measureFitError(makeBitmap({"#"}), {}), 0);
    }

    void aNeckGoesStraightAcross() {
        const Bitmap figure =
            makeBitmap({".....", "..#..", ".....", ".###.", ".###.", "....."}, 12);
        Bitmap neck = withPiecesJoined(figure, 1);
        subtractBitmap(neck, figure);
        QCOMPARE(neck.bounds().area(), 12);
    }

    void piecesStandAloneWhenThereIsAPartForEach() {
        const Bitmap squares = makeBitmap({"####.####", "####.####", "####.####", "####.####"}, 4);
        QCOMPARE(measureFitError(squares, {.vertices = 12, .parts = 2}), 0);
        const double ofOne = measureFitError(makeBitmap({"#"}, 18), {FitKind::Circle});
        QVERIFY(measureFitError(makeBitmap({"##.##", "##.##", ".....", "##.##", "##.##"}, 9),
                                {.kind = FitKind::Circle, .parts = 4}) < 4.01 * ofOne);
    }

    void longOrLargeArtIsFittedToThePixel() {
        for (const Box box : {Box{0, 0, 1600, 3}, {0, 0, 3, 1600}, {0, 0, 1001, 601}})
            for (const FitMode mode : {FitMode::Best, FitMode::Cover, FitMode::Inside})
                QCOMPARE(
                    measureFitError(inverted(Bitmap(box.width, box.height)), {FitKind::Rect, mode}),
                    0);
        Bitmap farApart(1500, 1500);
        farApart.fill({1, 1, 21, 13});
        farApart.fill({1477, 1480, 17, 19});
        QCOMPARE(measureFitError(farApart, {.vertices = 8, .parts = 2}), 0);
    }

    void aShapeIsFoundInsideAFineLattice() {
        Bitmap lattice(256, 256);
        for (int at = 0; at < 256; at += 3) {
            lattice.fill({at, 0, 1, 256});
            lattice.fill({0, at, 256, 1});
        }
        const Coverage found =
            measureCoverage(lattice, fitShapes(lattice, {FitKind::Rect, FitMode::Inside}));
        QVERIFY(found.empty == 0);
        QVERIFY(found.uncovered < found.solid);

        Bitmap bars(700, 700);
        for (const int y : {0, 699})
            bars.fill({0, y, 700, 1});
        QCOMPARE(
            measureFitError(bars, {.kind = FitKind::Rect, .mode = FitMode::Inside, .parts = 2}), 0);
    }

    void aShareIsThePixelsNearestToItsShape() {
        Dice dice(6);
        for (int round = 0; round < 20; ++round) {
            const Bitmap solid = blobs(dice, 40);
            const std::vector shapes{randomShape(dice, 30), randomShape(dice, 30)};
            const Bitmap share = selectPixelsNearestShape(solid, shapes, 0);
            const std::array rings{shapes[0].ring(0.05), shapes[1].ring(0.05)};
            for (int index = 0; index < 40 * 40; ++index) {
                const Point pixel{index % 40, index / 40};
                const double lead = signedDistance(rings[1], pixelCentre(pixel)) -
                                    signedDistance(rings[0], pixelCentre(pixel));
                QVERIFY(std::abs(lead) < 1e-9 ||
                        share.get(pixel) == (solid.get(pixel) && lead > 0));
            }
        }
    }

    void steadyingNeitherRepeatsAShapeNorSpoilsAnExactOne() {
        const auto bar = [](double width) {
            return HitShape(HitShapeKind::Rect, {0, 0, width, 20});
        };
        const auto barBits = [](int width) { return inverted(Bitmap(width, 20)); };
        QVERIFY(stabiliseShapes({barBits(599), {bar(599)}}, {barBits(600), {bar(600)}},
                                {FitKind::Rect}) == std::vector{bar(600)});

        const HitShape disc(HitShapeKind::Circle, {50, 10, 10});
        const std::vector<HitShape> shapes =
            stabiliseShapes({barBits(99), {disc}},
                            {barBits(100), {disc, HitShape(HitShapeKind::Circle, {90, 10, 2})}},
                            {.kind = FitKind::Circle, .parts = 2});
        QVERIFY(shapes.at(0) != shapes.at(1));
    }

    void threadsChangeNothingAndACancelStops() {
        const auto art = ArtLibrary().art({{examplePath("art/brawler.json")}});
        std::map<int, PicturePtr> pictures;
        for (const Frame& frame : art->frames)
            pictures.emplace(static_cast<int>(pictures.size()), frame.picture);
        QVERIFY(fitFrames(pictures, art.get(), 128, {}, {.threads = 1}) ==
                fitFrames(pictures, art.get(), 128, {}, {.threads = 3}));
        const std::atomic stop = true;
        QVERIFY_THROWS_EXCEPTION(Cancelled, fitFrames(pictures, art.get(), 128, {}, {&stop}));
    }

    void shapesStandStillWhereTheArtDoes() {
        // A disc with an arm that grows on its right.
        std::map<int, PicturePtr> pictures;
        for (int frame = 0; frame < 5; ++frame) {
            QImage image = blankImage(70, 50);
            for (int y = 0; y < 50; ++y)
                for (int x = 0; x < 70; ++x)
                    if (std::hypot(x - 24, y - 25) < 21 ||
                        (x > 30 && x < 52 + 3 * frame && std::abs(y - 25) < 4))
                        image.setPixel(x, y, 0xffffffff);
            pictures[frame] = imagePicture(image);
        }
        std::set<std::set<std::pair<double, double>>> leftSides;
        for (const auto& [frame, shapes] : fitFrames(pictures, nullptr, 128, {.vertices = 14})) {
            std::set<std::pair<double, double>> corners;
            for (const Vec2 corner : shapes.at(0).ring(0))
                if (corner.x < 30)
                    corners.emplace(corner.x, corner.y);
            QVERIFY(corners.size() > 3);
            leftSides.insert(corners);
        }
        QCOMPARE(leftSides.size(), 1U);
    }
};

HITSCOPE_SUITE(FitTest)
#include "fit_test.moc"
