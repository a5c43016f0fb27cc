#pragma once

#include "document/workspace.h"

#include <hitscope/paint/chart.h>

#include <QWidget>

class QLabel;
class QPushButton;

namespace hitscope::gui {

class PaintBox;

/// A chart of how far a sprite's `hit` shapes reach on each frame, and a button to pin that. A
/// click on a bar goes to its frame.
class ReachBox : public QWidget {
public:
    ReachBox(Workspace& workspace, const QString& id);
    /// False when no frame of the sprite has a `hit` shape. Unless `shape` is empty, only shapes of
    /// that name count.
    bool showSprite(const QString& sprite, const QString& shape = {});

private:
    void paintReachChart(QPainter& painter, QSize size) const;
    /// Null when it is not in the scene.
    const Sprite* sprite() const;
    /// The index of the pin on the frame shown, or -1.
    int findPinIndex() const;
    void togglePin();

    Workspace& workspace_;
    QString spriteId_;
    Chart chart_;
    PaintBox* chartBox_;
    QLabel* textLabel_;
    QPushButton* pin_;
};

} // namespace hitscope::gui
