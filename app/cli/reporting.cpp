#include "reporting.h"

#include "terminal.h"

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

Reporting::Reporting(const Invocation& invocation, bool asList)
    : invocation_(invocation), options_{!invocation.has("output") && outputTakesColour(),
                                        invocation.choices("fail-on", {"missed", "phantom"}).contains("missed"),
                                        asList,
                                        {},
                                        invocation.choices("fail-on", {"missed", "phantom"}).contains("phantom")},
      writer_(reportWriter(invocation.reportFormat(), options_)) {}

void Reporting::add(const QString& name, const PreparedScene& scene) {
    const SceneReport report{name, naming(name, [&] { return findAll(scene, terminalProgress("Checking " + name)); })};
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
