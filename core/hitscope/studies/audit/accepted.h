#pragma once

#include <hitscope/studies/audit/art_finding.h>

#include <QRegularExpression>

#include <span>

namespace hitscope {

/// The findings that a team has looked at and means to keep, from a file that it checks in.
class AcceptedFindings {
public:
    /// For an audit with these settings. A file that is not there accepts nothing. Throws
    /// InputError.
    AcceptedFindings(const QString& path, const AuditSettings& settings);

    bool holds(const ArtFinding& finding) const { return !entriesOf(finding).empty(); }
    /// How many entries count for nothing, since they were accepted at other settings.
    int entriesOfOtherSettings() const { return otherSettings_; }

private:
    friend Problems restoreFinding(const QString& path, const ArtFinding& finding,
                                   const AuditSettings& settings);

    /// What it leaves out matches anything.
    struct Entry {
        QString frame{};
        std::optional<ArtFaultKind> kind{};
        /// A fault that has grown past these is new.
        std::optional<Box> at{};
        Severity severity = Severity::Error;
        /// It tells apart the faults of a whole file.
        QString message{};
        /// The fault's figures when it was accepted. One that has grown worse is new.
        std::vector<Figure> seen{};
        /// In the file's list.
        std::size_t index = 0;
        bool isRemovable = true;
    };

    std::vector<Entry> entriesOf(const ArtFinding& finding) const;

    QMultiHash<QString, Entry> byFile_;
    std::vector<std::pair<QRegularExpression, Entry>> byPattern_;
    int otherSettings_ = 0;
};

/// The nearest hitscope-accepted.json from the folder that holds all these upward; or else a new
/// one in that folder.
QString acceptedFileFor(const QStringList& audited);
/// Adds those that the file does not yet hold, and keeps all that it has. The result and a failure
/// are those of `writeFile`.
Problems acceptFindings(const QString& path, std::span<const ArtFinding> findings,
                        const AuditSettings& settings);
/// Takes out the entries that accept it. Throws InputError when one of them accepts other kinds or
/// files too.
Problems restoreFinding(const QString& path, const ArtFinding& finding,
                        const AuditSettings& settings);

} // namespace hitscope
