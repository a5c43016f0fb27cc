#include "support/sandbox.h"
#include "support/suite.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/scene/picture.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

/// Runs the console with a cap on its data, which no sanitizer's runtime can live with.
class MemoryTest : public QObject {
    Q_OBJECT

    static ProgramRun runWithin(int megabytes, const QStringList& words) {
        return runProgram(
            "sh", QStringList{"-c", QString("ulimit -d %1 && exec \"$@\"").arg(megabytes << 10),
                              "sh", HITSCOPE_BIN_DIR "/hitscope-cli"} +
                      words);
    }

    /// Each sprite has a file of its own, and every other one is the page of an atlas.
    QString sceneOfPages(int count) const {
        QByteArrayList sprites;
        for (int index = 0; index < count; ++index) {
            const QString name = QString::number(index);
            box_.write(name + ".png", page_);
            box_.write(name + ".atlas", name.toUtf8() + ".png\nall\nbounds:0,0,8,8\n");
            sprites << QString(R"({"id": "%1", "image": "%1.%2", "collides": false})")
                           .arg(name, index % 2 == 0 ? "png" : "atlas")
                           .toUtf8();
        }
        return box_.write("pages.hitscope",
                          R"({"hitscope": 1, "sprites": [)" + sprites.join(',') + "]}");
    }

    Sandbox box_;
    QByteArray page_ = encodePng(blankImage(4096, 4096));

private slots:
    void initTestCase() { SKIP_ON_WINDOWS("ulimit"); }

    void manyScenesNeedNoMoreThanOne() {
        box_.write("many/page.png", page_);
        for (int index = 0; index < 8; ++index)
            box_.write(
                QString("many/%1.hitscope").arg(index),
                QByteArray(R"({"hitscope": 1, "sprites": [{"id": "a", "image": "page.png"}]})"));
        for (const char* format : {"json", "html"})
            QCOMPARE(runWithin(400, {"check", box_.path("many"), "--format", format}).status, 0);
    }

    void tooMuchArtIsRefusedBeforeItIsDecoded() {
        const ProgramRun run = runWithin(400, {"check", sceneOfPages(70)});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "pages.hitscope: the art comes to 1,174,405,120 pixels, and the "
                                 "limit for a scene is 1,073,741,824");
    }

    void aLackOfMemoryIsNotBlamedOnAFile() {
        const ProgramRun run = runWithin(400, {"check", sceneOfPages(10)});
        QCOMPARE(run.status, 2);
        QCOMPARE(run.err, "error: " + box_.path("pages.hitscope") +
                              ": there is not enough memory for this\n");
    }

    void tooManyValuesAreRefusedBeforeTheyAreBuilt() {
        const QString path =
            box_.write("values.hitscope",
                       R"({"hitscope": 1, "x": [)" + QByteArray("0,").repeated(12'000'000) + "0]}");
        VERIFY_CONTAINS(runWithin(150, {"check", path}).err,
                        "more than the limit of 12,000,000 JSON values");
    }
};

HITSCOPE_SUITE(MemoryTest)
#include "memory_test.moc"
