#pragma once

#include <hitscope/audit/art_finding.h>

#include <QRegularExpression>

#include <span>

namespace hitscope {

/// The findings that a team has looked at and means to keep, from a file that it checks in.
class AcceptedFindings {
public:
    /// A file that is not there accepts nothing. Throws InputError.
    explicit AcceptedFindings(const QString& path);

    bool holds(const ArtFinding& finding) const { return !entriesOf(finding).empty(); }

private:
    friend void restoreFinding(const QString& path, const ArtFinding& finding);

    /// What it leaves out matches anything.
    struct Entry {
        QString frame{};
        std::optional<ArtFaultKind> kind{};
        /// A fault that has grown past these is new.
        std::optional<Box> at{};
        Gravity gravity = Gravity::Error;
        /// It tells apart the faults of a whole file.
        QString message{};
        /// In the file's list.
        std::size_t index = 0;
        bool isRemovable = true;
    };

    std::vector<Entry> entriesOf(const ArtFinding& finding) const;

    QMultiHash<QString, Entry> byFile_;
    std::vector<std::pair<QRegularExpression, Entry>> byPattern_;
};

/// The nearest hitscope-accepted.json from the folder that holds all these upward; or else a new one in that folder.
QString acceptedFileFor(const QStringList& audited);
/// Adds those that the file does not yet hold, and keeps all that it has. Throws InputError, and then leaves it whole.
void acceptFindings(const QString& path, std::span<const ArtFinding> findings);
/// Takes out the entries that accept it. Throws InputError when one of them accepts other kinds or files too.
void restoreFinding(const QString& path, const ArtFinding& finding);

} // namespace hitscope
