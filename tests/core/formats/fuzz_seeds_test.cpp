#include <fuzz/targets.h>
#include <support/fixtures.h>
#include <support/suite.h>

#include <QDir>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class FuzzSeedsTest : public QObject {
    Q_OBJECT

private slots:
    /// A seed that is refused would lead the fuzzer nowhere.
    void acceptsEverySeed() {
        for (const QString& name : FuzzTarget::names()) {
            const FuzzTarget target(name);
            for (const QString& file : QDir(fixturePath(name)).entryList(QDir::Files))
                if (!file.endsWith(".tx") && !file.endsWith(".tres") &&
                    (file != "tiles.png" || name == "tiled" || name == "levels"))
                    QVERIFY2(target.accepts(fixtureBytes(name + '/' + file)), qPrintable(file));
        }
    }
};

HITSCOPE_SUITE(FuzzSeedsTest)
#include "fuzz_seeds_test.moc"
