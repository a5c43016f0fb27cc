#include "reporting.h"

#include "terminal.h"

#include <hitscope/report/studies/gaps.h>
#include <hitscope/scene/naming.h>

namespace hitscope::cli {

QStringList failuresOf(const QString& name, const std::vector<FindingList>& lists, const QStringList& failOn) {
    QStringList failures = failuresIn(lists, failOn);
    for (QString& failure : failures)
        failure.prepend("failed: " + name + ": ");
    return failures;
}

Exit sayFailures(const QStringList& failures) {
    std::ranges::for_each(failures, printMessage);
    return failures.isEmpty() ? Exit::Done : Exit::Failed;
}

Option failOnMissedOption() {
    return {"fail-on", "KIND",
            "also exit with 1 when the game misses a contact or an obstacle (missed), or invents a hit (phantom); join "
            "kinds with commas"};
}

Reporting::Reporting(const Invocation& invocation, bool asList, Walls walls) : invocation_(invocation), walls_(walls) {
    const QStringList ofWalls = walls == Walls::Ignored ? QStringList() : QStringList{"gaps", "leaks"};
    QStringList failOn = invocation.choices("fail-on", QStringList{"missed", "phantom"} + ofWalls);
    options_ = {.colour = !invocation.has("output") && outputTakesColour(),
                .failOnMissed = failOn.removeAll("missed") > 0,
                .asList = asList,
                .failOnPhantom = failOn.removeAll("phantom") > 0,
                .failOnOthers = failOn};
    writer_ = reportWriter(invocation.reportFormat(), options_);
    if (!invocation.has("output"))
        writer_->spill = printResult;
    // A mistyped value is no fault of each scene.
    leakOptionsOf(invocation);
}

std::shared_ptr<const LeakStudy> Reporting::leaksOf(const QString& name, const PreparedScene& scene) const {
    const ReportFormat format = invocation_.reportFormat();
    if (invocation_.has("gaps") || invocation_.has("max-width") || invocation_.has("reach") ||
        !options_.failOnOthers.isEmpty())
        return std::make_shared<LeakStudy>(
            findLeaks(scene, leakOptionsOf(invocation_), terminalProgress("Searching " + name)));
    const bool isForPeople =
        walls_ == Walls::MayBeSearched && (format == ReportFormat::Html || format == ReportFormat::Png);
    return isForPeople ? leaksForReport(scene, terminalProgress("Searching " + name)) : nullptr;
}

void Reporting::add(const QString& name, const PreparedScene& scene) {
    SceneReport report{name};
    report.findings = naming(name, [&] { return findAll(scene, terminalProgress("Checking " + name)); });
    report.leaks = naming(name, [&] { return leaksOf(name, scene); });
    const ReportPart part = partOf(report);
    writer_->add(part, terminalProgress("Reporting on " + name));
    failures_ << failuresOf(name, part.lists, failOnOf(options_));
}

void Reporting::add(const Problem& unreadable) {
    printProblem(unreadable);
    writer_->add(partOf(unreadable), {});
    allRead_ = false;
}

Exit Reporting::deliver() {
    invocation_.deliver(writer_->finish());
    const Exit status = sayFailures(failures_);
    return allRead_ ? status : Exit::BadInput;
}

} // namespace hitscope::cli
