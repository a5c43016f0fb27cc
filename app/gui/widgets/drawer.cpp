#include "drawer.h"

#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QApplication>

namespace hitscope::gui {

Drawer::Drawer(QWidget* mainView)
    : QSplitter(Qt::Vertical), body_(new QWidget), tabRow_(row({})), tabs_(row({})),
      toggle_(iconButton("drawerToggle", "up", "Show or hide the bottom panel",
                         [this] { open(current_.isEmpty() ? choosePageToOpen() : QString()); })) {
    setObjectName("drawer");
    setChildrenCollapsible(false);
    setHandleWidth(3);
    toggle_->setFocusPolicy(Qt::NoFocus);
    tabs_->setSpacing(2);
    tabRow_->setSpacing(2);
    tabRow_->addLayout(tabs_);
    tabRow_->addStretch(1);
    tabRow_->addWidget(toggle_);
    auto* layout = new QVBoxLayout(body_);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(tabRow_);
    addWidget(mainView);
    addWidget(body_);
    setStretchFactor(0, 1);
    connect(this, &QSplitter::splitterMoved, this, [this] {
        if (!current_.isEmpty())
            openHeight_ = body_->height();
    });
}

QString Drawer::choosePageToOpen() const {
    if (pages_.at(lastOpened_).offered)
        return lastOpened_;
    for (const auto& [id, page] : pages_)
        if (page.offered)
            return id;
    return {};
}

void Drawer::reserveTitle(const QString& id, const QString& title) {
    pages_.at(id).tab->setMinimumWidth(fontMetrics().horizontalAdvance(title) + 18);
}

void Drawer::add(const QString& id, const QString& title, const QString& tip, QWidget* page) {
    auto* tab = named(new QToolButton, id + "Tab", title);
    tab->setText(title);
    tab->setToolTip(tip);
    tab->setCheckable(true);
    tab->setAutoRaise(true);
    // A click on a tab leaves the keyboard focus on the canvas.
    tab->setFocusPolicy(Qt::NoFocus);
    connect(tab, &QToolButton::clicked, this,
            [this, id] { open(current_ == id ? QString() : id); });
    tabs_->addWidget(tab);
    static_cast<QBoxLayout*>(body_->layout())->addWidget(page, 1);
    pages_[id] = {page, tab};
    if (lastOpened_.isEmpty())
        lastOpened_ = id;
    open(current_);
}

void Drawer::setTitle(const QString& id, const QString& title) {
    pages_.at(id).tab->setText(title);
}

void Drawer::setTabAlwaysShown(const QString& id, bool offered) {
    Page& page = pages_.at(id);
    page.offered = offered;
    page.tab->setVisible(offered || current_ == id);
    toggle_->setEnabled(!current_.isEmpty() || !choosePageToOpen().isEmpty());
}

void Drawer::open(const QString& id) {
    if (id != current_ && body_->isAncestorOf(window()->focusWidget()))
        emit focusReleased();
    const bool changes = std::exchange(current_, id) != id;
    for (const auto& [own, page] : pages_) {
        page.widget->setVisible(own == id);
        page.tab->setChecked(own == id);
        page.tab->setVisible(page.offered || own == id);
    }
    toggle_->setEnabled(!id.isEmpty() || !choosePageToOpen().isEmpty());
    toggle_->setIcon(themedIcon(id.isEmpty() ? "up" : "down"));
    body_->layout()->activate();
    body_->setMaximumHeight(id.isEmpty() ? tabRow_->sizeHint().height() : QWIDGETSIZE_MAX);
    if (!id.isEmpty() && pages_.at(id).offered)
        lastOpened_ = id;
    const int wanted = id.isEmpty() ? 0 : std::max(openHeight_, body_->minimumSizeHint().height());
    if (changes)
        setSizes({std::max(height() - wanted, 1), std::max(wanted, 1)});
}

} // namespace hitscope::gui
