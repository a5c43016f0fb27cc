#include "suite.h"

#include <QGuiApplication>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    return hitscope::test::runSuites(QGuiApplication::arguments());
}
