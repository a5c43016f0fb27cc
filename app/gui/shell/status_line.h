#pragma once

#include "document/workspace.h"

#include <QStatusBar>

class QLabel;

namespace hitscope::gui {

/// The tool's hint or the latest notice, what is under the pointer, and what the last update cost.
class StatusLine : public QStatusBar {
public:
    explicit StatusLine(Workspace& workspace);

    void showHint(const QString& hint);
    void showPointer(std::optional<Point> pixel);

private:
    void showCost();

    Workspace& workspace_;
    QString toolHint_;
    QLabel* hint_;
    QLabel* pointer_;
    QLabel* cost_;
};

} // namespace hitscope::gui
