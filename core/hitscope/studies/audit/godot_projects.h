#pragma once

#include <hitscope/studies/audit/file_audit.h>

namespace hitscope {

/// The surveys of the Godot projects that the audited files are in. A whole project is surveyed
/// even when only a part of it is audited, and again only when one of its files has changed.
class AuditedProjects {
public:
    /// Tells each file what its project says of it. Returns whether any survey is new.
    bool update(std::vector<FileToAudit>& files, const Progress& progress);
    /// Those in these files that only the whole project shows.
    std::vector<ArtFinding> listFindings(const std::vector<FileToAudit>& files) const;

private:
    struct Entry {
        QStringList files{};
        InputStamps inputs{};
        godot::ProjectSurvey survey{};
    };

    /// By the project's folder. Scenes that are in no project are under the empty one.
    std::map<QString, Entry> projects_;
};

} // namespace hitscope
