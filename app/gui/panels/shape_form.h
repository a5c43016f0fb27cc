#pragma once

#include "document/workspace.h"

#include <QWidget>

#include <array>

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace hitscope::gui {

class LayerField;
class NumberField;

/// Lists the shapes of the frame, with fields for the selected one.
class ShapeForm : public QWidget {
public:
    explicit ShapeForm(Workspace& workspace);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void addPhysicsRows(QGridLayout* grid);
    void showPhysics(const Hitbox& hitbox);
    void listShapes(const Hitboxes& shapes);
    void showNumbers(const HitShape& shape);
    void setNumber(std::size_t field, double value);
    /// Says under the field why an edit is refused.
    void editFrom(QWidget* field, const QString& label, const std::function<void(Hitbox&)>& change);
    QLineEdit* textField(const QString& id, const QString& name,
                         void (*set)(Hitbox&, const QString&));

    Workspace& workspace_;
    QListWidget* list_;
    QLabel* advice_;
    QWidget* details_;
    QLineEdit* name_;
    QComboBox* role_;
    QComboBox* oneWay_;
    LayerField* layer_ = nullptr;
    LayerField* mask_ = nullptr;
    QLineEdit* data_;
    std::array<std::pair<QLabel*, NumberField*>, 5> numbers_{};
    QPushButton* remove_;
    QPushButton* copy_;
};

} // namespace hitscope::gui
