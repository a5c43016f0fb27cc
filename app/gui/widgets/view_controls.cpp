#include "view_controls.h"

#include "widgets/number_field.h"

#include <QCheckBox>

namespace hitscope::gui {

void ViewControls::bind(Workspace& workspace, const std::function<QStringList()>& ids) const {
    const auto setRange = [&workspace, ids, on = hasRange, field = range] {
        workspace.editViews("Set Range", ids(), [&](ViewCone& view) {
            view.range = on->isChecked() ? std::optional(field->value()) : std::nullopt;
        });
    };
    QObject::connect(hasRange, &QCheckBox::clicked, range, setRange);
    QObject::connect(range, &NumberField::edited, range, setRange);
    QObject::connect(cone, &NumberField::edited, cone, [&workspace, ids](double angle) {
        workspace.editViews("Set Cone", ids(), [&](ViewCone& view) { view.angle = angle; });
    });
    QObject::connect(facing, &NumberField::edited, facing, [&workspace, ids](double degrees) {
        workspace.editViews("Set Facing", ids(), [&](ViewCone& view) { view.facing = degrees; });
    });
}

void ViewControls::show(const ViewCone& view) const {
    const QSignalBlocker blocker(hasRange);
    hasRange->setChecked(view.range.has_value());
    range->setEnabled(view.range.has_value());
    range->setValue(view.range.value_or(range->value()));
    cone->setValue(view.angle);
    facing->setValue(view.facing);
}

} // namespace hitscope::gui
