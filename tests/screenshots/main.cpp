// Makes the pictures in docs/images by working the real window: ./dev screenshots

#include "driver/window_driver.h"

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QUndoStack>

#include <cstdio>

namespace {

using namespace hitscope;

void takeScreenshots(const QDir& folder) {
    test::WindowDriver user({}, {1280, 760});
    const auto save = [&](const QString& name) {
        user.settle();
        if (!user.window.grab().save(folder.filePath(name + ".png"), nullptr, 0))
            throw std::runtime_error("Cannot write " + folder.filePath(name).toStdString());
    };
    const auto open = [&](const QString& example) {
        user.document.history().setClean();
        user.trigger("example:" + example);
    };
    user.trigger("themeDark");
    user.click({30, 40});
    save("first-look");

    user.press("Shift+F");
    user.press("I");
    user.click({52.5, 40.5});
    save("why-no-collision");

    user.trigger("themeLight");
    open("tactics");
    user.clickRow("findings", 0);
    save("why-seen");

    user.trigger("themeDark");
    user.window.resizeDocks({user.find<QDockWidget>("lowerDock")}, {235}, Qt::Vertical);
    open("miss-map");
    user.push("worstMiss");
    save("miss-map");
    for (const char* study : {"visibility", "gaps", "engines", "sweep"}) {
        open(study);
        save(study);
    }
    open("tunnelling/tunnelling");
    user.choose("eventFilter", 1);
    user.push("nextEvent");
    save("replay");
}

} // namespace

int main(int argc, char** argv) {
    const test::PrivateHome home;
    const QApplication application(argc, argv);
    gui::setUpApplication();
    try {
        takeScreenshots(QApplication::arguments().value(1, "."));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
