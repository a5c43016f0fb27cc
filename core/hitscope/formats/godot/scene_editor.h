#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/godot/node_tree.h>
#include <hitscope/formats/godot/spelling.h>

#include <QSet>

namespace hitscope::godot {

/// Changes to a scene's own text, which leave every other byte as it is.
class SceneEditor {
public:
    explicit SceneEditor(const NodeTree& tree);

    const Spelling spell;

    /// Gives the reference to it.
    QByteArray addResource(const QByteArray& type, const QByteArray& properties);
    /// The same, in the place of the one that `old` refers to if nothing else does.
    QByteArray replaceResource(const Value& old, const QByteArray& type,
                               const QByteArray& properties);
    /// For a reference that is taken out. Its resource goes with the last one.
    void release(const Value& reference);

    /// Gives its path. The name gets a number if a sibling has it.
    QString addNode(const QString& name, const QByteArray& type, const QString& parent,
                    const std::function<QByteArray(const QString& name)>& properties = {});
    void removeNode(int node);
    /// Whether nothing that stays lies in it or is connected to it.
    bool isLeaf(int node) const;
    /// Takes out the properties with these keys, and puts `lines` where the first was.
    void changeNode(int node, const QStringList& keys, QByteArray lines,
                    const QByteArray& type = {});

    QByteArray text();

private:
    const Section& ownSection(int node) const;
    const Section* resourceOf(const Value& reference) const;
    void removeSection(const Section& section);

    const NodeTree& tree_;
    const TextResource& file_;
    QHash<const Section*, int> uses_;
    QSet<QString> paths_;
    std::vector<Splice> splices_;
    QByteArray resources_;
    QByteArray nodes_;
    int lastId_ = 0;
    int moreSteps_ = 0;
};

} // namespace hitscope::godot
