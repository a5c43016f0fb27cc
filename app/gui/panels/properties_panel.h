#pragma once

#include "document/workspace.h"
#include "widgets/number_field.h"

#include <QScrollArea>

class QGridLayout;
class QLabel;

namespace hitscope::gui {

class PieceRows;

/// Typed values for the selection. A value set here goes to every selected object.
class PropertiesPanel : public QScrollArea {
public:
    /// Each of `artActions`, or its menu, gets a button.
    PropertiesPanel(Workspace& workspace, const QList<QAction*>& artActions);

    QSize sizeHint() const override { return {222, 360}; }

private:
    using Access = double& (*)(Sprite&);

    NumberField* positionField(const QString& id, const QString& name, double Vec2::*axis);
    NumberField* spriteField(const QString& id, const QString& name,
                             const NumberField::Range& range, Access access);
    QWidget* flagBox(const QString& id, const QString& text, bool (*get)(const Sprite&),
                     void (*set)(Sprite&, bool));
    void addArtButtons(QGridLayout* grid, const QList<QAction*>& actions);
    /// Shows the grid's last row only while `isShown` is true.
    void showLastRowIf(QGridLayout* grid, std::function<bool()> isShown);
    bool isOnMap() const { return workspace_.view().kind == WorkspaceKind::Map; }
    void addPoseRows(QGridLayout* grid);
    void addThresholdRow(QGridLayout* grid);
    void addThicknessRow(QGridLayout* grid);
    void addKindRow(QGridLayout* grid);
    void addSideRow(QGridLayout* grid);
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
    PieceRows* pieceOnly_;
    QWidget* spriteOnly_;
};

} // namespace hitscope::gui
