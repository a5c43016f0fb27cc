// Makes the pictures in docs/images by working the real window: ./dev screenshots
// To check a theme or a scale: QT_SCALE_FACTOR=2 hitscope-screenshots FOLDER Light

#include "driver/window_driver.h"
#include "shell/application.h"
#include "support/faulty_art.h"
#include "support/faulty_levels.h"

#include <QApplication>
#include <QDir>

#include <cstdio>

namespace {

using namespace hitscope;

/// With a `theme`, all are in that one, for checking. The manual has some of each.
void takeScreenshots(const QDir& folder, const QString& theme) {
    test::WindowDriver user({}, {1366, 768}, false);
    const auto save = [&](const QString& name) {
        user.settle();
        if (!user.window.grab().save(folder.filePath(name + ".png"), nullptr, 0))
            throw std::runtime_error("Cannot write " + folder.filePath(name).toStdString());
    };
    const auto open = [&](const QString& example, const QString& usualTheme) {
        user.document.history().setClean(user.document.history().serial());
        user.trigger("theme" + (theme.isEmpty() ? usualTheme : theme));
        user.trigger("shutLists");
        user.trigger("example:" + example);
    };
    open("first-look", "Dark");
    save("first-look");

    user.click({30, 40});
    user.press("Shift+F");
    user.press("I");
    user.click({52.5, 40.5});
    save("why-no-collision");

    open("tactics", "Light");
    user.push("findingsTab");
    user.clickRow("findings", 0);
    save("why-seen");

    open("fighter", "Dark");
    save("why-hit");
    user.press("H");
    user.click({90, 48});
    save("hitboxes");
    user.press("V");
    user.push("missMapOffer");
    save("hitbox-map");

    open("godot", "Dark");
    user.click({112, 136});
    user.press("H");
    user.clickRow("frameStrip", 3);
    user.press("Shift+F");
    save("godot");

    open("walk", "Dark");
    user.clickRow("walkList", 1);
    user.press("F");
    save("walk");

    const test::Sandbox box;
    open("first-look", "Dark");
    const QString art = test::writeFaultyArt(box);
    test::writeTiledLevel(box, "art/levels/cellar.tmx",
                          {"#######", "#,,,,,#", "#,,,,,o", "#,,,,,#", "##_####"});
    user.drop({art});
    user.clickRow("contactSheet",
                  static_cast<int>(user.rows("contactSheet").indexOf("cellar.tmx")));
    save("audit");

    open("crypt", "Dark");
    user.choose("obstacleWay", 1);
    save("board");
    user.push("obstacleGaps");
    user.click({250, 400});
    save("room");
    user.push("seal");
    user.trigger("show:visibility");
    user.push("allEyes");
    save("watch");

    open("miss-map", "Dark");
    user.push("worstMiss");
    save("miss-map");
    for (const char* study : {"visibility", "gaps", "engines", "sweep"}) {
        open(study, "Dark");
        save(study);
    }
    open("tunnelling/tunnelling", "Dark");
    user.push("nextEvent");
    save("replay");
    open("canvas/recording/run", "Dark");
    user.clickRow("replayEvents", 0);
    save("recording");
}

} // namespace

int main(int argc, char** argv) {
    const test::PrivateHome home;
    const QApplication application(argc, argv);
    gui::setUpApplication();
    try {
        takeScreenshots(QApplication::arguments().value(1, "."),
                        QApplication::arguments().value(2));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
