#pragma once

#include "document/workspace.h"

#include <hitscope/formats/godot/project_listing.h>
#include <hitscope/studies/audit/art_finding.h>

class QWidget;

namespace hitscope::gui {

class Canvas;
struct OpenedArt;

/// Opens whatever is dropped or chosen: scenes, levels, projects, art, traces and folders. Files
/// are read off the window's thread, and one that cannot be read leaves the open scene as it was.
class Opener : public QObject {
    Q_OBJECT

public:
    /// `mayDiscard` gives the user the chance to save first, and says whether to go on.
    Opener(QWidget* window, Workspace& workspace, Canvas& canvas, std::function<bool()> mayDiscard);

    /// Art is added about `at`, or else in the middle of the view.
    void open(const QStringList& paths, std::optional<Vec2> at = {});
    /// The same, but art replaces the scene too.
    void openAsNewScene(const QStringList& paths);
    /// One of resources/examples, as an untitled scene, with its trace if it has one and the panel
    /// that it is for.
    void openExample(const QString& name, const QString& panel);
    /// These two open a copy in the user's data folder, which an export can change.
    void openGodotExample();
    void openWalkExample();
    /// An untitled scene that shows what the fault does, or its level at its place.
    void openFaultScene(const ArtFinding& finding, const AuditSettings& settings);
    /// Reads the scene's file again without asking, and keeps the view and the selection.
    void reload();
    /// Replaces the scene with what `read` gives, and then calls `then`.
    void replaceWith(std::function<Document::Contents(const Progress&)> read,
                     std::function<void()> then = {}, bool ask = true);
    JobLane& lane() { return reading_; }
    /// Imports levels by the guesses, for when nobody is there to answer.
    void skipDialogs() { skipsDialogs_ = true; }

signals:
    void opened(const QString& path);
    void traceRequested(const QString& path);
    void auditRequested(const QStringList& folders);
    void projectOpened(const hitscope::GodotProjectListing& project);

private:
    void openNext();
    /// `then` is called, in place of the signal `opened`, once the level has replaced the scene.
    void openLevel(const QString& path, const QString& name,
                   const std::shared_ptr<ArtLibrary>& library,
                   const std::function<void()>& then = {});
    void showPlaceInLevel(const ArtFinding& finding);
    void openProject(const QString& path);
    void openArt(const QStringList& paths);
    void start(const QStringList& paths);
    void addArt(const OpenedArt& art);

    QWidget* window_;
    Workspace& workspace_;
    Canvas& canvas_;
    std::function<bool()> mayDiscard_;
    QStringList pendingPaths_;
    std::optional<Vec2> dropPosition_;
    bool artReplacesScene_ = false;
    /// The open scene as `openFaultScene` made it, if it did.
    std::optional<Scene> faultScene_;
    bool skipsDialogs_ = false;
    JobLane reading_;
};

} // namespace hitscope::gui
