#pragma once

#include "invocation.h"

#include <hitscope/report/writers.h>

namespace hitscope::cli {

/// What `failuresIn` finds, each as a message about `name`.
QStringList failuresOf(const QString& name, const std::vector<FindingList>& lists, const QStringList& failOn);
/// Prints them, and gives the exit status.
Exit sayFailures(const QStringList& failures);

Option failOnMissedOption();

/// The report of `check` or `pair`, in the format asked for. It holds on to no scene.
class Reporting {
public:
    enum class Walls { Ignored, MayBeSearched };

    Reporting(const Invocation& invocation, bool asList, Walls walls = Walls::Ignored);

    /// Throws InputError when the scene is past a limit.
    void add(const QString& name, const PreparedScene& scene);
    void add(const Problem& unreadable);
    Exit deliver();

private:
    std::shared_ptr<const LeakStudy> leaksOf(const QString& name, const PreparedScene& scene) const;

    const Invocation& invocation_;
    Walls walls_;
    ReportOptions options_;
    std::unique_ptr<ReportWriter> writer_;
    QStringList failures_;
    bool allRead_ = true;
};

} // namespace hitscope::cli
