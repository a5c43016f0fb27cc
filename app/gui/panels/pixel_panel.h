#pragma once

#include "document/workspace.h"

#include <hitscope/analysis/pixel_history.h>

#include <QWidget>

class QLabel;

namespace hitscope::gui {

class ListModel;
class PaintBox;

/// A loupe on the picked pixel, and why it is or is not solid and read.
class PixelPanel : public QWidget {
public:
    explicit PixelPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();

    void paintLoupe(QPainter& painter) const;

    Workspace& workspace_;
    std::vector<HistoryEntry> entries_;
    PaintBox* loupe_;
    QLabel* title_;
    ListModel* model_;
};

} // namespace hitscope::gui
