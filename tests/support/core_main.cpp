#include "suite.h"

#include <QGuiApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // The record of what Hitscope has written is the test's own.
    const QTemporaryDir cache;
    qputenv("XDG_CACHE_HOME", cache.path().toUtf8());
    const QGuiApplication application(argc, argv);
    return hitscope::test::runSuites(QGuiApplication::arguments());
}
