#pragma once

#include "document/workspace.h"

#include <hitscope/maps/floor/floor_walls.h>

#include <QWidget>

class QFormLayout;
class QLabel;
class QPushButton;

namespace hitscope::gui {

/// Traces walls round the floor that the user clicks. The scene gets them only with Add Walls.
class FloorForm : public QWidget {
public:
    explicit FloorForm(Workspace& workspace);

    void paintPreview(QPainter& painter, const Viewport& view) const;

private:
    /// The walls, and the image that they were traced in.
    struct Trace {
        std::shared_ptr<const FloorImage> image;
        FloorWalls walls;
    };

    void addSlider(QFormLayout* form, const QString& id, const QString& label, const QString& help,
                   std::pair<int, int> range, int FloorOptions::*value);
    void setMarks(std::vector<FloorMark> marks);
    /// Drops the image when the map's art or grid has changed.
    void followScene();
    void trace();
    void addWalls();
    void refresh();

    Workspace& workspace_;
    std::vector<FloorMark> marks_;
    FloorOptions options_;
    Trace trace_;
    /// What the image was made from.
    std::pair<std::vector<Sprite>, Board> source_;
    QLabel* count_;
    QPushButton* undo_;
    QPushButton* clear_;
    QPushButton* add_;
    JobLane lane_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
