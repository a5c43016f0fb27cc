#pragma once

#include "document/job_lane.h"

#include <hitscope/formats/level/level_import.h>

#include <QDialog>

class QComboBox;
class QTreeWidget;

namespace hitscope::gui {

/// Asks which of a level's layers are backdrop, collide or block sight, and shows what will be
/// solid.
class ImportDialog : public QDialog {
public:
    /// The result of `exec` when the user has picked another of the file's levels, which must then
    /// be read.
    static constexpr int OtherLevel = 2;

    ImportDialog(QWidget* parent, const QString& path, const Level& level);

    QString levelName() const;
    LayerRoles roles() const;

private:
    void addLayer(const LevelLayer& layer);
    void updatePreview();
    void paintPreview(QPainter& painter, QSize size);

    std::shared_ptr<const Level> level_;
    QComboBox* levels_;
    QTreeWidget* layers_;
    QWidget* preview_;
    QImage picture_;
    QSize askedSize_;
    JobLane previewing_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
