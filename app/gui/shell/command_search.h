#pragma once

#include "shell/command_list.h"

#include <QFrame>

class QLineEdit;
class QTreeView;

namespace hitscope::gui {

class ListModel;

/// A box over the window in which a few typed letters find any command, and Enter runs it.
class CommandSearch : public QFrame {
public:
    explicit CommandSearch(QMainWindow& window);

    /// `first` names the action that heads the list until something is typed. Opening the box again
    /// then runs it.
    void open(const QString& first);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void filter();
    void run(int row);
    void dismiss();

    QMainWindow& window_;
    QPointer<QWidget> earlierFocus_;
    std::vector<Command> commands_;
    std::vector<Command> matches_;
    QLineEdit* searchField_;
    ListModel* model_;
    QTreeView* table_;
};

} // namespace hitscope::gui
