#pragma once

#include <QObject>

class QWidget;

namespace hitscope::gui {

class CentralArea;

/// Keeps a window's text fields from swallowing its shortcuts. The window owns it.
class FieldKeyFilter : public QObject {
public:
    FieldKeyFilter(QWidget& window, CentralArea& centralArea);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* window_;
    CentralArea* centralArea_;
};

} // namespace hitscope::gui
