#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/godot/node_tree.h>
#include <hitscope/formats/godot/syntax.h>

#include <QSet>

namespace hitscope::godot {

/// Changes to a scene's own text, which leave every other byte as it is.
class SceneEditor {
public:
    explicit SceneEditor(const NodeTree& tree);

    const Syntax syntax;

    /// Adds a sub-resource, and returns the SubResource(…) text that refers to it.
    QByteArray addResource(const QByteArray& type, const QByteArray& properties);
    /// Like `addResource`, but overwrites the resource that `existing` refers to if nothing else
    /// uses it.
    QByteArray replaceResource(const Value& existing, const QByteArray& type,
                               const QByteArray& properties);
    /// Drops one reference to a resource, and removes the resource when none is left.
    void release(const Value& reference);

    /// Returns the new node's path. The name gets a number if a sibling has it.
    QString addNode(const QString& name, const QByteArray& type, const QString& parent,
                    const std::function<QByteArray(const QString& name)>& properties = {});
    void removeNode(int node);
    /// Whether the node is not the root, and has no remaining children and no signal connections.
    bool isLeaf(int node) const;
    /// Takes out the properties with these keys, and puts `lines` where the first was.
    void changeNode(int node, const QStringList& keys, QByteArray lines,
                    const QByteArray& type = {});

    QByteArray text();

private:
    const Section& requireLocalSection(int node) const;
    const Section* findSubResource(const Value& reference) const;
    void removeSection(const Section& section);

    const NodeTree& tree_;
    const TextResource& file_;
    QHash<const Section*, int> referenceCounts_;
    QSet<QString> paths_;
    std::vector<Splice> splices_;
    QByteArray resources_;
    QByteArray nodes_;
    int lastId_ = 0;
    int addedLoadSteps_ = 0;
};

} // namespace hitscope::godot
