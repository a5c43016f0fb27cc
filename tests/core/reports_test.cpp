#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/study.h>

#include <QTest>

#include <latch>

using namespace hitscope;
using namespace hitscope::test;

class ReportsTest : public QObject {
    Q_OBJECT

    /// "lost" has no art. Nothing lies between p and q, and the wall lies between p and r.
    static Scene withLostArt(const QByteArray& more) {
        const QByteArray text =
            "{'hitscope': 1, 'sprites': [{'id': 'lost', 'image': 'gone.png', 'blocksSight': true},"
            "{'id': 'wall', 'rows': ['#'], 'x': 5, 'blocksSight': true}],"
            "'pieces': [{'id': 'p'}, {'id': 'q', 'y': 9}, {'id': 'r', 'x': 9}], 'lines': []" +
            more + '}';
        return parseScene(QByteArray(text).replace('\'', '"'), "a.hitscope").scene;
    }

private slots:
    void aPinOnUnreadArtIsUndecided() {
        const Findings findings =
            findAll(PreparedScene(withLostArt(", 'expect': [{'pair': ['lost', 'wall'], 'touch': "
                                              "false}, {'line': ['p', 'q'], 'sees': true},"
                                              "{'line': ['lost', 'r'], 'sees': false}, {'line': "
                                              "['p', 'r'], 'sees': false}, {'line': ['p', "
                                              "'r'], 'sees': true}]")));
        const auto report = [&](ReportFormat format) {
            return writeReport({{"a", findings}}, format);
        };
        QStringList outcomes;
        for (int index = 0; index < 5; ++index)
            outcomes << jsonAt(report(ReportFormat::Json), QString("expect/%1/holds").arg(index)) +
                            (findings.whyUndecided(index).isEmpty() ? "" : "?");
        QCOMPARE(outcomes.join(' '), "false? false? false? true false");
        QCOMPARE(jsonAt(report(ReportFormat::Json), "expect/0/undecided"), "true");
        VERIFY_CONTAINS(report(ReportFormat::Text),
                        "5 expectations: 1 held, 1 failed, 3 undecided.");
        VERIFY_CONTAINS(report(ReportFormat::Junit), "tests=\"6\" failures=\"1\" errors=\"4\"");
    }

    void everyFormatSaysWhatCouldNotBeRead() {
        const PreparedScene scene(withLostArt({}));
        for (const ReportFormat format : {ReportFormat::Text, ReportFormat::Json, ReportFormat::Csv,
                                          ReportFormat::Html, ReportFormat::Junit})
            VERIFY_CONTAINS(writeReport({{"a", findAll(scene)}}, format),
                            "gone.png: there is no such file");

        const QImage picture = renderAnnotatedScene(findAll(scene), "a");
        int reddish = 0;
        for (int x = 0; x < picture.width(); ++x)
            reddish += qRed(picture.pixel(x, 63)) > qBlue(picture.pixel(x, 63)) + 60 ? 1 : 0;
        QVERIFY(reddish > 50);

        const Study& gaps = *std::ranges::find(allStudies(), "gaps", &Study::command);
        for (const ReportFormat format :
             {ReportFormat::Text, ReportFormat::Json, ReportFormat::Html})
            VERIFY_CONTAINS(writeStudy(gaps, gaps.run({scene}, {}), "a", format),
                            "gone.png: there is no such file");
    }

    void aNewKindOfFindingNeedsNoNewWriter() {
        Finding stray{.kind = "stray",
                      .severity = Severity::Warning,
                      .verdict = "speck",
                      .fault = "missed",
                      .subjects = {"bat"},
                      .place = {1, 2, 3, 4},
                      .figures = {{"speck/area", 7, "Size", " px"}, {"speck/far", true}},
                      .sentence = "bat has a speck.",
                      .name = "strays of bat"};
        const ReportPart part{
            .name = "a",
            .lists = {{"strays", "Strays", "found", 1, [&](std::size_t) { return stray; }}}};
        const auto report = [&](ReportFormat format) {
            const auto writer = makeReportWriter(format, {.failOnMissed = true});
            writer->add(part, {});
            return writer->finish();
        };
        QCOMPARE(report(ReportFormat::Text),
                 "a\n\nStrays\n  speck    bat has a speck.\n           Size: 7 px\n");
        QCOMPARE(jsonAt(report(ReportFormat::Json), "strays"),
                 R"([{"speck": {"area": 7, "far": true}}])");
        VERIFY_CONTAINS(report(ReportFormat::Csv), "\r\nstray,bat,,speck,1,2,3,4,7,,,,,,,,a\r\n");
        VERIFY_CONTAINS(report(ReportFormat::Junit), "<failure message=\"bat has a speck.\">");
        VERIFY_CONTAINS(report(ReportFormat::Html),
                        "bat has a speck.</h3><dl><div><dt>Size</dt><dd>7 px</dd>");
        VERIFY_CONTAINS(report(ReportFormat::Html), "<option value=\"strays\">");
        QCOMPARE(listFailureSentences(part.lists, {"missed"}), QStringList("bat has a speck."));
        QCOMPARE(listFailureSentences(part.lists, {"gaps"}), QStringList());
    }

    void theWorstOfSeveralScenesComesFirst() {
        const auto touching = [](const char* id, const char* rows) {
            return SceneReport{
                id, findAll(PreparedScene({.sprites = {makeTestSprite(id, {rows}),
                                                       makeTestSprite("block", {"####"})}}))};
        };
        const QByteArray page =
            writeReport({touching("hit", "#"), touching("miss", ".#"), touching("worse", ".##")},
                        ReportFormat::Html);
        QVERIFY(page.indexOf("worse and block") < page.indexOf("miss and block"));
        QVERIFY(page.indexOf("miss and block") < page.indexOf("hit and block"));
        QCOMPARE(page.count("<div class=\"slices\">"), 3);
    }

    void theFirstBatchDoesNotRunAlone() {
        // Each waits for the other, so this ends only if the two run at once.
        std::latch both(2);
        parallelFor(2, {.threads = 2}, [&](std::size_t) { both.arrive_and_wait(); });
        QVERIFY(both.try_wait());
    }
};

HITSCOPE_SUITE(ReportsTest)
#include "reports_test.moc"
