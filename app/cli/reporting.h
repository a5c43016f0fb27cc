#pragma once

#include "invocation.h"

#include <hitscope/report/writers.h>

namespace hitscope::cli {

/// What `listFailureSentences` finds, each as a message about `name`.
QStringList describeFailures(const QString& name, const std::vector<FindingList>& lists,
                             const QStringList& failOn);
/// Prints them, and gives the exit status.
Exit printFailures(const QStringList& failures);

Option failOnMissedOption();

/// Writes a report that holds only this error, so that no reader finds an older one that passed. It
/// does nothing for bad usage, for an error about the report's own file, or for text on standard
/// output.
void deliverErrorReport(const Invocation& invocation, const Problem& error);

/// For a check that has passed. When the game loads other shapes than the scene has, it gives the
/// scene with the game's, on which the check must pass too.
std::optional<PreparedScene> sceneWithEngineShapes(const PreparedScene& scene);
/// For a check that fails only with the game's shapes: says what to export or to reload.
QStringList engineShapesAdvice(const Scene& scene);

/// The report of `check` or `pair`, in the format asked for. It holds on to no scene.
class SceneReporter {
public:
    enum class Walls { Ignored, MayBeSearched };

    SceneReporter(const Invocation& invocation, bool asList, Walls walls = Walls::Ignored);

    /// Whether --fail-on asks for leaks, and the scene has no obstacle in which to look for them.
    bool lacksObstacles(const PreparedScene& scene) const;
    /// `untested` are errors about checks that could not be made. Throws InputError when the scene
    /// is past a limit.
    void add(const QString& name, const PreparedScene& scene, const Problems& untested = {});
    void add(const Problem& unreadable);
    Exit deliver();

private:
    SceneReport analyseScene(const QString& name, const PreparedScene& scene) const;
    std::shared_ptr<const LeakReport> searchWalls(const QString& name,
                                                  const Findings& findings) const;

    const Invocation& invocation_;
    Walls walls_;
    ReportOptions options_;
    std::unique_ptr<ReportWriter> writer_;
    QStringList failures_;
    bool isDecided_ = true;
};

} // namespace hitscope::cli
