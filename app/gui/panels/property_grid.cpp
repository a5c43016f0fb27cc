#include "panels/property_grid.h"

#include "widgets/parts.h"

#include <QGridLayout>

namespace hitscope::gui {

QGridLayout* propertyGrid(QWidget* parent) {
    auto* grid = new QGridLayout(parent);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->setColumnMinimumWidth(0, parent->fontMetrics().horizontalAdvance("Rotation "));
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(2, 1);
    return grid;
}

void addPropertyRow(QGridLayout* grid, const QString& label, QWidget* first, QWidget* second) {
    const int line = grid->rowCount();
    grid->addWidget(quiet(plainLabel(label)), line, 0);
    grid->addWidget(first, line, 1, 1, second != nullptr ? 1 : 2);
    if (second != nullptr)
        grid->addWidget(second, line, 2);
}

} // namespace hitscope::gui
