#include "reporting.h"

#include "terminal.h"

#include <hitscope/base/error_context.h>
#include <hitscope/scene/engine_shapes.h>
#include <hitscope/scene/unread.h>
#include <hitscope/sight/obstacle_layer.h>
#include <hitscope/studies/gaps/gaps_study.h>

namespace hitscope::cli {

QStringList describeFailures(const QString& name, const std::vector<FindingList>& lists,
                             const QStringList& failOn) {
    QStringList failures = listFailureSentences(lists, failOn);
    for (QString& failure : failures)
        failure.prepend("failed: " + name + ": ");
    return failures;
}

Exit printFailures(const QStringList& failures) {
    std::ranges::for_each(failures, printMessage);
    return failures.isEmpty() ? Exit::Done : Exit::Failed;
}

Option failOnMissedOption() {
    return {"fail-on", "KIND",
            "also exit with 1 when the game misses a contact or an obstacle (missed), or has a "
            "false hit (phantom); join kinds with commas"};
}

void deliverErrorReport(const Invocation& invocation, const Problem& error) {
    const bool toFile = invocation.has("output") && invocation.text("output") != "-";
    if (error.file.isEmpty() || error.file == invocation.text("output") ||
        (!toFile && invocation.reportFormat() == ReportFormat::Text))
        return;
    invocation.deliver(writeReport({}, invocation.reportFormat(), {.unreadable = {error}}));
}

std::optional<PreparedScene> sceneWithEngineShapes(const PreparedScene& scene) {
    std::optional<Scene> inGame = withEngineShapes(scene.scene());
    return inGame ? std::optional(scene.updated(std::move(*inGame))) : std::nullopt;
}

QStringList engineShapesAdvice(const Scene& scene) {
    QStringList sentences{
        "This passes with the shapes in Hitscope, and fails with those that the game loads."};
    for (const int index : spritesWithDifferingCopies(scene))
        sentences << describeCopyMismatch(scene.sprites[index]);
    return sentences;
}

SceneReporter::SceneReporter(const Invocation& invocation, bool asList, Walls walls)
    : invocation_(invocation), walls_(walls) {
    const QStringList wallFaults =
        walls == Walls::Ignored ? QStringList() : QStringList{"gaps", "leaks"};
    QStringList failOn =
        invocation.choices("fail-on", QStringList{"missed", "phantom"} + wallFaults);
    options_ = {.colour = !invocation.has("output") && outputTakesColour(),
                .failOnMissed = failOn.removeAll("missed") > 0,
                .asList = asList,
                .failOnPhantom = failOn.removeAll("phantom") > 0,
                .failOnOthers = failOn};
    writer_ = makeReportWriter(invocation.reportFormat(), options_);
    if (!invocation.has("output"))
        writer_->spill = printResult;
    // Refuse a mistyped value once here, and not again for each scene.
    readLeakOptions(invocation);
}

std::shared_ptr<const LeakReport> SceneReporter::searchWalls(const QString& name,
                                                             const Findings& findings) const {
    const ReportFormat format = invocation_.reportFormat();
    if (invocation_.has("gaps") || invocation_.has("max-width") || invocation_.has("reach") ||
        !options_.failOnOthers.isEmpty())
        return reportLeaks(findings, readLeakOptions(invocation_),
                           terminalProgress("Searching " + name));
    const bool isForPeople = walls_ == Walls::MayBeSearched &&
                             (format == ReportFormat::Html || format == ReportFormat::Png);
    return isForPeople ? reportLeaksIfMap(findings, {}, terminalProgress("Searching " + name))
                       : nullptr;
}

SceneReport SceneReporter::analyseScene(const QString& name, const PreparedScene& scene) const {
    SceneReport report{name};
    report.findings = withFileInErrors(
        name, [&] { return findAll(scene, terminalProgress("Checking " + name)); });
    report.leaks = withFileInErrors(name, [&] { return searchWalls(name, report.findings); });
    return report;
}

bool SceneReporter::lacksObstacles(const PreparedScene& scene) const {
    return !options_.failOnOthers.isEmpty() &&
           whyUntestable(scene.scene(), Question::Sight).isEmpty() && !hasSolidObstacle(scene);
}

void SceneReporter::add(const QString& name, const PreparedScene& scene, const Problems& untested) {
    const QStringList failOn = listFailingFaults(options_);
    SceneReport report = analyseScene(name, scene);
    QStringList failures = describeFailures(name, makeReportPart(report).lists, failOn);
    const bool testsHits = options_.failOnMissed || options_.failOnPhantom;
    if (const auto inGame =
            failures.isEmpty() && testsHits ? sceneWithEngineShapes(scene) : std::nullopt) {
        SceneReport engineReport = analyseScene(name, *inGame);
        failures = describeFailures(name, makeReportPart(engineReport).lists, failOn);
        if (!failures.isEmpty()) {
            report = std::move(engineReport);
            failures << engineShapesAdvice(scene.scene());
        }
    }
    report.untested = untested;
    std::ranges::for_each(untested, printProblem);
    const ReportPart part = makeReportPart(report);
    writer_->add(part, terminalProgress("Reporting on " + name));
    failures_ << failures;
    if (const std::optional<Finding> undecided = firstUndecided(part.lists)) {
        isDecided_ = false;
        // Reading the scene has already given an error for art and levels.
        const Scene& values = scene.scene();
        if (untested.empty() && values.unreadLevelParts.empty() &&
            std::ranges::none_of(values.sprites, unreadArt))
            failures_ << "undecided: " + name + ": " + undecided->sentence;
    }
}

void SceneReporter::add(const Problem& unreadable) {
    printProblem(unreadable);
    writer_->add(makeReportPart(unreadable), {});
    isDecided_ = false;
}

Exit SceneReporter::deliver() {
    invocation_.deliver(writer_->finish());
    const Exit status = printFailures(failures_);
    return isDecided_ ? status : Exit::BadInput;
}

} // namespace hitscope::cli
