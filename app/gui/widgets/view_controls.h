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

    /// From now on, what the user sets goes to the pieces that `ids` then gives.
    void bind(Workspace& workspace, const std::function<QStringList()>& ids) const;
    void show(const ViewCone& view) const;
};

} // namespace hitscope::gui
