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
    /// Any choice closes the question, and the previous unanswered one is shown again.
    void ask(const QString& text, const std::vector<Choice>& choices);
    /// Closes the questions that offer this choice.
    void withdraw(const QString& choice);

private:
    struct Question {
        QString text;
        std::vector<Choice> choices;
    };

    void showLatest();

    std::vector<Question> questions_;
    QLabel* text_;
    QHBoxLayout* buttons_;
};

} // namespace hitscope::gui
