#pragma once

#include "document/workspace.h"

#include <QAbstractItemModel>

namespace hitscope::gui {

/// The scene's sprites (frontmost first), pieces and sight lines under three headings.
class SceneTreeModel : public QAbstractItemModel {
public:
    enum Group { Sprites, Pieces, Lines, GroupCount };
    enum Column { Name, Shown, Locked, ColumnCount };

    SceneTreeModel(QObject* parent, Workspace& workspace);

    void setFilter(const QString& text);
    /// The ids that a row stands for: one, two for a line, none for a heading.
    QStringList idsAt(const QModelIndex& index) const;
    /// Hides or locks by a click in that column.
    void toggle(const QModelIndex& index);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Renames.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void syncWithScene();
    void rebuild();
    QVariant spriteData(const Sprite& sprite, int column, int role) const;

    Workspace& workspace_;
    PreparedScene shown_;
    SharedList<Line> lines_;
    QString filter_;
    /// For each heading, the indices that pass the filter.
    std::array<std::vector<int>, GroupCount> rows_;
};

} // namespace hitscope::gui
