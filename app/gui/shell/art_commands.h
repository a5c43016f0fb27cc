#pragma once

#include "document/workspace.h"
#include "widgets/parts.h"

class QAction;
class QMenu;
class QWidget;

namespace hitscope::gui {

class Banner;

/// The commands for a sprite's image, collision mask and hitboxes file. None of them writes to an
/// art file.
class ArtCommands : public QObject {
public:
    /// Files are read on the lane `reading`.
    ArtCommands(QWidget* window, Workspace& workspace, JobLane& reading, Banner& banner);

    void fill(QMenu* menu) const;
    /// Slice Sheet, and the menus for the image, the mask and the hitboxes.
    QList<QAction*> listPropertyActions() const;
    QAction* exportHitboxesAction() const { return exportHitboxes_; }
    /// Asks where the sprite's missing file is now, and looks there for the others that were in the
    /// same folder.
    void locate(const QString& id);

private:
    /// The first selected sprite, if there is one.
    const Sprite* firstSelectedSprite() const;
    /// The action is enabled while `applies` is true of that sprite.
    QAction* add(QMenu* menu, const ActionSpec& spec, bool (*applies)(const Sprite&),
                 std::function<void()> run);
    void addImageActions();
    void addAlphaActions();
    void addMaskActions();
    void addHitboxActions();
    void enableActions();
    void chooseImage();
    void chooseMask();
    void slice();
    void chooseLayers();
    void playSeries();
    /// `lost` is a missing file to replace in every sprite. If it is empty, the chosen file is for
    /// the selected sprites.
    void chooseSheet(const QString& lost = {});

    QWidget* window_;
    Workspace& workspace_;
    JobLane& reading_;
    Banner& banner_;
    QMenu* imageMenu_;
    QMenu* maskMenu_;
    QMenu* hitboxMenu_;
    QAction* slice_ = nullptr;
    QAction* exportHitboxes_ = nullptr;
    std::vector<std::pair<QAction*, bool (*)(const Sprite&)>> actions_;
};

} // namespace hitscope::gui
