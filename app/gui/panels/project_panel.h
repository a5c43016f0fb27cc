#pragma once

#include "document/workspace.h"

#include <hitscope/formats/godot/project_listing.h>

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;

namespace hitscope::gui {

/// The levels and characters of a Godot project, with thumbnails.
class ProjectPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProjectPanel(Workspace& workspace);

    void showProject(const GodotProjectListing& project);

signals:
    void projectShown();

private:
    void listProject(const QString& folder);
    /// Lists the project of the scene's level, unless it is listed already.
    void followScene();
    void filter();
    void drawThumbnail(int row);

    Workspace& workspace_;
    GodotProjectListing project_;
    QLabel* title_;
    QLineEdit* search_;
    QListWidget* list_;
    JobLane lane_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
