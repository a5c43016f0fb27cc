#include "engines_panel.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QTreeView>

namespace hitscope::gui {

EnginesPanel::EnginesPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study),
      disputed_(textButton("showDisputed", "Show Difference", [this] { showDisputedPixel(); })),
      answers_(new ListModel(this, {"Engine", "Result"}, [this](int row, int column, int role) {
          return cell(row, column, role);
      })) {
    auto* table = named(new QTreeView, "engineList", "The pair under each engine");
    makeTable(table);
    table->setModel(answers_);
    table->setIconSize({14, 14});
    table->setColumnWidth(
        0, fontMetrics().horizontalAdvance(engineTraits(Engine::CanvasSmooth).title) + 10);
    addControls({disputed_, quiet(plainLabel("Click an engine to use its rules."))});
    addView(table, 8);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(table, signal, this, [this](const QModelIndex& index) {
            document_.editSettings("Set Engine", [&](Settings& settings) {
                settings.engine = static_cast<Engine>(index.row());
            });
        });
}

void EnginesPanel::showDisputedPixel() {
    const Point pixel = *details<EngineComparison>()->firstDisputed;
    emit workspace_.revealRequested(Box::spanning(pixel, pixel).grown(8), true);
    workspace_.selection.pickPixel(pixel);
}

QVariant EnginesPanel::cell(int row, int column, int role) const {
    if (details<EngineComparison>() == nullptr)
        return {};
    const EngineAnswer& answer = details<EngineComparison>()->answers[row];
    if (role == Qt::DecorationRole && column == 1)
        return verdictIcon(answer.result.verdict());
    if (role == Qt::ToolTipRole)
        return "Solid where " + answer.notation +
               (answer.approximation.isEmpty() ? "."
                                               : ". Approximate: " + answer.approximation + '.');
    if (role != Qt::DisplayRole)
        return {};
    if (column == 0)
        return engineTraits(answer.engine).title;
    return answerPhrase(answer) + (answer.approximation.isEmpty() ? "" : " (approx.)");
}

void EnginesPanel::showResult() {
    const auto* found = details<EngineComparison>();
    answers_->refresh(
        [&] { return found != nullptr ? static_cast<int>(found->answers.size()) : 0; });
    disputed_->setEnabled(found != nullptr && found->firstDisputed);
    if (isOpen() && isFresh() && !found->area.empty() && !hasZoomed_) {
        hasZoomed_ = true;
        emit workspace_.revealRequested(found->area, true);
    }
}

} // namespace hitscope::gui
