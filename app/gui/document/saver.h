#pragma once

#include "document/workspace.h"

namespace hitscope::gui {

/// Writes scenes and `.hitboxes` files off the window's thread, one save at a time, and says so in
/// the status bar. Each `done` is called once the file is written.
class Saver {
public:
    /// `laneOwner` becomes the owner of the `JobLane`.
    Saver(Workspace& workspace, QObject* laneOwner);

    /// Waits for the save that is under way. False when it failed.
    bool finish();
    /// Writes these sheets and the open scene, whose file `path` becomes. `done` gets its absolute
    /// path.
    void saveDocument(const QString& path, const std::vector<HitboxSheetPtr>& sheets,
                      std::function<void(const QString&)> done);
    /// Writes the sheets without the scene. There must be at least one.
    void saveSheetsAlone(const std::vector<HitboxSheetPtr>& sheets, std::function<void()> done);
    /// Writes a scene other than the open one.
    void saveCopy(const Scene& scene, const QString& path, std::function<void()> done);
    /// The same, with its art inside.
    void saveSelfContainedCopy(const Scene& scene, const QString& path);

private:
    /// Does `work` on the lane, once that is free, and then calls `done` with the file as it was
    /// left.
    void write(const QString& path, std::function<Problems()> work,
               std::function<void(const FileStamp&, const Problems&)> done);

    Workspace& workspace_;
    JobLane saving_;
};

} // namespace hitscope::gui
