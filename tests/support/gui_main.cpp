#include "driver/window_driver.h"
#include "shell/application.h"
#include "suite.h"

int main(int argc, char** argv) {
    const hitscope::test::PrivateHome home;
    const hitscope::gui::Application application(argc, argv);
    hitscope::gui::setUpApplication();
    return hitscope::test::runSuites(QApplication::arguments());
}
