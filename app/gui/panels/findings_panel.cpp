#include "findings_panel.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/analysis/sentences.h>
#include <hitscope/scene/phrases.h>

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeView>

namespace hitscope::gui {
namespace {

enum FindingColumn { VerdictColumn, KindColumn, FirstName, SecondName, AreaColumn, ReadsColumn, PlaceColumn };

} // namespace

FindingsPanel::FindingsPanel(Workspace& workspace)
    : workspace_(workspace),
      model_(new ListModel(this, {"Verdict", "Test", "A or from", "B or to", "Overlap", "Reads", "First true pixel"},
                           [this](int row, int column, int role) { return cell(row, column, role); })),
      table_(named(new QTreeView, "findings", "Findings")),
      search_(named(new QLineEdit, "findingsSearch", "Filter findings by name")),
      shown_(named(new QComboBox, "findingsFilter", "Findings to show")),
      summary_(named(quiet(plainLabel()), "summary", {})) {
    search_->setPlaceholderText("Filter by name");
    search_->setClearButtonEnabled(true);
    search_->setFixedWidth(140);
    shown_->addItems({"Everything", "Missed", "Hit or blocked", "Clear", "Pairs", "Sight lines", "Pinned"});
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    makeTable(table_);
    table_->setModel(model_);
    table_->header()->setSectionsClickable(true);
    table_->header()->setSortIndicatorShown(true);
    table_->header()->setSortIndicator(VerdictColumn, Qt::AscendingOrder);
    for (int column = 0; const int width : {96, 96, 130, 130, 80, 70})
        table_->setColumnWidth(column++, width);
    QAction* unpin = makeAction(table_, {"removePin", "Remove Pin"}, [this] { removePin(); });
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setSpacing(4);
    QHBoxLayout* controls = row({search_, shown_});
    controls->addWidget(summary_, 1);
    controls->setContentsMargins(6, 0, 6, 0);
    layout->addLayout(controls);
    layout->addWidget(table_);

    refreshSoon_.setSingleShot(true);
    connect(&refreshSoon_, &QTimer::timeout, this, &FindingsPanel::refresh);
    connect(&workspace.analysis, &Analysis::answered, this, [this] {
        const Findings& findings = *workspace_.analysis.answers().findings;
        // Sorting thousands of rows takes much of a frame, so a long table waits for a pause in the drag.
        // Playing never pauses, so then it is refreshed now and again.
        const bool onlyEdited = workspace_.document.shown().scene().sprites == workspace_.document.scene().sprites;
        if (findings.pairs.size() + findings.lines.size() <= 1000)
            refresh();
        else if (onlyEdited || !refreshSoon_.isActive())
            refreshSoon_.start(150);
    });
    connect(search_, &QLineEdit::textChanged, this, &FindingsPanel::refresh);
    connect(shown_, &QComboBox::currentIndexChanged, this, &FindingsPanel::refresh);
    connect(table_->header(), &QHeaderView::sortIndicatorChanged, this, &FindingsPanel::refresh);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, unpin](const QModelIndex& current) {
                unpin->setEnabled(current.isValid() && current.row() < std::ssize(rows_) &&
                                  rows_[current.row()].kind == Kind::Pin);
            });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (!refreshing_ && !chosen.isEmpty())
                    choose(chosen.front().top(), false);
            });
    connect(table_, &QTreeView::clicked, this, [this](const QModelIndex& index) { choose(index.row(), false); });
    connect(table_, &QTreeView::activated, this, [this](const QModelIndex& index) { choose(index.row(), true); });
}

FindingsPanel::Facts FindingsPanel::factsOf(Row row) const {
    const Findings& findings = *answers_.findings;
    const PreparedScene& scene = findings.scene;
    if (row.kind == Kind::Pair) {
        const auto& [a, b, result] = findings.pairs[row.index];
        return {&scene.idOf({true, a}),
                &scene.idOf({true, b}),
                Question::Touch,
                result.verdict(),
                result.area,
                result.reads,
                result.first};
    }
    if (row.kind == Kind::Line) {
        const LineFinding& line = findings.lines[row.index];
        return {&scene.idOf(line.from), &scene.idOf(line.to), Question::Sight, line.result.verdict(), 0,
                line.result.reads,      line.result.first};
    }
    const Expectation& pin = scene.scene().expectations[row.index];
    const Judgement& judgement = findings.judgements[row.index];
    return {&pin.a,         &pin.b, pin.question,   judgement.holds ? Verdict::Found : Verdict::Missed,
            judgement.area, 0,      judgement.first};
}

QVariant FindingsPanel::cell(int row, int column, int role) const {
    const auto [kind, index] = rows_[row];
    const Facts facts = factsOf(rows_[row]);
    const Findings& findings = *answers_.findings;
    const bool isPair = facts.question == Question::Touch;
    if (role == Qt::DecorationRole && column == VerdictColumn)
        return kind == Kind::Pin ? themedIcon("pin") : verdictIcon(facts.verdict);
    if (role == Qt::ForegroundRole && column == VerdictColumn)
        return verdictInk(facts.verdict);
    if (role == Qt::ToolTipRole)
        return kind == Kind::Pair   ? sentence(findings, findings.pairs[index])
               : kind == Kind::Line ? sentence(findings, findings.lines[index])
                                    : sentence(findings.scene.scene().expectations[index], findings.judgements[index]);
    if (role != Qt::DisplayRole)
        return {};
    switch (column) {
    case VerdictColumn:
        return kind != Kind::Pin                 ? verdictWord(facts.question, facts.verdict)
               : facts.verdict == Verdict::Found ? "holds"
                                                 : "fails";
    case KindColumn:
        return QString(kind == Kind::Pin ? "pinned " : "") + (isPair ? "pair" : "line");
    case FirstName:
        return *facts.a;
    case SecondName:
        return *facts.b;
    case AreaColumn:
        return isPair ? grouped(facts.area) + " px" : QString();
    case ReadsColumn:
        return kind == Kind::Pin ? QString() : grouped(facts.reads);
    default:
        return facts.first ? pointText(*facts.first) : QString();
    }
}

bool FindingsPanel::passesFilter(Row row, int shown, const QString& text) const {
    const Facts facts = factsOf(row);
    const bool isPin = row.kind == Kind::Pin;
    // In the order of the filter's choices.
    const std::array<bool, 7> passes{true,
                                     !isPin && facts.verdict == Verdict::Missed,
                                     !isPin && facts.verdict == Verdict::Found,
                                     facts.verdict == Verdict::Clear,
                                     row.kind == Kind::Pair,
                                     row.kind == Kind::Line,
                                     isPin};
    return passes[shown] && (text.isEmpty() || facts.a->contains(text, Qt::CaseInsensitive) ||
                             facts.b->contains(text, Qt::CaseInsensitive));
}

void FindingsPanel::sortRows() {
    const int column = table_->header()->sortIndicatorSection();
    const auto numberOf = [&](Row row) -> std::pair<std::int64_t, std::int64_t> {
        const Facts facts = factsOf(row);
        switch (column) {
        case VerdictColumn:
            return {-static_cast<int>(facts.verdict), -facts.area};
        case KindColumn:
            return {static_cast<int>(row.kind), 0};
        case AreaColumn:
            return {facts.area, 0};
        case ReadsColumn:
            return {facts.reads, 0};
        default:
            return {facts.first ? facts.first->y : std::numeric_limits<int>::max(), facts.first ? facts.first->x : 0};
        }
    };
    if (column == FirstName || column == SecondName) {
        const auto nameOf = [&](Row row) { return column == FirstName ? factsOf(row).a : factsOf(row).b; };
        std::ranges::stable_sort(rows_,
                                 [&](Row p, Row q) { return nameOf(p)->compare(*nameOf(q), Qt::CaseInsensitive) < 0; });
    } else {
        std::ranges::stable_sort(rows_, {}, numberOf);
    }
    if (table_->header()->sortIndicatorOrder() == Qt::DescendingOrder)
        std::ranges::reverse(rows_);
}

void FindingsPanel::refresh() {
    if (!isVisible())
        return;
    const QScopedValueRollback quietly(refreshing_, true);
    const int current = table_->currentIndex().row();
    const bool onPin = current >= 0 && rows_[current].kind == Kind::Pin;
    const QStringList earlierSubject = answers_.subject();
    model_->refresh([&] {
        answers_ = workspace_.analysis.answers();
        const Findings& findings = *answers_.findings;
        rows_.clear();
        const int shown = shown_->currentIndex();
        const QString text = search_->text();
        for (const auto& [kind, count] :
             {std::pair(Kind::Pair, findings.pairs.size()), std::pair(Kind::Line, findings.lines.size()),
              std::pair(Kind::Pin, findings.judgements.size())})
            for (int index = 0; std::cmp_less(index, count); ++index)
                if (passesFilter({kind, index}, shown, text))
                    rows_.push_back({kind, index});
        sortRows();
        return static_cast<int>(rows_.size());
    });
    const Tally pairs = answers_.findings->pairTally();
    const Tally lines = answers_.findings->lineTally();
    const int failed = answers_.findings->failedExpectations();
    summary_->setText(QString("%1 of %2 and %3 of %4 missed%5")
                          .arg(grouped(pairs.missed), counted(pairs.total(), "pair"), grouped(lines.missed),
                               counted(lines.total(), "sight line"),
                               failed > 0 ? "; " + counted(failed, "pin fails", "pins fail") : QString()));

    const QStringList subject = answers_.subject();
    const auto isSubject = [&](Row row) {
        const Facts facts = factsOf(row);
        return !subject.isEmpty() && facts.question == answers_.question() && *facts.a == subject[0] &&
               *facts.b == subject[1];
    };
    if (onPin && current < std::ssize(rows_) && rows_[current].kind == Kind::Pin && table_->hasFocus())
        return;
    const auto found = std::ranges::find_if(rows_, isSubject);
    table_->setAutoScroll(subject != earlierSubject);
    table_->setCurrentIndex(found == rows_.end() ? QModelIndex()
                                                 : model_->index(static_cast<int>(found - rows_.begin()), 0));
    table_->setAutoScroll(true);
}

void FindingsPanel::choose(int row, bool closely) {
    const auto [kind, index] = rows_[row];
    const Facts facts = factsOf(rows_[row]);
    const Point eye = answers_.scene().eyeOf(answers_.scene().object(*facts.a));
    const Box place = kind == Kind::Pair ? answers_.findings->pairs[index].result.c
                      : kind == Kind::Line && !(closely && facts.first)
                          ? answers_.findings->lines[index].line.crop()
                          : Box::spanning(facts.first.value_or(eye), facts.first.value_or(eye)).grown(8);
    if (facts.question == Question::Touch)
        workspace_.selection.select({*facts.a, *facts.b});
    else
        workspace_.selection.selectLine(*facts.a, *facts.b);
    emit workspace_.revealRequested(place, closely);
}

void FindingsPanel::removePin() {
    const int current = table_->currentIndex().row();
    if (current < 0 || rows_[current].kind != Kind::Pin)
        return;
    const Expectation pin = answers_.scene().scene().expectations[rows_[current].index];
    workspace_.document.edit("Unpin Verdict", [&](Scene& scene) {
        scene.expectations.removeIf([&](const Expectation& other) { return other == pin; });
    });
}

} // namespace hitscope::gui
