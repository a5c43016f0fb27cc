#pragma once

#include <hitscope/formats/godot/export/resource_editor.h>
#include <hitscope/formats/godot/node_tree.h>

#include <QSet>

#include <set>

namespace hitscope::godot {

/// Changes to a scene's nodes, and to the files that hold its resources.
class SceneEditor {
public:
    explicit SceneEditor(const NodeTree& tree);

    const Syntax syntax;

    EditedFiles files;

    const NodeTree& tree() const { return tree_; }
    ResourceEditor& resources() { return files.of(tree_.file()); }

    /// Returns the new node's path. The name gets a number if a sibling has it.
    QString addNode(const QString& name, const QByteArray& type, const QString& parent,
                    const std::function<QByteArray(const QString& name)>& properties = {});
    /// Whether the scene itself makes the node, and no child or signal connection needs it.
    bool canRemove(int node) const;
    void removeNode(int node);
    /// Takes out the properties with these keys, and puts `lines` where the first was. A node of an
    /// instanced scene is overridden in this one.
    void changeNode(int node, const QStringList& keys, QByteArray lines,
                    const QByteArray& type = {});

    /// The scene's own file comes first. Call it once.
    FileChanges finish();

private:
    bool isPlacedHere(int node) const;
    /// Godot saves changes inside an instance only if its children are editable.
    void makeEditable(int node);
    QByteArray writeOverrides() const;

    const NodeTree& tree_;

    QSet<QString> addedPaths_;
    QSet<QString> addedParents_;
    std::set<int> removed_;
    std::map<int, QByteArray> overrides_;
    std::set<QString> editableInstances_;
    QByteArray addedNodes_;
};

/// The text of a scene or resource for another file, which must not have the same uid.
QByteArray removeUid(const QByteArray& text, const QString& path);

} // namespace hitscope::godot
