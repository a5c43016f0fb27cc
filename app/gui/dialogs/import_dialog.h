#pragma once

#include <hitscope/formats/level/level_import.h>

#include <QDialog>

class QComboBox;
class QTreeWidget;

namespace hitscope::gui {

/// Asks which of a level's layers are backdrop, collide or block sight.
class ImportDialog : public QDialog {
public:
    /// The result of `exec` when the user has picked another of the file's levels, which must then be read.
    static constexpr int OtherLevel = 2;

    ImportDialog(QWidget* parent, const QString& path, const Level& level);

    QString levelName() const;
    LayerRoles roles() const;

private:
    QComboBox* levels_;
    QTreeWidget* layers_;
};

} // namespace hitscope::gui
