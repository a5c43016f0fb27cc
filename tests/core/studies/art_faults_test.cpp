#include "support/faulty_art.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/analysis/explanation.h>
#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/analysis/pixel_faults.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/studies/audit/frame_audit.h>
#include <hitscope/studies/audit/shape_faults.h>

#include <QPainter>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ArtFaultsTest : public QObject {
    Q_OBJECT

    /// A disc of radius 12 about (24, 24), whose alpha falls to nothing over `softness` more
    /// pixels.
    static QImage disc(double softness = 0, int side = 48) {
        QImage image = blankImage(side, side);
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x) {
                const double out = std::hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0) - 12;
                image.setPixel(x, y,
                               qRgba(200, 60, 40,
                                     out <= 0 ? 255
                                     : out >= softness
                                         ? 0
                                         : qRound(255 * std::pow(1 - out / softness, 2))));
            }
        return image;
    }

    static QString kindsIn(const QImage& frame, ArtUse use = ArtUse::Sprite, int threshold = 1,
                           int stride = 5) {
        QStringList kinds;
        for (const ArtFault& fault :
             auditFrame({.picture = imagePicture(frame)}, use, {threshold, stride}).faults)
            kinds << fault.kindWord();
        return kinds.join(' ');
    }

    static ArtFault onlyFault(const QImage& frame) {
        return findPixelFaults(frame, 1, 5).faults.at(0);
    }

    static QImage under(QRgb colour, const QImage& art) {
        QImage frame = blankImage(art.width(), art.height());
        frame.fill(colour);
        QPainter(&frame).drawImage(0, 0, art);
        return frame;
    }

    static PreparedScene probed(const QImage& frame, const Box& probe, int stride = 5) {
        Sprite box = makeTestWall("probe", probe);
        box.collides = true;
        return PreparedScene(
            {.settings = {.stride = stride}, .sprites = {makeTestSprite("art", frame), box}});
    }

    static std::vector<FrameFault> findJitter(const std::vector<QPoint>& places) {
        std::vector<Bitmap> bodies;
        std::vector<FrameMeasures> measures;
        measures.reserve(places.size());
        for (const QPoint place : places)
            measures.push_back(measureFrame(bodies.emplace_back(extractBodyMask(paddedArt(
                                                "knight", {80, 80}, place + QPoint(20, 20)))),
                                            {}));
        return findJitterFaults(measures, [&](std::size_t index) { return bodies[index]; });
    }

private slots:
    void grownAgreesWithLookingRound() {
        Dice dice(18);
        for (int round = 0; round < 40; ++round) {
            const Bitmap bits =
                solidBits(randomArt(dice, dice.between(1, 80), dice.between(1, 20)), 200);
            const int by = dice.between(0, 9);
            const Bitmap fast = grown(bits, by);
            for (int y = 0; y < bits.height(); ++y)
                for (int x = 0; x < bits.width(); ++x)
                    QCOMPARE(fast.get({x, y}),
                             cropped(bits, Box{x, y, 1, 1}.grown(by)).count() > 0);
        }
    }

    void anEmptyFrameSaysWhyItIs() {
        QCOMPARE(kindsIn(blankImage(8, 8)), "empty");
        QCOMPARE(kindsIn(blankImage(8, 8), ArtUse::Scenery), "empty");
        QCOMPARE(kindsIn(under(0x02ffffff, blankImage(8, 8))), "haze");
        VERIFY_CONTAINS(findPixelFaults(alphaRow({90, 100}), 128, 5).faults.at(0).suggestedFix,
                        "threshold to 100");
    }

    void aFigureOnAFlatColourIsOpaqueAndATileIsNot() {
        const QImage flattened = under(0xffff00ff, disc());
        QCOMPARE(kindsIn(flattened), "opaque");
        VERIFY_CONTAINS(onlyFault(flattened).suggestedFix, "#ff00ff");
        QCOMPARE(kindsIn(flattened, ArtUse::Tile), "");
        QCOMPARE(onlyFault(flattened.copy(-2, -2, 52, 52)).at, (Box{2, 2, 48, 48}));
        QCOMPARE(kindsIn(under(0xff8080ff, disc())), "");
        QImage crate = under(0xff000000, blankImage(32, 32));
        QCOMPARE(kindsIn(crate), "");
        QPainter(&crate).fillRect(2, 2, 28, 28, Qt::darkYellow);
        QCOMPARE(kindsIn(crate), "");
        for (const char* name : {"dungeon", "space", "field", "dojo", "crypt-hall"})
            QCOMPARE(kindsIn(QImage(examplePath(QString("art/%1.png").arg(name)))
                                 .convertToFormat(QImage::Format_ARGB32)),
                     "");
    }

    void aPlantedStrayIsFoundWhereItIs() {
        Dice dice(3);
        for (const char* name : {"slime", "bat", "chest", "asteroid", "fighter", "raider", "tree"})
            for (const int alpha : {2, 255}) {
                QImage frame = paddedArt(name, {128, 128}, {30, 30});
                const QString before = kindsIn(frame);
                const Point at{dice.between(0, 127), dice.between(0, 12)};
                frame.setPixel(at.x, at.y, qRgba(9, 9, 9, alpha));
                QCOMPARE(kindsIn(frame), ("stray " + before).trimmed());
                QCOMPARE(onlyFault(frame).at, (Box{at.x, at.y, 1, 1}));
                QVERIFY(onlyFault(frame).severity != Severity::Note);
                const PairResult harm =
                    evaluatePair(probed(frame, onlyFault(frame).probe), 0, 1).result;
                QVERIFY(harm.area == 1);
                QVERIFY(harm.hit == at);
            }
    }

    void aStraySaysHowMuchItGrowsTheBox() {
        QImage frame = disc();
        frame.setPixel(2, 20, 0xff000000);
        QCOMPARE(onlyFault(frame).sentence, "A stray pixel at (2, 20) lies 9 px from the body, and "
                                            "grows its box from 24×24 to 34×24.");
    }

    void sparksAndCrumbsAtTheEdgeAreNoStrays() {
        QImage frame = disc();
        frame.setPixel(10, 24, 0xff000000);
        QCOMPARE(kindsIn(frame), "");
        for (const QPoint spark : {QPoint(2, 2), {44, 5}, {3, 40}, {45, 44}, {24, 1}})
            frame.setPixel(spark, 0xffffff00);
        QCOMPARE(kindsIn(frame), "");
    }

    void hazeGoesAtTheThresholdThatItNames() {
        for (const double softness : {0.0, 2.0, 6.0})
            for (const int alpha : {1, 7}) {
                const QImage frame = under(qRgba(255, 255, 255, alpha), disc(softness, 64));
                QCOMPARE(kindsIn(frame), "haze");
                QCOMPARE(readCount(onlyFault(frame).figures, "threshold"), alpha + 1);
                QCOMPARE(kindsIn(frame, ArtUse::Sprite, alpha + 1), "");
            }
    }

    void aSoftEdgeOrAGlowIsNoHaze() {
        for (const double softness : {1.0, 3.0, 8.0, 20.0, 36.0})
            QCOMPARE(kindsIn(disc(softness, 96)), "");
    }

    void aThinPartIsMissedAndNotAtTheStrideThatItNames() {
        Dice dice(5);
        for (int round = 0; round < 30; ++round) {
            const int stride = dice.between(2, 8);
            const int width = dice.between(1, stride - 1);
            QImage frame = blankImage(40, 70);
            QPainter(&frame).fillRect(4, 45, 30, 20, Qt::red);
            QPainter(&frame).fillRect(dice.between(10, 20), 5, width, 40, Qt::red);
            const ArtFault fault = findPixelFaults(frame, 1, stride).faults.at(0);
            QVERIFY(fault.kind == ArtFaultKind::Thin);
            QVERIFY(fault.severity == Severity::Warning);
            const PairResult harm = evaluatePair(probed(frame, fault.probe, stride), 0, 1).result;
            QVERIFY(harm.verdict() == Verdict::Missed);
            QVERIFY(harm.area == 40LL * width);
            QCOMPARE(readCount(fault.figures, "stride"), width);
            const Box other = fault.at->grown(dice.between(0, 4)).moved({0, -4});
            QCOMPARE(evaluatePair(probed(frame, other, width), 0, 1).result.verdict(),
                     Verdict::Found);
            QCOMPARE(kindsIn(frame, ArtUse::Sprite, 1, width), "");
        }
    }

    void aDetachedStaffIsThinAndAChipIsStray() {
        QImage frame = disc(0, 64);
        QPainter(&frame).fillRect(56, 8, 1, 40, Qt::white);
        QPainter(&frame).fillRect(2, 2, 3, 3, Qt::white);
        QCOMPARE(kindsIn(frame), "stray thin");
    }

    void aLevelBladeCannotBeMissed() {
        QImage frame = disc();
        QPainter(&frame).fillRect(30, 24, 18, 1, Qt::white);
        QCOMPARE(kindsIn(frame), "");
    }

    void oneFrameOutOfLineJitters() {
        for (const QPoint jump : {QPoint(0, -2), {3, 0}, {-4, 5}})
            for (std::size_t at = 0; at < 5; ++at) {
                std::vector<QPoint> places(5);
                places[at] = jump;
                const std::vector<FrameFault> faults = findJitter(places);
                QVERIFY(faults.size() == 1);
                QVERIFY(faults[0].frame == at);
                QCOMPARE(std::get<Point>(faults[0].fault.figures[0].value),
                         (Point{jump.x(), jump.y()}));
            }
    }

    void twoBadFramesDoNotHideEachOther() {
        QCOMPARE(findJitter({{}, {0, -5}, {}, {}, {}, {0, -5}, {}, {}}).size(), 2U);
    }

    void aBobAShakeAndAFlightDoNot() {
        QVERIFY(findJitter({{}, {}, {0, -1}, {}}).empty());
        QVERIFY(findJitter({{}, {0, -2}, {}, {}, {}, {0, -2}, {}, {}}).empty());
        QVERIFY(findJitter({{-8, 0}, {}, {8, 0}}).empty());
        QVERIFY(findJitter({{3, 0}, {-3, 0}, {3, 0}, {-3, 0}}).empty());
        QVERIFY(findJitter({{}, {0, -4}, {0, -7}, {0, -8}, {0, -7}, {0, -4}}).empty());
        QVERIFY(findJitter({{}, {3, 0}, {6, 0}, {9, 0}, {12, 0}}).empty());
    }

    void aSpearThatIsRaisedLiftsNoFeet() {
        std::vector<Bitmap> bodies;
        std::vector<FrameMeasures> measures;
        for (const int spearTop : {8, 14, 14, 14}) {
            Bitmap& body = bodies.emplace_back(48, 48);
            for (int y = 10; y < 30; y += 2)
                body.fill({4, y, 20, 1});
            body.fill({24, spearTop, 10, 20});
            measures.push_back(measureFrame(body, {}));
        }
        QVERIFY(
            findJitterFaults(measures, [&](std::size_t index) { return bodies[index]; }).empty());
    }

    void shapesAreFarOnlyWhenTheyMissTheArtAndCoverOtherRoom() {
        const auto count = [](std::vector<double> rect, HitboxRole role = HitboxRole::Body) {
            return std::ssize(findShapeFaults(
                solidBits(disc(), 1), {{HitShape(HitShapeKind::Rect, std::move(rect)), {}, role}}));
        };
        QCOMPARE(count({12, 12, 24, 24}), 0);
        QCOMPARE(count({18, 30, 12, 6}), 0);
        QCOMPARE(count({38, 20, 10, 6}, HitboxRole::Hit), 0);
        QCOMPARE(count({26, 12, 24, 24}), 1);
        QCOMPARE(count({60, 60, 24, 24}), 1);
        QCOMPARE(count({60, 60, 8, 8}, HitboxRole::Hit), 1);
        QCOMPARE(count({-24, -24, 96, 96}), 1);
        QCOMPARE(count({12, 12, 240, 24}), 1);
    }

    void aShapeIsMissingOnOneFrameAndNotInADodgeOrAWindUp() {
        const auto missing = [](const QString& roles) {
            std::vector<FrameMeasures> frames;
            for (const QString& digit : roles.split(' '))
                frames.push_back({.area = 1, .roles = std::bitset<3>(digit.toUInt())});
            QStringList found;
            for (const FrameFault& each : findMissingShapeFaults(frames))
                found << QString::number(each.frame) + ' ' + severityWord(each.fault.severity);
            return found.join(", ");
        };
        QCOMPARE(missing("1 1 0 1"), "2 warning");
        QCOMPARE(missing("0 5 5 5"), "0 warning");
        QCOMPARE(missing("5 1 1 5"), "");
        QCOMPARE(missing("1 3 3 1"), "");
        QCOMPARE(missing("1 3 1 3"), "2 note");
    }

    void anExplanationNamesTheSameCauses() {
        QImage stray = disc();
        stray.setPixel(2, 20, 0xff000000);
        QImage thin = disc(0, 96);
        QPainter(&thin).fillRect(47, 4, 2, 34, Qt::red);
        for (const auto& [frame, kind] : {std::pair(stray, CauseKind::StrayPixel),
                                          {under(0x03ffffff, disc()), CauseKind::Haze},
                                          {thin, CauseKind::ThinPart}}) {
            const ArtFault fault = onlyFault(frame);
            const PreparedScene scene = probed(frame, fault.probe);
            const Explanation told = explain(scene, evaluatePair(scene, 0, 1));
            QCOMPARE(told.causes.at(0).kind, kind);
            VERIFY_CONTAINS(told.notes.front(), fault.sentence);
            const PreparedScene onBody =
                probed(frame, Box{frame.width() / 2, frame.height() / 2, 3, 3});
            QVERIFY(explain(onBody, evaluatePair(onBody, 0, 1)).causes.empty());
        }
    }

    void aStrayIsNamedOnATurnedSprite() {
        QImage frame = disc();
        frame.setPixel(2, 20, 0xff000000);
        Sprite art = makeTestSprite("art", frame, {100, 0});
        art.pose.rotation = 90;
        art.pose.scale = {2, 2};
        const PreparedScene scene(
            {.sprites = {art, makeTestSprite("dot", {"####", "####", "####", "####"}, {57, 3})}});
        VERIFY_CONTAINS(explain(scene, evaluatePair(scene, 0, 1)).notes.front(),
                        "The contact is on a stray pixel of art.");
    }
};

HITSCOPE_SUITE(ArtFaultsTest)
#include "art_faults_test.moc"
