#include <support/suite.h>

#include <hitscope/paint/chart.h>

#include <QTest>

using namespace hitscope;

class ChartTest : public QObject {
    Q_OBJECT

private slots:
    void everyBarHasAColumnInOrder() {
        const Chart chart{.bars = {{1, 0}, {2, 5}, {40, 9}}};
        const QRect area(30, 10, 300, 120);
        QList<int> met;
        for (int x = 0; x < 400; ++x)
            if (const int bar = chartXAt(area, chart, x).value_or(0);
                met.isEmpty() || met.back() != bar)
                met << bar;
        QCOMPARE(met, (QList{0, 1, 2, 40, 0}));
        QVERIFY(!chartXAt(area, {}, 100));
    }
};

HITSCOPE_SUITE(ChartTest)
#include "chart_test.moc"
