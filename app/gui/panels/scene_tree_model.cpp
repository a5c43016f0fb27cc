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

/// A child's internal id is its heading's row plus one.
int groupOf(const QModelIndex& index) {
    return static_cast<int>(index.internalId()) - 1;
}

} // namespace

SceneTreeModel::SceneTreeModel(QObject* parent, Workspace& workspace)
    : QAbstractItemModel(parent), workspace_(workspace) {
    connect(&workspace.document, &Document::changed, this, &SceneTreeModel::follow);
}

void SceneTreeModel::setFilter(const QString& text) {
    filter_ = text;
    rebuild();
}

void SceneTreeModel::follow() {
    const PreparedScene& now = workspace_.document.shown();
    if (!now.sharesIdsWith(shown_) || now.scene().lines != shown_.scene().lines) {
        rebuild();
        return;
    }
    const auto looks = [](const Sprite& sprite) {
        return std::tuple(sprite.display.hidden, sprite.display.locked, sprite.blocksSight,
                          sprite.map.door, unreadArt(sprite) != nullptr);
    };
    const bool differs = std::ranges::any_of(
        now.scene().sprites.differences(shown_.scene().sprites), [&](int sprite) {
            return looks(now.scene().sprites[sprite]) != looks(shown_.scene().sprites[sprite]);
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
    return hasIndex(row, column, parent)
               ? createIndex(row, column,
                             parent.isValid() ? static_cast<quintptr>(parent.row()) + 1 : 0)
               : QModelIndex();
}

QModelIndex SceneTreeModel::parent(const QModelIndex& child) const {
    return groupOf(child) < 0 ? QModelIndex() : createIndex(groupOf(child), 0, quintptr{0});
}

int SceneTreeModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return GroupCount;
    return groupOf(parent) < 0 && parent.column() == 0
               ? static_cast<int>(rows_[parent.row()].size())
               : 0;
}

QStringList SceneTreeModel::idsAt(const QModelIndex& index) const {
    const int group = groupOf(index);
    if (group < 0)
        return {};
    const int item = rows_[group][index.row()];
    return group == Lines ? QStringList{lines_[item].from, lines_[item].to}
                          : QStringList{shown_.idOf({group == Sprites, item})};
}

QVariant SceneTreeModel::spriteData(const Sprite& sprite, int column, int role) const {
    if (role == Qt::DecorationRole && column == Name)
        return themedIcon(unreadArt(sprite) != nullptr      ? "error"
                          : sprite.map.door == Door::Open   ? "door-open"
                          : sprite.map.door == Door::Closed ? "door-closed"
                          : sprite.blocksSight              ? "wall"
                                                            : "sprite");
    if (role == Qt::DecorationRole) {
        const bool usual = column == Shown ? !sprite.display.hidden : !sprite.display.locked;
        const QIcon icon = themedIcon(column == Shown ? (usual ? "eye" : "eye-closed")
                                                      : (usual ? "unlock" : "lock"));
        QIcon faint(icon.pixmap({16, 16}, qApp->devicePixelRatio(), QIcon::Disabled));
        faint.addPixmap(icon.pixmap({16, 16}, qApp->devicePixelRatio(), QIcon::Selected),
                        QIcon::Selected);
        return usual ? faint : icon;
    }
    if ((role == Qt::ToolTipRole || role == Qt::AccessibleTextRole) && column != Name)
        return column == Shown ? (sprite.display.hidden ? "Hidden" : "Shown")
                               : (sprite.display.locked ? "Locked" : "Unlocked");
    if (role == Qt::ForegroundRole && (unreadArt(sprite) != nullptr || sprite.display.hidden))
        return unreadArt(sprite) != nullptr
                   ? errorInk()
                   : QApplication::palette().color(QPalette::PlaceholderText);
    return {};
}

QVariant SceneTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const int group = groupOf(index);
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
        return role == Qt::ToolTipRole ? plainTip(name) : name;
    }
    if (group == Sprites)
        return spriteData(shown_.scene().sprites[rows_[group][index.row()]], index.column(), role);
    return role == Qt::DecorationRole && index.column() == Name
               ? themedIcon(group == Pieces ? "piece" : "line")
               : QVariant();
}

Qt::ItemFlags SceneTreeModel::flags(const QModelIndex& index) const {
    if (groupOf(index) < 0)
        return index.isValid() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    const bool renames = groupOf(index) != Lines && index.column() == Name;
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
    if (groupOf(index) != Sprites || index.column() == Name)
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
