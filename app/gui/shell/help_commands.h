#pragma once

class QMainWindow;
class QMenu;

namespace hitscope::gui {

/// The command search, the manual, the sheet of keys and About.
void fillHelpMenu(QMainWindow& window, QMenu* menu);

} // namespace hitscope::gui
