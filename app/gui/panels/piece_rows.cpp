#include "panels/piece_rows.h"

#include "panels/property_grid.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>

namespace hitscope::gui {
namespace {

ViewControls addViewConeRows(QGridLayout* grid) {
    auto* hasRange = named(new QCheckBox("Range"), "pieceHasRange", "Limit the sight range");
    auto* range = new NumberField("pieceRange", "Range", {0, limits::coordinate, 2, 10});
    auto* cone = new NumberField("pieceCone", "Cone, in degrees", {0.01, 360, 2, 5});
    auto* facing = new NumberField("pieceFacing", "Facing, in degrees clockwise from the right",
                                   {-360, 360, 2, 15});
    const int line = grid->rowCount();
    grid->addWidget(hasRange, line, 0, 1, 2);
    grid->addWidget(range, line, 2);
    addPropertyRow(grid, "Cone", cone);
    addPropertyRow(grid, "Facing", facing);
    range->setValue(200);
    return {hasRange, range, cone, facing};
}

} // namespace

PieceRows::PieceRows(Workspace& workspace)
    : workspace_(workspace),
      size_(new NumberField("pieceSize", "Diameter in pixels, or 0 for a point",
                            {0, limits::targetSide, 2, 4})),
      team_(named(new QLineEdit, "pieceTeam", "Team")), view_{} {
    QGridLayout* grid = propertyGrid(this);
    addPropertyRow(grid, "Size", size_);
    addPropertyRow(grid, "Team", team_);
    view_ = addViewConeRows(grid);
    view_.bind(workspace_, [this] { return workspace_.selection.ids(); });
    connect(size_, &NumberField::edited, this, [this](double value) {
        workspace_.editPieces("Set Size", workspace_.selection.ids(),
                              [&](Piece& piece) { piece.size = value; });
    });
    connect(team_, &QLineEdit::editingFinished, this, [this] {
        if (!team_->isModified())
            return;
        team_->setModified(false);
        workspace_.editPieces(
            "Set Team", workspace_.selection.ids(),
            [name = team_->text().trimmed()](Piece& piece) { piece.team = name; });
    });
}

void PieceRows::showPieces(const std::vector<ObjectRef>& selected) {
    setVisible(!selected.empty());
    if (selected.empty())
        return;
    const PreparedScene& shown = workspace_.document.shown();
    const auto& pieces = shown.scene().pieces;
    const Piece& first = pieces[selected[0].index];
    const auto isCommon = [&](auto field) {
        return std::ranges::all_of(selected, [&](ObjectRef object) {
            return pieces[object.index].*field == first.*field;
        });
    };
    size_->setValue(isCommon(&Piece::size) ? std::optional(first.size) : std::nullopt);
    const bool hasOneTeam = isCommon(&Piece::team);
    team_->setPlaceholderText(hasOneTeam ? "none" : "mixed");
    if (!team_->isModified())
        team_->setText(hasOneTeam ? first.team : QString());
    view_.show(findViewCone(shown, selected[0]));
}

} // namespace hitscope::gui
