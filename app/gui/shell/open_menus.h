#pragma once

#include <QStringList>

class QMenu;
class QWidget;

/// The File menu's lists of things to open.
namespace hitscope::gui {

class Opener;

void rememberRecentFile(const QString& path);
QStringList listRecentFiles();
/// The menu then lists the recent files whenever it is shown.
void fillRecentMenu(QMenu* menu, Opener& opener);
void fillExamplesMenu(QMenu* menu, QWidget* window, Opener& opener);

} // namespace hitscope::gui
