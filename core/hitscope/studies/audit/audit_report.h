#pragma once

#include <hitscope/report/report.h>
#include <hitscope/studies/audit/accepted.h>
#include <hitscope/studies/audit/auditor.h>

namespace hitscope {

/// An audit, with what has been accepted set apart.
struct AuditReport {
    AuditReport(QString name, std::shared_ptr<const Audit> audit, const AcceptedFindings& known);

    QString name;
    std::shared_ptr<const Audit> audit;
    /// Both point into `audit`, the worst first.
    std::vector<const ArtFinding*> open;
    std::vector<const ArtFinding*> accepted;

    /// "1 error and 2 warnings in 300 frames of 12 files."
    QString summary() const;
};

/// What --fail-on takes: the kinds, the severities, which stand for all that are as severe or more
/// so, and "all".
QStringList auditFailWords();
bool failsAudit(const ArtFault& fault, const QStringList& failOn);

/// In any format but PNG.
QByteArray writeAuditReport(const AuditReport& report, ReportFormat format,
                            const QStringList& failOn, bool colour = false,
                            const Progress& progress = {});

} // namespace hitscope
