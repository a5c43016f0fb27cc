#include "shell/application.h"

#include "shell/main_window.h"
#include "shell/opener.h"
#include "widgets/theme.h"

#include <QFileOpenEvent>

#include <clocale>

namespace hitscope::gui {
namespace {

MainWindow* findMainWindow() {
    for (QWidget* widget : QApplication::topLevelWidgets())
        if (auto* window = dynamic_cast<MainWindow*>(widget))
            return window;
    return nullptr;
}

} // namespace

void setUpApplication() {
    QApplication::setOrganizationName("Hitscope");
    QApplication::setApplicationName("Hitscope");
    QApplication::setApplicationVersion(HITSCOPE_VERSION);
    QApplication::setDesktopFileName("hitscope");
    applyStyle();
    QApplication::setWindowIcon(QIcon(":/icons/hitscope.svg"));
    // Qt adopts the user's locale for the C library too, whose decimal comma would mislead the
    // image decoders.
    std::setlocale(LC_NUMERIC, "C");
}

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (...) {
        const Problem problem = currentProblem();
        // The handler may have been painting, and then no widget may change until it has returned.
        const auto report = [problem] {
            if (MainWindow* window = findMainWindow())
                emit window->workspace().problemFound(problem);
        };
        QMetaObject::invokeMethod(this, report, Qt::QueuedConnection);
        return true;
    }
}

bool Application::event(QEvent* event) {
    if (event->type() != QEvent::FileOpen)
        return QApplication::event(event);
    // Each file has an event of its own, and a scene and its trace must be opened together.
    pathsToOpen_ << static_cast<QFileOpenEvent*>(event)->file();
    const auto openAll = [this] {
        if (MainWindow* window = findMainWindow(); window != nullptr && !pathsToOpen_.isEmpty())
            window->opener().open(std::exchange(pathsToOpen_, {}));
    };
    QMetaObject::invokeMethod(this, openAll, Qt::QueuedConnection);
    return true;
}

} // namespace hitscope::gui
