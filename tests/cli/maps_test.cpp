#include <support/sandbox.h>
#include <support/suite.h>

#include <hitscope/io/files.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class MapCommandsTest : public QObject {
    Q_OBJECT

    Sandbox box_;
    /// A room with a hole of 30 px, and a slit between two blocks.
    QString room_ = box_.write(
        "room.hitscope",
        QByteArray("{'hitscope': 2, 'settings': {'sight': 'exact'}, 'board': {'square': 50}, "
                   "'reportNotes': '<b>Level 2</b>',"
                   "'leakNotes': [{'at': [115, 20], 'note': 'By the <stairs>'}], 'sprites': ["
                   "{'id': 'room', 'shape': 'wall', 'thickness': 4, 'blocksSight': true,"
                   "'points': [[100, 20], [20, 20], [20, 200], [200, 200], [200, 20], [130, 20]]},"
                   "{'id': 'blocks', 'rows': ['####.####'], 'scale': [1, 9], 'x': 300, 'y': 100, "
                   "'blocksSight': true}],"
                   "'pieces': [{'id': 'a', 'x': 60, 'y': 60, 'range': 50}, {'id': 'b', 'x': 160, "
                   "'y': 160}]}")
            .replace('\'', '"'));

    static QByteArray at(const QStringList& words, const QString& path) {
        return jsonAt(runCli(words + QStringList{"--format", "json"}).out, path).replace(' ', "");
    }

private slots:
    void gapsListsLooseEndsAndRooms() {
        const QStringList gaps{"gaps", room_};
        QCOMPARE(at(gaps, "looseEnds/0/at") + at(gaps, "looseEnds/0/to") +
                     at(gaps, "looseEnds/0/width"),
                 "[100,20][130,20]30");
        QCOMPARE(at(gaps, "looseEnds/0/square") + at(gaps, "gaps/0/rank") + at(gaps, "looseEnds/1"),
                 "[2,0]2");
        QCOMPARE(at(gaps + QStringList{"--reach", "29"}, "looseEnds/0"), "");
        QCOMPARE(at(gaps + QStringList{"--room", "60,60"}, "room/leaks"), "[1]");
        VERIFY_CONTAINS(runCli(gaps + QStringList{"--reach", "-1"}).err, "--reach");
    }

    void checkGuardsAMapOnlyWhenAsked() {
        QCOMPARE(runCli({"check", room_}).status, 0);
        QCOMPARE(at({"check", room_}, "summary/leaks"), "");
        QCOMPARE(at({"check", room_, "--gaps"}, "summary/leaks"), "2");
        QCOMPARE(at({"check", room_}, "lines/0/outOfView"), "\"range\"");
        const ProgramRun run = runCli({"check", room_, "--fail-on", "leaks", "--format", "junit"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "failures=\"2\"");
        VERIFY_CONTAINS(runCli({"check", room_, "--fail-on", "gaps", "--format", "junit"}).out,
                        "failures=\"1\"");
    }

    void aReportLeadsWithTheLeaks() {
        const QString page = runCli({"check", room_, "--format", "html"}).out;
        VERIFY_CONTAINS(page, "<b>2</b>leaks");
        VERIFY_CONTAINS(page, "&lt;b&gt;Level 2");
        VERIFY_CONTAINS(page, "By the &lt;stairs&gt;");
        QCOMPARE(page.count("<figcaption>Close up"), 2);
    }

    void aMendedMapExportsAndImportsClosed() {
        const QByteArray before = readFile(room_);
        QCOMPARE(runCli({"mend", room_, "-o", box_.path("mended.hitscope")}).status, 0);
        QCOMPARE(readFile(room_), before);
        QCOMPARE(runCli({"export", box_.path("mended.hitscope"), "--to", "uvtt", "-o",
                         box_.path("map.uvtt")})
                     .status,
                 0);
        QCOMPARE(runCli({"import", box_.path("map.uvtt"), "-o", box_.path("back.hitscope")}).status,
                 0);
        for (const char* scene : {"mended.hitscope", "back.hitscope"})
            QCOMPARE(runCli({"gaps", box_.path(scene), "--fail-on", "leaks"}).status, 0);
        VERIFY_CONTAINS(runCli({"export", box_.path("back.hitscope"), "--to", "uvtt", "-o",
                                box_.path("map.uvtt")})
                            .err,
                        "files that were read");
        VERIFY_CONTAINS(runCli({"export", room_, "--to", "mask", "-o", box_.path("mask.json")}).err,
                        "it writes png");
        VERIFY_CONTAINS(runCli({"export", room_, "--to", "godot4"}).err, "foundry");
        VERIFY_CONTAINS(runCli({"export", box_.path("map.uvtt"), "--to", "foundry"}).err, "import");
    }

    void safestepNamesThePlace() {
        const QStringList safestep{"safestep", room_};
        // The walls are 4 px thick, but round outside their corners.
        QCOMPARE(at(safestep, "step"), "3");
        QVERIFY(!at(safestep, "at/1").isEmpty());
        QVERIFY(!at(safestep, "witness/1/1").isEmpty());
        QCOMPARE(runCli(safestep +
                        QStringList{"--sight", "stepped", "--step", "3", "--fail-on", "unsafe"})
                     .status,
                 0);
        QCOMPARE(runCli(safestep +
                        QStringList{"--sight", "stepped", "--step", "4", "--fail-on", "unsafe"})
                     .status,
                 1);
        QCOMPARE(at({"visibility", room_, "b", "--sight", "stepped"}, "safeStep"), "3");
    }

    void visibilityTakesSeveralEyesWithTheirOwnViews() {
        QCOMPARE(at({"visibility", room_, "a"}, "range"), "50");
        QCOMPARE(at({"visibility", room_}, "eyes/0/visible"),
                 at({"visibility", room_, "a"}, "visible"));
        QCOMPARE(at({"visibility", room_, "a", "b", "--area", "30,30,100,100"}, "unseen"), "0");
        QVERIFY(at({"visibility", room_, "a", "b"}, "unseen").toInt() > 10'000);
    }
};

HITSCOPE_SUITE(MapCommandsTest)
#include "maps_test.moc"
