#include <support/fixtures.h>
#include <support/scenes.h>
#include <support/suite.h>

#include <hitscope/io/files.h>
#include <hitscope/io/line_diff.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class LineDiffTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeHasThreeLinesAroundIt() {
        QCOMPARE(formatHunks("a\nb\nc\nd\ne\nf\n", "a\r\nb\r\nc\r\nd\r\nE\r\nf\r\n"),
                 "@@ -2,5 +2,5 @@\n b\n c\n d\n-e\n+E\n f\n");
        QCOMPARE(formatHunks("a\n", "a\r\n"), "");
    }

    void gitAppliesTheHunks() {
        SKIP_ON_WINDOWS("git");
        for (unsigned seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            QByteArray before;
            QByteArray after = "new\n";
            const int kinds = dice.between(2, 90);
            for (int count = dice.between(1, 70); count > 0; --count) {
                const QByteArray line = QByteArray::number(dice.between(0, kinds)) + '\n';
                before += line;
                if (!dice.oneIn(9))
                    after.insert(dice.oneIn(20) ? 0 : after.size(), line);
            }
            const Sandbox box;
            box.write("a", before);
            box.write("patch", QByteArray("--- x/a\n+++ x/a\n" + formatHunks(before, after)));
            QCOMPARE(runProgram("git", {"-C", box.path(), "apply", "patch"}).err, "");
            QCOMPARE(readFile(box.path("a")), after);
        }
    }
};

HITSCOPE_SUITE(LineDiffTest)
#include "line_diff_test.moc"
