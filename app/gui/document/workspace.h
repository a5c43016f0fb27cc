#pragma once

#include "document/analysis.h"
#include "document/workspace_kind.h"

#include <hitscope/analysis/finding.h>
#include <hitscope/maps/floor/floor_rooms.h>
#include <hitscope/paint/marks.h>
#include <hitscope/paint/viewport.h>
#include <hitscope/report/report.h>
#include <hitscope/studies/options.h>
#include <hitscope/studies/study_id.h>

#include <map>

namespace hitscope::gui {

/// `Steps` moves by whole pixels and keeps a fractional position; the next three round it.
enum class Snap { Steps, Pixels, HalfPixels, Grid, Off };

/// The positions per pixel that a point can take.
int countSnapParts(Snap snap);

/// What `ViewOptions::study` is while hitboxes are edited, and while pictures are turned into
/// obstacles.
constexpr const char* hitboxEditor = "hitboxes";
constexpr const char* obstacleEditor = "obstacles";

/// What the canvas draws and snaps to.
struct SnapGrid {
    Vec2 origin{};
    double size = 1;

    friend bool operator==(const SnapGrid&, const SnapGrid&) = default;
};

struct ShapeEditing {
    /// What a drag draws. Without one, it moves and reshapes.
    std::optional<HitShapeKind> pen{};
    /// The role given to shapes that are drawn or fitted.
    HitboxRole role = HitboxRole::Body;
    bool showsNeighbours = true;
    bool showsCoverage = true;
    /// A fit is previewed in place of the shapes.
    bool isFitting = false;
    /// Indices into the frame's shapes and that polygon's corners, or -1.
    int shape = -1;
    int vertex = -1;

    friend bool operator==(const ShapeEditing&, const ShapeEditing&) = default;
};

/// How the scene is shown and handled. None of it is saved with the scene or changes a verdict.
struct ViewOptions {
    WorkspaceKind kind = WorkspaceKind::Sprites;
    Look look = Look::Art;
    MarkSet marks = everyMark;
    bool greyBackdrop = false;
    Snap snap = Snap::Steps;
    /// For a scene that has no grid of its own.
    int gridSize = 16;
    /// Of new walls and doors.
    int wallWidth = 3;
    /// Of the brush, the eraser and the mask tools.
    int brushWidth = 3;
    /// Whether sprites at rest get a velocity handle too.
    bool offerVelocity = false;
    /// The scene is shown at a moment on which no game tests anything.
    bool betweenTicks = false;
    /// While stepping through the subject's sampled test: how many reads have been taken.
    std::optional<std::int64_t> taken{};
    /// The name of the study or editor that is open, if one is.
    QString study{};
    /// The study that stays on the canvas while the hitbox editor is open, and returns after it.
    QString studyUnderEditor{};
    ShapeEditing shapes{};
    /// In the obstacle editor, clicks and drags mark the floor, and pick no colour.
    bool marksFloor = false;

    bool isOpen(StudyId id) const { return study == id.name(); }
    bool isOnCanvas(StudyId id) const { return isOpen(id) || studyUnderEditor == id.name(); }

    friend bool operator==(const ViewOptions&, const ViewOptions&) = default;
};

/// The board's grid if it has one, and otherwise the grid of the view options.
SnapGrid computeSnapGrid(const PreparedScene& scene, const ViewOptions& view);

/// Resets the display settings (locked, hidden, opacity), which no study depends on.
Sprite resetDisplaySettings(Sprite sprite);

/// What the canvas, the tools and the panels share. They know this, and not each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    using Layer = std::function<void(QPainter&, const Viewport&)>;

    Workspace();

    Document document;
    Selection selection;
    Analysis analysis{document, selection};
    /// What panels now paint over the canvas, by name. While there is any, the canvas repaints
    /// whole.
    std::map<QString, Layer> layers;
    /// Reports and pictures are written off the window's thread.
    JobLane exporting{JobLane::Running::Finishes};
    /// The studies that have been run; each makes its part of a report, on any thread.
    std::map<StudyId, std::function<StudySection()>> studies;

    /// The options that the Gaps study was last run with.
    Options leakOptions;

    /// The trace that is being replayed, if any.
    QString traceFile;

    const ViewOptions& view() const { return view_; }
    void changeView(const std::function<void(ViewOptions&)>& change);

    void setKind(WorkspaceKind kind);
    /// Goes back to the scene's own workspace, if the audit hides the scene.
    void leaveAudit();
    /// An empty id closes it.
    void openStudy(const QString& id);
    /// A null layer takes it away.
    void setLayer(const QString& name, Layer layer);
    /// Writes what `make` gives to a file, both on the lane for exports, and says so, with
    /// `remark`, when it is done.
    void write(const QString& path, std::function<QByteArray(const Progress&)> make,
               const QString& remark = {});
    /// Shows `notice` in the status bar, and opens the Problems panel with the notes, which say
    /// what is left for the user to do.
    void showNoticeAndNotes(const QString& notice, const Problems& notes);

    /// Edits each selected sprite, as one undo step.
    bool editSprites(const QString& label, const std::function<void(Sprite&)>& change,
                     Gesture gesture = 0);

    /// The same for each piece with one of these ids, and for its view. Edits with one label soon
    /// after each other are one step.
    bool editPieces(const QString& label, const QStringList& ids,
                    const std::function<void(Piece&)>& change);
    bool editViews(const QString& label, const QStringList& ids,
                   const std::function<void(ViewCone&)>& change);

    /// Selects what the finding is about, and brings it into view.
    void show(const Finding& finding, bool closely);
    /// The same for a moment of a sweep or a trace that is now shown: as close as leaves the
    /// smaller subject whole.
    void showMoment(const Finding& finding);
    /// Runs `action`. If it throws, that goes to the Problems panel and the result is false.
    bool attempt(const std::function<void()>& action);

signals:
    void viewChanged(const hitscope::gui::ViewOptions& before);
    /// A layer has something else to show.
    void layersChanged();
    /// Bring this part of the world into view; close up if `closely`.
    void revealRequested(const hitscope::Box& area, bool closely);
    /// Show this part close up, if it is now too small to work on.
    void enlargeRequested(const hitscope::Box& area);
    /// Bring the panel with this id to the front.
    void panelRequested(const QString& id);
    /// For the status bar.
    void noticed(const QString& text);
    /// For the Problems panel.
    void problemFound(const hitscope::Problem& problem);
    void problemsOutdated(const QString& file);
    /// Open these as if they had been dropped on the window.
    void openRequested(const QStringList& paths);
    void shapeExportRequested();
    void mapExportRequested();
    /// Write the scene's changes back into its level's own files.
    void levelExportRequested();
    /// The Select tool was clicked there. The floor is where there is no piece and no obstacle.
    void canvasClicked(hitscope::Vec2 world, bool isFloor);
    /// The wand was clicked or dragged while it marks the floor.
    void floorMarked(const hitscope::FloorMark& mark);
    /// The wand was clicked on this colour of a sprite's picture.
    void colourPicked(const QString& sprite, QRgb colour, bool takesAway);

private:
    void dropOutdatedStudies();

    Scene studied_;
    ViewOptions view_;
};

} // namespace hitscope::gui
