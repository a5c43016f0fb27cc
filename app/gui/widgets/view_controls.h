#pragma once

#include "document/workspace.h"

class QCheckBox;

namespace hitscope::gui {

class NumberField;

/// The fields for a piece's range, cone and facing, wherever they stand.
struct ViewControls {
    QCheckBox* hasRange = nullptr;
    NumberField* range = nullptr;
    NumberField* cone = nullptr;
    NumberField* facing = nullptr;

    /// Connects the fields, so that each edit changes the pieces that `ids` returns at that time.
    void bind(Workspace& workspace, const std::function<QStringList()>& ids) const;
    void show(const ViewCone& view) const;
};

} // namespace hitscope::gui
