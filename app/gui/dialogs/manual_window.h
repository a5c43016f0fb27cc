#pragma once

#include <QDialog>

class QListWidget;
class QTextBrowser;

namespace hitscope::gui {

/// The pages of docs/, which are built into the program, beside their list.
class ManualWindow : public QDialog {
public:
    explicit ManualWindow(QWidget* parent);

    /// "studies.md", or "studies.md#engines" for one of its headings.
    void showPage(const QString& link);

private:
    QListWidget* pages_;
    QTextBrowser* text_;
};

} // namespace hitscope::gui
