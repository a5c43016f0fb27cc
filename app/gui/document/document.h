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
        /// Only recovered work has any.
        SheetsByPath editedSheets{};
    };

    /// Something that shows the scene otherwise than it is saved, without editing it. They apply in
    /// this order.
    enum class Lens { Trace, Sweep, Fit, Preview };
    using Derivation = std::function<Scene(const Scene&)>;

    Document();

    void replace(Contents contents);
    const Scene& scene() const { return saved_.scene(); }
    const PreparedScene& prepared() const { return saved_; }
    /// The scene through the lenses: what the canvas and the verdicts are about.
    const PreparedScene& shown() const { return shown_; }
    /// What is exported, since a fit or a place that is being tried counts only once it is applied.
    PreparedScene shownWithoutPreviews() const;
    /// Grows whenever `shown` changes.
    std::uint64_t revision() const { return revision_; }
    /// A null derivation takes the lens away. Only a trace may add, remove or reorder objects.
    void setLens(Lens lens, Derivation derive);
    bool hasLens(Lens lens) const { return bool(lenses_[static_cast<int>(lens)]); }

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
    /// The same for a gesture that is made anew each time, from the scene that it began with.
    bool editFrom(const Scene& start, const QString& label,
                  const std::function<void(Scene&)>& change, Gesture gesture);
    bool editSettings(const QString& label, const std::function<void(Settings&)>& change,
                      Gesture gesture = 0);
    /// The same as `edit`, for what must happen even while a trace is shown: news from disk, and
    /// rules for groups.
    bool commit(const QString& label, const std::function<void(Scene&)>& change,
                Gesture gesture = 0);
    Gesture newGesture() { return ++gestures_; }
    /// The same gesture for as long as calls with this key come less than a second apart.
    Gesture runOf(const QString& key);
    /// To follow a change of the sprite's sources within an edit.
    void loadArt(Sprite& sprite) const;
    /// Call these two only within an edit, which makes them part of its undo step.
    void markSheetEdited(const HitboxSheetPtr& sheet);
    /// False if the file was not among the edited ones.
    bool unmarkSheetEdited(const QString& path);
    /// Takes the pixels and shapes of every file from the library again. This is no edit, and undo
    /// does not bring old ones back.
    void refreshArt();

    /// The scene has been written as it was at this state, which edits since may have left behind.
    /// There is none when some of its shapes could not be written.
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
    void renewFiles(Snapshot& snapshot) const;
    void restore(Snapshot& snapshot);
    PreparedScene through(const std::array<Derivation, 4>& lenses) const;
    void show();

    PreparedScene saved_;
    PreparedScene shown_;
    SheetsByPath editedSheets_;
    /// The latest gesture of `editFrom`, and the edited sheets that it began with.
    struct GestureStart {
        Gesture gesture = 0;
        SheetsByPath editedSheets{};
    } gestureStart_;
    std::array<Derivation, 4> lenses_;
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
    Gesture gestures_ = 0;
    Gesture run_ = 0;
    QString runKey_;
    QElapsedTimer sinceRun_;
};

} // namespace hitscope::gui
