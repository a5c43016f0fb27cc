#pragma once

#include <QAbstractTableModel>

#include <functional>

namespace hitscope::gui {

/// Presents rows that live elsewhere, without copying them.
class ListModel : public QAbstractTableModel {
public:
    using Cell = std::function<QVariant(int row, int column, int role)>;

    ListModel(QObject* parent, QStringList headers, Cell cell);

    /// Runs `change`, which replaces the rows and returns their number. The view keeps its scroll
    /// position.
    void refresh(const std::function<int()>& change);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : rows_;
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(headers_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList headers_;
    Cell cell_;
    int rows_ = 0;
    /// The rows that exist, which for a moment differs from the number that views have been told.
    int available_ = 0;
};

} // namespace hitscope::gui
