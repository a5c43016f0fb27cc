#pragma once

#include "document/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeView;

namespace hitscope::gui {

class ListModel;

/// All that is wrong with the open scene and its files, and what went wrong on opening or writing
/// others.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace& workspace);

    int count() const { return static_cast<int>(entries_.size()); }

signals:
    void countChanged(int count);
    /// There is a new error, so the panel should come to the front.
    void attentionNeeded();
    /// The user wants to find this sprite's missing art.
    void locateRequested(const QString& id);

private:
    struct Entry {
        Problem problem;
        /// The first sprite that lacks its art because of it.
        QString sprite;
    };

    void refresh();
    void showButtons();

    Workspace& workspace_;
    Problems reported_;
    std::vector<Entry> entries_;
    Scene examined_;
    ListModel* model_;
    QTreeView* table_;
    QLabel* detail_;
    QPushButton* locate_;
    QPushButton* dismiss_;
};

} // namespace hitscope::gui
