#pragma once

#include "document/history.h"

#include <hitscope/io/file_stamp.h>
#include <hitscope/raster/prepared_scene.h>

#include <QElapsedTimer>

namespace hitscope {
class ArtLibrary;
}

namespace hitscope::gui {

/// Whether the two use the same art, shapes and level in the same roles, so that they have the same
/// problems.
bool hasSameSources(const Scene& one, const Scene& other);

/// The open scene and its undo history. Every edit goes through here.
class Document : public QObject {
    Q_OBJECT

public:
    struct Contents {
        Scene scene{};
        /// Empty until it is first saved.
        QString path{};
        /// What to call it while it has no path.
        QString title{};
        std::shared_ptr<ArtLibrary> library{};
        Problems warnings{};
        bool unsaved = false;
        /// The file as it was just before it was read.
        FileStamp stamp{};
        /// Empty unless the work was recovered after a crash.
        SheetsByPath editedSheets{};
    };

    /// A temporary change to the scene that is shown, which is not an edit and is never saved. They
    /// apply in this order.
    enum class SceneOverride { Trace, Sweep, Fit, Preview };
    using SceneTransform = std::function<Scene(const Scene&)>;

    Document();

    void replace(Contents contents);
    const Scene& scene() const { return saved_.scene(); }
    const PreparedScene& prepared() const { return saved_; }
    /// The scene with the overrides applied: what the canvas draws and the verdicts are about.
    const PreparedScene& shown() const { return shown_; }
    /// What is exported, since a fit or a place that is being tried counts only once it is applied.
    PreparedScene shownWithoutPreviews() const;
    /// Grows whenever `shown` changes.
    std::uint64_t revision() const { return revision_; }
    /// A null function removes the override. Only a trace may add, remove or reorder objects.
    void setOverride(SceneOverride kind, SceneTransform derive);
    bool hasOverride(SceneOverride kind) const { return bool(overrides_[static_cast<int>(kind)]); }

    /// The `.hitboxes` files whose shapes were edited. They are saved even if no sprite uses them.
    const SheetsByPath& editedSheets() const { return editedSheets_; }
    /// Those, and the others that the scene's sprites use.
    SheetsByPath openSheets() const { return collectSheets(scene(), editedSheets_); }
    /// What undo would return to after another edit.
    Snapshot snapshot() const { return {scene(), editedSheets_, artVersion_}; }

    const QString& path() const { return path_; }
    /// The file as it was last read or written here.
    const FileStamp& stamp() const { return stamp_; }
    /// The scene as it was then.
    const Scene& sceneInFile() const { return sceneInFile_; }
    QString title() const;
    /// Whether closing would lose anything, as it would when the file is gone.
    bool isModified() const { return !history_.isClean() || fileIsGone_; }
    void setFileIsGone(bool gone);
    const std::shared_ptr<ArtLibrary>& library() const { return library_; }
    const Problems& warnings() const { return warnings_; }
    History& history() { return history_; }

    /// Changes nothing, says why through `refused` and returns false if `change` throws, breaks a
    /// limit or moves what is locked.
    bool edit(const QString& label, const std::function<void(Scene&)>& change, Gesture gesture = 0);
    /// Like `edit`, but applies `change` to `start`, the scene at the start of the gesture.
    bool editFrom(const Scene& start, const QString& label,
                  const std::function<void(Scene&)>& change, Gesture gesture);
    bool editSettings(const QString& label, const std::function<void(Settings&)>& change,
                      Gesture gesture = 0);
    /// Like `edit`, but allowed while a trace is shown: for changes on disk and for group rules.
    bool commit(const QString& label, const std::function<void(Scene&)>& change,
                Gesture gesture = 0);
    Gesture newGesture() { return ++latestGesture_; }
    /// The same gesture for as long as calls with this key come less than a second apart.
    Gesture continueGesture(const QString& key);
    /// Call it within an edit, after changing the sprite's sources.
    void loadArt(Sprite& sprite) const;
    /// Call these two only within an edit, which makes them part of its undo step.
    void markSheetEdited(const HitboxSheetPtr& sheet);
    /// False if the file was not among the edited ones.
    bool unmarkSheetEdited(const QString& path);
    /// Takes the pixels and shapes of every file from the library again. This is no edit, and undo
    /// does not bring old ones back.
    void refreshArt();

    /// Records that the scene was written at this history state; later edits may exist. `state` is
    /// empty when some of its shapes could not be written.
    void markSaved(const QString& path, const FileStamp& stamp, Scene written,
                   std::optional<History::Serial> state);

signals:
    /// Another scene was opened. `changed` follows.
    void replaced();
    /// The saved scene changed. `changed` follows.
    void edited();
    /// `shown` changed.
    void changed();
    /// The path, the title or whether it is modified.
    void statusChanged();
    void saved();
    void refused(const QString& why);

private:
    /// `commit`, with the checks and the consequences that a user's change to `start` has.
    bool commitUserEdit(const Scene& start, const QString& label,
                        const std::function<void(Scene&)>& change, Gesture gesture);
    void reloadFiles(Snapshot& snapshot) const;
    void restore(Snapshot& snapshot);
    PreparedScene applyOverrides(const std::array<SceneTransform, 4>& overrides) const;
    void updateShown();

    PreparedScene saved_;
    PreparedScene shown_;
    SheetsByPath editedSheets_;
    /// The latest gesture of `editFrom`, and the edited sheets that it began with.
    struct GestureStart {
        Gesture gesture = 0;
        SheetsByPath editedSheets{};
    } gestureStart_;
    std::array<SceneTransform, 4> overrides_;
    std::uint64_t revision_ = 0;
    int artVersion_ = 0;
    QString path_;
    FileStamp stamp_;
    Scene sceneInFile_;
    bool fileIsGone_ = false;
    QString title_;
    std::shared_ptr<ArtLibrary> library_;
    Problems warnings_;
    History history_{[this](Snapshot& snapshot) { restore(snapshot); }};
    Gesture latestGesture_ = 0;
    Gesture continuedGesture_ = 0;
    QString continuedKey_;
    QElapsedTimer sinceContinued_;
};

} // namespace hitscope::gui
