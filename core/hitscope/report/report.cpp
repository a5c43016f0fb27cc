#include <hitscope/report/report.h>

#include <hitscope/analysis/scene_findings.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/paint/sheet.h>
#include <hitscope/report/writers.h>

#include <QFileInfo>
#include <QGuiApplication>
#include <QRegularExpression>

namespace hitscope {

namespace {

class PngWriter final : public ReportWriter {
public:
    void add(const ReportPart& part, const Progress& /*progress*/) override {
        ++parts_;
        if (parts_ == 1 && part.overview)
            bytes_ = encodePng(part.overview(part.name));
        else if (parts_ == 1 && part.failure)
            bytes_ = encodePng(renderStudySheet("Undecided", {part.failure->text()}, {}));
    }

    QByteArray finish() override {
        if (parts_ != 1 || bytes_.isEmpty())
            throw InputError({}, {}, "a PNG report shows one scene; use html for several");
        return bytes_;
    }

private:
    int parts_ = 0;
    QByteArray bytes_;
};

} // namespace

QStringList reportFormatWords() {
    return {"text", "json", "csv", "html", "junit", "png"};
}

std::optional<ReportFormat> reportFormatOf(const QString& path) {
    const QStringList extensions{"txt", "json", "csv", "html", "xml", "png"};
    const qsizetype index = extensions.indexOf(QFileInfo(path).suffix().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<ReportFormat>(index));
}

bool isReport(const QByteArray& text) {
    static const QStringList starts{
        R"re(\{\s*"version": \d+,\s*("scene"|"study"|"ticks"|"unreadable"|"settings": \{"threshold"))re",
        R"re(\xef\xbb\xbf(kind,a,b,verdict|file,frame,kind,severity),)re",
        R"re(<\?xml[^>]*>\s*<testsuites name="hitscope">)re",
        "<!DOCTYPE html>.*<title>Hitscope report: "};
    static const QRegularExpression start("\\A(" + starts.join('|') + ')',
                                          QRegularExpression::DotMatchesEverythingOption);
    return QString::fromLatin1(text.left(1 << 14)).contains(start);
}

QStringList withImpliedFaults(QStringList failOn) {
    if (failOn.contains("leaks"))
        failOn << "gaps";
    return failOn;
}

QStringList listFailingFaults(const ReportOptions& options) {
    QStringList faults;
    if (options.failOnMissed)
        faults << "missed";
    if (options.failOnPhantom)
        faults << "phantom";
    return faults + withImpliedFaults(options.failOnOthers);
}

void formatInParallel(const FindingList& list, const Progress& progress,
                      const std::function<void(const Finding&, QByteArray&)>& write,
                      const std::function<void(const QByteArray&)>& take) {
    constexpr std::size_t batchSize = 4096;
    std::vector<QByteArray> texts;
    for (std::size_t first = 0; first < list.size; first += batchSize) {
        texts.resize(std::min(list.size - first, batchSize));
        parallelFor(texts.size(), {.stop = progress.stop, .threads = progress.threads},
                    [&](std::size_t index) {
                        texts[index].truncate(0);
                        write(list.at(first + index), texts[index]);
                    });
        std::ranges::for_each(texts, take);
    }
}

ReportPart makeReportPart(const SceneReport& report) {
    const Findings& findings = report.findings;
    const LeakReport* leaks = report.leaks.get();
    const SceneOverlay* overlay = leaks != nullptr ? &leaks->overlay : nullptr;
    std::vector<Figure> figures = settingsFigures(findings.scene.settings());
    std::ranges::move(summaryFigures(findings), std::back_inserter(figures));
    std::vector<FindingList> lists = makeFindingLists(findings);
    lists.front() = unreadInputs(findings.scene.scene(), report.untested);
    if (leaks != nullptr && leaks->openings) {
        figures.push_back({"summary/leaks", leaks->leakCount});
        lists.insert(lists.begin() + 1, *leaks->openings);
    }
    const auto illustrate = [&findings, leaks](const Finding& finding, int side) {
        if (leaks != nullptr)
            if (std::optional<Illustration> closeUps = leaks->illustrate(finding, side))
                return std::move(*closeUps);
        return illustrateFinding(findings.scene, finding, side);
    };
    return {report.name,
            settingsPhrase(findings.scene.settings()),
            overlay != nullptr ? overlay->summary : summarySentence(findings),
            figures,
            lists,
            [&report, overlay](const QString& title) {
                return renderAnnotatedScene(report.findings, title, overlay);
            },
            illustrate,
            findings.scene.scene().reportNotes,
            report.studies};
}

ReportPart makeReportPart(const Problem& unreadable) {
    return {.name = unreadable.file,
            .lists = {{"unread", "Scenes", "not read", 1,
                       [unreadable](std::size_t) { return unreadFinding(unreadable); }}},
            .failure = unreadable};
}

std::unique_ptr<ReportWriter> makeReportWriter(ReportFormat format, const ReportOptions& options) {
    if ((format == ReportFormat::Html || format == ReportFormat::Png) &&
        qobject_cast<QGuiApplication*>(qApp) == nullptr)
        throw InputError({}, {}, "HTML and PNG reports draw text, so they need a QGuiApplication");
    constexpr std::array writers{makeTextWriter, makeJsonWriter, makeCsvWriter, makeHtmlWriter,
                                 makeJunitWriter};
    return format == ReportFormat::Png ? std::make_unique<PngWriter>()
                                       : writers.at(static_cast<std::size_t>(format))(options);
}

QByteArray writeReport(const std::vector<SceneReport>& scenes, ReportFormat format,
                       const ReportOptions& options) {
    ReportOptions settled = options;
    settled.asList = options.asList || scenes.size() != 1;
    const auto writer = makeReportWriter(format, settled);
    for (const SceneReport& scene : scenes)
        writer->add(makeReportPart(scene), {});
    for (const Problem& problem : options.unreadable)
        writer->add(makeReportPart(problem), {});
    return writer->finish();
}

} // namespace hitscope
