#pragma once

#include <QAbstractButton>
#include <QAction>
#include <QPointer>

class QMainWindow;

namespace hitscope::gui {

/// Something that the user can do in the window: an action, or a button that is in sight.
struct Command {
    QString name{};
    /// The menus that lead to it.
    QString place{};
    QString keys{};
    QString hint{};
    bool enabled = true;
    /// One of these is set.
    QPointer<QAction> action{};
    QPointer<QAbstractButton> button{};

    void run() const;
};

/// The menus' commands in menu order, then the other actions and the visible buttons.
std::vector<Command> collectCommands(const QMainWindow& window);

} // namespace hitscope::gui
