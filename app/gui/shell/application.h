#pragma once

#include <QApplication>

namespace hitscope::gui {

/// Lists an exception that leaves an event handler among the window's problems. Qt would end the
/// program for it, with the user's unsaved work.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

protected:
    /// Opens what the Finder hands over, which macOS does not pass as arguments.
    bool event(QEvent* event) override;

private:
    QStringList pathsToOpen_;
};

/// The names, style and icon that the window expects of its application.
void setUpApplication();

} // namespace hitscope::gui
