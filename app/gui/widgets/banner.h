#pragma once

#include <QFrame>

#include <functional>

class QHBoxLayout;
class QLabel;

namespace hitscope::gui {

/// A question above the canvas that waits without blocking the work.
class Banner : public QFrame {
public:
    struct Choice {
        QString id;
        QString text;
        std::function<void()> run;
    };

    Banner();
    /// Any choice closes it.
    void ask(const QString& text, const std::vector<Choice>& choices);
    /// Closes it if it offers this choice.
    void withdraw(const QString& choice);

private:
    QLabel* text_;
    QHBoxLayout* buttons_;
};

} // namespace hitscope::gui
