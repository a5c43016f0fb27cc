#pragma once

#include "document/workspace.h"

class QMenu;
class QWidget;

namespace hitscope::gui {

/// The commands for a sprite's image and collision mask. None of them writes to an art file.
class ArtCommands : public QObject {
public:
    ArtCommands(QWidget* window, Workspace& workspace);

    QMenu* menu() const { return menu_; }
    /// Asks where the sprite's missing file is now, and looks there for the others that were in the same folder.
    void locate(const QString& id);

private:
    /// The first selected sprite, if there is one.
    const Sprite* chosen() const;
    /// Edits the selected sprites' sources and loads them again, unless that fails.
    void changeSources(const QString& label, const std::function<void(Sprite&)>& change);
    void enableActions();
    void replaceImage();
    void slice();
    void chooseMask();
    void exportMask();

    QWidget* window_;
    Workspace& workspace_;
    QMenu* menu_;
    std::vector<std::pair<QAction*, bool (*)(const Sprite&)>> actions_;
};

} // namespace hitscope::gui
