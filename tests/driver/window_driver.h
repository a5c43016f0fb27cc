#pragma once

#include "canvas/canvas.h"
#include "shell/main_window.h"

#include <QTemporaryDir>

class QDialog;
class QMimeData;

namespace hitscope::test {

/// Keeps the user's own settings and recovery files out of it. Make it before the QApplication.
class PrivateHome {
public:
    PrivateHome();

private:
    QTemporaryDir folder_;
};

/// Works the real window with mouse and keys, in world pixels. Widgets and actions are named by
/// their object names. Each step waits until the window has caught up, and throws
/// std::runtime_error if it cannot be done.
class WindowDriver {
public:
    explicit WindowDriver(const QStringList& files = {}, QSize size = {1280, 720},
                          bool showsFindings = true);

    gui::MainWindow window;
    gui::Workspace& workspace = window.workspace();
    gui::Document& document = workspace.document;

    template <typename T = QWidget>
    T* find(const QString& id) const {
        T* found = window.findChild<T*>(id);
        if (found == nullptr)
            throw std::runtime_error("The window has nothing called " + id.toStdString());
        return found;
    }
    const Sprite& sprite(const QString& id) const {
        return document.shown().scene().sprites[document.shown().spriteIndex(id)];
    }
    const Findings& findings() const { return *workspace.analysis.answers().findings; }
    /// Of a label, field or button.
    QString text(const QString& id) const;
    /// The cells of each row of a table, joined by " | ".
    QStringList rows(const QString& id) const;
    QPoint screenPoint(Vec2 world);
    /// The middle of the first pixel at which the sprite is plainly drawn, and so can be grabbed.
    Vec2 findGrip(const QString& id) const;

    void settle();
    void click(Vec2 world, Qt::KeyboardModifiers modifiers = {});
    void drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers = {});
    void dragOnScreen(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
                      bool release = true);
    static void movePointer(QWidget* widget, QPoint to, Qt::MouseButtons held = {},
                            Qt::KeyboardModifiers modifiers = {});
    /// A shortcut such as "Ctrl+Z", sent to whatever has the focus.
    void press(const QString& keys);
    void trigger(const QString& action);
    void push(const QString& button);
    void type(const QString& field, const QString& text);
    /// An entry of a combo box.
    void choose(const QString& box, int index);
    void clickRow(const QString& table, int row, int column = 0);
    void drop(const QStringList& paths, Vec2 world = {});
    void drop(const QMimeData& data, Vec2 world);

    /// Each deals with one dialog to come, in the order of the calls.
    void expectDialog(std::function<void(QDialog&)> answer);
    void expectFileDialog(const QString& path);
    /// A QMessageBox::StandardButton.
    void expectQuestion(int button);
    bool awaitsDialog() const { return !answers_.empty(); }

private:
    std::vector<std::function<void(QDialog&)>> answers_;
    QTimer dialogWatch_;
};

} // namespace hitscope::test
