#pragma once

#include "study_panel.h"

#include <hitscope/studies/cover/cover_study.h>

namespace hitscope::gui {

class CoverModel;

/// The table of who sees whom. A click on a cell selects its line.
class CoverPanel : public StudyPanel {
public:
    CoverPanel(Workspace& workspace, const Study& study);

private:
    void showResult() override;

    CoverModel* model_;
};

} // namespace hitscope::gui
