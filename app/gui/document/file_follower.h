#pragma once

#include "document/document.h"
#include "document/job_lane.h"

#include <QTimer>

namespace hitscope::gui {

/// Reloads art that changes on disk, and says when the scene file does. It polls: unlike change notices, that survives
/// saving by rename, folders that come and go, and network drives.
class FileFollower : public QObject {
    Q_OBJECT

public:
    explicit FileFollower(Document& document);

    /// Whether another program has written the scene file since it was opened or saved here.
    bool sceneFileDiffers() const;

signals:
    void sceneFileChanged();
    void artReloaded(const QStringList& paths);

private:
    struct Watch {
        FileStamp loaded;
        FileStamp latest;

        /// True once for each change, when the file has stopped changing.
        bool settlesAt(const FileStamp& now);
    };

    void noteSceneFile();
    void noteArtFiles();
    void poll();
    void reload(const QStringList& paths);

    Document& document_;

    Watch sceneFile_;
    std::map<QString, Watch> art_;
    QString nextPath_;
    QTimer timer_;
    JobLane loading_{JobLane::Running::Finishes};
};

} // namespace hitscope::gui
