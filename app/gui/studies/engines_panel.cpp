#include "engines_panel.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QTreeView>

namespace hitscope::gui {

EnginesPanel::EnginesPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study),
      disputed_(textButton("showDisputed", "Show a Disputed Pixel",
                           [this] {
                               const Point pixel = *result<EnginesResult>()->comparison.firstDisputed;
                               emit workspace_.revealRequested(Box::spanning(pixel, pixel).grown(8), true);
                               workspace_.selection.pickPixel(pixel);
                           })),
      answers_(new ListModel(this, {"Engine", "Solid where", "Answer", "Reproduced"},
                             [this](int row, int column, int role) { return cell(row, column, role); })) {
    auto* table = named(new QTreeView, "engineList", "The pair under each engine");
    makeTable(table);
    table->setModel(answers_);
    table->setIconSize({14, 14});
    for (int column = 0; const int width : {105, 150, 135})
        table->setColumnWidth(column++, width);
    addControls({disputed_, quiet(plainLabel("Click an engine to use its rules."))});
    addView(table, 8);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(table, signal, this, [this](const QModelIndex& index) {
            document_.editSettings("Set Engine",
                                   [&](Settings& settings) { settings.engine = static_cast<Engine>(index.row()); });
        });
}

QVariant EnginesPanel::cell(int row, int column, int role) const {
    if (result<EnginesResult>() == nullptr)
        return {};
    const EngineAnswer& answer = result<EnginesResult>()->comparison.answers[row];
    if (role == Qt::DecorationRole && column == 2)
        return verdictIcon(answer.result.verdict());
    if (role == Qt::ToolTipRole && !answer.approximation.isEmpty())
        return answer.approximation;
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{factsOf(answer.engine).title, answer.notation, answerPhrase(answer),
                       answer.approximation.isEmpty() ? "exactly" : "approximate"}[column];
}

void EnginesPanel::showResult() {
    const auto* found = result<EnginesResult>();
    answers_->refresh([&] { return found != nullptr ? static_cast<int>(found->comparison.answers.size()) : 0; });
    disputed_->setEnabled(found != nullptr && found->comparison.firstDisputed);
}

} // namespace hitscope::gui
