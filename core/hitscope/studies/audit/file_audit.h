#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/io/file_stamp.h>
#include <hitscope/studies/audit/frame_audit.h>

namespace hitscope {

class FolderIndex;

struct FileToAudit {
    QString path{};
    /// By its name and those of its folders.
    ArtUse use = ArtUse::Sprite;
    /// The user named it, so it is an error if it is no art.
    bool isNamed = false;

    friend bool operator==(const FileToAudit&, const FileToAudit&) = default;
};

/// How a file uses an image, which affects the audit of that image.
struct ImageUsage {
    /// Canonical.
    QString image{};
    /// The file has audited it as frames.
    bool isPage = false;
    bool isTile = false;
    /// The roles of its shapes in a `.hitboxes` file.
    std::optional<std::bitset<3>> roles{};
};

/// It holds no pixels.
struct FileAudit {
    /// The files that it depends on, with their stamps from before they were read.
    std::vector<std::pair<QString, FileStamp>> inputs{};
    /// 0 for a file that is no art.
    int frames = 0;
    bool isArt = false;
    std::vector<ArtFinding> findings{};
    /// In place of `findings` for a still image, which may turn out to be a frame of a numbered
    /// series.
    std::optional<AuditedFrame> still{};
    std::vector<ImageUsage> imageUsages{};
    /// One at most.
    Problems failures{};

    bool isCurrent() const;
};

/// It throws only Cancelled.
FileAudit auditFile(const FileToAudit& file, const AuditSettings& settings,
                    const std::shared_ptr<FolderIndex>& folders, const Progress& progress);

} // namespace hitscope
