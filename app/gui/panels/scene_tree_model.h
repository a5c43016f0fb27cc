#pragma once

#include "document/workspace.h"
#include "panels/scene_groups.h"

#include <QAbstractItemModel>

namespace hitscope::gui {

/// The scene's objects and sight lines, under a heading for each of its groups.
class SceneTreeModel : public QAbstractItemModel {
public:
    enum Column { Name, Shown, Locked, ColumnCount };

    SceneTreeModel(QObject* parent, Workspace& workspace);

    void setFilter(const QString& text);
    /// The ids that a row stands for: one, two for a line, none for a heading.
    QStringList idsAt(const QModelIndex& index) const;
    const std::vector<SceneGroup>& groups() const { return groups_; }
    /// Hides or locks by a click in that column. A heading stands for all its rows.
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
    QVariant headingData(const SceneGroup& group, int column, int role) const;
    /// Whether all these sprites are hidden or locked, by the column.
    bool haveFlag(std::span<const int> sprites, int column) const;

    Workspace& workspace_;
    PreparedScene shown_;
    SharedList<Line> lines_;
    QString filter_;
    std::vector<SceneGroup> groups_;
};

} // namespace hitscope::gui
