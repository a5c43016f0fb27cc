#pragma once

#include "document/workspace.h"
#include "widgets/parts.h"

#include <QMimeData>
#include <QPointer>

class QMenu;

namespace hitscope::gui {

class Canvas;

/// The Edit menu and the commands that arrange the selection.
class EditCommands : public QObject {
    Q_OBJECT

public:
    EditCommands(QWidget* window, Workspace& workspace, Canvas& canvas);

    void fillEditMenu(QMenu* menu);
    void fillSpriteMenu(QMenu* menu);
    enum class Pin {
        /// The game's answer where it tests boxes or hitboxes, and otherwise the exact one.
        Shown,
        Exact,
        /// That the game gives today's exact answer.
        GameIsRight,
    };
    /// Pins the verdict on the subject, or unpins it. A pin of another kind is replaced, except by
    /// `Shown`.
    void togglePin(Pin kind = Pin::Shown);

    /// Adds the objects or the image that `data` holds about `at`, once they have been read.
    void paste(const QString& label, const QMimeData& data, Vec2 at);
    JobLane& pasting() { return pasting_; }

signals:
    void renameRequested();
    void searchRequested();
    /// A tick of a trace cannot be edited, so pinning gives this scene to be saved.
    void tickPinned(const hitscope::Scene& scene);

private:
    enum class Needs { Nothing, Objects, OneObject, TwoObjects, Sprites, Subject };

    void add(QMenu* menu, const ActionSpec& spec, Needs needs, std::function<void()> run);
    void enableActions();
    void cut();
    void copy();
    void pasteClipboard();
    void duplicate();
    void remove();
    void selectAll();
    void toggleFlag(const QString& label, bool* (*flag)(Sprite&));
    /// Flips or turns the selection as one, about its middle.
    void transform(const QString& label, const std::function<Pose(const Pose&, Vec2)>& change);

    QWidget* window_;
    Workspace& workspace_;
    Document& document_;
    Selection& selection_;
    Canvas& canvas_;
    std::vector<std::pair<QAction*, Needs>> actions_;
    /// The clipboard holds only what lies among the objects. Their links to the rest wait here for
    /// the paste.
    struct Cut {
        QPointer<const QMimeData> data;
        QSet<QString> ids;
        Scene links;
    } cut_;
    JobLane pasting_{JobLane::Running::Finishes, window_};
};

} // namespace hitscope::gui
