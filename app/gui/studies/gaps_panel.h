#pragma once

#include "studies/study_panel.h"

#include <hitscope/report/studies/gaps.h>

class QCheckBox;
class QTreeView;

namespace hitscope::gui {

class ListModel;
class NumberField;

/// The narrow openings that let sight through walls, ranked, each with a witness line and a seal.
class GapsPanel : public StudyPanel {
public:
    explicit GapsPanel(Workspace& workspace);

private:
    /// Only obstacles count, so dragging a piece starts nothing.
    using Inputs = std::tuple<std::vector<Raster>, int, Corners, int>;

    void follow() override;
    void forget() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    QVariant cell(int row, int column) const;
    /// Null while a newer study is on its way, since the gap may be gone.
    const Gap* chosenGap() const;
    void receive(const PreparedScene& scene, std::shared_ptr<const GapStudy> study);
    void enableButtons() override;
    void addSeals(const std::vector<Sprite>& seals);
    void sealAll();
    void addWitness();

    std::optional<Inputs> inputs_;
    std::shared_ptr<const GapStudy> study_;
    NumberField* width_;
    QCheckBox* thin_;
    QPushButton* seal_;
    QPushButton* sealAll_;
    QPushButton* witness_;
    ListModel* model_;
    QTreeView* table_;
};

} // namespace hitscope::gui
