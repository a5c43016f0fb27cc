#pragma once

#include <hitscope/report/report.h>
#include <hitscope/studies/audit/accepted.h>
#include <hitscope/studies/audit/auditor.h>

namespace hitscope {

/// An audit, with what has been accepted set apart, and one finding for each cause.
struct AuditReport {
    AuditReport(QString name, std::shared_ptr<const Audit> audit, const AcceptedFindings& known);

    QString name;
    std::shared_ptr<const Audit> audit;
    /// The worst first.
    std::vector<ArtFinding> open;
    std::vector<ArtFinding> accepted;

    /// "1 error and 2 warnings in 300 frames of 12 files."
    QString summary() const;
};

/// Sentences on the sheets that were sliced, and on what was excluded.
QStringList describeScope(const Audit& audit);

/// What --fail-on takes: the kinds, the severities, which stand for all that are as severe or more
/// so, and "all".
QStringList auditFailWords();
bool failsAudit(const ArtFault& fault, const QStringList& failOn);

/// In any format but PNG.
QByteArray writeAuditReport(const AuditReport& report, ReportFormat format,
                            const QStringList& failOn, bool colour = false,
                            const Progress& progress = {});

} // namespace hitscope
