#include "reporting.h"
#include "terminal.h"

#include <hitscope/analysis/leak_findings.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/report/studies/study.h>
#include <hitscope/scene/naming.h>
#include <hitscope/scene/phrases.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

Exit runStudy(const Study& study, const Invocation& invocation) {
    const QStringList failOn = withImpliedFaults(invocation.choices("fail-on", study.faults));
    const QString& path = invocation.arguments().front();
    const auto library = std::make_shared<ArtLibrary>();
    const StudyRequest request{invocation.scene(path, *library), invocation.arguments().mid(1), invocation, library};
    const StudyResultPtr result = naming(path, [&] { return study.run(request, terminalProgress(study.title)); });
    // An empty list alone would pass for a sound scene.
    if (result->isIdle())
        printProblem({Severity::Warning, path, {}, result->sentences().front()});
    invocation.deliver(writeStudy(study, *result, QFileInfo(path).fileName(), invocation.reportFormat()));
    return sayFailures(failuresOf(path, {result->faults()}, failOn));
}

} // namespace

Command studyCommand(const Study& study) {
    const bool isOfPair = study.subjects == Study::Subjects::Pair;
    Command command{.name = study.command,
                    .arguments = QStringList{"SCENE", "SCENE [ID...]", "SCENE A B"}[static_cast<int>(study.subjects)],
                    .fewestArguments = isOfPair ? 3 : 1,
                    .mostArguments = study.subjects == Study::Subjects::Viewers ? std::numeric_limits<int>::max()
                                     : isOfPair                                 ? 3
                                                                                : 1,
                    .summary = study.summary,
                    .options = study.options,
                    .overridesSettings = true,
                    .examples = study.examples,
                    .run = [&study](const Invocation& invocation) { return runStudy(study, invocation); }};
    if (!study.faults.isEmpty())
        command.options.push_back({"fail-on", "KIND",
                                   "exit with 1 on findings of this kind: " + listed(study.faults, "or") +
                                       (study.faults.size() > 1 ? "; join kinds with commas" : "")});
    for (const ReportFormat format : study.formats())
        command.formats << reportFormatWords()[static_cast<int>(format)];
    return command;
}

} // namespace hitscope::cli
