#include "driver/window_driver.h"
#include "shell/application.h"
#include "suite.h"

#include <QTest>

namespace {

/// Windows ignores XDG_DATA_HOME, so there the organisation's name keeps one run's files apart.
void useDataHome(const QString& folder) {
    qputenv("XDG_DATA_HOME", folder.toLocal8Bit());
#ifdef Q_OS_WIN
    QApplication::setOrganizationName(QFileInfo(folder).fileName());
#endif
}

/// For tests of recovery, which start this program with --edit-and-wait and then kill it.
int editAndWait(const QString& scenePath, const QString& dataHome) {
    useDataHome(dataHome);
    hitscope::test::WindowDriver user({scenePath});
    user.type("stride", "9");
    QTest::qWait(60'000);
    return 1;
}

} // namespace

int main(int argc, char** argv) {
    const hitscope::test::PrivateHome home;
    const hitscope::gui::Application application(argc, argv);
    hitscope::gui::setUpApplication();
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() == 4 && arguments[1] == "--edit-and-wait")
        return editAndWait(arguments[2], arguments[3]);
    useDataHome(qEnvironmentVariable("XDG_DATA_HOME"));
    return hitscope::test::runSuites(arguments);
}
