// Our pixels beside those of other programs: Tiled's own rasteriser, and the exports that come with
// real files.
#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/paint/flatten.h>

#include <QDirIterator>
#include <QStandardPaths>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ReferenceTest : public QObject {
    Q_OBJECT

    /// Empty when alpha is the same, and each colour, weighed by alpha, is within `tolerance`.
    static QString difference(const QImage& ours, QImage theirs, int tolerance) {
        if (ours.size() != theirs.size())
            return "the sizes differ";
        theirs.convertTo(QImage::Format_ARGB32);
        for (int y = 0; y < ours.height(); ++y)
            for (int x = 0; x < ours.width(); ++x) {
                const QRgb a = texelRow(ours, y)[x];
                const QRgb b = texelRow(theirs, y)[x];
                if (a == b)
                    continue;
                const int gap =
                    std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)),
                              std::abs(qBlue(a) - qBlue(b))});
                if (qAlpha(a) != qAlpha(b) || gap * qAlpha(a) / 255 > tolerance)
                    return QString("(%1, %2) is %3, not %4")
                        .arg(x)
                        .arg(y)
                        .arg(a, 8, 16)
                        .arg(b, 8, 16);
            }
        return {};
    }

    /// Object layers are left out on both sides, since tmxrasterizer outlines shapes and ignores
    /// templates.
    static QString differenceFromTiled(const QString& path) {
        const Sandbox sandbox;
        Level level = readLevel(path);
        QStringList arguments{"--no-smoothing", path, sandbox.path("tiled.png")};
        for (LevelLayer& layer : level.layers)
            if (layer.kind == LayerKind::Objects) {
                arguments << "--hide-layer" << layer.name;
                layer.sprites.clear();
            }
        const ProgramRun run = runProgram("tmxrasterizer", arguments);
        return run.status != 0
                   ? run.err
                   : difference(flatten(PreparedScene(collectLevelArt(level)), level.bounds),
                                QImage(sandbox.path("tiled.png")), 2);
    }

    static QString randomLayer(Dice& dice, int width, int height, bool infinite, int mostFlips) {
        QStringList gids;
        for (int cell = 0; cell < (infinite ? 256 : width * height); ++cell)
            gids << QString::number(
                dice.oneIn(5) ? 0U
                              : dice.between(1, 6) |
                                    static_cast<unsigned>(dice.between(0, 7) & mostFlips) << 29);
        const QString data = infinite
                                 ? QString("<chunk x='%1' y='%2' width='16' height='16'>%3</chunk>")
                                       .arg(dice.pick({-16, 0, 16}))
                                       .arg(dice.pick({-16, 0}))
                                       .arg(gids.join(','))
                                 : gids.join(',');
        return QString(
                   "<group offsetx='%1'><layer name='a' width='%2' height='%3' offsety='%4'><data "
                   "encoding='csv'>%5</data></layer></group>")
            .arg(dice.pick({0, 0, -5, 3}))
            .arg(width)
            .arg(height)
            .arg(dice.pick({0, 0, 7, -2}))
            .arg(data);
    }

    static QString randomMap(Dice& dice, const QString& orientation, const Sandbox& sandbox) {
        const Point cell{dice.pick({8, 12, 16}), dice.pick({8, 12})};
        const Grid grid{cell.x + dice.pick({0, 0, 4, -2}), cell.y + dice.pick({0, 0, 6}),
                        dice.between(0, 2), dice.between(0, 2)};
        QImage sheet = blankImage(grid.cell(2, 1).right() + grid.margin,
                                  grid.cell(2, 1).bottom() + grid.margin);
        for (int y = 0; y < sheet.height(); ++y)
            for (int x = 0; x < sheet.width(); ++x)
                sheet.setPixel(x, y, dice.oneIn(3) ? 0 : 0xff000000 | dice.between(0, 0xffffff));
        sandbox.write("tiles.png", sheet);
        // Tiled 1.8 crops an infinite isometric map wrongly, and rounds a turned hexagon otherwise
        // in each place.
        const bool infinite = orientation != "isometric" && dice.oneIn(3);
        const Point size{dice.between(1, 6), dice.between(1, 6)};
        QString text =
            QString("<map orientation='%1' renderorder='%2' staggeraxis='%3' staggerindex='%4' ")
                .arg(orientation, dice.pick({"right-down", "right-up", "left-down", "left-up"}),
                     dice.pick({"x", "y"}), dice.pick({"odd", "even"}));
        text += QString("width='%1' height='%2' tilewidth='%3' tileheight='%4' infinite='%5' "
                        "hexsidelength='%6'>")
                    .arg(size.x)
                    .arg(size.y)
                    .arg(cell.x)
                    .arg(cell.y)
                    .arg(int{infinite})
                    .arg(dice.pick({0, 2, 4}));
        text +=
            QString("<tileset firstgid='1' name='t' tilewidth='%1' tileheight='%2' margin='%3' "
                    "spacing='%4'><tileoffset x='%5' y='%6'/><image source='tiles.png'/></tileset>")
                .arg(grid.cellWidth)
                .arg(grid.cellHeight)
                .arg(grid.margin)
                .arg(grid.spacing)
                .arg(dice.pick({0, 0, 3}))
                .arg(dice.pick({0, 0, -2}));
        if (dice.oneIn(3))
            text += QString("<imagelayer offsetx='-3' repeatx='%1' repeaty='%2'><image "
                            "source='tiles.png'/></imagelayer>")
                        .arg(dice.between(0, 1))
                        .arg(dice.between(0, 1));
        for (int layer = 0; layer < 2; ++layer)
            text += randomLayer(dice, size.x, size.y, infinite, orientation == "hexagonal" ? 6 : 7);
        return sandbox.write("map.tmx", text.toUtf8() + "</map>");
    }

    static QStringList corpusFiles(const QString& folder, const QStringList& patterns = {}) {
        QStringList files;
        for (QDirIterator all(corpusPath(folder), patterns, QDir::Files,
                              QDirIterator::Subdirectories);
             all.hasNext();)
            files << all.next();
        files.sort();
        return files;
    }

    static QImage frameImage(const Art& art, int index) {
        return art.frames[index].picture->read(art.frames[index].picture->box());
    }

    const bool hasTiled = !QStandardPaths::findExecutable("tmxrasterizer").isEmpty();
    const bool hasCorpus = !corpusPath("tiled").isEmpty();

private slots:
    void randomMapsMatchTiled() {
        if (!hasTiled)
            QSKIP("tmxrasterizer is not installed");
        const Sandbox sandbox;
        for (unsigned seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            const QString orientation =
                QStringList{"orthogonal", "isometric", "staggered", "hexagonal"}[seed % 4];
            const QString found = differenceFromTiled(randomMap(dice, orientation, sandbox));
            QVERIFY2(found.isEmpty(), qPrintable(QString("seed %1: %2").arg(seed).arg(found)));
        }
    }

    void realMapsMatchTiled() {
        if (!hasTiled || !hasCorpus)
            QSKIP("this needs tmxrasterizer and HITSCOPE_CORPUS");
        const QStringList maps = corpusFiles("tiled", {"*.tmx", "*.tmj"});
        QVERIFY(!maps.isEmpty());
        for (const QString& path : maps)
            QCOMPARE(path + differenceFromTiled(path), path);
    }

    void realFilesOpen() {
        if (!hasCorpus)
            QSKIP("HITSCOPE_CORPUS is not set");
        for (const QString& path : corpusFiles(".")) {
            if (path.contains(QRegularExpression("UPSTREAM|SOURCES|license|\\.tx$")))
                continue;
            ArtLibrary library;
            const QString refusal = catchRefusal([&] {
                if (classifyFile(path) != FileKind::Level)
                    readArt(path);
                else
                    for (const QString& level : library.level(path)->levelNames)
                        importLevel(library, path, level);
            });
            QCOMPARE(refusal, "");
        }
    }

    void oneAtlasInThreeFormatsIsTheSame() {
        if (!hasCorpus)
            QSKIP("HITSCOPE_CORPUS is not set");
        const Art json = readArt(corpusPath("atlas/korge/atlas-test.json"));
        for (const QString name : {"atlas-test.xml", "atlas-test-spine.atlas.txt"}) {
            const Art other = readArt(corpusPath("atlas/korge/" + name));
            QCOMPARE(other.frames.size(), 7U);
            for (int index = 0; index < 7; ++index)
                QCOMPARE(difference(frameImage(other, frameIndex(other, json.frames[index].name)),
                                    frameImage(json, index), 0),
                         "");
        }
    }

    void asepriteFilesMatchTheirExports() {
        if (!hasCorpus)
            QSKIP("HITSCOPE_CORPUS is not set");
        int compared = 0;
        for (const QString& path : corpusFiles("aseprite", {"*.aseprite"})) {
            const Art art = readArt(path);
            for (int index = 0; index < std::ssize(art.frames); ++index) {
                const QString stem = path.section('.', 0, -2);
                const QImage exported(QFile::exists(stem + "_01.png")
                                          ? QString("%1_0%2.png").arg(stem).arg(index + 1)
                                          : stem + ".png");
                // One of these pictures is of a tileset, not of a frame.
                if (exported.size() != frameImage(art, index).size())
                    continue;
                QCOMPARE(path + difference(frameImage(art, index), exported,
                                           art.warnings.empty() ? 0 : 255),
                         path);
                ++compared;
            }
        }
        QCOMPARE(compared, 20);
    }
};

HITSCOPE_SUITE(ReferenceTest)
#include "reference_test.moc"
