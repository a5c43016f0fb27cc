#include "shell/open_menus.h"

#include "shell/opener.h"
#include "widgets/parts.h"

#include <QDir>
#include <QMenu>
#include <QSettings>

namespace hitscope::gui {
namespace {

constexpr int mostRecentFiles = 10;

void addRecentActions(QMenu* menu, Opener& opener) {
    menu->clear();
    for (const QString& path : listRecentFiles())
        menu->addAction(QDir::toNativeSeparators(path).replace('&', "&&"), &opener,
                        [&opener, path] { opener.openAsNewScene({path}); });
    if (menu->isEmpty())
        menu->addAction("No Recent Files")->setEnabled(false);
}

} // namespace

QStringList listRecentFiles() {
    return QSettings().value("recent").toStringList();
}

void rememberRecentFile(const QString& path) {
    QStringList recent = listRecentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue("recent", recent.mid(0, mostRecentFiles));
}

void fillRecentMenu(QMenu* menu, Opener& opener) {
    menu->setObjectName("recent");
    QObject::connect(menu, &QMenu::aboutToShow, &opener,
                     [menu, &opener] { addRecentActions(menu, opener); });
}

void fillExamplesMenu(QMenu* menu, QWidget* window, Opener& opener) {
    menu->setObjectName("examples");
    const std::array<std::array<const char*, 3>, 12> examples{{
        {"first-look", "&First Look", ""},
        {"shooter", "&Shooter: Glow and the Threshold", ""},
        {"tactics", "&Tactics Board: Sight", ""},
        {"fighter", "Fig&hter: Hitboxes", ""},
        {"crypt", "&Crypt: Walls from Images", "obstacles"},
        {"miss-map", "&Miss Map", "missMap"},
        {"visibility", "&Visibility", "visibility"},
        {"gaps", "Gaps and &Leaks", "gaps"},
        {"engines", "&Engine Comparison", "engines"},
        {"sweep", "S&weep", "sweep"},
        {"tunnelling/tunnelling", "&Replay: Tunnelling", "replay"},
        {"canvas/recording/run", "Ca&nvas Recording: Missed Hits", "replay"},
    }};
    for (const auto& [name, text, panel] : examples)
        menu->addAction(makeAction(window, {QString("example:") + name, text},
                                   [&opener, file = QString(name), front = QString(panel)] {
                                       opener.openExample(file, front);
                                   }));
    menu->insertAction(menu->actions()[4],
                       makeAction(window, {"example:godot", "G&odot Project: Fix an Attack"},
                                  [&opener] { opener.openGodotExample(); }));
    menu->insertAction(menu->actions()[5],
                       makeAction(window, {"example:walk", "W&alk: Faults of a Level"},
                                  [&opener] { opener.openWalkExample(); }));
    menu->insertSeparator(menu->actions()[7]);
}

} // namespace hitscope::gui
