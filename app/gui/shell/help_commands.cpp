#include "help_commands.h"

#include "dialogs/manual_window.h"
#include "shell/command_search.h"
#include "widgets/parts.h"

#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QTextBrowser>

namespace hitscope::gui {
namespace {

/// Made from the menus themselves, so that it cannot fall behind them.
QString formatShortcutTable(const QMainWindow& window) {
    std::vector<Command> commands{
        {"Move the selection by 1 px, or 10 with Shift", "Canvas", "Arrows"},
        {"Zoom", "Canvas", "Wheel"},
        {"Pan", "Canvas", "Right drag, Space and drag, Ctrl+arrows"},
        {"Use the tool in the middle of the view", "Canvas", "Enter"},
        {"Cancel the drag, deselect, or close the study", "Canvas", "Esc"}};
    std::ranges::copy_if(collectCommands(window), std::back_inserter(commands),
                         [](const Command& command) { return !command.keys.isEmpty(); });
    QString sheet = "<table width='100%' cellspacing='10'><tr><td width='33%'><table>";
    QString heading;
    for (std::size_t rowsInColumn = 0; const Command& command : commands) {
        const QString menu = command.place.section(" › ", 0, 0);
        if (menu != heading) {
            heading = menu;
            if (rowsInColumn >= commands.size() / 3 - 6) {
                rowsInColumn = 0;
                sheet += "</table></td><td width='33%'><table>";
            }
            sheet += "<tr><td colspan='2' style='padding-top: 8px'><b>" + menu + "</b></td></tr>";
        }
        ++rowsInColumn;
        sheet += "<tr><td style='padding-right: 12px'>" + command.name.toHtmlEscaped() +
                 "</td><td>" + command.keys.toHtmlEscaped() + "</td></tr>";
    }
    return sheet + "</table></td></tr></table>";
}

QDialog* makeShortcutDialog(QMainWindow& window) {
    auto* dialog = named(new QDialog(&window), "keysWindow", "Keys");
    dialog->setWindowTitle("Keyboard Shortcuts");
    auto* text = named(new QTextBrowser, "keysText", "Keys");
    text->setHtml(formatShortcutTable(window));
    dialog->setLayout(row({text}));
    dialog->resize(1100, 660);
    return dialog;
}

/// Creates the modeless dialog on first use, and brings it to the front.
void raiseWindow(QMainWindow& window, const QString& id, QDialog* (*make)(QMainWindow&)) {
    auto* found = window.findChild<QDialog*>(id);
    QDialog* dialog = found != nullptr ? found : make(window);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

} // namespace

void fillHelpMenu(QMainWindow& window, QMenu* menu) {
    auto* search = new CommandSearch(window);
    // Pressing Ctrl+K twice locks or unlocks the selection.
    menu->addAction(makeAction(&window,
                               {"searchCommands", "&Search Commands…", "search", {{"Ctrl+K"}}},
                               [search] { search->open("toggleLocked"); }));
    menu->addAction(makeAction(
        &window, {"manual", "&Manual…", {}, {{"F1"}}, "Guides and reference"}, [&window] {
            raiseWindow(window, "manualWindow",
                        [](QMainWindow& parent) -> QDialog* { return new ManualWindow(&parent); });
        }));
    menu->addAction(
        makeAction(&window, {"keys", "&Keys…", {}, {{"?"}}, "List all keyboard shortcuts"},
                   [&window] { raiseWindow(window, "keysWindow", makeShortcutDialog); }));
    menu->addSeparator();
    menu->addAction(makeAction(&window, {"about", "&About Hitscope"}, [&window] {
        QMessageBox::about(&window, "About Hitscope",
                           "<h3>Hitscope " HITSCOPE_VERSION
                           "</h3><p>A debugger and editor for pixel-perfect sprite collision and "
                           "bitmap line of sight.</p><p>Games compare two sprites at every fifth "
                           "pixel of <b>C</b>, where their boxes meet, and read a sight line at "
                           "every tenth. Hitscope shows what that samples, what truly touches, and "
                           "where the two differ.</p><p>Free software under the MIT licence.</p>");
    }));
}

} // namespace hitscope::gui
