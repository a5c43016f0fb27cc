#pragma once

#include <hitscope/studies/audit/file_audit.h>

namespace hitscope {

struct FilesToAudit {
    /// Each once, however many paths and links lead to it.
    std::vector<FileToAudit> files{};
    /// The folders and files that were left out, and that hold something to audit.
    QStringList excluded{};
    Problems problems{};
};

/// What is named is never excluded, and a project.godot stands for its folder.
FilesToAudit collectFilesToAudit(const QStringList& paths, const QStringList& exclusions,
                                 const Progress& progress);

/// Absolute and normalised, so that two spellings of a path are equal.
QString toComparablePath(const QString& path);
/// For the whole of a text in which `*` stands for anything.
QRegularExpression makeWildcardPattern(const QString& wildcard);
/// As `AuditSettings::exclusions` has it. A name without a slash counts at any depth, and a path
/// counts from the folder.
QString resolveExclusion(QString written, const QDir& folder);

} // namespace hitscope
