#pragma once

#include "invocation.h"

#include <hitscope/report/report.h>

/// What `check` and `pair` share.
namespace hitscope::cli {

Option failOnMissedOption();

/// Names `file` in the error when the scene is past a limit.
Findings findAllIn(const PreparedScene& scene, const QString& file);

/// Writes the report in the format asked for, says what failed, and gives the exit status.
Exit deliverReport(const Invocation& invocation, const std::vector<SceneReport>& reports, bool asList,
                   const Problems& unreadable = {});

} // namespace hitscope::cli
