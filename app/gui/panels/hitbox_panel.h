#pragma once

#include "document/workspace.h"

#include <QWidget>

class QLabel;
class QTabWidget;
class QToolButton;

namespace hitscope::gui {

class ReachBox;

/// Under the verdict while hitboxes are edited. It paints on the canvas where the frame's shapes
/// and art differ, gives both areas, and holds the forms.
class HitboxPanel : public QWidget {
public:
    explicit HitboxPanel(Workspace& workspace);

private:
    void handleViewChange(const ViewOptions& before);
    void refresh();
    void measure(const Sprite& sprite);
    void paintOverCanvas(QPainter& painter, const Viewport& view) const;
    /// Shapes that were made for the edited sprite's art, if it uses none.
    HitboxSheetPtr findUnusedSheet() const;

    Workspace& workspace_;
    QLabel* title_;
    QWidget* figures_;
    QLabel* uncovered_;
    QLabel* empty_;
    QToolButton* useTest_;
    QToolButton* useSheet_;
    QTabWidget* tabs_;
    ReachBox* reach_;
    QString sprite_;
    /// The picture and threshold that `solid_` was computed from.
    std::pair<PicturePtr, int> solidSource_;
    std::shared_ptr<const Bitmap> solid_;
    JobLane coverageLane_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
