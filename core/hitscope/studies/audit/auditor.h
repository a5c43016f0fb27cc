#pragma once

#include <hitscope/studies/audit/file_audit.h>

#include <map>

namespace hitscope {

struct Audit {
    AuditSettings settings{};
    std::int64_t files = 0;
    std::int64_t frames = 0;
    /// The worst first.
    std::vector<ArtFinding> findings{};
    /// An error for each file or folder that could not be read, and a warning for each link that
    /// leads nowhere.
    Problems problems{};
};

/// Audits all the art in some files and folders. It caches the result of each file, so that the
/// next run reads only what has changed.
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

    AuditSettings settings_;
    std::map<QString, CachedFile> cache_;
    std::shared_ptr<const Audit> last_;
};

} // namespace hitscope
