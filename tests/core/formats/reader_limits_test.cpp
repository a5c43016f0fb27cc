// Each file here is small, and would cost gigabytes or hours if its limit were checked late.
#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/reading.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class ReaderLimitsTest : public QObject {
    Q_OBJECT

    QString artRefusal(const QByteArray& bytes) const {
        return catchRefusal([&] { readArt(sandbox.write("art", bytes)); });
    }
    QString mapRefusal(const QByteArray& content) const {
        return catchRefusal([&] {
            readLevel(
                sandbox.write("map", "<map width='1' height='1' tilewidth='1' tileheight='1'>" +
                                         content + "</map>"));
        });
    }
    static QByteArray patched(const QString& fixture, int at, const QByteArray& hex) {
        return fixtureBytes(fixture).replace(at, hex.size() / 2, QByteArray::fromHex(hex));
    }

    Sandbox sandbox;

private slots:
    void initTestCase() { copyFixtures("tiled", sandbox); }

    void capsTheSideOfAnImage() {
        for (const QByteArray& bytes :
             {patched("images/flag@2x.png", 16, "00004001"),
              patched("images/disposal.gif", 6, "0140"), patched("images/flag-rle.tga", 12, "0140"),
              patched("images/solid.bmp", 18, "0140"), patched("images/layers.aseprite", 8, "0140"),
              QByteArray("<svg width='16385' height='2'/>")})
            VERIFY_CONTAINS(artRefusal(bytes),
                            "the image is 16385×2 px, and the limit for a side is 16,384 px");
        VERIFY_CONTAINS(artRefusal("flag.png\na\nbounds:0,0,1,1\noffsets:0,0,20000,1"),
                        "the limit for a side");
    }

    void capsTheOffsetOfALayer() {
        VERIFY_CONTAINS(mapRefusal("<objectgroup name='things' offsetx='1e12'/>"), "offsetx");
    }

    void capsThePixelsOfAllFrames() {
        for (const QByteArray& bytes : {patched("images/film.png", 16, "0000400000004000"),
                                        patched("images/disposal.gif", 6, "00400040"),
                                        patched("images/layers.aseprite", 8, "00400040")})
            VERIFY_CONTAINS(artRefusal(bytes), "the limit is 335,544,320");
    }

    void countsTilesThatOverhangTheCanvas() {
        const int tileSize = fixtureBytes("images/tiles.aseprite").indexOf("\x23\x20") + 14;
        VERIFY_CONTAINS(artRefusal(patched("images/tiles.aseprite", tileSize, "ffffffff")),
                        "layered pixels, and the limit");
    }

    void capsThePixelsOfAllDataUris() {
        ReadContext reading;
        PixelBudget& pixels = reading.pixels();
        pixels.spend({}, 4096, 4096, 19);
        pixels.spend({}, 4096, 4095);
        const QString uri = pngDataUri(blankImage(64, 64));
        QCOMPARE(decodeDataUri(uri, reading).width(), 64);
        VERIFY_CONTAINS(catchRefusal([&] { decodeDataUri(uri, reading); }),
                        "the limit is 335,544,320");
    }

    void doesNotPadRowsInMemory() {
        QStringList rows(limits::side, "#");
        rows.back() = QString(limits::side, '#');
        const PicturePtr picture = rowsPicture(rows);
        QVERIFY(picture->whole() == nullptr);
        QCOMPARE(letters(picture->read({0, limits::side - 2, 3, 2})), "?../???");
        QVERIFY(!picture->mayShow({1, 0, 100, 100}));
    }

    void capsFrames() {
        VERIFY_CONTAINS(catchRefusal([] {
                            gridCells({1, 1}, 4096, 4096);
                        }),
                        "the limit is 262,144");
    }

    void capsCellsAndUnpackedBytes() {
        const auto layer = [](const QByteArray& side, const QByteArray& plain) {
            return "<layer width='" + side + "' height='" + side +
                   "'><data encoding='base64' compression='zlib'>" +
                   qCompress(plain).mid(4).toBase64() + "</data></layer>";
        };
        VERIFY_CONTAINS(mapRefusal(layer("100000", "a")),
                        "10,000,000,000 cells, and the limit is 134,217,728");
        VERIFY_CONTAINS(mapRefusal(layer("10000", "a")), "more than the limit of 256 MB");
        VERIFY_CONTAINS(mapRefusal(layer("2", QByteArray(1 << 20, 0))),
                        "holds more than the 16 bytes");
        VERIFY_CONTAINS(mapRefusal(QByteArray("<objectgroup/>").repeated(5000)),
                        "layers, and the limit is 4,096");
    }

    void capsTilesThatPileUp() {
        sandbox.write("large.png", blankImage(1024, 1024));
        VERIFY_CONTAINS(
            mapRefusal(
                "<tileset firstgid='1'><tile id='0'><image source='large.png'/></tile></tileset>"
                "<layer width='100' height='100'><data encoding='csv'>" +
                QByteArray("1,").repeated(10'000) + "</data></layer>"),
            "more than the limit of 256 deep");
    }

    void capsNesting() {
        const auto nested = [](const QByteArray& tag, int depth) {
            return ('<' + tag + '>').repeated(depth) + ("</" + tag + '>').repeated(depth);
        };
        QCOMPARE(mapRefusal(nested("group", 63)), "");
        VERIFY_CONTAINS(mapRefusal(nested("group", 64)), "limit of 64 levels");
        VERIFY_CONTAINS(artRefusal("<svg>" + nested("g", 100'000) + "</svg>"),
                        "limit of 64 levels");
    }

    void stopsAtCycles() {
        VERIFY_CONTAINS(artRefusal("<svg><g id='a'><use href='#a'/></g></svg>"), "cycle");
        QByteArray doubling = "<svg><g id='0'/>";
        for (int level = 1; level < 40; ++level)
            doubling += QString("<g id='%1'><use href='#%2'/><use href='#%2'/></g>")
                            .arg(level)
                            .arg(level - 1)
                            .toUtf8();
        VERIFY_CONTAINS(artRefusal(doubling + "</svg>"), "the limit is 1,000,000");
        VERIFY_CONTAINS(mapRefusal("<tileset firstgid='1' source='map'/>"),
                        "this is not a Tiled tileset");
        VERIFY_CONTAINS(mapRefusal("<objectgroup><object template='map'/></objectgroup>"),
                        "this is not a Tiled template");
        VERIFY_CONTAINS(artRefusal("art\na\nbounds:0,0,1,1"),
                        "this is a libGDX atlas, and an image is needed here");
    }

    void stopsEntitiesThatMultiply() {
        QByteArray entities = "<!DOCTYPE map [<!ENTITY e0 'aaaaaaaaaa'>";
        for (int level = 1; level < 12; ++level)
            entities += QString("<!ENTITY e%1 '%2'>")
                            .arg(level)
                            .arg(QString("&e%1;").arg(level - 1).repeated(10))
                            .toUtf8();
        const QString path = sandbox.write("a.tmx", entities + "]><map name='&e11;'/>");
        VERIFY_CONTAINS(catchRefusal([&] { readLevel(path); }), "line 1");
    }
};

HITSCOPE_SUITE(ReaderLimitsTest)
#include "reader_limits_test.moc"
