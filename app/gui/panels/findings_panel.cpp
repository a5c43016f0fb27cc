#include "findings_panel.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/analysis/scene_findings.h>
#include <hitscope/base/phrases.h>

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeView>
#include <hitscope/base/short_names.h>

namespace hitscope::gui {
namespace {

enum FindingColumn {
    VerdictColumn,
    KindColumn,
    FirstName,
    SecondName,
    AreaColumn,
    ReadsColumn,
    PlaceColumn,
    SentenceColumn
};

bool hasListKey(const FindingList& list, const char* key) {
    return list.key == QLatin1String(key);
}

/// A game that does not sample has no reads to show, and then the figure has no label.
bool hasReads(const Finding& finding) {
    const Figure* reads = finding.figure("reads");
    return reads != nullptr && reads->label != nullptr;
}

QHash<QString, QString> mapShortNames(const Scene& scene) {
    QStringList paths;
    for (const Sprite& sprite : scene.sprites)
        if (sprite.id.contains('/'))
            paths << sprite.id;
    QHash<QString, QString> names;
    for (qsizetype index = 0; const QString& name : shortenPaths(paths)) {
        names.insert(paths[index], name);
        ++index;
    }
    return names;
}

} // namespace

FindingsPanel::FindingsPanel(Workspace& workspace)
    : workspace_(workspace),
      model_(new ListModel(
          this, {"Verdict", "Test", "From", "To", "Overlap", "Reads", "At", "Details"},
          [this](int row, int column, int role) { return cell(row, column, role); })),
      table_(named(new QTreeView, "findings", "Findings")),
      search_(named(new QLineEdit, "findingsSearch", "Filter findings by name")),
      filter_(named(new QComboBox, "findingsFilter", "Findings to show")),
      summary_(named(quiet(plainLabel()), "summary", {})) {
    search_->setPlaceholderText("Filter by name");
    search_->setClearButtonEnabled(true);
    search_->setFixedWidth(140);
    filter_->addItems({"All", "Game is wrong", "Hit or blocked", "Clear"});
    const Findings none;
    for (const FindingList& list : makeFindingLists(none))
        filter_->addItem(hasListKey(list, "expect") ? "Pinned" : list.title, list.key);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    makeTable(table_);
    table_->setModel(model_);
    table_->header()->setSectionsClickable(true);
    table_->header()->setSortIndicatorShown(true);
    table_->header()->setSortIndicator(VerdictColumn, Qt::AscendingOrder);
    table_->setWordWrap(true);
    QAction* unpin = makeAction(table_, {"removePin", "Remove Pin"}, [this] { removePin(); });
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setSpacing(4);
    QHBoxLayout* controls = row({search_, filter_});
    controls->addWidget(summary_, 1);
    controls->setContentsMargins(6, 0, 6, 0);
    layout->addLayout(controls);
    layout->addWidget(table_);

    const auto resetColumns = [this] {
        for (int column = 0; column < SentenceColumn; ++column)
            table_->setColumnWidth(column, 30);
    };
    resetColumns();
    table_->header()->setResizeContentsPrecision(20);
    connect(&workspace.document, &Document::replaced, this, resetColumns);
    refreshSoon_.setSingleShot(true);
    connect(&refreshSoon_, &QTimer::timeout, this, &FindingsPanel::refresh);
    connect(&workspace.analysis, &Analysis::answered, this, [this] {
        const Findings& findings = *workspace_.analysis.answers().findings;
        // Sorting thousands of rows takes a core from the drag, so a long table waits for a pause
        // in the drag. Playing never pauses, so then it is refreshed now and again.
        const bool onlyEdited =
            workspace_.document.shown().scene().sprites == workspace_.document.scene().sprites;
        if (findings.pairs.size() + findings.lines.size() <= 1000)
            refresh();
        else if (onlyEdited || !refreshSoon_.isActive())
            refreshSoon_.start(150);
    });
    connect(search_, &QLineEdit::textChanged, this, &FindingsPanel::refresh);
    connect(filter_, &QComboBox::currentIndexChanged, this, &FindingsPanel::refresh);
    connect(table_->header(), &QHeaderView::sortIndicatorChanged, this, &FindingsPanel::refresh);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, unpin](const QModelIndex& current) { unpin->setEnabled(isPin(current.row())); });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (!refreshing_ && !chosen.isEmpty())
                    workspace_.show(findingAt(chosen.front().top()), false);
            });
    connect(table_, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { workspace_.show(findingAt(index.row()), false); });
    connect(table_, &QTreeView::activated, this,
            [this](const QModelIndex& index) { workspace_.show(findingAt(index.row()), true); });
}

struct FindingsPanel::Query {
    QString text;
    /// The key of the only list to show, or empty for all.
    QByteArray key;
    std::optional<Severity> severity;
    int column;
    Qt::SortOrder order;

    bool matches(const FindingList& list, const Finding& finding) const {
        return (!severity || (finding.severity == severity && !hasListKey(list, "expect"))) &&
               (text.isEmpty() || !finding.subjects.filter(text, Qt::CaseInsensitive).isEmpty());
    }

    std::tuple<std::int64_t, std::int64_t, QString> sortKey(int list,
                                                            const Finding& finding) const {
        const Point at = finding.at.value_or(Point{0, std::numeric_limits<int>::max()});
        if (column == FirstName || column == SecondName)
            return {0, 0, finding.subjects.value(column - FirstName).toCaseFolded()};
        if (column == VerdictColumn || column == SentenceColumn)
            return {finding.rank().first, finding.rank().second, {}};
        if (column == PlaceColumn)
            return {at.y, at.x, {}};
        if (column == KindColumn)
            return {list, 0, {}};
        return {finding.count(column == AreaColumn ? "area" : "reads"), 0, {}};
    }
};

FindingsPanel::Rows FindingsPanel::select(const Answers& answers, const Query& query,
                                          const Progress& progress) {
    Rows chosen{answers, makeFindingLists(*answers.findings)};
    chosen.shortNames = mapShortNames(answers.scene().scene());
    const QStringList subject = answers.subject();
    struct Entry {
        decltype(query.sortKey(0, {})) key;
        Row row;
        bool isSubject;
    };
    std::vector<Entry> entries;
    for (int number = 0; number < std::ssize(chosen.lists); ++number) {
        const FindingList& list = chosen.lists[number];
        if (!query.key.isEmpty() && !hasListKey(list, query.key))
            continue;
        for (int index = 0; std::cmp_less(index, list.size); ++index) {
            progress.check();
            const Finding finding = list.at(index);
            if (!query.matches(list, finding))
                continue;
            chosen.hasAreas = chosen.hasAreas || finding.figure("area") != nullptr;
            chosen.hasReads = chosen.hasReads || hasReads(finding);
            entries.push_back(
                {query.sortKey(number, finding),
                 {number, index},
                 finding.subjects == subject && finding.question == answers.question()});
        }
    }
    std::ranges::stable_sort(entries, {}, &Entry::key);
    if (query.order == Qt::DescendingOrder)
        std::ranges::reverse(entries);
    std::ranges::transform(entries, std::back_inserter(chosen.rows), &Entry::row);
    if (const auto found = std::ranges::find(entries, true, &Entry::isSubject);
        found != entries.end())
        chosen.subject = static_cast<int>(found - entries.begin());
    return chosen;
}

bool FindingsPanel::isPin(int row) const {
    return row >= 0 && row < std::ssize(shown_.rows) &&
           hasListKey(shown_.lists[shown_.rows[row].list], "expect");
}

QVariant FindingsPanel::cell(int row, int column, int role) const {
    // Two lines hold a whole sentence.
    if (role == Qt::SizeHintRole && column == SentenceColumn)
        return QSize(200, 2 * fontMetrics().lineSpacing() + 4);
    const bool isLook =
        column == VerdictColumn && (role == Qt::DecorationRole || role == Qt::ForegroundRole);
    if (!isLook && role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const Finding finding = findingAt(row);
    if (isLook)
        return role == Qt::DecorationRole && isPin(row) ? themedIcon("pin")
                                                        : severityItemData(finding.severity, role);
    if (role == Qt::ToolTipRole)
        return escapeToolTip(finding.sentence);
    const auto figure = [&](const char* name, const char* unit) {
        return finding.figure(name) != nullptr ? grouped(finding.count(name)) + unit : QString();
    };
    switch (column) {
    case VerdictColumn:
        return verdictLabel(finding.verdict);
    case KindColumn:
        return QString(finding.kind).replace("expect", "pinned");
    case FirstName:
    case SecondName: {
        const QString id = finding.subjects.value(column - FirstName);
        return shown_.shortNames.value(id, id);
    }
    case AreaColumn:
        return figure("area", " px");
    case ReadsColumn:
        return hasReads(finding) ? figure("reads", "") : QString();
    case PlaceColumn:
        return finding.at ? pointText(*finding.at) : QString();
    default:
        return finding.sentence;
    }
}

void FindingsPanel::refresh() {
    if (!isVisible())
        return;
    // In the order of the filter's first choices.
    const QList<std::optional<Severity>> severities{std::nullopt, Severity::Warning, Severity::Note,
                                                    Severity::None};
    const Query query{search_->text(), filter_->currentData().toByteArray(),
                      severities.value(filter_->currentIndex()),
                      table_->header()->sortIndicatorSection(),
                      table_->header()->sortIndicatorOrder()};
    lane_.submit([answers = workspace_.analysis.answers(),
                  query](const Progress& progress) { return select(answers, query, progress); },
                 [this](Rows rows) { receive(std::move(rows)); });
}

void FindingsPanel::receive(Rows rows) {
    const QScopedValueRollback guard(refreshing_, true);
    const int current = table_->currentIndex().row();
    const bool wasOnPin = isPin(current);
    const bool sameSubject = rows.answers.subject() == shown_.answers.subject();
    model_->refresh([&] {
        shown_ = std::move(rows);
        return static_cast<int>(shown_.rows.size());
    });
    fitColumns();

    const Findings& findings = *shown_.answers.findings;
    const Tally pairs = findings.pairTally();
    const Tally lines = findings.lineTally();
    const int failed = findings.failedExpectations();
    QStringList wrong;
    if (pairs.total() > 0)
        wrong << grouped(pairs.missed + pairs.phantom) + " of " + counted(pairs.total(), "pair");
    if (lines.total() > 0)
        wrong << grouped(lines.missed) + " of " + counted(lines.total(), "sight line");
    QString summary =
        wrong.isEmpty() ? "No pairs or sight lines" : "The game is wrong on " + listed(wrong);
    if (failed > 0)
        summary += "; " + counted(failed, "pin fails", "pins fail");
    summary_->setText(summary);
    if (wasOnPin && isPin(current) && table_->hasFocus())
        return;
    table_->setAutoScroll(!sameSubject);
    table_->setCurrentIndex(model_->index(shown_.subject, 0));
    table_->setAutoScroll(true);
}

// Columns only grow while the scene is open, so that a drag does not make them jitter.
void FindingsPanel::fitColumns() {
    constexpr int widest = 130;
    table_->setColumnHidden(AreaColumn, !shown_.hasAreas);
    table_->setColumnHidden(ReadsColumn, !shown_.hasReads);
    for (int column = 0; column < SentenceColumn; ++column) {
        const int content = static_cast<QAbstractItemView*>(table_)->sizeHintForColumn(column);
        const int title = fontMetrics().horizontalAdvance(
            model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        const int wanted =
            std::min(std::max(content + 4, title + (column == VerdictColumn ? 28 : 14)), widest);
        if (!table_->isColumnHidden(column) && wanted > table_->columnWidth(column))
            table_->setColumnWidth(column, wanted);
    }
}

void FindingsPanel::removePin() {
    const int current = table_->currentIndex().row();
    if (!isPin(current))
        return;
    const Expectation pin = shown_.answers.scene().scene().expectations[shown_.rows[current].index];
    workspace_.document.edit("Unpin Verdict", [&](Scene& scene) {
        scene.expectations.removeIf([&](const Expectation& other) { return other == pin; });
    });
}

QString formatFindingsTabTitle(const Findings& findings) {
    const Tally pairs = findings.pairTally();
    const int missed = pairs.missed + findings.lineTally().missed;
    const int failed = findings.failedExpectations();
    if (failed > 0)
        return "Findings (" + counted(failed, "pin fails", "pins fail") + ')';
    if (pairs.phantom > 0)
        return "Findings (" + grouped(pairs.phantom + missed) + " wrong)";
    if (missed > 0)
        return "Findings (" + grouped(missed) + " missed)";
    return "Findings";
}

} // namespace hitscope::gui
