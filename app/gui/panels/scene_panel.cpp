#include "scene_panel.h"

#include "panels/scene_tree_model.h"
#include "widgets/parts.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace hitscope::gui {
namespace {

/// A shortened path differs from the others in its first part, and a name most often in its last.
class SceneNameDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// All rows are as high as the first, which may have no icon.
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, 18});
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = option->text.contains('/') ? Qt::ElideRight : Qt::ElideMiddle;
    }
};

} // namespace

ScenePanel::ScenePanel(Workspace& workspace)
    : workspace_(workspace), model_(new SceneTreeModel(this, workspace)),
      search_(named(new QLineEdit, "sceneSearch", "Search the scene")),
      tree_(named(new QTreeView, "sceneTree", "Scene objects")) {
    search_->setPlaceholderText("Search (Ctrl+F)");
    search_->setClearButtonEnabled(true);
    tree_->setModel(model_);
    tree_->setHeaderHidden(true);
    tree_->setUniformRowHeights(true);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setIndentation(12);
    tree_->setItemDelegate(new SceneNameDelegate(this));
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setEditTriggers(QAbstractItemView::DoubleClicked);
    tree_->setContextMenuPolicy(Qt::CustomContextMenu);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setMinimumSectionSize(22);
    tree_->header()->setDefaultSectionSize(22);
    tree_->header()->setSectionResizeMode(SceneTreeModel::Name, QHeaderView::Stretch);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(search_);
    layout->addWidget(tree_);

    const auto scrolled = std::make_shared<int>();
    connect(model_, &QAbstractItemModel::modelAboutToBeReset, this,
            [this, scrolled] { *scrolled = tree_->verticalScrollBar()->value(); });
    connect(model_, &QAbstractItemModel::modelReset, this, [this, scrolled] {
        expandGroups();
        tree_->verticalScrollBar()->setValue(*scrolled);
        showSelection();
    });
    connect(&workspace.document, &Document::replaced, this, [this] {
        isExpanded_.clear();
        expandGroups();
        tree_->scrollToTop();
    });
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed})
        connect(tree_, signal, this, [this](const QModelIndex& heading) {
            if (!syncing_)
                isExpanded_[model_->groups()[heading.row()].title] = tree_->isExpanded(heading);
        });
    connect(search_, &QLineEdit::textChanged, model_, &SceneTreeModel::setFilter);
    connect(tree_, &QTreeView::clicked, model_, &SceneTreeModel::toggle);
    connect(tree_, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { emit menuRequested(tree_->viewport()->mapToGlobal(at)); });
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ScenePanel::applyTreeSelection);
    connect(&workspace.selection, &Selection::changed, this, &ScenePanel::showSelection);
}

void ScenePanel::expandGroups() {
    constexpr std::size_t mostOpenRows = 20;
    const QScopedValueRollback guard(syncing_, true);
    for (int row = 0; const SceneGroup& group : model_->groups()) {
        const bool isOpen = isExpanded_.value(group.title, group.items.size() <= mostOpenRows);
        tree_->setExpanded(model_->index(row, 0), isOpen || !search_->text().isEmpty());
        ++row;
    }
}

void ScenePanel::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void ScenePanel::renameSelected() {
    search_->clear();
    if (const QModelIndexList rows = tree_->selectionModel()->selectedRows();
        rows.size() == 1 && rows[0].flags().testFlag(Qt::ItemIsEditable)) {
        tree_->scrollTo(rows[0]);
        tree_->edit(rows[0]);
    }
}

void ScenePanel::showSelection() {
    if (syncing_)
        return;
    const QScopedValueRollback guard(syncing_, true);
    const Selection& selection = workspace_.selection;
    QItemSelection rows;
    for (int group = 0; group < model_->rowCount() && !selection.ids().isEmpty(); ++group) {
        if (selection.isLine() != (model_->groups()[group].kind == ObjectKind::Line))
            continue;
        const QModelIndex heading = model_->index(group, 0);
        // Each run of selected rows becomes one range. The pass after the last row ends the last
        // run.
        const int count = model_->rowCount(heading);
        int start = 0;
        for (int line = 0; line <= count; ++line) {
            const QStringList ids =
                line < count ? model_->idsAt(model_->index(line, 0, heading)) : QStringList();
            if (!ids.isEmpty() && selection.contains(ids.front()) && selection.contains(ids.back()))
                continue;
            if (line > start)
                rows.select(model_->index(start, 0, heading),
                            model_->index(line - 1, SceneTreeModel::Locked, heading));
            start = line + 1;
        }
    }
    tree_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty())
        tree_->selectionModel()->setCurrentIndex(rows.front().topLeft(),
                                                 QItemSelectionModel::NoUpdate);
}

void ScenePanel::applyTreeSelection() {
    if (syncing_)
        return;
    const QScopedValueRollback guard(syncing_, true);
    QStringList ids;
    int rows = 0;
    for (const QItemSelectionRange& range : tree_->selectionModel()->selection())
        for (int line = range.top(); line <= range.bottom(); ++line, ++rows)
            ids << model_->idsAt(model_->index(line, 0, range.parent()));
    if (rows == 1 && ids.size() == 2)
        workspace_.selection.selectLine(ids[0], ids[1]);
    else
        workspace_.selection.select(ids);
    const PreparedScene& shown = workspace_.document.shown();
    const auto object = shown.find(ids.value(0));
    if (!object || ids.size() != 1)
        return;
    const bool isLocked = object->isSprite && shown.scene().sprites[object->index].display.locked;
    if (!isLocked)
        emit workspace_.revealRequested(
            Box::spanning(shown.eyePixel(*object), shown.eyePixel(*object)), false);
}

} // namespace hitscope::gui
