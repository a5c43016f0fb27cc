#pragma once

#include <hitscope/studies/audit/godot_projects.h>

#include <map>

namespace hitscope {

/// An image that was audited as the cells that it was found to have.
struct DetectedSheet {
    QString file{};
    Grid grid{};
    int frames = 0;
};

struct Audit {
    AuditSettings settings{};
    std::int64_t files = 0;
    std::int64_t frames = 0;
    std::int64_t levels = 0;
    std::vector<DetectedSheet> sheets{};
    /// The folders and files that were left out.
    QStringList excluded{};
    /// The worst first, and one for each frame or level that a cause shows in.
    std::vector<ArtFinding> findings{};
    /// An error for each file or folder that could not be read, and a warning for each link that
    /// leads nowhere and each unread part of a level.
    Problems problems{};
};

/// Audits all the art and levels in some files and folders. It caches the result of each file, so
/// that the next run reads only what has changed.
class Auditor {
public:
    /// Gives the same pointer as the last run when nothing has changed. It throws only Cancelled,
    /// and then keeps what it has done.
    std::shared_ptr<const Audit> run(const QStringList& paths, const AuditSettings& settings,
                                     const Progress& progress = {});

private:
    struct CachedFile {
        FileToAudit file{};
        std::optional<FileAudit> audit{};
    };

    /// Audits those of the files that are new or changed, and gives the entries of all.
    std::vector<const CachedFile*> refresh(const std::vector<FileToAudit>& files,
                                           const Progress& progress);

    static void addResults(Audit& audit, const std::vector<const CachedFile*>& files,
                           const QHash<QString, ImageUsage>& usages, const Progress& progress);

    AuditSettings settings_;
    std::map<QString, CachedFile> cache_;
    AuditedProjects projects_;
    std::shared_ptr<const Audit> last_;
};

} // namespace hitscope
