#pragma once

#include "document/workspace.h"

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

    QMenu* menu() const { return menu_; }
    QAction* exportHitboxesAction() const { return exportHitboxes_; }
    /// Asks where the sprite's missing file is now, and looks there for the others that were in the
    /// same folder.
    void locate(const QString& id);

private:
    /// The first selected sprite, if there is one.
    const Sprite* chosen() const;
    /// Edits the selected sprites' sources and loads them again, unless that fails.
    void changeSources(const QString& label, const std::function<void(Sprite&)>& change);
    /// Reads the files of `sources` in the background, and then calls `edit`, which finds them in
    /// the library.
    void afterReading(const std::vector<ArtSource>& sources, std::function<void()> edit);
    void relocate(const QString& lost, const QString& found);
    void enableActions();
    enum class Source { Art, Mask };
    void chooseSource(const QString& title, Source source);
    void slice();
    void chooseLayers();
    void playSeries();
    /// `lost` is the file that it stands in for, in every sprite; without one it is for the
    /// selected sprites.
    void chooseSheet(const QString& lost = {});

    QWidget* window_;
    Workspace& workspace_;
    JobLane& reading_;
    Banner& banner_;
    QMenu* menu_;
    QAction* exportHitboxes_ = nullptr;
    std::vector<std::pair<QAction*, bool (*)(const Sprite&)>> actions_;
};

} // namespace hitscope::gui
