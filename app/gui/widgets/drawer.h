#pragma once

#include <QSplitter>

#include <map>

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
    /// The tab keeps the width of this title, so that a count in it moves no other tab.
    void reserveTitle(const QString& id, const QString& title);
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
    };

    /// The page that the arrow opens; empty when no tab is shown.
    QString choosePageToOpen() const;

    std::map<QString, Page> pages_;
    QString current_;
    QString lastOpened_;
    int openHeight_ = 216;
    QWidget* body_;
    QBoxLayout* tabRow_;
    QBoxLayout* tabs_;
    QToolButton* toggle_;
};

} // namespace hitscope::gui
