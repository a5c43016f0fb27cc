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
    struct Row {
        int list;
        int index;
    };
    /// What the controls ask for.
    struct Query;
    struct Rows {
        /// What `lists` point into. With many findings it lags the live answers by a moment.
        Answers answers{};
        std::vector<FindingList> lists{};
        std::vector<Row> rows{};
        /// The row of the answers' subject, or -1.
        int subject = -1;
        /// Whether any row has an overlap, and any has reads.
        bool hasAreas = false;
        bool hasReads = false;
        /// For the ids that are paths.
        QHash<QString, QString> shortNames{};
    };

    static Rows select(const Answers& answers, const Query& query, const Progress& progress);
    Finding findingAt(int row) const {
        return shown_.lists[shown_.rows[row].list].at(shown_.rows[row].index);
    }
    bool isPin(int row) const;
    QVariant cell(int row, int column, int role) const;
    void refresh();
    void receive(Rows rows);
    void fitColumns();
    void removePin();

    Workspace& workspace_;
    Rows shown_;
    ListModel* model_;
    QTreeView* table_;
    QLineEdit* search_;
    QComboBox* filter_;
    QLabel* summary_;
    QTimer refreshSoon_;
    bool refreshing_ = false;
    JobLane lane_{JobLane::Running::StopsIfSlow, this};
};

/// "Findings", with the count of the most serious kind.
QString formatFindingsTabTitle(const Findings& findings);

} // namespace hitscope::gui
