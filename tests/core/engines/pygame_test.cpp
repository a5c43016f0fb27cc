#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/collision/pair.h>
#include <hitscope/io/json.h>
#include <hitscope/raster/prepared_scene.h>

#include <QFile>
#include <QTest>
#include <QVersionNumber>

using namespace hitscope;
using namespace hitscope::test;

class PygameTest : public QObject {
    Q_OBJECT

    static std::vector<Sprite> artNearTheThreshold(Dice& dice, const Sandbox& sandbox) {
        std::vector<Sprite> art;
        for (int index = 0; index < 24; ++index) {
            QImage image =
                randomArt(dice, dice.between(2, index % 4 == 0 ? 90 : 20), dice.between(2, 20));
            for (int speck = 0; speck < 12; ++speck)
                image.setPixel(dice.between(0, image.width() - 1),
                               dice.between(0, image.height() - 1),
                               qRgba(9, 9, 9, dice.between(126, 129)));
            art.push_back(
                makeTestSprite(sandbox.write(QString("%1.png").arg(index), image), image));
        }
        return art;
    }

    /// Gives the sprite a pose, and returns it as the script takes it.
    static Json pose(Sprite& sprite, Dice& dice) {
        Pose& made = sprite.pose;
        const bool centred = !dice.oneIn(3);
        const auto factor = [&] { return dice.pick({1.0, 1.0, 2.0, 0.5, 1.5, 0.73, 1.37, 3.1}); };
        made.position = Vec2{1.0 * dice.between(-40, 40), 1.0 * dice.between(-40, 40)} * 0.125;
        made.scale = dice.oneIn(2) ? Vec2{1, 1} : Vec2{factor(), factor()};
        if (centred) {
            const Box& frame = sprite.loaded.picture->box();
            made.origin = {frame.width / 2.0, frame.height / 2.0};
            made.scale = {made.scale.x * dice.pick({1, 1, -1}),
                          made.scale.y * dice.pick({1, 1, -1})};
            made.rotation =
                dice.pick({0, 900, 150, 1, 1}) * dice.between(-7200, 7200) % 7200 / 10.0;
        }
        return Json::array({sprite.id, made.position.x, made.position.y, made.scale.x, made.scale.y,
                            made.rotation, centred});
    }

private slots:
    void givesItsRectanglesAndAreas() {
        const QString python = pygamePython();
        if (!QFile::exists(python))
            QSKIP("there is no system Python");
        Dice dice(67);
        const Sandbox sandbox;
        const std::vector<Sprite> art = artNearTheThreshold(dice, sandbox);
        std::vector<std::array<Sprite, 2>> pairs(5000);
        Json placements;
        for (auto& [a, b] : pairs) {
            a = art[dice.between(0, 23)];
            b = art[dice.between(0, 23)];
            placements.push_back(Json::array({pose(a, dice), pose(b, dice)}));
        }
        QByteArray input;
        appendJson(input, placements);
        const ProgramRun run =
            runProgram(python, {HITSCOPE_SOURCE_DIR "/tests/core/engines/pygame_answers.py",
                                sandbox.write("in.json", input)});
        if (run.status == 77)
            QSKIP("pygame is absent (Debian: python3-pygame)");
        QVERIFY2(run.status == 0, qPrintable(run.err));

        QList<QByteArray> theirs = run.out.trimmed().split('\n');
        const bool rounds =
            QVersionNumber::fromString(QString(theirs.takeFirst())) >= QVersionNumber(2, 3);
        QList<QByteArray> ours;
        int touching = 0;
        for (const auto& [one, other] : pairs) {
            const auto rasters =
                PreparedScene(
                    Scene{.settings = {.engine = rounds ? Engine::Pygame23 : Engine::Pygame},
                          .sprites = {one, other}})
                    .rasters();
            const PairResult result = testPair(rasters[0], rasters[1], 1);
            QByteArray line;
            for (const Box& box : {rasters[0].box(), rasters[1].box()})
                line +=
                    QString::asprintf("%d %d %d %d ", box.x, box.y, box.width, box.height).toUtf8();
            ours << line + QByteArray::number(result.area) + (result.hit ? " 1" : " 0");
            touching += result.hit ? 1 : 0;
        }
        QCOMPARE(ours, theirs);
        QVERIFY2(touching > 1000, qPrintable(QString::number(touching)));
        QVERIFY2(touching < 4000, qPrintable(QString::number(touching)));
    }
};

HITSCOPE_SUITE(PygameTest)
#include "pygame_test.moc"
