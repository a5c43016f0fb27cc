#include "scene_tree_model.h"

#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/base/phrases.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/unread.h>

#include <QApplication>
#include <hitscope/scene/walls.h>

namespace hitscope::gui {
namespace {

/// Past this, the lines are listed only in the findings.
constexpr int mostTreeLines = 10'000;

/// The row of the item's heading, or -1 for a heading. A child's internal id is that row plus one.
int headingRow(const QModelIndex& index) {
    return static_cast<int>(index.internalId()) - 1;
}

QString chooseSpriteIcon(const Sprite& sprite) {
    if (unreadArt(sprite) != nullptr)
        return "error";
    if (sprite.map.door != Door::None)
        return sprite.map.door == Door::Open ? "door-open" : "door-closed";
    return sprite.blocksSight || asWallShape(sprite) != nullptr ? "wall" : "sprite";
}

/// A greyed icon, for a toggle that is in its default state.
QIcon makeFaintIcon(const QString& name) {
    const QIcon icon = themedIcon(name);
    QIcon faint(icon.pixmap({16, 16}, qApp->devicePixelRatio(), QIcon::Disabled));
    faint.addPixmap(icon.pixmap({16, 16}, qApp->devicePixelRatio(), QIcon::Selected),
                    QIcon::Selected);
    return faint;
}

bool DisplayState::*findColumnFlag(int column) {
    return column == SceneTreeModel::Shown ? &DisplayState::hidden : &DisplayState::locked;
}

QVariant toggleData(bool isOn, int column, int role) {
    const bool isEye = column == SceneTreeModel::Shown;
    if (role == Qt::DecorationRole && isEye)
        return isOn ? themedIcon("eye-closed") : makeFaintIcon("eye");
    if (role == Qt::DecorationRole)
        return isOn ? themedIcon("lock") : makeFaintIcon("unlock");
    if (role != Qt::ToolTipRole && role != Qt::AccessibleTextRole)
        return {};
    if (isEye)
        return isOn ? "Hidden" : "Shown";
    return isOn ? "Locked" : "Unlocked";
}

} // namespace

SceneTreeModel::SceneTreeModel(QObject* parent, Workspace& workspace)
    : QAbstractItemModel(parent), workspace_(workspace) {
    connect(&workspace.document, &Document::changed, this, &SceneTreeModel::syncWithScene);
}

void SceneTreeModel::setFilter(const QString& text) {
    filter_ = text;
    rebuild();
}

void SceneTreeModel::syncWithScene() {
    const PreparedScene& now = workspace_.document.shown();
    if (!now.sharesIdsWith(shown_) || now.scene().lines != shown_.scene().lines) {
        rebuild();
        return;
    }
    const auto displayedState = [](const Sprite& sprite) {
        return std::tuple(sprite.display.hidden, sprite.display.locked, sprite.map.door,
                          unreadArt(sprite) != nullptr);
    };
    bool differs = false;
    for (const int sprite : now.scene().sprites.differences(shown_.scene().sprites)) {
        const Sprite& after = now.scene().sprites[sprite];
        const Sprite& before = shown_.scene().sprites[sprite];
        if (classifySprite(after) != classifySprite(before) ||
            after.source.layer != before.source.layer)
            return rebuild();
        differs = differs || displayedState(after) != displayedState(before);
    }
    shown_ = now;
    for (int row = 0; differs && row < rowCount(); ++row) {
        const QModelIndex heading = index(row, Name);
        emit dataChanged(heading, index(row, Locked));
        emit dataChanged(index(0, Name, heading), index(rowCount(heading) - 1, Locked, heading));
    }
}

void SceneTreeModel::rebuild() {
    beginResetModel();
    shown_ = workspace_.document.shown();
    const Scene& scene = shown_.scene();
    lines_ = scene.lineCount() <= mostTreeLines ? scene.allLines() : SharedList<Line>();
    groups_ = groupSceneObjects(scene, lines_, filter_);
    endResetModel();
}

QModelIndex SceneTreeModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    const quintptr internalId = parent.isValid() ? static_cast<quintptr>(parent.row()) + 1 : 0;
    return createIndex(row, column, internalId);
}

QModelIndex SceneTreeModel::parent(const QModelIndex& child) const {
    return headingRow(child) < 0 ? QModelIndex() : createIndex(headingRow(child), 0, quintptr{0});
}

int SceneTreeModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(groups_.size());
    return headingRow(parent) < 0 && parent.column() == 0
               ? static_cast<int>(groups_[parent.row()].items.size())
               : 0;
}

QStringList SceneTreeModel::idsAt(const QModelIndex& index) const {
    const int group = headingRow(index);
    if (group < 0)
        return {};
    const SceneGroup& own = groups_[group];
    const int item = own.items[index.row()];
    if (own.kind == ObjectKind::Line)
        return {lines_[item].from, lines_[item].to};
    return {shown_.objectId({own.holdsSprites(), item})};
}

bool SceneTreeModel::haveFlag(std::span<const int> sprites, int column) const {
    return std::ranges::all_of(sprites, [&](int sprite) {
        return shown_.scene().sprites[sprite].display.*findColumnFlag(column);
    });
}

QVariant SceneTreeModel::headingData(const SceneGroup& group, int column, int role) const {
    if (column != Name)
        return group.holdsSprites() ? toggleData(haveFlag(group.items, column), column, role)
                                    : QVariant();
    const QString text = group.title + " (" + grouped(std::ssize(group.items)) + ')';
    if (role == Qt::DisplayRole)
        return text;
    if (role == Qt::ToolTipRole)
        return escapeToolTip(text);
    if (role == Qt::ForegroundRole)
        return QApplication::palette().color(QPalette::PlaceholderText);
    return {};
}

QVariant SceneTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    if (headingRow(index) < 0)
        return headingData(groups_[index.row()], index.column(), role);
    const SceneGroup& group = groups_[headingRow(index)];
    const int item = group.items[index.row()];
    if (index.column() != Name)
        return group.holdsSprites()
                   ? toggleData(haveFlag({&item, 1}, index.column()), index.column(), role)
                   : QVariant();
    if (role == Qt::DisplayRole)
        return group.labels[index.row()];
    if (role == Qt::EditRole)
        return idsAt(index).front();
    if (role == Qt::ToolTipRole)
        return escapeToolTip(idsAt(index).join(" → "));
    if (!group.holdsSprites())
        return role == Qt::DecorationRole
                   ? themedIcon(group.kind == ObjectKind::Piece ? "piece" : "line")
                   : QVariant();
    const Sprite& sprite = shown_.scene().sprites[item];
    if (role == Qt::DecorationRole)
        return themedIcon(chooseSpriteIcon(sprite));
    if (role == Qt::ForegroundRole && unreadArt(sprite) != nullptr)
        return errorTextColour();
    if (role == Qt::ForegroundRole && sprite.display.hidden)
        return QApplication::palette().color(QPalette::PlaceholderText);
    return {};
}

Qt::ItemFlags SceneTreeModel::flags(const QModelIndex& index) const {
    if (headingRow(index) < 0)
        return index.isValid() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    const bool renames =
        groups_[headingRow(index)].kind != ObjectKind::Line && index.column() == Name;
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemNeverHasChildren |
           (renames ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool SceneTreeModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable))
        return false;
    // Renaming rebuilds the tree, which must wait until the view has closed its editor.
    QMetaObject::invokeMethod(
        this,
        [this, from = idsAt(index).front(), to = value.toString()] {
            if (workspace_.document.edit("Rename",
                                         [&](Scene& scene) { renameObject(scene, from, to); }))
                workspace_.selection.select({to});
        },
        Qt::QueuedConnection);
    return true;
}

void SceneTreeModel::toggle(const QModelIndex& index) {
    const bool isHeading = headingRow(index) < 0;
    const SceneGroup& group = groups_[isHeading ? index.row() : headingRow(index)];
    if (!group.holdsSprites() || index.column() == Name)
        return;
    const std::vector<int> sprites =
        isHeading ? group.items : std::vector{group.items[index.row()]};
    const bool on = !haveFlag(sprites, index.column());
    workspace_.document.edit(
        index.column() == Shown ? "Hide or Show" : "Lock or Unlock", [&](Scene& scene) {
            for (const int sprite : sprites)
                scene.sprites.edit(sprite).display.*findColumnFlag(index.column()) = on;
        });
}

} // namespace hitscope::gui
