#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/formats/art_file.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/png/png_writer.h>

#include <QImageReader>
#include <QTest>
#include <QtEndian>

using namespace hitscope;
using namespace hitscope::test;

class ImagesTest : public QObject {
    Q_OBJECT

    static QImage readFirstFrame(const QString& fixture) {
        return *readArt(fixturePath(fixture)).frames[0].picture->whole();
    }

private slots:
    void readsEachKindByContent() {
        const Sandbox sandbox;
        for (const QString name : {"flag@2x.png", "flag-16-bit.png", "flag.webp", "flag.tiff",
                                   "flag-rle.tga", "flag-palette.tga", "shapes.svg"})
            for (const QString& path :
                 {fixturePath("images/" + name),
                  sandbox.write("Größe 1.JPG", fixtureBytes("images/" + name))}) {
                const Art art = readArt(path);
                QCOMPARE(art.frames.size(), 1U);
                QCOMPARE(name + letters(*art.frames[0].picture), name + "rg./b.w");
                QVERIFY(art.hasAlpha);
                QCOMPARE(joinProblems(art.warnings), "");
                QCOMPARE(classifyFile(path), FileKind::Art);
            }
    }

    void knowsWhatHasNoAlpha() {
        const Art art = readArt(fixturePath("images/solid.bmp"));
        QCOMPARE(listFrames(art), QStringList("solid=rgk/bkw"));
        QVERIFY(!art.hasAlpha);
    }

    void turnsAJpegAsABrowserDoes() {
        const QImage image = readFirstFrame("images/turned.jpg");
        QCOMPARE(image.size(), QSize(8, 16));
        QVERIFY(qGray(image.pixel(4, 2)) > 240);
        QVERIFY(qGray(image.pixel(4, 13)) < 15);
    }

    void readsAnimations() {
        for (const QString name : {"film.png", "film.webp"}) {
            const Art art = readArt(fixturePath("images/" + name));
            QCOMPARE(listFrames(art), QStringList({"0=rr./...", "1=rr./.g.", "2=..b/.g."}));
            QCOMPARE(art.frames[0].milliseconds, 100);
            QCOMPARE(art.frames[2].milliseconds, 50);
        }
    }

    void disposesOfGifFrames() {
        const Art art = readArt(fixturePath("images/disposal.gif"));
        QCOMPARE(listFrames(art),
                 QStringList({"0=rrr/rrr", "1=grr/rrr", "2=rrr/rbb", "3=rwr/r.."}));
        QCOMPARE(art.frames[1].milliseconds, 200);
        QCOMPARE(joinProblems(art.warnings), "");
    }

    void saysWhenAFileIsCutShort() {
        const Sandbox sandbox;
        const auto cut = [&](const QString& name, int bytes) {
            return sandbox.write(name, fixtureBytes("images/" + name).chopped(bytes));
        };
        VERIFY_CONTAINS(joinProblems(readArt(cut("disposal.gif", 5)).warnings),
                        "cut short or broken after 3 whole frames");
        VERIFY_CONTAINS(joinProblems(readArt(cut("film.png", 20)).warnings),
                        "it has 2 of its 3 frames");
        QCOMPARE(readArt(cut("disposal.gif", 5)).frames.size(), 3U);
        VERIFY_CONTAINS(catchRefusal([&] { readArt(cut("turned.jpg", 12)); }), "cut short");
        // Without its end marker it still has every pixel.
        QCOMPARE(listFrames(readArt(cut("turned.jpg", 2))),
                 listFrames(readArt(fixturePath("images/turned.jpg"))));
        for (const QString name : {"flag@2x.png", "film.webp", "flag-rle.tga", "layers.aseprite"}) {
            const QString refusal = catchRefusal([&] { readArt(cut(name, 22)); });
            VERIFY_CONTAINS(refusal, name);
            VERIFY_CONTAINS(refusal, "cut short");
        }
    }

    void namesWhatItLeavesOut() {
        VERIFY_CONTAINS(joinProblems(readArt(fixturePath("images/pages.tiff")).warnings),
                        "it holds 4 images");
        const Sandbox sandbox;
        const QString path = sandbox.write(
            "a.svg", QByteArray("<svg width='2' height='2'><clipPath id='c'/></svg>"));
        VERIFY_CONTAINS(joinProblems(readArt(path).warnings), "<clipPath> is not drawn");
    }

    void drawsTheSameOfAnSvgWithEveryQt() {
        const Sandbox sandbox;
        const Art art = readArt(sandbox.write(
            "a.svg",
            QByteArray("<svg xmlns='http://www.w3.org/2000/svg' width='3' height='1'>"
                       "<mask id='left'><rect width='1' height='1' fill='white'/></mask>"
                       "<rect width='2' height='1' fill='red' mask='url(#left)'/></svg>")));
        QCOMPARE(letters(*art.frames[0].picture), "rr.");
        VERIFY_CONTAINS(joinProblems(art.warnings), "<mask> is not drawn");
    }

    void mixesNoColoursInAnIndexedAsepriteFile() {
        const QImage image = readFirstFrame("images/indexed.aseprite");
        QCOMPARE(image.pixel(0, 0), qRgb(255, 0, 0));
        QCOMPARE(image.pixel(1, 0), qRgba(0, 0, 255, 40));
        QCOMPARE(image.pixel(2, 0), qRgb(255, 0, 0));
    }

    void flattensAsepriteLayers() {
        const Art art = readArt(fixturePath("images/layers.aseprite"));
        QCOMPARE(listFrames(art), QStringList({"0=rg./b.w", "1=wg./b.w", "2=rg./..."}));
        QCOMPARE(describeAnimations(art), QStringList({"bounce=0,1,2,1", "back=2,1"}));
        QCOMPARE(art.frames[2].milliseconds, 102);
        QVERIFY(!art.frames[0].pivot);
        QCOMPARE(art.frames[2].pivot, Vec2({2, 2}));
        VERIFY_CONTAINS(joinProblems(art.warnings), "blend mode of the layer \"top\"");
    }

    void keepsAsepriteAlphaExact() {
        // 128 · 128 / 255 is 64. The group is flattened first, so its two layers make 128 and not
        // 192.
        const QImage faded = readFirstFrame("images/opacity.aseprite");
        QCOMPARE(faded.pixel(0, 0), qRgba(255, 0, 0, 64));
        QCOMPARE(qAlpha(faded.pixel(1, 0)), 128 + 64 - 32);
        QCOMPARE(faded.pixel(2, 0), qRgba(0, 0, 255, 128));
        QCOMPARE(readFirstFrame("images/grey.aseprite").pixel(1, 0), qRgba(90, 90, 90, 7));
    }

    void flipsAsepriteTiles() {
        QCOMPARE(letters(readFirstFrame("images/tiles.aseprite")), "rg..grrb/b....bg.");
    }

    void readsPastQtsCapOnAllocationAndLeavesItAlone() {
        const Sandbox sandbox;
        QStringList paths;
        for (const char* suffix : {"png", "jpg", "bmp", "tiff", "ppm", "pgm"})
            for (const QImage::Format format :
                 {QImage::Format_ARGB32, QImage::Format_RGB32, QImage::Format_Grayscale8,
                  QImage::Format_Indexed8, QImage::Format_Mono, QImage::Format_RGBA64,
                  QImage::Format_Grayscale16}) {
                const QString path = sandbox.path(QString("%1.%2").arg(format).arg(suffix));
                QVERIFY(blankImage(700, 500).convertToFormat(format).save(path));
                paths << path;
            }
        const int usual = QImageReader::allocationLimit();
        QImageReader::setAllocationLimit(1);
        const auto restore = qScopeGuard([usual] { QImageReader::setAllocationLimit(usual); });
        for (const QString& path : paths)
            QCOMPARE(catchRefusal([&] { readArt(path); }), "");
        QCOMPARE(QImageReader::allocationLimit(), 1);
    }

    void aPngWrittenInStripsHasEveryPixel() {
        Dice dice(5);
        for (const int height : {1, 256, 257, 700}) {
            QImage noise = blankImage(dice.between(1, 300), height);
            for (int y = 0; y < height; ++y)
                for (int x = 0; x < noise.width(); ++x)
                    noise.setPixel(x, y, qRgba(dice.between(0, 255), x, y, dice.between(0, 255)));
            const QByteArray png =
                encodePngInStrips({-7, 9, noise.width(), height}, [&](const Box& strip) {
                    return noise.copy(strip.x + 7, strip.y - 9, strip.width, strip.height);
                });
            QCOMPARE(QImage::fromData(png), noise);
            // Unlike Qt's PNG reader, this insists on the checksum.
            QByteArray stream;
            for (qsizetype at = 8; at < png.size();) {
                const auto size = qFromBigEndian<qint32>(png.constData() + at);
                if (png.mid(at + 4, 4) == "IDAT")
                    stream += png.mid(at + 8, size);
                at += size + 12;
            }
            const int rawSize = (4 * noise.width() + 1) * height;
            QCOMPARE(qUncompress(toBigEndianBytes(rawSize) + stream).size(), rawSize);
        }
    }

    void classifiesByContent() {
        const Sandbox sandbox;
        const QList<std::pair<QString, FileKind>> kinds{
            {"atlases/object.json", FileKind::Art},
            {"atlases/starling.xml", FileKind::Art},
            {"atlases/old.atlas", FileKind::Art},
            {"tiled/tiles.tsx", FileKind::Art},
            {"tiled/town.tmx", FileKind::Level},
            {"tiled/encoding-array.tmj", FileKind::Level},
            {"levels/world.ldtk", FileKind::Level},
            {"levels/room.uvtt", FileKind::Level},
            {"scenes/everything.hitscope", FileKind::Scene},
            {"traces/spreadsheet.csv", FileKind::Trace},
            {"traces/lines.jsonl", FileKind::Trace}};
        for (const auto& [name, kind] : kinds) {
            const QByteArray bytes = fixtureBytes(name);
            const QString wide = QChar(0xfeff) + QString::fromUtf8(bytes);
            for (const QByteArray& form :
                 {bytes, QByteArray(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size())})
                QVERIFY2(classifyFile(sandbox.write("file.png", form)) == kind, qPrintable(name));
        }
        QCOMPARE(classifyFile(sandbox.write("notes.txt", QByteArray("hello"))), FileKind::Unknown);
        QCOMPARE(classifyFile(sandbox.path()), FileKind::Unknown);
        QCOMPARE(classifyFile(sandbox.write("empty.TMX", QByteArray())), FileKind::Level);
    }
};

HITSCOPE_SUITE(ImagesTest)
#include "images_test.moc"
