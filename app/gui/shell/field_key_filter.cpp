#include "shell/field_key_filter.h"

#include "shell/central_area.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace hitscope::gui {

FieldKeyFilter::FieldKeyFilter(QWidget& window, CentralArea& centralArea)
    : QObject(&window), window_(&window), centralArea_(&centralArea) {
    qApp->installEventFilter(this);
    // When a button that was pressed goes grey, Qt hands the focus to the next field, which would
    // swallow the tools' keys.
    connect(qApp, &QApplication::focusChanged, centralArea_,
            [this](const QWidget* before, const QWidget* now) {
                if (qobject_cast<const QAbstractButton*>(before) != nullptr &&
                    !before->isEnabled() && now != nullptr && now->window() == window_)
                    centralArea_->focusVisibleView();
            });
}

bool FieldKeyFilter::eventFilter(QObject* watched, QEvent* event) {
    if ((event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) ||
        !watched->isWidgetType() || static_cast<QWidget*>(watched)->window() != window_)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::KeyPress) {
        // Enter ends typing, and the next key is a shortcut again.
        const bool isField = qobject_cast<QAbstractSpinBox*>(watched) != nullptr ||
                             qobject_cast<QLineEdit*>(watched) != nullptr;
        if (isField && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter))
            QMetaObject::invokeMethod(centralArea_, &CentralArea::focusVisibleView,
                                      Qt::QueuedConnection);
        return false;
    }
    // On Linux a text field takes Ctrl+E, Ctrl+K and others as Emacs editing keys.
    const bool isWindowShortcut = key->modifiers() == Qt::ControlModifier &&
                                  key->key() >= Qt::Key_A && key->key() <= Qt::Key_Z &&
                                  !QStringView(u"ACVXYZ").contains(QChar(key->key()));
    if (isWindowShortcut)
        event->ignore();
    return isWindowShortcut;
}

} // namespace hitscope::gui
