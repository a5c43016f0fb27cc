#include "list_model.h"

#include "widgets/parts.h"

namespace hitscope::gui {

ListModel::ListModel(QObject* parent, QStringList headers, Cell cell)
    : QAbstractTableModel(parent), headers_(std::move(headers)), cell_(std::move(cell)) {}

void ListModel::refresh(const std::function<int()>& change) {
    available_ = change();
    if (available_ > rows_) {
        beginInsertRows({}, rows_, available_ - 1);
        rows_ = available_;
        endInsertRows();
    } else if (available_ < rows_) {
        beginRemoveRows({}, available_, rows_ - 1);
        rows_ = available_;
        endRemoveRows();
    }
    if (rows_ > 0)
        emit dataChanged(index(0, 0), index(rows_ - 1, columnCount() - 1));
}

QVariant ListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || index.row() >= available_)
        return {};
    if (role != Qt::ToolTipRole)
        return cell_(index.row(), index.column(), role);
    QVariant tip = cell_(index.row(), index.column(), role);
    if (!tip.isValid())
        tip = cell_(index.row(), index.column(), Qt::DisplayRole);
    const QString text = tip.toString();
    return text.isEmpty() ? QVariant() : escapeToolTip(text);
}

QVariant ListModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headers_.value(section)
                                                                    : QVariant();
}

} // namespace hitscope::gui
