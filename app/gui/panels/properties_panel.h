#pragma once

#include "document/workspace.h"
#include "widgets/number_field.h"

#include <QScrollArea>

class QGridLayout;
class QLabel;
class QMenu;

namespace hitscope::gui {

/// Typed values for the selection. A value set here goes to every selected object.
class PropertiesPanel : public QScrollArea {
public:
    /// `artMenu` holds the commands for a sprite's image and mask.
    PropertiesPanel(Workspace& workspace, QMenu* artMenu);

    QSize sizeHint() const override { return {222, 360}; }

private:
    using Access = double& (*)(Sprite&);

    NumberField* positionField(const QString& id, const QString& name, double Vec2::*axis);
    NumberField* spriteField(const QString& id, const QString& name,
                             const NumberField::Range& range, Access access);
    QWidget* flagBox(const QString& id, const QString& text, bool (*get)(const Sprite&),
                     void (*set)(Sprite&, bool));
    void addPoseRows(QGridLayout* grid);
    void addThresholdRow(QGridLayout* grid);
    void addThicknessRow(QGridLayout* grid);
    void addKindRow(QGridLayout* grid);
    void addViewRows(QGridLayout* grid);
    void addGroupRow(QGridLayout* grid);
    void addFlagRows(QGridLayout* grid);
    /// Shows a refusal beside the field whose value caused it.
    void editFrom(QWidget* field, const std::function<void()>& edit);
    /// The value that all selected sprites share, if they share one.
    template <typename Get>
    auto commonValue(Get get) const -> std::optional<decltype(get(std::declval<const Sprite&>()))>;
    void refresh();

    Workspace& workspace_;
    std::vector<ObjectRef> objects_;
    std::vector<int> sprites_;
    std::vector<std::function<void()>> refreshers_;
    QLabel* title_;
    QWidget* position_;
    QWidget* pieceOnly_;
    QWidget* spriteOnly_;
};

} // namespace hitscope::gui
