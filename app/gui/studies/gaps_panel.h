#pragma once

#include "study_panel.h"

#include <hitscope/report/studies/gaps.h>

class QCheckBox;

namespace hitscope::gui {

/// The narrow openings that let sight through walls, ranked, each with a witness line and a seal.
class GapsPanel : public StudyPanel {
public:
    GapsPanel(Workspace& workspace, const Study& study);

private:
    std::optional<StudyRequest> request() const override;
    bool serves(const StudyRequest& before, const StudyRequest& now) const override;
    void showResult() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;

    /// Null while a newer study is on its way, since the gap may be gone.
    const Gap* chosenGap() const;
    void addSeals(const std::vector<Sprite>& seals);
    void sealAll();
    void addWitness();

    QCheckBox* thin_;
    QPushButton* seal_;
    QPushButton* sealAll_;
    QPushButton* witness_;
};

} // namespace hitscope::gui
