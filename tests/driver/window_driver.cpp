#include "window_driver.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTest>

namespace hitscope::test {

PrivateHome::PrivateHome() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* name :
         {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, folder_.path().toUtf8());
    qunsetenv("XDG_CURRENT_DESKTOP");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder_.path());
}

WindowDriver::WindowDriver(const QStringList& files, QSize size, bool showsFindings) {
    QObject::connect(&dialogWatch_, &QTimer::timeout, &window, [this] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr)
            return;
        if (answers_.empty())
            qFatal("Nothing expected the dialog \"%s\"", qPrintable(dialog->windowTitle()));
        const auto answer = std::move(answers_.front());
        answers_.erase(answers_.begin());
        answer(*dialog);
    });
    dialogWatch_.start(10);
    window.resize(size);
    window.show();
    window.findChild<QAction*>("resetLayout")->trigger();
    if (showsFindings)
        emit workspace.panelRequested("findings");
    window.start(files);
    settle();
}

void WindowDriver::settle() {

    // Twice, since what one round delivers may queue more.
    const QDeadlineTimer deadline(120'000);
    for (int round = 0; round < 2; ++round) {
        if (QApplication::activeWindow() != &window)
            window.activateWindow();
        do {
            QApplication::processEvents();
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            std::this_thread::yield();
            if (deadline.hasExpired())
                throw std::runtime_error("The window did not settle");
        } while (window.isVisible() && !window.isSettled());
    }
}

QString WindowDriver::text(const QString& id) const {
    return find(id)->property("text").toString();
}

QStringList WindowDriver::rows(const QString& id) const {
    const QAbstractItemModel& model = *find<QAbstractItemView>(id)->model();
    QStringList all;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells << model.index(row, column).data().toString();
        all << cells.join(" | ");
    }
    return all;
}

QPoint WindowDriver::screenPoint(Vec2 world) {
    const QPointF exact = window.canvas().view().toView(world);
    return {qFloor(exact.x()), qFloor(exact.y())};
}

Vec2 WindowDriver::findGrip(const QString& id) const {
    const Raster& raster = document.shown().rasters()[document.shown().spriteIndex(id)];
    for (int y = raster.box().y; y < raster.box().bottom(); ++y)
        for (int x = raster.box().x; x < raster.box().right(); ++x)
            if (qAlpha(raster.colourAt({x, y})) >= 128)
                return pixelCentre({x, y});
    throw std::runtime_error(id.toStdString() + " is drawn nowhere");
}

void WindowDriver::movePointer(QWidget* widget, QPoint to, Qt::MouseButtons held,
                               Qt::KeyboardModifiers modifiers) {
    QMouseEvent move(QEvent::MouseMove, to, widget->mapToGlobal(to), Qt::NoButton, held, modifiers);
    QApplication::sendEvent(widget, &move);
}

void WindowDriver::click(Vec2 world, Qt::KeyboardModifiers modifiers) {
    dragOnScreen(screenPoint(world), screenPoint(world), modifiers);
}

void WindowDriver::drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers) {
    dragOnScreen(screenPoint(from), screenPoint(to), modifiers);
}

void WindowDriver::dragOnScreen(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                                bool release) {
    QWidget* canvas = window.canvas().viewport();
    const auto button = [&](QEvent::Type type, QPoint at, Qt::MouseButtons held) {
        QMouseEvent event(type, at, canvas->mapToGlobal(at), Qt::LeftButton, held, modifiers);
        QApplication::sendEvent(canvas, &event);
    };
    button(QEvent::MouseButtonPress, from, Qt::LeftButton);
    for (int step = 1; step <= 3 && from != to; ++step)
        movePointer(canvas, from + (to - from) * step / 3, Qt::LeftButton, modifiers);
    if (release)
        button(QEvent::MouseButtonRelease, to, {});
    settle();
}

void WindowDriver::press(const QString& keys) {
    const QKeyCombination key = QKeySequence(keys)[0];
    QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window, key.key(),
                    key.keyboardModifiers());
    settle();
}

void WindowDriver::trigger(const QString& action) {
    if (!find<QAction>(action)->isEnabled())
        throw std::runtime_error(action.toStdString() + " is disabled");
    find<QAction>(action)->trigger();
    settle();
}

void WindowDriver::push(const QString& button) {
    QWidget* widget = find<QAbstractButton>(button);
    if (!widget->isVisible() || !widget->isEnabled())
        throw std::runtime_error(button.toStdString() + " cannot be clicked");
    QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
    settle();
}

void WindowDriver::type(const QString& field, const QString& text) {
    QWidget* widget = find(field);
    if (!widget->isVisible() || !widget->isEnabled())
        throw std::runtime_error(field.toStdString() + " cannot be typed in");
    widget->setFocus();
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(widget, Qt::Key_Delete);
    QTest::keyClicks(widget, text);
    QTest::keyClick(widget, Qt::Key_Return);
    window.canvas().setFocus();
    settle();
}

void WindowDriver::choose(const QString& box, int index) {
    auto* combo = find<QComboBox>(box);
    for (int presses = std::abs(index - combo->currentIndex()); presses > 0; --presses)
        QTest::keyClick(combo, index > combo->currentIndex() ? Qt::Key_Down : Qt::Key_Up);
    settle();
}

void WindowDriver::clickRow(const QString& table, int row, int column) {
    auto* view = find<QAbstractItemView>(table);
    const QModelIndex index = view->model()->index(row, column);
    if (!index.isValid())
        throw std::runtime_error(table.toStdString() + " has no such row");
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
    settle();
}

void WindowDriver::drop(const QStringList& paths, Vec2 world) {
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData data;
    data.setUrls(urls);
    drop(data, world);
}

void WindowDriver::drop(const QMimeData& data, Vec2 world) {
    const QPoint at = window.canvas().viewport()->mapTo(&window, screenPoint(world));
    // Newer Qt takes a QPointF here, and deprecates the QPoint.
    constexpr bool takesPointF =
        std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, const QMimeData*,
                                Qt::MouseButtons, Qt::KeyboardModifiers>;
    const std::conditional_t<takesPointF, QPointF, QPoint> entry = at;
    QDragEnterEvent enter(entry, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &release);
    settle();
}

void WindowDriver::expectDialog(std::function<void(QDialog&)> answer) {
    answers_.push_back(std::move(answer));
}

void WindowDriver::expectFileDialog(const QString& path) {
    expectDialog([path](QDialog& dialog) {
        dynamic_cast<QFileDialog&>(dialog).setOption(QFileDialog::DontConfirmOverwrite);
        // Typing would do this; a file that is selected counts for more than the text.
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        dialog.accept();
    });
}

void WindowDriver::expectQuestion(int button) {
    expectDialog([button](QDialog& dialog) {
        dynamic_cast<QMessageBox&>(dialog)
            .button(static_cast<QMessageBox::StandardButton>(button))
            ->click();
    });
}

} // namespace hitscope::test
