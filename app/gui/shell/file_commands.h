#pragma once

#include "document/file_follower.h"
#include "document/recovery.h"
#include "shell/opener.h"

class QMenu;

namespace hitscope::gui {

class Banner;

/// The File menu, and all that keeps work from being lost: asking before discarding, changes on disk, recovery.
class FileCommands : public QObject {
public:
    FileCommands(QWidget* window, Workspace& workspace, Canvas& canvas, Banner& banner);

    void fill(QMenu* menu);
    Opener& opener() { return opener_; }
    /// Offers to save unsaved changes. False when the user wants to stay.
    bool mayDiscard();
    /// Offers back the work that a crash left, if there is any.
    void offerRecovery();
    /// Saves a scene other than the open one, such as a tick of a trace, and opens it.
    void saveAndOpen(const Scene& scene, const QString& suffix);
    /// Reports are written off the window's thread.
    JobLane& exporting() { return exporting_; }
    /// Waits until no report is half written, or the user cancels it. False when one has failed meanwhile.
    bool finishExports();

private:
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    void saveSelfContained();
    void exportReport();
    void chooseFiles();
    void addExamples(QMenu* menu);
    void listRecent(QMenu* menu);
    void sceneFileChanged();
    void sceneFileGone(bool gone);
    /// Beside the scene's file, if it has one, and without a suffix.
    QString suggestedName(const QString& ending = {}) const;

    QWidget* window_;
    Workspace& workspace_;
    Document& document_;
    Banner& banner_;
    Opener opener_;
    FileFollower follower_;
    Recovery recovery_;
    JobLane exporting_{JobLane::Running::Finishes};
};

} // namespace hitscope::gui
