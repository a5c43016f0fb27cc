#include "cover_panel.h"

#include "document/pins.h"
#include "widgets/parts.h"

#include <hitscope/analysis/cover_sentences.h>
#include <hitscope/paint/mark_painter.h>

#include <QHeaderView>
#include <QTableView>

namespace hitscope::gui {

constexpr int columnWidth = 88;

/// A row for each viewer, and a column for each target.
class CoverModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const CoverTable& table() const { return *table_; }

    void setTable(const std::shared_ptr<const CoverTable>& table) {
        if (table == table_)
            return;
        const bool hasSameMembers =
            table && table_ && table->size() > 0 && table->members == table_->members;
        if (!hasSameMembers)
            beginResetModel();
        table_ = table;
        if (hasSameMembers)
            emit dataChanged(index(0, 0), index(table->size() - 1, table->size() - 1));
        else
            endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return table_ && !parent.isValid() ? table_->size() : 0;
    }
    int columnCount(const QModelIndex& parent) const override { return rowCount(parent); }

    QVariant data(const QModelIndex& index, int role) const override {
        if (index.row() == index.column())
            return {};
        const LineResult& result = table_->at(index.row(), index.column()).result;
        const Cover cover = findCover(result);
        if (role == Qt::DisplayRole)
            return describeCoverCell(result);
        if (role == Qt::BackgroundRole)
            return faded(toColour(cover), cover == Cover::Total ? 30 : 100);
        if (role == Qt::TextAlignmentRole)
            return Qt::AlignCenter;
        if (role == Qt::ToolTipRole)
            return escapeToolTip(table_->members[index.column()].id + " has " +
                                 describeCover(cover) + " from " + table_->members[index.row()].id);
        return {};
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (section < 0 || section >= rowCount({}))
            return {};
        const auto& [object, id, team] = table_->members[section];
        const QString withTeam = team.isEmpty() ? id : id + " (" + team + ')';
        if (role == Qt::DisplayRole)
            return orientation == Qt::Vertical
                       ? withTeam
                       : QFontMetrics(QFont()).elidedText(id, Qt::ElideMiddle, columnWidth - 8);
        if (role == Qt::ToolTipRole)
            return escapeToolTip(withTeam);
        if (role == Qt::DecorationRole && !object.isSprite && orientation == Qt::Vertical)
            return pieceColour(choosePieceColour(table_->scene.scene(), object.index));
        return {};
    }

private:
    std::shared_ptr<const CoverTable> table_;
};

CoverPanel::CoverPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study), model_(new CoverModel(this)) {
    auto* view = named(new QTableView, "coverList", "Who sees whom");
    view->setModel(model_);
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->setTabKeyNavigation(false);
    view->setWordWrap(false);
    view->horizontalHeader()->setDefaultSectionSize(columnWidth);
    view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    list_ = view;
    addControls(
        {textButton("coverPin", "Pin Cover", [this] { toggleCoverPin(workspace_); }),
         quiet(plainLabel("Each row is a viewer, and shows how much it sees of each target."))});
    const auto selectLine = [this](const QModelIndex& cell) {
        if (cell.row() == cell.column())
            return;
        const CoverTable& table = model_->table();
        const Box bounds = table.at(cell.row(), cell.column()).line.bounds();
        workspace_.selection.selectLine(table.members[cell.row()].id,
                                        table.members[cell.column()].id);
        emit workspace_.revealRequested(bounds, false);
    };
    for (const auto signal : {&QTableView::clicked, &QTableView::activated})
        connect(view, signal, this, selectLine);
}

void CoverPanel::showResult() {
    model_->setTable(result() != nullptr
                         ? std::any_cast<std::shared_ptr<const CoverTable>>(result()->computed)
                         : nullptr);
}

} // namespace hitscope::gui
