#pragma once

#include "document/workspace.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace hitscope::gui {

class SceneTreeModel;

/// The searchable tree of the scene's objects, which shares the canvas's selection.
class ScenePanel : public QWidget {
    Q_OBJECT

public:
    explicit ScenePanel(Workspace& workspace);

    QSize sizeHint() const override { return {222, 240}; }
    void focusSearch();
    void renameSelected();

signals:
    void menuRequested(QPoint screenPosition);

private:
    void expandGroups();
    void showSelection();
    void applyTreeSelection();

    Workspace& workspace_;
    SceneTreeModel* model_;
    QLineEdit* search_;
    QTreeView* tree_;
    /// The groups that the user has opened or closed, by their titles.
    QHash<QString, bool> isExpanded_;
    bool syncing_ = false;
};

} // namespace hitscope::gui
