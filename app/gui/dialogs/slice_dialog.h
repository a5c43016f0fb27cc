#pragma once

#include <hitscope/scene/art.h>

#include <QDialog>

class QLabel;

namespace hitscope::gui {

class NumberField;

/// Asks how a sheet is cut into cells, and shows the cuts as they are typed.
class SliceDialog : public QDialog {
public:
    SliceDialog(QWidget* parent, const Picture& sheet, std::optional<Grid> current);

    Grid grid() const;

private:
    void refresh();
    void paintPreview(QPainter& painter, QSize size) const;

    QImage sheet_;
    std::array<NumberField*, 4> fields_{};
    std::vector<Box> cells_;
    QWidget* preview_;
    QLabel* count_;
    QPushButton* accept_ = nullptr;
};

} // namespace hitscope::gui
