#include "shell/application.h"

#include "shell/main_window.h"

namespace hitscope::gui {

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (...) {
        const Problem problem = currentProblem();
        // The handler may have been painting, and then no widget may change until it has returned.
        const auto report = [problem] {
            for (QWidget* widget : topLevelWidgets())
                if (auto* window = dynamic_cast<MainWindow*>(widget))
                    emit window->workspace().problemFound(problem);
        };
        QMetaObject::invokeMethod(this, report, Qt::QueuedConnection);
        return true;
    }
}

} // namespace hitscope::gui
