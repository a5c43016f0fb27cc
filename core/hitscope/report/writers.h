#pragma once

#include <hitscope/report/report.h>

/// The writers behind `writeReport`, one file each.
namespace hitscope {

QByteArray textReport(const std::vector<SceneReport>& scenes, const ReportOptions& options);
QByteArray jsonReport(const std::vector<SceneReport>& scenes, const ReportOptions& options);
QByteArray csvReport(const std::vector<SceneReport>& scenes);
QByteArray htmlReport(const std::vector<SceneReport>& scenes, const ReportOptions& options);
QByteArray junitReport(const std::vector<SceneReport>& scenes, const ReportOptions& options);

} // namespace hitscope
