#include <support/chromium.h>
#include <support/sandbox.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/io/json.h>
#include <hitscope/raster/prepared_scene.h>

#include <QBuffer>
#include <QStandardPaths>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

namespace {

constexpr int side = 64;

// Reading back often keeps the canvas in software, as it is for a game that tests pixels.
constexpr auto drawing =
    "window.onload = () => {"
    "  const lines = poses.map(([x, y, degrees, across, down, originX, originY, smooth], index) => "
    "{"
    "    const canvas = Object.assign(document.createElement('canvas'), {width: 64, height: 64});"
    "    const context = canvas.getContext('2d', {willReadFrequently: true});"
    "    context.imageSmoothingEnabled = smooth;"
    "    context.translate(x, y);"
    "    context.rotate(degrees * Math.PI / 180);"
    "    context.scale(across, down);"
    "    context.drawImage(document.images[index], -originX, -originY);"
    "    return btoa(String.fromCharCode(...context.getImageData(0, 0, 64, 64).data.filter((_, k) "
    "=> k % 4 == 3)));"
    "  });"
    "  document.documentElement.textContent = '|' + lines.join('|') + '|';"
    "};";

/// The alphas of a 64 px square at (0, 0), for each sprite.
QList<QByteArray> drawnBy(const QString& chromium, const std::vector<Sprite>& sprites,
                          bool smooth) {
    Json poses;
    QByteArray page;
    for (const Sprite& sprite : sprites) {
        QBuffer png;
        sprite.loaded.picture->whole()->save(&png, "PNG");
        page += "<img hidden src='data:image/png;base64," + png.data().toBase64() + "'>";
        const auto& [position, rotation, scale, origin] = sprite.pose;
        poses.push_back(Json::array(
            {position.x, position.y, rotation, scale.x, scale.y, origin.x, origin.y, smooth}));
    }
    page += "<script>const poses = ";
    appendJson(page, poses);
    const Sandbox sandbox;
    const QString file = sandbox.write("page.html", page + ';' + drawing + "</script>");
    QList<QByteArray> drawn = loadInChromium(chromium, file).split('|').mid(1, std::ssize(sprites));
    for (QByteArray& alphas : drawn)
        alphas = QByteArray::fromBase64(alphas);
    return drawn;
}

} // namespace

class ChromiumTest : public QObject {
    Q_OBJECT

    const QString chromium_ = QStandardPaths::findExecutable("chromium");

    struct Differences {
        int solid = 0;
        /// Pixels with another alpha, and those of them that are solid in only one of the two.
        int inAlpha = 0;
        int inSolid = 0;
    };

    Differences compare(Engine engine, const std::function<void(Pose&, Dice&)>& change) const {
        Dice dice(68);
        std::vector<Sprite> sprites;
        for (int round = 0; round < 300; ++round) {
            const Vec2 size{1.0 * dice.between(4, 14), 1.0 * dice.between(4, 14)};
            Sprite& sprite = sprites.emplace_back(
                makeTestSprite("a", randomArt(dice, int(size.x), int(size.y))));
            sprite.pose = {.position =
                               Vec2{32, 32} +
                               Vec2{1.0 * dice.between(0, 999), 1.0 * dice.between(0, 999)} * 0.001,
                           .origin = size * 0.5};
            change(sprite.pose, dice);
        }
        const QList<QByteArray> drawn = drawnBy(chromium_, sprites, engine == Engine::CanvasSmooth);
        Differences found;
        for (int index = 0; index < drawn.size(); ++index) {
            const QImage ours =
                PreparedScene(Scene{.settings = {.engine = engine}, .sprites = {sprites[index]}})
                    .rasters()[0]
                    .slice({0, 0, side, side});
            for (int k = 0; k < drawn[index].size(); ++k) {
                const int theirs = static_cast<unsigned char>(drawn[index][k]);
                const int alpha = qAlpha(ours.pixel(k % side, k / side));
                found.solid += theirs > 0 ? 1 : 0;
                found.inAlpha += alpha != theirs ? 1 : 0;
                found.inSolid += (alpha > 0) != (theirs > 0) ? 1 : 0;
            }
        }
        qInfo("of %d solid pixels, %d differ in alpha and %d in being solid", found.solid,
              found.inAlpha, found.inSolid);
        return found;
    }

private slots:
    void initTestCase() {
        if (chromium_.isEmpty())
            QSKIP("chromium is not on the PATH");
    }

    void unsmoothedUprightIsTheSame() {
        const Differences found = compare(Engine::Canvas, [](Pose& pose, Dice& dice) {
            pose.position =
                Vec2{32, 32} + Vec2{1.0 * dice.between(0, 2), 1.0 * dice.between(0, 2)} * 0.25;
            pose.origin = {};
            pose.scale = Vec2{1, 1} * dice.pick({1.0, 2.0});
        });
        QVERIFY(found.solid > 5000);
        QCOMPARE(found.inAlpha, 0);
    }

    void smoothedAtAFractionIsTheSame() {
        const Differences found = compare(Engine::CanvasSmooth, [](Pose&, Dice&) {});
        QVERIFY(found.solid > 5000);
        QCOMPARE(found.inAlpha, 0);
    }

    void smoothedAndScaledIsClose() {
        const Differences found = compare(Engine::CanvasSmooth, [](Pose& pose, Dice& dice) {
            pose.scale = Vec2{1, 1} * dice.pick({0.25, 0.4, 0.5, 0.75, 1.25, 1.5, 2.0, 3.0});
        });
        QVERIFY(found.inSolid * 1000 < found.solid);
    }

    void smoothedAndTurnedIsClose() {
        const Differences found = compare(Engine::CanvasSmooth, [](Pose& pose, Dice& dice) {
            pose.rotation = dice.between(1, 3599) / 10.0;
        });
        QVERIFY(found.inSolid * 100 < found.solid);
    }
};

HITSCOPE_SUITE(ChromiumTest)
#include "chromium_test.moc"
