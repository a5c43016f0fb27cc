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
    std::erase_if(open_, [&](const Question& question) { return question.text == text; });
    open_.push_back({text, choices});
    showLatest();
}

void Banner::withdraw(const QString& choice) {
    if (std::erase_if(open_, [&](const Question& question) {
            return std::ranges::count(question.choices, choice, &Choice::id) > 0;
        }) > 0)
        showLatest();
}

void Banner::showLatest() {
    qDeleteAll(findChildren<QPushButton*>());
    setVisible(!open_.empty());
    if (open_.empty())
        return;
    text_->setText(open_.back().text);
    for (const Choice& choice : open_.back().choices)
        buttons_->addWidget(
            textButton(choice.id, choice.text, [this, run = choice.run, text = open_.back().text] {
                hide();
                // Showing another question deletes this very button.
                const auto answer = [this, run, text] {
                    std::erase_if(open_,
                                  [&](const Question& question) { return question.text == text; });
                    showLatest();
                    run();
                };
                QMetaObject::invokeMethod(this, answer, Qt::QueuedConnection);
            }));
}

} // namespace hitscope::gui
