#include "document/analysis.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <QTest>

using namespace hitscope;
using namespace hitscope::gui;
using namespace hitscope::test;

class JobLaneTest : public QObject {
    Q_OBJECT

    static auto untilStopped(std::atomic<bool>& started) {
        return [&started](const Progress& progress) -> int {
            for (started = true;; std::this_thread::yield())
                progress.report(0.5);
        };
    }

private slots:
    void theNewestRequestReplacesTheWaitingOne() {
        JobLane lane(JobLane::Running::Finishes);
        std::atomic<bool> started = false;
        std::atomic<bool> released = false;
        std::vector<int> results;
        const auto keep = [&](int result) { results.push_back(result); };
        lane.submit(
            [&](const Progress&) {
                for (started = true; !released;)
                    std::this_thread::yield();
                return 0;
            },
            keep);
        QTRY_VERIFY(started);
        for (const int number : {1, 2, 3})
            lane.submit([number](const Progress&) { return number; }, keep);
        released = true;
        QTRY_VERIFY(!lane.busy());
        QCOMPARE(results, std::vector({0, 3}));
    }

    void aSlowJobGivesWayAndACancelledOneDeliversNothing() {
        JobLane lane;
        std::atomic<bool> started = false;
        int result = 0;
        lane.submit(untilStopped(started), [&](int) { result = -1; });
        QTRY_VERIFY(started);
        lane.submit([](const Progress&) { return 1; }, [&](int value) { result = value; });
        QTRY_COMPARE(result, 1);
        lane.submit([](const Progress&) { return 2; }, [&](int value) { result += value; });
        lane.cancel();
        lane.submit([](const Progress&) { return 10; }, [&](int value) { result += value; });
        QTRY_VERIFY(!lane.busy());
        QCOMPARE(result, 11);
    }

    void aFailureIsReportedAndDestructionStopsTheJob() {
        std::atomic<bool> started = false;
        JobLane lane;
        QString failure;
        connect(&lane, &JobLane::failed, this,
                [&](const Problem& problem) { failure = problem.text(); });
        lane.submit([](const Progress&) -> int { throw InputError("a.png", {}, "broken"); },
                    [](int) {});
        QTRY_COMPARE(failure, "a.png: broken");
        lane.submit(untilStopped(started), [](int) {});
        QTRY_VERIFY(started);
    }

    void answersEndUpThoseOfTheLastEdit() {
        Dice dice(7);
        Document document;
        const Selection selection;
        const Analysis analysis(document, selection);
        document.replace({randomScene(dice, 300, 200, 30)});
        for (int round = 0; round < 300; ++round) {
            document.edit("Move", [&](Scene& scene) {
                scene.sprites.edit(dice.between(0, 299)).pose.position.x += 1.25;
            });
            if (dice.oneIn(10))
                document.editSettings(
                    "Set", [&](Settings& settings) { settings.threshold = dice.between(1, 255); });
            if (dice.oneIn(3))
                QCoreApplication::processEvents();
        }
        QTRY_VERIFY_WITH_TIMEOUT(!analysis.busy(), 120'000);
        const Findings fresh = findAll(PreparedScene(document.scene()));
        QVERIFY(analysis.isCurrent());
        QVERIFY(analysis.answers().findings->pairs == fresh.pairs);
        QVERIFY(analysis.answers().findings->lines == fresh.lines);
    }
};

HITSCOPE_SUITE(JobLaneTest)
#include "job_lane_test.moc"
