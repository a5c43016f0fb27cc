#include "parts.h"

#include "widgets/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QTreeView>

namespace hitscope::gui {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* paragraph(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    label->setSizePolicy(policy);
    return label;
}

QLabel* heading(const QString& text) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * 1.2);
    label->setFont(font);
    return label;
}

QLabel* quiet(QLabel* label) {
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QString escapeToolTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped() + "</qt>";
}

QKeySequence adaptForMacOs(const QKeySequence& keys) {
    if (keys == QKeySequence("Ctrl+H"))
        return {"Ctrl+Shift+H"};
    for (int number = 1; number <= 5; ++number)
        if (keys == QKeySequence(QString("Ctrl+F%1").arg(number)))
            return {QString("Ctrl+Alt+%1").arg(number)};
    return keys;
}

QAction* makeAction(QWidget* owner, const ActionSpec& spec, std::function<void()> run) {
    auto* action = new QAction(spec.text, owner);
    action->setObjectName(spec.id);
    if (!spec.icon.isEmpty())
        action->setIcon(themedIcon(spec.icon));
    QList<QKeySequence> keys = spec.keys;
#ifdef Q_OS_MACOS
    std::ranges::transform(keys, keys.begin(), adaptForMacOs);
#endif
    action->setShortcuts(keys);
    action->setStatusTip(spec.hint);
    QString tip = action->iconText();
    if (!keys.isEmpty())
        tip += " (" + keys.front().toString(QKeySequence::NativeText) + ')';
    if (!spec.hint.isEmpty())
        tip += '\n' + spec.hint;
    action->setToolTip(tip);
    QObject::connect(action, &QAction::triggered, owner, std::move(run));
    owner->addAction(action);
    return action;
}

QToolButton* iconButton(const QString& id, const QString& icon, const QString& name,
                        std::function<void()> run) {
    auto* button = named(new QToolButton, id, name);
    button->setIcon(themedIcon(icon));
    button->setToolTip(name);
    button->setAutoRaise(true);
    QObject::connect(button, &QToolButton::clicked, button, std::move(run));
    return button;
}

QPushButton* textButton(const QString& id, const QString& text, std::function<void()> run) {
    auto* button = new QPushButton(text);
    button->setObjectName(id);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(run));
    return button;
}

QToolButton* linkButton(const QString& id, const QString& text, std::function<void()> run) {
    auto* button = named(new QToolButton, id, text);
    button->setText(text);
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(Qt::TabFocus);
    button->setStyleSheet("QToolButton { color: palette(link); border: none; padding: 2px 0; }"
                          "QToolButton:hover, QToolButton:focus { text-decoration: underline; }");
    QObject::connect(button, &QToolButton::clicked, button, std::move(run));
    return button;
}

QVBoxLayout* column(std::initializer_list<QWidget*> widgets) {
    auto* layout = new QVBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return layout;
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets) {
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(6);
    for (QWidget* widget : widgets) {
        if (widget != nullptr)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

QWidget* labelledRow(QLabel* label, std::initializer_list<QWidget*> controls) {
    label->setFixedWidth(label->fontMetrics().horizontalAdvance("Collision test") + 4);
    QHBoxLayout* layout = row(controls);
    layout->insertWidget(0, label);
    layout->setStretch(1, 1);
    auto* container = new QWidget;
    container->setLayout(layout);
    return container;
}

void makeTable(QTreeView* view) {
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->setAlternatingRowColors(true);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setFrameShape(QFrame::NoFrame);
    view->header()->setSectionsMovable(false);
    view->setMinimumHeight(48);
}

PaintBox::PaintBox(Paint paint, QSize smallest) : paint_(std::move(paint)) {
    setMinimumSize(smallest);
    setMouseTracking(true);
}

void PaintBox::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setClipRect(rect());
    paint_(painter, size());
}

void PaintBox::mousePressEvent(QMouseEvent* event) {
    if (onPress && event->button() == Qt::LeftButton)
        onPress(event->position());
}

void PaintBox::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton) && onPress)
        onPress(event->position());
    else if (onHover)
        onHover(event->position());
}

void PaintBox::leaveEvent(QEvent* /*event*/) {
    if (onHover)
        onHover({});
}

Point arrowKeyOffset(const QKeyEvent& event) {
    const int distance = event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    switch (event.key()) {
    case Qt::Key_Left:
        return {-distance, 0};
    case Qt::Key_Right:
        return {distance, 0};
    case Qt::Key_Up:
        return {0, -distance};
    case Qt::Key_Down:
        return {0, distance};
    default:
        return {0, 0};
    }
}

} // namespace hitscope::gui
