#include "problems_panel.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/scene/unread.h>

#include <QFileInfo>
#include <QTreeView>

namespace hitscope::gui {
namespace {

QVariant problemCell(const Problem& problem, int column, int role) {
    const bool isError = problem.severity == Severity::Error;
    if (role == Qt::DecorationRole && column == 0)
        return themedIcon(isError ? "error" : "warning");
    if (role == Qt::ForegroundRole && isError)
        return errorTextColour();
    if (role == Qt::ToolTipRole)
        return problem.text();
    if (role != Qt::DisplayRole)
        return {};
    if (column == 0)
        return QFileInfo(problem.file).fileName();
    return column == 1 ? problem.place : problem.cause;
}

} // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : workspace_(workspace),
      model_(new ListModel(this, {"File", "Location", "Cause"},
                           [this](int row, int column, int role) {
                               return problemCell(entries_[row].problem, column, role);
                           })),
      table_(named(new QTreeView, "problems", "Problems")),
      detail_(named(paragraph(), "problemDetail", {})),
      locate_(textButton(
          "locate", "Locate…",
          [this] { emit locateRequested(entries_[table_->currentIndex().row()].sprite); })),
      dismiss_(textButton("dismissProblems", "Dismiss", [this] {
          reported_.clear();
          refresh();
      })) {
    makeTable(table_);
    table_->setModel(model_);
    table_->setColumnWidth(0, 170);
    table_->setColumnWidth(1, 160);
    detail_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    detail_->setMaximumHeight(3 * fontMetrics().lineSpacing() + 2);
    QHBoxLayout* foot = row({});
    foot->addWidget(detail_, 1);
    foot->addWidget(locate_);
    foot->addWidget(dismiss_);
    foot->setContentsMargins(6, 0, 6, 4);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_, 1);
    layout->addLayout(foot);

    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ProblemsPanel::showButtons);
    connect(table_, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (const QString& sprite = entries_[index.row()].sprite; !sprite.isEmpty())
            workspace_.selection.select({sprite});
    });
    connect(&workspace.document, &Document::replaced, this, [this] {
        reported_.clear();
        refresh();
    });
    connect(&workspace.document, &Document::edited, this, [this] {
        const Scene& scene = workspace_.document.scene();
        if (!hasSameSources(scene, examined_))
            refresh();
        examined_ = scene;
    });
    connect(&workspace.analysis, &Analysis::answered, this, [this, failed = false]() mutable {
        const bool failsNow = workspace_.analysis.failure().has_value();
        if (failsNow == failed)
            return;
        failed = failsNow;
        refresh();
    });
    connect(&workspace, &Workspace::problemFound, this, [this](Problem problem) {
        if (problem.file.isEmpty())
            problem.file = workspace_.document.title();
        std::erase(reported_, problem);
        reported_.insert(reported_.begin(), problem);
        refresh();
        table_->setCurrentIndex(model_->index(0, 0));
        if (problem.severity == Severity::Error)
            emit attentionNeeded();
    });
    connect(&workspace, &Workspace::problemsOutdated, this, [this](const QString& file) {
        const auto isAboutFile = [&](const Problem& problem) { return problem.file == file; };
        if (std::erase_if(reported_, isAboutFile) > 0)
            refresh();
    });
    showButtons();
}

void ProblemsPanel::refresh() {
    const auto errors = [&] {
        return std::ranges::count_if(
            entries_, [](const Entry& entry) { return entry.problem.severity == Severity::Error; });
    };
    const auto errorsBefore = errors();
    const Document& document = workspace_.document;
    model_->refresh([&] {
        entries_.clear();
        QSet<QString> seen;
        const auto add = [&](const Problem& problem, const QString& sprite = {}) {
            const QString key = sprite.isEmpty() ? problem.text() : problem.file + problem.cause;
            if (!seen.contains(key)) {
                seen.insert(key);
                entries_.push_back({problem, sprite});
            }
        };
        for (const Problem& problem : reported_)
            add(problem);
        if (const auto& failure = workspace_.analysis.failure())
            add({Severity::Error, document.title(), failure->place, failure->cause});
        for (const UnreadLevelPart& part : document.scene().unreadLevelParts)
            add(part.problem);
        for (const Sprite& sprite : document.scene().sprites)
            if (const Problem* failure = unreadInput(sprite, document.scene().settings))
                add({Severity::Error, failure->file.isEmpty() ? document.title() : failure->file,
                     failure->place.isEmpty() ? "sprite " + inQuotes(sprite.id) : failure->place,
                     failure->cause},
                    sprite.id);
        for (const Problems& warnings :
             {document.warnings(), document.library()->warnings(document.scene())})
            for (const Problem& warning : warnings)
                add(warning);
        return count();
    });
    if (!table_->currentIndex().isValid())
        table_->setCurrentIndex(model_->index(0, 0));
    showButtons();
    emit countChanged(count());
    if (errors() > errorsBefore)
        emit attentionNeeded();
}

void ProblemsPanel::showButtons() {
    const int current = table_->currentIndex().row();
    const bool chosen = current >= 0 && current < count();
    if (chosen)
        detail_->setText(entries_[current].problem.text());
    else
        detail_->setText(entries_.empty() ? "No problems." : "");
    locate_->setVisible(chosen && !entries_[current].sprite.isEmpty());
    dismiss_->setVisible(!reported_.empty());
}

} // namespace hitscope::gui
