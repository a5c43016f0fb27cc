#include "command_list.h"

#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QRegularExpression>

namespace hitscope::gui {
namespace {

QString withoutMnemonic(QString text) {
    static const QRegularExpression mnemonic("&(.)");
    return text.replace(mnemonic, "\\1");
}

void addCommands(std::vector<Command>& commands, const QList<QAction*>& actions,
                 const QString& place) {
    for (QAction* action : actions) {
        const QString name = withoutMnemonic(action->text());
        if (QMenu* menu = action->menu()) {
            // Some menus are filled only now.
            emit menu->aboutToShow();
            addCommands(commands, menu->actions(), place.isEmpty() ? name : place + " › " + name);
        } else if (!action->isSeparator() &&
                   std::ranges::none_of(
                       commands, [&](const Command& known) { return known.action == action; })) {
            QStringList keys;
            for (const QKeySequence& each : action->shortcuts())
                keys << each.toString(QKeySequence::NativeText);
            commands.push_back(
                {name, place, keys.join(", "), action->statusTip(), action->isEnabled(), action});
        }
    }
}

} // namespace

void Command::run() const {
    if (action)
        action->trigger();
    else if (button)
        button->click();
}

std::vector<Command> collectCommands(const QMainWindow& window) {
    std::vector<Command> commands;
    addCommands(commands, window.menuBar()->actions(), {});
    QList<QAction*> others = window.findChildren<QAction*>();
    others.removeIf([](const QAction* action) {
        return action->objectName().isEmpty() || action->text().isEmpty();
    });
    addCommands(commands, others, "Panels");
    for (QPushButton* button : window.findChildren<QPushButton*>())
        if (button->isVisible() && button->window() == &window && button->menu() == nullptr)
            commands.push_back({withoutMnemonic(button->text()),
                                "In the window",
                                {},
                                button->toolTip(),
                                button->isEnabled(),
                                {},
                                button});
    return commands;
}

} // namespace hitscope::gui
