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

    bool holds(const ArtFinding& finding) const { return !findMatchingEntries(finding).empty(); }
    /// How many entries are ignored because they were accepted at other settings.
    int entriesAtOtherSettings() const { return otherSettings_; }

private:
    friend Problems restoreFinding(const QString& path, const ArtFinding& finding,
                                   const AuditSettings& settings);

    /// A field that is unset matches any finding.
    struct Entry {
        QString frame{};
        std::optional<ArtFaultKind> kind{};
        /// A fault that lies outside `at`, or is more severe, counts as new.
        std::optional<Box> at{};
        Severity severity = Severity::Error;
        /// Distinguishes faults that have the same frame, kind and place.
        QString message{};
        /// The fault's figures when it was accepted. One that has grown worse is new.
        std::vector<Figure> seen{};
        /// In the file's list.
        std::size_t index = 0;
        bool isRemovable = true;

        bool accepts(const ArtFinding& finding) const;
    };

    std::vector<Entry> findMatchingEntries(const ArtFinding& finding) const;

    QMultiHash<QString, Entry> byFile_;
    std::vector<std::pair<QRegularExpression, Entry>> byPattern_;
    int otherSettings_ = 0;
};

/// The nearest hitscope-accepted.json in or above the common folder of the paths; or else the path
/// for a new one in that folder.
QString findAcceptedFile(const QStringList& audited);
/// Adds those that the file does not yet hold, and keeps all that it has. The result and a failure
/// are those of `writeFile`.
Problems acceptFindings(const QString& path, std::span<const ArtFinding> findings,
                        const AuditSettings& settings);
/// The file's "exclude", as `AuditSettings::exclusions` has them. Throws InputError.
QStringList readExclusions(const QString& path);
/// The result and a failure are those of `writeFile`.
Problems addExclusion(const QString& path, const QString& folder);
/// Takes out the entries that accept it. Throws InputError when one of them accepts other kinds or
/// files too.
Problems restoreFinding(const QString& path, const ArtFinding& finding,
                        const AuditSettings& settings);

} // namespace hitscope
