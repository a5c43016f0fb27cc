#include "shell/open_menus.h"

#include "shell/opener.h"
#include "widgets/parts.h"

#include <QDir>
#include <QMenu>
#include <QSettings>

namespace hitscope::gui {
namespace {

constexpr int mostRecentFiles = 10;

void listRecentFiles(QMenu* menu, Opener& opener) {
    menu->clear();
    for (const QString& path : QSettings().value("recent").toStringList())
        menu->addAction(QDir::toNativeSeparators(path).replace('&', "&&"), &opener,
                        [&opener, path] { opener.open({path}); });
    if (menu->isEmpty())
        menu->addAction("None yet")->setEnabled(false);
}

} // namespace

void rememberRecentFile(const QString& path) {
    QStringList recent = QSettings().value("recent").toStringList();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue("recent", recent.mid(0, mostRecentFiles));
}

void fillRecentMenu(QMenu* menu, Opener& opener) {
    menu->setObjectName("recent");
    QObject::connect(menu, &QMenu::aboutToShow, &opener,
                     [menu, &opener] { listRecentFiles(menu, opener); });
}

void fillExamplesMenu(QMenu* menu, QWidget* window, Opener& opener) {
    const std::array<std::array<const char*, 3>, 11> examples{{
        {"first-look", "&First Look", ""},
        {"shooter", "&Shooter: Glow and the Threshold", ""},
        {"tactics", "&Tactics Board: Sight", ""},
        {"fighter", "Fig&hter: Hitboxes", ""},
        {"crypt", "&Board of Modules: Walls from Pictures", "obstacles"},
        {"miss-map", "&Miss Map", "missMap"},
        {"visibility", "&Visibility", "visibility"},
        {"gaps", "&Gaps", "gaps"},
        {"engines", "&Engines", "engines"},
        {"sweep", "S&weep", "sweep"},
        {"tunnelling/tunnelling", "&Replay: Tunnelling", "replay"},
    }};
    for (const auto& [name, text, panel] : examples)
        menu->addAction(makeAction(window, {QString("example:") + name, text},
                                   [&opener, file = QString(name), front = QString(panel)] {
                                       opener.openExample(file, front);
                                   }));
    menu->insertAction(menu->actions()[4],
                       makeAction(window, {"example:godot", "G&odot Project: Fix an Attack"},
                                  [&opener] { opener.openGodotExample(); }));
    menu->insertSeparator(menu->actions()[6]);
}

} // namespace hitscope::gui
