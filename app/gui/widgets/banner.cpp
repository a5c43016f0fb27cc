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
    qDeleteAll(findChildren<QPushButton*>());
    text_->setText(text);
    for (const Choice& choice : choices)
        buttons_->addWidget(textButton(choice.id, choice.text, [this, run = choice.run] {
            hide();
            // The choice may ask something else, which deletes this very button.
            QMetaObject::invokeMethod(this, run, Qt::QueuedConnection);
        }));
    show();
}

void Banner::withdraw(const QString& choice) {
    if (findChild<QPushButton*>(choice) != nullptr)
        hide();
}

} // namespace hitscope::gui
