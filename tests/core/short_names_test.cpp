#include <support/suite.h>

#include <hitscope/base/short_names.h>

#include <QTest>

using namespace hitscope;

class ShortNamesTest : public QObject {
    Q_OBJECT

private slots:
    void aPathKeepsWhatTellsItApart() {
        QCOMPARE(shortenPaths(
                     {"World/Bat/Hurtbox", "World/Bat2/Hurtbox", "World/Player", "Hurtbox", "a/"}),
                 QStringList({"Bat/Hurtbox", "Bat2/Hurtbox", "Player", "Hurtbox", "a/"}));
    }

    void framesLoseOnlyWholeWordsThatAllShare() {
        QCOMPARE(dropCommonWords({"hero_walk.000.png", "hero_wave.000.png", "hero_walk.001.png"}),
                 QStringList({"walk.000", "wave.000", "walk.001"}));
        QCOMPARE(dropCommonWords({"10", "11"}), QStringList({"10", "11"}));
        QCOMPARE(dropCommonWords({"a_b", "a_b"}), QStringList({"a_b", "a_b"}));
    }
};

HITSCOPE_SUITE(ShortNamesTest)
#include "short_names_test.moc"
