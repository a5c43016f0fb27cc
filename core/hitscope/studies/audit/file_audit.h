#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/formats/godot/project_survey.h>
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
    /// It is in a Godot project that has scenes, which say what the game uses.
    bool isInGodotGame = false;
    /// For an image: some file uses it as one frame, so it is no sheet.
    bool isOneFrame = false;
    /// For an image: a scene that has shapes shows it.
    bool hasShapesInScene = false;
    godot::SceneOutline outline{};

    bool isGodotScene() const { return path.endsWith(".tscn", Qt::CaseInsensitive); }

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
    /// Both as in `FileToAudit`.
    bool isOneFrame = false;
    bool hasShapesInScene = false;
};

/// Files, with the stamps that they had when they were read.
using InputStamps = std::vector<std::pair<QString, FileStamp>>;

/// A file that was saved since the reading `started` gets no stamp, so that it is read again.
InputStamps stampInputs(const QStringList& files, const QDateTime& started);
bool areCurrent(const InputStamps& inputs);

/// It holds no pixels.
struct FileAudit {
    InputStamps inputs{};
    /// 0 for a file that is no art.
    int frames = 0;
    int levels = 0;
    bool isArt = false;
    /// For an image that was found to be a sheet.
    std::optional<Grid> detectedGrid{};
    std::vector<ArtFinding> findings{};
    /// In place of `findings` for a still image, which may turn out to be a frame of a numbered
    /// series.
    std::optional<AuditedFrame> still{};
    std::vector<ImageUsage> imageUsages{};
    /// An error if it cannot be read, and a warning for each part of a level that cannot.
    Problems problems{};
};

/// It throws only Cancelled.
FileAudit auditFile(const FileToAudit& file, const AuditSettings& settings,
                    const std::shared_ptr<FolderIndex>& folders, const Progress& progress);

} // namespace hitscope
