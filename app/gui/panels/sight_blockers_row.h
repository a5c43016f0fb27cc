#pragma once

#include "document/workspace.h"

#include <QWidget>

class QPushButton;

namespace hitscope::gui {

/// For a scene whose sight goes by physics layers: says what blocks it, and opens a menu in which
/// to choose.
class SightBlockersRow : public QWidget {
public:
    explicit SightBlockersRow(Workspace& workspace);

private:
    void refresh();
    void fillMenu();
    void addLevelLayerSwitch(const QString& text, const QString& keyStart);
    void setLayers(std::uint32_t mask);

    Document& document_;
    QPushButton* button_;
};

} // namespace hitscope::gui
