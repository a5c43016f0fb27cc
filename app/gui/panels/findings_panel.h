#pragma once

#include "document/workspace.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTreeView;

namespace hitscope::gui {

class ListModel;

/// Every pair, line and pinned verdict in a table that sorts, filters and selects on the canvas.
class FindingsPanel : public QWidget {
public:
    explicit FindingsPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    enum class Kind { Pair, Line, Pin };
    struct Row {
        Kind kind;
        int index;
    };
    /// The same few facts for all three kinds.
    struct Facts {
        const QString* a;
        const QString* b;
        Question question;
        /// A pin that fails counts as `Missed`, and one that holds as `Found`.
        Verdict verdict;
        std::int64_t area;
        std::int64_t reads;
        std::optional<Point> first;
    };

    Facts factsOf(Row row) const;
    QVariant cell(int row, int column, int role) const;
    bool passesFilter(Row row, int shown, const QString& text) const;
    void sortRows();
    void refresh();
    void choose(int row, bool closely);
    void removePin();

    Workspace& workspace_;
    /// What the rows point into. With many findings it lags the live answers by a moment.
    Answers answers_;
    std::vector<Row> rows_;
    ListModel* model_;
    QTreeView* table_;
    QLineEdit* search_;
    QComboBox* shown_;
    QLabel* summary_;
    QTimer refreshSoon_;
    bool refreshing_ = false;
};

} // namespace hitscope::gui
