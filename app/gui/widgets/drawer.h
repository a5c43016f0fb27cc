#pragma once

#include <QSplitter>

#include <map>
#include <optional>

class QBoxLayout;
class QToolButton;

namespace hitscope::gui {

/// The main view, with a collapsible bottom panel of tabbed pages. A click on the open tab
/// collapses it.
class Drawer : public QSplitter {
    Q_OBJECT

public:
    explicit Drawer(QWidget* mainView);

    /// Its tab is called `id` + "Tab".
    void add(const QString& id, const QString& title, const QString& tip, QWidget* page);
    /// For a page that needs more room than a list.
    void setPageHeight(const QString& id, int height) { pages_.at(id).height = height; }
    void setTitle(const QString& id, const QString& title);
    /// If `offered` is false, the page's tab shows only while the page is open.
    void setTabAlwaysShown(const QString& id, bool offered);
    /// Null for an id that it does not have.
    QWidget* page(const QString& id) const {
        return pages_.contains(id) ? pages_.at(id).widget : nullptr;
    }
    /// Empty while it is shut.
    const QString& current() const { return current_; }
    /// An empty id shuts it.
    void open(const QString& id);

signals:
    /// The page that has the focus is about to be hidden.
    void focusReleased();

private:
    struct Page {
        QWidget* widget = nullptr;
        QToolButton* tab = nullptr;
        bool offered = true;
        std::optional<int> height{};
    };

    /// The page's own height if it has one, and otherwise the height that the rest share.
    int& pageHeight(const QString& id);

    std::map<QString, Page> pages_;
    QString current_;
    QString lastOpened_;
    int openHeight_ = 190;
    QWidget* body_;
    QBoxLayout* tabRow_;
    QBoxLayout* tabs_;
    QToolButton* toggle_;
};

} // namespace hitscope::gui
