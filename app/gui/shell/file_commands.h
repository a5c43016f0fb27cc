#pragma once

#include "dialogs/record_dialog.h"
#include "document/file_watcher.h"
#include "document/recovery.h"
#include "document/saver.h"
#include "shell/opener.h"

class QMenu;

namespace hitscope::gui {

class Banner;

/// The File menu, and all that keeps work from being lost: asking before discarding, changes on
/// disk, recovery.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(QWidget* window, Workspace& workspace, Canvas& canvas, Banner& banner);

    void fill(QMenu* menu, QAction* exportHitboxes);
    Opener& opener() { return opener_; }
    /// Offers to save unsaved changes. False when the user wants to stay.
    bool mayDiscard();
    /// Offers back the work that a crash left, if there is any.
    void offerRecovery();
    /// Saves a scene other than the open one, such as a tick of a trace, and opens it.
    void saveAndOpen(const Scene& scene, const QString& suffix);
    /// Asks for a game, and closes the scene to make room for its recording.
    void recordGame();

signals:
    void recordRequested(const hitscope::gui::RecordRequest& request);
    void newSceneStarted();

private:
    /// These three only start the writing, and are false when the user backs out.
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    void saveSheetsAlone();
    /// The hitboxes that are to be written; nothing when the user would rather keep another
    /// program's changes.
    std::optional<std::vector<HitboxSheetPtr>> sheetsToSave();
    void sheetConflicts(const QString& path);
    void saveSelfContained();
    void editReportNotes();
    void exportReport();
    void chooseFiles();
    void importArt();
    void sceneFileChanged();
    void sceneFileGone(bool gone);
    /// Beside the scene's file, if it has one, and without a suffix.
    QString suggestedName(const QString& ending = {}) const;

    QWidget* window_;
    Workspace& workspace_;
    Document& document_;
    Banner& banner_;
    Opener opener_;
    FileWatcher watcher_;
    Recovery recovery_;
    Saver saver_;
};

} // namespace hitscope::gui
