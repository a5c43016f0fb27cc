#include "reporting.h"
#include "terminal.h"

#include <hitscope/base/error_context.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/studies/study.h>

#include <QFileInfo>

namespace hitscope::cli {
namespace {

Exit runStudy(const Study& study, const Invocation& invocation) {
    const QStringList failOn = withImpliedFaults(invocation.choices("fail-on", study.faults));
    const QString& path = invocation.arguments().front();
    const auto library = std::make_shared<ArtLibrary>();
    StudyRequest request{invocation.scene(path, *library, study.about),
                         invocation.arguments().mid(1), invocation, library};
    const auto run = [&] {
        if (const QString doubt = whyUndecided(study, request); !doubt.isEmpty())
            throw InputError({}, {}, "the result is undecided: " + doubt);
        return study.run(request, terminalProgress(study.title));
    };
    StudyResult result = withFileInErrors(path, run);
    // An empty list of findings would look like a pass, so say that nothing was tested.
    const auto isUntested = [&](const QString& fault) {
        return result.isIdle || result.untestedFaults.contains(fault);
    };
    if (!failOn.isEmpty() && std::ranges::all_of(failOn, isUntested))
        throw InputError(path, {}, "--fail-on has nothing to test. " + result.sentences.front());
    if (result.isIdle)
        printProblem({Severity::Warning, path, {}, result.sentences.front()});

    QStringList failures = describeFailures(path, {result.findings, result.unlistedFaults}, failOn);
    const PreparedScene own = request.scene;
    const bool hasPassed = !failOn.isEmpty() && failures.isEmpty();
    if (const auto inGame = hasPassed && study.about == Question::Touch ? sceneWithEngineShapes(own)
                                                                        : std::nullopt) {
        request.scene = *inGame;
        StudyResult engineResult = withFileInErrors(path, run);
        failures =
            describeFailures(path, {engineResult.findings, engineResult.unlistedFaults}, failOn);
        if (!failures.isEmpty()) {
            result = std::move(engineResult);
            failures << engineShapesAdvice(own.scene());
        }
    }
    invocation.deliver(
        writeStudy(study, result, QFileInfo(path).fileName(), invocation.reportFormat()));
    if (printFailures(failures) == Exit::Failed)
        return Exit::Failed;
    for (const QString& fault : failOn)
        if (result.undecidedFaults.contains(fault)) {
            printMessage("undecided: " + path + ": " + result.undecidedFaults[fault]);
            return Exit::BadInput;
        }
    return Exit::Done;
}

} // namespace

Command studyCommand(const Study& study) {
    // In the order of Study::Subjects.
    const std::array<std::tuple<const char*, int, int>, 4> forms{
        {{"SCENE", 1, 1},
         {"SCENE [ID...]", 1, std::numeric_limits<int>::max()},
         {"SCENE A B", 3, 3},
         {"SCENE BODY", 2, 2}}};
    const auto [arguments, minArguments, maxArguments] =
        forms[static_cast<std::size_t>(study.subjects)];
    Command command{
        .name = study.command,
        .arguments = arguments,
        .minArguments = minArguments,
        .maxArguments = maxArguments,
        .summary = study.summary,
        .options = study.options,
        .overridesSettings = true,
        .writesReport = true,
        .examples = study.examples,
        .run = [&study](const Invocation& invocation) { return runStudy(study, invocation); }};
    if (!study.faults.isEmpty())
        command.options.push_back(
            {"fail-on", "KIND",
             "exit with 1 on findings of this kind: " + listed(study.faults, "or") +
                 (study.faults.size() > 1 ? "; join kinds with commas" : "")});
    for (const ReportFormat format : study.formats())
        command.formats << reportFormatWords()[static_cast<int>(format)];
    return command;
}

} // namespace hitscope::cli
