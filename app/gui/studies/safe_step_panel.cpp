#include "safe_step_panel.h"

#include "widgets/parts.h"

namespace hitscope::gui {

SafeStepPanel::SafeStepPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study),
      use_(textButton("useSafeStep", "Use Step",
                      [this] {
                          document_.editSettings(
                              "Set Step",
                              [step = found().step](Settings& settings) { settings.step = step; });
                      })),
      show_(textButton("showJump", "Show the Place", [this] {
          emit workspace_.revealRequested(found().witness->crop().grown(12), true);
      })) {
    addControls({use_, show_});
}

void SafeStepPanel::showResult() {
    const bool isLimited = isFresh() && found().witness;
    use_->setText(isLimited && found().step > 0 ? QString("Use Step %1").arg(found().step)
                                                : "Use Step");
    use_->setEnabled(isLimited && found().step > 0);
    use_->setVisible(document_.scene().settings.sight == SightTest::Stepped);
    show_->setEnabled(isLimited);
}

} // namespace hitscope::gui
