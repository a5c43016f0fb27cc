#include "scene_tree_model.h"

#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/base/phrases.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/unread.h>

#include <QApplication>

namespace hitscope::gui {
namespace {

/// Past this, the lines are listed only in the findings.
constexpr int mostTreeLines = 10'000;

/// The row of the item's heading, or -1 for a heading. A child's internal id is that row plus one.
int headingRow(const QModelIndex& index) {
    return static_cast<int>(index.internalId()) - 1;
}

QString spriteIconName(const Sprite& sprite) {
    if (unreadArt(sprite) != nullptr)
        return "error";
    if (sprite.map.door == Door::Open)
        return "door-open";
    if (sprite.map.door == Door::Closed)
        return "door-closed";
    return sprite.blocksSight ? "wall" : "sprite";
}

/// A greyed icon, for a toggle that is in its default state.
QIcon makeFaintIcon(const QString& name) {
    const QIcon icon = themedIcon(name);
    QIcon faint(icon.pixmap({16, 16}, qApp->devicePixelRatio(), QIcon::Disabled));
    faint.addPixmap(icon.pixmap({16, 16}, qApp->devicePixelRatio(), QIcon::Selected),
                    QIcon::Selected);
    return faint;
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
        return std::tuple(sprite.display.hidden, sprite.display.locked, sprite.blocksSight,
                          sprite.map.door, unreadArt(sprite) != nullptr);
    };
    const bool differs = std::ranges::any_of(
        now.scene().sprites.differences(shown_.scene().sprites), [&](int sprite) {
            return displayedState(now.scene().sprites[sprite]) !=
                   displayedState(shown_.scene().sprites[sprite]);
        });
    shown_ = now;
    if (const QModelIndex heading = index(Sprites, 0); differs && rowCount(heading) > 0)
        emit dataChanged(index(0, 0, heading), index(rowCount(heading) - 1, Locked, heading));
}

void SceneTreeModel::rebuild() {
    beginResetModel();
    shown_ = workspace_.document.shown();
    const Scene& scene = shown_.scene();
    lines_ = scene.lineCount() <= mostTreeLines ? scene.allLines() : SharedList<Line>();
    rows_ = {};
    const auto matches = [&](const QString& text) {
        return text.contains(filter_, Qt::CaseInsensitive);
    };
    for (int index = scene.sprites.size() - 1; index >= 0; --index)
        if (matches(scene.sprites[index].id) || matches(scene.sprites[index].group))
            rows_[Sprites].push_back(index);
    for (int index = 0; index < scene.pieces.size(); ++index)
        if (matches(scene.pieces[index].id))
            rows_[Pieces].push_back(index);
    for (int index = 0; index < lines_.size(); ++index)
        if (matches(lines_[index].from) || matches(lines_[index].to))
            rows_[Lines].push_back(index);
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
        return GroupCount;
    return headingRow(parent) < 0 && parent.column() == 0
               ? static_cast<int>(rows_[parent.row()].size())
               : 0;
}

QStringList SceneTreeModel::idsAt(const QModelIndex& index) const {
    const int group = headingRow(index);
    if (group < 0)
        return {};
    const int item = rows_[group][index.row()];
    return group == Lines ? QStringList{lines_[item].from, lines_[item].to}
                          : QStringList{shown_.objectId({group == Sprites, item})};
}

QVariant SceneTreeModel::spriteData(const Sprite& sprite, int column, int role) const {
    const bool hidden = sprite.display.hidden;
    const bool locked = sprite.display.locked;
    if (role == Qt::DecorationRole) {
        if (column == Name)
            return themedIcon(spriteIconName(sprite));
        if (column == Shown)
            return hidden ? themedIcon("eye-closed") : makeFaintIcon("eye");
        return locked ? themedIcon("lock") : makeFaintIcon("unlock");
    }
    if ((role == Qt::ToolTipRole || role == Qt::AccessibleTextRole) && column != Name) {
        if (column == Shown)
            return hidden ? "Hidden" : "Shown";
        return locked ? "Locked" : "Unlocked";
    }
    if (role == Qt::ForegroundRole) {
        if (unreadArt(sprite) != nullptr)
            return errorTextColour();
        if (hidden)
            return QApplication::palette().color(QPalette::PlaceholderText);
    }
    return {};
}

QVariant SceneTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const int group = headingRow(index);
    if (group < 0) {
        const Scene& scene = shown_.scene();
        const std::array<QString, GroupCount> headings{counted(scene.sprites.size(), "sprite"),
                                                       counted(scene.pieces.size(), "piece"),
                                                       counted(scene.lineCount(), "sight line")};
        if (role == Qt::ForegroundRole)
            return QApplication::palette().color(QPalette::PlaceholderText);
        return role == Qt::DisplayRole && index.column() == Name ? headings[index.row()]
                                                                 : QVariant();
    }
    if (index.column() == Name &&
        (role == Qt::DisplayRole || role == Qt::EditRole || role == Qt::ToolTipRole)) {
        const QString name = idsAt(index).join(" → ");
        return role == Qt::ToolTipRole ? escapeToolTip(name) : name;
    }
    if (group == Sprites)
        return spriteData(shown_.scene().sprites[rows_[group][index.row()]], index.column(), role);
    if (role == Qt::DecorationRole && index.column() == Name)
        return themedIcon(group == Pieces ? "piece" : "line");
    return {};
}

Qt::ItemFlags SceneTreeModel::flags(const QModelIndex& index) const {
    if (headingRow(index) < 0)
        return index.isValid() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    const bool renames = headingRow(index) != Lines && index.column() == Name;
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
    if (headingRow(index) != Sprites || index.column() == Name)
        return;
    bool DisplayState::*flag =
        index.column() == Shown ? &DisplayState::hidden : &DisplayState::locked;
    const int sprite = rows_[Sprites][index.row()];
    workspace_.document.edit(index.column() == Shown ? "Hide or Show" : "Lock or Unlock",
                             [&](Scene& scene) {
                                 scene.sprites.edit(sprite).display.*flag =
                                     !(shown_.scene().sprites[sprite].display.*flag);
                             });
}

} // namespace hitscope::gui
