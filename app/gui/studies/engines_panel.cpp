#include "engines_panel.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QTreeView>

namespace hitscope::gui {

EnginesPanel::EnginesPanel(Workspace& workspace)
    : StudyPanel(workspace, "engines"),
      disputed_(textButton("showDisputed", "Show a Disputed Pixel",
                           [this] {
                               const Point pixel = *comparison_->firstDisputed;
                               emit workspace_.revealRequested(Box::spanning(pixel, pixel).grown(8), true);
                               workspace_.selection.pickPixel(pixel);
                           })),
      model_(new ListModel(this, {"Engine", "Solid where", "Answer", "Reproduced"},
                           [this](int row, int column, int role) { return cell(row, column, role); })) {
    auto* table = named(new QTreeView, "engineList", "The pair under each engine");
    makeTable(table);
    table->setModel(model_);
    table->setIconSize({14, 14});
    for (int column = 0; const int width : {105, 150, 135})
        table->setColumnWidth(column++, width);
    arrange({disputed_, quiet(plainLabel("Click an engine to use its rules."))}, {{table, 8}});
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(table, signal, this, [this](const QModelIndex& index) {
            document_.editSettings("Set Engine",
                                   [&](Settings& settings) { settings.engine = static_cast<Engine>(index.row()); });
        });
    disputed_->setEnabled(false);
}

QVariant EnginesPanel::cell(int row, int column, int role) const {
    const EngineAnswer& answer = comparison_->answers[row];
    if (role == Qt::DecorationRole && column == 2)
        return verdictIcon(answer.result.verdict());
    if (role == Qt::ToolTipRole && !answer.approximation.isEmpty())
        return answer.approximation;
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{factsOf(answer.engine).title, answer.notation, answerPhrase(answer),
                       answer.approximation.isEmpty() ? "exactly" : "approximate"}[column];
}

void EnginesPanel::forget() {
    inputs_.reset();
    receive({}, nullptr);
}

void EnginesPanel::follow() {
    const PreparedScene& scene = studied();
    const QStringList pair = chosenPair(workspace_);
    if (pair.isEmpty()) {
        lane_.cancel();
        forget();
        advise("Select two sprites to compare how each engine would judge them.");
    } else if (const std::pair inputs(scene.scene(), pair); std::exchange(inputs_, inputs) != inputs) {
        lane_.submit(
            [scene, pair](const Progress& progress) {
                return std::make_shared<const EngineComparison>(
                    compareEngines(scene, scene.spriteIndex(pair[0]), scene.spriteIndex(pair[1]), progress));
            },
            [this, scene](std::shared_ptr<const EngineComparison> comparison) {
                receive(scene, std::move(comparison));
            });
    }
}

void EnginesPanel::receive(const PreparedScene& scene, std::shared_ptr<const EngineComparison> comparison) {
    model_->refresh([&] {
        comparison_ = std::move(comparison);
        return comparison_ ? static_cast<int>(comparison_->answers.size()) : 0;
    });
    disputed_->setEnabled(comparison_ && comparison_->firstDisputed);
    if (comparison_)
        present(
            sentences(scene, *comparison_), [scene, kept = comparison_] { return studySection(scene, *kept); },
            [scene, kept = comparison_] { return studyJson(scene, *kept); });
}

void EnginesPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    if (!comparison_)
        return;
    paintDisputes(painter, view, *comparison_);
    paintLegendOnCanvas(painter, disputeLegend());
}

} // namespace hitscope::gui
