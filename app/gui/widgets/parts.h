#pragma once

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <functional>

#include <hitscope/pixel/geometry.h>

class QTreeView;

/// Ready-made widgets, so that every panel gets names, shortcuts and plain text alike.
namespace hitscope::gui {

/// A label that never parses its text as markup, since it often holds users' names.
QLabel* plainLabel(const QString& text = {});
/// Wraps, and never makes its panel wider.
QLabel* paragraph(const QString& text = {});
/// Bold, and a little larger.
QLabel* heading(const QString& text);
/// Gives the label the palette's grey text colour, and returns it.
QLabel* quiet(QLabel* label);
/// Escapes plain text for a tool tip, which Qt might otherwise parse as markup.
QString escapeToolTip(const QString& text);

struct ActionSpec {
    /// The object name.
    QString id{};
    QString text{};
    QString icon{};
    QList<QKeySequence> keys{};
    QString hint{};
};

/// The shortcut to use on macOS, which keeps Command+H and Command with F1 to F5 for itself.
QKeySequence adaptForMacOs(const QKeySequence& keys);

/// It works anywhere in the owner's window. Its tool tip shows its shortcut.
QAction* makeAction(QWidget* owner, const ActionSpec& spec, std::function<void()> run);
QToolButton* iconButton(const QString& id, const QString& icon, const QString& name,
                        std::function<void()> run);
QPushButton* textButton(const QString& id, const QString& text, std::function<void()> run);

/// Looks like a link, for what leads elsewhere.
QToolButton* linkButton(const QString& id, const QString& text, std::function<void()> run);

/// Gives a widget its object name, and the name that a screen reader speaks.
template <typename Widget>
Widget* named(Widget* widget, const QString& id, const QString& name) {
    widget->setObjectName(id);
    widget->setAccessibleName(name);
    return widget;
}

/// The move that an arrow key stands for: 1 px, or 10 with Shift. Zero for other keys.
Point arrowKeyOffset(const QKeyEvent& event);

/// A null widget is a stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets);
/// A control beside its label, in line with the other settings.
QWidget* labelledRow(QLabel* label, std::initializer_list<QWidget*> controls);
/// From the top down, with no margins and no spacing.
QVBoxLayout* column(std::initializer_list<QWidget*> widgets);
/// Makes a tree view a plain table whose rows are selected whole.
void makeTable(QTreeView* view);

/// A widget that is only a picture. Clicks and moves go to the handlers that are set.
class PaintBox : public QWidget {
public:
    using Paint = std::function<void(QPainter&, QSize)>;
    explicit PaintBox(Paint paint, QSize smallest);

    std::function<void(QPointF)> onPress;
    /// Without a position when the pointer leaves.
    std::function<void(std::optional<QPointF>)> onHover;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    Paint paint_;
};

} // namespace hitscope::gui
