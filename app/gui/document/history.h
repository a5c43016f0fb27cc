#pragma once

#include <hitscope/scene/hitbox_edits.h>

#include <QObject>

#include <deque>

namespace hitscope::gui {

/// Consecutive edits with the same gesture id merge into one undo step. 0 never merges.
using Gesture = std::uint64_t;

struct Snapshot {
    Scene scene{};
    /// The `.hitboxes` files whose shapes were edited. They are saved even if no sprite uses them.
    SheetsByPath editedSheets{};
    /// Counts reloads of the art files, to tell whether its pixels are out of date.
    int artVersion = 0;

    bool hasSameContent(const Snapshot& other) const {
        return scene == other.scene && editedSheets == other.editedSheets;
    }
};

/// The scenes that undo and redo go through. Neighbours share all that their edit left alone.
/// QUndoStack would not do: it cannot drop its oldest steps, or mark as saved a step that is no
/// longer the current one.
class History : public QObject {
    Q_OBJECT

public:
    /// A unique id of a state, which is never reused.
    using Serial = std::uint64_t;

    explicit History(std::function<void(Snapshot&)> restore) : restore_(std::move(restore)) {}

    void reset(Snapshot first, bool clean);
    /// Goes on to `after`, and forgets what could be redone.
    void push(const QString& label, Snapshot before, Snapshot after, Gesture gesture);

    /// How many steps there are, done or undone.
    int count() const { return static_cast<int>(states_.size()) - 1; }
    void setIndex(int index);
    bool canUndo() const { return index_ > 0; }
    bool canRedo() const { return index_ < count(); }
    void undo() { setIndex(index_ - 1); }
    void redo() { setIndex(index_ + 1); }
    QString undoText() const { return canUndo() ? states_[index_].label : QString(); }
    QString redoText() const { return canRedo() ? states_[index_ + 1].label : QString(); }

    Serial serial() const { return states_[index_].serial; }
    bool isClean() const { return serial() == clean_; }
    /// Says which state is in the files, if any is.
    void setClean(std::optional<Serial> saved);

signals:
    void changed();
    void cleanChanged();

private:
    /// A snapshot, and the undo step that led to it.
    struct State {
        Snapshot snapshot{};
        Serial serial = 0;
        QString label{};
        Gesture gesture = 0;
        /// The size of the embedded pixels that the step replaced, which only the history keeps
        /// alive.
        qsizetype bytes = 0;
    };

    void trim();
    void emitChanges(bool wasClean);

    std::function<void(Snapshot&)> restore_;
    std::deque<State> states_{1};
    int index_ = 0;
    Serial latestSerial_ = 0;
    std::optional<Serial> clean_ = 0;
};

} // namespace hitscope::gui
