#include "banner.h"

#include "widgets/parts.h"

namespace hitscope::gui {

Banner::Banner() : text_(paragraph()), buttons_(row({})) {
    setObjectName("banner");
    setStyleSheet("#banner { background: #ffe9a8; } #banner QLabel { color: #3d2f00; }");
    text_->setAlignment(Qt::AlignVCenter);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 6, 4);
    layout->addWidget(text_, 1);
    layout->addLayout(buttons_);
    hide();
}

void Banner::ask(const QString& text, const std::vector<Choice>& choices) {
    std::erase_if(questions_, [&](const Question& question) { return question.text == text; });
    questions_.push_back({text, choices});
    showLatest();
}

void Banner::withdraw(const QString& choice) {
    const auto offersChoice = [&](const Question& question) {
        return std::ranges::count(question.choices, choice, &Choice::id) > 0;
    };
    if (std::erase_if(questions_, offersChoice) > 0)
        showLatest();
}

void Banner::showLatest() {
    qDeleteAll(findChildren<QPushButton*>());
    setVisible(!questions_.empty());
    if (questions_.empty())
        return;
    text_->setText(questions_.back().text);
    for (const Choice& choice : questions_.back().choices)
        buttons_->addWidget(textButton(
            choice.id, choice.text, [this, run = choice.run, text = questions_.back().text] {
                hide();
                // Queued, because `showLatest` deletes the button whose signal is being handled.
                const auto answer = [this, run, text] {
                    std::erase_if(questions_,
                                  [&](const Question& question) { return question.text == text; });
                    showLatest();
                    run();
                };
                QMetaObject::invokeMethod(this, answer, Qt::QueuedConnection);
            }));
}

} // namespace hitscope::gui
