#pragma once

#include "document/job_lane.h"

#include <hitscope/formats/export/shape_export.h>

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;
class QRadioButton;

namespace hitscope::gui {

class DiffView;

/// The first few, as paragraphs.
QString summariseWarnings(const Problems& notes);

/// Asks which engine hitboxes go to, and whether into a new file, a copy of the user's own, or that
/// file itself.
class ExportDialog : public QDialog {
public:
    /// `frame` is the one shown, or empty for art that has only one.
    ExportDialog(QWidget* parent, HitboxSheet sheet, QString frame, ArtLibrary& library);

    /// Its path is set only when the original is to be replaced.
    ShapeExport request() const;

private:
    const ShapeWriter& writer() const;
    void chooseFormat();
    void chooseOwnFile();
    void showOriginal();
    /// Does a dry run of the export on the user's own file, and shows its diff and its warnings.
    void previewChanges();

    HitboxSheet sheet_;
    QString frame_;
    ArtLibrary& library_;
    QString original_;
    QComboBox* formats_;
    QComboBox* frames_;
    QLabel* about_;
    QRadioButton* newFile_;
    QRadioButton* copy_;
    QRadioButton* replace_;
    QPushButton* chooseOwn_;
    QLabel* warnings_;
    DiffView* diff_;
    QPushButton* confirm_ = nullptr;
    JobLane dryRunLane_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
