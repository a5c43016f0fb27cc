#pragma once

class QGridLayout;
class QString;
class QWidget;

namespace hitscope::gui {

/// The layout that all parts of Properties share: a label and two fields in each row.
QGridLayout* propertyGrid(QWidget* parent);
/// Without `second`, `first` takes both columns.
void addPropertyRow(QGridLayout* grid, const QString& label, QWidget* first,
                    QWidget* second = nullptr);

} // namespace hitscope::gui
