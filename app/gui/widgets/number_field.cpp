#include "number_field.h"

#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/vec2.h>

#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>

namespace hitscope::gui {

NumberField::NumberField(const QString& id, const QString& name, const Range& range)
    : range_(range) {
    named(this, id, name);
    setLimits(range.least, range.most);
    setFocusPolicy(Qt::StrongFocus);
    setAccelerated(true);
    lineEdit()->setPlaceholderText("mixed");
    setValue(std::clamp(0.0, range.least, range.most));
    connect(lineEdit(), &QLineEdit::textEdited, this, [this] { hasUncommittedText_ = true; });
    connect(this, &QAbstractSpinBox::editingFinished, this, &NumberField::commit);
}

void NumberField::setLimits(double least, double most) {
    range_.least = least;
    range_.most = most;
    setToolTip(
        QString("%1: %2 to %3")
            .arg(accessibleName(), grouped(std::llround(least)), grouped(std::llround(most))));
}

void NumberField::setValue(std::optional<double> value) {
    const bool isSame = value_ == value;
    value_ = value;
    if (isSame && hasUncommittedText_)
        return;
    hasUncommittedText_ = false;
    lineEdit()->setText(value ? decimal(*value, range_.decimals) : QString());
    // Show the leading digits of a number that is too long for the field.
    if (!hasFocus())
        lineEdit()->setCursorPosition(0);
}

void NumberField::accept(double value) {
    hasUncommittedText_ = false;
    const bool differs = value_ != value;
    setValue(value);
    if (differs)
        emit edited(value);
}

std::optional<double> NumberField::parseText() const {
    QString input = text().trimmed();
    // Where there may be decimals, a comma is a decimal point.
    if (range_.decimals > 0)
        input.replace(',', '.');
    bool isNumber = false;
    const double value = input.toDouble(&isNumber);
    const bool fits = isNumber && value >= range_.least && value <= range_.most &&
                      (range_.decimals > 0 || value == std::trunc(value));
    return fits ? std::optional(value) : std::nullopt;
}

void NumberField::emitWhileTyping() {
    connect(lineEdit(), &QLineEdit::textEdited, this, [this] {
        const auto value = parseText();
        if (!value)
            return;
        const bool differs = value_ != value;
        value_ = value;
        if (differs)
            emit edited(*value);
    });
}

void NumberField::commit() {
    if (!hasUncommittedText_)
        return;
    if (const auto value = parseText()) {
        accept(*value);
        return;
    }
    hasUncommittedText_ = false;
    setValue(value_);
    showRefusal(this,
                QString("%1 must be a %2number from %3 to %4.")
                    .arg(accessibleName(), range_.decimals == 0 ? "whole " : "",
                         grouped(std::llround(range_.least)), grouped(std::llround(range_.most))));
}

void NumberField::stepBy(int steps) {
    commit();
    if (!value_)
        return;
    // Rounding to nine decimals keeps repeated steps from gathering floating-point error.
    const double stepped = snapped(value() + steps * range_.step, 1e9);
    accept(std::clamp(stepped, range_.least, range_.most));
}

bool NumberField::event(QEvent* event) {
    // With no uncommitted text, Undo and Redo go to the scene instead of the field.
    if (event->type() == QEvent::ShortcutOverride && !hasUncommittedText_)
        if (const auto* key = static_cast<QKeyEvent*>(event);
            key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    // A number has no letters, so they are left to the tools' shortcuts.
    if (event->type() == QEvent::ShortcutOverride)
        if (const auto* key = static_cast<QKeyEvent*>(event);
            key->key() >= Qt::Key_A && key->key() <= Qt::Key_Z &&
            !key->modifiers().testFlag(Qt::ControlModifier))
            return false;
    // Scrolling a panel must not change the values that pass under the pointer.
    if (event->type() == QEvent::Wheel && !hasFocus()) {
        event->ignore();
        return false;
    }
    return QAbstractSpinBox::event(event);
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance("00000") + 22, QAbstractSpinBox::sizeHint().height()};
}

QSize NumberField::minimumSizeHint() const {
    return sizeHint() - QSize(10, 0);
}

void showRefusal(QWidget* field, const QString& why) {
    QWidget* window = field->window();
    delete window->findChild<QLabel*>("refusal");
    QLabel* note = named(plainLabel(why), "refusal", why);
    note->setParent(window);
    note->setWordWrap(true);
    note->setMaximumWidth(340);
    note->setStyleSheet("background: #b02525; color: white; border-radius: 4px; padding: 5px 8px;");
    note->setAttribute(Qt::WA_TransparentForMouseEvents);
    note->adjustSize();
    const QPoint under = field->mapTo(window, QPoint(0, std::min(field->height(), 40) + 2));
    note->move(std::max(std::min(under.x(), window->width() - note->width() - 4), 0),
               std::min(under.y(), window->height() - note->height()));
    note->show();
    QTimer::singleShot(5000, note, &QObject::deleteLater);
}

} // namespace hitscope::gui
