#pragma once

#include "document/workspace.h"

#include <QToolButton>

namespace hitscope::gui {

/// Shows in the status bar while some sprite's shapes differ from those in its engine's file, and
/// offers to export or to reload them.
class ExportReminder : public QToolButton {
public:
    explicit ExportReminder(Workspace& workspace);

private:
    void refresh();

    Workspace& workspace_;
    Scene examined_;
    /// The id of the first such sprite.
    QString sprite_;
};

} // namespace hitscope::gui
