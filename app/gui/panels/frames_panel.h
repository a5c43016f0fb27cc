#pragma once

#include "document/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace hitscope::gui {

class FrameList;
class PlaybackBar;

/// Scrubs and plays the selected sprite's frames, and shows which of them touch the other sprite.
class FramesPanel : public QWidget {
public:
    explicit FramesPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void chooseSprites();
    void listFrames();
    void testFrames();
    void moveTo(int position);
    void playingChanged(bool playing);

    Workspace& workspace_;
    QString sprite_;
    QString other_;
    std::shared_ptr<const Art> art_;
    /// The frames of the chosen animation, as indices into the art's.
    std::vector<int> frames_;
    /// The scene and sprite that the badges are for.
    std::pair<Scene, QString> lastTested_;
    QComboBox* animations_;
    PlaybackBar* playback_;
    QLabel* textLabel_;
    FrameList* strip_;
    JobLane testLane_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
