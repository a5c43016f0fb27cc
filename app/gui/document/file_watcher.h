#pragma once

#include "document/document.h"
#include "document/job_lane.h"

#include <QTimer>

namespace hitscope {
struct Level;
}

namespace hitscope::gui {

/// Reloads art, hitboxes and levels that change on disk, and says when the scene file changes or
/// goes. It polls: unlike change notices, that survives saving by rename, folders that come and go,
/// and network drives.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    explicit FileWatcher(Document& document);

    /// Whether another program has written the scene file since it was opened or saved here.
    bool sceneFileDiffers() const;
    bool sceneFileIsGone() const;

    /// Takes the shapes that the file now has, in place of the scene's.
    void reloadSheet(const QString& path);

signals:
    /// A `.hitboxes` file has changed under edits that are not saved.
    void sheetConflicts(const QString& path);
    void sceneFileChanged();
    void sceneFileGone(bool gone);
    /// Says what was read again.
    void reloaded(const QString& notice);
    void problemFound(const hitscope::Problem& problem);
    /// The file has changed, so the problems found in it are out of date.
    void fileRenewed(const QString& path);

private:
    struct Watch {
        FileStamp loaded;
        FileStamp latest;

        /// True once for each change, when the file has stopped changing.
        bool detectSettledChange(const FileStamp& now);
    };

    void watchSceneFile();
    void watchArtFiles();
    void poll();
    void pollSheets();
    void reload(const QStringList& paths);
    /// Updates the scene from its level, which was `before`. Returns whether the scene changed.
    bool updateSceneFromLevel(const LayerArt& source, const Level* before);

    Document& document_;

    Watch sceneFile_;
    std::map<QString, Watch> art_;
    std::map<QString, Watch> sheets_;
    QString nextPath_;
    QTimer timer_;
    JobLane loading_{JobLane::Running::Finishes};
};

} // namespace hitscope::gui
