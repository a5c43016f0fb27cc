#pragma once

#include "studies/study_panel.h"

#include <hitscope/report/studies/engines.h>

namespace hitscope::gui {

class ListModel;

/// The chosen pair under every engine, and the pixels on which they disagree.
class EnginesPanel : public StudyPanel {
public:
    explicit EnginesPanel(Workspace& workspace);

private:
    void follow() override;
    void forget() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    QVariant cell(int row, int column, int role) const;
    void receive(const PreparedScene& scene, std::shared_ptr<const EngineComparison> comparison);

    std::optional<std::pair<Scene, QStringList>> inputs_;
    std::shared_ptr<const EngineComparison> comparison_;
    QPushButton* disputed_;
    ListModel* model_;
};

} // namespace hitscope::gui
