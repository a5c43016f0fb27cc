#include "driver/window_driver.h"
#include "suite.h"

#include <QApplication>

int main(int argc, char** argv) {
    const hitscope::test::PrivateHome home;
    const QApplication application(argc, argv);
    hitscope::gui::setUpApplication();
    return hitscope::test::runSuites(QApplication::arguments());
}
