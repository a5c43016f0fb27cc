#include "status_line.h"

#include "widgets/parts.h"

#include <hitscope/base/phrases.h>

namespace hitscope::gui {

StatusLine::StatusLine(Workspace& workspace)
    : workspace_(workspace), hint_(quiet(plainLabel())),
      pointer_(named(plainLabel(), "pointer", {})), cost_(named(quiet(plainLabel()), "cost", {})) {
    setSizeGripEnabled(false);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    hint_->setIndent(4);
    cost_->setIndent(6);
    // Fixed widths spare the window a new layout on every mouse move.
    pointer_->setFixedWidth(fontMetrics().averageCharWidth() * 38);
    cost_->setFixedWidth(fontMetrics().horizontalAdvance("00,000,000 reads  ·  0.00 ms") + 8);
    cost_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    cost_->setToolTip("The pixels that all sampled tests read, and how long the last update took");
    addWidget(hint_, 1);
    addPermanentWidget(pointer_);
    addPermanentWidget(cost_);
    const auto notice = [this](const QString& text) { showMessage(printable(text), 6000); };
    connect(&workspace, &Workspace::noticed, this, notice);
    connect(&workspace.document, &Document::replaced, this, &QStatusBar::clearMessage);
    connect(&workspace.document, &Document::refused, this, notice);
    connect(&workspace, &Workspace::viewChanged, this, [this] { showHint(toolHint_); });
    connect(&workspace.analysis, &Analysis::answered, this, &StatusLine::showCost);
}

void StatusLine::showHint(const QString& hint) {
    toolHint_ = hint;
    hint_->setText(workspace_.view().kind == WorkspaceKind::Audit
                       ? "Click a finding for its details. Double-click to open it in a scene."
                       : hint);
}

void StatusLine::showPointer(std::optional<Point> pixel) {
    QString text = pixel ? QString("x %1  y %2").arg(pixel->x).arg(pixel->y) : QString();
    const PreparedScene& shown = workspace_.document.shown();
    for (int index = shown.rasters().size() - 1; pixel && index >= 0; --index) {
        const int alpha = qAlpha(shown.rasters()[index].colourAt(*pixel));
        if (alpha > 0 && !shown.scene().sprites[index].display.hidden) {
            text += QString("  alpha %1  ").arg(alpha) +
                    printable(shown.objectId({true, index}).section('/', -1).left(60));
            break;
        }
    }
    pointer_->setText(fontMetrics().elidedText(text, Qt::ElideRight, pointer_->width()));
}

void StatusLine::showCost() {
    const Answers& answers = workspace_.analysis.answers();
    std::int64_t reads = 0;
    for (const PairFinding& pair : answers.findings->pairs)
        reads += pair.result.unsampled ? 0 : pair.result.reads;
    for (const LineFinding& line : answers.findings->lines)
        reads += line.result.unsampled ? 0 : line.result.reads;
    cost_->setText((reads > 0 ? counted(reads, "read") + "  ·  " : QString()) +
                   decimal(answers.milliseconds, answers.milliseconds < 10 ? 2 : 0) + " ms");
}

} // namespace hitscope::gui
